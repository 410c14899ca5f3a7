"""Find the greatest color vectors that win, and the least that lose."""

import time
from dataclasses import replace

import numpy as np

from hatmodels.answers.verdicts import Verdict
from hatmodels.games.game import Game
from hatsolver.answers.frontier import Frontier
from hatsolver.answers.interruption import Interrupted
from hatsolver.answers.ranges import implied, undecided
from hatsolver.answers.result import Result
from hatsolver.answers.stops import BY_A_SIGNAL, OUT_OF_TIME, Stopped
from hatsolver.processes.budget import Budget
from hatsolver.processes.progress import watcher
from hatsolver.saving.merging import extremes
from hatsolver.search.driver import Solver
from hatsolver.search.intervals import in_time_slices
from hatsolver.search.settings import Settings

_Vector = tuple[int, ...]


def explore(
    game: Game, fewest: tuple[int, ...], budget: Budget, settings: Settings, solver: Solver
) -> Frontier:
    """The rules alone go over the range first, and then searches with growing time slices."""
    began, results = time.monotonic(), list[Result]()
    is_open = undecided(fewest, game.colors, ())

    def middle(tried: set[_Vector]) -> _Vector | None:
        """An open vector of median size, whose verdict either way decides many others."""
        untried = is_open.copy()
        untried[*(np.array([*tried], int).reshape(-1, game.size) - fewest).T] = False
        places = np.argwhere(untried)
        by_size = np.argsort(places.sum(axis=1), kind="stable")
        return tuple((places[by_size[len(places) // 2]] + fewest).tolist()) if len(places) else None

    def ask(colors: _Vector, budget: Budget, settings: Settings) -> Result:
        watcher().begin(f"colors {','.join(map(str, colors))}")
        result = solver(game.replace(colors=colors), budget, settings)
        if result.verdict is not Verdict.UNKNOWN:
            results.append(result)
            is_open[implied(fewest, colors, result.verdict)] = False
        return result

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
        in_time_slices(middle, ask, replace(budget, workers=1), settings.rules_only())
        failures = in_time_slices(middle, ask, budget, settings)
    except KeyboardInterrupt:
        raise Interrupted(so_far(BY_A_SIGNAL)) from None
    why = failures.get(middle(set()) or (), OUT_OF_TIME)
    return so_far(why if budget.seconds_left > 0 else OUT_OF_TIME)
