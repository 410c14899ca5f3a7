"""One row's way to its outcome: rules and known answers first, then ever longer searches."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from hatmodels.errors import InternalError, TooLargeError
from hatmodels.games.game import Game
from hatmodels.games.sizes import deal_bound
from hatmodels.strategies.restriction import Restriction
from hatsolver.answers.result import HatNumber, Result, unknown
from hatsolver.answers.stops import OUT_OF_TIME, Stop, Stopped
from hatsolver.batches.outcome import Outcome, Row
from hatsolver.methods.reductions.pruning import leaves_of
from hatsolver.processes.budget import Budget
from hatsolver.search.intervals import left_open, narrow
from hatsolver.search.settings import Settings
from hatsolver.store.answers import LEAST_CHECK_SECONDS, Answers, Question
from hatsolver.store.resuming import Logbook

OUT_OF_TOTAL_TIME = Stopped(Stop.TIME, "out of time: the batch reached its total time")

_FIRST_SLICE = 2.0
_GROWTH = 4
_FEW_PLAYERS, _FEW_DEALS = 16, 100_000
# Seconds to wait for a worker to stop. Killing one that is still loading its libraries saves
# nothing, since its replacement must load them too.
_GRACE = 4.0
_LAST_GRACE = 1.0  # this one comes on top of the time limit


@dataclass(frozen=True)
class BatchPlan:
    """What holds for every row. Moments are on the clock of time.monotonic()."""

    settings: Settings
    number: bool
    time_limit: float
    memory: int
    last_search: float  # after this, the open rows only try the other rows' answers
    deadline: float
    form: Callable[[Game], Restriction] = lambda _: Restriction()  # that a strategy must have


@dataclass(eq=False)
class Task:
    index: int
    row: Row
    question: Question
    answers: Answers
    plan: BatchPlan
    begun: bool = False
    longest: float = 0.0  # its longest slice so far
    spent: float = 0.0
    interval: HatNumber = field(default_factory=lambda: HatNumber(0, None, None, None))
    searched: Result | None = None  # its last search in vain
    by_colors: dict[Game, Question] = field(default_factory=dict)  # for a hat number

    def rank(self) -> tuple[float, ...]:
        """The lowest goes first, which is the game whose answer would settle most others.

        Most wins come in the first slice, and serve denser games, so there the sparse ones lead.
        A game that outlasts it most likely loses, which serves sparser ones.
        """
        if not self.begun:
            return (-1, self.index)
        deals, sight = self._cost
        return (self.longest, deals, -sight if self.longest else sight, self.index)

    @property
    def is_quick(self) -> bool:
        """Whether its next turn is only the rules, on a game that they take a moment on."""
        game, settings = self.question.outline.game, self.plan.settings
        is_first = not (self.begun or self.plan.number or settings.engine or settings.restriction)
        return is_first and game.size <= _FEW_PLAYERS and math.prod(game.colors) <= _FEW_DEALS

    @cached_property
    def _cost(self) -> tuple[int, int]:
        """The deals and the lines of sight, without the leaves that a rule will take away."""
        game = self.question.outline.game
        core = set(range(game.size)).difference(leaves_of(game)[0])
        return deal_bound(game, sorted(core)), sum(len(core & set(game.sees[v])) for v in core)

    def attempt(self, cores: int, alone: bool, share: float) -> Outcome | None:
        """None if it needs another turn. A task that is `alone` keeps no other waiting.

        `share` is the seconds that each open task would get, if they split the total time.
        """
        try:
            return self._turn(cores, alone, share)
        except TooLargeError as error:
            return self.outcome(Stopped(Stop.TOO_LARGE, f"too large: {error}"))
        except InternalError as fault:
            row = replace(self.row, error=f"internal error: {fault}")
            return Outcome(**vars(row), internal=True)

    def _turn(self, cores: int, alone: bool, share: float) -> Outcome | None:
        plan = self.plan
        closing = time.monotonic() >= plan.last_search
        if self.begun and not closing and self._logbook.history.limit < plan.time_limit:
            return self._search(cores, alone, share)
        self.begun = True
        if plan.settings.restriction:  # which no rule and no other game's answer respects
            return self.outcome(OUT_OF_TOTAL_TIME) if closing else None
        settings = plan.settings.rules_only()
        found = self._ask(Budget.here(self._check_until(), 1, plan.memory), settings)
        if found.reason is None:
            return self.outcome()
        history = self._logbook.history
        self.longest = history.longest
        if history.limit >= plan.time_limit:
            return self.outcome(Stopped(Stop.TRIED_BEFORE, history.reason or OUT_OF_TIME.reason))
        if closing:
            return self.outcome(OUT_OF_TOTAL_TIME)
        if found.stop & (Stop.CRASH | Stop.MEMORY):
            return self.outcome(Stopped(found.stop, found.reason))
        is_over = self.spent >= max(plan.time_limit, LEAST_CHECK_SECONDS)
        return self.outcome(OUT_OF_TIME) if is_over else None

    def _search(self, cores: int, alone: bool, share: float) -> Outcome | None:
        plan, logbook = self.plan, self._logbook
        if logbook.history.longest > self.longest:  # an isomorphic game has had this turn
            self.longest = logbook.history.longest
            return None
        # Starting a worker for the rules may have eaten all of a very short limit.
        left = max(plan.time_limit - self.spent, min(plan.time_limit, _FIRST_SLICE))
        seconds = max(_FIRST_SLICE, _GROWTH * self.longest)
        if not self.longest and (share < seconds or seconds < left < 3 * seconds):
            seconds /= _GROWTH  # or this turn would take the time of the others' first turns
        last = alone or 3 * seconds > left  # a search cannot resume, so no slice is left over
        seconds = left if last else seconds
        began = time.monotonic()
        deadline = min(began + seconds, plan.last_search)
        grace = min(_LAST_GRACE, seconds / 2) if last else _GRACE
        grace = 0.0 if alone else max(0.0, min(grace, plan.last_search - deadline))
        found = self._ask(Budget.here(deadline, cores, plan.memory, grace), plan.settings)
        if found.reason is None:
            return self.outcome()
        timed_out = Stop.TIME in found.stop
        if timed_out and deadline == plan.last_search:
            return None
        over = last or not timed_out
        if timed_out:
            self.longest = max(self.longest, seconds)
        if Stop.CRASH not in found.stop:  # after which a later run should try again
            limit = plan.time_limit if over else logbook.history.limit
            logbook.update(longest=self.longest, limit=limit, reason=found.reason)
        return self.outcome(Stopped(found.stop, found.reason)) if over else None

    def _ask(self, budget: Budget, settings: Settings) -> Result | HatNumber:
        game, until, began = self.question.outline.game, self._check_until(), budget.clock.now()

        def solver(game: Game, budget: Budget, settings: Settings) -> Result:
            if game not in self.by_colors:
                self.by_colors[game] = self.answers.question(game)
            return self.answers.decide(self.by_colors[game], budget, settings, until)

        found: Result | HatNumber
        if self.plan.number:
            found = self.interval = narrow(game, budget, settings, solver, self.interval.results)
        else:
            if self.plan.settings.engine:  # which runs alone, with no rules
                self.question.rules_failed = unknown(game, Stopped(Stop.EXHAUSTED, "not searched"))
            found = self.answers.decide(self.question, budget, settings, until)
            self.searched = found if settings.searches else self.searched
        self.spent += budget.clock.now() - began
        return found

    def _check_until(self) -> float:
        seconds = max(self.plan.time_limit - self.spent, LEAST_CHECK_SECONDS)
        return min(time.monotonic() + seconds, self.plan.deadline)

    @property
    def _logbook(self) -> Logbook:
        """Isomorphic games have one between them. A store's knows nothing of forms."""
        kind, plan = self.question.kind, self.plan
        if kind.logbook is None:
            store = None if plan.settings.restriction else self.answers.store
            budget = Budget.here(plan.deadline, 1, plan.memory)
            kind.logbook = Logbook(store, [kind.first.key, plan.number], budget, plan.settings)
        return kind.logbook

    def outcome(self, why: Stopped | None = None) -> Outcome:
        """With a reason, the row is left open."""
        seconds = round(self.spent, 4)
        if self.plan.number:
            ends = [self.by_colors[end.game].stored for end in self.interval.results]
            interval = left_open(replace(self.interval, seconds=seconds), why)
            return Outcome(**vars(self.row), result=interval, stored=bool(ends) and all(ends))
        if (found := self.question.result) is None:
            assert why is not None
            game, reason = self.question.outline.game, self.question.explained(why.reason)
            found = unknown(game, why) if self.searched is None else self.searched
            found = replace(found, reason=reason, stop=why.stop, seconds=seconds)
        elif not self.question.stored:
            found = replace(found, seconds=max(seconds, found.seconds))
        return Outcome(**vars(self.row), result=found, stored=self.question.stored)


def try_rules_together(tasks: list[Task]) -> None:
    """Ahead of their first turns, which then need no job of their own."""
    answers, plan = tasks[0].answers, tasks[0].plan
    budget = Budget.here(min(time.monotonic() + LEAST_CHECK_SECONDS, plan.deadline), 1, plan.memory)
    answers.try_rules([task.question for task in tasks], budget, plan.settings.rules_only())
