"""From fields to a game. Game files and the rows of a batch are both read here."""

import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from hatmodels import fields
from hatmodels.errors import InputError, did_you_mean, misspelt, quoted
from hatmodels.games.game import Game
from hatmodels.graphs.graph import SightGraph
from hatmodels.graphs.graph_text import parse_graph
from hatsolver.readers.field_values import as_count, is_blank, refuse_swallowed_keys, spelling
from hatsolver.readers.fields.rule_fields import RULES, read_rules
from hatsolver.readers.fields.rule_options import Arguments, overridden
from hatsolver.readers.fields.sight_fields import SIGHT, read_sight
from hatsolver.readers.graphs.networkx_json import dict_of_neighbors, with_graph

_LISTED_KEYS = ("players", *SIGHT, *RULES)
_NOTES = ("title", "name", "label", "comment", "description", "schema")
_OF_PLAYERS = ("players", "nodes", "vertices")
# The field that each key names, by the key's `spelling`. Of two for a field, the earlier counts.
FIELDS = {
    **{spelling(key): key for key in (*_LISTED_KEYS, "nodes", "directed")},
    **dict.fromkeys(["graph6", "g6", "sparse6", "digraph6", "sightgraph", "game"], "graph"),
    **dict.fromkeys(["q", "ncolors", "numcolors", "numberofcolors"], "colors"),
    **{f"{n}{what}": "nodes" for n in ("n", "num", "numberof") for what in _OF_PLAYERS},
    "vertices": "nodes",
    "links": "edges",
    "rule": "rules",
    "deals": "deal_rule",
}
# What hatsolver writes beside a game, and what is plainly a note.
UNUSED = {"", "line", "format", "evidence", "method", "seconds", "reason", "error", "stored"}
UNUSED |= {"low", "high", "lowresult", "highresult", "strategy", "refutation", "vacuous"}
UNUSED |= {"dealcount", "contradicted", "source", "multigraph", "objective", "weighted", "won"}
UNUSED |= {"fraction", "bound", "boundevidence", "boundmethod", "optimal", "certificate"}
UNUSED |= {"best", "tried", "seed", "version", "verdict", "input", "expected"}
UNUSED |= {f"{n}{what}" for n in ("n", "no", "num", "numberof") for what in ("edges", "arcs")}
_IS_NOTE = re.compile(r"(?i)\s*(#|notes?(\b|_)|comments?(\b|_))")
_WORDS_OF_RULES = {
    *("color", "colors", "guess", "guesses", "supply", "goal", "proper", "distinct", "turn"),
    *("rule", "rules", "deals", "hats", "hatness", "pass", "passing", "where", "sees", "seen"),
    *("probability", "probabilities", "chances", "players", "isolated", "undirected", "mutual"),
    *("sequential", "simultaneous", "bag", "condition", "constraint", "oneway", "k", "g", "h"),
}
_STATES_RULE = re.compile(
    r"(?i)\s*(proper|distinct|in.?turn|none.wrong|at.least\W+[0-9]+|(goal|guesses|supply) ?=.*)\s*"
)

_log = logging.getLogger(__name__)


def read_fields(data: Mapping[str, Any]) -> tuple[SightGraph, Arguments]:
    """The graph and the rules of a game file."""
    data = with_its_graph(data)
    # Programs add keys of their own to a saved result and to a graph's JSON.
    is_saved = isinstance(data.get("game"), Mapping)
    has_graph = isinstance(data.get("graph"), SightGraph) or isinstance(data.get("nodes"), list)
    return graph_and_rules(by_field(data, FIELDS, set() if is_saved or has_graph else None))


def graph_and_rules(given: dict[str, Any]) -> tuple[SightGraph, Arguments]:
    """From what `by_field` returns. Rules beside a nested game override it."""
    inner = given.pop("graph") if holds_game(given) else None
    if inner is None:
        return read_sight(given), read_rules(given)
    if beside := [key for key in given if key not in RULES and not is_blank(given[key])]:
        raise InputError(f"{beside[0]!r} stands beside 'game'; move it inside")
    if isinstance(inner, Game):
        graph = SightGraph(inner.players, inner.sees)
        rules = {name: rule for name, rule in inner.rules().items() if rule is not None}
    else:
        try:
            graph, rules = read_fields(inner)
        except RecursionError:
            raise InputError("the fields are nested too deeply") from None
    return graph, overridden(rules, read_rules(given))


