"""Partial deals as arrays, with one cell a deal."""

from collections.abc import Sequence
from math import prod

import numpy as np

from hatmodels.arrays import Flags, Hats, Ints
from hatmodels.games.game import Game


def with_one_more(game: Game, hats: Hats, v: int) -> dict[int, Ints]:
    """Each of these partial deals, with each hat that player v may then wear."""
    count = len(next(iter(hats.values()))) if hats else 1
    colors = np.arange(game.colors[v], dtype=np.int32)
    worn = {u: hat[:, None] for u, hat in hats.items()}
    allowed = np.broadcast_to(game.may_wear(v, colors, worn), (count, len(colors)))
    earlier, color = np.nonzero(allowed)
    return {u: hat[earlier] for u, hat in hats.items()} | {v: colors[color]}


def view_number(game: Game, players: Sequence[int], hats: Hats) -> Ints:
    """The hats of these players, read as digits with the first as the most significant."""
    number: Ints = np.zeros((), np.int64)
    for u in players:
        number = number * game.colors[u] + hats[u]
    return number


def hats_of(game: Game, players: Sequence[int], numbers: Ints) -> dict[int, Ints]:
    """The inverse of `view_number`. The last player comes first."""
    hats = {}
    for u in reversed(players):
        rest = numbers // game.colors[u]  # which has vector instructions, and `divmod` has none
        numbers, hats[u] = rest, numbers - rest * game.colors[u]
    return hats


def every_view(game: Game, players: Sequence[int]) -> dict[int, Ints]:
    """All ways to give these players hats, allowed or not, in the order of `view_number`."""
    return hats_of(game, players, np.arange(prod(game.colors[u] for u in players), dtype=np.int32))


def can_occur(game: Game, hats: Hats) -> Flags:
    """Which of some partial deals the game allows.

    Args:
        game: The game, whose `may_wear` decides.
        hats: The hats of at least one player, in arrays that broadcast together.

    Returns:
        A flag for each cell of the broadcast arrays.
    """
    allowed, worn = np.ones(1, np.bool_), dict[int, Ints]()
    for v, hat in hats.items():
        allowed, worn[v] = allowed & game.may_wear(v, hat, worn), hat
    return allowed


def views_that_occur(game: Game, v: int) -> Flags:
    """For each way to deal the hats that v sees, whether the rules allow it with some hat on v."""
    hats = {u: hat[:, None] for u, hat in every_view(game, game.sees[v]).items()}
    return np.ravel(can_occur(game, hats | {v: np.arange(game.colors[v])[None]}).any(axis=1))
