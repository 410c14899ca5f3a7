"""The `--save` of a command that works through many games."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from hatsolver.cli.lines import tell
from hatsolver.files.writing import (
    holds_something,
    is_stream,
    new_file,
    opened,
    replacing,
    writing,
)

Merge = Callable[[Path, BinaryIO], Iterable[bytes]]


class WouldLoseError(Exception):
    """The new file must not take the older one's place. The message says why."""


class Draft:
    """A file that grows game by game, so that even a run that is killed keeps what it finished.

    It has a name of its own until it is whole, so that an older file survives. Given the path of
    that file, `merge` turns the draft into what replaces it, or raises WouldLoseError.
    """

    def __init__(self, target: Path, merge: Merge = lambda _, draft: draft) -> None:
        self.target = self._path = target
        self._merge = merge
        self._file: BinaryIO | None = None

    @property
    def is_empty(self) -> bool:
        return self._file is None

    def add(self, text: str) -> None:
        """All of it, or on a full disk none, and then nothing more."""
        if self._file and self._file.closed:
            return
        with writing(self.target):
            self._file = file = self._file or self._open()
            size = None if self._path == self.target else file.tell()
            try:
                file.write(text.encode())
                file.flush()
            except OSError:
                with suppress(OSError):
                    file.close()
                if size is not None:
                    os.truncate(self._path, size)
                raise

    def _open(self) -> BinaryIO:
        if not is_stream(target := self.target):
            self._path = new_file(target.with_stem(f"{target.stem}.partial"), like=target)
            with suppress(OSError):  # with no older file, it can be followed under its last name
                target.hardlink_to(self._path)
        return opened(self._path)

    def close(self, whole: bool) -> None:
        if self._file is None:
            return
        self._file.close()
        if self._path == self.target:
            return
        try:
            with writing(self.target):
                if not (self.target.exists() and self.target.samefile(self._path)):
                    self._replace(whole)
                self._path.unlink()
        except WouldLoseError as why:
            tell(f"{self.target} is left as it was, since {why}; the new rows are in {self._path}")

    def _replace(self, whole: bool) -> None:
        if (has_older := holds_something(self.target)) and not whole:
            raise WouldLoseError("this run is not complete")
        with self._path.open("rb") as draft, replacing(self.target) as file:
            file.writelines(self._merge(self.target, draft) if has_older else draft)
