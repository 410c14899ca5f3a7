"""How a puzzle goes on: the statements of its story, and then the rounds of one deal."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Generic, Protocol, Self, TypeVar

from hatmodels.errors import InputError
from hatsolver.deduction.puzzle import Deal, Puzzle, Statement
from hatsolver.deduction.wording import deal_in_words, statement_numbered


class PossibleDeals(Protocol):
    """What is publicly known, whether the deals are numbered or kept as a formula."""

    @property
    def puzzle(self) -> Puzzle: ...
    @property
    def size(self) -> int | None: ...
    def allows(self, deal: Deal) -> bool: ...
    def has_all_of(self, earlier: Self) -> bool: ...
    def after(self, statement: Statement) -> Self: ...
    def after_answers(self, asked: frozenset[int], deal: Deal) -> tuple[Self, list[int]]: ...


Known = TypeVar("Known", bound=PossibleDeals)


@dataclass(frozen=True)
class Moment(Generic[Known]):
    """A `statement`, or else the answers of those `asked` in a round, of whom `speakers` know."""

    number: int  # of the statement, or of the round
    before: Known
    after: Known
    statement: Statement | None = None
    asked: frozenset[int] = frozenset()
    speakers: dict[int, int] = field(default_factory=dict)  # with their heads


def tell_story(known: Known) -> tuple[list[Moment[Known]], Known]:
    """Each statement's effect, and what is known at the end."""
    story = []
    for number, statement in enumerate(known.puzzle.story, 1):
        before, known = known, known.after(statement)
        if known.size == 0:
            place = statement_numbered(number, statement.text)
            raise InputError(f"no deal fits the story: {place}, is impossible")
        story.append(Moment(number, before, known, statement))
    return story, known


def ensure_fits(start: Known, story: list[Moment[Known]], deal: Deal) -> None:
    if not start.allows(deal):
        raise InputError(f"the deal {deal_in_words(start.puzzle.named(deal))} breaks 'where'")
    for told, statement in zip(story, start.puzzle.story, strict=True):
        if not told.after.allows(deal):
            place = statement_numbered(told.number, statement.text)
            raise InputError(f"the deal does not fit the story: {place}, is false in it")


def play_deal(known: Known, deal: Deal) -> Iterator[Moment[Known]]:
    """Whole rounds, until everyone has spoken, one rules out no deal, or the puzzle's are over."""
    silent, in_turn = frozenset(range(len(deal))), known.puzzle.in_turn
    for number in islice(count(1), known.puzzle.rounds):
        turns = []
        for asked in [silent & {player} for player in range(len(deal))] if in_turn else [silent]:
            before, (known, speakers) = known, known.after_answers(asked, deal)
            turns.append(Moment(number, before, known, None, asked, {p: deal[p] for p in speakers}))
            silent = silent.difference(speakers) if speakers else silent
        yield from turns
        if not silent or known.has_all_of(turns[0].before):
            return
