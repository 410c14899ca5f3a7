"""Anneal the set of deals that a clique gives up, where players may pass.

A player speaks where just one deal of their view is kept, so nobody is wrong on a kept deal.
One flip can silence every player at once, which a walk over guesses does only by many bad moves.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from hatmodels.arrays import Flags, Floats, Ints
from hatmodels.compiling import compiled
from hatmodels.encodings.deals import list_deals
from hatmodels.encodings.numbering import Numbering
from hatmodels.games.game import Game
from hatsolver.methods.local.landscape import State
from hatsolver.methods.sat.covering import Covering
from hatsolver.methods.windows.views import views_in_one_range

_HOTTEST, _COLDEST = 0.5, 0.15
_FIRST_SWEEPS, _MOST_SWEEPS = 200, 250_000
_FLIPS_A_SLICE = 300_000
_EFFORT_A_VIEW = 1e-8


def cool(clique: Game, seed: int) -> Iterator[State]:
    """Ever longer runs, on a game in which all see all and have one guess."""
    covering, random = Covering(clique), np.random.default_rng(seed)
    views, owners = views_in_one_range(Numbering(clique), list_deals(clique))
    deals, sweeps, steps = len(views), _FIRST_SWEEPS, 0
    while sweeps <= _MOST_SWEEPS:
        kept, speakers = np.zeros(deals, np.bool_), np.zeros(deals, np.int64)
        state = kept, speakers, np.zeros_like(owners), np.zeros_like(owners)
        heat = np.geomspace(_HOTTEST, _COLDEST, sweeps)
        for part in np.array_split(heat, min(sweeps, 1 + sweeps * deals // _FLIPS_A_SLICE)):
            # One flip in three is not offered, or free flips would all be made in every sweep.
            slack = part[:, None] * random.standard_exponential((len(part), deals))
            slack[random.random(slack.shape) < 1 / 3] = -np.inf
            compiled(_sweep)(views, state, slack)
            steps += slack.size
            score = int(np.count_nonzero(speakers)), deals
            effort = _EFFORT_A_VIEW * slack.size * (clique.size + 4)
            yield State(effort, steps, score, partial(covering.tables, ~kept))
        sweeps *= 2


def _sweep(views: Ints, state: tuple[Flags, Ints, Ints, Ints], slack: Floats) -> None:
    """For each row of slack, flip each deal, and undo that if it loses more than its slack."""
    for row in slack:
        for deal in range(len(views)):
            if row[deal] >= 0 and _flip(deal, views, state) + row[deal] < 0:
                _flip(deal, views, state)


def _flip(deal: int, views: Ints, state: tuple[Flags, Ints, Ints, Ints]) -> int:
    """Keep a lost deal, or give up a kept one. Returns the deals that this gains."""
    kept, speakers, counts, sums = state  # of a view: its kept deals, and the sum of their numbers
    kept[deal] = not kept[deal]
    more, gain = 1 if kept[deal] else -1, 0
    for view in views[deal]:
        if counts[view] == 1:
            speakers[sums[view]] -= 1
            gain -= speakers[sums[view]] == 0
        counts[view] += more
        sums[view] += more * deal
        if counts[view] == 1:
            speakers[sums[view]] += 1
            gain += speakers[sums[view]] == 1
    return gain
