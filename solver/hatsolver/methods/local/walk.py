"""The focused local search, with clause weighting, and its compiled inner loop."""

from math import inf

import numpy as np

from hatmodels.arrays import Flags, Ints, Places
from hatmodels.compiling import compiled
from hatsolver.methods.local.randomness import advance
from hatsolver.methods.symmetry.quotient import NEVER, Quotient

_WINNERS, _SUM, _PLACE, _WEIGHT = range(4)  # the columns of a deal's state
_WORTH, _CHANGED, _FIRST_SLOT, _SLOTS = range(4)  # and of a variable's
_TENURE = 3  # steps for which a new guess is tabu
_MOST_MEAN_WEIGHT = 2
_WORK_A_STEP = 16  # to touch one deal is 1
_LOW_BITS = (1 << 32) - 1  # all that a variable keeps of a step

Index = tuple[Places, Places, Places]  # each deal's variables, and each variable's deals
Counters = tuple[int, int, int, int, int]


class Walk:
    """Pick a lost deal, and change one guess so that it is won.

    Deals have weights. The best such change is made if it gains weight, and 3 times in 4 if it
    only loses none. Otherwise the deal gets heavier. Weights are halved whenever their mean passes
    2: with more it strays from good tables, and with less it stays in the first ones that it meets.

    Attributes:
        lost: The deals that the present tables lose.
        fewest_lost: Those that the best tables so far lose, over all restarts.
        steps: The steps taken.
        most_steps: It takes no more.
    """

    def __init__(
        self, quotient: Quotient, deals: Ints, seed: int, start: Ints | None = None
    ) -> None:
        """`deals` has a row for each deal: the quotient's variables that would win it.

        `start` lists variables that the first tables should make true.
        """
        self._quotient, self._random = quotient, np.random.default_rng(seed)
        rows, (self._slots, used) = deals.astype(np.uint32, order="C"), quotient.slots()
        self._index = rows, np.empty(quotient.count + 3, np.uint32), np.empty_like(rows).ravel()
        self._best = np.full(used, NEVER, np.uint32)
        self.fewest_lost, self.steps = len(rows) + 1, 0
        self.most_steps, self.variables = inf, quotient.count
        self.restart(start)

    @property
    def is_over(self) -> bool:
        return not self.fewest_lost or self.steps >= self.most_steps

    def restart(self, start: Ints | None = None) -> None:
        """Go on from tables that are random, but for these variables."""
        wanted = None if start is None else self._quotient.values(start)
        guesses = self._quotient.random_guesses(self._random, wanted).astype(np.uint32)
        deals = np.empty((len(self._index[0]), 4), np.uint32)
        variables = np.zeros((len(self._slots), 4), np.int32)
        variables[:, _CHANGED], variables[:, _FIRST_SLOT:] = -_TENURE, self._slots
        lost = np.empty(len(deals), np.uint32)
        is_true = self._quotient.values(guesses.view(np.int32))
        self.lost = compiled(_set_up)(self._index, is_true, deals, variables, lost)
        self._state = deals, variables, lost, guesses, self._best, np.empty_like(guesses)
        self._weight, self._rng = len(deals), int(self._random.integers(1 << 48))
        if self.lost < self.fewest_lost:
            self.fewest_lost, self._best[:] = self.lost, guesses

    def run(self, steps: float, work: int = 1 << 62) -> int:
        """Take so many steps, or fewer if all deals are won or the work is done. Returns that."""
        last_step = int(min(self.steps + steps, self.most_steps, 1 << 62))
        counters = self.lost, self.fewest_lost, self.steps, self._rng, self._weight
        work, self.lost, self.fewest_lost, self.steps, self._rng, self._weight = compiled(_steps)(
            self._index, *self._state, counters, last_step, work
        )
        return work

    def best(self) -> Flags:
        """The value of each variable in the best tables so far."""
        return self._quotient.values(self._best.view(np.int32))


def _set_up(index: Index, is_true: Flags, deals: Places, variables: Ints, lost: Places) -> int:
    """Sort the deals by variable, and work out their state. Returns how many are lost.

    The sum of the guesses that win a deal tells which one does, when there is only one. A guess
    that is made is worth the deals that it alone wins; any other, those that it would add.
    """
    rows, first_deal, deals_of = index
    width, lost_count = rows.shape[1], 0
    for variable in range(len(first_deal)):
        first_deal[variable] = 0
    for deal in range(len(rows)):
        winners = total = 0
        for place in range(width):
            for earlier in range(place):
                if rows[deal, earlier] == rows[deal, place]:
                    rows[deal, place] = NEVER
            variable = rows[deal, place]
            first_deal[variable + 2] += 1
            winners += is_true[variable]
            total += is_true[variable] * variable
        deals[deal, _WINNERS], deals[deal, _SUM], deals[deal, _WEIGHT] = winners, total, 1
        variables[total if winners == 1 else 0, _WORTH] += 1
        if not winners:
            lost[lost_count], deals[deal, _PLACE] = deal, lost_count
            lost_count += 1
            for place in range(width):
                variables[rows[deal, place], _WORTH] += 1
    for variable in range(1, len(first_deal)):
        first_deal[variable] += first_deal[variable - 1]
    for deal in range(len(rows)):
        for place in range(width):
            deals_of[first_deal[rows[deal, place] + 1]] = deal
            first_deal[rows[deal, place] + 1] += 1
    return lost_count


