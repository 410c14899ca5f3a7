"""Refute a classic game by merging a few players into one. A failure here proves nothing.

A hat that only its own block sees is hidden from the rest, so the block has to win whatever that
hat is. If it can on at most k ways to deal its other hats, then it is no better than one player
who has those ways as colors, and k guesses.
"""

from bisect import bisect
from collections.abc import Iterator
from itertools import combinations
from math import prod

from hatmodels.games.game import Game
from hatsolver.check.reductions.merging import Block, Merging
from hatsolver.methods.bounds.quick import by_counting, by_shearer
from hatsolver.methods.reductions.pruning import lost_by
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.queue import described, race, within
from hatsolver.scheduling.searches import Loss, Search

_LARGEST_BLOCK = 4
_MOST_BLOCK_DEALS = 1300
_MOST_PLAYERS = 12
_EFFORT_A_BOUND = 0.5


def search(game: Game, context: Context) -> Search:
    if game not in Merging.scope or game.size > _MOST_PLAYERS:
        return None
    context = context.but(trust_solver=False, share=(0, 1))
    searches = []
    for block in _blocks(game):
        weight = 1 / len(block.players) ** 3
        searches.append((weight, _merge_to_a_bound(block, context)))
        if len(block.players) <= 3 and not context.depth:
            searches.append((weight / 2, _merge_and_go_on(block, context)))
    return (yield from described("merging players", race(searches)))


def _blocks(game: Game) -> Iterator[Block]:
    """Connected sets of players that hide a hat, the smallest first."""
    for size in range(3, min(_LARGEST_BLOCK, game.size - 1) + 1):
        for players in combinations(range(game.size), size):
            hides = any(game.neighbors[v] <= set(players) for v in players)
            if hides and prod(game.colors[v] for v in players) <= _MOST_BLOCK_DEALS:
                block = Block(game, players)
                if len(block.alone.distances([0])) == size:
                    yield block


def _merge_to_a_bound(block: Block, context: Context) -> Search:
    """Work out how weak the block must be for a bound to refute the rest, and prove that it is."""

    def bound(guesses: int) -> Loss | None:
        return _bound(block.merged(guesses), context)

    yield Progress("merging players", 0.002)
    guesses = bisect(range(1, block.ways), False, key=lambda guesses: bound(guesses) is None)
    if not guesses or not (rest := bound(guesses)):
        return None
    if guesses >= block.most_wins_by_counting():
        return _step(block, guesses, rest, None)
    proof = yield from _prove_at_most(block, guesses, context)
    return _step(block, guesses, rest, proof) if isinstance(proof, Loss) else None


def _merge_and_go_on(block: Block, context: Context) -> Search:
    """Bound a small block as well as is quickly possible, and try to merge another."""
    guesses, proof = block.most_wins_by_counting(), None
    step = max(guesses // 4, 1)
    while step and guesses > step:
        better = yield from within(_EFFORT_A_BOUND, _prove_at_most(block, guesses - step, context))
        if isinstance(better, Loss):
            guesses, proof = guesses - step, better
        else:
            step //= 2
    if not 0 < guesses < block.ways:
        return None
    merged = block.merged(guesses)
    rest = _bound(merged, context) or (yield from search(merged, context.but(depth=1)))
    return _step(block, guesses, rest, proof) if isinstance(rest, Loss) else None


def _bound(merged: Game, context: Context) -> Loss | None:
    bounds = {"counting": by_counting, "shearer": by_shearer}
    losses = (bound(merged) for name, bound in bounds.items() if context.allows(name))
    return next(filter(None, losses), None)


def _prove_at_most(block: Block, guesses: int, context: Context) -> Search:
    if not context.allows("sat"):
        return None
    from hatsolver.methods.sat import engine as sat

    return (yield from sat.search(block.alone, context, block.ways - guesses - 1, block.hidden))


def _step(block: Block, guesses: int, rest: Loss, proof: Loss | None) -> Loss | None:
    step = Merging(block.players, guesses, "clauses" if proof else "counting")
    return lost_by(step, [rest, proof] if proof else [rest])
