"""The clauses that the rules of lemmas/Rules.lean give, each with the rule that gives it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, combinations, pairwise
from math import comb, prod

from hatmodels.errors import TooLargeError
from hatsolver.exports.lean.boards import Board
from hatsolver.exports.lean.steps.costs import (
    Cap,
    Guess,
    Priced,
    Variable,
    Worn,
    deals,
    hats_listed,
    right_on,
)

_MOST_CLAUSES = 1_000_000
_MOST_DEALS = 200_000
_DEPTH = 300  # the guesses that are compared under one symmetry

Literal = tuple[Variable, bool]
Placed = tuple[int, Worn]  # a player, and the hats on which they may be right


@dataclass(frozen=True)
class Renaming:
    """A symmetry as a Lean term, and where it takes a player and some hats."""

    text: str
    image: Callable[[int, Worn], Placed]


@dataclass(frozen=True)
class Demand:
    """Whether a strategy can keep within some budgets, and perhaps win.

    Attributes:
        won: Whether it must win.
        tight: Whether two neighbors are then never right together.
        fixed: Only the deals with these hats are looked at.
        order: The guesses on which a strategy is compared with its images under the `symmetries`.
    """

    board: Board
    budgets: Sequence[Cap] = ()
    won: bool = True
    tight: bool = False
    fixed: Worn = field(default_factory=dict)
    order: Sequence[Placed] = ()
    symmetries: Sequence[Renaming] = ()


@dataclass(frozen=True)
class _Sum:
    """An earlier sum and one more term. Bit k of `values` says that it may be k."""

    rest: int
    term: Guess | tuple[tuple[int, ...], int] | None  # or the rises, and the sum that they price
    values: int


class Encoding:
    """Literal 2x says that variable x is true, and 2x + 1 that it is false.

    Attributes:
        roots: For each budget, the number of its sum.
    """

    def __init__(self, demand: Demand) -> None:
        self.demand, self._board = demand, demand.board
        self.variables: dict[Variable, int] = {}
        self.clauses: list[list[int]] = []
        self.rules: list[list[int]] = []
        self.order = demand.order[:_DEPTH]
        self.prices: dict[tuple[int, ...], int] = {}
        self._sums = [_Sum(0, None, 1)]
        self._numbers: dict[_Sum, int] = {}
        self._free = tuple(v for v in self._board.players if v not in demand.fixed)
        if prod(self._board.colors[v] for v in self._free) > _MOST_DEALS:
            raise TooLargeError(f"its clauses would list over {_MOST_DEALS:,} deals")
        self._views()
        if demand.won:
            self._deals_are_won()
        if demand.tight:
            self._neighbors_take_turns()
        self.roots = [self._keep(budget) for budget in demand.budgets]
        for number, symmetry in enumerate(demand.symmetries):
            self._lead(number, symmetry)

    def sums(self) -> list[list[int]]:
        """The partial sums, as Lean reads them."""
        rows: list[list[int]] = []
        for own in self._sums:
            if isinstance(own.term, Guess):
                rows.append([0, own.rest, int(own.term.right), *own.term.variable])
            else:
                rows.append(
                    [1, own.rest, self.prices[own.term[0]], own.term[1]] if own.term else []
                )
        return rows

    def _add(self, rule: Sequence[int], literals: Sequence[Literal]) -> None:
        numbers = self.variables
        self.clauses.append(
            [2 * numbers.setdefault(x, len(numbers)) + (not yes) for x, yes in literals]
        )
        self.rules.append(list(rule))
        if len(self.clauses) > _MOST_CLAUSES:
            raise TooLargeError(f"it would need over {_MOST_CLAUSES:,} clauses")

    def _deals(self, players: set[int]) -> Iterator[dict[int, int]]:
        """The ways to deal these players' hats that can occur."""
        board, fixed = self._board, self.demand.fixed
        pairs = [(u, v) for v in players for u in board.sees[v] if u in players and board.proper]
        for hats in deals(board, tuple(v for v in self._free if v in players), fixed):
            if all(hats[u] != hats[v] for u, v in pairs):
                yield hats

    def _views(self) -> None:
        """On each view, a player whose hat is free names just as many colors as allowed."""
        board = self._board
        for v in self._free:
            colors, useful = board.colors[v], min(board.guesses[v], board.colors[v])
            if comb(colors + 1, useful + 1) > _MOST_CLAUSES // 100:
                raise TooLargeError("a player has too many colors and guesses for its clauses")
            for hats in self._deals(set(board.sees[v])):
                for named, size in ((False, useful + 1), (True, colors - useful + 1)):
                    for some in combinations(range(colors), size):
                        literals = [(right_on(board, v, hats | {v: c}), named) for c in some]
                        self._add([1, v, named, size, *some, *hats_listed(hats)], literals)

    def _deals_are_won(self) -> None:
        board = self._board
        for hats in self._deals(set(board.players)):
            self._add(
                [0, *hats_listed(hats)], [(right_on(board, v, hats), True) for v in board.players]
            )

    def _neighbors_take_turns(self) -> None:
        board = self._board
        for u, v in combinations(board.players, 2):
            if u in board.neighbors(v):
                for hats in self._deals({u, v, *board.sees[u], *board.sees[v]}):
                    literals = [(right_on(board, w, hats), False) for w in (u, v)]
                    self._add([2, u, v, *hats_listed(hats)], literals)

    def _sum_of(self, terms: Sequence[Guess | Priced]) -> int:
        """Lean takes the first term off first, so it is added last."""
        number = 0
        for term in reversed(terms):
            before = self._sums[number].values
            if isinstance(term, Guess):
                new = _Sum(number, term, before | before << 1)
            else:
                self.prices.setdefault(term.rises, len(self.prices))
                priced, values = (term.rises, self._sum_of(term.terms)), 0
                for _, amount in self._amounts(priced):
                    values |= before << amount
                new = _Sum(number, priced, values)
            if (number := self._numbers.setdefault(new, len(self._sums))) == len(self._sums):
                self._sums.append(new)
        return number

    def _amounts(self, term: Guess | tuple[tuple[int, ...], int]) -> list[tuple[int, int]]:
        """What a term may add, each with the least count that makes it add so much."""
        if isinstance(term, Guess):
            return [(0, 0), (1, 1)]
        rises, counts = term[0], self._sums[term[1]].values
        prices, least = list(accumulate(rises, initial=0)), dict[int, int]()
        for count in range(counts.bit_length()):
            if counts >> count & 1:
                least.setdefault(prices[min(count, len(rises))], count)
        return [(count, amount) for amount, count in least.items()]

    def _keep(self, budget: Cap) -> int:
        """The cost is not over its limit. Only the bounds on partial sums that tell are defined."""
        root = self._sum_of(list(budget.cost.terms(self._board, budget.worn)))
        wanted = [(root, budget.limit + 1)]

        def below(number: int, least: int) -> list[Literal]:
            if least and (1, number, least) not in self.variables:
                wanted.append((number, least))
            return [((1, number, least), False)] if least else []

        self._add([4, root, budget.limit], [((1, root, budget.limit + 1), False)])
        while wanted:
            number, least = wanted.pop()
            if (term := (own := self._sums[number]).term) is None:
                continue
            for count, amount in self._amounts(term):
                lacking = max(least - amount, 0)
                if enough := self._sums[own.rest].values >> lacking:
                    rest = lacking + (enough & -enough).bit_length() - 1
                    literals = [((1, number, least), True), *below(own.rest, rest)]
                    if not isinstance(term, Guess):
                        literals += below(term[1], count)
                    elif count:
                        literals.append((term.variable, not term.right))
                    self._add([3, number, least, rest, count], literals)
                if not lacking:
                    break
        return root

    def _lead(self, number: int, symmetry: Renaming) -> None:
        """The strategy is no smaller than its image, on the guesses that the symmetry moves."""
        board = self._board
        ours = [right_on(board, *placed) for placed in self.order]
        theirs = [right_on(board, *symmetry.image(*placed)) for placed in self.order]
        moved = [i for i in range(len(ours)) if ours[i] != theirs[i]]
        for i in moved[:1]:
            self._add([5, number, i], [((2, number, i), True)])
        for i in moved:
            self._add(
                [6, number, i], [((2, number, i), False), (ours[i], True), (theirs[i], False)]
            )
        for i, later in pairwise(moved):
            for side, greater in enumerate([(ours[i], True), (theirs[i], False)]):
                literals = [((2, number, i), False), ((2, number, later), True), greater]
                self._add([7, number, i, later, side], literals)
