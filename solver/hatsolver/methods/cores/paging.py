"""Find tables for the pages of a small core. `hatmodels.constructions.cores` has the words.

This is counterexample-guided refinement. A *proposer* gives tables that break each obstacle so far:
whatever some page wears, it closes one of the obstacle's cells. The checker's dealer then looks for
obstacles that they leave open. A failure proves nothing.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import chain
from math import inf, prod
from random import Random

from hatmodels.constructions import Part, Product
from hatmodels.constructions.cores import pages_of
from hatmodels.constructions.pages import MOST_PAGE_CELLS
from hatmodels.errors import TooLargeError
from hatmodels.games.game import Game
from hatmodels.games.sizes import deal_bound
from hatmodels.games.variants import ANY_AT_ONCE
from hatsolver.methods.cores.book import ACTIVITY, Book
from hatsolver.methods.cores.choosing import small_core
from hatsolver.methods.cores.obstacles import ObstacleFinder
from hatsolver.methods.cores.page_clauses import PageClauses
from hatsolver.methods.cores.page_walk import PageWalk
from hatsolver.methods.symmetry.drawing import GroupKind, Quotients
from hatsolver.methods.symmetry.orbits import tables_of
from hatsolver.methods.symmetry.quotient import Quotient
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.queue import race
from hatsolver.scheduling.searches import Search, Win

_FEWEST_PAGES, _MOST_PAGES = 4, 512
_PROPOSING, _DEALING = 0.3, 1.0  # the patience with each number of pages
_EFFORT_A_PAGE = 1e-3
_MOST_PAGES_FOR_SAT = 16
_MOST_COUNTERS = 2_000_000  # Booleans times guesses, for the clauses that limit each view
_MOST_PAGES_FOR_GROUPS = 32


Proposer = PageWalk | PageClauses


def memory(game: Game) -> int:
    """Bytes. Without a small core and small pages, as if all deals were listed."""
    return _bytes(game) or 50 * game.size * deal_bound(game)


def _bytes(game: Game) -> int | None:
    """Bytes, or None if the game has no small core with small pages."""
    if game not in ANY_AT_ONCE or not (core := small_core(game)):
        return None
    cells = 64 + prod(game.colors[v] for v in core)
    pages = _strongest_first(game, core)[:_MOST_PAGES]
    listed = cells * sum(len(page) * prod(game.colors[v] for v in page) for page in pages)
    return (400 << 20) + 100 * listed if listed <= MOST_PAGE_CELLS // 20 else None


def search(game: Game, context: Context) -> Search:
    """Take twice the pages while the proposer struggles, and then race all those numbers.

    More pages are easier to win with, but slower to check.
    """
    if not _bytes(game):
        return None
    core, random = small_core(game), Random(context.seed)
    pages = _strongest_first(game, core)[:_MOST_PAGES]
    counts = [len(pages)]
    while counts[0] >= 2 * _FEWEST_PAGES:
        counts.insert(0, counts[0] // 2)
    for count in counts:
        dealing = _DEALING if count < len(pages) else inf
        if win := (yield from _with(game, core, pages[:count], random, _PROPOSING, dealing)):
            return win
    return (yield from race([(n, _with(game, core, pages[:n], random)) for n in counts[-3:]]))


def _strongest_first(game: Game, core: tuple[int, ...]) -> list[list[int]]:
    def strength(page: list[int]) -> float:
        return sum(game.useful_guesses(v) / game.colors[v] * len(game.sees[v]) for v in page)

    return sorted(pages_of(game, core), key=strength, reverse=True)


def _with(
    game: Game,
    core: tuple[int, ...],
    pages: list[list[int]],
    random: Random,
    proposing: float = inf,
    dealing: float = inf,
) -> Search:
    """Win with these pages alone: with no group, and if the efforts have no end, with many too."""
    yield Progress(ACTIVITY, _EFFORT_A_PAGE * len(pages))
    players = tuple(sorted(chain(core, *pages)))
    smaller = game if len(players) == game.size else game.among(players)
    book = Book(smaller, tuple(map(players.index, core)))
    if not book.cells.count or not book.trivial.count:
        return None
    plain = book.trivial.quotient()
    assert plain is not None
    if not (proposer := _proposer(book, plain, random)):
        return None
    searches = [(1.0, refine(book, proposer, proposing, dealing))]
    if len(pages) <= _MOST_PAGES_FOR_GROUPS and proposing == inf:
        searches.append((2.0, _under_groups(book, random)))
    win = yield from race(searches)
    if smaller is game or not isinstance(win, Win):
        return win
    return replace(win, strategy=Product(game, (Part(players, win.strategy),)))


def _proposer(book: Book, quotient: Quotient, random: Random) -> Proposer | None:
    if PageWalk.suits(book):
        return PageWalk(book, quotient, random.getrandbits(32))
    counters = quotient.count * (max(book.game.guesses) - 1)
    fits = len(book.pages) <= _MOST_PAGES_FOR_SAT and counters <= _MOST_COUNTERS
    return PageClauses(book, quotient) if fits else None


def _under_groups(book: Book, random: Random) -> Search:
    quotients, spent = Quotients(book.trivial.numbering.game, random, book.trivial), 0.0
    while True:
        quotient = quotients.draw(
            GroupKind.MIXED, (book.trivial.count / 10) ** random.random() ** 0.5
        )
        yield Progress(ACTIVITY, quotients.effort())
        allowed = 0.05 + spent / 20 * random.random() ** 3
        spent += allowed
        proposer = _proposer(book, quotient, random) if quotient else None
        if proposer and (win := (yield from refine(book, proposer, allowed))):
            return win


def refine(book: Book, proposer: Proposer, proposing: float = inf, dealing: float = inf) -> Search:
    """Propose tables and look for obstacles by turns, until one of the two has spent its effort."""
    finder, spent = ObstacleFinder(book), 0.0
    with suppress(TooLargeError):
        for step in proposer.proposals():
            if isinstance(step, float):
                yield Progress(ACTIVITY, step)
                if (spent := spent + step) > proposing:
                    break
                continue
            strategy = book.strategy(tables_of(proposer.quotient, step))
            obstacles = yield from finder.left_open_by(strategy, proposer.obstacles_a_round)
            if not len(obstacles):
                return Win("matching", strategy)
            if finder.dealt > dealing:
                break
            proposer.add(obstacles)
    return None
