"""One row of a batch: its label, what it expects, and the games that it asks for."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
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
from hatsolver.readers.fields.game_fields import FIELDS, holds_game, read_fields
from hatsolver.readers.fields.rule_options import Arguments, for_hat_number, from_text, overridden
from hatsolver.readers.fields.sight_fields import SIGHT, read_sight
from hatsolver.saving import graph6

_VERDICTS = {
    **dict.fromkeys(["win", "wins", "won", "winning", "yes", "true"], Verdict.WIN),
    **dict.fromkeys(["lose", "loses", "lost", "loss", "losing", "no", "false"], Verdict.LOSE),
}
_SWEEP = re.compile(
    r"([0-9]{1,9}) *(?:\.{2,3}|[-\N{EN DASH}\N{HORIZONTAL ELLIPSIS}]) *([0-9]{1,9})"
)


def game_arguments(given: Mapping[str, Any]) -> Arguments:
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

    def rows(self, line: int, given: Mapping[str, Any]) -> Iterator[Row]:
        """One for each number of colors. `given` has the fields that `columns` found."""
        written = [given[key] for key in ("graph", "edges") if isinstance(given.get(key), str)]
        text = next(filter(None, map(str.strip, written)), "")
        label = None if given.get("label") is None else str(given["label"]).strip() or None
        try:
            graph, rules = self._read(given)
            if is_blank(text) or _says_less(text, given, graph):
                size = len(graph.players)
                text = graph6.encode(graph) if size < 63 else f"{size} players"
            text = str(given.get("input", text))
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

    def _read(self, given: Mapping[str, Any]) -> tuple[SightGraph, Arguments]:
        own = {name: value for name, value in given.items() if name in FIELDS.values()}
        if all(own.get(key) is None for key in SIGHT):
            raise InputError("the row has no graph")
        if self.number:
            own.pop("colors", None)
        graph, rules = read_fields(_with_sweep(own))
        is_whole_game = holds_game(own) and rules.keys() & {"colors", "supply"}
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


def _says_less(text: str, given: Mapping[str, Any], graph: SightGraph) -> bool:
    """Whether other fields changed the sight, so that the text would read back as another game."""
    has_others = bool(given.keys() & {"players", "arcs"})
    return has_others and read_sight({"edges": text}).sees != graph.sees


def _with_sweep(given: Mapping[str, Any]) -> Mapping[str, Any]:
    """The same fields, but that colors such as "2..5" become a range."""
    colors = given.get("colors")
    if not (isinstance(colors, str) and (sweep := _SWEEP.fullmatch(colors.strip()))):
        return given
    if not 1 <= int(sweep[1]) <= int(sweep[2]) <= MAX_COLORS:
        raise InputError(f"colors {quoted(colors)}: a sweep goes upward from 1 or more, as 2..5")
    return {**given, "colors": range(int(sweep[1]), int(sweep[2]) + 1)}
