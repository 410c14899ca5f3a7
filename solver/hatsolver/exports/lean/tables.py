"""Tables, and the pieces in which the kernel plays them on all deals: lemmas/Tables.lean."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import prod

import numpy as np

from hatmodels.arrays import Flags, Ints
from hatmodels.errors import TooLargeError
from hatmodels.games.game import Game
from hatsolver.exports.lean.boards import Board, Labels
from hatsolver.exports.lean.source import Source
from hatsolver.exports.lean.syntax import DECIDE, NATIVE, as_number, listed, lookup, numbers

MOST_ENTRIES = 500_000  # that the kernel reads, in all pieces together
_MOST_CELLS = 100_000_000  # views times colors
_LARGEST_BUCKET, _MOST_PLAYED = 20_000_000, 1_000_000  # deals; the second by compiled code
# The kernel keeps each set of deals that it makes within a theorem: about two for each entry.
_MOST_BYTES = 3_000_000_000
_BYTES_AN_ENTRY = 6000  # what it keeps beside those


@dataclass(frozen=True, eq=False)
class _Reason:
    """It holds where `table` does, which has an axis for each player of `scope`.

    The kernel reads so many `entries` to find the deals on which it holds.
    """

    term: str
    scope: tuple[int, ...]
    table: Flags
    entries: int

    def holds(self, hats: dict[int, Ints]) -> Flags:
        return np.asarray(self.table[tuple(hats[v] for v in self.scope)])


def prove_tables(source: Source, game: Game, entries: Sequence[Ints], labels: Labels) -> str:
    """The name of a theorem that the game wins. Nobody may have more guesses than colors."""
    tables = [filled(game, v, rows) for v, rows in enumerate(entries)]
    named = define_tables(source, dict(zip(labels, tables, strict=True)))
    board, pieces = Board.of(game, labels), _Pieces(source, game, labels, named)
    reasons = [*_clashes(game, labels), *_right_guesses(game, tables, labels)]
    can_play = source.may_compile and prod(game.colors) <= _MOST_PLAYED
    if can_play and source.runs_natively(pieces.memory(reasons), _MOST_BYTES, _MOST_BYTES):
        return source.wins(board, f"Tables.wins_by_playing _ {named} {NATIVE}")
    pieces.run(reasons)
    return source.wins(board, f"{pieces.sound}.wins")


def define_tables(source: Source, tables: Mapping[int, Ints]) -> str:
    """The name of a function that gives these players their `filled` tables."""
    source.use("Tables")
    define = partial(source.data, compiled=source.may_compile)
    named = {v: define("table", "Numbers", numbers(in_order(own))) for v, own in tables.items()}
    return define("tables", "Nat → Numbers", lookup(named, "(.packed 0 0)"))


def in_order(table: Ints) -> list[int]:
    """Lean reads the first hat that is seen as the lowest digit, and the guess as a lower one."""
    return list(np.moveaxis(table, -1, 0).ravel(order="F").tolist())


def filled(game: Game, v: int, rows: Ints) -> Ints:
    """The table with an axis for each hat that is seen, and color 0 for an unused guess."""
    table = np.zeros((len(rows), game.guesses[v]), np.int64)
    ordered = np.sort(rows)[:, ::-1]
    ordered[:, 1:][ordered[:, 1:] == ordered[:, :-1]] = 0
    kept = np.sort(ordered)[:, ::-1][:, : game.guesses[v]]
    table[:, : kept.shape[1]] = np.maximum(kept, 0)
    return table.reshape(*game.view_shape(v), -1)


def _clashes(game: Game, labels: Labels) -> Iterable[_Reason]:
    for v in range(game.size) if game.proper else ():
        for u in game.sees[v]:
            if u > v or v not in game.sees[u]:
                same = np.eye(game.colors[v], game.colors[u], dtype=np.bool_)
                yield _Reason(f".clash {labels[v]} {labels[u]}", (v, u), same, game.colors[u])


def _right_guesses(game: Game, tables: Sequence[Ints], labels: Labels) -> Iterable[_Reason]:
    if sum(table.size * q for table, q in zip(tables, game.colors, strict=True)) > _MOST_CELLS:
        raise TooLargeError("its players have too many views and colors")
    for v, table in enumerate(tables):
        for i in range(game.guesses[v]):
            right = table[..., i, None] == np.arange(game.colors[v])
            yield _Reason(f".right {labels[v]} {i}", (*game.sees[v], v), right, game.view_count(v))


class _Pieces:
    """Takes out the hats of a sparse game one by one, and then plays the rest at once."""

    def __init__(self, source: Source, game: Game, labels: Labels, tables: str) -> None:
        self._source, self._game, self._labels = source, game, labels
        self._claim = f"Tables.AllSound {source.game(Board.of(game, labels))} {tables}"
        self._known, self.sound = "[]", "Tables.AllSound.nil"
        self._entries = 0

    def run(self, reasons: list[_Reason]) -> None:
        while _hats_of(reasons) and self.memory(reasons) > _MOST_BYTES // 10:
            hats = _hats_of(reasons)
            buckets = {v: [own for own in reasons if v in own.scope] for v in hats}
            v = min(hats, key=lambda v: self._ways(_hats_of(buckets[v])))
            ways = self._ways(_hats_of(buckets[v]))
            costlier = ways // self._game.colors[v] * _BYTES_AN_ENTRY > self.memory(reasons)
            if ways > _LARGEST_BUCKET or len(buckets[v]) == len(reasons) or costlier:
                break
            reasons = [own for own in reasons if v not in own.scope] + [self._out(v, buckets[v])]
        self._piece([], np.array(True), reasons)

    def _ways(self, players: Iterable[int]) -> int:
        return prod(self._game.colors[v] for v in players)

    def memory(self, reasons: list[_Reason], marks: int = 0) -> int:
        """The bytes that the kernel needs for a piece."""
        hats = _hats_of(reasons)
        sets = marks + sum(own.entries for own in reasons)
        sets += sum(self._game.colors[v] for v in hats) ** 2 // max(len(hats), 1)
        return sets * (_BYTES_AN_ENTRY + self._ways(hats) // 4)

    def _out(self, v: int, bucket: list[_Reason]) -> _Reason:
        """Mark the ways to deal the bucket's other hats that are won whatever v wears."""
        order = [*(u for u in _hats_of(bucket) if u != v), v]
        shape = [self._game.colors[u] for u in order]
        hats = dict(zip(order, np.indices(shape, sparse=True), strict=True))
        won = np.zeros(shape, np.bool_)
        for reason in bucket:
            won |= reason.holds(hats)
        return self._piece(order[:-1], np.asarray(won.all(axis=-1)), bucket)

    def _piece(self, scope: list[int], won: Flags, reasons: list[_Reason]) -> _Reason:
        """Prove that one of the reasons holds wherever the hats of `scope` are marked as `won`."""
        source, labels = self._source, self._labels
        self._entries += won.size + sum(own.entries for own in reasons)
        if self._entries > MOST_ENTRIES or self.memory(reasons, won.size) > _MOST_BYTES:
            raise TooLargeError("it has too many views and deals for Lean's kernel")
        marks = source.data("marks", "Nat", hex(as_number(won.ravel(order="F")))) if scope else "1"
        marked = f"{listed(labels[v] for v in scope)} {marks}"
        known = f".marked {marked} true :: {self._known}"
        self._known = source.data("known", "List Tables.Reason", known)
        order, terms = listed(labels[v] for v in _hats_of(reasons)), listed(r.term for r in reasons)
        proof = f"{self.sound}.add {marked} {order} {terms} {DECIDE}"
        self.sound = source.theorem("piece", f"{self._claim} {self._known}", proof)
        return _Reason(f".marked {marked} true", tuple(scope), won, won.size)


def _hats_of(reasons: Iterable[_Reason]) -> list[int]:
    return sorted({v for reason in reasons for v in reason.scope})
