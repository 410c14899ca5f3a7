"""Permutations of the players that keep sight, colors and guesses."""

from collections import Counter
from functools import partial
from itertools import islice
from math import lcm
from random import Random

from hatmodels.games.game import Game
from hatsolver.answers.symmetries import cycles_of
from hatsolver.methods.symmetry.placing import SightMasks, placings

Permutation = tuple[int, ...]

_MOST_LISTED = 200
_MOST_STEPS = 50_000  # in a small game
_STEPS_A_PLAYER = 50


def automorphisms(game: Game) -> list[Permutation]:
    """All of them if they are few, or else a sample. The identity comes first."""
    identity = tuple(range(game.size))
    if game.in_turn:
        return [identity]
    most = _MOST_LISTED if game.size <= 50 else 16
    random, sight = Random(0), SightMasks(game)
    steps = max(_MOST_STEPS, _STEPS_A_PLAYER * game.size)
    matches = partial(placings, sight, sight, _alike(game), game.breadth_first(), steps, random)
    found = set(islice(matches(), most))
    if len(found) == most:
        # One backtracking run varies only the last players. Fresh runs and products vary all.
        found = set(sorted(found)[: most // 4])
        found.update(next(matches(), identity) for _ in range(most // 4))
        sample = sorted(found)
        for _ in range(most // 2):
            first, second = random.choices(sample, k=2)
            found.add(tuple(first[v] for v in second))
    return [identity, *sorted(found - {identity})]


def _alike(game: Game) -> list[int]:
    """For each player, as bits, those with the same degrees, colors and guesses."""
    degrees = map(len, game.sees), map(len, game.neighbors)
    kinds = list(zip(*degrees, game.colors, game.guesses, strict=True))
    players = Counter[tuple[int, ...]]()
    for v, kind in enumerate(kinds):
        players[kind] |= 1 << v
    return [players[kind] for kind in kinds]


def order(permutation: Permutation) -> int:
    return lcm(*map(len, cycles_of(permutation)))
