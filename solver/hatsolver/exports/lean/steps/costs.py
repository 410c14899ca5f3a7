"""The costs of lemmas/Costs.lean, as Lean terms and as the guesses that they add up."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from hatsolver.exports.lean.boards import Board, Labels
from hatsolver.exports.lean.syntax import boolean, listed

Worn = Mapping[int, int]  # a player who is left out wears color 0
Variable = tuple[int, ...]  # lemmas/Clauses.lean says what each means


def right_on(board: Board, v: int, hats: Worn) -> Variable:
    return (0, v, *(hats.get(u, 0) for u in (v, *board.sees[v])))


def hats_listed(hats: Worn) -> list[int]:
    return [hats.get(v, 0) for v in range(1 + max(hats, default=-1))]


def deals(board: Board, group: Labels, hats: Worn) -> Iterator[dict[int, int]]:
    """All ways to deal these players' hats, proper or not, in the order that Lean has them."""
    for colors in product(*(range(board.colors[v]) for v in group)):
        yield {**hats, **dict(zip(group, colors, strict=True))}


@dataclass(frozen=True)
class Guess:
    """A term of a sum: 1 if whether this guess is right is `right`."""

    variable: Variable
    right: bool


@dataclass(frozen=True)
class Priced:
    """A term of a sum: as many of the `rises` as the `terms` add up to."""

    rises: tuple[int, ...]
    terms: tuple["Guess | Priced", ...]


@dataclass(frozen=True)
class Cost:
    """A Lean term, and the `terms` that it adds up in a game, when some hats are worn."""

    text: str
    terms: Callable[[Board, Worn], Iterable[Guess | Priced]]

    def __str__(self) -> str:
        return self.text


def is_right(v: int, right: bool = True) -> Cost:
    return Cost(
        f"(.is {v} {boolean(right)})", lambda board, hats: [Guess(right_on(board, v, hats), right)]
    )


def added(costs: Sequence[Cost]) -> Cost:
    return Cost(
        f"(.sum {listed(costs)})",
        lambda board, hats: (term for cost in costs for term in cost.terms(board, hats)),
    )


def price(rises: tuple[int, ...], cost: Cost) -> Cost:
    return Cost(
        f"(.price {listed(rises)} {cost})",
        lambda board, hats: [Priced(rises, tuple(cost.terms(board, hats)))],
    )


def totals(group: Labels, cost: Cost) -> Cost:
    return Cost(
        f"(.totals {listed(group)} {cost})",
        lambda board, hats: (t for d in deals(board, group, hats) for t in cost.terms(board, d)),
    )


def provided(tests: Sequence[tuple[int, int, bool]], cost: Cost) -> Cost:
    """Nothing, unless for each test whether its two players wear one color is as it says."""

    def terms(board: Board, hats: Worn) -> Iterator[Guess | Priced]:
        if all((hats.get(u, 0) == hats.get(v, 0)) == same for u, v, same in tests):
            yield from cost.terms(board, hats)

    return Cost(f"(.provided {tests_listed(tests)} {cost})", terms)


def tests_listed(tests: Sequence[tuple[int, int, bool]]) -> str:
    return listed(f"({u}, {v}, {boolean(same)})" for u, v, same in tests)


def over(count: int, cost: Cost) -> Cost:
    """1 if the cost is more than this."""
    return price((0,) * count + (1,), cost)


def how_many(players: Labels, *, right: bool = True) -> Cost:
    return added([is_right(v, right) for v in players])


@dataclass(frozen=True)
class Cap:
    """With these hats worn, the cost is at most `limit`."""

    cost: Cost
    limit: int
    worn: Worn

    @property
    def hats(self) -> str:
        """The hats that are worn, as a Lean function."""
        is_zero = not any(self.worn.values())
        return "(fun _ => 0)" if is_zero else f"(hatsOf {listed(hats_listed(self.worn))})"

    def __str__(self) -> str:
        return f"(.fixed {listed(self.worn)} {self.hats} {self.cost}, {self.limit})"
