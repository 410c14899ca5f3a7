"""A sight graph written in one line: a family's name, graph6 and its kin, or edges."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import pairwise

from hatmodels.errors import InputError, did_you_mean, quoted
from hatmodels.graphs import families, graph6
from hatmodels.graphs.graph import Arc, SightGraph, check_size
from hatmodels.graphs.typed_names import check_name

_LINK = re.compile(r"([-:\N{EN DASH}])")
_SPACED_LINK = re.compile(r"\s[-\N{EN DASH}]\s|:\s")
_BRACKETED = re.compile(r"\([^()\[\]{}]*\)|(?<=\w)\[[^()\[\]{}=]*\]|(?<=_)\{[^()\[\]{}]*\}")
_MARK = re.compile(r"[()\[\]{},:;]")
_PUNCTUATION = {",": "comma", ":": "colon", ";": "semicolon"}
_MOST_BRACKETS = 5  # one inside the other, in a name


def parse_graph(text: str) -> SightGraph:
    """A family's name comes first, then edges, and then graph6. Raises InputError."""
    text = text.strip()
    if not text:
        raise InputError("the graph is empty; name one, such as C4")
    if named := families.family(text):
        return named
    coded = text.startswith((":", ";", "&", ">>"))
    if not coded and _LINK.search(text):
        families.refuse_lookalike(text)
        links = Links()
        links.add_chains("", unicodedata.normalize("NFC", text))
        for name in links.position:
            check_name(name)
        return links.graph()
    try:
        return graph6.decode(text)
    except InputError as error:
        if coded:
            raise InputError(f"{quoted(text)}: {error}") from None
        hint = did_you_mean(text, families.NAMED) or f". Names look like {families.EXAMPLES}"
        raise InputError(f"{quoted(text)} is no graph's name, and {error}{hint}") from None


def stray_mark(name: str) -> str | None:
    """The word for a bracket or other mark that is more likely syntax than part of this name.

    `(0, 1)`, `x[2]` and `Ann (chair)` have none.
    """
    if name.count('"') % 2:
        return "quotation mark"
    if not _MARK.search(name):
        return None
    for _ in range(_MOST_BRACKETS):
        name = _BRACKETED.sub("_", name)
    mark = _MARK.search(name)
    return _PUNCTUATION.get(mark[0], "bracket") if mark else None


class Links:
    """Collects sight between players, who keep the order in which they are first named.

    Each method raises InputError, naming `place`, for a fault.
    """

    def __init__(self, players: Iterable[str] = ()) -> None:
        self.position = {name: v for v, name in enumerate(players)}
        self.places: dict[str, str] = {}  # where each further player is first named
        self._arcs: list[Arc] = []
        self._lone: dict[str, str] = {}  # the fault of each such name, should it get a link

    def add(self, place: str, names: Sequence[str], *, mutual: bool) -> None:
        """The first sees the rest."""
        if not all(names):
            raise InputError(f"{place}: a player's name is missing")
        for name in names:
            if name not in self.position:
                self.position[name], self.places[name] = len(self.position), place
        seer, *seen = map(self.position.__getitem__, names)
        if seer in seen:
            raise InputError(f"{place}: {quoted(names[0])} sees itself; nobody sees their own hat")
        for u in seen:
            self._arcs += [(seer, u), (u, seer)] if mutual else [(seer, u)]
        check_size(len(self.position), len(self._arcs) // 2)

    def add_chains(self, place: str, text: str) -> None:
        """`a-b` see each other and `a:b` is a seeing b. Links chain, and a name may stand alone."""
        items = list(map(str.strip, text.split(",")))
        for number, (before, item) in enumerate(pairwise(["", *items]), start=1):
            own = place or f"edge {number}, {quoted(item)}"
            if item and ":" in before and not _LINK.search(item):
                self._lone[item] = (
                    f"{own}: {quoted(item)} stands alone after {quoted(before)}; "
                    "give each link both its players, as in a:b,a:c"
                )
                if ": " in before:  # as in an adjacency list
                    raise InputError(self._lone[item])
            if item:
                self._add_chain(own, item)

    def _add_chain(self, place: str, text: str) -> None:
        pieces = [piece.strip() for piece in _LINK.split(text)]
        names = pieces[::2]
        if any(re.search(r"^>|<$|;", name) for name in names):
            raise InputError(f"{place}: write a-b if both see, a:b if a sees b, and commas between")
        if any(" " in name for name in names[1:-1]):
            raise InputError(f"{place}: put commas between the edges")
        if _SPACED_LINK.search(text) and re.search(r"\w-\w", text):
            raise InputError(
                f"{place}: a name in a link cannot hold a hyphen; space all links alike, "
                "or list the edges under the header source,target"
            )
        for name in names:
            if name not in self.position and (mark := stray_mark(name)):
                raise InputError(
                    f"{place}: the name {quoted(name)} has a stray {mark}; "
                    "if it is meant, give the edges as pairs in a JSON or TOML file with 'players'"
                )
        self.add(place, names[:1], mutual=False)
        for pair, link in zip(pairwise(names), pieces[1::2], strict=True):
            self.add(place, pair, mutual=link != ":")

    def graph(self) -> SightGraph:
        """The graph so far. Standing alone adds nothing for a player who has links."""
        linked = {v for arc in self._arcs for v in arc} if self._lone else ()
        for name in (name for name in self._lone if self.position[name] in linked):
            raise InputError(self._lone[name])
        return SightGraph.from_arcs(list(self.position), self._arcs)
