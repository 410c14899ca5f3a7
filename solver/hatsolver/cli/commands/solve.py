"""`hatsolver solve`"""

from dataclasses import replace
from typing import Annotated

from typer import Option

import hatsolver
from hatmodels.errors import InputError
from hatsolver.cli import options
from hatsolver.cli.delivery import deliver
from hatsolver.readers.fields.rule_options import Rules, color_ranges
from hatsolver.readers.fixed_tables import typed_tables
from hatsolver.readers.games import read_game

_NOT_FOR_RANGES = ("affine", "field", "symmetry", "fix", "start", "scheduler")


class _OneGameOptions(options.ClimbOptions, options.FormOptions):
    fix: Annotated[
        list[str] | None,
        Option(
            "--fix",
            metavar="TABLE",
            help="Keep a table, PLAYER=0,2,?,1 (? is open), or those of a JSON file.",
        ),
    ] = None
    start: options.Start = None
    symmetrize: Annotated[
        float | None,
        Option(
            "--symmetrize",
            metavar="SECONDS",
            help="After a win, look so long for a more symmetric one.  [default: a moment]",
        ),
    ] = None


@options.with_option_groups
def solve(
    name: options.GameArgument,
    rules: Rules,
    search: options.EvidenceOptions,
    own: _OneGameOptions,
    maximal: Annotated[
        bool, Option("--maximal", help="With -q 2..5, list the greatest color vectors that win.")
    ] = False,
    as_json: options.Json = False,
    save: options.Save = None,
) -> None:
    """Win or lose, with the evidence."""
    given = search | own
    if maximal:
        for option in filter(given.get, _NOT_FOR_RANGES):
            raise InputError(f"--maximal takes no --{option}")
        fewest, most = color_ranges(rules.colors)
        game = read_game(name, replace(rules, colors=",".join(map(str, most))))
        lows = fewest if len(fewest) > 1 else fewest[0]
        deliver(lambda: hatsolver.maximal(game, lows, **search), name, save, as_json)
    game = read_game(name, rules)
    given["fix"] = typed_tables(given.get("fix", []), game)
    as_formulas = given["affine"] or given["field"]
    deliver(lambda: hatsolver.solve(game, **given), name, save, as_json, as_formulas)
