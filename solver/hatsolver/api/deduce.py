"""`deduce`: who knows what in a puzzle."""

from collections.abc import Generator, Mapping, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from hatmodels.errors import InputError, TooLargeError, faults_in
from hatsolver.answers.stops import Stop, Stopped
from hatsolver.deduction import summaries
from hatsolver.deduction.arguing.arguments import read_depth
from hatsolver.deduction.findings import Removal
from hatsolver.deduction.puzzle import Puzzle
from hatsolver.deduction.reading.fields import whole_number
from hatsolver.deduction.reading.request import read_request
from hatsolver.deduction.report import Deduction
from hatsolver.files.text import StrPath
from hatsolver.processes.budget import DEFAULT_MEMORY, Budget

if TYPE_CHECKING:
    import networkx as nx

_DEALS_KEPT = 10_000
_SECONDS_FOR_Z3 = 120.0


def deduce(
    puzzle: StrPath | None = None,
    *,
    players: int | str | Sequence[str] | None = None,
    supply: str | Mapping[str, int] | None = None,
    colors: int | str | Sequence[str] | None = None,
    sees: "str | Mapping[str, Sequence[str]] | nx.Graph[Any] | None" = None,
    hats_each: int | None = None,
    say: str | Sequence[str] | None = None,
    deal: str | Sequence[str] | Mapping[str, int] | None = None,
    all_deals: bool | None = None,
    claims: str | Sequence[str] | None = None,
    in_turn: bool | None = None,
    rounds: int | None = None,
    method: str = "auto",
    max_deals: int | None = None,
    depth: int | None = None,
    where: str | Sequence[str] | None = None,
    quietly: bool | None = None,
) -> Deduction:
    """Find the deals that fit a story, play deals forward, and test claims.

    The hats are dealt once. All that is said is true and public, and the players reason
    perfectly. `players`, `supply`, `colors`, `sees`, `hats_each` and `where` replace the puzzle's
    own fields. Its own `deal`, `all_deals` and `claims` are asked only if the arguments change no
    field, add no statement and ask nothing themselves.

    Args:
        puzzle: A TOML file, "-" for standard input, or an example's name such as "stamps". By
            default, three players draw from 3 black and 2 white hats.
        players: Their names, or their number.
        supply: The bag that the hats come from: `{"black": 3, "white": 2}` or "black=3,white=2".
        colors: Instead of a supply, the names or the number of colors that never run out.
            "1..10" gives numbers, and "1.." numbers without an end, which needs z3-solver.
        sees: Who sees whom: a mapping from each player to those seen, a networkx graph, or text
            such as "A:B,C;B:C", "line", "ring" or "C4".
        hats_each: How many hats each player wears.
        say: Statements that continue the story, such as "A does not know".
        deal: A deal to play forward after the story: a hat for each player, or a count for each
            color. In each round, whoever knows their hat says it.
        all_deals: Play forward every deal that fits the story.
        claims: Rules to test against every such deal, such as "sees black,black => white".
        in_turn: In each round the players answer one by one, instead of all at once.
        rounds: Stop playing after this many rounds.
        method: "list" keeps every deal, "count" keeps only how many interchangeable players wear
            each color, and "auto" chooses.
        max_deals: The most deals to put in each list of the result. By default 10,000, or fewer
            if those would hold over 200,000 hats. Counts and conclusions cover all deals.
        depth: How many levels of reasons each explanation gives, from 1 to 100. There are at
            most two, and by default an explanation of over 80 lines has one.
        where: An expression that everybody knows to hold, such as "abs(A - B) == 1", or several.
        quietly: In rounds, players say that they know, and not what they wear.

    Returns:
        The findings, which print as a report. `remaining` has the deals that fit, `determined`
        the hats on which they agree, and `knows` the players who always know. `first_knows` and
        `rounds`, `all_deals` and `claims` answer the questions. `to_json()` gives all fields.
        `why_incomplete` is None unless something could not be worked out.

    Raises:
        InputError: The puzzle is malformed or too large, no deal fits its story, or `deal` does
            not.

    >>> deduce(sees="line", say=["A does not know", "B does not know"]).determined
    {'C': 'black'}
    """
    setting = {"players": players, "supply": supply, "colors": colors, "sees": sees}
    questions = {"deal": deal, "all_deals": all_deals, "claims": claims}
    rules = {"hats_each": hats_each, "say": say, "in_turn": in_turn, "rounds": rounds}
    more = {"where": where, "quietly": quietly}
    posed = read_request(puzzle, {**setting, **questions, **rules, **more})
    if max_deals is None:
        max_deals = min(_DEALS_KEPT, summaries.HATS_KEPT // len(posed.players))
    with faults_in("the number of deals to show"):
        max_deals = whole_number(max_deals, 0, 50 * summaries.HATS_KEPT // len(posed.players))
    depth = read_depth(depth)
    if posed.endless_from is None:
        return summaries.answer(posed, method, max_deals, depth)
    if method != "auto":
        raise InputError("numbers without an end can be neither listed nor counted")
    if not find_spec("z3"):
        raise InputError('numbers without an end need z3: install it with pip install ".[endless]"')
    return _in_a_child(posed, max_deals)


def _in_a_child(puzzle: Puzzle, max_deals: int) -> Deduction:
    """z3 is not safe in threads, and may heed neither a signal nor its own time limit."""
    from hatsolver.executors.local import Local

    budget = Budget.of(_SECONDS_FOR_Z3, 1, DEFAULT_MEMORY)
    found = Local(1).run((_endless, (puzzle, max_deals)), budget, lambda: None)
    if isinstance(found, Deduction):
        return found
    assert isinstance(found, Stopped)
    nothing = Deduction(
        puzzle=puzzle,
        method="formula",
        possible=[None] * (len(puzzle.story) + 1),
        statements=[Removal(statement.text, None, []) for statement in puzzle.story],
        remaining_truncated=True,
        complete=False,
        why_incomplete=f"nothing was worked out ({found.reason}); give a range such as 1..20",
    )
    return summaries.with_play(nothing, puzzle.deal, []) if puzzle.deal else nothing


def _endless(puzzle: Puzzle, max_deals: int) -> Generator[None, None, object]:
    from hatsolver.deduction.endless import answering  # z3 loads in the child process alone

    yield
    try:
        return answering.answer(puzzle, max_deals)
    except TooLargeError as error:
        return Stopped(Stop.TOO_LARGE, str(error))
