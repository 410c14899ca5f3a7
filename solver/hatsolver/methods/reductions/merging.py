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
from hatsolver.methods.sat import engine as sat
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.queue import described, race
from hatsolver.scheduling.searches import Loss, Search

_LARGEST_BLOCK = 4
_MOST_BLOCK_DEALS = 1300
_MOST_PLAYERS = 12


def search(game: Game, context: Context) -> Search:
    if game not in Merging.scope or game.size > _MOST_PLAYERS:
        return None
    context = context.but(trust_solver=False, share=(0, 1))
    searches = [(1 / len(own.players) ** 3, _merged(own, context)) for own in _blocks(game)]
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


def _merged(block: Block, context: Context) -> Search:
    """Work out how weak the block must be for a bound to refute the rest, and prove that it is."""

    def bound(guesses: int) -> Loss | None:
        merged, bounds = block.merged(guesses), {"counting": by_counting, "shearer": by_shearer}
        losses = (rule(merged) for name, rule in bounds.items() if context.allows(name))
        return next(filter(None, losses), None)

    yield Progress("merging players", 0.002)
    guesses = bisect(range(1, block.ways), False, key=lambda guesses: bound(guesses) is None)
    if not guesses or not (rest := bound(guesses)):
        return None
    if guesses >= block.most_wins_by_counting():
        return lost_by(Merging(block.players, guesses, "counting"), [rest])
    if not context.allows("sat"):
        return None
    proof = yield from sat.search(block.alone, context, block.ways - guesses - 1, block.hidden)
    return lost_by(Merging(block.players, guesses, "clauses"), [rest, proof])
