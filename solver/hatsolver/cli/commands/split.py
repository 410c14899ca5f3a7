"""`hatsolver split`"""

import hatsolver
from hatsolver.cli import options
from hatsolver.cli.delivery import deliver
from hatsolver.readers.fields.rule_options import Rules
from hatsolver.readers.games import read_game


@options.with_option_groups
def split(
    name: options.GameArgument,
    rules: Rules,
    given: options.SearchOptions,
    as_json: options.Json = False,
    save: options.Save = None,
) -> None:
    """Refute one hard game case by case. With --store, the same command resumes."""
    game = read_game(name, rules)
    deliver(lambda: hatsolver.split(game, **given), name, save, as_json)
