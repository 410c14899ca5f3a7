"""A few players who see all the others, and the sets of deals that they can win by themselves.

Call them the *core*, and a way to deal their hats a *cell*. The other players fall into *pages*.
Once the pages' hats and tables are fixed, some cells are still *open*: they can be dealt, and no
page is right on them. A set of cells that the core cannot win is an *obstacle*. Sets of cells are
rows of bits, 64 to a word.
"""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from hatmodels.arrays import Flags, Hats, Ints
from hatmodels.compiling import compiled
from hatmodels.errors import TooLargeError
from hatmodels.games.dealing import view_number, with_one_more
from hatmodels.games.game import Game
from hatmodels.games.variants import Deals

MOST_CELLS = 2_000_000
_FEW_CELLS = 5_000  # so few are done sooner than the compiled loop loads
_CELLS_AT_ONCE = 1 << 24
_MOST_STEPS = 1_000_000_000  # in one call: some seconds


class Completion(NamedTuple):
    """How the core fares on each of some sets of cells."""

    won: Flags
    holders: Ints  # [set, slot]: the cell whose hat this guess names, or -1
    obstacles: Flags  # [set, cell]: where a set is not won, an obstacle within it
    steps: int


def pages_of(game: Game, core: Sequence[int]) -> list[list[int]]:
    """The other players, in sets that have nothing to do with each other once a cell is dealt."""
    found, left = [], set(range(game.size)).difference(core)
    if left and game.deal_kind not in Deals.ALL | Deals.PROPER:
        return [sorted(left)]
    for first in sorted(left):
        if first in left:
            left.remove(first)
            page = [first]
            for v in page:
                page += (near := sorted(game.neighbors[v] & left))
                left.difference_update(near)
            found.append(page)
    return found


class Core:
    """The cells of a core, and the slots that can win each.

    A *slot* holds one guess of one player of the core, on one view of the core.

    Attributes:
        hats: Each player's hat in each cell.
        count: The number of cells.
        is_clique: Whether all in the core see each other, so that a guess wins just one cell.
    """

    def __init__(self, game: Game, players: Sequence[int]) -> None:
        if prod(game.colors[v] * game.useful_guesses(v) for v in players) > MOST_CELLS:
            raise TooLargeError("the core has too many deals to list")
        self._game = game
        self.hats: dict[int, Ints] = {}
        for v in players:
            self.hats = with_one_more(game, self.hats, v)
        self.count = len(self.hats[players[0]])
        self._sees = {v: [u for u in game.sees[v] if u in self.hats] for v in players}
        self.is_clique = all(len(seen) == len(players) - 1 for seen in self._sees.values())
        self._first_slot, self.slot_count = {}, 0
        for v, seen in self._sees.items():
            self._first_slot[v] = self.slot_count
            self.slot_count += game.useful_guesses(v) * prod(game.colors[u] for u in seen)
        own = {v: self.slots(v, self.hats, self.count) for v in players}
        self._choices = np.hstack(list(own.values())).astype(np.int32)
        worn = [np.broadcast_to(self.hats[v][:, None], own[v].shape) for v in players]
        self._worn = np.hstack(worn).astype(np.int32)

    def slots(self, v: int, hats: Hats, rows: int) -> Ints:
        """For each of some views, the slots of player v."""
        guesses = self._game.useful_guesses(v)
        views = np.broadcast_to(view_number(self._game, self._sees[v], hats), rows)
        return self._first_slot[v] + guesses * views[:, None] + np.arange(guesses)

    def complete(self, sets: Ints) -> Completion:
        """Choose the core's guesses for each set. The same set always gets the same ones."""
        holders = np.full((len(sets), self.slot_count), -1, np.int32)
        obstacles = np.zeros((len(sets), self.count), np.bool_)
        arrays = unpacked(sets, self.count), self._choices, holders, obstacles
        if self.is_clique:
            loop = compiled(_match) if obstacles.size > _FEW_CELLS else _match
            steps = loop(*arrays, _MOST_STEPS, np.zeros((4, self.count), np.int64))
        else:
            trail = np.zeros((self.slot_count + 1, 2), np.int64)
            steps = compiled(_backtrack)(*arrays, _MOST_STEPS, self._worn, trail)
        if steps > _MOST_STEPS:
            raise TooLargeError("it would take too long to choose the core's guesses")
        return Completion(~np.asarray(obstacles.any(axis=1)), holders, obstacles, steps)

    @property
    def sets_at_once(self) -> int:
        """How many sets to complete in one call."""
        return 1 + _CELLS_AT_ONCE // (self.count + 4 * self.slot_count)


