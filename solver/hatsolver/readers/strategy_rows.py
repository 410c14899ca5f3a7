"""A strategy as rows of player, view and guess, which is how people publish one."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import nullcontext, suppress
from math import prod
from typing import Any, NamedTuple

import numpy as np

from hatmodels.errors import InputError, faults_in, quoted
from hatmodels.games.dealing import views_that_occur
from hatmodels.games.game import Game
from hatmodels.games.sizes import table_entries
from hatmodels.graphs.graph import SightGraph
from hatmodels.words import one_line
from hatsolver.answers.symmetries import name_position
from hatsolver.files.lines import Line
from hatsolver.readers import tables
from hatsolver.readers.field_values import as_count
from hatsolver.readers.fields.rule_options import Arguments
from hatsolver.wording.labels import digit_labels

_MOST_ENTRIES = 20_000_000
_SILENCE = re.compile(r"(?i)\(*pass\)*|-|null|none|")
_PLAYER = re.compile("(?i)player|vertex|node")
_GUESS = re.compile("(?i)guess(es)?|answer|says?|output")
_VIEW = re.compile(r"(?i)((hat|colou?r)s[ _])?(view|see[ns]|neighbou?r)s?[ _]?[0-9]?|hats|input")
_NOTE = re.compile("(?i)(note|comment|remark).*|id|index|row|label|")
_OF_PLAYER = re.compile(r"(?i)(hat of|said by) (.+)|(?:hat[ _](?=\D))?(.*?)(?:'s hat)?")
_ORDER = re.compile(r"(?i)\b(?:order|columns?|left|\w*clockwise)\b|player(?:\W+\w+){2,}\W+guess$")
_GUESS_FIRST = re.compile(r"(?i)\W*(?:player\W+guess|guess\W+player)\W+\w+$")


class _Entry(NamedTuple):
    place: str
    player: str
    view: dict[int, str]  # the other cells that are filled, by their columns
    guess: str


class Rows:
    """Rows, which may come under a header that says whose hat each column holds."""

    def __init__(self, entries: Sequence[_Entry]) -> None:
        if not entries:
            raise InputError("there are no rows of player, view and guess")
        self._entries = entries
        self._titles: dict[int, str] = {}  # of the columns beside the player and the guess
        self._notes: list[Line] = []  # comments, and the lines above the header

    @classmethod
    def of_text(cls, text: str) -> "Rows":
        lines = [line for line in enumerate(text.rstrip("\x1a").split("\n"), 1) if line[1].strip()]
        head = enumerate(lines[: tables.LINES_ABOVE_HEADER])
        found = ((at, h) for at, (_, line) in head if (h := tables.header_in(line, _known)))
        above, header = next(found, (0, None))
        separator, titles = header or (tables.separator_of(lines), ())
        rows = list(tables.rows_of(lines[above + bool(header) :], separator, labelled=True))
        self = cls([_entry(r, separator, titles) for r in rows if r.cells not in ((), titles)])
        self._titles = {at: t for at, t in enumerate(titles) if at not in _ends(titles)}
        self._notes = [*lines[:above], *((row.line, row.text) for row in rows if not row.cells)]
        return self

    @classmethod
    def of_values(cls, rows: Iterable[Any]) -> "Rows":
        """From triples, whose view is a sequence of colors."""
        entries = []
        for number, row in enumerate(rows, start=1):
            if not isinstance(row, list | tuple) or len(row) != 3:
                raise InputError(f"row {number}: expected a player, a view and a guess")
            player, view, guess = row
            digits = dict(enumerate(map(str, view if isinstance(view, list | tuple) else [view])))
            colors = map(str, guess if isinstance(guess, list | tuple | set) else [guess])
            if number > 1 or not _PLAYER.fullmatch(str(player)):
                entries.append(_Entry(f"row {number}", str(player), digits, "/".join(colors)))
        return cls(entries)

    def graph_and_rules(self) -> tuple[SightGraph, Arguments]:
        """What the header and the cells tell of the game: sight, colors, guesses and turns."""
        named = self._named({entry.player for entry in self._entries})
        hats = {at: name for at, (kind, name) in named.items() if kind == "hat of"}
        if not hats:
            raise InputError("the rows do not say who sees whom: name the game with --game")
        players = tuple(hats.values())
        sees: list[dict[int, None]] = [{} for _ in players]
        worn: list[dict[str, None]] = [{} for _ in players]
        said: list[set[str]] = [set() for _ in players]
        for entry in self._entries:
            with faults_in(entry.place):
                said[v := _position(entry.player, players, "player")].add(entry.guess)
            for u, at in enumerate(hats):
                if at in entry.view:
                    sees[v][u] = worn[u][entry.view[at]] = None
        palette = max(map(list, worn), key=len)
        palette.sort(key=lambda name: name.zfill(9) if name.isdecimal() else "")
        counts = ([1, *(g.count("/") + 1 for g in own if g not in palette)] for own in said)
        rules: Arguments = {"guesses": list(map(max, counts)), "in_turn": len(hats) < len(named)}
        if all(worn) and all(own.keys() == set(palette[: len(own)]) for own in worn):
            rules["colors"] = list(map(len, worn))
            if palette != list(map(str, range(len(palette)))):
                rules["color_names"] = palette
        return SightGraph(players, tuple(map(tuple, sees))), rules

    def tables(self, game: Game) -> list[list[Any]]:
        """In the form of a result file. Each view that can occur needs exactly one row."""
        if table_entries(game, cap=_MOST_ENTRIES) > _MOST_ENTRIES:
            raise InputError(f"the game's tables have over {_MOST_ENTRIES:,} entries")
        players = _labels(game.players)
        named = self._named(players)
        whose = {at: (kind, _position(n, players, "player")) for at, (kind, n) in named.items()}
        unused = self._unused(named, any(len(game.view_shape(v)) > 1 for v in range(game.size)))
        by_player: list[list[_Entry]] = [[] for _ in players]
        for entry in self._entries:
            view = {at: cell for at, cell in entry.view.items() if at not in unused}
            with faults_in(entry.place):
                v = _position(entry.player, players, "player")
            by_player[v].append(entry._replace(view=view))
        return [_table(game, v, entries, whose) for v, entries in enumerate(by_player)]

    def _named(self, players: Collection[str]) -> dict[int, tuple[str, str]]:
        """The columns that hold the hat or the word of one player."""
        known = set(map(str.lower, players))
        return {
            at: ((found[1] or "hat of").lower(), found[2] or found[3])
            for at, title in self._titles.items()
            if (found := _OF_PLAYER.fullmatch(title)) and (found[1] or found[3].lower() in known)
        }

    def _unused(self, named: Collection[int], has_order: bool) -> Collection[int]:
        """The columns of notes. Nothing else may tell of hats, where a view `has_order`."""
        others = {at: title for at, title in self._titles.items() if at not in named}
        notes = {at for at, title in others.items() if _NOTE.fullmatch(title)}
        unknown = [t for at, t in others.items() if at not in notes and not _VIEW.fullmatch(t)]
        if unknown and (has_order or len(self._titles) - len(notes) > 1):
            raise InputError(
                f"whose hat is in the column {quoted(unknown[0])}? Head a column of hats with "
                "its player's name, and any other with 'note'"
            )
        for number, text in () if named else self._notes:
            if (has_order and _ORDER.search(text)) or (not others and _GUESS_FIRST.match(text)):
                raise InputError(
                    f"line {number}: does {quoted(text)} give the order of the cells? Give a "
                    "header that names whose hat each is; or for the usual order, remove that line"
                )
        return others if named else notes


def _known(titles: Sequence[str], separator: str) -> int:
    """How many of the player and the guess a header names. With spaces, it needs both."""
    player, guess = (any(map(pattern.fullmatch, titles)) for pattern in (_PLAYER, _GUESS))
    is_comment = any(map(tables.COMMENT.match, titles[:1]))
    return player + guess if player and (guess or separator != " ") and not is_comment else 0


def _ends(titles: Sequence[str]) -> tuple[int, int]:
    """The columns of the player and of the guess."""
    players = [at for at, title in enumerate(titles) if _PLAYER.fullmatch(title)]
    guesses = [at for at, title in enumerate(titles) if _GUESS.fullmatch(title)]
    if len(players) != 1 or len(guesses := guesses or [len(titles) - 1]) != 1 or players == guesses:
        raise InputError("the header needs one column for the player, and one for the guess")
    return players[0], guesses[0]


def _entry(row: tables.CellRow, separator: str, titles: Sequence[str]) -> _Entry:
    width = max(len(row.cells), min(row.text.count(separator) + 1, len(titles) or 3))
    player, guess = _ends(titles) if titles else (0, max(width - 1, 1))
    if width <= max(player, guess) or width > (len(titles) or width):
        expected = f"{len(titles)} cells" if titles else "a player, a view and a guess"
        raise InputError(f"line {row.line}: expected {expected}, not {quoted(row.text)}")
    view = {at: cell for at, cell in enumerate(row.cells) if cell}
    return _Entry(f"line {row.line}", view.pop(player, ""), view, view.pop(guess, ""))


def _table(
    game: Game, v: int, entries: Sequence[_Entry], whose: dict[int, tuple[str, int]]
) -> list[Any]:
    """A lone 12 may be two hats or a view's number. The two may not give different tables.

    Where colors have numerals for names, a number would be too easily mistaken for them.
    """
    if whose:
        return _filled(game, v, entries, lambda view: _by_columns(game, v, view, whose))
    are_names, found = any(name.isdecimal() for name in game.color_names or ()), []
    with suppress(InputError):
        if not (are_names and game.view_shape(v)):
            found.append(_filled(game, v, entries, lambda view: _by_number(game, v, view)))
    with suppress(InputError) if found else nullcontext():
        found.append(_filled(game, v, entries, lambda view: _by_digits(game, v, view)))
    if found[0] != found[-1]:
        raise InputError(f"{entries[-1].place}: is the view a number? Put spaces between hats")
    return found[0]


def _by_columns(
    game: Game, v: int, view: dict[int, str], whose: dict[int, tuple[str, int]]
) -> list[str]:
    due = [*(("hat of", u) for u in game.sees[v]), *(("said by", u) for u in game.heard(v))]
    given = [(whose[at], cell) for at, cell in view.items() if whose[at] in due or cell not in "-?"]
    if sorted(column for column, _ in given) != sorted(due):
        columns = ", ".join(f"{kind} {game.players[u]}" for kind, u in due) or "no hat"
        raise InputError(f"the view of player {game.players[v]} must have just: {columns}")
    return list(map(dict(given).__getitem__, due))


def _by_number(game: Game, v: int, view: dict[int, str]) -> list[str]:
    number, shape = as_count(" ".join(view.values())), game.view_shape(v)
    if not isinstance(number, int) or number >= prod(shape):
        raise InputError("there is no such view")
    return [f"#{digit}" for digit in np.unravel_index(number, shape)]


def _by_digits(game: Game, v: int, view: dict[int, str]) -> list[str]:
    """One cell a digit; or in one cell, with marks between them or with none."""
    cells, length = list(view.values()), len(game.view_shape(v))
    if len(cells) == length and not re.search(r"[()\[\]]", "".join(cells)):
        return cells
    digits = re.findall(r"[^\s,;()\[\]]+", " ".join(cells))
    if len(digits) == 1 and length > 1:  # a spreadsheet drops leading zeros
        return list(digits[0].zfill(length * digits[0].isdecimal()))
    return [] if digits == ["-"] and not length else digits


def _filled(
    game: Game, v: int, entries: Sequence[_Entry], read: Callable[[dict[int, str]], list[str]]
) -> list[Any]:
    """Where players may pass, a table may leave out all of its passes."""
    shape, name, hats = game.view_shape(v), game.players[v], len(game.sees[v])
    words = list(map(_labels, digit_labels(game, v)))
    said = _labels(map(game.guess_name, range(game.choices(v))))
    table: dict[int, list[int] | None] = {}
    for entry in entries:
        with faults_in(entry.place):
            digits, view = read(entry.view), 0
            if len(digits) != len(shape):
                raise InputError(f"player {name} has views of {len(shape)}, not {len(digits)}")
            for digit, own in zip(digits, words, strict=True):
                view = view * len(own) + _position(digit, own, "color")
            guess = _colors(entry.guess, said) or None
            if table.setdefault(view, guess) != guess:
                raise InputError(f"player {name} has another guess for this view")
    occurs = views_that_occur(game, v).repeat(prod(shape[hats:]))
    omits_passes = (game.passing and None not in table.values()) or not game.guesses[v]
    for view in () if omits_passes else np.flatnonzero(occurs).tolist():
        if view not in table:
            digits = [own[at] for own, at in zip(words, np.unravel_index(view, shape), strict=True)]
            raise InputError(f"player {name} has no row for the view ({', '.join(digits)})")
    return [table.get(view) for view in range(game.view_count(v))]


def _colors(guess: str, names: Sequence[str]) -> list[int]:
    if guess in names:
        return [names.index(guess)]
    words = re.findall(r"[^/,;{}()\[\]]+" if "/" in guess else r"[^\s,;{}()\[\]]+", guess)
    spoken = () if _SILENCE.fullmatch(guess) else words
    return sorted({_position(word.strip(), names, "color") for word in spoken})


def _position(word: str, names: Sequence[str], what: str) -> int:
    """ANN is Ann, and 3.0 is 3. A number is no position where it could be a mistaken name."""
    alike = [word] if word in names else [name for name in names if name.lower() == word.lower()]
    word = alike[0] if len(alike) == 1 else str(as_count(word))
    if word.isdecimal() and word not in names and any(map(str.isdecimal, names)):
        raise InputError(f"there is no {what} {quoted(word)}")
    return name_position(word, names, what)


def _labels(names: Iterable[str]) -> list[str]:
    """As they stand in a cell. Exports spell out what cannot be printed."""
    return [one_line(name).strip() for name in names]
