"""Find obstacles that the pages' tables leave open, as cheaply as they can be had."""

from collections.abc import Generator

import numpy as np

from hatmodels.arrays import Flags, Ints
from hatmodels.constructions import Pages
from hatmodels.constructions.cores import distinct, packed, unpacked
from hatsolver.check.strategies.pages import Dealer
from hatsolver.methods.cores.book import ACTIVITY, Book
from hatsolver.processes.progress import Progress

_FIRST_BEAM = 100
_EFFORT_A_PAGE, _EFFORT_A_STEP = 3e-4, 9e-9  # for the dealer


class ObstacleFinder:
    """The checker's dealer keeps a *beam* of the largest sets, which widens if it finds nothing."""

    def __init__(self, book: Book) -> None:
        self._core, self._random = book.cells, np.random.default_rng(0)
        self._beam = _FIRST_BEAM
        self.dealt = 0.0  # the effort so far

    def left_open_by(
        self, strategy: Pages, wanted: int
    ) -> Generator[Progress, None, tuple[Flags, Flags]]:
        """A few minimal obstacles, or none if the strategy wins; and some barely broken ones."""
        while True:
            sets, close_calls, is_exact = yield from self._deal(strategy, wanted)
            if len(sets) or is_exact:
                break
            self._beam *= 8
        found = self._minimal(self._sample(sets, 10 * wanted))
        barely = self._minimal(self._sample(close_calls, wanted)) if len(found) else found
        ranks = found.sum(axis=1) + self._random.random(len(found))
        return found[np.argsort(ranks)[:wanted]], barely

    def _sample(self, sets: Ints, most: int) -> Ints:
        return sets[self._random.permutation(len(sets))[:most]]

    def _deal(
        self, strategy: Pages, wanted: int
    ) -> Generator[Progress, None, tuple[Ints, Ints, bool]]:
        """The obstacles that it ends with, those of an earlier page, and whether it kept all."""
        dealer, is_exact, charged = Dealer(self._core), True, 0
        close_calls = dealer.sets[:0]
        for page in self._random.permutation(len(strategy.pages)):
            left_open = strategy.left_open[page]
            if len(dealer.sets) >= min(wanted, self._beam):
                close_calls = dealer.sets
            if len(dealer.sets) > self._beam:
                sizes = np.bitwise_count(dealer.sets.view(np.uint64)).sum(axis=1)
                largest = np.argsort(2 * self._random.random(len(sizes)) - sizes)[: self._beam]
                dealer.sets, is_exact = dealer.sets[largest], False
            dealer.deal(left_open)
            yield Progress(ACTIVITY, _EFFORT_A_PAGE + _EFFORT_A_STEP * (dealer.steps - charged))
            charged = dealer.steps
            if not len(dealer.sets):
                break
        self.dealt += _EFFORT_A_PAGE * len(strategy.pages) + _EFFORT_A_STEP * dealer.steps
        return dealer.sets, close_calls, is_exact

    def _minimal(self, sets: Ints) -> Flags:
        """An obstacle within each set. That of a failed matching is minimal already."""
        core = self._core
        obstacles = core.complete(sets).obstacles
        for cell in () if core.is_clique else np.flatnonzero(obstacles.any(axis=0)):
            rows = np.flatnonzero(obstacles[:, cell])
            completion = core.complete(packed(obstacles[rows] & (np.arange(core.count) != cell)))
            obstacles[rows[~completion.won]] = completion.obstacles[~completion.won]
        return unpacked(distinct(packed(obstacles)), core.count)
