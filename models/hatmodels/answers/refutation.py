"""A refutation: a tree of named steps, some with a clausal proof attached."""

import io
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO, Self

from hatmodels.records import as_json, read_record

Details = Mapping[str, Any]  # only what JSON can hold


@dataclass(eq=False)
class Proof:
    """Binary LRAT, compressed with Zstandard: the bytes if they are few, or else their file.

    Attributes:
        source: The bytes or the file. None in a saved file that leaves the proof out.
        keeper: A temporary file lasts as long as this.
        large: Whether it is saved as a file. One that is a file is, and so are its bytes.
    """

    source: bytes | Path | None = field(repr=False)
    keeper: object = field(default=None, repr=False)
    large: bool = field(default=False, repr=False)

    def __post_init__(self) -> None:
        if isinstance(self.source, Path):
            self.source, self.large = self.source.absolute(), True  # the current folder may change

    def __reduce__(self) -> tuple[type["Proof"], tuple[object, ...]]:
        """A pickle or a copy holds the bytes, since it may outlive the file."""
        source = self.source
        if isinstance(source, Path) and source.is_file():
            source = source.read_bytes()
        return Proof, (source, None, self.large)

    def open(self) -> BinaryIO:
        """The compressed bytes, as a file to read."""
        if self.source is None:
            raise FileNotFoundError("it was left out of the file; solve the game again")
        return io.BytesIO(self.source) if isinstance(self.source, bytes) else self.source.open("rb")


@dataclass(frozen=True, kw_only=True)
class Step(ABC):
    """One reason why a game loses, or why its score is bounded. See `hatsolver.check.registry`.

    A step does not hold its game: the checker works that out from the step above. The fields
    that a subclass adds are saved under their own names, so those never change either.

    Attributes:
        parts: The refutations of the games that this step leads to.
        proof: The clausal proof, for a step that rests on one.
    """

    parts: tuple["Step", ...] = ()
    proof: Proof | None = None

    @property
    @abstractmethod
    def name(self) -> str:
        """The name in saved files, which never changes."""

    @property
    def details(self) -> Details:
        """The step's own fields, as a saved file has them."""
        return dict(as_json(self))

    @classmethod
    def read(cls, details: Details) -> Self:
        """The step with these details. Only their form is tested, with InputError."""
        return read_record(cls, details)

    def walk(self) -> Iterator["Step"]:
        """This step and all below it."""
        yield self
        for part in self.parts:
            yield from part.walk()

    def proofs(self) -> list[Proof]:
        """The clausal proofs of this step and of all below it."""
        return [step.proof for step in self.walk() if step.proof is not None]

    def with_proofs(self, change: Callable[[Proof], Proof]) -> Self:
        """The same tree, with each proof replaced."""
        parts = tuple(part.with_proofs(change) for part in self.parts)
        return replace(self, parts=parts, proof=self.proof and change(self.proof))
