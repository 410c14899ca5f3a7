"""Print a batch's outcomes as they come, under a progress bar if there is a terminal."""

import sys
import time
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from hatmodels.errors import InputError
from hatsolver.batches.outcome import Outcome
from hatsolver.batches.writing import Summary, TextTable, Writer, answer_text
from hatsolver.cli.batch_saving import Saver
from hatsolver.cli.lines import tell
from hatsolver.cli.printing.progress import ProgressLine
from hatsolver.cli.signals import interruptions
from hatsolver.cli.status import ExitStatus
from hatsolver.processes.progress import BatchState

_BAR_WIDTH = 24


class Printer(ProgressLine):
    def __init__(self, writer: Writer, save: Path | None, number: bool) -> None:
        super().__init__()
        self._writer, self._saver = writer, save and Saver(save, number)
        self._summary = Summary()
        self._last_line: int | None = None
        self._state: BatchState | None = None

    def batch(self, state: BatchState) -> None:
        self._state = state
        bar = "#" * (_BAR_WIDTH * state.finished // max(state.read, 1))
        games = f"{state.finished:,} of {state.read:,} games"
        self.begin(f"[{bar:{_BAR_WIDTH}}] {games}{'' if state.all_read else ' read so far'}")

    def follow(self, outcomes: Generator[Outcome, None, None], began: float) -> ExitStatus:
        whole = False
        try:
            with self, closing(outcomes):
                try:
                    for outcome in outcomes:
                        self._deliver([outcome])
                except (KeyboardInterrupt, InputError, OSError):
                    self._deliver(self._state.held_back() if self._state else [])
                    raise
            whole = self._state is not None and self._state.all_read
        finally:
            if self._saver:
                with interruptions.held():
                    self._saver.close(whole)
        if isinstance(self._writer, TextTable) and self._last_line is not None:
            print("", *self._summary.lines(time.monotonic() - began), sep="\n")
        if not whole:
            tell(f"out of total time: the input after line {self._last_line or 0} was not read")
        return self._status(cut_short=not whole)

    def _deliver(self, outcomes: list[Outcome]) -> None:
        """Save first, since the terminal may be gone, and print even if saving fails."""
        with interruptions.held():
            try:
                for outcome in outcomes:
                    if self._saver:
                        self._saver.add(outcome)
            finally:
                for outcome in outcomes:
                    with self.cleared():
                        self._print(outcome)

    def _print(self, outcome: Outcome) -> None:
        first, self._last_line = self._last_line is None, max(self._last_line or 0, outcome.line)
        self._summary.add(outcome)
        text = self._writer.line(outcome)
        if first and (heading := self._writer.heading()):
            text = f"{heading}\n{text}"
        print(text, flush=True)
        if isinstance(self._writer, TextTable) and sys.stdout.isatty() and sys.stderr.isatty():
            return  # the table has said it, on the same screen
        if outcome.error:
            tell(f"line {outcome.line}: {outcome.error}")
        if outcome.contradicted and outcome.result is not None:
            found = answer_text(outcome.result)
            tell(f"line {outcome.line}: {outcome.input} is {found}, expected {outcome.expected}")

    def _status(self, cut_short: bool) -> ExitStatus:
        summary = self._summary
        ranked = (
            (summary.faults, ExitStatus.INTERNAL_ERROR),
            (summary.contradicted, ExitStatus.REJECTED),
            (summary.errors, ExitStatus.BAD_INPUT),
            (summary.undecided or cut_short, ExitStatus.UNDECIDED),
        )
        return next((status for applies, status in ranked if applies), ExitStatus.ANSWERED)
