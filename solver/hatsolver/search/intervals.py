"""Narrow the interval that holds a hat number."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from hatmodels.answers.verdicts import Verdict
from hatmodels.errors import InputError
from hatmodels.games.game import Game
from hatmodels.limits import MAX_COLORS
from hatsolver.answers.interruption import Interrupted
from hatsolver.answers.ranges import check_has_number
from hatsolver.answers.result import HatNumber, Result, unknown
from hatsolver.answers.stops import BY_A_SIGNAL, OUT_OF_TIME, Stop, Stopped
from hatsolver.processes.budget import Budget
from hatsolver.processes.progress import watcher
from hatsolver.search.driver import Solver
from hatsolver.search.settings import Settings

_FIRST_SLICE = 3.0
_MOST_TRIED = 4  # color counts from each end of the interval, in one round
_Colors = TypeVar("_Colors")


def narrow(
    game: Game, budget: Budget, settings: Settings, solver: Solver, known: Iterable[Result] = ()
) -> HatNumber:
    """Bracket the number by rules alone, then search from both ends with growing time slices."""
    check_has_number(game)
    began = time.monotonic()
    interval = _Interval(game, solver, least=game.size if game.distinct else 1)
    for result in known:
        interval.note(result)

    def so_far(why: Stopped) -> HatNumber:
        return left_open(replace(interval.found(), seconds=round(time.monotonic() - began, 4)), why)

    try:
        interval.bracket(replace(budget, workers=1), settings.rules_only())
        failures = in_time_slices(interval.next_to_try, interval.ask, budget, settings)
        return so_far(failures.get(interval.open.start, OUT_OF_TIME))
    except KeyboardInterrupt:
        if interval.wins or interval.losses:
            raise Interrupted(so_far(BY_A_SIGNAL)) from None
        raise


def in_time_slices(
    choose: Callable[[set[_Colors]], _Colors | None],
    ask: Callable[[_Colors, Budget, Settings], Result],
    budget: Budget,
    settings: Settings,
) -> dict[_Colors, Stopped]:
    """Ask about each open choice of colors, for longer each round. Returns why some failed.

    `choose` gives an open one that is not in the set, if there is any.
    """
    failures, hopeless, seconds = dict[_Colors, Stopped](), set[_Colors](), _FIRST_SLICE
    while budget.seconds_left > 0 and choose(tried := set(hopeless)):
        while budget.seconds_left > 0 and (colors := choose(tried)):
            deadline = budget.deadline
            if settings.searches and choose({colors, *hopeless}):  # another is waiting
                deadline = min(deadline, budget.clock.now() + seconds)
            result = ask(colors, replace(budget, deadline=deadline), settings)
            if result.reason:
                failures[colors] = Stopped(result.stop, result.reason)
                tried.add(colors)
                if Stop.TIME not in result.stop:
                    hopeless.add(colors)
        seconds *= 3
    return failures


def left_open(found: HatNumber, why: Stopped | None) -> HatNumber:
    """With this reason, unless the number is exact."""
    if found.exact or why is None:
        return replace(found, reason=None, stop=Stop.NONE)
    return replace(found, reason=why.reason, stop=why.stop)


@dataclass
class _Interval:
    game: Game
    solver: Solver
    least: int  # with fewer colors there are too few hats
    wins: dict[int, Result] = field(default_factory=dict)
    losses: dict[int, Result] = field(default_factory=dict)

    def ask(self, colors: int, budget: Budget, settings: Settings) -> Result:
        watcher().begin(f"{colors} colors")
        try:
            game = self.game.replace(colors=colors)
        except InputError as error:  # the numbers in an expression grow with the colors
            return unknown(self.game, Stopped(Stop.TOO_LARGE, f"with {colors} colors, {error}"))
        return self.note(self.solver(game, budget, settings))

    def note(self, result: Result) -> Result:
        if result.verdict is not Verdict.UNKNOWN:
            side = self.wins if result.verdict is Verdict.WIN else self.losses
            side[result.game.colors[0]] = result
        return result

    @property
    def open(self) -> range:
        return range(
            max(self.wins, default=self.least - 1) + 1, min(self.losses, default=MAX_COLORS + 1)
        )

    def bracket(self, budget: Budget, settings: Settings) -> None:
        colors = self.open.start
        while colors in self.open and budget.seconds_left > 0:
            self.ask(colors, budget, settings)
            colors *= 2
        for wanted in (Verdict.WIN, Verdict.LOSE):
            left = self.open if wanted is Verdict.WIN else self.open[::-1]
            while left and budget.seconds_left > 0:
                middle = len(left) // 2
                further = self.ask(left[middle], budget, settings).verdict is wanted
                left = left[middle + 1 :] if further else left[:middle]

    def next_to_try(self, tried: set[int]) -> int | None:
        """The lowest first, since wins come sooner than losses, and then from the top."""
        ends = [*self.open[:1], *self.open[::-1][:_MOST_TRIED], *self.open[:_MOST_TRIED]]
        return next((colors for colors in ends if colors not in tried), None)

    def found(self) -> HatNumber:
        low, lost = max(self.wins, default=0), min(self.losses, default=None)
        high = None if lost is None else 0 if lost == self.least else lost - 1
        return HatNumber(low, high, self.wins.get(low), self.losses.get(lost or 0), game=self.game)
