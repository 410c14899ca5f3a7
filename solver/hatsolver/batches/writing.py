"""The outcomes of a batch as JSON Lines, as CSV, or as a table with a summary."""

import csv
import io
import json
import math
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from hatmodels.answers.verdicts import Evidence, Verdict
from hatmodels.errors import InputError
from hatmodels.games.game import Game
from hatmodels.games.variants import Goal
from hatmodels.words import counted, one_line
from hatsolver.answers.result import HatNumber, Result
from hatsolver.batches.outcome import Outcome
from hatsolver.files.spreadsheets import safe_cell
from hatsolver.readers.fields.rule_options import from_text
from hatsolver.saving.refutations import ProofWriter, in_full
from hatsolver.saving.results import to_json
from hatsolver.wording.games import edge_count, one_way_sight, other_rules

_RULES = ("guesses", "proper", "supply", "distinct", "goal", "in_turn")
# These come after the columns that programs may know by position.
_LAST_RULES = ("where", "passing", "color_names", "chances", "answers")
_NUMERIC = ("line", "seconds", "players", "edges")
_WIDEST_CELL = 200


@dataclass(frozen=True)
class JsonLines:
    write_proof: ProofWriter = in_full

    def heading(self) -> None:
        return None

    def line(self, outcome: Outcome) -> str:
        data: dict[str, Any] = {"line": outcome.line, "input": outcome.input}
        data["label"] = outcome.label
        if outcome.result is None:
            return json.dumps(data | {"error": outcome.error})
        if outcome.expected is not None:
            data |= {"expected": outcome.expected, "contradicted": outcome.contradicted}
        if outcome.stored:
            data["stored"] = True
        return json.dumps(data | to_json(outcome.result, self.write_proof))


class Csv:
    """It has every rule in a column, so it reads back as the same batch."""

    def __init__(self, number: bool) -> None:
        game_and_answer = [*_RULES, "low", "high"] if number else ["colors", *_RULES, "verdict"]
        self._columns = ["line", "input", "label", *game_and_answer]
        self._columns += ["evidence", "method", "seconds", "expected", "reason", "error"]
        self._columns += _LAST_RULES

    def heading(self) -> str:
        return ",".join(self._columns)

    def line(self, outcome: Outcome) -> str:
        cells, text = _cells(outcome), io.StringIO()
        row = {name: one_line(cells.get(name, "")) for name in self._columns}
        # A label is a note, and may have several lines.
        row["label"] = "\n".join(map(one_line, cells.get("label", "").splitlines()))
        csv.writer(text).writerow(map(safe_cell, row.values()))
        return text.getvalue().removesuffix("\r\n")


class TextTable:
    """Rows are printed as they come, so the widths are fixed, and a long cell pushes the rest."""

    def __init__(self, number: bool) -> None:
        self._widths = {"line": 5, "input": 12}
        self._widths |= {"number": 8} if number else {"colors": 6, "verdict": 7}
        self._widths |= {"evidence": 11, "seconds": 7, "method": 24}
        self._widths |= {"players": 7, "edges": 5, "notes": 0}

    def heading(self) -> str:
        return self._aligned({name: name for name in self._widths})

    def line(self, outcome: Outcome) -> str:
        cells, found = _cells(outcome), outcome.result
        if found is None:
            cells["verdict"] = cells["number"] = "error"
        else:
            cells["seconds"] = f"{found.seconds:.2f}"
        if isinstance(found, HatNumber):
            cells["number"] = answer_text(found)
        notes = [outcome.label]
        if game := outcome.game:
            cells["colors"] = _counts(game.colors, ",")
            cells |= {"players": str(game.size), "edges": str(edge_count(game))}
            chances = ",".join(map(str, game.chances or ()))
            notes += [one_way_sight(game), chances and f"chances {chances}", *other_rules(game)]
        notes.append(f"EXPECTED {outcome.expected}" if outcome.contradicted else None)
        notes += [cells.get("reason"), outcome.error]
        return self._aligned(cells | {"notes": "; ".join(filter(None, notes))})

    def _aligned(self, cells: dict[str, str]) -> str:
        padded = (
            f"{one_line(cells.get(name, '')):{'>' if name in _NUMERIC else '<'}{width or ''}}"
            for name, width in self._widths.items()
        )
        return "  ".join(padded).rstrip()


Writer = JsonLines | Csv | TextTable


