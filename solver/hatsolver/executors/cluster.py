"""Searches and checks on a Dask cluster. Games and proofs travel in messages, not in files."""

import asyncio
import logging
import math
import os
import pickle
import time
import warnings
from collections.abc import Callable, Coroutine, Generator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from queue import Empty, SimpleQueue
from threading import Event, Lock
from typing import Any

from hatmodels.answers.refutation import Proof
from hatmodels.errors import InputError
from hatmodels.games.game import Game
from hatsolver.answers.result import Result, unknown
from hatsolver.answers.stops import NO_WORKERS, OUT_OF_TIME, Stop, Stopped
from hatsolver.executors import remote, versions
from hatsolver.executors.base import Executor
from hatsolver.executors.local import Local
from hatsolver.processes.budget import Budget
from hatsolver.processes.clock import Clock
from hatsolver.processes.jobs import Job, News, Poll, Report
from hatsolver.processes.scratch import Scratch
from hatsolver.search.race import Lane
from hatsolver.search.settings import Settings

_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_COUNTS = 1.0
_SECONDS_TO_REPORT = 1.0  # past its limit, before a task that still runs is given up from here
_SECONDS_BETWEEN_POLLS = 0.2
_CRASH = Stopped(Stop.CRASH, "an engine crashed its Dask workers")
_CUT_SHORT = Stopped(Stop.TIME | Stop.CRASH, "out of time, after its Dask worker was lost")

_log = logging.getLogger(__name__)


@dataclass
class _Task:
    clock: Clock
    worker: str | None = None  # the address of the one that is running it
    moved: bool = False


