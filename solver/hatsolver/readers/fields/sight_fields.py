"""The fields that say who the players are, and who sees whom."""

import re
from collections.abc import Mapping
from typing import Any

from hatmodels import fields
from hatmodels.errors import InputError, did_you_mean, quoted
from hatmodels.games.game import sight_graph
from hatmodels.graphs import families
from hatmodels.graphs.graph import SightGraph, check_size
from hatmodels.graphs.graph_text import Links
from hatsolver.readers.field_values import as_count, as_flag, as_name, is_blank
from hatsolver.readers.graphs.links import read_links
from hatsolver.readers.graphs.matrices import read_matrix
from hatsolver.readers.players import questioned
from hatsolver.readers.tables import CellRow

SIGHT = ("graph", "sees", "edges", "arcs", "matrix")
_GRAPH_IN_ONE_WORD = re.compile(r"(>>\w+<<)?:?[^-:,;\N{EN DASH}]+")


def read_sight(given: Mapping[str, Any]) -> SightGraph:
    """The graph, from one field of `SIGHT` or from both `edges` and `arcs`."""
    # A table of graphs often has columns that only count their nodes, edges or arcs.
    counts = {key: as_count(given.get(key)) for key in ("nodes", "edges", "arcs")}
    counts = {key: count for key, count in counts.items() if type(count) is int}
    given = {key: value for key, value in given.items() if key not in counts}
    graph = _graph(given)
    for key, count in counts.items():
        if count not in (found := _counts(graph, key)):
            raise InputError(f"{key} is {count}, but the graph has {found[0]}")
    if as_flag(given.get("directed") or False, "directed"):
        edges, _, mutual, _ = _counts(graph, "edges")
        if "edges" in _forms(given) or (edges == mutual > 0 and "graph" in given):
            raise InputError("'directed' is set, but edges are mutual; give them as 'arcs'")
    return graph


def _counts(graph: SightGraph, key: str) -> tuple[int, ...]:
    """The numbers that a count of nodes, edges or arcs could mean."""
    if key == "nodes":
        return (len(graph.players),)
    arcs = {(v, u) for v, seen in enumerate(graph.sees) for u in seen}
    mutual = sum((u, v) in arcs for v, u in arcs) // 2
    return len(arcs) - mutual, len(arcs), mutual, len(arcs) - 2 * mutual


def _graph(given: Mapping[str, Any]) -> SightGraph:
    forms = _forms(given)
    if len(forms) != 1 and list(forms) != ["edges", "arcs"]:
        found = "has both {!r} and {!r}".format(*forms) if forms else "has no graph"
        raise InputError(f"the game {found}; give one of {', '.join(SIGHT)}")
    players = _players(given.get("players"))
    if not is_blank(given.get("nodes")):
        if players:
            raise InputError("the game has both 'players' and 'nodes'; give one of them")
        players = _players(fields.sequence(given["nodes"], "nodes"))
    (form, value), *others = forms.items()
    check_size(len(value) if form in ("sees", "matrix") and isinstance(value, list | dict) else 0)
    if form == "graph" or (form == "edges" and not others and _names_graph(value)):
        return _renamed(sight_graph(value), players)
    if form == "matrix":
        return _renamed(_matrix(value), players)
    if form == "sees" and not isinstance(value, Mapping):
        return _by_position(fields.sequence(value, "sees"), players)
    links = Links(players or ())
    if form == "sees":
        links = Links(players or dict.fromkeys(as_name(seer, "sees") for seer in value))
        for seer, seen in value.items():
            place = f"sees.{seer}"
            links.add(place, [as_name(seer, place), *_names(seen, place)], mutual=False)
    else:
        for form, pairs in forms.items():
            _add_pairs(links, pairs, form)
    if players and len(links.position) > len(players):
        stray = list(links.position)[len(players)]
        hint = did_you_mean(stray, players, "players")
        raise InputError(f"{quoted(stray)} is not one of the players{hint}")
    grid = [name for name in links.places if re.fullmatch(r"\[[-0-9, ]+\]", name)]
    return questioned(links, set(grid), "list all the players under 'players'")


