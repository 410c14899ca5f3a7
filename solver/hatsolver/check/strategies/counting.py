"""Play a strategy on every deal, and count."""

from collections.abc import Iterator, Sequence
from math import inf, prod

import numpy as np

from hatmodels.answers.verdicts import Count
from hatmodels.arrays import NO_GUESS, Hats, Ints
from hatmodels.constructions import Tables
from hatmodels.errors import TooLargeError
from hatmodels.games.game import Game
from hatmodels.games.sizes import deal_bound, view_counts
from hatmodels.words import big
from hatsolver.check.rejection import require
from hatsolver.check.strategies.sparse_counting import SparseCount

MAX_DEALS = 10**9  # with up to 10 guesses a deal; fewer with more
SHOWN_LOST_DEALS = 10
_BLOCK = 1 << 15
_BLOCK_CELLS = 1 << 25
_MOST_AXES = 30  # of an array
_TERMS_A_DEAL = 100  # evaluating so many takes as long as playing a deal
_CALL = 1000  # a call to numpy takes as long as this many cells


def count(tables: Tables, most_deals: int = MAX_DEALS) -> Count:
    """Count the deals that tables win: one by one, or by elimination if that is far less work.

    Args:
        tables: Anybody's tables.
        most_deals: The most work to spend, in deals of up to 10 guesses.

    Raises:
        Rejected: A table is malformed.
        TooLargeError: The count would take more work than that.
    """
    check_entries(tables)
    game = tables.game
    deals = deal_bound(game)
    work = _work(game, deals)
    if work > 1 << 20 and (sparse := SparseCount.plan(tables, cap=work // 100)):
        return sparse.count(most_deals)
    guesses = sum(table.shape[1] for table in tables.entries)
    if work * max(guesses, 10) > 10 * most_deals:
        raise TooLargeError(
            f"counting this strategy would look up {guesses:,} guesses on up to {big(deals)} deals"
        )
    return count_each_deal(tables)


def count_deals(game: Game) -> int:
    """How many deals the game has. Raises TooLargeError if they are too many to count."""
    if game.all_deals:
        return prod(game.colors)
    deals = deal_bound(game)
    work = _work(game, deals)
    if work > 1 << 20 and (counted := SparseCount.deals(game, cap=work // 100)) is not None:
        return counted
    if work * max(game.size, 10) > 10 * MAX_DEALS:
        raise TooLargeError(f"counting the deals would list up to {big(deals)}")
    return sum(len(hats[0]) for hats in deal_blocks(game))


def _work(game: Game, deals: int) -> int:
    """In plain deals. Each hat that is dealt is compared with those before it."""
    conditions = filter(None, [game.deal_condition, game.goal_condition])
    terms = sum(condition.term.size for condition in conditions)
    return deals * (1 + terms // _TERMS_A_DEAL) + _CALL * game.size


def check_entries(tables: Tables) -> None:
    """Raises Rejected unless each table has its size, and only guesses that are allowed."""
    game = tables.game
    require(len(tables.entries) == game.size, "each player needs one table")
    for v, (table, views) in enumerate(zip(tables.entries, view_counts(game), strict=True)):
        check_table(game, v, table, views)


def check_table(game: Game, v: int, table: Ints, views: int) -> None:
    """The same for the table of one player, who has so many views."""
    whose = f"the table of player {game.players[v]}"
    require(table.ndim == 2 and len(table) == views, f"{whose} has a wrong size")
    require(1 <= table.shape[1] <= max(game.guesses[v], 1), f"{whose} makes too many guesses")
    require(NO_GUESS <= table.min() <= table.max() < game.choices(v), f"{whose} has a bad color")


def count_each_deal(tables: Tables) -> Count:
    """Play the tables on every deal, a block at a time. They must be well formed."""
    game = tables.game
    histogram = np.zeros(game.size + 1, np.int64)
    won = 0
    lost: list[tuple[int, ...]] = []
    widest = max(table.shape[1] for table in tables.entries)
    for hats in _pieces(deal_blocks(game), _BLOCK_CELLS // widest):
        right, points = play(tables, hats)
        wins = points == game.top_points
        histogram += np.bincount(right, minlength=len(histogram))
        won += int(np.count_nonzero(wins))
        for deal in np.flatnonzero(~wins)[: SHOWN_LOST_DEALS - len(lost)]:
            lost.append(tuple(int(hats[v][deal]) for v in range(game.size)))
    by_right = {right: deals for right, deals in enumerate(histogram.tolist()) if deals}
    return Count(sum(by_right.values()), won, by_right, tuple(lost))


def _pieces(blocks: Iterator[dict[int, Ints]], rows: int) -> Iterator[Hats]:
    """The same deals, at most so many at a time."""
    for hats in blocks:
        for start in range(0, len(hats[0]), rows):
            yield {v: hat[start : start + rows] for v, hat in hats.items()}


def play(tables: Tables, hats: Hats) -> tuple[Ints, Ints]:
    """For each of these deals: how many players are right, and the points that it earns."""
    game = tables.game
    deals = len(hats[0])
    right, wrong = np.zeros((2, deals), np.int16)
    legal = np.ones(deals, np.bool_)
    heard, histories = np.zeros(deals, np.int32), 1  # what was said so far, as one number
    said: list[Ints] = []
    for v, table in enumerate(tables.entries):
        view = np.zeros(deals, np.int32)
        for u in game.sees[v]:
            view *= game.colors[u]
            view += hats[u]
        # [guess, deal], since numpy is slow to reduce along short rows
        rows = table.take(view * histories + heard if game.in_turn else view, axis=0)
        guesses = np.ascontiguousarray(rows.T)
        is_right = np.zeros_like(legal) if game.answers else (guesses == hats[v]).any(axis=0)
        silent = (guesses == NO_GUESS).all(axis=0)
        right += is_right
        wrong += ~(is_right | silent)
        if game.goal_condition:
            said.append(guesses[0].copy())  # a view would keep all the guesses in memory
        if game.must_guess and game.guesses[v]:
            legal &= ~silent
        if game.in_turn:
            words = game.utterances(v)
            word = np.where(silent, words - 1, guesses[0].astype(np.int32))
            heard, histories = heard * words + word, histories * words
    return right, legal * game.points(right, wrong, hats, said)


def deal_blocks(
    game: Game, players: Sequence[int] | None = None, most_cells: float = inf
) -> Iterator[dict[int, Ints]]:
    """Every deal to these players, once, in order, a few thousand at a time."""
    order = range(game.size) if players is None else players
    block = min(_BLOCK, _BLOCK_CELLS // len(order) ** 2)  # one may wait at each depth
    shape = [game.colors[v] for v in order]
    is_one_block = len(shape) <= _MOST_AXES and prod(shape) <= min(block, most_cells / len(shape))
    if game.all_deals and is_one_block:
        yield dict(zip(order, np.indices(shape, np.int32).reshape(len(shape), -1), strict=True))
        return
    unfinished: list[dict[int, Ints]] = [{}]
    while unfinished:
        hats = unfinished.pop()
        if len(hats) == len(order):
            yield hats
            continue
        v = order[len(hats)]
        deals, colors = len(hats[order[0]]) if hats else 1, game.colors[v]
        if deals > 1 and deals * colors > block:
            for half in (slice(deals // 2, None), slice(deals // 2)):
                unfinished.append({u: hat[half] for u, hat in hats.items()})
            continue
        most_cells -= (deals * colors + _CALL) * len(hats)
        if most_cells < 0:
            raise TooLargeError("there are too many partial deals to list")
        worn = hats if colors == 1 else {u: np.repeat(hat, colors) for u, hat in hats.items()}
        own = np.tile(np.arange(colors, dtype=np.int32), deals)
        allowed = game.may_wear(v, own, worn)
        worn[v] = own
        if allowed.all():
            unfinished.append(worn)
        elif allowed.any():
            unfinished.append({u: hat[allowed] for u, hat in worn.items()})
