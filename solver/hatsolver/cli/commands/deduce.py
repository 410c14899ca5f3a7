"""`hatsolver deduce`."""

import json
from typing import Annotated

import typer
from typer import Argument, Option

import hatsolver
from hatsolver.cli.lines import print_wrapped
from hatsolver.cli.status import ExitStatus
from hatsolver.files.writing import write_text


def _print_examples(wanted: bool) -> None:
    if wanted:
        from hatsolver.deduction.examples import bags
        from hatsolver.deduction.reading.puzzle_file import BAGS, example_names, read_fields

        titles = {name: read_fields(name)["title"] for name in example_names()}
        for name, title in {**titles, BAGS: bags.TITLE}.items():
            print(f"{name:16}{title}")
        raise typer.Exit


def deduce(
    context: typer.Context,
    puzzle: Annotated[
        str | None,
        Argument(metavar="PUZZLE", help="A TOML file or an example's name.", show_default=False),
    ] = None,
    players: Annotated[
        str | None, Option(metavar="N|NAMES", help="A number, or names: Ann,Bob,Cy.")
    ] = None,
    supply: Annotated[
        str | None, Option(metavar="BAG", help="The hats in the bag: black=3,white=2.")
    ] = None,
    colors: Annotated[
        str | None,
        Option(
            "--colors",
            "--colours",
            "-q",
            metavar="NAMES",
            help="Hats without limit: red,blue or 1..10, or 1.. with no end.",
        ),
    ] = None,
    sees: Annotated[
        list[str] | None,
        Option(metavar="SIGHT", help="'A:B,C;B:C', A-B (each other), line, ring, or a graph: C4."),
    ] = None,
    hats_each: Annotated[int | None, Option(metavar="N", help="Hats on each head.")] = None,
    where: Annotated[
        list[str] | None,
        Option(metavar="EXPR", help="What all know of the deal: 'abs(A - B) == 1'. Repeatable."),
    ] = None,
    say: Annotated[
        list[str] | None,
        Option(metavar="STATEMENT", help="Add to the story: 'A does not know'. Repeatable."),
    ] = None,
    deal: Annotated[
        str | None,
        Option(metavar="HATS", help="Play a deal forward: black,white,black or muddy=3,clean=7."),
    ] = None,
    all_deals: Annotated[bool, Option("--all-deals", help="Play every deal forward.")] = False,
    claims: Annotated[
        list[str] | None,
        Option(
            "--claim",
            metavar="RULE",
            help="Test a rule: 'sees black,black => white'. Repeatable.",
        ),
    ] = None,
    in_turn: Annotated[
        bool, Option("--in-turn", help="In each round, players answer one by one.")
    ] = False,
    quietly: Annotated[
        bool, Option("--quietly", help="In rounds, players say that they know, but not what.")
    ] = False,
    rounds: Annotated[int | None, Option(metavar="N", help="Stop after N rounds.")] = None,
    method: Annotated[
        str, Option(metavar="auto|list|count", help="List deals, or count them by symmetry.")
    ] = "auto",
    max_deals: Annotated[
        int | None, Option("--show", metavar="N", help="Show up to N deals in each list.")
    ] = None,
    depth: Annotated[
        int | None, Option(metavar="N", help="Give N levels of reasons in each explanation.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the result as JSON.")] = False,
    save: Annotated[str | None, Option(metavar="FILE", help="Write the result as JSON.")] = None,
    examples: Annotated[
        bool, Option("--examples", callback=_print_examples, help="List the examples.")
    ] = False,
) -> None:
    """Work out who knows their hat in a deduction puzzle.

    With no arguments: three players, 3 black and 2 white hats, and the rules often offered.
    """
    from hatsolver.deduction.examples import bags
    from hatsolver.deduction.reading.puzzle_file import BAGS
    from hatsolver.deduction.report import SHOWN_BY_DEFAULT, report

    # Each option that was given is the argument of the same name.
    given = {
        name: value
        for name, value in context.params.items()
        if name not in ("as_json", "save") and value is not False and value not in (None, (), [])
    }
    result: dict[str, object]
    if given == {"puzzle": BAGS, "method": "auto"}:
        winning = bags.winning_bags()
        result, text = {"bags": winning, "largest": bags.largest(winning)}, bags.report(winning)
    else:
        if sees:
            given["sees"] = ";".join(dict.fromkeys(sees))
        found = hatsolver.deduce(**given)
        shown = SHOWN_BY_DEFAULT if max_deals is None else max_deals
        result, text = found.to_json(), report(found, shown)
    if save is not None:
        write_text(save, json.dumps(result) + "\n")
    if as_json:
        print(json.dumps(result))
    else:
        print_wrapped(text)
    if result.get("why_incomplete") is not None:
        raise typer.Exit(ExitStatus.UNDECIDED)