def packed(cells: Flags) -> Ints:
    """Sets of cells, from a flag for each."""
    padded = np.zeros((len(cells), max(cells.shape[1] + -cells.shape[1] % 64, 64)), np.bool_)
    padded[:, : cells.shape[1]] = cells
    return np.packbits(padded, axis=1).view(np.int64)


def within_any(sets: Ints, others: Ints) -> Flags:
    """For each set, whether it is a subset of one of the others."""
    outside = np.zeros((len(others), len(sets)), np.int64)
    for ours, theirs in zip(sets.T, others.T, strict=True):
        outside |= ours & ~theirs[:, None]
    return ~np.asarray(outside.all(axis=0))


def unpacked(sets: Ints, count: int) -> Flags:
    """The inverse of `packed`."""
    octets = np.ascontiguousarray(sets).view(np.uint8)
    return np.unpackbits(octets, axis=1, count=count).view(np.bool_)


def distinct(sets: Ints) -> Ints:
    """The different sets, in a fixed order."""
    whole = sets if sets.shape[1] == 1 else np.ascontiguousarray(sets).view(f"V{8 * sets.shape[1]}")
    whole = np.sort(whole.ravel())
    is_first = np.ones(len(whole), np.bool_)
    is_first[1:] = whole[1:] != whole[:-1]
    return whole[is_first].view(np.int64).reshape(-1, sets.shape[1])


def _match(
    sets: Flags, choices: Ints, holders: Ints, obstacles: Flags, most_steps: int, scratch: Ints
) -> int:
    """Give each cell a slot of its own, by Kuhn's algorithm, and return the steps taken.

    The cells that a failed search reaches outnumber their slots, and are the set's obstacle.
    `came_from` has the cell that wants this one's slot.
    """
    cells = len(choices)
    queue, came_from, held, visited = scratch[0], scratch[1], scratch[2], scratch[3]
    searches = steps = 0
    for number in range(len(sets)):
        holder, blocked = holders[number], obstacles[number]
        for start in range(cells):
            if not sets[number, start] or steps > most_steps:
                continue
            searches += 1
            queue[0], visited[start] = start, searches
            head, tail, free, cell = 0, 1, -1, start
            while head < tail and free < 0:
                cell = queue[head]
                head += 1
                for slot in choices[cell]:
                    steps += 1
                    other = holder[slot]
                    if other < 0:
                        free = slot
                        break
                    if visited[other] != searches:
                        visited[other], came_from[other], queue[tail] = searches, cell, other
                        tail += 1
            if free < 0:
                for place in range(tail):
                    blocked[queue[place]] = True
                break
            while True:
                holder[free] = cell
                held[cell], free = free, held[cell]
                if cell == start:
                    break
                cell = came_from[cell]
    return steps


def _backtrack(
    sets: Flags,
    choices: Ints,
    holders: Ints,
    obstacles: Flags,
    most_steps: int,
    worn: Ints,
    trail: Ints,
) -> int:
    """Spend each free slot in turn on the first cell that is not yet won. Returns the steps taken.

    If every way fails, the cells that were branched on are an obstacle. `trail` has a row for
    each depth: a cell, and the choice made for it.
    """
    cells, width = choices.shape
    steps = 0
    for number in range(len(sets)):
        holder, branched = holders[number], obstacles[number]
        depth = cell = choice = 0
        while 0 <= cell < cells and steps <= most_steps:
            steps += 1
            if choice == 0:
                is_won = not sets[number, cell]
                for each in range(0 if is_won else width):
                    other = holder[choices[cell, each]]
                    if other >= 0 and worn[other, each] == worn[cell, each]:
                        is_won = True
                if is_won:
                    cell += 1
                    continue
                branched[cell] = True
            while choice < width and holder[choices[cell, choice]] >= 0:
                choice += 1
            if choice < width:
                holder[choices[cell, choice]] = cell
                trail[depth, 0], trail[depth, 1] = cell, choice
                depth, cell, choice = depth + 1, cell + 1, 0
            elif depth:
                depth -= 1
                cell, choice = trail[depth, 0], trail[depth, 1]
                holder[choices[cell, choice]] = -1
                choice += 1
            else:
                cell = -1
        if cell == cells:
            branched[:] = False
    return steps
