"""Simulated annealing under one group after another, for any goal that only counts."""

from collections.abc import Callable
from random import Random

import numpy as np

from hatmodels.arrays import Floats, Hats
from hatmodels.games.game import Game
from hatmodels.games.sizes import deal_bound
from hatsolver.check.strategies import scores
from hatsolver.check.strategies.counting import deal_blocks
from hatsolver.methods.local.landscape import memory
from hatsolver.methods.symmetry.drawing import Quotients
from hatsolver.methods.symmetry.folding import orbit_sizes
from hatsolver.methods.symmetry.heat_bath import HeatBath
from hatsolver.methods.symmetry.leads import Improver, Leads, Steps, Trial, report
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.searches import Search

__all__ = ["cool", "memory", "search"]

_FIRST_SWEEPS, _MORE_SWEEPS = 120, 300


def search(game: Game, context: Context) -> Search:
    best = context.incumbent(game)

    def weigh(hats: Hats) -> Floats:
        unit = -(-best.total // (1 << 48))
        return np.asarray(scores.weights(game, best.objective, hats) / unit, float)

    if not next(deal_blocks(game), None):
        return None
    steps = cool(game, context.seed, weigh if best.weighs else None)
    return (yield from report(best, steps, counts_deals=True))


def cool(game: Game, seed: int, weigh: Callable[[Hats], Floats] | None = None) -> Steps:
    """`weigh` says how much deals count. A score is then only as exact as the group keeps that."""
    generator = np.random.default_rng(seed)

    def by_heat_bath(trial: Trial) -> Steps:
        folded = trial.quotient
        weights = orbit_sizes(folded).astype(np.float64) * (weigh(folded.hats) if weigh else 1)
        sweeps = _MORE_SWEEPS * 1.2**trial.patience if trial.patience else _FIRST_SWEEPS
        return HeatBath(folded, weights).run(int(sweeps), generator)

    leads = Leads(Quotients(game, Random(seed)), Improver.HEAT_BATH, deal_bound(game))
    return leads.follow(by_heat_bath)
