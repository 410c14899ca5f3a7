"""Symmetries in writing: cycles of the names of players and colors."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from hatmodels.errors import InputError, did_you_mean, faults_in, quoted
from hatmodels.games.game import Game
from hatmodels.games.groups import Group
from hatmodels.games.symmetry import Symmetry

_CLAUSE = re.compile(
    r"(players?|colou?rs?(?:\s+of\s+(.+?))?)?\s*[:=]?\s*((?:\([^()]*\)\s*)+)", re.I
)


@dataclass(frozen=True)
class Symmetries:
    """A group that leaves a strategy as it is, on all views that can occur.

    Attributes:
        order: The number of its elements.
        generators: Each as `--symmetry` takes it.
    """

    order: int
    generators: tuple[str, ...]

    @classmethod
    def of(cls, group: Group) -> "Symmetries":
        """The group in writing."""
        return cls(group.order, tuple(symmetry_text(each, group.game) for each in group.generators))


def parse_symmetry(text: str, game: Game) -> Symmetry:
    """Cycles, as in "players (0 1 2); colors (red blue); colors of 2 (0 1 2)"."""
    players = list(range(game.size))
    colors = {v: list(range(count)) for v, count in enumerate(game.colors)}
    with faults_in(f"symmetry {quoted(text)}"):
        for clause in filter(None, map(str.strip, text.split(";"))):
            match = _CLAUSE.fullmatch(clause)
            if not match:
                raise InputError("write it like 'players (0 1 2); colors (0 1); colors of 2 (1 2)'")
            if not match[1] or match[1].lower().startswith("player"):
                players = _then(players, match[3], game.players, "player")
                continue
            for v in [name_position(match[2], game.players, "player")] if match[2] else colors:
                names = [game.color_name(color) for color in range(game.colors[v])]
                colors[v] = _then(colors[v], match[3], names, "color")
        symmetry = Symmetry.of(game, players, colors)
        if fault := symmetry.fault(game):
            raise InputError(f"it is not a symmetry of this game: {fault}")
    return symmetry


def symmetry_text(symmetry: Symmetry, game: Game) -> str:
    """The inverse of `parse_symmetry`.

    >>> symmetry_text(Symmetry((1, 0), ((0, 1), (1, 0))), Game("ann-bob", ["red", "blue"]))
    'players (ann bob); colors of bob (red blue)'
    """
    players = _typable(game.players)
    colors = _typable([game.color_name(color) for color in range(max(game.colors))])
    clauses = {"players": _written(symmetry.players, players)}
    own = [_written(images, colors) for images in symmetry.colors]
    if len(set(own)) == 1:
        clauses["colors"] = own[0]
    else:
        clauses |= {f"colors of {name}": cycles for name, cycles in zip(players, own, strict=True)}
    return "; ".join(f"{what} {cycles}" for what, cycles in clauses.items() if cycles)


def _typable(names: Sequence[str]) -> list[str]:
    """Each name, or its position if it could not be read back from a cycle."""
    plain = [re.fullmatch(r"[^\s,;:=()#]+", name) and name.isprintable() for name in names]
    return [name if plain[i] else f"#{i}" for i, name in enumerate(names)]


def _written(permutation: Sequence[int], names: Sequence[str]) -> str:
    moved = (cycle for cycle in cycles_of(permutation) if len(cycle) > 1)
    return "".join(f"({' '.join(names[item] for item in cycle)})" for cycle in moved)


def name_position(name: str, names: Sequence[str], what: str) -> int:
    """The position of a name. A number that is nobody's name is taken as a position, as is #3."""
    if name in names:
        return names.index(name)
    number = re.fullmatch(r"#?(0|[1-9][0-9]{0,8})", name)  # not "(01)"
    if number and int(number[1]) < len(names):
        return int(number[1])
    hint = did_you_mean(name, names, f"{what}s")
    raise InputError(f"there is no {what} {quoted(name)}{hint}")


def _then(permutation: list[int], cycles: str, names: Sequence[str], what: str) -> list[int]:
    """The permutation, followed by these cycles."""
    moves: dict[int, int] = {}
    for cycle in re.findall(r"\(([^()]*)\)", cycles):
        items = [name_position(name, names, what) for name in re.findall(r"[^\s,]+", cycle)]
        for item, image in zip(items, items[1:] + items[:1], strict=True):
            if item in moves:
                raise InputError(f"{what} {names[item]} appears twice")
            moves[item] = image
    return [moves.get(item, item) for item in permutation]


def cycles_of(permutation: Sequence[int]) -> list[list[int]]:
    """Each cycle starts at its lowest point. Fixed points are cycles too."""
    found: list[list[int]] = []
    seen: set[int] = set()
    for start in range(len(permutation)):
        if start not in seen:
            found.append([start])
            while (following := permutation[found[-1][-1]]) != start:
                found[-1].append(following)
            seen.update(found[-1])
    return found
