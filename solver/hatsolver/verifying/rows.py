"""What a batch writes around a result: the `input` that it read, and what the row `expected`."""

import re
from collections.abc import Mapping
from typing import Any

from hatmodels import fields
from hatmodels.answers.verdicts import Verdict
from hatmodels.errors import InputError, quoted
from hatmodels.games.game import Game
from hatmodels.graphs import families
from hatmodels.graphs.graph import SightGraph
from hatmodels.graphs.graph_text import parse_graph
from hatsolver.check.rejection import require

ROW_FIELDS = {"input", "expected", "contradicted"}

_MOST_RENUMBERED = 12  # players; a search for an isomorphism of more can take long


def check_row(data: Mapping[str, Any], game: Game | None) -> list[str]:
    """Raises Rejected if a field is untrue of the result. Returns those that cannot be checked."""
    if data.get("contradicted") is not None:
        claimed = fields.flag(data["contradicted"], "contradicted")
        require(claimed == contradicts(data), "'contradicted' belies 'expected' and the result")
    if data.get("input") is None or game is None:
        return []
    describes = _describes(str(data["input"]).strip(), game)
    require(describes is not False, f"the input {quoted(data['input'])} is not the row's game")
    return [] if describes else ["input"]


def contradicts(data: Mapping[str, Any]) -> bool:
    """Whether the result, whose own fields are well formed, rules out what the row expects."""
    if (expected := data.get("expected")) is None:
        return False
    if data.get("low") is not None:
        expected, high = fields.number(expected, "expected"), data.get("high")
        return bool(expected < data["low"] or (high is not None and expected > high))
    return data.get("verdict", Verdict.WIN) not in (expected, Verdict.UNKNOWN)


def _describes(text: str, game: Game) -> bool | None:
    """Whether the text is the game's graph. None for a label or a path, which is never opened."""
    if only_size := re.fullmatch(r"([0-9]{1,9}) players", text):
        return int(only_size[1]) == game.size
    if families.fewest_players(text) > game.size:
        return False  # and "K2000" would take seconds to build
    try:
        graph = parse_graph(text)
    except InputError:
        return None
    own = SightGraph(game.players, game.sees)
    same = list(map(set, graph.sees)) == list(map(set, own.sees))
    named, players = set(graph.players), set(own.players)
    # A family and graph6 number their players, and never begin with a digit.
    lists_edges = text[0].isdigit() or not all(map(str.isdigit, named))
    if lists_edges and (named <= players or players <= named):
        return named <= players and _named_arcs(graph) == _named_arcs(own)
    if lists_edges and not ("," in text and all(map(str.isalnum, named))):
        return same or None  # a label such as "run-2" reads as an edge too
    return same or _is_renumbering(graph, game)


def _named_arcs(graph: SightGraph) -> set[tuple[str, str]]:
    """Who sees whom, by name."""
    names = graph.players
    return {(names[v], names[u]) for v, seen in enumerate(graph.sees) for u in seen}


def _is_renumbering(graph: SightGraph, game: Game) -> bool | None:
    """Whether the two are one graph, with the players in another order. None if that is hard."""
    if sorted(map(len, graph.sees)) != sorted(map(len, game.sees)):
        return False
    if game.size > _MOST_RENUMBERED:
        return None
    import networkx as nx

    return nx.is_isomorphic(Game(graph, 1).digraph(), game.digraph())
