"""All deals of a puzzle as numbered rows, with what each player sees in them.

A row is a pattern (see `patterns`). *Listing* puts each player in a group alone, so that a row
is one deal. *Counting* groups interchangeable players, so that a row stands for many.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hatmodels.errors import InputError, TooLargeError, quoted
from hatmodels.expressions.evaluating import value
from hatmodels.expressions.terms import Condition, Operation, Term
from hatsolver.deduction.knowing.groups import Groups, everyone_alone, interchangeable
from hatsolver.deduction.knowing.labels import WORD_BITS, Integers, Labels, Mask, combined
from hatsolver.deduction.knowing.patterns import (
    MAX_CENSUSES,
    MAX_LISTED_DEALS,
    censuses_of,
    enumerate_patterns,
    most_patterns,
)
from hatsolver.deduction.knowing.sizes import Size, size_of
from hatsolver.deduction.puzzle import Deal, Puzzle

_LISTED_IF_ALIKE = 10_000
_LISTED_IF_UNLIKE = 200_000  # since the answers of unlike players are explained only from a list
_ROWS_EVALUATED_AT_ONCE = 1 << 16
_MOST_EVALUATED = 10**10  # terms, over all rows
_TRIED_FOR_A_ROW = 2  # a condition may pick its rows from so many times the limit
_MAX_DEALS = 10**4000  # Python refuses to print or parse much longer integers


class Seats(NamedTuple):
    """The members of one group who wear the same head reason alike, and share a *seat*.

    Each array is indexed [seat, row]. A player alone has one seat, whose head varies by row. A
    larger group has a seat for each head, which is empty in some rows.
    """

    heads: Integers
    wearers: Integers
    views: Labels

    def in_rows(self, rows: Integers) -> "Seats":
        """The seats of these rows, with `wearers` that the caller may change."""
        if len(rows) == self.heads.shape[1]:
            return self._replace(wearers=self.wearers.copy())
        views = Labels(self.views.values.take(rows, axis=1), self.views.bound)
        return Seats(self.heads.take(rows, axis=1), self.wearers.take(rows, axis=1), views)

    def answers(self, speaking: Mask, quietly: bool) -> Integers:
        """What is heard from each seat: a player's head, or how many in a group speak. Else 0."""
        says_head = len(self.heads) == 1 and not quietly
        heard: Integers = (self.heads + 1 if says_head else self.wearers) * speaking
        return heard


