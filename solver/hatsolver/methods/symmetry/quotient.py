"""A game under a group of symmetries, with one variable for each orbit of guesses.

A strategy that the group leaves as it is makes all guesses of an orbit, or none. A guess is
numbered by its view, with its color as a last digit.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hatmodels.arrays import Flags, Hats, Ints
from hatmodels.constructions import Symmetric, Tables
from hatmodels.encodings.formula import Clauses, Formula, to_clauses
from hatmodels.games.dealing import hats_of
from hatmodels.games.groups import Group
from hatmodels.games.sizes import is_listable

NEVER = 1  # the variable of all guesses that are useless, or that the group rules out


class Quotient:
    """It comes from `BooleanOrbits`, or from a `fold` that lists one deal of each orbit.

    Attributes:
        firsts: For the first player of each orbit of players, the first guess of each orbit, in
            order. The orbits are numbered in this order, from after NEVER.
        orbit: The orbit of each Boolean; or if it was folded, of each [deal, player]'s right guess.
        variable: The same, with NEVER for the orbits that the group rules out.
        hats: The deals, if it was folded.
        count: The number of variables, NEVER included.
        views: For each first player, a row of variables for each view, and the guesses on one view.
    """

    def __init__(
        self,
        group: Group,
        firsts: Mapping[int, Ints],
        orbit_of: Callable[[int, Ints], Ints],
        orbit: Ints,
        hats: Hats | None = None,
    ) -> None:
        """`orbit_of` gives the orbits of some guesses of a first player, and NEVER if useless."""
        self.game, self.group, self.hats = group.game, group, hats or {}
        self.firsts, self.orbit = firsts, orbit
        self.count = NEVER + sum(map(len, firsts.values()))
        self.views: list[tuple[Ints, int]] = []
        variables = np.arange(self.count + 1, dtype=np.int32)
        for v, guesses in firsts.items():
            colors = self.game.colors[v]
            rows = orbit_of(v, np.unique(guesses // colors)[:, None] * colors + np.arange(colors))
            rows.sort(axis=1)
            variables[rows[:, 1:][rows[:, 1:] == rows[:, :-1]]] = NEVER  # twice on one view
            self.views.append((variables[rows], self.game.useful_guesses(v)))
        self.variable: Ints = variables[orbit]

    def clauses(self, *demands: Ints) -> Clauses:
        """That the tables are well formed, and that these clauses over the variables hold."""
        formula = Formula(max([self.count, *(int(abs(rows).max(initial=0)) for rows in demands)]))
        for views, guesses in self.views:
            formula.require(views[(views != NEVER).any(axis=1)], least=1, most=guesses)
        for rows in demands:
            formula.require(rows)
        clauses = to_clauses(formula)
        return Clauses(clauses.variables, [np.array([[-NEVER]]), *clauses.arrays])

    def slots(self) -> tuple[Ints, int]:
        """For each variable, the first slot of its view and how many that has; and all slots.

        A *slot* holds one guess of one view.
        """
        slots, used = np.zeros((self.count + 1, 2), np.int32), 0
        for views, guesses in self.views:
            slots[views, 0] = used + guesses * np.arange(len(views))[:, None]
            slots[views, 1] = guesses
            used += guesses * len(views)
        return slots, used

    def random_guesses(
        self, random: np.random.Generator, wanted: NDArray[Any] | None = None
    ) -> Ints:
        """A variable for each slot: the most `wanted` of its view, with ties broken at random."""
        guesses = [np.zeros(0, np.int32)]
        for views, count in self.views:
            rank = random.random(views.shape) - (0 if wanted is None else wanted[views])
            rank[views == NEVER] = np.inf
            guesses.append(np.take_along_axis(views, rank.argsort(axis=1)[:, :count], 1).ravel())
        return np.concatenate(guesses, dtype=np.int32)

    def values(self, guesses: Ints) -> Flags:
        """The assignment in which just these variables are true, and never NEVER."""
        values = np.zeros(self.count + 1, np.bool_)
        values[guesses] = True
        values[NEVER] = False
        return values

    def strategy(self, values: Flags) -> Tables | Symmetric:
        """The strategy of an assignment to the variables."""
        game, generators, rows = self.game, self.group.generators, {}
        usable = np.zeros(self.count + 1, np.bool_)
        for views, _ in self.views:
            usable[views] = True
        chosen = (values[: self.count + 1] & usable)[NEVER + 1 :]
        for v, guesses in self.firsts.items():
            own, chosen = np.split(chosen, [len(guesses)])
            hats = hats_of(game, (*game.sees[v], v), guesses[own])
            rows[v] = np.column_stack([*reversed(hats.values())])
        strategy = Symmetric(game, generators, rows)
        return strategy if generators or not is_listable(game) else strategy.tabulate()


def has_hopeless_row(rows: Ints) -> bool:
    """Whether some row holds only NEVER, so that none of its variables can be true."""
    return bool((rows == NEVER).all(axis=1).any())
