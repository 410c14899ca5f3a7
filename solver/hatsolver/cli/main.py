"""The `hatsolver` command: its list of subcommands, and how failures end.

Each subcommand imports its heavy libraries inside its function, so that `--help` is quick.
"""

import errno
import io
import os
import sys
import traceback
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer

from hatmodels.errors import InputError, TooLargeError
from hatsolver import COMMANDS
from hatsolver.cli.lines import tell
from hatsolver.cli.status import ExitStatus
from hatsolver.cli.strict import StrictCommand, StrictGroup
from hatsolver.saving.version import VERSION


class _Commands(StrictGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # typer would exit with 1, which means a rejected file
            _leave_closed_pipe()


def _print_version(wanted: bool) -> None:
    if wanted:
        print("hatsolver", VERSION)
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """An exact solver for hat guessing games. Try: hatsolver solve C4 -q red,yellow,blue"""


def build_app(commands: Iterable[str] = COMMANDS) -> typer.Typer:
    """Each command is a function in the module of the same name."""
    app = typer.Typer(
        cls=_Commands,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    for name in commands:
        command = getattr(import_module(f"hatsolver.cli.commands.{name}"), name)
        app.command(cls=StrictCommand)(command)
    return app


def run() -> None:
    sys.set_int_max_str_digits(100_000)  # the deals of the largest game
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            # Loading only the command that is named makes it start sooner.
            build_app(set(sys.argv[1:2]) & set(COMMANDS) or COMMANDS)(prog_name="hatsolver")
        finally:
            _flush_output()
    except (InputError, OSError) as error:
        if _is_closed_pipe(error):
            _leave_closed_pipe()
        _fail(ExitStatus.BAD_INPUT, f"error: {error}")
    except TooLargeError as error:
        _fail(ExitStatus.UNDECIDED, f"too large: {error}")
    except Exception as error:
        if os.environ.get("HATSOLVER_DEBUG"):
            traceback.print_exc()
        _fail(
            ExitStatus.INTERNAL_ERROR,
            f"internal error: {type(error).__name__}: {error}",
            "This is a fault in hatsolver. Set HATSOLVER_DEBUG=1 for a traceback to report.",
        )


def _flush_output() -> None:
    """If printing has failed, this fails again, and can say which file it was."""
    try:
        sys.stdout.flush()
    except OSError as error:
        _discard_output()
        if _is_closed_pipe(error):
            raise
        raise InputError(f"cannot write standard output: {error.strerror}") from None


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls writing to one an invalid argument, and unlike a bad path names no file."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _leave_closed_pipe() -> NoReturn:
    """The reader has all it wants."""
    _discard_output()
    sys.exit(ExitStatus.CLOSED_PIPE)


def _discard_output() -> None:
    """Keep the interpreter's last flush from complaining."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(status: ExitStatus, *lines: str) -> None:
    tell(*lines)
    sys.exit(status)
