"""Tables for pages of one player each, proposed by a local search with weights.

Such a page breaks an obstacle if it names every color somewhere on it, but for those that it
cannot wear there. Each obstacle *watches* one page that breaks it, so a change to a page need look
only at its watchers.
"""

from collections.abc import Iterator

import numpy as np

from hatmodels.arrays import Flags, Floats, Ints
from hatmodels.compiling import compiled
from hatsolver.methods.cores.book import Book
from hatsolver.methods.local.randomness import below, stream_from, uniform
from hatsolver.methods.symmetry.quotient import NEVER, Quotient

_MOST_COLORS = 62
_WORK_A_SLICE = 20_000_000
_EFFORT_A_UNIT = 2.5e-9  # of work: to look at one cell of an obstacle
_WATCHED, _SIZE, _CELLS = range(3)  # the columns of an obstacle's row
_UNBROKEN = -1
_RISE = 0.05  # in an obstacle's weight, for each move that fails to break it
_MOST_MEAN_WEIGHT = 2


class PageWalk:
    """Pick an unbroken obstacle, and make a page that nearly breaks it do so.

    That is undone if the obstacles that are then unbroken weigh more than before, and the one that
    was picked gets heavier.
    """

    obstacles_a_round = 500

    @staticmethod
    def suits(book: Book) -> bool:
        return all(
            len(page) == 1 and book.game.colors[page[0]] <= _MOST_COLORS for page in book.pages
        )

    def __init__(self, book: Book, quotient: Quotient, seed: int) -> None:
        self.quotient, self._random = quotient, np.random.default_rng(seed)
        self._stream = stream_from(seed)
        width = max(len(dealt) for dealt in book.dealt)
        variable = np.full((len(book.pages), book.cells.count, width), NEVER, np.int64)
        is_closed = np.ones(variable.shape, np.bool_)
        for page, (dealt, right) in enumerate(zip(book.dealt, book.right, strict=True)):
            variable[page, :, : len(dealt)] = quotient.variable[right[:, :, 0]].T
            is_closed[page, :, : len(dealt)] = ~dealt.T
        order = np.argsort(variable.ravel(), kind="stable")
        uses = np.column_stack(np.unravel_index(order, variable.shape)).astype(np.int64)
        first_use = np.searchsorted(variable.ravel()[order], np.arange(quotient.count + 2))
        self._fixed = variable, uses, first_use, quotient.slots()[0].astype(np.int64)
        self._guesses = quotient.random_guesses(self._random).astype(np.int64)
        is_closed |= quotient.values(self._guesses)[variable]
        self._lacks = ~is_closed @ (
            1 << np.arange(width)
        )  # [page, cell]: colors left open, as bits
        self._obstacles = np.zeros((0, _CELLS), np.int64)
        self._weights = np.zeros(0)

    def add(self, obstacles: Flags) -> None:
        """These sets of cells must be broken from now on."""
        sizes = obstacles.sum(axis=1)
        width = max(self._obstacles.shape[1], _CELLS + int(sizes.max()))
        rows = np.zeros((len(obstacles), width), np.int64)
        lacking = self._lacks[:, np.nonzero(obstacles)[1]]
        is_broken = np.bitwise_and.reduceat(lacking, sizes.cumsum() - sizes, axis=1) == 0
        rows[:, _WATCHED] = np.where(is_broken.any(axis=0), is_broken.argmax(axis=0), _UNBROKEN)
        rows[:, _SIZE] = sizes
        rows[:, _CELLS:][np.arange(width - _CELLS) < sizes[:, None]] = np.nonzero(obstacles)[1]
        old = np.pad(self._obstacles, ((0, 0), (0, width - self._obstacles.shape[1])))
        self._obstacles = np.vstack([old, rows])
        self._weights = np.concatenate([self._weights, np.ones(len(rows))])

    def proposals(self) -> Iterator[float | Flags]:
        """The effort of each slice, and each time that all obstacles are broken, the variables."""
        while True:
            if not (self._obstacles[:, _WATCHED] == _UNBROKEN).any():
                yield self.quotient.values(self._guesses)
            if self._weights.mean() > _MOST_MEAN_WEIGHT:
                self._weights = (1 + self._weights) / 2
            # Those that are hard to break come first, so that a bad move is soon given up.
            order = np.argsort(-self._weights, kind="stable")
            self._obstacles, self._weights = self._obstacles[order], self._weights[order]
            state = self._obstacles, self._weights, self._guesses, self._lacks
            watched = self._obstacles[:, _WATCHED].copy()
            scratch = (
                watched,
                np.zeros(len(order), np.int64),  # the unbroken obstacles
                np.zeros(len(self._lacks) + 1, np.int8),  # the pages touched, and _UNBROKEN
                np.zeros((_MOST_COLORS, 2), np.int64),  # a slot, and the variable that it held
                np.zeros((len(order), 2), np.int64),  # an obstacle, and the page it is to watch
            )
            work = compiled(_steps)(self._fixed, *state, scratch, self._stream)
            self._obstacles[:, _WATCHED] = watched
            yield 3e-4 + _EFFORT_A_UNIT * (work + 50 * len(order))