def _forms(given: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that give sight, by their names in `SIGHT`. Pairs are `edges` under any key."""
    forms = {key: given[key] for key in SIGHT if key in given}
    # Cells may be left blank beside the one that gives the sight.
    forms = {key: value for key, value in forms.items() if not is_blank(value)} or forms
    if isinstance(forms.get("graph"), list | tuple) and "edges" not in forms:
        forms = {"edges" if key == "graph" else key: value for key, value in forms.items()}
    return forms


def _names_graph(value: object) -> bool:
    """Whether the text is a family's name or graph6, rather than links."""
    text = value.strip() if isinstance(value, str) else ""
    return bool(_GRAPH_IN_ONE_WORD.fullmatch(text) or families.family(text))


def _matrix(value: object) -> SightGraph:
    rows = [
        CellRow(number, tuple(str(as_count(cell)) for cell in fields.sequence(row, "matrix")))
        for number, row in enumerate(fields.sequence(value, "matrix"), start=1)
    ]
    if not rows or any(len(row.cells) != len(rows) for row in rows):
        raise InputError("the matrix must have as many rows as columns")
    return read_matrix(rows)


def _names(value: object, place: str) -> list[str]:
    listed = [name for name in value.split(",") if name] if isinstance(value, str) else value
    return [as_name(name, f"{place}[{i}]") for i, name in enumerate(fields.sequence(listed, place))]


def _players(value: object) -> list[str] | None:
    if is_blank(value):
        return None
    if type(count := as_count(value)) is int:
        check_size(count)
        value = list(range(count))
    names = _names(value, "players")
    check_size(len(names))
    return list(SightGraph(tuple(names), ((),) * len(names)).players)


def _renamed(graph: SightGraph, players: list[str] | None) -> SightGraph:
    """Players who have these names already are put in this order. Others take the names."""
    if players is None:
        return graph
    if len(players) != len(graph.players):
        raise InputError(f"there are {len(players)} players, but the graph has {len(graph.sees)}")
    if set(players) != set(graph.players):
        return SightGraph(tuple(players), graph.sees)
    position = {name: v for v, name in enumerate(players)}
    moved = [position[name] for name in graph.players]
    arcs = ((moved[v], moved[u]) for v, seen in enumerate(graph.sees) for u in seen)
    return SightGraph.from_arcs(players, arcs)


def _by_position(rows: list[Any] | tuple[Any, ...], players: list[str] | None) -> SightGraph:
    """As in a saved result. Each row keeps its order, which is that of the player's view."""
    players = players or list(map(str, range(len(rows))))
    position = {name: v for v, name in enumerate(players)}
    sees = []
    for v, row in enumerate(rows):
        listed = fields.sequence(row, f"sees[{v}]")
        seen = [position.get(u, u) if isinstance(u, str) else as_count(u) for u in listed]
        sees.append(fields.numbers(seen, f"sees[{v}]", len(players)))
    return SightGraph(tuple(players), tuple(sees))


def _add_pairs(links: Links, value: object, form: str) -> None:
    if form == "arcs" and isinstance(value, str) and re.search("[-:]", value):
        raise InputError(f"arcs is {quoted(value)}; expected pairs, or put a:b under 'graph'")
    for i, pair in enumerate([value] if isinstance(value, str) else fields.sequence(value, form)):
        place = f"{form}[{i}]"
        if isinstance(pair, str) and form == "edges":
            read_links([(i + 1, pair)], links)
            continue
        if isinstance(pair, list):  # JSON writes a node of a grid as a list
            pair = [str(end) if isinstance(end, list) else end for end in pair]
        if len(names := _names(pair, place)) != 2:
            raise InputError(f"{place} is {quoted(pair)}; expected two players")
        links.add(place, names, mutual=form == "edges")