def with_its_graph(data: Mapping[str, Any]) -> Mapping[str, Any]:
    """The same keys, and one for the graph in networkx's JSON, or for a saved hat number's game."""
    if end := data.get("low_result") or data.get("high_result"):
        return {"game": fields.mapping(end, "low_result").get("game"), **data}
    if FIELDS.keys().isdisjoint(map(spelling, data)) and (graph := dict_of_neighbors(data)):
        return {"graph": graph}
    return with_graph(data)


def by_field(
    data: Mapping[str, Any], known: Mapping[str, str], noticed: set[str] | None
) -> dict[str, Any]:
    """The values, under the names of their fields.

    Args:
        data: The values, under the user's keys.
        known: As `FIELDS`.
        noticed: The keys that were passed over with a notice. If None, such a key is an error.
    """
    given: dict[str, Any] = {}
    ranked = list(known)
    for key in sorted(data, key=lambda k: ranked.index(spelling(k)) if spelling(k) in known else 0):
        name, value = known.get(word := spelling(key)), data[key]
        if (name or noticed is None) and name not in ("graph", "rules", "deal_rule"):
            refuse_swallowed_keys(key, value, ("players", *RULES))
        if name in given and name in FIELDS.values():
            if noticed is None or not _agrees(value, name, given):
                raise InputError(
                    f"{name} is given twice: {quoted(value)} stands under {quoted(key)}. "
                    "If that is a note, call it 'note'"
                )
            if not holds_game(given):  # beside which a batch prints its `input`
                _notice(key, noticed)
        elif name and value is not None:
            given.setdefault(name, value)
        elif not (name or word in _NOTES or _IS_NOTE.match(str(key))):
            if noticed is None:
                hint = did_you_mean(word, _LISTED_KEYS, "keys")
                raise InputError(f"unknown key {quoted(key)}{hint}")
            if word not in UNUSED:
                _pass_over(str(key), value, noticed)
    return given


def _agrees(value: object, name: str, given: Mapping[str, Any]) -> bool:
    """Whether a second value of a field says nothing else than the first."""
    if name != "graph" or not isinstance(value, str):
        return is_blank(value) or str(as_count(value)) == str(as_count(given[name]))
    with suppress(InputError):  # text that is no graph only describes one
        graphs = read_sight({"graph": given["graph"]}), parse_graph(value)
        # Its players may come in another order.
        return sorted(map(len, graphs[0].sees)) == sorted(map(len, graphs[1].sees))
    return True


def _pass_over(key: str, value: object, noticed: set[str]) -> None:
    """A key that is no field is a note, unless it or its value could change the game."""
    inner = value if isinstance(value, Mapping) else ()
    if (isinstance(value, str) and _STATES_RULE.fullmatch(value)) or any(
        FIELDS.get(spelling(each)) in RULES for each in inner
    ):
        fault = f"{quoted(value)} is a rule, which belongs under 'rules'."
    elif isinstance(value, list) and value and all(map(_could_be_edge, value)):
        fault = "it holds pairs, and sight belongs under 'edges' or 'arcs'."
    elif key in noticed:
        return
    elif meant := misspelt(spelling(key), [*FIELDS, "expected"]):
        fault = f"did you mean {FIELDS.get(meant, meant)!r}?"
    elif _is_like_field(key[:50]):
        fault = "it could name a player or a rule."
    else:
        _notice(key, noticed)
        return
    note = quoted(f"note {key}")
    raise InputError(f"unknown key {quoted(key)}; {fault} If it is a note, call it {note}")


def _notice(key: str, noticed: set[str]) -> None:
    if key not in noticed:
        noticed.add(key)
        _log.warning("ignoring %s", quoted(key))


def _is_like_field(key: str) -> bool:
    words = map(spelling, re.findall(r"[A-Z]?[a-z]+|[A-Z]+", key))
    near = get_close_matches(spelling(key), FIELDS, n=1, cutoff=0.8)
    return any([near, *(get_close_matches(w, _WORDS_OF_RULES, n=1, cutoff=0.88) for w in words)])


def _could_be_edge(item: object) -> bool:
    return isinstance(item, list | tuple) and len(item) == 2 and type(item[0]) in (int, str)


def holds_game(given: Mapping[str, Any]) -> bool:
    """Whether the field `graph` is a whole game."""
    return isinstance(given.get("graph"), Game | Mapping)
