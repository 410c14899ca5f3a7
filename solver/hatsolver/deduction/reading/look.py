"""How a puzzle looks. A picture that would contradict the puzzle is refused."""

import re
from collections.abc import Mapping
from importlib.resources import files

from hatmodels.errors import InputError, did_you_mean, quoted
from hatsolver.deduction.puzzle import CLEAN, Puzzle, Worn
from hatsolver.deduction.reading.names import NameIndex, folded, split_list

_CSS_NAMES = (files("hatsolver.deduction.web") / "colors.txt").read_text(encoding="utf-8").split()
_N, _GAP = r"[0-9]{1,3}", "(?: ?, ?| )"
_CSS_NUMBERS = re.compile(
    rf"#[0-9a-f]{{3}}|#[0-9a-f]{{6}}|rgb\({_N}({_GAP}){_N}\1{_N}\)|hsl\({_N}({_GAP}){_N}%\2{_N}%\)"
)


def read_paints(value: object, puzzle: Puzzle) -> tuple[str | None, ...]:
    """The paint for each color: the one given, or its name if CSS knows that."""
    if not isinstance(value, Mapping):
        raise InputError(f'expected a table such as {{ rojo = "red" }}, not {quoted(value)}')
    names, paints = NameIndex("color", puzzle.colors), list(map(_css_color, puzzle.colors))
    for name, given in value.items():
        paints[names.find(name)] = paint = _css_color(given) if isinstance(given, str) else None
        if paint is None:
            forms = '; write it like "teal", "#800020", "rgb(128 0 32)" or "hsl(345 90% 25%)"'
            hint = did_you_mean(str(given), _CSS_NAMES) or forms
            raise InputError(f"{quoted(name)}: {quoted(given)} is no CSS color{hint}")
    return tuple(paints)


def _css_color(text: str) -> str | None:
    if (name := re.sub("[ _-]", "", folded(text))) in _CSS_NAMES:
        return name
    return folded(text) if _CSS_NUMBERS.fullmatch(folded(text)) else None


def read_worn(value: object, puzzle: Puzzle) -> Worn:
    worn = list(Worn)[NameIndex("choice", [kind.value for kind in Worn]).find(str(value))]
    colors = list(map(folded, puzzle.colors))
    if worn is Worn.MUD and (len(colors) != 2 or CLEAN not in colors or puzzle.hats_each > 1):
        raise InputError(
            f'mud needs two colors, one of them "{CLEAN}", and no hats_each: '
            f'write colors = ["muddy", "{CLEAN}"]'
        )
    return worn


def read_wall(value: object, puzzle: Puzzle) -> frozenset[int]:
    """The players who stand behind the wall."""
    names, players = NameIndex("player", puzzle.players), puzzle.players
    items = split_list(value, names) if isinstance(value, str) else value
    if not isinstance(items, list):
        raise InputError(f'expected names, such as ["{players[-1]}"], not {quoted(value)}')
    behind = frozenset(names.find(str(item)) for item in items)
    if len(behind) == len(players):
        raise InputError("somebody must stand on the other side")
    for player in range(len(players)) if behind else ():
        for seen in puzzle.seen_by(player):
            if (player in behind) != (seen in behind):
                raise InputError(
                    f"{players[player]} would see {players[seen]} through the wall; "
                    "say who sees whom with 'sees'"
                )
    return behind
