"""`hatsolver census`"""

import json
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Exit, Option

import hatsolver
from hatsolver.cli import options
from hatsolver.cli.lines import show
from hatsolver.cli.status import ExitStatus
from hatsolver.readers.fields.rule_options import Rules
from hatsolver.readers.games import read_game


class _CensusOptions(options.OptionGroup):
    proper: Annotated[bool, Option("--proper", help="Neighbors' hats differ.")] = False
    vertices: Annotated[
        int | None, Option("--vertices", metavar="N", help="List the graphs of this size.")
    ] = None
    number: Annotated[
        int | None, Option("--number", metavar="N", help="List those with this hat number.")
    ] = None
    open: Annotated[bool, Option("--open", help="List those that are not settled.")] = False
    minimal: Annotated[
        bool, Option("--minimal", help="List those from which no vertex or edge can go.")
    ] = False
    oriented: Annotated[
        bool, Option("--oriented", help="List the tournaments, whose sight goes one way.")
    ] = False


@options.with_option_groups
def census(
    given: _CensusOptions,
    names: Annotated[
        list[str] | None,
        Argument(metavar="[GRAPH]...", help="Graphs to look up, named as for solve."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON, one line a graph.")] = False,
) -> None:
    """The known hat numbers of small graphs: look some up, or list them."""
    from hatsolver.small_graphs.wording import row_lines, table_lines

    if not names:
        rows = hatsolver.census(**given)
        show((json.dumps(asdict(row)) for row in rows) if as_json else table_lines(rows))
        return
    found = [hatsolver.census(read_game(name, Rules(), any_colors=True), **given) for name in names]
    for name, row in zip(names, found, strict=True):
        if as_json:
            unknown = dict.fromkeys(["graph6", "low", "high"])
            print(json.dumps({"input": name, **(asdict(row) if row else unknown)}))
        else:
            lines = row_lines(row) if row else ["not in the census; `hatsolver number` searches"]
            show(lines, name)
    if not all(row and row.exact for row in found):
        raise Exit(ExitStatus.UNDECIDED)
