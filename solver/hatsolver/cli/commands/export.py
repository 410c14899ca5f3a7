"""`hatsolver export`"""

import os
import sys
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

import hatsolver
from hatmodels.errors import InputError
from hatmodels.games.game import Game
from hatmodels.graphs.families import family
from hatsolver.cli import options
from hatsolver.cli.lines import tell
from hatsolver.cli.status import ExitStatus
from hatsolver.files.text import read_text
from hatsolver.readers.fields.rule_options import Rules
from hatsolver.readers.games import names_file, read_game, with_rules

if TYPE_CHECKING:
    from hatsolver.exports.family import Family
    from hatsolver.exports.saved import Saved


@options.with_option_groups
def export(
    name: Annotated[
        str,
        Argument(
            metavar="FILE", help="A saved result, batch or store; for svg and dimacs any GAME."
        ),
    ],
    form: Annotated[
        str | None,
        Option(
            "--format",
            "-f",
            metavar="FORMAT",
            help="csv, markdown, latex, python, lean, svg, dimacs, drat or lrat. "
            "[default: by the output's suffix, or markdown]",
        ),
    ] = None,
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FILE", help="Write here, and print nothing.")
    ] = None,
    step: Annotated[
        str | None,
        Option("--step", metavar="STEP", help="Which clausal step, such as 1.2; or game."),
    ] = None,
    native: Annotated[
        bool, Option("--native", help="Let Lean check long clausal proofs with compiled code.")
    ] = False,
    *,
    rules: Rules,
) -> None:
    """A saved result as a table, a picture, LaTeX, DIMACS, a Lean proof or a program."""
    from hatsolver.exports.formats import choose_format
    from hatsolver.exports.lean.source import NotExportableError

    output = None if output == "-" else output
    form = choose_format(form, output)
    target = sys.stdout.buffer if output is None else output
    try:
        hatsolver.export(_source(name, rules, form), target, format=form, step=step, native=native)
    except NotExportableError as refusal:
        tell(str(refusal))
        raise Exit(ExitStatus.UNDECIDED) from None


def _source(name: str, rules: Rules, form: str) -> "Game | Saved | Family":
    from hatsolver.exports.family import is_family, read_family
    from hatsolver.exports.formats import GAME_FORMATS
    from hatsolver.exports.saved import Saved
    from hatsolver.readers.game_files import parse_game_file, saved_result

    given = rules.arguments()
    is_store = os.path.isdir(name) and family(name) is None  # noqa: PTH112, as in `names_file`
    if not (is_store or names_file(name)):
        return read_game(name, rules, any_colors=form != "dimacs" and "colors" not in given)
    text = "" if is_store else read_text(name)  # once, since it may be a pipe
    has_many = is_store or is_family(text)
    data = None if has_many else saved_result(text, name)
    if given and (has_many or (data is not None and form not in GAME_FORMATS)):
        raise InputError(f"{name} has its own rules; rule options go only with svg and dimacs")
    if has_many:
        return read_family(name, None if is_store else text)
    if data is not None and not given:
        return Saved.of_file(data, name)
    graph, filed = parse_game_file(text, name, rules.input_format)
    colorless = form != "dimacs" and "colors" not in filed | given
    return with_rules(name, graph, filed, rules, any_colors=colorless)
