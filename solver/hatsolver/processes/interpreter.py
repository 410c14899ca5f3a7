"""Run a module of this package in a child process, which imports what this one does."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any


def start(module: str, *arguments: str, **options: Any) -> "subprocess.Popen[bytes]":
    """The options are those of `Popen`."""
    program = sys.executable
    path = os.pathsep.join(filter(None, sys.path))
    environment = os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"}
    if sys.platform == "win32":
        # With no console, it gets no Ctrl-C and opens no window.
        options["creationflags"] = subprocess.DETACHED_PROCESS
        if sys.prefix != sys.base_prefix:
            # A venv's python.exe only launches the real one, which is the process to measure
            # and to kill. `multiprocessing` passes it by in the same way.
            program, environment["__PYVENV_LAUNCHER__"] = sys._base_executable, sys.executable  # type: ignore[attr-defined]
    return subprocess.Popen([program, "-P", "-m", module, *arguments], env=environment, **options)


class Forked:
    """A copy of this process, which must have no threads, that calls the module's `main`.

    It stands in for the `Popen` of `start`, with pipes for `stdin` and `stdout`. The copy closes
    the files that are `ours`.
    """

    def __init__(
        self, module: str, *arguments: str, stderr: int | None, ours: tuple[int, ...]
    ) -> None:
        main, (given, stdin), (stdout, printed) = import_module(module).main, os.pipe(), os.pipe()
        self.pid = os.fork()
        if not self.pid:
            try:
                os.dup2(given, 0)
                os.dup2(printed, 1)
                os.dup2(2 if stderr is None else os.open(os.devnull, os.O_WRONLY), 2)
                for end in (stdin, stdout, *ours):
                    os.close(end)
                main(*arguments)
            finally:
                os._exit(1)
        os.close(given)
        os.close(printed)
        self.stdin, self.stdout = os.fdopen(stdin, "wb"), os.fdopen(stdout, "rb")
        self._is_gone = False  # and then another process may have its number

    def kill(self) -> None:
        if not self._is_gone:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)

    def wait(self) -> None:
        self._is_gone = True
        with suppress(ChildProcessError):
            os.waitpid(self.pid, 0)
