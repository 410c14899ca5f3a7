"""`hatsolver optimize`"""

from dataclasses import replace
from typing import Annotated

from typer import Option

import hatsolver
from hatsolver.cli import options
from hatsolver.cli.delivery import deliver
from hatsolver.readers.fields.rule_options import Rules
from hatsolver.readers.games import read_game


class _OptimizeOptions(options.EvidenceOptions):
    engine: Annotated[str | None, options.one_engine(for_scores=True)] = None
    start: options.Start = None
    worst: Annotated[bool, Option("--worst", help="Find the fewest deals, not the most.")] = False
    weighted: Annotated[
        bool, Option("--weighted", help="Score the chance for hats drawn from the supply.")
    ] = False


@options.with_option_groups
def optimize(
    name: options.GameArgument,
    rules: Rules,
    given: _OptimizeOptions,
    score: Annotated[
        str | None, Option("--score", metavar="EXPR", help="Raise the mean of this, such as right.")
    ] = None,
    as_json: options.Json = False,
    save: options.Save = None,
) -> None:
    """The most deals that can be won, and a proved bound."""
    game = read_game(name, replace(rules, score=score))
    deliver(lambda: hatsolver.optimize(game, **given), name, save, as_json)
