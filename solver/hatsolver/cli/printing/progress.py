"""One line on a terminal that says how a long search or a batch is going."""

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Lock, Thread
from typing import Self

from hatsolver.processes.progress import Progress, Watcher

_QUIET_SECONDS = 1.0


class ProgressLine(Watcher):
    """Writes to standard error, and only if that is a terminal."""

    def __init__(self) -> None:
        self._heading = ""
        self._activities: dict[int, str] = {}
        self._score: tuple[int, int] | None = None
        self._done = Event()
        self._screen, self._width = Lock(), 0  # of the line that is on it
        self._thread = Thread(target=self._show, daemon=True)

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            self._thread.start()
        return super().__enter__()

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        self._done.set()
        if self._thread.is_alive():
            self._thread.join()

    def begin(self, heading: str) -> None:
        self._heading, self._activities, self._score = heading, {}, None

    def lane(self, lane: int, progress: Progress) -> None:
        self._activities[lane] = progress.activity
        if progress.score and (self._score is None or progress.score[::-1] > self._score[::-1]):
            self._score = progress.score

    @contextmanager
    def cleared(self) -> Iterator[None]:
        """The line makes way for what the block prints."""
        with self._screen:
            self._clear()
            yield

    def _clear(self) -> None:
        width, self._width = self._width, 0
        with suppress(OSError):  # the terminal may be gone
            print(f"\r{'':{width}}\r" if width else "", end="", file=sys.stderr, flush=True)

    def _show(self) -> None:
        began, pause = time.monotonic(), _QUIET_SECONDS
        while not self._done.wait(pause):
            pause = 0.2
            pieces = [f"{time.monotonic() - began:.0f} s", self._heading]
            if self._score:
                pieces.append("best {:,} of {:,}".format(*self._score))
            pieces.append(", ".join(dict.fromkeys(list(self._activities.values()))))
            line = " | ".join(filter(None, pieces))
            with self._screen:
                self._width = width = shutil.get_terminal_size().columns - 1
                print(f"\r{line[:width]:{width}}", end="", file=sys.stderr, flush=True)
        self._clear()
