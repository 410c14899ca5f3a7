"""What a job says about its work, and who is told."""

from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Protocol, Self


@dataclass(frozen=True)
class Progress:
    """What a search yields after each slice of its work."""

    activity: str
    effort: float = 0.0  # the slice's work, in seconds of a typical machine
    score: tuple[int, int] | None = None  # for a watcher: the most deals won so far, and all deals
    promise: float = 1.0  # above 0 and up to 1: how much of its weight the search still deserves


class BatchState(Protocol):
    read: int
    finished: int
    all_read: bool

    def held_back(self) -> list[Any]:
        """The outcomes that wait for an earlier row."""


class Watcher:
    """Is told how the work inside its `with` block is going. This one ignores it all.

    That is how a command shows progress, though the function that it calls has no such parameter.
    """

    def __enter__(self) -> Self:
        self._token = _current.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)

    def begin(self, heading: str) -> None:
        """A new stage of the work starts."""

    def lane(self, lane: int, progress: Progress) -> None:
        """A lane has finished a slice."""

    def batch(self, state: BatchState) -> None:
        """A batch is still running."""


_current: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def watcher() -> Watcher:
    return _current.get() or Watcher()
