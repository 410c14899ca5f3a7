"""One row of a batch: its label, what it expects, and the games that it asks for."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import Any

from hatmodels.answers.verdicts import Verdict
from hatmodels.errors import InputError, quoted
from hatmodels.games.game import Game
from hatmodels.games.goals import is_expression, texts_of
from hatmodels.graphs.graph import SightGraph
from hatmodels.limits import MAX_COLORS
from hatsolver.answers.ranges import check_has_number
from hatsolver.batches.outcome import Row
from hatsolver.readers.field_values import as_count, is_blank
from hatsolver.readers.fields.game_fields import (
    FIELDS,
    by_field,
    graph_and_rules,
    holds_game,
    with_its_graph,
)
from hatsolver.readers.fields.rule_options import Arguments, for_hat_number, from_text, overridden
from hatsolver.readers.fields.sight_fields import SIGHT, read_sight
from hatsolver.saving import graph6

# A game's fields, and those that only a row has.
HEADINGS = {
    **FIELDS,
    **{"color": "colors", "guess": "guesses", "input": "graph"},
    **{"label": "label", "name": "name", "id": "id", "title": "id"},
    **dict.fromkeys(["n", "order"], "order"),
    **dict.fromkeys(["expected", "expectedverdict", "expect", "verdict"], "expected"),
    **dict.fromkeys(["hatnumber", "expectednumber", "number"], "hat_number"),
}
_VERDICTS = {
    **dict.fromkeys(["win", "wins", "won", "winning", "yes", "true"], Verdict.WIN),
    **dict.fromkeys(["lose", "loses", "lost", "loss", "losing", "no", "false"], Verdict.LOSE),
}
_SWEEP = re.compile(
    r"([0-9]{1,9}) *(?:\.{2,3}|[-\N{EN DASH}\N{HORIZONTAL ELLIPSIS}]) *([0-9]{1,9})"
)


def game_arguments(given: dict[str, Any]) -> Arguments:
    """Text is read as on the command line. The colors may become a range, for a sweep."""
    return {
        name: from_text(name, value) if isinstance(value, str) else value
        for name, value in _with_sweep(given).items()
    }


@dataclass(frozen=True)
class Defaults:
    """The rules for rows that give none of their own. They never touch a whole, saved game."""

    arguments: Arguments
    number: bool = False
    noticed: set[str] = field(default_factory=set)  # the keys that were taken for notes

    @property
    def need_colors(self) -> bool:
        return not self.number and not self.arguments.keys() & {"colors", "supply"}

    def refuse_nonsense(self) -> None:
        """Report once what would be wrong in every row, by trying the rules on one player."""
        arguments: Arguments = {"colors": MAX_COLORS} if "supply" not in self.arguments else {}
        arguments |= self.arguments
        colors, guesses = arguments.get("colors"), arguments.get("guesses")
        if isinstance(colors, range):
            if not colors:
                raise InputError(f"the sweep of colors is empty: {quoted(colors)}")
            arguments["colors"] = colors = colors[-1]
        if isinstance(colors, int | None) and isinstance(guesses, int | None):
            # An expression has a meaning only with the players of a row.
            named = filterfalse(is_expression, texts_of(arguments.get("goal", ()), "goal"))
            goals = [re.sub("[1-9][0-9]*", "1", goal) for goal in named]
            arguments |= {"goal": goals, "where": None}
            game = Game("K1", **arguments)
            if self.number:
                check_has_number(game)

    def rows(self, line: int, item: Any) -> Iterator[Row]:
        """One for each number of colors. The item is a graph, a game, or the fields of a row."""
        item = item if isinstance(item, Mapping) else {"graph": item}
        text, label = _as_written(item), None
        try:
            given = self._fields(item)
            text = _as_written(given)
            labels = (str(given[key]).strip() for key in ("label", "name", "id") if key in given)
            label = next(filter(None, labels), None)
            graph, rules = self._read(given)
            if is_blank(text) or _says_less(text, given, graph):
                size = len(graph.players)
                text = graph6.encode(graph) if size < 63 else f"{size} players"
            if holds_game(given):
                text = str(item.get("input", text))  # as an earlier batch printed it
            expected = self._expected(given)
        except InputError as error:
            yield Row(line, text, label, error=str(error))
            return
        colors = rules.pop("colors", None)
        for each in colors if isinstance(colors, range) else [colors]:
            try:
                game = Game(graph, each, **rules)
                if self.number:
                    check_has_number(game)
            except InputError as error:
                yield Row(line, text, label, error=str(error))
            else:
                yield Row(line, text, label, game, expected)

    def _fields(self, item: Mapping[str, Any]) -> dict[str, Any]:
        given = by_field(with_its_graph(item), HEADINGS, self.noticed)
        if "name" in given and given.keys().isdisjoint(SIGHT):
            given["graph"] = given.pop("name")
        # Edges alone leave out a player who has none. Beside a family, `n` may be its parameter.
        if "graph" not in given:
            given.setdefault("nodes", given.get("order"))
        if item.get("low_result") or item.get("high_result"):  # a hat number has no colors
            given.setdefault("colors", self.arguments.get("colors"))
        return given

    def _read(self, given: Mapping[str, Any]) -> tuple[SightGraph, Arguments]:
        own = {name: value for name, value in given.items() if name in FIELDS.values()}
        if self.number:
            own.pop("colors", None)
        graph, rules = graph_and_rules(_with_sweep(own))
        is_whole_game = holds_game(given) and rules.keys() & {"colors", "supply"}
        if not is_whole_game:
            rules = overridden(self.arguments, rules)
        return graph, for_hat_number(rules, graph) if self.number else rules

    def _expected(self, given: Mapping[str, Any]) -> Verdict | int | None:
        names = ("hat_number", "expected") if self.number else ("expected",)
        value = next((given[name] for name in names if not is_blank(given.get(name))), "")
        text = str(value).strip().lower()
        if text in ("", "?", "unknown", "open") or (self.number and text in _VERDICTS):
            return None
        if self.number and isinstance(count := as_count(text), int):
            return count
        if text not in _VERDICTS:
            wanted = "a hat number" if self.number else "win or lose"
            hint = "; a hat number needs --number" if text.isdigit() else ""
            raise InputError(f"expected is {quoted(text)}, not {wanted}{hint}")
        return _VERDICTS[text]


def _as_written(given: Mapping[str, Any]) -> str:
    texts = (given[key].strip() for key in ("graph", "edges") if isinstance(given.get(key), str))
    return next(filter(None, texts), "")


def _says_less(text: str, given: Mapping[str, Any], graph: SightGraph) -> bool:
    """Whether other fields changed the sight, so that the text would read back as another game."""
    has_others = bool(given.keys() & {"players", "arcs"})
    return has_others and read_sight({"edges": text}).sees != graph.sees


def _with_sweep(given: dict[str, Any]) -> dict[str, Any]:
    """The same fields, but that colors such as "2..5" become a range."""
    colors = given.get("colors")
    if not (isinstance(colors, str) and (sweep := _SWEEP.fullmatch(colors.strip()))):
        return given
    if not 1 <= int(sweep[1]) <= int(sweep[2]) <= MAX_COLORS:
        raise InputError(f"colors {quoted(colors)}: a sweep goes upward from 1 or more, as 2..5")
    return {**given, "colors": range(int(sweep[1]), int(sweep[2]) + 1)}