@dataclass
class Summary:
    answers: Counter[tuple[float, str]] = field(default_factory=Counter)  # by (rank, words)
    methods: Counter[str] = field(default_factory=Counter)
    errors: int = 0
    faults: int = 0
    undecided: int = 0
    contradicted: int = 0
    stored: int = 0

    def add(self, outcome: Outcome) -> None:
        found = outcome.result
        if found is None:
            self.errors += 1
            self.faults += outcome.internal
            return
        self.undecided += not outcome.decided
        self.contradicted += outcome.contradicted
        self.stored += outcome.stored
        if isinstance(found, HatNumber):
            exact = (found.low, f"with hat number {found.low}")
            self.answers[exact if found.exact else (math.inf, "open")] += 1
        elif found.obstruction:
            self.answers[len(Verdict), "proved to have none of that form"] += 1
        else:
            self.answers[list(Verdict).index(found.verdict), found.verdict.value] += 1
            if outcome.decided:
                self.methods[found.method.partition("+")[0]] += 1

    def counts(self) -> str:
        counts = [f"{count:,} {answer}" for (_, answer), count in sorted(self.answers.items())]
        return ", ".join([*counts, counted(self.errors, "error")] if self.errors else counts)

    def lines(self, seconds: float) -> list[str]:
        games = counted(self.answers.total() + self.errors, "game")
        lines = [f"{games} in {seconds:.1f} s: {self.counts()}"]
        if self.methods:
            most = (f"{name} {count:,}" for name, count in self.methods.most_common())
            lines.append(f"Decided by: {', '.join(most)}")
        if self.stored:
            lines.append(f"From the store, checked again: {self.stored:,}")
        if self.contradicted:
            lines.append(f"Not as expected: {self.contradicted:,}")
        return lines


def answer_text(found: Result | HatNumber) -> str:
    if isinstance(found, Result):
        return found.verdict.value
    return str(found.low) if found.exact else f"{found.low}..{found.high or ''}"


def _cells(outcome: Outcome) -> dict[str, str]:
    found = outcome.result
    cells: dict[str, object] = {"line": outcome.line, "label": outcome.label}
    cells["input"] = outcome.input if outcome.game else outcome.input[:_WIDEST_CELL]
    cells |= {"expected": outcome.expected, "error": outcome.error}
    if outcome.game:
        cells |= _rule_cells(outcome.game)
    if found is not None:
        cells |= {"seconds": f"{found.seconds:.4f}", "reason": found.reason}
    if isinstance(found, Result):
        cells |= {"verdict": found.verdict.value, "evidence": found.evidence.value}
        cells["method"] = found.obstruction.name if found.obstruction else found.method
    elif found is not None:
        ends = found.results
        weakest = max((end.evidence for end in ends), key=list(Evidence).index, default="none")
        cells |= {"low": found.low, "high": found.high, "evidence": weakest}
        cells["method"] = " / ".join(end.method for end in ends)
    return {name: str(value) for name, value in cells.items() if value is not None}


def _rule_cells(game: Game) -> dict[str, object]:
    names = game.color_names
    named = names and len(set(game.colors)) == 1 and len(names) == game.colors[0] > 1
    named = named and _reads_back("colors", ",".join(names or ()), list(names or ()))
    cells: dict[str, object] = {
        "colors": ",".join(names) if names and named and not game.supply else _counts(game.colors),
        "guesses": _counts(game.guesses),
        "goal": game.goal,
        "where": game.where,
        "answers": game.answers and json.dumps(game.answers),
    }
    if game.chances:
        chances = enumerate(game.chances)
        pairs = {game.color_name(color): chance for color, chance in chances}
        text = ",".join(f"{name}={chance}" for name, chance in pairs.items())
        if _reads_back("colors", text, pairs):
            cells["colors"] = text
        else:
            cells["chances"] = json.dumps(list(map(str, game.chances)))
    if names and (game.where or game.goal_kind is Goal.EXPRESSION):
        cells["color_names"] = json.dumps(names)  # the expressions mean nothing without them
    if game.supply is not None:
        bag = {game.color_name(color): hats for color, hats in enumerate(game.supply)}
        text = ",".join(f"{name}={hats}" for name, hats in bag.items())
        is_named = names and _reads_back("supply", text, bag)
        cells["supply"] = text if is_named else " ".join(map(str, game.supply))
    flags = {"proper": game.proper, "distinct": game.distinct, "in_turn": game.in_turn}
    flags["passing"] = game.rules()["passing"]
    return cells | {name: "yes" if flag else "no" for name, flag in flags.items()}


def _reads_back(rule: str, text: str, value: object) -> bool:
    """Colors named 1, 2 and 3 would be read as counts, so such names are left out."""
    with suppress(InputError):
        return bool(from_text(rule, text) == value)
    return False


def _counts(counts: tuple[int, ...], between: str = " ") -> str:
    """One count if all are equal. CSV has spaces between, as 2,3 could be taken for a decimal."""
    return between.join(map(str, counts[:1] if len(set(counts)) == 1 else counts))