class Space:
    def __init__(self, puzzle: Puzzle, groups: Groups, size: Size) -> None:
        if size.deals > _MAX_DEALS:
            raise TooLargeError
        self.puzzle = puzzle
        self.groups = groups
        self.group_of = {player: g for g, members in enumerate(groups) for player in members}
        self.is_listed = len(groups) == len(puzzle.players)
        by_size = {n: censuses_of(puzzle, n) for n in {len(members) for members in groups}}
        self.censuses = [by_size[len(members)] for members in groups]
        self._fits_machine_words = size.exact and size.deals < 1 << WORD_BITS
        limit = most_patterns(self.censuses)
        if not self.is_listed and not self._fits_machine_words:
            limit = min(limit, MAX_CENSUSES)
        tried = limit * (_TRIED_FOR_A_ROW if puzzle.where else 1)
        if self.is_listed and size.deals > tried:
            raise TooLargeError
        self.columns = enumerate_patterns(puzzle, self.censuses, tried)
        self.row_count = len(self.columns[0])
        if puzzle.where:
            kept = self.meeting(puzzle.where, np.arange(self.row_count, dtype=np.int32))
            self.columns = [column[kept] for column in self.columns]
            self.row_count = len(self.columns[0])
        if not self.row_count:
            raise InputError("where: no deal meets it")
        if self.row_count > limit:
            raise TooLargeError
        if not size.exact and self.deal_count(np.arange(self.row_count)) > _MAX_DEALS:
            raise TooLargeError
        self.seats, self.row_of = cache(self._seats), cache(self._row_of)

    def deal_count(self, rows: Integers) -> int:
        return len(rows) if self.is_listed else int(self._weights[rows].sum())

    def groups_seen_by(self, group: int) -> set[int]:
        """This includes the group itself if its members see each other."""
        return {self.group_of[other] for other in self.puzzle.seen_by(self.groups[group][0])}

    def seat(self, player: int, deal: Deal) -> int:
        return deal[player] if len(self.groups[self.group_of[player]]) > 1 else 0

    def column(self, group: int, rows: Integers) -> Integers:
        """The group's census in each of these rows."""
        column = self.columns[group]
        return column if len(rows) == self.row_count else column.take(rows)

    def hats_worn(self, color: int, groups: Iterable[int], rows: Integers) -> Integers:
        total = np.zeros(len(rows), np.int32)
        for group in groups:
            total += self.censuses[group].hats[:, color].take(self.column(group, rows))
        return total

    def meeting(self, condition: Condition, rows: Integers) -> Mask:
        """Which of these rows meet it. The players whom it names must each be in a group alone."""
        if len(rows) * condition.term.size > _MOST_EVALUATED:
            raise InputError(f"{quoted(condition.text)} is too long to test on {len(rows):,} deals")
        met = np.empty(len(rows), np.bool_)
        for start in range(0, len(rows), _ROWS_EVALUATED_AT_ONCE):
            block = slice(start, start + _ROWS_EVALUATED_AT_ONCE)
            met[block] = value(condition.term, partial(self._value, rows[block]))
        return met

    def _value(self, rows: Integers, term: Term) -> Integers | int:
        """Of a player's hat, or of the count of a color."""
        values = self.puzzle.names.hat_values
        if term.operation is Operation.HAT:  # then a head is one hat
            heads = self.column(self.group_of[term.number], rows)
            return np.array([values[hats[0]] for hats in self.puzzle.heads]).take(heads)
        if term.number not in values:
            return 0
        return self.hats_worn(values.index(term.number), range(len(self.groups)), rows)

    def _row_of(self, deal: Deal) -> int:
        """The row of a deal that the supply allows, or -1 if `where` does not."""
        low, high = 0, self.row_count
        for group, column in enumerate(self.columns):
            census = column.dtype.type(self._census_in(deal, group))
            part = column[low:high]
            high = low + int(part.searchsorted(census, "right"))
            low += int(part.searchsorted(census, "left"))
        return low if low < high else -1

    def first_deal(self, row: int) -> Deal:
        return next(self.deals_in(row))

    def deals_in(self, row: int) -> Iterator[Deal]:
        pattern = tuple(column.item(row) for column in self.columns)
        return iter([pattern]) if self.is_listed else self._deals_with(pattern)

    def _deals_with(self, pattern: tuple[int, ...]) -> Iterator[Deal]:
        hands: list[list[int]] = []
        for censuses, census in zip(self.censuses, pattern, strict=True):
            wearers = censuses.wearers[census]
            hands.append(np.repeat(np.arange(len(wearers)), wearers).tolist())
        deal = [0] * len(self.puzzle.players)
        while True:
            for members, hand in zip(self.groups, hands, strict=True):
                for player, head in zip(members, hand, strict=True):
                    deal[player] = head
            yield tuple(deal)
            if not any(_next_arrangement(hand) for hand in reversed(hands)):
                return

    def _census_in(self, deal: Deal, group: int) -> int:
        heads = [deal[player] for player in self.groups[group]]
        if len(heads) == 1:
            return heads[0]
        census = np.bincount(heads, minlength=len(self.puzzle.heads))
        return self.censuses[group].index[tuple(census.tolist())]

    @cached_property
    def _weights(self) -> NDArray[Any]:
        dtype = np.int64 if self._fits_machine_words else object
        weights = np.ones(self.row_count, dtype)
        for censuses, column in zip(self.censuses, self.columns, strict=True):
            if censuses.group_size > 1:
                weights *= np.array(censuses.arrangements, dtype)[column]
        return weights

    @cached_property
    def _words(self) -> list[tuple[Integers, dict[int, int]]]:
        """The rows packed into machine words, each with the bit mask of every group in it."""
        words: list[tuple[Integers, dict[int, int]]] = []
        used = 0
        for group, column in enumerate(self.columns):
            width = (len(self.censuses[group]) - 1).bit_length()
            if not words or used + width >= WORD_BITS:
                words.append((np.zeros(self.row_count, np.int64), {}))
                used = 0
            word, masks = words[-1]
            word |= column.astype(np.int64) << used
            masks[group] = ((1 << width) - 1) << used
            used += width
        return words

    def _seats(self, group: int) -> Seats:
        seen = self.groups_seen_by(group)
        parts = []
        for word, masks in self._words:
            mask = sum(masks[other] for other in masks.keys() & seen if other != group)
            if mask:
                unused = (mask & -mask).bit_length() - 1
                parts.append(Labels((word & mask) >> unused, (mask >> unused) + 1))
        censuses, column = self.censuses[group], self.columns[group]
        if censuses.group_size == 1:
            heads = column[None, :]
            return Seats(heads, np.ones(heads.shape, np.int8), combined(parts, heads.shape))
        wearers = np.ascontiguousarray(censuses.wearers[column].T)
        heads = np.arange(len(wearers), dtype=np.int16)[:, None].repeat(self.row_count, axis=1)
        for head, worn in enumerate(wearers) if group in seen else ():  # by the rest of the group
            parts.append(Labels(np.maximum(worn - (heads == head), 0), int(worn.max()) + 1))
        return Seats(heads, wearers, combined(parts, wearers.shape))


