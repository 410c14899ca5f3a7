"""The declarations of a Lean file as they are made, and the lemma files that they need."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.resources import files

from hatmodels.errors import TooLargeError
from hatsolver.exports.lean.boards import MANY_PLAYERS, Board
from hatsolver.exports.lean.syntax import wrapped

STATEMENT = "Statement"


class NotExportableError(TooLargeError):
    """The result may well be true, but the lemmas do not cover one of its steps."""


@contextmanager
def exporting(place: str) -> Iterator[None]:
    """A limit that is met inside is blamed on this step, unless a step below it has the blame."""
    try:
        yield
    except NotExportableError:
        raise
    except TooLargeError as error:
        raise NotExportableError(f"{place} cannot be exported to Lean: {error}") from None


def lemma_file(name: str) -> tuple[list[str], str]:
    """What a file in `lemmas/` imports, which are others or parts of Lean's Std; and its body."""
    lines = (files(__package__) / "lemmas" / f"{name}.lean").read_text("utf-8").splitlines()
    imports = [line.split()[1] for line in lines if line.startswith("import ")]
    return imports, "\n".join(lines[len(imports) :]).strip()


@dataclass
class Source:
    """What follows the statement.

    Attributes:
        may_compile: Whether a long proof may be checked by compiled code.
        compiles: Whether one is.
        libraries: The parts of Lean's Std to import.
        lemmas: The lemma files that are needed, each after those that it imports.
        declarations: The games, data and theorems of this result.
    """

    may_compile: bool = False
    compiles: bool = False
    libraries: list[str] = field(default_factory=list)
    lemmas: dict[str, str] = field(default_factory=dict)
    declarations: list[str] = field(default_factory=list)
    _games: dict[str, str] = field(default_factory=dict)
    _theorems: dict[tuple[str, str], str] = field(default_factory=dict)
    _counts: Counter[str] = field(default_factory=Counter)

    def use(self, name: str) -> None:
        if name.startswith("Std."):
            self.libraries.append(name)
        elif name != STATEMENT and name not in self.lemmas:
            imports, body = lemma_file(name)
            for needed in imports:
                self.use(needed)
            self.lemmas[name] = body

    def runs_natively(self, work: float, long: int, most: int) -> bool:
        """Whether compiled code is to do this work. The kernel takes the `most`, if it must."""
        if work > most and not self.may_compile:
            raise TooLargeError("its proof is too long for Lean's kernel; --native allows that")
        native = self.may_compile and work > long
        self.compiles |= native
        return native

    def call(self, board: Board, name: str) -> None:
        """The statement has defined this game already."""
        self._games[board.fields()] = name

    def game(self, board: Board) -> str:
        """The name of a game, which is defined if it is new."""
        if len(board.players) > MANY_PLAYERS and "Masks" not in self.lemmas:
            self.use("Masks")
            self.declarations.append("open Masks")
        if (fields := board.fields()) not in self._games:
            self._games[fields] = name = self.name("game")
            self.declarations.append(wrapped(f"def {name} : Game where\n{fields}"))
        return self._games[fields]

    def name(self, stem: str) -> str:
        self._counts[stem] += 1
        return f"{stem}{self._counts[stem]}"

    def data(self, stem: str, kind: str, value: str, *, compiled: bool = False) -> str:
        """Define a value, and return its name. Only what is `compiled` can be run natively."""
        name = self.name(stem)
        keyword = "def" if compiled else "noncomputable def"
        self.declarations.append(wrapped(f"{keyword} {name} : {kind} :=\n  {value}"))
        return name

    def theorem(self, stem: str, claim: str, proof: str) -> str:
        """The name of a claim, which is stated and proved if it is new."""
        if (claim, proof) not in self._theorems:
            self._theorems[claim, proof] = name = self.name(stem)
            self.declarations.append(wrapped(f"theorem {name} : {claim} :=\n  {proof}"))
        return self._theorems[claim, proof]

    def wins(self, board: Board, proof: str) -> str:
        return self.theorem("win", f"{self.game(board)}.Wins", proof)

    def loses(self, board: Board, proof: str) -> str:
        return self.theorem("loss", f"¬ {self.game(board)}.Wins", proof)
