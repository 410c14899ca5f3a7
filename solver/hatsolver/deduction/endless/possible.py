"""The deals that are still possible, and what each statement and answer makes of them."""

import operator
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce

import z3

from hatmodels.errors import InternalError, TooLargeError
from hatsolver.deduction.endless.formulas import Arithmetic, Region, Z3Term, for_some, how_many
from hatsolver.deduction.puzzle import (
    AtOnce,
    Deal,
    HatCount,
    Holds,
    HowManyKnow,
    Knows,
    KnowsAbout,
    OnlyTheseKnow,
    Puzzle,
    RulesOutNothing,
    Statement,
)

Numbers = tuple[int, ...]

MOST_COUNTED = 1000
_MOST_LISTED = 100
_ASTRONOMICAL = 10**40


@dataclass(frozen=True, eq=False)
class Possible:
    """What everybody knows at one moment."""

    puzzle: Puzzle
    arithmetic: Arithmetic
    region: Region
    _knowing: dict[tuple[int, int], Region] = field(default_factory=dict, init=False)

    @classmethod
    def at_start(cls, puzzle: Puzzle) -> "Possible":
        arithmetic = Arithmetic(len(puzzle.players))
        dealt = z3.And([hat >= puzzle.endless_from for hat in arithmetic.hats])
        start = cls(puzzle, arithmetic, Region.of(dealt))
        return start.where(arithmetic.region(puzzle.where.term)) if puzzle.where else start

    def where(self, true: Region) -> "Possible":
        surely, maybe = region = self.region & true
        if not region.is_exact and not self.some_deals(z3.And(maybe, z3.Not(surely))):
            region = Region.of(surely)
        return replace(self, region=region)

    def after(self, statement: Statement) -> "Possible":
        return self.where(self.true_in(statement))._listed_if_few()

    def after_answers(self, asked: frozenset[int], deal: Deal) -> tuple["Possible", list[int]]:
        """Raises TooLargeError if some answer is not settled."""
        known, speakers = self, []
        for player in sorted(asked):
            speaks = self._lies_in(deal, knows := self.knows(player))
            if speaks is None or not self._lies_in(deal, self.region):
                raise TooLargeError(", and ".join(self.arithmetic.gaps))
            known = known.where(knows if speaks else ~knows)
            if speaks:
                speakers.append(player)
                if not self.puzzle.quietly:
                    known = known.where(self.wears(player, self._number(deal[player])))
        return known._listed_if_few(), speakers

    def allows(self, deal: Deal) -> bool:
        return self._lies_in(deal, self.region) is not False

    def has_all_of(self, earlier: "Possible") -> bool:
        return earlier.always(self.region)

    def _number(self, head: int) -> int:
        return int(self.puzzle.head_names[head])

    def _listed_if_few(self) -> "Possible":
        """The same deals. A few are much quicker to reason about one by one."""
        if not self.all_deals or len(self.all_deals) > _MOST_LISTED:
            return self
        hats = self.arithmetic.hats
        each = [z3.And(list(map(operator.eq, hats, deal))) for deal in self.all_deals]
        return replace(self, region=Region.of(z3.Or(each)))

    def true_in(self, statement: Statement) -> Region:
        puzzle, hats = self.puzzle, self.arithmetic.hats
        everyone = range(len(hats))
        match statement:
            case Knows(player, knows, head, other):
                sure = self.knows(player, other) if knows else ~self.knows(player, other)
                return sure if head is None else sure & self.wears(player, self._number(head))
            case RulesOutNothing(player):
                others = [hat for hat in self._unseen(player) if not hat.eq(hats[player])]
                fits = for_some(others, self.region) if others else self.region
                excluded = ~fits & Region.of(hats[player] >= puzzle.endless_from)
                return ~for_some([hats[player]], excluded)
            case HatCount(color, low, high, viewer):
                seen = everyone if viewer is None else puzzle.seen_by(viewer)
                worn = [self.wears(player, self._number(color)) for player in seen]
                return how_many([*worn, Region.of(z3.BoolVal(False))], low, high)
            case OnlyTheseKnow(players):
                answers = (self.knows(p) if p in players else ~self.knows(p) for p in everyone)
                return reduce(operator.and_, answers)
            case HowManyKnow(low, high):
                return how_many(map(self.knows, everyone), low, high)
            case Holds(condition):
                return self.arithmetic.region(condition.term)
            case KnowsAbout(player, fact, whether, knows):
                true = self.true_in(fact)
                sure = ~self._could_be(player, ~true)
                sure = sure | ~self._could_be(player, true) if whether else sure
                return sure if knows else ~sure
            case AtOnce(parts):
                return reduce(operator.and_, map(self.true_in, parts))
        raise InternalError(f"no meaning is defined for {statement!r}")

    def wears(self, player: int, number: int) -> Region:
        return Region.of(self.arithmetic.hats[player] == number)

    def knows(self, player: int, wearer: int | None = None) -> Region:
        """No possible deal that looks the same gives the player, or the wearer, another hat."""
        if (key := (player, player if wearer is None else wearer)) not in self._knowing:
            hat, real = self.arithmetic.hats[key[1]], z3.Int("real")
            doubts = self._could_be(player, Region.of(hat != real))
            self._knowing[key] = ~Region(*(z3.substitute(side, (real, hat)) for side in doubts))
        return self._knowing[key]

    def _could_be(self, player: int, region: Region) -> Region:
        return for_some(self._unseen(player), self.region & region)

    def _unseen(self, player: int) -> list[Z3Term]:
        seen = self.puzzle.seen_by(player)
        return [hat for other, hat in enumerate(self.arithmetic.hats) if other not in seen]

    def _lies_in(self, deal: Deal, region: Region) -> bool | None:
        """None if that is not settled."""
        values = list(
            zip(self.arithmetic.hats, map(z3.IntVal, self.puzzle.named(deal)), strict=True)
        )
        answers = {z3.is_true(z3.simplify(z3.substitute(side, *values))) for side in region}
        return answers.pop() if len(answers) == 1 else None

    def always(self, region: Region) -> bool:
        """Whether every possible deal is sure to lie in the region."""
        return not self.some_deals(z3.And(self.region.maybe, z3.Not(region.surely)))

    @property
    def all_deals(self) -> list[Numbers] | None:
        """None unless they are known exactly, and are few enough to count."""
        return self._sure_deals if self.region.is_exact else None

    @property
    def is_counted(self) -> bool:
        """Whether `size` is None only if there are too many."""
        return self.region.is_exact or self._sure_deals is None

    @cached_property
    def _sure_deals(self) -> list[Numbers] | None:
        hats, formula = self.arithmetic.hats, self.region.surely
        if self.some_deals(z3.And(formula, z3.Sum(hats) > _ASTRONOMICAL)):
            return None
        deals = self.some_deals(formula, MOST_COUNTED + 1)
        return sorted(deals) if len(deals) <= MOST_COUNTED else None

    @property
    def size(self) -> int | None:
        return None if self.all_deals is None else len(self.all_deals)

    def small_deals(self, limit: int) -> list[Numbers]:
        """Some deals that are surely possible, with small sums as far as there are such."""
        hats, formula = self.arithmetic.hats, self.region.surely
        above_least = z3.Sum([hat - self.puzzle.endless_from for hat in hats])
        deals: list[Numbers] = []
        bound = 0
        while len(deals) < limit and self.some_deals(formula):
            deals += self.some_deals(z3.And(formula, above_least <= bound), limit - len(deals))
            formula, bound = z3.And(self.region.surely, above_least > bound), bound + 1 + bound // 4
        return sorted(deals)

    def some_deals(self, formula: Z3Term, limit: int = 1) -> list[Numbers]:
        solver, hats, deals = z3.SimpleSolver(), self.arithmetic.hats, list[Numbers]()
        solver.add(formula)
        while len(deals) < limit and (answer := solver.check()) != z3.unsat:
            if answer == z3.unknown:
                raise TooLargeError("z3 gave up")
            model = solver.model()
            deals.append(deal := tuple(model.eval(hat, True).as_long() for hat in hats))
            solver.add(z3.Or(list(map(operator.ne, hats, deal))))
        return deals