def _steps(
    fixed: tuple[Ints, ...],
    obstacles: Ints,
    weights: Floats,
    guesses: Ints,
    lacks: Ints,
    scratch: tuple[Ints, ...],
    stream: Ints,
) -> int:
    """Walk until each obstacle is broken, or for a slice. Returns the work done."""
    pages, work = len(lacks), 0
    watched, listed, is_touched, swaps, changes = scratch
    unbroken = listed[: _list_unbroken(watched, listed)]
    while len(unbroken) and work < _WORK_A_SLICE:
        picked = unbroken[below(len(unbroken), stream)]
        page = _nearly_breaking(obstacles, picked, lacks, stream)
        for each in range(pages):
            is_touched[each] = each == page
        swapped = _repair(fixed, obstacles, picked, guesses, lacks, page, swaps, is_touched, stream)
        work += 200 + 3 * pages * obstacles[picked, _SIZE]
        changed = -1
        if not _missing(obstacles, picked, lacks, page):
            changed, judging = _judge(
                obstacles, weights, lacks, watched, unbroken, is_touched, changes, stream
            )
            work += judging
        if changed < 0:
            for swap in range(swapped - 1, -1, -1):
                _put(fixed, guesses, lacks, swaps[swap, 0], swaps[swap, 1], is_touched)
            weights[picked] += _RISE
        else:
            for change in range(changed):
                watched[changes[change, 0]] = changes[change, 1]
            unbroken = listed[: _list_unbroken(watched, listed)]
    return work


def _list_unbroken(watched: Ints, listed: Ints) -> int:
    count = 0
    for obstacle in range(len(watched)):
        if watched[obstacle] == _UNBROKEN:
            listed[count], count = obstacle, count + 1
    return count


def _nearly_breaking(obstacles: Ints, obstacle: int, lacks: Ints, stream: Ints) -> int:
    """A page that misses the fewest colors on the obstacle, or now and then one more."""
    best, least = 0, np.inf
    for page in range(len(lacks)):
        distance = _size(_missing(obstacles, obstacle, lacks, page)) + 1.3 * uniform(stream)
        if distance < least:
            best, least = page, distance
    return best


def _repair(
    fixed: tuple[Ints, ...],
    obstacles: Ints,
    obstacle: int,
    guesses: Ints,
    lacks: Ints,
    page: int,
    swaps: Ints,
    is_touched: Ints,
    stream: Ints,
) -> int:
    """Have the page name what it misses on the obstacle, if a few tries do. Returns the swaps."""
    variable, slots, swapped = fixed[0], fixed[3], 0
    for _ in range(8 * _size(_missing(obstacles, obstacle, lacks, page))):
        before = _missing(obstacles, obstacle, lacks, page)
        if not before:
            break
        color = below(variable.shape[2], stream)
        while not before >> color & 1:
            color = (color + 1) % variable.shape[2]
        new = variable[
            page, obstacles[obstacle, _CELLS + below(obstacles[obstacle, _SIZE], stream)], color
        ]
        if new != NEVER:
            slot = slots[new, 0] + below(slots[new, 1], stream)
            swaps[swapped, 0], swaps[swapped, 1] = slot, guesses[slot]
            _put(fixed, guesses, lacks, slot, new, is_touched)
            if _size(_missing(obstacles, obstacle, lacks, page)) < _size(before):
                swapped += 1
            else:
                _put(fixed, guesses, lacks, slot, swaps[swapped, 1], is_touched)
    return swapped


def _judge(
    obstacles: Ints,
    weights: Floats,
    lacks: Ints,
    watched: Ints,
    unbroken: Ints,
    is_touched: Ints,
    changes: Ints,
    stream: Ints,
) -> tuple[int, int]:
    """How many `changes` the move brings, or -1 if it loses weight; and the work done."""
    pages, gain, changed, looks = len(lacks), 0.0, 0, 0
    for page in range(pages):
        if is_touched[page]:
            looks += len(unbroken)
            for each in unbroken:
                if watched[each] == _UNBROKEN and not _missing(obstacles, each, lacks, page):
                    changes[changed, 0], changes[changed, 1] = each, page
                    gain, changed = gain + weights[each], changed + 1
                    watched[each] = pages  # for now, so that it counts once
    for change in range(changed):
        watched[changes[change, 0]] = _UNBROKEN
    obstacle = 0
    while obstacle < len(obstacles) and gain >= 0:
        if is_touched[watched[obstacle]]:
            looks += 1
            if _missing(obstacles, obstacle, lacks, watched[obstacle]):
                breaker, page = _UNBROKEN, below(pages, stream)
                for _ in range(pages):
                    looks, page = looks + 1, page + 1 - pages * (page + 1 == pages)
                    if not _missing(obstacles, obstacle, lacks, page):
                        breaker = page
                        break
                if breaker == _UNBROKEN:
                    gain -= weights[obstacle]
                if breaker == _UNBROKEN or is_touched[breaker]:
                    changes[changed, 0], changes[changed, 1] = obstacle, breaker
                    changed += 1
                else:
                    watched[obstacle] = breaker  # which holds even if the move is undone
        obstacle += 1
    if gain < 0:
        changed = -1
    return changed, obstacle + looks * obstacles.shape[1]


def _put(
    fixed: tuple[Ints, ...], guesses: Ints, lacks: Ints, slot: int, new: int, is_touched: Ints
) -> None:
    """Put a variable into a slot, in place of the one that is there."""
    uses, first_use = fixed[1], fixed[2]
    for each in (guesses[slot], new):
        if each != NEVER:
            for use in range(first_use[each], first_use[each + 1]):
                lacks[uses[use, 0], uses[use, 1]] ^= 1 << uses[use, 2]
                is_touched[uses[use, 0]] = True
    guesses[slot] = new


def _missing(obstacles: Ints, obstacle: int, lacks: Ints, page: int) -> int:
    """The colors that a page can wear on all of an obstacle, and names nowhere on it, as bits."""
    colors = -1
    for place in range(_CELLS, _CELLS + obstacles[obstacle, _SIZE]):
        colors &= lacks[page, np.uint64(obstacles[obstacle, place])]
    return colors


def _size(colors: int) -> int:
    rest, bits = colors, 0
    while rest:
        rest, bits = rest & (rest - 1), bits + 1
    return bits
