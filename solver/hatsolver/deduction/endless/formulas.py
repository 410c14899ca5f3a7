"""Sets of deals as formulas of linear arithmetic, each known from below and from above."""

import operator
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import reduce
from math import isqrt
from typing import Any, NamedTuple

import z3

from hatmodels.errors import TooLargeError
from hatmodels.expressions.terms import Operation, Term

Z3Term = Any  # z3 has no type annotations

TABULATED = 100  # prime and square are written out for numbers up to this
_MOST_SPLIT = 8
_PRIMES = [n for n in range(2, TABULATED + 1) if all(n % k for k in range(2, isqrt(n) + 1))]
_SQUARES = [n * n for n in range(isqrt(TABULATED) + 1)]


class Region(NamedTuple):
    """A set of deals, which holds all that meet `surely` and none that fail `maybe`."""

    surely: Z3Term
    maybe: Z3Term

    @classmethod
    def of(cls, formula: Z3Term) -> "Region":
        return cls(formula, formula)

    @property
    def is_exact(self) -> bool:
        return bool(self.surely.eq(self.maybe))

    def __invert__(self) -> "Region":
        return Region(z3.Not(self.maybe), z3.Not(self.surely))

    def __and__(self, other: "Region") -> "Region":
        return Region(*map(z3.And, self, other))

    def __or__(self, other: "Region") -> "Region":
        return Region(*map(z3.Or, self, other))


def how_many(regions: Iterable[Region], low: int, high: int) -> Region:
    """The deals that lie in from `low` to `high` of these."""
    sides = zip(*regions, strict=True)
    least, most = (z3.Sum([z3.If(formula, 1, 0) for formula in side]) for side in sides)
    return Region(z3.And(least >= low, most <= high), z3.And(most >= low, least <= high))


class Arithmetic:
    """One variable for each hat.

    Attributes:
        gaps: What has kept some region from being exact, in words.
    """

    def __init__(self, players: int) -> None:
        z3.set_param("ctrl_c", False)  # or it would take Ctrl-C for a failed elimination
        self.hats = [z3.Int(f"hat{player}") for player in range(players)]
        self.gaps: dict[str, None] = {}

    def region(self, term: Term) -> Region:
        """Where a condition holds."""
        provisos: list[Z3Term] = []
        parts = map(self.region, term.parts)
        numbers = (self._number(part, provisos) for part in term.parts)
        match term.operation:
            case Operation.NOT:
                return ~next(parts)
            case Operation.ALL:
                return reduce(operator.and_, parts)
            case Operation.ANY:
                return reduce(operator.or_, parts)
            case Operation.EQUAL:
                holds = operator.eq(*numbers)
            case Operation.LESS:
                holds = operator.lt(*numbers)
            case Operation.PRIME | Operation.SQUARE:
                self.gaps[f"prime and square are worked out only up to {TABULATED}"] = None
                provisos.append((number := next(numbers)) <= TABULATED)
                table = _PRIMES if term.operation is Operation.PRIME else _SQUARES
                holds = z3.Or([number == entry for entry in table])
            case _:
                holds = self._number(term, provisos) != 0
        if not provisos:
            # Elimination is ten times as fast once a few max, min and abs are split into cases.
            few = holds.sexpr().count("(ite") <= _MOST_SPLIT
            return Region.of(
                z3.Then("blast-term-ite", "simplify")(holds).as_expr() if few else holds
            )
        return Region(z3.And(holds, *provisos), z3.Implies(z3.And(provisos), holds))

    def _number(self, term: Term, provisos: list[Z3Term]) -> Z3Term:
        """It is right wherever all that it adds to `provisos` holds."""
        numbers = (self._number(part, provisos) for part in term.parts)
        match term.operation:
            case Operation.NUMBER:
                return z3.IntVal(term.number)
            case Operation.HAT:
                return self.hats[term.number]
            case Operation.COUNT:
                return z3.Sum([z3.If(hat == term.number, 1, 0) for hat in self.hats])
            case Operation.SUM:
                return z3.Sum(list(numbers))
            case Operation.PRODUCT if sum(not part.is_constant for part in term.parts) <= 1:
                return reduce(operator.mul, numbers)
            case Operation.QUOTIENT if term.parts[1].is_constant:
                return _quotient(next(numbers), term.parts[1].number)
            case Operation.REMAINDER if term.parts[1].is_constant:
                above, below = next(numbers), term.parts[1].number
                return above - below * _quotient(above, below)
            case Operation.PRODUCT | Operation.QUOTIENT | Operation.REMAINDER:
                self.gaps["multiplying or dividing by a hat needs a range, such as 1..100"] = None
                provisos.append(z3.BoolVal(False))
                return z3.IntVal(0)
            case Operation.MIN:
                return reduce(lambda a, b: z3.If(a < b, a, b), numbers)
            case Operation.MAX:
                return reduce(lambda a, b: z3.If(a > b, a, b), numbers)
            case Operation.CHOICE:
                test, yes, no = numbers
                return z3.If(test != 0, yes, no)
        if not (truth := self.region(term)).is_exact:
            provisos.append(truth.surely == truth.maybe)
        return z3.If(truth.surely, 1, 0)


def for_some(hats: Sequence[Z3Term], region: Region) -> Region:
    """Where some values of these variables lead into the region."""
    surely = _eliminated(hats, region.surely)
    return Region(surely, surely if region.is_exact else _eliminated(hats, region.maybe))


def _eliminated(hats: Sequence[Z3Term], formula: Z3Term) -> Z3Term:
    with suppress(z3.Z3Exception):
        tactic = z3.Then("qe2", "simplify", z3.FailIf(z3.Probe("has-quantifiers")))
        return tactic(z3.Exists(list(hats), formula)).as_expr()
    raise TooLargeError("z3 gave up")


def _quotient(above: Z3Term, below: int) -> Z3Term:
    """Rounded down. z3 rounds so that the remainder is not negative."""
    return z3.IntVal(0) if not below else above / below if below > 0 else -above / -below
