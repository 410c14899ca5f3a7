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

    def left_open_by(self, strategy: Pages, wanted: int) -> Generator[Progress, None, Flags]:
        """A few minimal obstacles, or none if the strategy wins."""
        while True:
            sets, is_exact = yield from self._deal(strategy)
            if len(sets) or is_exact:
                break
            self._beam *= 8
        found = self._minimal(sets[self._random.permutation(len(sets))[: 10 * wanted]])
        ranks = found.sum(axis=1) + self._random.random(len(found))
        return found[np.argsort(ranks)[:wanted]]

    def _deal(self, strategy: Pages) -> Generator[Progress, None, tuple[Ints, bool]]:
        """The obstacles that it ends with, and whether it kept all."""
        dealer, is_exact, charged = Dealer(self._core), True, 0
        for page in self._random.permutation(len(strategy.pages)):
            if len(dealer.sets) > self._beam:
                sizes = np.bitwise_count(dealer.sets.view(np.uint64)).sum(axis=1)
                largest = np.argsort(2 * self._random.random(len(sizes)) - sizes)[: self._beam]
                dealer.sets, is_exact = dealer.sets[largest], False
            dealer.deal(strategy.left_open[page])
            yield Progress(ACTIVITY, _EFFORT_A_PAGE + _EFFORT_A_STEP * (dealer.steps - charged))
            charged = dealer.steps
            if not len(dealer.sets):
                break
        self.dealt += _EFFORT_A_PAGE * len(strategy.pages) + _EFFORT_A_STEP * dealer.steps
        return dealer.sets, is_exact

    def _minimal(self, sets: Ints) -> Flags:
        """An obstacle within each set. That of a failed matching is minimal already."""
        core = self._core
        obstacles = core.complete(sets).obstacles
        for cell in () if core.is_clique else np.flatnonzero(obstacles.any(axis=0)):
            rows = np.flatnonzero(obstacles[:, cell])
            completion = core.complete(packed(obstacles[rows] & (np.arange(core.count) != cell)))
            obstacles[rows[~completion.won]] = completion.obstacles[~completion.won]
        return unpacked(distinct(packed(obstacles)), core.count)
