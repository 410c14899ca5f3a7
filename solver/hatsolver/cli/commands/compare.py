"""`hatsolver compare`"""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import hatsolver
from hatmodels.errors import InputError, faults_in
from hatsolver.cli import options
from hatsolver.cli.drafts import Draft
from hatsolver.cli.lines import show
from hatsolver.cli.printing.progress import ProgressLine
from hatsolver.cli.status import ExitStatus
from hatsolver.processes.budget import DEFAULT_RUNS
from hatsolver.readers.fields.rule_options import Rules
from hatsolver.readers.games import read_game


class _CompareOptions(options.ClimbOptions, options.RunOptions):
    runs: Annotated[int, Option("--runs", metavar="N", help="Seeds a method.")] = DEFAULT_RUNS
    run_limit: Annotated[
        float | None,
        Option("--run-limit", metavar="SECONDS", help="Seconds a run.  [default: an equal share]"),
    ] = None


@options.with_option_groups
def compare(
    names: Annotated[
        list[str], Argument(metavar="GAME...", help="One or more games, named as for solve.")
    ],
    rules: Rules,
    given: _CompareOptions,
    as_json: Annotated[bool, Option("--json", help="Print JSON, one line a game.")] = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV, one row a game and method.")] = False,
    save: Annotated[
        Path | None, Option("--save", metavar="FILE", help="Write JSON, or CSV to a .csv file.")
    ] = None,
    plot: Annotated[
        Path | None, Option("--plot", metavar="FILE", help="Draw the runs to a .png or .svg file.")
    ] = None,
) -> None:
    """Exact search beside heuristic search."""
    from hatsolver.api.compare import refuse_chances
    from hatsolver.cli.printing.comparisons import report_lines
    from hatsolver.comparisons import plots
    from hatsolver.comparisons.comparison import Comparison
    from hatsolver.comparisons.writing import comparison_to_csv, comparison_to_json

    if as_json and as_csv:
        raise InputError("give only one of --json and --csv")
    games = [read_game(name, rules) for name in names]
    if plot:
        plots.ensure_drawable(plot, len(games))
    for name, game in zip(names, games, strict=True):
        with faults_in(name):
            refuse_chances(game)
    done: list[tuple[str, Comparison]] = []
    draft, whole = save and Draft(save), False
    try:
        for name, game in zip(names, games, strict=True):
            with ProgressLine():
                found = hatsolver.compare(game, **given)
            done.append((name, found))
            rows = comparison_to_csv(name, found, header=len(done) == 1)
            line = json.dumps(comparison_to_json(name, found)) + "\n"
            try:
                if draft:
                    draft.add(rows if draft.target.suffix.lower() == ".csv" else line)
            finally:
                if as_json or as_csv:
                    sys.stdout.write(line if as_json else rows)
                else:
                    show([*([""] if len(done) > 1 else []), *report_lines(name, found)])
                sys.stdout.flush()
        whole = all(found.methods for _, found in done)
    finally:
        if draft:
            draft.close(whole)
    if plot:
        plots.draw(done, plot)
    if not whole:
        raise Exit(ExitStatus.UNDECIDED)
