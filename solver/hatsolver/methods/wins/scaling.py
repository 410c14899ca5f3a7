"""Win a game by winning one with a part of its colors, and the same part of its guesses."""

from functools import lru_cache
from math import gcd

from hatmodels.constructions import Part, Product
from hatmodels.games.game import Game
from hatmodels.games.variants import WITHOUT_PASSING, Deals, Scope, Timing
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.queue import Entry, described, race
from hatsolver.scheduling.searches import Search, Win, methods

_START_A_RANK = 2.0  # a game with more colors takes far more time and memory to set up
_SCOPE = Scope(Deals.ALL, WITHOUT_PASSING, Timing.AT_ONCE, "all deals, and guesses at once")


@lru_cache(maxsize=16)  # a store holds one game against many
def scaled_down(game: Game) -> tuple[Game, ...]:
    """Games whose wins carry over to this one by scaling, those with the fewest colors first."""
    if game not in _SCOPE or max(game.guesses) == 1:
        return ()
    guesses = list(map(game.useful_guesses, range(game.size)))
    common = gcd(*guesses)
    factors = [[k] * game.size for k in range(2, common + 1) if common % k == 0]
    found = {
        game.replace(
            colors=[-(-q // k) for q, k in zip(game.colors, own, strict=True)],
            guesses=[g // k for g, k in zip(guesses, own, strict=True)],
        ): None
        for own in (guesses, list(map(gcd, guesses, game.colors)), *factors)
        if max(own) > 1
    }
    return tuple(sorted(found, key=lambda smaller: sum(smaller.colors)))


def search(game: Game, context: Context) -> Search:
    """Each smaller game gets the other methods of the lane. A loss only strikes it off the list."""
    context = context.but(trust_solver=True, without=context.without | {"scaling"})
    entries = [
        Entry(1 / (1 + rank) ** 2, _scaled(game, smaller, context), rank * _START_A_RANK)
        for rank, smaller in enumerate(scaled_down(game))
    ]
    return (yield from race(entries))


def _scaled(game: Game, smaller: Game, context: Context) -> Search:
    answer = yield from described("scaling down", context.decide(smaller, context))
    if not isinstance(answer, Win):
        return None
    part = Part(tuple(range(game.size)), answer.strategy)
    return Win(methods(["scaling", answer.method]), Product(game, (part,)))
