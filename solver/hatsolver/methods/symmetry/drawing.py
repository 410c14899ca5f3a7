"""Draw a group of some kind, and build its quotient.

Symmetries drawn blindly generate nearly everything. So a group grows by one symmetry at a time,
and takes only those that keep it small.
"""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property, reduce
from itertools import chain, islice
from random import Random

import numpy as np

from hatmodels.errors import TooLargeError
from hatmodels.games.game import Game
from hatmodels.games.groups import Group
from hatmodels.games.sizes import deal_bound
from hatmodels.games.symmetry import Symmetry
from hatsolver.methods.symmetry import codes
from hatsolver.methods.symmetry.automorphisms import Permutation, automorphisms
from hatsolver.methods.symmetry.families import random_symmetries
from hatsolver.methods.symmetry.folding import MOST_ELEMENTS, MOST_ORBITS, fold
from hatsolver.methods.symmetry.orbits import BooleanOrbits
from hatsolver.methods.symmetry.quotient import Quotient

_MOST_TRIES, _FAMILIES_COMPARED = 10, 30
_EFFORT_A_CODED_PLAYER, _EFFORT_A_CODED_HAT = 2e-4, 1e-8
_EFFORT_A_PLAYER, _EFFORT_A_PRODUCT, _EFFORT_A_HAT = 6e-5, 1.2e-6, 6e-9  # to list a group
_EFFORT_A_JOINED_PLAYER, _EFFORT_A_USEFUL, _EFFORT_A_BOOLEAN = 1.2e-4, 7e-8, 6e-9
_EFFORT_A_FOLDED_PLAYER, _EFFORT_A_DIGIT = 1.5e-3, 4e-8


class GroupKind(Enum):
    """What a group is made of. `families.py` has the symmetries."""

    FAMILY = auto()  # symmetries of one family
    MIXED = auto()  # symmetries of any families, half the time after some of one
    LARGE = auto()  # all that can be listed of one family, chosen to move the colors most


class Quotients:
    """Given the `trivial` orbits of the Booleans, it joins those. Otherwise it folds the deals."""

    def __init__(self, game: Game, random: Random, trivial: BooleanOrbits | None = None) -> None:
        self.game, self.random, self._trivial, self._effort = game, random, trivial, 0.0
        self._least = 0 if trivial else deal_bound(game) / MOST_ORBITS
        self._shifted = set[frozenset[bytes]]()

    @cached_property
    def players(self) -> list[Permutation]:
        return automorphisms(self.game)

    def effort(self) -> float:
        """The work done since this was last asked."""
        effort, self._effort = self._effort, 0.0
        return effort

    def draw(self, kind: GroupKind, size: float = 0, least: float = 0) -> Quotient | None:
        """Under a group with about `size` elements.

        None if the group is of no use, as with fewer than `least` elements.
        """
        self._effort += _EFFORT_A_PLAYER * self.game.size
        size, least = max(size, self._least), max(least, self._least)
        if kind is GroupKind.LARGE:
            return self.of(group) if (group := self._large(least)).order >= least else None
        group, orbits = Group(self.game, ()), self._trivial
        quotient, symmetries = None, self._symmetries(kind)
        for _ in range(_MOST_TRIES if size > 1 else 0):
            if not (symmetry := next(symmetries, None)):
                break
            if larger := self._grown(group, symmetry, 3 * size):
                if not orbits:
                    group = larger
                elif usable := (merged := self._joined(orbits, symmetry)).quotient(larger):
                    group, orbits, quotient = larger, merged, usable
            if group.order >= size:
                break
        return (quotient or self.of(group)) if group.order >= least else None

    def code(self, size: float, *, heavy: bool = False) -> Quotient | None:
        """Under a code of about `size` words.

        The smallest codes are alike if their words shift the same players, so it avoids repeats.
        """
        for _ in range(_MOST_TRIES):
            self._effort += _EFFORT_A_PLAYER * self.game.size
            code = codes.grown(self.game, size, self.random, heavy=heavy)
            if size > max(self.game.colors) or codes.supports(code) not in self._shifted:
                break
        self._shifted.add(codes.supports(code))
        return self.of(code) if code.order >= max(self._least, size / 2) else None

    def neighbor(self, code: Group) -> Quotient | None:
        """Under a code that is no larger, and differs for one or two players."""
        group = Group(self.game, ())
        for symmetry in codes.neighboring(code, self.random):
            group = self._grown(group, symmetry, code.order) or group
        return self.of(group)

    def _symmetries(self, kind: GroupKind) -> Iterator[Symmetry]:
        def family(count: int) -> Iterator[Symmetry]:
            return islice(random_symmetries(self.game, self.players, self.random), count)

        if kind is GroupKind.FAMILY:
            return family(6)
        mixed = chain.from_iterable(map(family, [1] * _MOST_TRIES))
        return mixed if self.random.random() < 0.5 else chain(family(4), mixed)

    def _grown(self, group: Group, symmetry: Symmetry, most: float) -> Group | None:
        """None if it is no symmetry of the game, adds nothing, or makes over `most` elements."""
        game, generators = self.game, (*group.generators, symmetry)
        larger = Group(game, generators, int(min(most, MOST_ELEMENTS)))
        try:
            order = 0 if symmetry.fault(game) else larger.order
        except TooLargeError:
            order = larger.most + 1
        products = order * len(generators) if order <= larger.most else 2 * order
        self._effort += products * (_EFFORT_A_PRODUCT + _EFFORT_A_HAT * sum(game.colors))
        self._effort += _EFFORT_A_PLAYER * game.size
        return larger if group.order < order <= larger.most else None

    def _large(self, least: float) -> Group:
        """The more it moves the colors, the less it fixes views. Every third is taken blindly."""
        drawn = [Group(self.game, ())] * _FAMILIES_COMPARED
        for index in range(len(drawn)):
            for symmetry in islice(self._symmetries(GroupKind.FAMILY), 4):
                drawn[index] = self._grown(drawn[index], symmetry, MOST_ELEMENTS) or drawn[index]
        drawn = [group for group in drawn if group.order >= least] or drawn
        on_colors = [(group.players == self.players[0]).all(axis=1).sum() for group in drawn]
        return drawn[np.argmax(on_colors) if self.random.random() < 2 / 3 else 0]

    def of(self, group: Group) -> Quotient | None:
        """None if it is of no use, or too large."""
        if self._trivial:
            return reduce(self._joined, group.generators, self._trivial).quotient(group)
        size, fewest = self.game.size, deal_bound(self.game) / group.order
        if fewest <= MOST_ORBITS and codes.is_code(group):
            self._effort += size * (_EFFORT_A_CODED_PLAYER + _EFFORT_A_CODED_HAT * fewest)
            return codes.fold_code(group)
        try:
            quotient = fold(group)
        except TooLargeError:
            self._effort += _EFFORT_A_DIGIT * MOST_ORBITS * size**2
            return None
        cosets = len(np.unique(group.players, axis=0))
        digits = (quotient.orbit.size * (1 + cosets / size) + 2 * quotient.count) * size
        self._effort += _EFFORT_A_FOLDED_PLAYER * size + _EFFORT_A_DIGIT * digits
        return quotient

    def _joined(self, orbits: BooleanOrbits, symmetry: Symmetry) -> BooleanOrbits:
        self._effort += _EFFORT_A_JOINED_PLAYER * self.game.size
        self._effort += _EFFORT_A_USEFUL * len(orbits.useful)
        self._effort += _EFFORT_A_BOOLEAN * orbits.numbering.count
        return orbits.joined(symmetry)
