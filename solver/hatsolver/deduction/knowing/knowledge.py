"""What is publicly known at one moment: the deals still possible, and what is true in each."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hatmodels.errors import InternalError
from hatsolver.deduction.knowing.labels import Integers, Mask, unanimous
from hatsolver.deduction.knowing.space import Seats, Space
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


@dataclass(frozen=True, eq=False)
class Knowledge:
    """A player knows their head if it is the same in all possible deals that look alike to them.

    `spoken` holds the (group, head) pairs whose wearers have said that they know.
    """

    space: Space
    rows: Integers
    size: int
    spoken: frozenset[tuple[int, int]] = frozenset()
    # A row counts every way to seat a group's members. Once some have spoken, everybody knows
    # which members they are, so each row's count of deals is divided by this.
    thinning: int = 1

    @classmethod
    def at_start(cls, space: Space) -> "Knowledge":
        rows = np.arange(space.row_count, dtype=np.int32)
        return cls(space, rows, space.deal_count(rows))

    @property
    def puzzle(self) -> Puzzle:
        return self.space.puzzle

    @cached_property
    def possible(self) -> Mask:
        """Over all rows of the space."""
        possible = np.zeros(self.space.row_count, np.bool_)
        possible[self.rows] = True
        return possible

    def where(self, keep: Mask) -> "Knowledge":
        if keep.all():
            return self
        lost = self.space.deal_count(self.rows[~keep]) // self.thinning
        return replace(self, rows=self.rows[keep], size=self.size - lost)

    def has_all_of(self, earlier: "Knowledge") -> bool:
        return self.size == earlier.size

    def after(self, statement: Statement) -> "Knowledge":
        return self.where(self.true_in(statement))

    def true_in(self, statement: Statement) -> Mask:
        """The possible rows in which the statement is true."""
        space = self.space
        everyone = range(len(space.groups))
        true: Mask
        match statement:
            case Knows(player, knows, head, other):
                heads = space.column(space.group_of[player if other is None else other], self.rows)
                true = self._can_tell(player, heads) == knows
                true = true if head is None else true & (heads == head)
            case RulesOutNothing(player):
                seats = self.silent_seats(group := space.group_of[player])
                views, true = seats.views.values[0], np.ones(len(self.rows), np.bool_)
                for has_color in space.censuses[group].hats.T > 0:
                    if has_color.any():  # a color with no hats in the bag is not in play
                        true &= np.isin(views, views[has_color[seats.heads[0]]], kind="table")
            case HatCount(color, low, high, viewer):
                seen = everyone if viewer is None else space.groups_seen_by(space.group_of[viewer])
                hats = space.hats_worn(color, seen, self.rows)
                true = (low <= hats) & (hats <= high)
            case OnlyTheseKnow(players):
                true = np.ones(len(self.rows), np.bool_)
                for group, members in enumerate(space.groups):
                    true &= self._how_many_know(group) == len(players.intersection(members))
            case HowManyKnow(low, high):
                knowing = np.sum([self._how_many_know(group) for group in everyone], axis=0)
                true = (low <= knowing) & (knowing <= high)
            case Holds(condition):
                true = space.meeting(condition, self.rows)
            case KnowsAbout(player, fact, whether, knows):
                holds = self.true_in(fact)
                true = (self._can_tell(player, holds) & (whether | holds)) == knows
            case AtOnce(parts):
                true = np.logical_and.reduce([self.true_in(part) for part in parts])
            case _:
                raise InternalError(f"no meaning is defined for {statement!r}")
        return true

    def _can_tell(self, player: int, values: Integers | Mask) -> Mask:
        """The rows in which a player, alone in their group, knows this value of the row."""
        seats = self.silent_seats(self.space.group_of[player])
        return unanimous(seats.views, values, seats.wearers > 0).ravel()

    def _how_many_know(self, group: int) -> Integers:
        seats, knows = self.knowing(group)
        count: Integers = (seats.wearers * knows).sum(axis=0, dtype=np.int16)
        return count

    def silent_seats(self, group: int) -> Seats:
        """The group's seats in the possible rows, without the players who have spoken."""
        seats = self.space.seats(group).in_rows(self.rows)
        for head in (head for speaker, head in self.spoken if speaker == group):
            seats.wearers[seats.heads == head] = 0
        return seats

    def knowing(self, group: int) -> tuple[Seats, Mask]:
        """The group's silent seats, and those of them that know their head."""
        seats = self.silent_seats(group)
        return seats, unanimous(seats.views, seats.heads, seats.wearers > 0)

    def allows(self, deal: Deal) -> bool:
        """Whether the deal's row is possible. Who said what aloud is for the caller to compare."""
        return self.space.row_of(deal) in self.rows

    def lookalikes(self, player: int, deal: Deal) -> tuple[Integers, Integers]:
        """The player's head and the row, wherever they see what they do in this deal."""
        seats = self.space.seats(self.space.group_of[player])
        views, own_seat = seats.views.values, self.space.seat(player, deal)
        alike = (views == views[own_seat, self.space.row_of(deal)]) & (seats.wearers > 0)
        entries = np.flatnonzero(alike)
        return seats.heads.ravel()[entries], entries % self.space.row_count

    def options(self, player: int, deal: Deal) -> list[int]:
        """The heads that the player wears in the possible rows that look like this deal."""
        heads, rows = self.lookalikes(player, deal)
        return np.flatnonzero(np.bincount(heads[self.possible[rows]])).tolist()

    def after_answers(self, asked: frozenset[int], deal: Deal) -> tuple["Knowledge", list[int]]:
        """These players answer at once. Gives what is then known, and who newly said their head."""
        actual = int(self.rows.searchsorted(np.int32(self.space.row_of(deal))))
        keep = np.ones(len(self.rows), np.bool_)
        speakers: list[int] = []
        spoken, thinning = set(self.spoken), 1
        for group in set(map(self.space.group_of.__getitem__, asked)):
            seats, knows = self.knowing(group)
            heard = seats.answers(knows, self.puzzle.quietly)
            keep &= (heard == heard[:, actual, None]).all(axis=0)
            said = set(seats.heads[knows[:, actual], actual].tolist())
            if said:
                members = [player for player in self.space.groups[group] if deal[player] in said]
                silent = int(seats.wearers[:, actual].sum())
                thinning *= _placements(silent, Counter(deal[player] for player in members))
                spoken.update((group, head) for head in said)
                speakers += members
        after = self.where(keep)
        if speakers:
            size, thinning = after.size // thinning, after.thinning * thinning
            after = Knowledge(self.space, after.rows, size, frozenset(spoken), thinning)
        return after, sorted(speakers)

    def deals(self) -> Iterator[Deal]:
        """The possible deals, before anybody has spoken."""
        return (deal for row in self.rows for deal in self.space.deals_in(row))


def _placements(players: int, wearers: Counter[int]) -> int:
    """The ways to choose the wearers of each of these heads."""
    ways = 1
    for count in wearers.values():
        ways *= math.comb(players, count)
        players -= count
    return ways
