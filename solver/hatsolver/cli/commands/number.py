"""`hatsolver number`"""

import hatsolver
from hatmodels.errors import InputError
from hatsolver.cli import options
from hatsolver.cli.delivery import deliver
from hatsolver.readers.fields.rule_options import Rules
from hatsolver.readers.games import read_game


@options.with_option_groups
def number(
    name: options.GameArgument,
    rules: Rules,
    given: options.EvidenceOptions,
    as_json: options.Json = False,
    save: options.Save = None,
) -> None:
    """The hat number, or an interval, with the evidence for each end."""
    if rules.colors is not None:
        raise InputError("number finds the number of colors, so it takes no -q")
    game = read_game(name, rules, any_colors=True)
    deliver(lambda: hatsolver.number(game, **given), name, save, as_json)
