"""The orbits of a game's table Booleans, for a game that has few enough of them to list.

The group itself need not be listed, nor the deals.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hatmodels.arrays import NO_GUESS, Flags, Ints
from hatmodels.constructions import Symmetric, Tables
from hatmodels.encodings.deals import list_deals
from hatmodels.encodings.numbering import Numbering
from hatmodels.errors import TooLargeError
from hatmodels.games.dealing import every_view, view_number
from hatmodels.games.groups import Group
from hatmodels.games.symmetry import Symmetry
from hatsolver.methods.sat.decoding import decoded
from hatsolver.methods.symmetry.quotient import NEVER, Quotient, has_hopeless_row


@dataclass(frozen=True)
class BooleanOrbits:
    """A partition of the Booleans into orbits, kept as a flat union-find forest."""

    numbering: Numbering
    useful: Ints  # the Booleans that can make their player right, in order
    leader: Ints  # for each of those, the position of the first in its orbit

    @classmethod
    def trivial(cls, numbering: Numbering) -> "BooleanOrbits":
        """The orbits under the trivial group, of the Booleans whose hats can occur."""
        game = numbering.game
        useful = [numbering.right(v, list_deals(game, (*s, v))) for v, s in enumerate(game.sees)]
        return cls.among(numbering, np.concatenate(useful))

    @classmethod
    def among(cls, numbering: Numbering, booleans: Ints) -> "BooleanOrbits":
        """These Booleans, which are in order, each in an orbit of its own."""
        return cls(numbering, booleans, np.arange(len(booleans), dtype=np.int32))

    def joined(self, symmetry: Symmetry) -> "BooleanOrbits":
        """The orbits once this symmetry joins the group."""
        position = np.zeros(self.numbering.count + 1, np.int32)
        position[self.useful] = np.arange(len(self.useful))
        image = position[_images(self.numbering, symmetry)[self.useful]]
        leader, ours = self.leader.copy(), np.arange(len(self.leader))
        while len(apart := np.flatnonzero(leader[ours] != leader[image])):
            ours, image = ours[apart], image[apart]
            pair = leader[ours], leader[image]
            leader[np.maximum(*pair)] = np.minimum(*pair)
            while not np.array_equal(higher := leader[leader], leader):
                leader = higher
        return BooleanOrbits(self.numbering, self.useful, leader)

    @cached_property
    def count(self) -> int:
        return int(np.count_nonzero(self.leader == np.arange(len(self.leader))))

    def quotient(self, group: Group | None = None) -> Quotient | None:
        """Under the group that was joined, if any.

        None if on some view it rules out every guess: then it is rarely of use.
        """
        numbering, is_leader = self.numbering, self.leader == np.arange(len(self.leader))
        orbit = np.full(numbering.count + 1, NEVER, np.int32)
        orbit[self.useful] = (np.cumsum(is_leader, dtype=np.int32) + NEVER)[self.leader]
        leaders, starts = self.useful[is_leader], numbering.starts
        by_player = np.split(leaders, np.searchsorted(leaders, starts[1:-1]))
        firsts = {v: own - starts[v] for v, own in enumerate(by_player) if len(own)}
        group = group or Group(numbering.game, ())
        quotient = Quotient(group, firsts, lambda v, guesses: orbit[starts[v] + guesses], orbit)
        return None if any(has_hopeless_row(rows) for rows, _ in quotient.views) else quotient


def tables_of(quotient: Quotient, values: Flags) -> Tables:
    """An assignment to a quotient of all Booleans, as tables. Spare guesses go to low colors."""
    numbering = Numbering(quotient.game)
    chosen = values[quotient.variable] & (quotient.variable != NEVER)
    for v in range(numbering.game.size):
        table = numbering.table(v)
        spare = numbering.game.useful_guesses(v) - chosen[table].sum(axis=1, keepdims=True)
        chosen[table] |= np.cumsum(~chosen[table], axis=1) <= spare
    return decoded(numbering, chosen)


def renamed(quotient: Quotient, rows: Ints) -> Ints:
    """These clauses in a quotient of all Booleans. Auxiliary ones come after its variables."""
    booleans, variable = np.abs(rows), quotient.variable
    ours = variable[np.minimum(booleans, len(variable) - 1)]
    auxiliary = booleans - len(variable) + quotient.count + 1
    return np.sign(rows) * np.where(booleans < len(variable), ours, auxiliary)


def with_group(tables: Tables, generators: tuple[Symmetry, ...]) -> Tables | Symmetric:
    """Tables that have these symmetries, as one row an orbit if their group can be listed."""
    with suppress(TooLargeError):
        if generators:
            return by_orbits(tables, generators)
    return tables


def by_orbits(tables: Tables, generators: tuple[Symmetry, ...]) -> Symmetric:
    """Of tables that have these symmetries, the first guess of each orbit."""
    game, group, rows = tables.game, Group(tables.game, generators), {}
    for v in np.unique(group.first_players).tolist():
        digits = (*game.sees[v], v)
        view, slot = np.nonzero(tables.entries[v] != NO_GUESS)
        hats = {u: hat[view] for u, hat in every_view(game, game.sees[v]).items()}
        hats[v] = tables.entries[v][view, slot].astype(np.int32)
        is_first = group.orbit_of_guess(v, hats) == view_number(game, digits, hats)
        rows[v] = np.column_stack([hats[u] for u in digits])[is_first]
    return Symmetric(game, generators, rows)


def _images(numbering: Numbering, symmetry: Symmetry) -> Ints:
    """Where a symmetry sends every Boolean, as `Numbering.images` says, but faster for all of them.

    A Boolean's number is a sum with a term for each hat, so a table's images are an outer sum.
    """
    game = numbering.game
    images = [np.zeros(1, np.int32)]
    for v, w in enumerate(symmetry.players):
        places, place = {}, 1
        for u in (w, *reversed(game.sees[w])):
            places[u], place = place, place * game.colors[u]
        table = np.array([numbering.starts[w]], np.int32)
        for u in (v, *reversed(game.sees[v])):
            moved = np.array(symmetry.colors[u], np.int32) * places[symmetry.players[u]]
            table = np.add.outer(moved, table).ravel()
        images.append(table)
    return np.concatenate(images)
