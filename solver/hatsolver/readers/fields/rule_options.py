"""The options that give a game its rules, as a user types them."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from hatmodels.errors import InputError, faults_in, quoted
from hatmodels.games.arguments import chance
from hatmodels.graphs.graph import SightGraph
from hatmodels.graphs.typed_names import check_color_names, is_range
from hatsolver.answers.ranges import refuse_where_on_names
from hatsolver.readers.field_values import check_last_item

Arguments = dict[str, Any]  # rules, as keyword arguments of Game

_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]*)?")
_RANGE = re.compile(r"([0-9]{1,9})(?: *(?:\.\.\.?|-) *([0-9]{1,9}))?")
_WITH_CHANCE = re.compile(r"[^=:]+[=:] *([0-9]* *[./] *[0-9]+ *%?|[0-9]+ *%)")


@dataclass(frozen=True)
class Rules:
    """The options, as typed. None is an option that was not given."""

    colors: str | None = None
    guesses: str | None = None
    proper: bool = False
    supply: str | None = None
    distinct: bool = False
    goal: str | list[str] | None = None
    in_turn: bool = False
    input_format: str | None = None  # of the file that holds the game
    where: list[str] | None = None
    passing: bool = False
    answers: str | None = None
    score: str | None = None

    def arguments(self) -> Arguments:
        """The rules that were given."""
        return {
            name: from_text(name, value)
            for name, value in vars(self).items()
            if value is not None and value is not False and name != "input_format"
        }


def from_text(rule: str, text: str) -> Any:
    """The value of a rule that is written as on the command line."""
    readers = {"colors": _colors, "guesses": _counts, "supply": _supply, "answers": _answers}
    return readers[rule](text) if rule in readers else text


def overridden(rules: Arguments, by: Arguments) -> Arguments:
    """New colors replace the old ones' names too, a supply `distinct`, and a score a goal."""
    replaced: set[str] = set()
    if by.keys() & {"colors", "supply"}:
        replaced |= {"colors", "color_names", "chances"}
    if by.keys() & {"goal", "score"}:
        replaced |= {"goal", "score"}
    if "supply" in by:
        replaced.add("distinct")
    return {name: value for name, value in rules.items() if name not in replaced} | by


def for_hat_number(rules: Arguments, graph: SightGraph) -> Arguments:
    """The search for a hat number varies the colors, so any count stands in for them."""
    refuse_where_on_names(rules.get("where"), rules.get("color_names"))
    return rules if "supply" in rules else overridden(rules, {"colors": len(graph.players)})


def color_ranges(text: str | None) -> tuple[list[int], list[int]]:
    """The fewest colors and the most, from one range such as 2..5, or one a player."""
    ends = [_RANGE.fullmatch(item) for item in _items(text or "?", "colors")]
    if not all(ends):
        raise InputError("--maximal needs a range of colors, -q 2..5, or one a player: 2..5,3,2..4")
    return [int(end[1]) for end in ends if end], [int(end[2] or end[1]) for end in ends if end]


def _items(text: str, what: str) -> list[str]:
    items = [item.strip() for item in re.split(r"[,;]", text.strip().rstrip(",;"))]
    if len(items) == 1 and all(map(_NUMBER.fullmatch, items[0].split())):
        items = items[0].split() or items
    if not all(items):
        raise InputError(f"{what} {quoted(text)}: item {items.index('') + 1} is empty")
    return items


def _whole(item: str, what: str) -> int:
    if not (whole := re.fullmatch(r"([-+]?\d{1,18})(\.0*)?([eE]\+?0+)?", item)):
        fault = "is too large" if item.isascii() and item.isdigit() else "is not a whole number"
        raise InputError(f"{what}: {quoted(item)} {fault}")
    return int(whole[1])


def _counts(text: str, what: str = "guesses") -> int | list[int]:
    counts = [_whole(item, what) for item in _items(text, what)]
    return counts[0] if len(counts) == 1 else counts


def _colors(text: str) -> int | list[int] | list[str] | dict[str, Fraction]:
    items = _items(text, "colors")
    if all(map(_WITH_CHANCE.fullmatch, items)):
        with faults_in("colors"):
            return {name: chance(written) for name, written in _by_name(items).items()}
    if len(items) == 1 and is_range(text):
        raise InputError(
            f"colors: {quoted(text)} is a range; give one number, "
            "or sweep 2..5 with batch or --maximal"
        )
    with faults_in("colors"):
        check_color_names(items)
        check_last_item(items)
    # One name alone is far more often a slip, such as "three", than a game.
    if len(items) == 1 or any(map(_NUMBER.fullmatch, items)):
        return _counts(text, "colors")
    return items


def _answers(text: str) -> int | range | list[int] | list[str]:
    """A count, a range with both its ends, or a list."""
    if ends := re.fullmatch(r" *([-+]?[0-9]{1,14}) *\.\.\.? *([-+]?[0-9]{1,14}) *", text):
        return range(int(ends[1]), int(ends[2]) + 1)
    items = _items(text, "answers")
    if all(map(_NUMBER.fullmatch, items)):
        return _counts(text, "answers")
    if len(items) == 1 or any(_NUMBER.match(item) and not item.isalnum() for item in items):
        forms = "a count, a range such as -2..2, or a list of names or of whole numbers"
        raise InputError(f"answers: {quoted(text)} is not {forms}")
    with faults_in("answers"):
        check_last_item(items)
    return items


def _supply(text: str) -> dict[str, int] | list[int]:
    items = _items(text, "supply")
    if all(map(_NUMBER.fullmatch, items)):
        return [_whole(item, "supply") for item in items]
    with faults_in("supply"):
        return {name: _whole(hats, name) for name, hats in _by_name(items).items()}


def _by_name(items: list[str]) -> dict[str, str]:
    values = {}
    for item in items:
        name, equals, value = (piece.strip() for piece in item.replace(":", "=").rpartition("="))
        if not equals or not name or "=" in name:
            raise InputError(f"{quoted(item)} should look like black=3,white=2")
        if name in values:
            raise InputError(f"{quoted(name)} is given twice")
        values[name] = value
    return values
