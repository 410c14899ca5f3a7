"""A strategy as its user sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from hatmodels.arrays import NO_GUESS, Ints
from hatmodels.constructions import Construction, Part, Symmetric, Tables
from hatmodels.errors import InputError, did_you_mean, quoted
from hatmodels.games.game import Game
from hatmodels.games.sizes import MAX_LISTED_ENTRIES, is_listable
from hatmodels.showing import Drawn
from hatmodels.strategies.tables import read_tables
from hatsolver.answers.rules import Rule, table_of_rule
from hatsolver.answers.symmetries import Symmetries

Guess = int | list[int] | None


@dataclass(frozen=True, eq=False, repr=False)
class Strategy(Drawn):
    """A guess for each player and view. A guess is a color, a list of colors, or None."""

    construction: Construction

    @property
    def game(self) -> Game:
        """The game that it is for."""
        return self.construction.game

    @cached_property
    def tabulated(self) -> Tables | None:
        """The tables as arrays, or None if a construction would have over a million entries."""
        if isinstance(self.construction, Tables):
            return self.construction
        return self.construction.tabulate() if is_listable(self.game) else None

    @cached_property
    def symmetry(self) -> Symmetries | None:
        """The group under which the strategy was found, if there was one."""
        if not isinstance(self.construction, Symmetric):
            return None
        return Symmetries.of(self.construction.group)

    @classmethod
    def from_function(cls, game: Game, rule: Rule) -> "Strategy":
        """The tables of a rule, to be checked with `verify`.

        Args:
            game: The game.
            rule: `rule(player, seen)` gets a position, and a mapping from the positions in sight
                to their colors. In a game played in turn it also gets the list of earlier guesses.
                It returns a color or its name, a list of them, or None. It is not asked about
                views that cannot occur.

        Raises:
            InputError: A guess is not allowed, or the tables would have over a million entries.

        >>> Strategy.from_function(Game("K2", 2), lambda v, seen: v ^ seen[1 - v]).tables
        [[0, 1], [1, 0]]
        """
        if not isinstance(game, Game):
            raise InputError(f"expected a Game, not {quoted(game)}")
        if not is_listable(game):
            raise InputError(f"the tables would have over {MAX_LISTED_ENTRIES:,} entries")
        tables = [
            table_of_rule(game, v, rule, 0 if game.guesses[v] and not game.passing else None)
            for v in range(game.size)
        ]
        return cls(read_tables(game, tables))

    @cached_property
    def tables(self) -> list[list[Guess]] | None:
        """`tables[v][i]` is player v's guess on view i, where the tables are small enough.

        A view's number reads its digits (see `guess`) with the first as the most significant.
        """
        if self.tabulated is None:
            return None
        return [as_guesses(self.game, v, rows) for v, rows in enumerate(self.tabulated.entries)]

    def guess(self, player: int | str, view: Sequence[int | str | None]) -> Guess:
        """What a player, given by position or name, guesses on one view.

        The view lists the hats of `game.sees[player]`, as numbers or names. In a game played in
        turn, the earlier guesses follow, with None for a pass.
        """
        game = self.game
        v = _position(game.players, player, "player")
        shape = game.view_shape(v)
        if len(view) != len(shape):
            raise InputError(f"player {game.players[v]} has views of {len(shape)}, not {len(view)}")
        seen, digits = len(game.sees[v]), []
        for place, (given, base) in enumerate(zip(view, shape, strict=True)):
            if given is None and place >= seen and game.choices(place - seen) < base:
                given = base - 1  # a pass
            answers = game.answers if place >= seen else None
            names, what = answers or game.color_names or (), "answer" if answers else "color"
            digits.append(np.array([_position(names, given, what, base)]))
        hats = dict(zip(game.sees[v], digits, strict=False))
        return as_guesses(game, v, self.construction.guess(v, hats, digits[len(hats) :], 1))[0]

    def __repr__(self) -> str:
        return f"<Strategy for {self.game.size} players: {type(self.construction).__name__}>"


def parts_of(strategy: Construction) -> list[Part]:
    """The smaller games that a construction is made of, in the order of its fields."""
    values = (getattr(strategy, field.name) for field in fields(strategy))
    listed = (value if isinstance(value, tuple) else (value,) for value in values)
    return [item for items in listed for item in items if isinstance(item, Part)]


def as_guesses(game: Game, v: int, rows: Ints) -> list[Guess]:
    """A table in the result format: colors, or lists of them for a player with more guesses."""
    if game.guesses[v] > 1:
        rows = np.sort(rows)
        if rows.size and rows.min() != NO_GUESS and np.diff(rows).all():
            return list(rows.tolist())  # most tables have nothing to drop, and this is far quicker
        return [sorted(set(row) - {NO_GUESS}) or None for row in rows.tolist()]
    colors = rows.max(axis=1)
    guesses: list[Guess] = colors.tolist()
    for view in np.flatnonzero(colors == NO_GUESS).tolist():
        guesses[view] = None
    return guesses


def _position(names: Sequence[str], given: object, what: str, count: int | None = None) -> int:
    """A player or color, given by its position or its name."""
    count = len(names) if count is None else count
    if isinstance(given, int | np.integer) and 0 <= given < count:
        return int(given)
    if isinstance(given, str) and given in names[:count]:
        return names.index(given)
    hint = did_you_mean(str(given), names[:count], f"{what}s" if names else None)
    raise InputError(f"there is no {what} {quoted(given)}{hint}")