def _next_arrangement(hand: list[int]) -> bool:
    """Step to the next order of these heads. After the last, go back to the first and say False."""
    pivot = len(hand) - 2
    while pivot >= 0 and hand[pivot] >= hand[pivot + 1]:
        pivot -= 1
    hand[pivot + 1 :] = reversed(hand[pivot + 1 :])
    if pivot < 0:
        return False
    larger = next(i for i in range(pivot + 1, len(hand)) if hand[i] > hand[pivot])
    hand[pivot], hand[larger] = hand[larger], hand[pivot]
    return True


def space_for(puzzle: Puzzle, method: str = "auto") -> Space:
    """List the deals of a small puzzle, and count those of a larger one as far as possible."""
    if method not in ("auto", "list", "count"):
        raise InputError(f"unknown method {quoted(method)}; use auto, list or count")
    size = size_of(puzzle)
    groups = alone = everyone_alone(puzzle)
    if not (method == "list" or puzzle.in_turn or puzzle.quietly):
        groups = interchangeable(puzzle, (c.player for c in puzzle.claims if c.player is not None))
    plans = [alone, groups] if _better_listed(puzzle, size, groups) else [groups, alone]
    for plan in dict.fromkeys(plans) if method == "auto" else [groups]:
        with suppress(TooLargeError):
            return Space(puzzle, plan, size)
    raise InputError(
        f"the puzzle is too large: it has {size} for {len(puzzle.players):,} players. Up to "
        f"{MAX_LISTED_DEALS:,} can be listed, and fewer with many players. Counting them needs few "
        "colors, and interchangeable players who answer aloud and at once"
    )


def _better_listed(puzzle: Puzzle, size: Size, groups: Groups) -> bool:
    """Small puzzles read better deal by deal, and with many colors few players wear the same."""
    most = _LISTED_IF_ALIKE if len(groups) == 1 else _LISTED_IF_UNLIKE
    small = size.deals <= most and len(puzzle.players) <= 100
    return small or len(puzzle.heads) > 4 * len(puzzle.players)
