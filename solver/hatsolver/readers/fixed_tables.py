"""The tables that a strategy must keep: `fix` in Python, and `--fix` as it is typed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from hatmodels import fields
from hatmodels.errors import InputError
from hatmodels.games.game import Game
from hatmodels.strategies.restriction import FixedTable
from hatmodels.strategies.tables import colors_by_name, read_entry, sized
from hatsolver.answers.rules import Rule, table_of_rule
from hatsolver.answers.symmetries import name_position
from hatsolver.files.syntax import read_json


def fixed_tables(
    game: Game, tables: Mapping[int | str, Sequence[Any] | Rule]
) -> tuple[tuple[int, FixedTable], ...]:
    """The tables of some players, where "?" leaves an entry open. So does None, without passing."""
    fixed = []
    named = colors_by_name(game)
    for player, table in tables.items():
        by_position = isinstance(player, int) and 0 <= player < game.size
        v = int(player) if by_position else name_position(str(player), game.players, "player")
        place = f"the fixed table of player {game.players[v]}"
        rows: list[tuple[int, ...] | None] = []
        if callable(table):
            table = table_of_rule(game, v, table, "?")
        for view, entry in enumerate(sized(table, game.view_count(v), place)):
            if entry == "?" or (entry is None and not game.passing):
                rows.append(None)
            else:
                rows.append(tuple(read_entry(game, named, v, entry, f"{place}, view {view},")))
        fixed.append((v, tuple(rows)))
    return tuple(fixed)


def typed_tables(given: list[str], game: Game) -> dict[int | str, list[Any]]:
    """Two tables for one player fill each other's open entries, and must agree in the rest."""
    merged: dict[int | str, list[Any]] = {}
    for player, written in (pair for text in given for pair in _tables(text)):
        [(v, table)] = fixed_tables(game, {player: written})
        entries = merged.setdefault(v, ["?"] * len(table))
        for view, colors in enumerate(table):
            if colors is None:
                continue
            if entries[view] not in ("?", colors):
                raise InputError(
                    f"--fix gives player {game.players[v]} two tables, which differ at view {view}"
                )
            entries[view] = colors
    return merged


def _tables(text: str) -> Iterator[tuple[int | str, Any]]:
    player, equals, entries = text.partition("=")
    if equals and not text.endswith(".json"):
        yield player.strip(), [_entry(entry) for entry in entries.strip(" []").split(",")]
        return
    data = read_json(text)
    listed = fields.mapping(data.get("strategy", data), f"{text}: strategy").get("tables")
    for v, table in enumerate(fields.sequence(listed, f"{text}: tables")):
        if table is not None:
            yield v, table


def _entry(text: str) -> object:
    words = [word.strip() for word in text.split("/")]
    if words in (["?"], ["pass"], ["null"]):
        return "?" if words == ["?"] else None
    return [int(word) if re.fullmatch(r"[0-9]{1,9}", word) else word for word in words]