class Cluster(Executor):
    """A budget's clock stands still while its task waits behind others or its answer travels.

    It runs while there is no worker at all, since that wait must end.
    """

    shares_memory = False

    def __init__(self, address: str, most_slots: int | None, *, spread: bool = False) -> None:
        """With `spread`, one search takes all the slots, and otherwise one."""
        self.shares_cores = spread
        try:
            import distributed
        except ImportError:
            raise InputError(
                '--scheduler needs Dask: in the hatsolver folder, run pip install ".[cluster]"'
            ) from None
        self._dask: Any = distributed
        self._address, self._most_slots = address, most_slots
        self._threads, self._counted = -1, -math.inf
        self._tasks: dict[str, _Task] = {}
        self._lock = Lock()
        try:
            with warnings.catch_warnings(record=True) as mismatches:
                warnings.simplefilter("always", self._dask.versions.VersionMismatchWarning)
                self._client = self._dask.Client(
                    address, timeout=_SECONDS_TO_CONNECT, set_as_default=False
                )
        except (OSError, ValueError, TypeError, ImportError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        warnings.filterwarnings("ignore", "Sending large graph")  # a proof that is to be checked
        self._client.subscribe_topic(remote.TOPIC, self._note_beginning)
        # Another Python or Dask often works. Each task refuses another hatsolver for itself.
        for mismatch in mismatches:
            _log.warning("%s", mismatch.message)

    def close(self) -> None:
        """If the scheduler is gone, Dask would log a traceback on top of our one message."""
        dask_log = logging.getLogger("distributed.client")
        was_disabled, dask_log.disabled = dask_log.disabled, True
        with suppress(Exception):
            self._client.close(timeout=2)
        dask_log.disabled = was_disabled

    def slots(self) -> int:
        """Workers come and go, so they are counted again and again."""
        if time.monotonic() - self._counted >= _SECONDS_BETWEEN_COUNTS:
            self._counted = time.monotonic()
            self._require_scheduler()
            with self._lock:
                before = [(key, task, task.worker) for key, task in self._tasks.items()]
            try:
                workers = self._client.nthreads(callback_timeout=_SECONDS_TO_CONNECT)
            except OSError:
                raise self._lost() from None
            with self._lock:
                for key, task, worker in before:
                    if key in self._tasks and task.worker == worker and worker not in workers:
                        task.clock.note(key, waits=bool(workers))
            threads = sum(workers.values())
            if not threads and self._threads:
                _log.warning("waiting for a worker to join the scheduler at %s", self._address)
            self._threads = threads
        return min(self._threads, self._most_slots or self._threads)

    def lane_count(self, budget: Budget) -> int:
        while not (slots := self.slots()) and budget.seconds_left > 0:
            time.sleep(_SECONDS_BETWEEN_POLLS)
        return min(slots, budget.workers)

    def lanes(
        self, lanes: Sequence[Lane], budget: Budget, poll: Poll, news: News
    ) -> Generator[Report, None, None]:
        inbox, over = SimpleQueue[Report](), Event()
        with ThreadPoolExecutor(len(lanes) or 1) as threads, ExitStack() as afterwards:
            afterwards.callback(over.set)
            running = [
                threads.submit(self._follow, number, lane, budget, news, inbox, over)
                for number, lane in enumerate(lanes)
            ]
            while running or not inbox.empty():
                with suppress(Empty):
                    yield inbox.get(timeout=_SECONDS_BETWEEN_POLLS)
                poll()
                for ended in [each for each in running if each.done()]:
                    running.remove(ended)
                    ended.result()
                self.slots()  # which notices the workers that are lost

    def _follow(
        self,
        number: int,
        lane: Lane,
        budget: Budget,
        news: News,
        inbox: SimpleQueue[Report],
        over: Event,
    ) -> None:
        """Run one lane in a slot. Its reports are fetched while it runs, and come with its end."""
        key, replies = _new_key(), list[Future[Any]]()

        def deliver(reports: list[bytes]) -> None:
            for report in reports:
                inbox.put(replace(pickle.loads(report), job=number))

        def go_on() -> None:
            if over.is_set():
                raise CancelledError
            if replies and replies[0].done():
                reply = replies.pop()
                for reports in () if reply.exception() else reply.result().values():
                    deliver(reports)

        def exchange() -> None:
            go_on()
            if not replies and (worker := self._tasks[key].worker):
                options = {"workers": [worker], "on_error": "ignore", "asynchronous": True}
                replies.append(
                    self._begin(self._client.run(remote.exchange, key, news(), **options))
                )

        last = self._call(remote.run_lane, (lane, key), budget, exchange, key)
        while replies and not isinstance(last, Stopped):
            self._arrives(replies[0], lambda: None)
            go_on()
        if last is _CRASH:
            inbox.put(Report(number, "failed", Stopped(Stop.CRASH, "crashed its Dask workers")))
        deliver([] if isinstance(last, Stopped) else last)

    def search(
        self, game: Game, budget: Budget, settings: Settings, poll: Poll = lambda: None
    ) -> Result:
        if self.shares_cores:
            return super().search(game, budget, settings, poll)
        result: Result | Stopped = self._call(_search, (game, settings), budget, poll)
        if isinstance(result, Stopped):
            return unknown(game, result)
        return replace(
            result, refutation=result.refutation and result.refutation.with_proofs(_on_disk)
        )

    def run(self, job: Job, budget: Budget, poll: Poll) -> object:
        return self._call(Local().run, (job,), budget, poll)

    def _call(
        self,
        function: Callable[..., object],
        arguments: tuple[Any, ...],
        budget: Budget,
        poll: Poll,
        key: str = "",
    ) -> Any:
        """Dask moves the task of a lost worker to another, where it has the time that is left."""
        self._require_scheduler()
        key, task = key or _new_key(), _Task(budget.clock)
        # Each machine has its own clock, and its own cgroup.
        limits = budget.seconds_left, budget.memory_asked or budget.memory, budget.grace
        parcel = pickle.dumps(remote.Parcel(pickle.dumps((function, arguments, limits))))
        with self._lock:
            self._tasks[key] = task
            task.clock.note(key, waits=True)
        with ExitStack() as afterwards:
            afterwards.callback(self._forget, key)
            future = self._client.submit(pickle.loads, parcel, key=key)
            # One that is done goes with its download, which other threads may share.
            afterwards.callback(lambda: future.done() or future.release())
            answer = self._begin(self._client.gather(future, asynchronous=True))
            while not self._arrives(answer, poll):
                if future.done():
                    task.clock.note(key, waits=True)
                elif not self._threads and budget.seconds_left <= 0:
                    return NO_WORKERS
                elif budget.seconds_left < -budget.grace - _SECONDS_TO_REPORT:
                    has_ended = task.worker and self._has_ended(key, poll)
                    if not (has_ended or future.done()):
                        return _CUT_SHORT if task.moved else OUT_OF_TIME
        return self._result(answer)

    def _begin(self, request: Coroutine[Any, Any, Any]) -> Future[Any]:
        """In Dask's own thread. A timeout on one of its calls would cancel the download too."""
        return asyncio.run_coroutine_threadsafe(request, self._client.loop.asyncio_loop)

    def _arrives(self, reply: Future[Any], poll: Poll) -> bool:
        if wait([reply], _SECONDS_BETWEEN_POLLS).not_done:
            self._require_scheduler()
            poll()
        return reply.done()

    def _has_ended(self, key: str, poll: Poll) -> bool:
        """Ask its worker, since the news of its end may be held up on a slow link."""
        ask = self._client.scheduler.call_stack(keys=[key])
        stacks = self._begin(asyncio.wait_for(ask, _SECONDS_TO_CONNECT))
        while not self._arrives(stacks, poll):
            pass
        return stacks.exception() is None and not stacks.result()

    def _result(self, answer: Future[Any]) -> object:
        try:
            return answer.result()
        except (CancelledError, OSError):
            raise self._lost() from None
        except self._dask.KilledWorker:
            return _CRASH
        except (ImportError, AttributeError) as error:  # the parcel could not be opened
            failure = f"a Dask worker lacks this version of hatsolver ({error})"
            raise InputError(f"{failure}. {versions.ADVICE}") from None

    def _forget(self, key: str) -> None:
        with self._lock:
            self._tasks.pop(key).clock.note(key, waits=None)

    def _note_beginning(self, event: tuple[float, list[str]]) -> None:
        _, (key, worker) = event
        with self._lock:
            if task := self._tasks.get(key):  # or else it is another client's
                task.moved, task.worker = task.worker is not None, worker
                task.clock.note(key, waits=False)

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise self._lost()

    def _lost(self) -> InputError:
        return InputError(f"lost the Dask scheduler at {self._address}")


def _new_key() -> str:
    return f"hatsolver-{os.urandom(12).hex()}"


def _search(game: Game, settings: Settings, budget: Budget, poll: Poll) -> Result:
    return Local().search(game, budget, settings, poll)


def _on_disk(proof: Proof) -> Proof:
    """A batch may hold many results at once, so their large proofs leave the memory."""
    if not (proof.large and isinstance(proof.source, bytes)):
        return proof
    scratch = Scratch()
    scratch.path.mkdir(mode=0o700)
    path = scratch.path / "proof.lrat.zst"
    path.write_bytes(proof.source)
    return Proof(path, scratch)
