"""`batch --save`: the rows as they come, and in the end the stronger of each and an older one."""

import csv
import io
import json
import math
from collections.abc import Container, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from hatmodels.answers.verdicts import Evidence
from hatmodels.errors import InputError, TooLargeError, quoted
from hatmodels.words import counted
from hatsolver.api.keeping import best_of
from hatsolver.batches.outcome import Outcome
from hatsolver.batches.writing import Csv, JsonLines
from hatsolver.cli.drafts import Draft, WouldLoseError
from hatsolver.cli.lines import tell
from hatsolver.files.syntax import parse_json
from hatsolver.saving.merging import question
from hatsolver.saving.refutations import beside
from hatsolver.verifying.rows import contradicts

Cells = dict[str, str]

_AS_ASKED = ("line", "input", "label", "expected")
_OF_THE_ROW = (*_AS_ASKED, "contradicted", "stored")
_ANSWER = ("verdict", "low", "high", "evidence", "method", "seconds", "reason", "error")
_MARK = "\ufeff"  # Excel takes CSV for UTF-8 only after this


class Saver:
    def __init__(self, path: Path, number: bool) -> None:
        is_csv = path.suffix.lower() == ".csv"
        self._writer = Csv(number) if is_csv else JsonLines(beside(path))
        self._draft = Draft(path, _spared_csv if is_csv else _merged_json)

    def add(self, outcome: Outcome) -> None:
        heading = self._draft.is_empty and self._writer.heading()
        line = f"{self._writer.line(outcome)}\n"
        self._draft.add(f"{_MARK}{heading}\n{line}" if heading else line)

    def close(self, whole: bool) -> None:
        self._draft.close(whole)


def _merged_json(path: Path, draft: BinaryIO) -> Iterator[bytes]:
    places, answered, place, kept = dict[str, list[int]](), set[str](), 0, 0
    with path.open("rb") as older:
        for line in older:
            with suppress(InputError, TooLargeError):
                earlier = parse_json(line.decode(errors="replace"), path)
                places.setdefault(question(earlier), []).append(place)
                answered.add(str(earlier.get("input")))
            place += len(line)
        for line in draft:
            best = new = json.loads(line)
            try:
                asked = question(new)
            except (InputError, TooLargeError):  # an error, or a hat number with neither end
                _refuse_to_forget(new["input"], answered)
                asked = ""
            for place in places.get(asked, ()):
                older.seek(place)
                earlier = json.loads(older.readline().decode(errors="replace"))
                earlier = {name: earlier[name] for name in earlier if name not in _OF_THE_ROW}
                best = best_of(earlier, best, path.parent)
            if best is not new:
                kept += 1
                best = {name: new[name] for name in _AS_ASKED if name in new} | dict(best)
                best |= {"contradicted": contradicts(best)} if "expected" in best else {}
            yield f"{json.dumps(best)}\n".encode()
    if kept:
        tell(f"{path} keeps its stronger answer for {counted(kept, 'row')}")


def _spared_csv(path: Path, draft: BinaryIO) -> Iterator[bytes]:
    """A row of CSV cannot be checked, so none is carried over. Both files stay instead."""
    answers: dict[str, list[Cells]] = {}
    with path.open("rb") as older, suppress(csv.Error):
        for row in _rows(older):
            if row.get("evidence") in tuple(Evidence):
                answers.setdefault(row.get("input", ""), []).append(row)
    lines = draft.readlines()
    for new in _rows(io.BytesIO(b"".join(lines))):
        if new["error"]:
            _refuse_to_forget(new["input"], answers)
        elif any(_is_stronger(earlier, new) for earlier in answers.get(new["input"], ())):
            raise WouldLoseError(f"it has a stronger answer for {quoted(new['input'])}")
    yield from lines


def _refuse_to_forget(graph: str, answered: Container[str]) -> None:
    if graph in answered:
        raise WouldLoseError(f"it has an answer for {quoted(graph)}, and this run has none")


def _rows(file: BinaryIO) -> Iterator[Cells]:
    csv.field_size_limit(1 << 30)  # a cell may hold a large graph
    return csv.DictReader(io.TextIOWrapper(file, "utf-8-sig", "replace", newline=""), restval="")


def _is_stronger(earlier: Cells, new: Cells) -> bool:
    """Whether it has the same rules, and better evidence or a narrower end."""
    rules = (name for name in new if name not in (*_OF_THE_ROW, *_ANSWER))
    if any(earlier.get(name, "") != new[name] for name in rules):
        return False
    with suppress(KeyError, ValueError):  # the older row is of another kind, or has been edited
        old, own = (_strength(row, is_number="low" in new) for row in (earlier, new))
        return old[0] > own[0] or old[1] > own[1] or (old[:2] == own[:2] and old[2] > own[2])
    return False


def _strength(row: Cells, is_number: bool) -> tuple[float, float, int]:
    low, high = (int(row["low"]), -float(row["high"] or math.inf)) if is_number else (0, 0)
    return low, high, -list(Evidence).index(Evidence(row["evidence"]))
