"""Tables for pages of any kind, proposed by SAT."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from hatmodels.arrays import Flags
from hatsolver.methods.cores.book import Book
from hatsolver.methods.sat.cadical import Cadical
from hatsolver.methods.symmetry.quotient import Quotient

_EFFORT_A_ROUND, _EFFORT_A_VARIABLE = 2e-4, 2e-7  # to read a proposal
_EFFORT_A_PAGE, _EFFORT_A_LITERAL = 2e-5, 1e-7  # to add the clauses of one obstacle


class PageClauses:
    """Each obstacle has a Boolean for each page, which says that this page breaks it."""

    obstacles_a_round = 8

    def __init__(self, book: Book, quotient: Quotient) -> None:
        self.quotient, self._book = quotient, book
        clauses = quotient.clauses()
        self._fresh = count(clauses.variables + 1)
        self._right = [quotient.variable[booleans] for booleans in book.right]
        self._solver, self._effort = Cadical(clauses), 0.0

    def add(self, obstacles: Flags) -> None:
        for cells in map(np.flatnonzero, obstacles):
            breakers = [next(self._fresh) for _ in self._right]
            self._solver.add(breakers)
            for breaker, dealt, right in zip(breakers, self._book.dealt, self._right, strict=True):
                rows = right[:, cells][dealt[:, cells].all(axis=1)]
                for row in rows.reshape(len(rows), rows[:1].size).tolist():
                    self._solver.add([-breaker, *set(row)])
                self._effort += _EFFORT_A_PAGE + _EFFORT_A_LITERAL * rows.size

    def proposals(self) -> Iterator[float | Flags]:
        with self._solver as solver:
            while (satisfiable := solver.step(500)) is not False:
                adding, self._effort = self._effort, 0.0
                yield solver.effort() + adding
                if satisfiable:
                    yield _EFFORT_A_ROUND + _EFFORT_A_VARIABLE * self.quotient.count
                    yield solver.assignment(self.quotient.count)
