"""Find the greatest color vectors that win, and the least that lose."""

import time
from dataclasses import replace
from itertools import count

import numpy as np

from hatmodels.answers.verdicts import Verdict
from hatmodels.arrays import Flags
from hatmodels.games.game import Game
from hatsolver.answers.frontier import Frontier
from hatsolver.answers.interruption import Interrupted
from hatsolver.answers.ranges import implied, undecided
from hatsolver.answers.result import Result
from hatsolver.answers.stops import BY_A_SIGNAL, OUT_OF_TIME, Stop, Stopped
from hatsolver.processes.budget import Budget
from hatsolver.processes.progress import watcher
from hatsolver.saving.merging import extremes
from hatsolver.search.driver import Solver
from hatsolver.search.settings import Settings

_FIRST_SLICE = 2.0


def explore(
    game: Game, fewest: tuple[int, ...], budget: Budget, settings: Settings, solver: Solver
) -> Frontier:
    """The rules alone go over the range first, and then searches with growing time slices."""
    began, why = time.monotonic(), OUT_OF_TIME
    is_open = undecided(fewest, game.colors, ())
    hopeless, results = np.zeros_like(is_open), list[Result]()

    def kept(verdict: Verdict) -> tuple[Result, ...]:
        by_colors = {each.game.colors: each for each in results if each.verdict is verdict}
        return tuple(by_colors[colors] for colors in extremes(by_colors, verdict))

    def so_far(why: Stopped) -> Frontier:
        seconds = round(time.monotonic() - began, 4)
        found = Frontier(
            fewest, game.colors, kept(Verdict.WIN), kept(Verdict.LOSE), seconds, game=game
        )
        return replace(found, reason=why.reason, stop=why.stop) if is_open.any() else found

    try:
        for round_ in count():
            untried = is_open & ~hopeless
            if budget.seconds_left <= 0 or not untried.any():
                break
            while budget.seconds_left > 0 and (place := _middle(untried & is_open)):
                colors = [low + at for low, at in zip(fewest, place, strict=True)]
                watcher().begin(f"colors {','.join(map(str, colors))}")
                until = min(budget.deadline, time.monotonic() + _FIRST_SLICE * 3 ** (round_ - 1))
                limits = replace(budget, deadline=until) if round_ else replace(budget, workers=1)
                how = settings if round_ else settings.rules_only()
                result, untried[place] = solver(game.replace(colors=colors), limits, how), False
                if result.verdict is not Verdict.UNKNOWN:
                    results.append(result)
                    is_open[implied(fewest, colors, result.verdict)] = False
                elif round_ and Stop.TIME not in result.stop:
                    hopeless[place], why = True, Stopped(result.stop, result.reason or "")
    except KeyboardInterrupt:
        raise Interrupted(so_far(BY_A_SIGNAL)) from None
    return so_far(why if budget.seconds_left > 0 else OUT_OF_TIME)


def _middle(vectors: Flags) -> tuple[int, ...]:
    """One of median size, whose verdict either way decides many others. Empty if there is none."""
    places = np.argwhere(vectors)
    if not len(places):
        return ()
    return tuple(places[np.argsort(places.sum(axis=1), kind="stable")[len(places) // 2]].tolist())
