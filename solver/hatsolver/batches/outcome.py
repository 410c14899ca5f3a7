"""What goes into a batch, and what comes out."""

from dataclasses import dataclass

from hatmodels.answers.verdicts import Verdict
from hatmodels.games.game import Game
from hatsolver.answers.result import HatNumber, Result
from hatsolver.verifying.rows import contradicts


@dataclass(frozen=True)
class Row:
    """One question, or the `error` that stands in its place."""

    line: int
    input: str
    label: str | None = None
    game: Game | None = None
    expected: Verdict | int | None = None
    error: str | None = None


@dataclass(frozen=True)
class Outcome(Row):
    """A row with its `result`, which is None where there is an `error`."""

    result: Result | HatNumber | None = None
    stored: bool = False  # it was read from the store, and checked again
    internal: bool = False  # the error is hatsolver's fault, not the row's

    @property
    def decided(self) -> bool:
        """Whether there is a verdict, or an exact hat number."""
        if isinstance(self.result, HatNumber):
            return self.result.exact
        return self.result is not None and self.result.verdict is not Verdict.UNKNOWN

    @property
    def contradicted(self) -> bool:
        """Whether the result rules out what the row expects."""
        found = self.result
        return found is not None and contradicts({**vars(found), "expected": self.expected})
