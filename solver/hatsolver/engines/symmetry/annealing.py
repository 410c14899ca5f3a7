"""Simulated annealing under one group after another, for any goal that only counts."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

import numpy as np
from numpy.typing import NDArray

from hatmodels.arrays import Hats, Ints, rows_by_key
from hatmodels.compiling import compiled
from hatmodels.game import Game
from hatmodels.groups import Group
from hatmodels.sizes import deal_bound
from hatsolver.engines.local.landscape import State, temperatures
from hatsolver.engines.symmetry.folding import Folded
from hatsolver.engines.symmetry.orbits import NEVER
from hatsolver.engines.symmetry.subgroups import Subgroups

Weigh = Callable[[Hats], NDArray[np.float64]]

_FEWEST_ORBITS = 10
_LEADS = 8
_STEPS_A_SLICE = 200_000
_EFFORT_A_STEP, _EFFORT_A_TOUCHED_DEAL = 6e-8, 5e-9


def cool(game: Game, seed: int, weigh: Weigh | None = None) -> Iterator[State]:
    """Without end. Every third run goes back to one of the best groups, for longer.

    `weigh` says how much deals count. A score is then only as exact as the group keeps that.
    """
    random, generator = Random(seed), np.random.default_rng(seed)
    subgroups = Subgroups(game, random)
    leads: dict[tuple[int, int], tuple[float, int, Folded]] = {}  # by their sizes
    while True:
        if len(leads) >= _LEADS and random.random() < 1 / 3:
            _, runs, folded = random.choice(list(leads.values()))
            effort = 0.0
        else:
            group = subgroups.grown((deal_bound(game) / _FEWEST_ORBITS) ** random.random())
            runs, folded = (
                0,
                Folded.of(Group(game, tuple(map(subgroups.symmetry, group.generators)))),
            )
            effort = subgroups.effort() + folded.effort
        best = 0.0
        for state in _run(folded, weigh, 20 * 1.5**runs, generator):
            best = max(best, state.score[0] / max(state.score[1], 1))
            yield state._replace(effort=state.effort + effort)
            effort = 0.0
        kind = folded.count, len(folded.right)
        if runs or best >= leads.get(kind, (0,))[0]:
            leads[kind] = best, runs + 1, folded
        if len(leads) > _LEADS:
            del leads[min(leads, key=lambda each: leads[each][0] - leads[each][1] / 1000)]


def _run(
    folded: Folded, weigh: Weigh | None, sweeps: float, random: np.random.Generator
) -> Iterator[State]:
    """Cool once, with about so many moves for each variable."""
    game, (slots, _) = folded.game, folded.slots()
    weights = folded.orbit_sizes().astype(np.float64) * (weigh(folded.hats) if weigh else 1.0)
    view_slots = np.concatenate([np.full(len(views), count) for views, count in folded.views])
    firsts = view_slots.cumsum() - view_slots
    guesses = folded.random_guesses(random)
    values = folded.values(guesses)
    right = values[folded.right].sum(axis=1)
    speakers = np.maximum.reduceat(guesses != NEVER, firsts)[folded.view_of].sum(axis=1)
    rights, spoken = np.indices((game.size + 1, game.size + 1))
    counts = game.meets_goal(rights, spoken - rights) & (
        (spoken == game.size) | ~np.bool_(game.must_guess)
    )
    of_variable = rows_by_key(folded.right, folded.count + 1)
    of_slot = rows_by_key(firsts[folded.view_of], len(guesses))
    usable = np.unique(folded.right[folded.right != NEVER])
    steps = int(sweeps * len(usable))
    touched = folded.right.size / max(len(view_slots), 1) * (1 if game.passing else 1 / 2)
    hottest = weights.mean() * random.uniform(0.2, 0.7) * max(touched, 1) ** 0.5
    for start in range(0, max(steps, 1), _STEPS_A_SLICE):
        along = np.arange(start, min(start + _STEPS_A_SLICE, steps)) / max(steps, 1)
        heat = weights.mean() * temperatures(along, hottest / weights.mean())
        wanted = random.choice(usable, len(along)) if steps else usable
        first, count = slots[wanted].T
        passes = random.random(len(along)) < game.passing / max(game.colors)
        moves = np.array([np.where(passes, NEVER, wanted), first, count, random.integers(count)])
        slack = heat * random.standard_exponential(len(along))
        scoring = weights, counts.astype(np.float64), *of_variable, *of_slot
        work = compiled(_moves)(moves.astype(np.int32), slack, scoring, guesses, right, speakers)
        score = round(float(weights @ counts[right, speakers])), round(float(weights.sum()))
        effort = _EFFORT_A_STEP * len(along) + _EFFORT_A_TOUCHED_DEAL * work + 1e-3
        yield State(effort, start, score, partial(folded.strategy, folded.values(guesses)))


def _moves(
    moves: Ints,
    slack: NDArray[np.float64],
    scoring: tuple[NDArray[np.float64], NDArray[np.float64], Ints, Ints, Ints, Ints],
    guesses: Ints,
    right: Ints,
    speakers: Ints,
) -> int:
    """Put a variable into a slot, and undo that if it loses more than its slack.

    A deal may have one variable several times, so a move's change is found by making it. Returns
    the deals touched.
    """
    weights, counts, of_variable, first_of_variable, of_slot, first_of_slot = scoring
    touched = 0
    for step in range(len(slack)):
        new, first, count = moves[0, step], moves[1, step], moves[2, step]
        slot, is_named, others = first + moves[3, step], False, False
        old = guesses[slot]
        for other in range(first, first + count):
            if other != slot and guesses[other] != NEVER:
                is_named, others = is_named or guesses[other] == new, True
        if is_named or new == old:
            continue
        speaks = 0 if others else int(new != NEVER) - int(old != NEVER)
        for sign in (1, -1):
            change = 0.0
            for variable, more in ((old, -sign), (new, sign)):
                if variable != NEVER:
                    for deal in of_variable[
                        first_of_variable[variable] : first_of_variable[variable + 1]
                    ]:
                        before = counts[right[deal], speakers[deal]]
                        right[deal] += more
                        change += weights[deal] * (counts[right[deal], speakers[deal]] - before)
                        touched += 1
            if speaks:
                for deal in of_slot[first_of_slot[first] : first_of_slot[first + 1]]:
                    before = counts[right[deal], speakers[deal]]
                    speakers[deal] += sign * speaks
                    change += weights[deal] * (counts[right[deal], speakers[deal]] - before)
                    touched += 1
            if sign == 1 and change + slack[step] >= 0:
                guesses[slot] = new
                break
    return touched
