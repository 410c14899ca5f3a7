"""Certified bounds by search: refute that only so many deals are lost."""

import numpy as np

from hatmodels.games.game import Game
from hatsolver.methods.local import landscape
from hatsolver.methods.sat import engine as sat
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.incumbent import Incumbent
from hatsolver.scheduling.queue import take_turns, watched
from hatsolver.scheduling.searches import Search, Win

_MOST_COUNTER_CELLS = 400_000  # deals times spare deals: past this, no proof is in reach
_MOST_LEAP = 8  # a much wider gap is more likely the fault of a poor strategy


def memory(game: Game) -> int:
    return max(sat.memory(game), landscape.memory(game))


def search(game: Game, context: Context) -> Search:
    """The engine's search for a verdict has the case of no spare deal."""
    return spare_deals(context.incumbent(game), context, fewest=1)


def spare_deals(incumbent: Incumbent, context: Context, fewest: int = 0) -> Search:
    """Two refutations take turns: the next step down, and the one that would close the gap.

    It leaves alone those with fewer than `fewest` spare deals.
    """
    context = context.but(memory=context.memory // 2)
    lightest = np.cumsum(np.sort(incumbent.point_weights))
    unit = incumbent.weights.unit
    reach = _MOST_COUNTER_CELLS // len(lightest)

    def deals_within(weight: int) -> int:
        return int(np.searchsorted(lightest, weight // unit, side="right"))

    def wanted() -> list[int]:
        next_step = max(deals_within(incumbent.total - incumbent.ceiling), fewest)
        closing = deals_within(incumbent.total - max(incumbent.gain, 0) - 1)
        if next_step < closing <= min(reach, 2 * next_step + _MOST_LEAP):
            return [next_step, closing]
        return [next_step] if next_step <= reach else []

    while spares := wanted():
        searches = [(1 + i, sat.search(incumbent.game, context, n)) for i, n in enumerate(spares)]
        first = take_turns(searches, lambda _: True)
        answers, has_ended = yield from watched(first, lambda p: p if wanted() == spares else None)
        if has_ended and not answers:
            break
        for index, answer in (answers or {}).items():
            incumbent.take(answer)
            if isinstance(answer, Win):
                reach = spares[index] - 1
            else:
                fewest = spares[index] + 1
        yield Progress("checking", 0.01)
    return None
