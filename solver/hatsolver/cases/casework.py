"""Work through the cases of one game on many slots, keeping each as it is finished."""

import time
from collections import deque
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from threading import Event
from typing import Any

from hatmodels.answers.refutation import Proof
from hatmodels.encodings.cases import Case
from hatmodels.errors import InputError, InternalError
from hatmodels.games.game import Game
from hatmodels.words import counted
from hatsolver.answers.result import Result, unknown
from hatsolver.answers.stops import OUT_OF_TIME, Stop, Stopped
from hatsolver.cases.journal import Journal
from hatsolver.check.clauses.clausal import Clausal
from hatsolver.executors.base import Executor
from hatsolver.executors.local import Local
from hatsolver.methods.sat import cases
from hatsolver.methods.sat import engine as sat
from hatsolver.methods.sat.cases import Branch, Split
from hatsolver.methods.sat.choices import for_cases
from hatsolver.processes.budget import Budget
from hatsolver.processes.jobs import Poll
from hatsolver.processes.progress import Progress, watcher
from hatsolver.processes.scratch import Scratch
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.searches import Answer, Win
from hatsolver.search.race import too_little_memory
from hatsolver.search.settings import Settings
from hatsolver.store.isomorphism import Outline, digest

_TICK = 0.2
_CHECK_CUT_SHORT = Stopped(
    Stop.TIME | Stop.MEMORY, "the final check, which cannot resume, needs more time or memory"
)


class Casework(Local):
    """Searches by cases on another executor's slots. The check of the whole runs here."""

    def __init__(self, slots: Executor, folder: Path | None) -> None:
        super().__init__(1)
        self._slots, self._folder = slots, folder

    def search(
        self, game: Game, budget: Budget, settings: Settings, poll: Poll = lambda: None
    ) -> Result:
        began, scratch = time.monotonic(), Scratch()
        if not cases.can_be_checked(game):
            reason = "the game has too many clauses to check them once for each case"
            return unknown(game, Stopped(Stop.TOO_LARGE, reason))
        if (need := sat.memory(game)) > budget.memory:
            return unknown(game, too_little_memory("a case", need, budget.memory))
        context = Context(Path(), settings.seed, without=settings.without)
        split = Split(game, for_cases(game, context), context)
        name = digest([Outline(game).key, Clausal(split.choices).details])
        journal = Journal(self._folder or scratch.path, name, game)
        work = _Work(split, journal, self._slots, budget)
        found = work.run()
        if isinstance(found, Answer):
            watcher().lane(0, Progress("checking"))
            result = self._checked(game, found, budget, journal)
        if isinstance(found, Stopped) or result is None:
            why = found if isinstance(found, Stopped) else _CHECK_CUT_SHORT
            result = unknown(game, replace(why, reason=f"{why.reason}; {work.state()}"))
        scratch.keep_for(result.refutation)
        return replace(result, seconds=round(time.monotonic() - began, 4))

    def _checked(
        self, game: Game, claim: Answer, budget: Budget, journal: Journal
    ) -> Result | None:
        try:
            return self.check(game, claim, budget, lambda: None)
        except InternalError as fault:
            if journal.resumed and not isinstance(claim, Win):
                raise InputError(f"{journal.path} is damaged, so delete it: {fault}") from None
            raise


@dataclass
class _Work:
    split: Split
    journal: Journal
    slots: Executor
    budget: Budget
    waiting: deque[Branch | list[Case]] = field(default_factory=deque)
    refuted: list[tuple[Case, Proof]] = field(default_factory=list)
    closed: Fraction = Fraction(0)
    known: int = 1  # cases that are not known to split
    over: Event = field(default_factory=Event)

    def run(self) -> Answer | Stopped:
        """The unchecked answer, or why there is none."""
        self._settle(Branch(), self.journal.finding(Branch.case))
        with ThreadPoolExecutor(1024) as threads:
            try:
                return self._work_through(threads)
            finally:
                self.over.set()

    def _work_through(self, threads: ThreadPoolExecutor) -> Answer | Stopped:
        """The cases, and as a last task the proof that they leave nothing out."""
        running: dict[Future[Any], Branch | list[Case]] = {}
        failure = None
        while running or (self.budget.seconds_left > 0 and (self.waiting or not failure)):
            slots = self.slots.slots() or 1  # a cluster with no worker may get one in time
            if not (running or self.waiting):
                self.refuted.sort(key=lambda each: each[0].literals)
                self.waiting.append([case for case, _ in self.refuted])
            while self.waiting and len(running) < slots and self.budget.seconds_left > 0:
                task = self.waiting.popleft()
                running[threads.submit(self._call, task)] = task
            watcher().lane(0, Progress(self.state()))
            for future in wait(running, _TICK, FIRST_COMPLETED).done:
                task, found = running.pop(future), future.result()
                if isinstance(found, Win):
                    return found
                if isinstance(found, Stopped):
                    failure = failure or found
                elif isinstance(task, Branch):
                    self._settle(task, self.journal.add(task.case, found))
                else:
                    return self.split.refutation(self.refuted, self.journal.held(found))
        return failure or OUT_OF_TIME

    def _settle(self, branch: Branch, found: Proof | list[Case] | None) -> None:
        if found is None:
            self.waiting.append(branch)
        elif isinstance(found, Proof):
            self.refuted.append((branch.case, found))
            self.closed += branch.share
        else:
            self.known += len(found) - 1
            for part in branch.into(found):
                self._settle(part, self.journal.finding(part.case))

    def _call(self, task: Branch | list[Case]) -> Any:
        def poll() -> None:
            if self.over.is_set():
                raise CancelledError

        return self.slots.run((_on_a_slot, (self.split, task)), self.budget, poll)

    def state(self) -> str:
        share = f"{int(1000 * self.closed) / 10:g}% of the search"
        return f"{len(self.refuted):,} of {counted(self.known, 'case')} refuted, {share}"


def _on_a_slot(split: Split, task: Branch | list[Case]) -> Generator[Progress, None, object]:
    """A proof travels back as bytes, since the slot may be on another machine."""
    scratch = Scratch()
    split = replace(split, context=split.context.but(scratch=scratch.path))
    found = yield from (split.work_on(task) if isinstance(task, Branch) else split.outside(task))
    if isinstance(found, Proof):
        with found.open() as file:
            return Proof(file.read())
    return found
