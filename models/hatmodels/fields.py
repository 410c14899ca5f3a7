"""Typed access to data that came from a file and may hold anything."""

from collections.abc import Container, Mapping
from typing import Any

from hatmodels.errors import InputError, faults_in, quoted
from hatmodels.games.game import Game
from hatmodels.graphs.graph import SightGraph


def mapping(value: object, place: str) -> Mapping[str, Any]:
    """A JSON object. Each reader here raises InputError, naming `place`, for anything else."""
    if not isinstance(value, Mapping):
        raise _unexpected(value, place, "an object")
    return value


def sequence(value: object, place: str) -> list[Any] | tuple[Any, ...]:
    """A list."""
    if not isinstance(value, list | tuple):
        raise _unexpected(value, place, "a list")
    return value


def text(value: object, place: str) -> str:
    """A string."""
    if not isinstance(value, str):
        raise _unexpected(value, place, "text")
    return value


def flag(value: object, place: str) -> bool:
    """True or false. A missing value is false."""
    if value is not None and not isinstance(value, bool):
        raise _unexpected(value, place, "true or false")
    return bool(value)


def number(value: object, place: str, below: int | None = None) -> int:
    """A whole number from 0, and below a limit if one is given. Neither true nor 1.0 is one."""
    if type(value) is not int or value < 0 or (below is not None and value >= below):
        limits = "from 0" if below is None else f"from 0 to {below - 1}"
        raise _unexpected(value, place, f"a whole number {limits}")
    return value


def integer(value: object, place: str) -> int:
    """A whole number, which may be below 0."""
    if type(value) is not int:
        raise _unexpected(value, place, "a whole number")
    return value


def numbers(value: object, place: str, below: int | None = None) -> tuple[int, ...]:
    """A list of such numbers."""
    items = sequence(value, place)
    return tuple(number(item, f"{place}[{i}]", below) for i, item in enumerate(items))


def rows(value: object, place: str, below: int | None = None) -> tuple[tuple[int, ...], ...]:
    """A list of lists of whole numbers."""
    listed = sequence(value, place)
    return tuple(numbers(row, f"{place}[{i}]", below) for i, row in enumerate(listed))


def players(value: object, place: str, game: Game) -> tuple[int, ...]:
    """Positions of players in the game, none of them twice."""
    positions = numbers(value, place, game.size)
    if len(set(positions)) != len(positions):
        raise InputError(f"{place} lists a player twice")
    return positions


def refuse_unknown(data: Mapping[str, Any], known: Container[str], place: str) -> None:
    """A field that was passed over might claim something, or change what the others mean."""
    for name in data:
        if name not in known:
            raise InputError(f"{place} has an unknown field {quoted(name)}")


def _unexpected(value: object, place: str, wanted: str) -> InputError:
    found = "is missing" if value is None else f"is {quoted(value)}"
    return InputError(f"{place} {found}; expected {wanted}")


_GAME_FIELDS = {*Game.__dataclass_fields__, "deal_rule"} - {"proper", "distinct", "supply"}


def game_to_json(game: Game) -> dict[str, Any]:
    """The `game` of a saved result. docs/formats.md describes its fields."""
    rule: Any = "distinct" if game.distinct else "proper" if game.proper else "all"
    if game.supply is not None:
        rule = {"supply": list(game.supply)} | ({"proper": True} if game.proper else {})
    data = {
        "players": list(game.players),
        "sees": [list(seen) for seen in game.sees],
        "colors": list(game.colors),
        "guesses": list(game.guesses),
        "deal_rule": rule,
        "goal": game.goal,
    }
    for name, value in game.rules().items():
        if value and name in _GAME_FIELDS and name not in data:
            data[name] = list(map(str, value)) if isinstance(value, tuple) else value
    return data


def game_from_json(value: object, place: str = "game") -> Game:
    """The inverse of `game_to_json`. Raises InputError for a malformed or unknown field."""
    data = mapping(value, place)
    refuse_unknown(data, _GAME_FIELDS, place)
    size = len(sequence(data.get("sees"), f"{place}.sees"))
    sees = rows(data["sees"], f"{place}.sees", size)
    names = sequence(data.get("players", list(range(size))), f"{place}.players")
    rule, supply = data.get("deal_rule", "all"), None
    if isinstance(rule, Mapping) and rule.keys() <= {"supply", "proper"}:
        supply = numbers(rule.get("supply"), f"{place}.deal_rule.supply")
        rule = "proper" if flag(rule.get("proper"), f"{place}.deal_rule.proper") else "all"
    if rule not in ("all", "proper", "distinct"):
        raise _unexpected(rule, f"{place}.deal_rule", 'all, proper, distinct or {"supply": [...]}')
    for name, test in (("color_names", sequence), ("in_turn", flag), ("passing", flag)):
        if data.get(name) is not None:
            test(data[name], f"{place}.{name}")
    rules = {name: data[name] for name in data.keys() - {"players", "sees", "deal_rule"}}
    with faults_in(place):
        graph = SightGraph(tuple(map(str, names)), sees)
        return Game(
            graph, proper=rule == "proper", supply=supply, distinct=rule == "distinct", **rules
        )
