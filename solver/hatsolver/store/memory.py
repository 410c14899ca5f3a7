"""What a run remembers of the games it has met, within a fixed amount of memory."""

from collections import OrderedDict
from dataclasses import dataclass
from itertools import count
from threading import Lock
from typing import Generic, TypeVar

from hatmodels.games.sizes import table_entries
from hatsolver.store.isomorphism import Outline, isomorphism
from hatsolver.store.resuming import Logbook
from hatsolver.store.transfer import Known

MOST_SEARCHED = 1000
_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


@dataclass(eq=False)
class IsomorphismClass:
    """All the games that are isomorphic to the first one met."""

    first: Outline
    known: Known | None = None
    logbook: Logbook | None = None


class _Latest(Generic[_Key, _Value]):
    """The values that were put in last, each with its bytes, as many as there is room for."""

    def __init__(self, most: int, room: int) -> None:
        self.items: OrderedDict[_Key, tuple[_Value, int]] = OrderedDict()
        self._most, self._room = most, room

    def put(self, key: _Key, value: _Value, size: int) -> None:
        self._room += self.items.pop(key, (value, 0))[1] - size
        self.items[key] = value, size
        while len(self.items) > (1 if self._room < 0 else self._most):
            self._room += self.items.popitem(last=False)[1][1]


class Memory:
    """Forgetting costs only time: a forgotten game is solved again."""

    def __init__(self) -> None:
        self._lock, self._serials = Lock(), count(1)
        self._kinds = _Latest[str, IsomorphismClass](10_000, 20 << 20)  # one of each shape
        # Apart, so that many easy games cannot push out the answers that took a search.
        self._searched = _Latest[int, Known](MOST_SEARCHED, 100 << 20)
        self._ruled = _Latest[int, Known](50, 100 << 20)

    def kind_of(self, outline: Outline) -> IsomorphismClass:
        with self._lock:
            new = IsomorphismClass(outline)
            kind, size = self._kinds.items.get(outline.shape, (new, _bytes(outline, False)))
            self._kinds.put(outline.shape, kind, size)
            return kind if kind is new or isomorphism(kind.first, outline) is not None else new

    def learn(self, kind: IsomorphismClass, known: Known, searched: bool) -> None:
        with self._lock:
            kind.known = known
            self._kinds.put(kind.first.shape, kind, _bytes(known.outline, searched))

    def offer(self, known: Known, searched: bool) -> None:
        """Let an answer serve easier or harder games."""
        if known.outline.is_small:
            with self._lock:
                sources = self._searched if searched else self._ruled
                sources.put(next(self._serials), known, _bytes(known.outline, searched))

    def offered_since(self, serial: int) -> list[tuple[int, Known]]:
        with self._lock:
            sources = (*self._searched.items.items(), *self._ruled.items.items())
        return sorted((number, known) for number, (known, _) in sources if number > serial)


def _bytes(outline: Outline, searched: bool) -> int:
    """Roughly those of a game and its answer. Only a search gives tables or a proof."""
    game = outline.game
    found = 30_000 + 4 * min(table_entries(game, cap=10**6), 10**6) if searched else 0
    return 3000 + 600 * game.size + 50 * outline.arcs + found