def _steps(
    index: Index,
    deals: Places,
    variables: Ints,
    lost: Places,
    guesses: Places,
    best: Places,
    journal: Places,
    counters: Counters,
    last_step: int,
    most_work: int,
) -> tuple[int, int, int, int, int, int]:
    """See `Walk.run`.

    `journal` has the slots that changed since the best tables. Once it is full, any may have.
    """
    rows, first_deal, deals_of = index
    lost_count, fewest, step, rng, weight = counters
    width, work, noted = rows.shape[1], 0, len(journal)
    while lost_count and step < last_step and work < most_work:
        step, work, rng = step + 1, work + _WORK_A_STEP, advance(rng)
        deal = lost[(rng >> 17) * lost_count >> 31]
        new, slot, loss, age = 0, 0, 0, 0
        for place in range(width):
            candidate, rng = rows[deal, place], advance(rng)
            if candidate == NEVER:
                continue
            its_slot = variables[candidate, _FIRST_SLOT] + (
                (rng >> 8 & 0xFFFF) * variables[candidate, _SLOTS] >> 16
            )
            old = guesses[np.uint32(its_slot)]
            its_loss = variables[old, _WORTH] - variables[candidate, _WORTH]
            its_age = (step - variables[candidate, _CHANGED]) & _LOW_BITS
            is_free = (step - variables[old, _CHANGED]) & _LOW_BITS >= _TENURE
            if is_free & ((its_loss < loss) | (its_loss == loss) & (its_age > age)):
                new, slot, loss, age = candidate, its_slot, its_loss, its_age
        if new == 0 or (loss == 0 and rng >> 30 & 3 == 0):
            _reweigh(rows, deals, variables, deal, 1)
            weight += 1
            if weight > _MOST_MEAN_WEIGHT * len(rows):
                work += len(rows)
                for each in range(len(rows)):
                    weight -= deals[each, _WEIGHT] // 2
                    _reweigh(rows, deals, variables, each, -(deals[each, _WEIGHT] // 2))
            continue
        old, guesses[slot] = guesses[slot], new
        variables[old, _CHANGED] = variables[new, _CHANGED] = step
        for at in range(first_deal[new], first_deal[new + 1]):
            deal, work = deals_of[at], work + 1
            winners, its_weight = deals[deal, _WINNERS], deals[deal, _WEIGHT]
            variables[_sole(deals, deal), _WORTH] -= its_weight
            deals[deal, _WINNERS], deals[deal, _SUM] = winners + 1, deals[deal, _SUM] + new
            if winners == 0:
                lost_count -= 1
                lost[deals[deal, _PLACE]] = last = lost[lost_count]
                deals[last, _PLACE] = deals[deal, _PLACE]
                for place in range(width):
                    variables[rows[deal, place], _WORTH] -= its_weight
                variables[new, _WORTH] += its_weight
        for at in range(first_deal[old], first_deal[old + 1]):
            deal, work = deals_of[at], work + 1
            winners, its_weight = deals[deal, _WINNERS], deals[deal, _WEIGHT]
            deals[deal, _WINNERS], deals[deal, _SUM] = winners - 1, deals[deal, _SUM] - old
            variables[_sole(deals, deal), _WORTH] += its_weight
            if winners == 1:
                lost[lost_count], deals[deal, _PLACE] = deal, lost_count
                lost_count += 1
                for place in range(width):
                    variables[rows[deal, place], _WORTH] += its_weight
                variables[old, _WORTH] -= its_weight
        if noted < len(journal):
            journal[noted], noted = slot, noted + 1
        if lost_count < fewest:
            for place in range(noted):
                slot = journal[place] if noted < len(journal) else place
                best[slot] = guesses[slot]
            fewest, noted = lost_count, 0
    return work, lost_count, fewest, step, rng, weight


def _reweigh(rows: Places, deals: Places, variables: Ints, deal: int, more: int) -> None:
    deals[deal, _WEIGHT] += more
    variables[_sole(deals, deal), _WORTH] += more
    if deals[deal, _WINNERS] == 0:
        for place in range(rows.shape[1]):
            variables[rows[deal, place], _WORTH] += more


def _sole(deals: Places, deal: int) -> np.uint32:
    """The guess that alone wins it, or else the unused 0. A branch here could not be predicted."""
    return np.uint32(deals[deal, _SUM] * (deals[deal, _WINNERS] == 1))
