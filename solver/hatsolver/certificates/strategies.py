"""A strategy from JSON: its tables, or a construction with its fields by name, or both."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Self, get_args

import numpy as np

from hatmodels import fields
from hatmodels.arrays import Ints
from hatmodels.constructions import Construction, Part, Tables
from hatmodels.errors import InputError, quoted
from hatmodels.games.game import Game
from hatmodels.limits import MAX_NESTING
from hatmodels.records import READERS, Readers, read_record
from hatmodels.strategies.tables import read_tables

QUICK_COUNT = 50_000_000  # past this, a construction that gives the same tables speaks for them
_KINDS: dict[str, type[Construction]] = {kind.name: kind for kind in get_args(Construction)}


@dataclass(frozen=True)
class SavedStrategy:
    """The `data` that a file has for a strategy, with the tables or the recipe read, or both."""

    game: Game
    data: Mapping[str, Any]
    tables: Tables | None
    recipe: Construction | None

    @classmethod
    def read(cls, game: Game, value: object) -> Self:
        """Only the form is tested, with InputError."""
        data = fields.mapping(value, "strategy")
        listed, recipe = data.get("tables"), data.get("construction")
        return cls(
            game,
            data,
            read_tables(game, listed) if listed is not None or recipe is None else None,
            None if recipe is None else read_construction(game, recipe, "construction"),
        )

    def chosen(self, *, as_tables: bool) -> Construction:
        """The tables or the recipe, whichever is wanted, if the file has both."""
        strategy = (self.tables if as_tables else self.recipe) or self.recipe or self.tables
        assert strategy is not None
        return strategy


# A caller's further test of a strategy whose recipe was checked. It can only raise.
FurtherCheck = Callable[[SavedStrategy], None]


def read_construction(game: Game, value: object, place: str, depth: int = 0) -> Construction:
    """Reads the recipe. Whether it is sound is for the checker to say."""
    if depth > MAX_NESTING:
        raise InputError(f"the construction is nested deeper than the limit of {MAX_NESTING}")
    data = dict(fields.mapping(value, place))
    if (name := data.pop("step", None)) not in tuple(_KINDS):
        raise InputError(f"{place}: there is no construction {quoted(name)}")

    def part(value: object, here: str) -> Part:
        entry = fields.mapping(value, here)
        fields.refuse_unknown(entry, {"players", "game", "strategy"}, here)
        inner = fields.game_from_json(entry.get("game"), f"{here}.game")
        strategy = read_construction(inner, entry.get("strategy"), f"{here}.strategy", depth + 1)
        return Part(players(entry.get("players"), f"{here}.players"), strategy)

    players = partial(fields.players, game=game)
    readers: Readers = {
        **READERS,
        Part: part,
        "players": players,
        "core": players,
        "tables": lambda value, at: read_tables(game, value, at, data.get("core", ())).entries,
        "rows": partial(_rows, game),
    }
    return read_record(_KINDS[name], data, f"{place}.", readers, game=game)


def _rows(game: Game, value: object, place: str) -> dict[int, Ints]:
    """Each row is a player, the hats that they see, and a color that they name."""
    by_player: dict[int, list[list[int]]] = {}
    for i, row in enumerate(fields.sequence(value, place)):
        is_row = isinstance(row, list | tuple) and row and set(map(type, row)) == {int}
        if not (is_row and 0 <= row[0] < game.size and len(row) == len(game.sees[row[0]]) + 2):
            raise InputError(
                f"{place}[{i}] is {quoted(row)}; expected a player, a view and a color"
            )
        if not 0 <= min(row) <= max(row[1:]) < max(game.colors):
            raise InputError(f"{place}[{i}] is {quoted(row)}, which has a bad color")
        by_player.setdefault(row[0], []).append(row[1:])
    return {v: np.array(rows, np.int32) for v, rows in by_player.items()}
