"""Strategies in which each guess is a weighted sum of the view, modulo the colors or in a field."""

import numpy as np

from hatmodels.arrays import Ints
from hatmodels.constructions import Clique, Construction, Relay, Symmetric, Tables
from hatmodels.games.game import Game
from hatmodels.games.sizes import is_listable
from hatmodels.strategies.finite_fields import finite_field

MOST_FORMULA_PLAYERS = 200  # in a saved file


def is_affine_recipe(strategy: Construction) -> bool:
    """Whether it is known to be affine without looking at any table."""
    game = strategy.game
    uniform = len(set(game.colors)) == 1 and max(game.guesses) == 1
    return uniform and isinstance(strategy, Clique | Relay)


def formulas(strategy: Construction) -> list[str] | None:
    """Each player's rule, such as "hat[1] - hat[3] + 1 (mod 3)". None unless all are affine.

    A table that is no sum modulo its colors may be one in the field of that size.
    """
    game = strategy.game
    if set(game.guesses) != {1} or game.answers:
        return None
    if isinstance(strategy, Symmetric) and is_listable(game):
        strategy = strategy.tabulate()
    if not (isinstance(strategy, Tables) or is_affine_recipe(strategy)):
        return None
    found = []
    for v in range(game.size):
        shape = game.view_shape(v)
        probes = np.eye(len(shape), len(shape) + 1, dtype=np.int64) % np.array(shape, int)[:, None]
        hats = dict(zip(game.sees[v], probes, strict=False))
        guesses = strategy.guess(v, hats, list(probes[len(hats) :]), len(shape) + 1)[:, 0]
        table = strategy.entries[v][:, 0] if isinstance(strategy, Tables) else None
        if not (rule := _modular(game, v, guesses, table) or _in_field(game, v, guesses, table)):
            return None
        found.append(rule)
    return found


def _modular(game: Game, v: int, probed: Ints, table: Ints | None) -> str | None:
    """The sum that has v's guesses on the views with one 1 and with none, if it fits the rest."""
    colors = game.colors[v]
    weights, constant = (probed[:-1] - probed[-1]) % colors, int(probed[-1])
    if table is not None:
        sums: Ints = np.array([constant])
        for weight, base in zip(weights, game.view_shape(v), strict=True):
            sums = np.add.outer(sums, weight * np.arange(base)).ravel()
        if not np.array_equal(sums % colors, table):
            return None
    signed = [weight - colors if 2 * weight > colors else weight for weight in weights.tolist()]
    return f"{_written(game, v, signed, constant)} (mod {colors})"


def _in_field(game: Game, v: int, probed: Ints, table: Ints | None) -> str | None:
    """The same in a field, which must hold each digit of the view."""
    field, shape = finite_field(game.colors[v]), game.view_shape(v)
    if not field or table is None or table.min() < 0 or max(shape, default=0) > game.colors[v]:
        return None
    add, times, constant = np.array(field.add), np.array(field.times), int(probed[-1])
    weights = [field.add[constant].index(guess) for guess in probed[:-1].tolist()]
    sums = np.array([constant])
    for weight, base in zip(weights, shape, strict=True):
        sums = add[sums[:, None], times[weight, :base]].ravel()
    fits = np.array_equal(sums, table)
    return f"{_written(game, v, weights, constant)} ({field.name})" if fits else None


def _written(game: Game, v: int, weights: list[int], constant: int) -> str:
    """One player's sum."""
    names = [f"hat[{game.players[u]}]" for u in game.sees[v]]
    names += [f"said[{game.players[u]}]" for u in game.heard(v)]
    terms = [str(constant)] if constant else []
    for weight, name in zip(weights, names, strict=True):
        if weight:
            sign = "-" if weight < 0 else "+"
            term = name if abs(weight) == 1 else f"{abs(weight)}*{name}"
            terms.append(f"{sign} {term}" if terms else f"{sign.strip('+')}{term}")
    return " ".join(terms) or "0"
