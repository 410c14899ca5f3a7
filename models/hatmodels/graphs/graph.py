"""Who sees whom."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from hatmodels.errors import InputError, quoted
from hatmodels.limits import MAX_ARCS, MAX_PLAYERS

if TYPE_CHECKING:
    import networkx as nx

Arc = tuple[int, int]


def check_size(players: int, arcs: int = 0) -> None:
    """Raises InputError past the limits, before a graph that large is built."""
    if players > MAX_PLAYERS:
        raise InputError(f"the graph has too many players; the limit is {MAX_PLAYERS:,}")
    if arcs > MAX_ARCS:
        raise InputError(f"the graph has {arcs:,} lines of sight; the limit is {MAX_ARCS:,}")


@dataclass(frozen=True)
class SightGraph:
    """`sees[v]` holds the positions of the players whose hats player v sees."""

    players: tuple[str, ...]
    sees: tuple[tuple[int, ...], ...]

    def __post_init__(self) -> None:
        size = len(self.players)
        check_size(size, sum(map(len, self.sees)))
        if not size:
            raise InputError("the graph has no players")
        if len(self.sees) != size:
            raise InputError(f"there are {size} players, but 'sees' has {len(self.sees)} rows")
        if len(set(self.players)) != size:
            twice = Counter(self.players).most_common(1)[0][0]
            raise InputError(f"two players are called {quoted(twice)}")
        for v, (name, seen) in enumerate(zip(self.players, self.sees, strict=True)):
            if v in seen:
                raise InputError(f"player {quoted(name)} sees itself; nobody sees their own hat")
            if seen and not (min(seen) >= 0 and max(seen) < size):
                raise InputError(f"player {quoted(name)} sees somebody outside 0..{size - 1}")
            if len(set(seen)) != len(seen):
                raise InputError(f"player {quoted(name)} sees the same player twice")

    @classmethod
    def from_arcs(cls, players: int | Sequence[str], arcs: Iterable[Arc]) -> "SightGraph":
        """From the players' names or number, and pairs in which the first sees the second."""
        names = tuple(map(str, range(players) if isinstance(players, int) else players))
        sees: list[set[int]] = [set() for _ in names]
        for seer, seen in arcs:
            sees[seer].add(seen)
        return cls(names, tuple(tuple(sorted(row)) for row in sees))

    @classmethod
    def from_edges(cls, players: int | Sequence[str], edges: Iterable[Arc]) -> "SightGraph":
        """The same, from pairs that see each other."""
        return cls.from_arcs(players, (arc for u, v in edges for arc in ((u, v), (v, u))))

    @classmethod
    def from_networkx(cls, graph: "nx.Graph[Any]") -> "SightGraph":
        """The players are the nodes, in their order. An arc u -> v means that u sees v."""
        check_size(len(graph))
        position = {node: v for v, node in enumerate(graph)}
        arcs = ((position[u], position[v]) for u in graph for v in graph[u])
        return cls.from_arcs([str(node) for node in graph], arcs)
