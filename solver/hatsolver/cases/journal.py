"""What a case split has found so far: one line a case, with the proofs in files."""

import json
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import zstandard

from hatmodels import fields
from hatmodels.answers.refutation import Proof
from hatmodels.encodings.cases import Case
from hatmodels.encodings.numbering import Numbering
from hatmodels.errors import InputError
from hatmodels.games.game import Game
from hatmodels.records import as_json, read_record
from hatsolver.check.clauses.cases import check_cases
from hatsolver.check.rejection import Rejected
from hatsolver.files.writing import write_text
from hatsolver.saving.refutations import MAX_INLINE_BYTES, beside, name_by_content
from hatsolver.store.index import INDEX


class Journal:
    """A line that is torn, or whose proof is gone or changed, is passed over."""

    def __init__(self, folder: Path, name: str, game: Game) -> None:
        self.path = folder / "cases" / f"{name}.jsonl"
        # The store names its proofs the same way, so the finished result takes no more room.
        self._stem = folder / "proofs" / "proof"
        self._index = folder / INDEX
        self._numbering = Numbering(game)
        self._found: dict[Case, str | list[Case]] = {}
        if folder.exists() and not os.access(folder, os.W_OK):
            raise InputError(
                f"the store {folder} is read-only, and split must keep its cases there"
            )
        try:
            folder.mkdir(mode=0o700, exist_ok=True)
            for path in (self.path, self._stem):
                path.parent.mkdir(exist_ok=True)
            lines = self.path.read_bytes().splitlines() if self.path.exists() else []
        except OSError as error:
            raise InputError(f"cannot open the cases in {folder}: {error.strerror}") from None
        self.resumed = bool(lines)
        for line in lines:
            with suppress(ValueError, RecursionError, InputError, Rejected):
                self._read(json.loads(line))

    def _read(self, value: object) -> None:
        entry = fields.mapping(value, "the line")
        case = self._cases([entry["case"]])[0] if entry.get("case") else Case((), ())
        if "proof" in entry:
            self._found[case] = fields.text(entry["proof"], "proof")
            return
        parts = self._cases(entry.get("parts"))
        if parts and all(set(part.literals) > set(case.literals) for part in parts):
            self._found[case] = parts

    def _cases(self, listed: object) -> list[Case]:
        cases = [read_record(Case, each) for each in fields.sequence(listed, "the cases")]
        check_cases(self._numbering, cases)
        return cases

    def finding(self, case: Case) -> Proof | list[Case] | None:
        found = self._found.get(case)
        if not isinstance(found, str):
            return found
        with suppress(OSError, ValueError):
            if (path := self._stem.with_name(found)).is_file():
                with path.open("rb") as file:
                    return _held(path) if name_by_content(self._stem, file) == found else None
        return None

    def _keep(self, proof: Proof) -> Path:
        written = beside(self._stem, self._index)(replace(proof, large=True))
        return self._stem.with_name(written["file"])

    def held(self, proof: Proof) -> Proof:
        """A proof that needs no line, in the form that a result holds it."""
        return _held(self._keep(proof))

    def add(self, case: Case, found: Proof | list[Case]) -> Proof | list[Case]:
        """Returns the finding as it is kept. A proof is on disk before a line names it."""
        entry: dict[str, object] = {"case": as_json(case) if case.literals else None}
        if isinstance(found, Proof):
            path = self._keep(found)
            entry["proof"], found = path.name, _held(path)
        else:
            entry["parts"] = list(map(as_json, found))
        try:
            if not self.path.exists():
                write_text(self.path, "", like=self._index)
            with self.path.open("a") as journal:
                journal.write(f"\n{json.dumps(entry)}")  # after a torn line, too
        except OSError as error:
            raise InputError(f"cannot write {self.path}: {error.strerror}") from None
        return found


def _held(path: Path) -> Proof:
    """A small proof as bytes, which go into the JSON, and a large one as its file."""
    with suppress(zstandard.ZstdError), zstandard.open(path, "rb") as file:
        if len(file.read(MAX_INLINE_BYTES + 1)) <= MAX_INLINE_BYTES:
            return Proof(path.read_bytes())
    return Proof(path)
