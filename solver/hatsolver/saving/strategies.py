"""Strategies to and from JSON. A construction is saved by its fields."""

from itertools import accumulate
from typing import Any

from hatmodels import fields
from hatmodels.constructions import Construction, Part, Tables
from hatmodels.games.game import Game
from hatmodels.records import as_json, saved_values
from hatmodels.strategies.tables import read_tables
from hatsolver.answers.formulas import MOST_FORMULA_PLAYERS, formulas
from hatsolver.answers.strategy import Strategy, as_guesses
from hatsolver.certificates.strategies import read_construction

_MOST_SAVED_GUESSES = 3_000_000


def strategy_to_json(strategy: Strategy) -> dict[str, Any]:
    """The tables if they are small enough, the construction, and any group and formulas."""
    data: dict[str, Any] = {}
    if _tables_fit(strategy) and strategy.tables is not None:
        data["tables"] = strategy.tables
    if not isinstance(strategy.construction, Tables):
        data["construction"] = construction_to_json(strategy.construction)
    if strategy.symmetry:
        data["symmetry"] = as_json(strategy.symmetry)
    if strategy.game.size <= MOST_FORMULA_PLAYERS and (rules := formulas(strategy.construction)):
        data["formulas"] = rules
    return data


def _tables_fit(strategy: Strategy) -> bool:
    """A construction says all, so its tables are left out where they would cost much to write."""
    game = strategy.game
    guesses = accumulate(game.view_count(v) * game.guesses[v] for v in range(game.size))
    return isinstance(strategy.construction, Tables) or all(
        so_far <= _MOST_SAVED_GUESSES for so_far in guesses
    )


def construction_to_json(strategy: Construction) -> dict[str, Any]:
    """The inverse of `read_construction`."""
    data = {"step": strategy.name, **saved_values(strategy)}
    game = data.pop("game")
    if "tables" in data:
        listed = enumerate(data["tables"])
        data["tables"] = [as_guesses(game, v, own) if len(own) else None for v, own in listed]
    if "rows" in data:
        data["rows"] = [[v, *row] for v, rows in data["rows"].items() for row in rows.tolist()]
    return {name: _to_json(value) for name, value in data.items()}


def _to_json(value: object) -> object:
    """A part holds its own game, which the checker compares with the larger one."""
    if isinstance(value, Part):
        return {
            "players": list(value.players),
            "game": fields.game_to_json(value.strategy.game),
            "strategy": construction_to_json(value.strategy),
        }
    return list(map(_to_json, value)) if isinstance(value, tuple) else as_json(value)


def read_strategy(game: Game, value: object) -> Strategy:
    """The construction if there is one, since the tables follow from it; otherwise the tables."""
    data = fields.mapping(value, "strategy")
    if data.get("construction") is not None:
        return Strategy(read_construction(game, data["construction"], "construction"))
    return Strategy(read_tables(game, data.get("tables")))
