"""Graphs that have a name."""

import re
from collections.abc import Callable, Sequence
from itertools import combinations, pairwise

from hatmodels.errors import InputError, faults_in, quoted
from hatmodels.graphs.graph import SightGraph, check_size

# Each word is a walk through the graph.
NAMED = {
    "house": "012340 14",
    "gem": "012340 203",
    "bowtie": "0120340",
    "diamond": "01230 02",
    "paw": "01203",
    "prism": "0120 3453 03 14 25",
    "petersen": "012340 579685 05 16 27 38 49",
}
EXAMPLES = "K5, K5-e, K3,3, C4, P4, W4, B2,3, Wd3,2, DC5, line5, " + ", ".join(NAMED)

_NAME = re.compile(r"(k|c|p|w|b|wd|dc|line)([0-9]+(?:,[0-9]+)*)(-e)?")
_DASHES = str.maketrans(dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}", "-"))
_SHAPE = "k|c|p|w|b|wd|dc|line|clique|complete|cycle|ring|path|wheel|star|book|windmill|grid|cube"
_SIZED = rf"(?:(?:k|c|p|w|b|wd|dc|line)(?![012]\b)\d+(?:,\d+)*|{'|'.join(NAMED)})"
# Each would also read as edges, between players such as "K5" and "P3".
_LOOKALIKE = re.compile(
    rf"(?:{_SHAPE})[-:]\d+(?:,\d+)*|\d+-(?:{_SHAPE})"
    rf"|{_SIZED}(?:[-:](?:\d*[ev]\d?|(?:\d*[kcpm])?\d+(?:,\d+)*|edge|vertex|matching))+"
    rf"|{_SIZED}(?:-e)?[,+]\d+[-:]\d+(?:,\d+[-:]\d+)*"
)


def family(name: str) -> SightGraph | None:
    """The graph with this name, or None if the text has no family's form."""
    plain = _plain(name)
    if plain in NAMED and name.strip().isalpha():  # "GeM{{_" is a graph6, not the gem
        return _walks(*(list(map(int, walk)) for walk in NAMED[plain].split()))
    match = _NAME.fullmatch(plain)
    if not match:
        return None
    if re.search(r"[0-9][\s_{}]+[0-9]", name):
        raise InputError(f"{quoted(name)}: put a comma between two sizes, as in K3,3")
    with faults_in(quoted(name)):
        return _build(match[1], match[2].split(","), bool(match[3]))


def fewest_players(name: str) -> int:
    """A family's member with this name has at least so many. It is not built. 0 for other text."""
    match = _NAME.fullmatch(_plain(name))
    return sum(int(numeral[:18]) for numeral in match[2].split(",")) - 1 if match else 0


def refuse_lookalike(text: str) -> None:
    """Raises InputError for a name that no family has, such as `cycle-4` or `K6-P3`."""
    if len(text) < 200 and _LOOKALIKE.fullmatch(_plain(text)):
        raise InputError(
            f"{quoted(text)} is no graph's name. Names look like {EXAMPLES}. "
            "If these are edges between players, put a comma before the first"
        )


def _plain(name: str) -> str:
    return re.sub(r"[\s_{}]", "", name.lower().translate(_DASHES))


def _build(letter: str, numerals: list[str], less_an_edge: bool) -> SightGraph:
    """The member of a family, from the pieces of its name."""
    sizes = [int(numeral.lstrip("0")[:18] or 0) for numeral in numerals]
    check_size(max(sizes))
    if less_an_edge:
        if letter != "k" or len(sizes) != 1 or sizes[0] < 2:
            raise InputError("'-e' goes only with a clique of 2 or more, as in K5-e")
        return _multipartite([1] * (sizes[0] - 2) + [2])
    if letter == "k":
        if min(sizes) < 1:
            raise InputError("each size must be 1 or more")
        return _multipartite([1] * sizes[0] if len(sizes) == 1 else sizes)
    build, least, form = _FAMILIES[letter]
    if len(sizes) != len(least) or any(size < low for size, low in zip(sizes, least, strict=True)):
        raise InputError(f"the form is {form}")
    return build(*sizes)


def _multipartite(sizes: list[int]) -> SightGraph:
    """Parts of these sizes, in which each sees all players of the other parts."""
    n = sum(sizes)
    check_size(n, n * n - sum(size * size for size in sizes))
    part = [index for index, size in enumerate(sizes) for _ in range(size)]
    sees = tuple(tuple(u for u in range(n) if part[u] != part[v]) for v in range(n))
    return SightGraph(tuple(map(str, range(n))), sees)


def _walks(*walks: Sequence[int], one_way: bool = False) -> SightGraph:
    """Each step of a walk is an edge, or an arc."""
    steps = (step for walk in walks for step in pairwise(walk))
    build = SightGraph.from_arcs if one_way else SightGraph.from_edges
    return build(1 + max(map(max, walks)), steps)


def _wheel(rim: int) -> SightGraph:
    """Player 0 is the hub."""
    return _walks([*range(1, rim + 1), 1], *((0, v) for v in range(1, rim + 1)))


def _book(spine: int, pages: int) -> SightGraph:
    """The spine is a clique that comes first, and each page sees all of it."""
    return _multipartite([1] * spine + [pages])


def _windmill(clique: int, blades: int) -> SightGraph:
    """Cliques that share player 0."""
    n = 1 + (clique - 1) * blades
    check_size(n, blades * clique * (clique - 1))
    cliques = ([0, *range(first, first + clique - 1)] for first in range(1, n, clique - 1))
    return SightGraph.from_edges(n, (edge for blade in cliques for edge in combinations(blade, 2)))


def _line(n: int) -> SightGraph:
    """Each sees all later players."""
    check_size(n, n * (n - 1) // 2)
    return SightGraph.from_arcs(n, combinations(range(n), 2))


_FAMILIES: dict[str, tuple[Callable[..., SightGraph], tuple[int, ...], str]] = {
    "p": (lambda n: _walks(range(n)), (1,), "Pn, a path of n >= 1 players"),
    "c": (lambda n: _walks([*range(n), 0]), (3,), "Cn, a cycle of n >= 3 players"),
    "dc": (lambda n: _walks([*range(n), 0], one_way=True), (2,), "DCn, a one-way cycle of n >= 2"),
    "w": (_wheel, (3,), "Wn, a hub with n >= 3 players on the rim"),
    "b": (_book, (1, 1), "Bs,p, a book with a spine of s >= 1 and p >= 1 pages"),
    "wd": (_windmill, (2, 1), "Wdk,n, for n >= 1 cliques of k >= 2 that share a player"),
    "line": (_line, (1,), "linen, a line of n >= 1 players"),
}
