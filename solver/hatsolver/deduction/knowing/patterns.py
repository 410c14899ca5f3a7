"""Enumerating deals up to swaps of interchangeable players.

A *census* says how many members of one group wear each head. A *pattern* is a census for each
group. It stands for all deals with those numbers, and is a single deal if everyone is alone.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hatmodels.errors import TooLargeError
from hatsolver.deduction.knowing.labels import WORD_BITS, Integers
from hatsolver.deduction.puzzle import Puzzle

MAX_LISTED_DEALS = 5_000_000
MAX_CENSUSES = 200_000
_MAX_ENTRIES = 120_000_000
_MAX_CENSUS_WORK = 1_000_000


@dataclass(frozen=True, eq=False)
class Censuses:
    """All censuses of a group of one size. For a player alone, census h is "wears head h"."""

    group_size: int
    wearers: Integers  # [census, head]
    hats: Integers  # [census, color]
    arrangements: list[int]  # the ways to hand each census to the members

    def __len__(self) -> int:
        return len(self.wearers)

    @cached_property
    def index(self) -> dict[tuple[int, ...], int]:
        return {tuple(census): number for number, census in enumerate(self.wearers.tolist())}


def censuses_of(puzzle: Puzzle, group_size: int) -> Censuses:
    colors_of_head = np.zeros((len(puzzle.heads), len(puzzle.colors)), np.int32)
    for head, hats in enumerate(puzzle.heads):
        np.add.at(colors_of_head[head], list(hats), 1)
    if group_size == 1:
        alone = np.eye(len(puzzle.heads), dtype=np.int16)
        return Censuses(1, alone, colors_of_head, [1] * len(alone))
    found = _enumerate_censuses(puzzle, group_size)
    wearers = np.array([census for census, _ in found], np.int16)
    # Floats multiply faster, and are exact at these sizes.
    hats_worn = (wearers @ colors_of_head.astype(np.float64)).astype(np.int32)
    fit = np.flatnonzero((hats_worn <= _supply(puzzle)).all(axis=1))
    return Censuses(group_size, wearers[fit], hats_worn[fit], [found[i][1] for i in fit])


def _enumerate_censuses(puzzle: Puzzle, group_size: int) -> list[tuple[tuple[int, ...], int]]:
    """Each census with its arrangements. The caller drops those that exceed the supply."""
    supply = _supply(puzzle)
    most = [min(supply[color] // hats.count(color) for color in hats) for hats in puzzle.heads]
    partial: list[tuple[tuple[int, ...], int, int]] = [((), group_size, 1)]
    work = 0
    for head, cap in enumerate(most):
        later = sum(most[head + 1 :])
        choices = [range(max(0, left - later), min(left, cap) + 1) for _, left, _ in partial]
        count = sum(map(len, choices))
        work += count * (1 + head // 20)
        if count > MAX_CENSUSES or work > _MAX_CENSUS_WORK:
            raise TooLargeError
        partial = [
            ((*census, taken), left - taken, ways * binomial)
            for (census, left, ways), choice in zip(partial, choices, strict=True)
            for taken, binomial in zip(choice, _binomials(left, choice.start), strict=False)
        ]
    return [(census, ways) for census, _, ways in partial]


def _binomials(total: int, start: int) -> Iterator[int]:
    binomial = math.comb(total, start)
    for taken in range(start, total + 1):
        yield binomial
        binomial = binomial * (total - taken) // (taken + 1)


def _supply(puzzle: Puzzle) -> list[int]:
    worn = len(puzzle.players) * puzzle.hats_each
    return [min(hats, worn) for hats in puzzle.supply or [worn] * len(puzzle.colors)]


def most_patterns(groups: Sequence[Censuses]) -> int:
    """How many patterns fit in memory, and can be worked through in seconds."""
    seats = sum(1 if group.group_size == 1 else group.wearers.shape[1] for group in groups)
    words = 1 + sum((len(group) - 1).bit_length() for group in groups) // WORD_BITS
    return min(MAX_LISTED_DEALS, _MAX_ENTRIES // (seats * words))


def enumerate_patterns(puzzle: Puzzle, groups: Sequence[Censuses], limit: int) -> list[Integers]:
    """For each group, its census in every pattern. Patterns come in dictionary order."""
    left = np.array([_supply(puzzle)], np.int32)
    scarce = np.flatnonzero(left[0] < len(puzzle.players) * puzzle.hats_each)
    left = left[:, scarce]
    steps = []
    for number, group in enumerate(groups, 1):
        if len(left) * max(len(group), len(scarce)) > _MAX_ENTRIES:
            raise TooLargeError
        needs = group.hats[:, scarce]
        fits = np.ones((len(group), len(left)), np.bool_)
        for color, need in enumerate(needs.T):
            users = np.flatnonzero(need)
            fits[users] &= need[users, None] <= left[:, color]
        if np.count_nonzero(fits) > limit:
            raise TooLargeError
        starts, censuses = np.nonzero(fits.T)
        steps.append((starts.astype(np.int32), censuses.astype(np.min_scalar_type(len(group)))))
        if number < len(groups):
            left = left[starts] - needs[censuses]
    columns: list[Integers] = []
    rows: Integers = np.arange(len(steps[-1][0]))
    for step in reversed(steps):
        columns.append(step[1][rows])
        rows = step[0][rows]
    return columns[::-1]
