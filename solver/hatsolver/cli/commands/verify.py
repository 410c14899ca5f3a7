"""`hatsolver verify`"""

import json
from typing import Annotated, Any

import typer

import hatsolver
from hatmodels.answers.verdicts import Verification
from hatmodels.fields import game_to_json
from hatsolver.cli import options
from hatsolver.cli.status import ExitStatus
from hatsolver.processes.budget import DEFAULT_MEMORY
from hatsolver.readers.fields.rule_options import Rules


class _VerifyOptions(options.OptionGroup):
    certify: Annotated[bool, typer.Option("--certify", hidden=True)] = False
    time_limit: Annotated[str, options.seconds("--time-limit", "the check")] = "none"
    memory: options.Memory = DEFAULT_MEMORY


@options.with_option_groups
def verify(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A result, a strategy, a store, or - for input.")
    ],
    rules: Rules,
    given: _VerifyOptions,
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="The game of a strategy's rows.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Check a saved result or anybody's strategy, with no solver."""
    from hatsolver.api.verify import rows_as_json

    source = rows_as_json(file, game or None, rules) if game or rules != Rules() else file
    checked = hatsolver.verify(source, **given)
    if as_json:
        print(json.dumps(_to_json(checked)))
    else:
        _print(checked)
    if not checked.valid:
        raise typer.Exit(ExitStatus.UNDECIDED if checked.valid is None else ExitStatus.REJECTED)


def _to_json(checked: Verification) -> dict[str, Any]:
    from hatsolver.answers.result import Audit

    data: dict[str, Any] = {"valid": checked.valid, "message": checked.message}
    data["game"] = checked.game and game_to_json(checked.game)
    data |= {"trusted": checked.trusted, "ignored": checked.ignored}
    if isinstance(checked, Audit):
        counts = ("verified", "unchecked", "rejected", "skipped")
        data |= {name: getattr(checked, name) for name in counts}
    return data | vars(checked.count) if checked.count else data


def _print(checked: Verification) -> None:
    from hatmodels.words import big
    from hatsolver.cli.lines import show
    from hatsolver.wording.games import deal_lines, describe_game
    from hatsolver.wording.layout import aligned

    game, count = checked.game, checked.count
    if game:
        show([describe_game(game)])
    word = {True: "valid", False: "rejected", None: "not checked"}[checked.valid]
    print(f"{word}: {checked.message}")
    if count and count.histogram and not (game and game.answers):
        print()
        rows = [(str(right), big(deals)) for right, deals in count.histogram.items()]
        show(aligned([("right guesses", "deals"), *rows]))
    if game and count and count.lost_deals:
        lost = count.deal_count - count.won
        some = f"{len(count.lost_deals)} of {big(lost)}" if len(count.lost_deals) < lost else "all"
        print(f"\nLost deals ({some}), with a column for each player:")
        show(deal_lines(game, count.lost_deals))
