"""Lanes that run side by side, as their parent sees them.

The parent only waits, so it keeps the limits whatever a solver is doing.
"""

import time
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from hatsolver.answers.result import Tried
from hatsolver.answers.stops import NO_WORKERS, OUT_OF_TIME, Stop, Stopped
from hatsolver.processes.budget import Budget
from hatsolver.processes.jobs import News, Poll, Report
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.reports import Status
from hatsolver.search.engines import engines
from hatsolver.wording.layout import in_bytes


class Lane(NamedTuple):
    """The generator `work(context, *arguments)`. Its machine fills in the context's limits."""

    work: Callable[..., Generator[Any, Any, Any]]
    context: Context
    arguments: tuple[Any, ...]


class Slots(ABC):
    """Somewhere for lanes to run."""

    shares_memory = True  # the lanes split the budget's, and do not each get all of it

    @abstractmethod
    def lane_count(self, budget: Budget) -> int:
        """How many lanes one search gets."""

    @abstractmethod
    def lanes(
        self, lanes: Sequence[Lane], budget: Budget, poll: Poll, news: News
    ) -> Generator[Report, None, None]:
        """Their reports, until all have ended or time is up. Closing it stops them."""


class Race:
    def __init__(self, slots: Slots, budget: Budget, poll: Poll) -> None:
        self._slots, self._budget, self._poll = slots, budget, poll
        self._began = time.monotonic()
        self._statuses: dict[int, Status] = {}
        self._lanes = 0
        self.ended: dict[int, Stopped | None] = {}  # the lanes that have, and why if they failed

    def run(
        self, lanes: Sequence[Lane], news: News = lambda: None
    ) -> Generator[tuple[int, Any], None, None]:
        """Each lane's number, with what it yields or returns. Closing this stops the lanes."""
        self._lanes = len(lanes)
        with closing(self._slots.lanes(lanes, self._budget, self._poll, news)) as reports:
            for report in reports:
                if isinstance(report.value, Status):
                    self._statuses[report.job] = report.value
                elif report.kind != "yielded":
                    self.ended[report.job] = report.value if report.kind == "failed" else None
                yield report.job, report.value
                self._poll()

    @property
    def seconds(self) -> float:
        return round(time.monotonic() - self._began, 4)

    def tried(self) -> tuple[Tried, ...]:
        """Each method that has had a turn in some lane, those with the most effort first."""
        by_name = defaultdict(list)
        for status in self._statuses.values():
            for each in status.tried:
                by_name[each.name].append(each)
        summed = (
            Tried(name, round(sum(each.effort for each in own), 3), all(e.exhausted for e in own))
            for name, own in by_name.items()
        )
        begun = (each for each in summed if each.effort or each.exhausted)
        return tuple(sorted(begun, key=lambda each: -each.effort))

    def why_stopped(self, exhausted: str) -> Stopped:
        """Why the lanes left the question open. `exhausted` is for having nothing left to try."""
        if not self._lanes:
            return NO_WORKERS
        causes = [OUT_OF_TIME] if len(self.ended) < self._lanes else []
        causes += [failure.said_of("an engine") for failure in self.ended.values() if failure]
        statuses = self._statuses.values()
        names = {each.name for status in statuses for each in status.tried}
        has_engine = not names.isdisjoint(engines() | engines(for_scores=True))
        # What did not fit is worth a word if a lane has run dry, or had no engine to begin with.
        told = [own for job, own in self._statuses.items() if job in self.ended or not has_engine]
        causes += [Stopped(Stop.TOO_LARGE, own.too_large) for own in told if own.too_large]
        if needs := [own.memory_needed for own in told if own.memory_needed]:
            need = min(needs) * (self._lanes if self._slots.shares_memory else 1)
            causes.append(too_little_memory("further search", need, self._budget.memory))
            if len(self.ended) < self._lanes and not has_engine:
                causes.append(Stopped(Stop.TOO_LARGE, "only parts of the game were tried"))
        stop = reduce(or_, (cause.stop for cause in causes), Stop.NONE) or Stop.EXHAUSTED
        return Stopped(stop, "; ".join(dict.fromkeys(each.reason for each in causes)) or exhausted)


def too_little_memory(subject: str, need: int, limit: int) -> Stopped:
    reason = f"{subject} would need {in_bytes(need)} of memory, and the limit is {in_bytes(limit)}"
    return Stopped(Stop.TOO_LARGE, reason)
