"""The child process. It runs the generators that it is sent, and reports what they produce.

Pickles go both ways over its standard streams. It ends when its parent does.
"""

import gc
import os
import pickle
import signal
import sys
import time
import traceback
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from threading import Thread
from typing import Any

from hatmodels import compiling
from hatmodels.errors import InputError, InternalError, TooLargeError
from hatsolver.processes import lifeline
from hatsolver.processes.messages import pickled
from hatsolver.processes.progress import Progress

_SECONDS_BETWEEN_PROGRESS = 0.1


@dataclass
class _Orders:
    """What the parent has said since it sent a job."""

    cancelled: bool = False
    news: object = None


def main(preload: str, *pipe: str) -> None:
    # Terminals and schedulers signal the whole group. The parent saves what it has, and ends this.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    gc.set_threshold(20_000)  # most of a short job is imports, which make no garbage
    if pipe:
        lifeline.end_when_closed(int(pipe[0]))
    # The pipes leave the standard streams to the libraries. One that prints would garble reports,
    # and on Windows numpy's import would hang while a thread is reading standard input.
    jobs, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)

    def report(kind: str, value: object) -> None:
        reports.write(pickled((kind, value)))
        reports.flush()

    compiling.watchers.append(partial(report, "compiling"))
    orders = _Orders()
    try:
        for module in preload.split():
            import_module(module)
        while True:
            kind, message = pickle.load(jobs)
            if kind == "news":
                orders.news = message
                continue
            orders.cancelled = True
            if message is not None:
                orders = _Orders()
                Thread(target=_run, args=(*message, orders, report), daemon=True).start()
    finally:
        os._exit(1)


def _run(
    function: Callable[..., Generator[Any, Any, Any]],
    arguments: tuple[Any, ...],
    orders: _Orders,
    report: Callable[[str, object], None],
) -> None:
    try:
        report("began", None)
        try:
            report("returned", _drive(function(*arguments), orders, report))
        except (InputError, InternalError, TooLargeError) as error:
            report("raised", error)
        except MemoryError:
            report("out of memory", "ran out of memory")
        except OSError as error:
            report("crashed", f"could not use a file: {error}")
        except Exception as error:
            fault = InternalError(f"{type(error).__name__}: {error}")
            fault.add_note(traceback.format_exc())
            report("raised", fault)
    except BaseException:
        os._exit(1)  # the parent must never be left waiting


def _drive(
    job: Generator[Any, Any, Any], orders: _Orders, report: Callable[[str, object], None]
) -> object:
    shown, news = time.monotonic(), None
    try:
        while not orders.cancelled:
            value = job.send(news)
            is_routine = isinstance(value, Progress)
            if not is_routine or time.monotonic() - shown > _SECONDS_BETWEEN_PROGRESS:
                shown = time.monotonic() if is_routine else shown
                report("yielded", value)
            news = orders.news
    except StopIteration as stop:
        return stop.value
    job.close()
    return None


if __name__ == "__main__":
    main(*sys.argv[1:])
