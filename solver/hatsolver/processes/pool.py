"""Long-lived child processes, started with `subprocess`.

Unlike `multiprocessing`, that works in notebooks, in Dask workers and in scripts that have no
`__main__` guard. Only the command forks, as it knows that it has no threads or open stores yet.
"""

import atexit
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from subprocess import DEVNULL, PIPE
from threading import Event, Thread
from typing import Any

from hatsolver.processes import interpreter, lifeline

Listener = Callable[[str, Any], None]

_MAIN = "hatsolver.processes.worker"
_LANE, _WALK = "hatsolver.search.lane", "hatsolver.methods.symmetry.symmetric llvmlite.binding"
_SECONDS_TO_STOP = 0.03
_MOST_IDLE_BYTES = 400 << 20

_idle: list["Worker"] = []
_alive: set["Worker"] = set()


class Worker:
    def __init__(self, preload: str = "", *, forked: bool = False) -> None:
        self.was_idle = False  # so it may have been killed before it got its job
        self.began = False  # its present job
        self.has_compiled = Event()  # clear while it compiles a loop
        self.has_compiled.set()
        self.size = 0  # in bytes, when last measured
        self._listener: Listener = lambda kind, value: None
        self._resting = Event()
        self._ended = False
        self._news: object = None
        pipe = () if sys.platform == "win32" else os.pipe()  # see `lifeline`
        self._lifeline = list(pipe[1:])
        spawn = partial(interpreter.start, stdin=PIPE, stdout=PIPE, pass_fds=pipe[:1])
        errors = None if os.environ.get("HATSOLVER_DEBUG") else DEVNULL
        start = partial(interpreter.Forked, ours=pipe[1:]) if forked else spawn
        self._process = start(_MAIN, preload, *map(str, pipe[:1]), stderr=errors)
        _alive.add(self)
        if sys.platform == "win32":
            lifeline.end_with_this_process(self._process._handle)  # type: ignore[attr-defined]
        for end in pipe[:1]:
            os.close(end)
        self._listening = Thread(target=self._listen, daemon=True)

    @staticmethod
    def acquire() -> "Worker":
        """An idle worker, which may turn out to be dead, or else a new one."""
        try:
            worker = _idle.pop()
        except IndexError:
            return Worker()
        worker.was_idle = True
        return worker

    def start(self, job: object, listener: Listener) -> None:
        self._listener, self.began, self._news = listener, False, None
        self._resting.clear()
        if not self._listening.ident:
            self._listening.start()
        if not self._send(("job", job)) or self._ended:
            listener("crashed", "ended before it began")

    def tell(self, news: object) -> None:
        if news != self._news:
            self._news = news
            self._send(("news", news))

    def resident_bytes(self) -> int:
        import psutil

        with suppress(psutil.Error):
            self.size = psutil.Process(self._process.pid).memory_info().rss
        return self.size

    def release(self, ran_long: bool, grace: float = 0.0) -> None:
        """Keep the process for another job, if it stops promptly and has not grown."""
        has_loaded = self.began or self.was_idle
        seconds = _SECONDS_TO_STOP * has_loaded + grace
        stopped = self._resting.is_set() or (
            self._send(("job", None)) and self._resting.wait(seconds)
        )
        if stopped and not (ran_long and self.resident_bytes() > _MOST_IDLE_BYTES):
            _idle.append(self)
        else:
            self.kill()

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin is not None
        with suppress(OSError):
            self._process.stdin.close()
        self._let_go()
        _alive.discard(self)

    def _let_go(self) -> None:
        with suppress(IndexError):
            os.close(self._lifeline.pop())

    def _send(self, message: object) -> bool:
        from hatsolver.processes.messages import pickled  # not before the first worker is started

        assert self._process.stdin is not None
        try:
            self._process.stdin.write(pickled(message))
            self._process.stdin.flush()
        except (OSError, ValueError):
            return False
        return True

    def _listen(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as reports, suppress(Exception):
            while True:
                kind, value = pickle.load(reports)
                listener = self._listener
                if kind == "began":
                    self.began = True
                elif kind == "compiling" and value:
                    self.has_compiled.clear()
                elif kind == "compiling":
                    self.has_compiled.set()
                else:
                    if kind != "yielded":
                        self._resting.set()
                    listener(kind, value)
        self._ended = True
        self._listener("crashed", "was killed or crashed")


def start_ahead() -> None:
    """Have workers load while the caller is still busy. Linux can load what all need just once."""
    if sys.platform == "linux":
        import_module(_LANE)
        _idle.extend([Worker(forked=True), Worker(_WALK, forked=True)])
    else:
        _idle.append(Worker(_LANE))


def largest_beyond(room: float) -> Worker | None:
    """The largest worker, if all together have more bytes than this. The idle ones go first."""
    while sum(worker.size for worker in list(_alive)) > room:
        try:
            _idle.pop().kill()
        except IndexError:
            return max(list(_alive), key=lambda worker: worker.size, default=None)
    return None


@atexit.register
def kill_all() -> None:
    from hatsolver.processes.scratch import clear_stale_scratch

    _idle.clear()
    for worker in list(_alive):
        worker.kill()
    clear_stale_scratch()  # a worker that is killed cannot remove its own


def _forget_all() -> None:
    _idle.clear()
    while _alive:
        _alive.pop()._let_go()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_all)  # a forked child must leave them alone
