"""`hatsolver batch`"""

import time
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import hatsolver
from hatmodels.errors import InputError
from hatsolver.cli import options


class _BatchOptions(options.FormOptions, options.EvidenceOptions, options.RuleOptions):
    atlas: Annotated[
        int | None,
        Option("--atlas", metavar="N", help="All connected graphs of up to N <= 7 vertices."),
    ] = None
    number: Annotated[bool, Option("--number", help="Find hat numbers.")] = False
    total_time: Annotated[str, options.seconds("--total-time", "the whole run")] = "none"
    window: Annotated[
        int | None, Option("--window", metavar="N", help="Games to read ahead.  [default: 2048]")
    ] = None


@options.with_option_groups
def batch(
    given: _BatchOptions,
    file: Annotated[
        str | None,
        Argument(metavar="FILE", help="Lines of graphs, CSV, TSV or JSON Lines; - for input."),
    ] = None,
    no_sharing: Annotated[
        bool, Option("--no-sharing", help="Let no game's answer serve another game.")
    ] = False,
    unordered: Annotated[bool, Option("--unordered", help="Print each as it finishes.")] = False,
    as_json: Annotated[bool, Option("--json", "--jsonl", help="Print JSON Lines.")] = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    save: Annotated[
        Path | None,
        Option("--save", metavar="FILE", help="Also write FILE.csv, or FILE.jsonl for verify."),
    ] = None,
) -> None:
    """Many games. -q 2..5 sweeps the colors; --time-limit and --memory are for each game."""
    began, number = time.monotonic(), given["number"]
    from hatsolver.batches.writing import Csv, JsonLines, TextTable, Writer
    from hatsolver.cli.printing.batches import Printer

    if as_json and as_csv:
        raise InputError("give only one of --json and --csv; --save writes a second format")
    outcomes = hatsolver.batch(file, **given, ordered=not unordered, share=not no_sharing)
    writer: Writer = JsonLines() if as_json else Csv(number) if as_csv else TextTable(number)
    raise Exit(Printer(writer, save, number).follow(outcomes, began))
