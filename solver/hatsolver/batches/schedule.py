"""Run a stream of rows: read ahead within a window, and give the cheapest task the next slot."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from heapq import heappop, heappush
from queue import Empty, SimpleQueue
from threading import Semaphore, Thread

from hatmodels.errors import InputError
from hatsolver.answers.stops import NO_WORKERS, Stopped
from hatsolver.batches.attempts import OUT_OF_TOTAL_TIME, BatchPlan, Task, try_rules_together
from hatsolver.batches.outcome import Outcome, Row
from hatsolver.processes.progress import watcher
from hatsolver.search.engines import engine_named
from hatsolver.store.answers import LEAST_CHECK_SECONDS, Answers
from hatsolver.store.memory import IsomorphismClass

_TICK = 0.1
_SECONDS_TO_LIST_THE_REST = 1.0
_SECONDS_TO_STOP = 0.5
_READ_AHEAD = 64  # rows that wait for their first turn, beyond one a slot
_MOST_TOGETHER = 24  # small games in one job: to send one takes as long as the rules do


class Schedule:
    """All of its state belongs to the thread that iterates. The others post it calls to make."""

    def __init__(self, answers: Answers, plan: BatchPlan, window: int, ordered: bool) -> None:
        self.read = self.finished = 0
        self.all_read = False
        self._input_fault: BaseException | None = None
        self._answers, self._plan, self._window, self._ordered = answers, plan, window, ordered
        self._events: SimpleQueue[Callable[[], None] | BaseException] = SimpleQueue()
        self._permits = Semaphore(0)  # each lets the reader take one row
        self._permitted = self._yielded = self._fresh = 0
        self._open: dict[int, Task] = {}
        self._waiting: list[tuple[tuple[float, ...], int]] = []
        self._running: dict[Task, tuple[Thread, int]] = {}
        self._behind: dict[IsomorphismClass, list[Task]] = {}  # waiting for one of their class
        self._ready: dict[int, Outcome] = {}
        self._served: float | None = None  # when a row last had no need to wait for a worker

    def run(self, rows: Iterable[Row]) -> Iterator[Outcome]:
        Thread(target=self._read, args=(rows,), daemon=True).start()
        why = OUT_OF_TOTAL_TIME
        while (self._open or not self.all_read) and time.monotonic() < self._plan.deadline:
            slots = self._answers.executor.slots()
            if self._is_deserted(slots):
                why = NO_WORKERS
                break
            self._permit(slots)
            self._dispatch(slots)
            self._receive()
            watcher().batch(self)
            yield from self._deliver()
            if self._answers.store:
                self._answers.store.raise_failure()
        watcher().batch(self)
        yield from self._give_up(why)
        if self._input_fault:
            raise self._input_fault
        if why is NO_WORKERS and not self.all_read:
            raise InputError("the Dask cluster has no worker left, and the input has not ended")

    def held_back(self) -> list[Outcome]:
        """After a run has broken off: the finished rows that waited for an earlier one."""
        for task in list(self._open.values()):
            if task.question.result is not None:  # its turn has not been reported yet
                self._finish(task.index, task.outcome())
        return [self._ready.pop(index) for index in sorted(self._ready)]

    def _read(self, rows: Iterable[Row]) -> None:
        """In a thread, since a slow pipe must not hold up the answers or the clock."""
        try:
            for row in rows:
                self._permits.acquire()
                if self._answers.stopped.is_set():
                    return
                self._events.put(partial(self._admit, row))
        except BaseException as fault:
            self._events.put(partial(setattr, self, "_input_fault", fault))
        self._events.put(partial(setattr, self, "all_read", True))

    def _is_deserted(self, slots: int) -> bool:
        """A cluster may take any time to get its first worker, and a row's time to get another."""
        now = time.monotonic()
        if slots or (self._served is not None and not self._open):
            self._served = now
        patience = max(self._plan.time_limit, LEAST_CHECK_SECONDS)
        return self._served is not None and now - self._served > patience

    def _permit(self, slots: int) -> None:
        room = self._window - (self._permitted - self._yielded)
        wanted = _READ_AHEAD + slots - self._fresh - (self._permitted - self.read)
        if (more := min(room, wanted)) > 0:
            self._permitted += more
            self._permits.release(more)

    def _dispatch(self, slots: int) -> None:
        free = slots - sum(cores for _, cores in self._running.values())
        while free > 0 and (tasks := self._next_tasks()):
            task = tasks[-1]
            alone = self.all_read and len(self._open) <= slots
            cores = 1
            if alone and task.begun and self._answers.executor.shares_cores:
                cores = min(free, slots // len(self._open))
            free -= cores
            share = (self._plan.last_search - time.monotonic()) * slots / len(self._open)
            thread = Thread(target=self._attempt, args=(tasks, cores, alone, share), daemon=True)
            self._running |= {each: (thread, cores * (each is task)) for each in tasks}
            thread.start()

    def _next_tasks(self) -> list[Task]:
        """The first in rank that waits for no isomorphic game, or several that are quick."""
        tasks: list[Task] = []
        while self._waiting and len(tasks) < _MOST_TOGETHER:
            task = self._open[self._waiting[0][1]]
            if tasks and not (task.is_quick and tasks[0].is_quick):
                break
            heappop(self._waiting)
            if (kind := task.question.kind) in self._behind:
                self._behind[kind].append(task)
            else:
                self._behind[kind] = []
                self._fresh -= not task.begun
                tasks.append(task)
        return tasks

    def _attempt(self, tasks: list[Task], cores: int, alone: bool, share: float) -> None:
        try:
            if len(tasks) > 1:
                try_rules_together(tasks)
            for task in tasks:
                self._events.put(partial(self._end_turn, task, task.attempt(cores, alone, share)))
        except BaseException as fault:
            self._events.put(fault)

    def _receive(self) -> None:
        with suppress(Empty):
            event = self._events.get(timeout=_TICK)
            while not isinstance(event, BaseException):
                event()
                event = self._events.get_nowait()
            raise event

    def _admit(self, row: Row) -> None:
        index, self.read = self.read, self.read + 1
        plan = self._plan
        if row.game:
            try:
                row.game.check_has_verdict()
                if engine := self._plan.settings.engine:
                    engine_named(engine, row.game)
                settings = replace(plan.settings, restriction=plan.form(row.game))
                plan = replace(plan, settings=settings)
            except InputError as error:
                row = replace(row, game=None, error=str(error))
        if row.game is None:
            self._finish(index, Outcome(**vars(row)))
            return
        task = Task(index, row, self._answers.question(row.game), self._answers, plan)
        self._open[index] = task
        self._fresh += 1
        self._queue(task)

    def _end_turn(self, task: Task, outcome: Outcome | None) -> None:
        del self._running[task]
        for waiting in self._behind.pop(task.question.kind):
            self._queue(waiting)
        if task.index not in self._open:
            return
        if outcome is None:
            self._queue(task)
        else:
            self._finish(task.index, outcome)

    def _queue(self, task: Task) -> None:
        heappush(self._waiting, (task.rank(), task.index))

    def _finish(self, index: int, outcome: Outcome) -> None:
        self._open.pop(index, None)
        self._ready[index] = outcome
        self.finished += 1

    def _deliver(self) -> Iterator[Outcome]:
        while self._ready:
            index = self._yielded if self._ordered else next(iter(self._ready))
            if index not in self._ready:
                break
            self._yielded += 1
            yield self._ready.pop(index)

    def _give_up(self, why: Stopped) -> Iterator[Outcome]:
        """The rest are unknown. The input may have no end."""
        last = time.monotonic() + _SECONDS_TO_LIST_THE_REST
        while True:
            for task in list(self._open.values()):
                self._finish(task.index, task.outcome(why))
            self._waiting, self._fresh = [], 0
            yield from self._deliver()
            if self.all_read or time.monotonic() > last:
                return
            self._permit(0)
            self._receive()

    def close(self) -> None:
        self._answers.stopped.set()
        self._permits.release()
        last = time.monotonic() + _SECONDS_TO_STOP
        for thread, _ in self._running.values():
            if thread.is_alive():
                thread.join(max(0, last - time.monotonic()))
