"""Local search on the whole game. It can only find wins."""

from collections.abc import Iterator
from itertools import combinations
from math import inf

import numpy as np

from hatmodels.arrays import Ints
from hatmodels.constructions import Tables
from hatmodels.encodings.deals import list_deals
from hatmodels.encodings.numbering import Numbering
from hatmodels.games.game import Game
from hatmodels.games.sizes import deal_bound
from hatsolver.methods.local import landscape
from hatsolver.methods.local.landscape import Landscape, State, follow
from hatsolver.methods.local.suitability import clauses_a_deal, suits_walk
from hatsolver.methods.local.walk import Walk
from hatsolver.methods.symmetry.orbits import BooleanOrbits, tables_of
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.searches import Search

_RUN_EFFORT_A_DEAL = 4e-6  # allowed for a first run
_EFFORT_A_SLICE = 0.03
_EFFORT_A_CALL, _EFFORT_A_WORK = 4e-5, 4e-9
_VARIABLES_THAT_DOUBLE_A_STEP = 100_000  # by missing the cache


def memory(game: Game) -> int:
    """Bytes: numba, and so many for each literal and for each Boolean."""
    if not suits_walk(game):
        return landscape.memory(game)
    return (130 << 20) + 50 * literal_count(game) + 100 * boolean_count(game)


def literal_count(game: Game) -> int:
    return (game.size - game.needed + 1) * clauses_a_deal(game) * deal_bound(game)


def boolean_count(game: Game) -> int:
    return sum(game.view_count(v) * colors for v, colors in enumerate(game.colors))


def search(game: Game, context: Context) -> Search:
    """The focused walk where it applies, and simulated annealing for any other goal or score."""
    best = context.incumbent(game)
    return follow(best, "local-search", states(game, context.seed, start=best.start))


def states(
    game: Game,
    seed: int,
    most_steps: float = inf,
    *,
    closely: bool = False,
    start: Tables | None = None,
) -> Iterator[State]:
    """The search, slice by slice or more `closely`, until it has taken so many steps."""
    if not suits_walk(game):
        yield from landscape.cool(Landscape(game, seed), most_steps, start)
        return
    numbering = Numbering(game)
    quotient = BooleanOrbits.trivial(numbering).quotient()
    assert quotient is not None
    clauses = quotient.variable[winning_clauses(listed_right(numbering), game.needed)]
    first = quotient.variable[_guessed(numbering, start)] if start else None
    walk, effort = Walk(quotient, clauses, seed, first), 0.05 + _RUN_EFFORT_A_DEAL * len(clauses)
    deals = len(clauses) // clauses_a_deal(game)

    def state(spent: float) -> State:
        won = deals - walk.fewest_lost
        if game.needed > 1:  # a deal may break several clauses
            is_met = walk.best()[clauses].any(axis=1)
            won = int(is_met.reshape(clauses_a_deal(game), deals).all(axis=0).sum())
        return State(spent, walk.steps, (won, deals), lambda: tables_of(quotient, walk.best()))

    walk.most_steps = most_steps
    while walk.steps < most_steps:
        yield state(0.0)
        yield from map(state, slices(walk, effort, closely=closely))
        walk.restart()
        effort *= 1.3


def _guessed(numbering: Numbering, tables: Tables) -> Ints:
    """The Booleans that these tables make true."""
    return np.concatenate(
        [(numbering.table(v)[:, :1] + table)[table >= 0] for v, table in enumerate(tables.entries)]
    )


def listed_right(numbering: Numbering) -> Ints:
    """[deal, player]: the Boolean that makes that player right."""
    return np.column_stack(numbering.right_of_each(list_deals(numbering.game)))


def winning_clauses(right: Ints, needed: int) -> Ints:
    """So many players are right just if one is, of each set that leaves out fewer than that."""
    size = right.shape[1]
    subsets = combinations(range(size), size - needed + 1)
    return right if needed == 1 else np.concatenate([right[:, list(some)] for some in subsets])


def slices(walk: Walk, effort: float, *, closely: bool = False) -> Iterator[float]:
    """Walk for about so much effort, yielding that of each slice.

    A large table takes as many steps as a small one would, and yields more effort for them.
    """
    slowdown = 1 + walk.variables / _VARIABLES_THAT_DOUBLE_A_STEP
    while effort > 0 and not walk.is_over:
        steps = 200 + walk.steps // 20 if closely else inf
        work = walk.run(steps, 1 + int(min(effort, _EFFORT_A_SLICE) / _EFFORT_A_WORK))
        effort -= (spent := _EFFORT_A_CALL + _EFFORT_A_WORK * work)
        yield slowdown * spent
