"""What all constructions share, and the two that need no recipe."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from hatmodels.arrays import NO_GUESS, Flags, Hats, Ints
from hatmodels.games.dealing import hats_of
from hatmodels.games.game import Game
from hatmodels.games.sizes import view_counts


@dataclass(frozen=True, eq=False)
class Guessing(ABC):
    """A way for the players of a game to guess. Its `name` in saved files never changes."""

    game: Game

    @abstractmethod
    def guess(self, v: int, hats: Hats, heard: Sequence[Ints], rows: int) -> Ints:
        """Player v's guesses on `rows` views at once: a row each, padded with NO_GUESS.

        `hats` has the hats that v sees, and `heard` the words of those who spoke before.
        """

    def tabulate(self) -> "Tables":
        """The same guesses as tables, however large."""
        tables = (self.on_views(v, np.arange(n)) for v, n in enumerate(view_counts(self.game)))
        return Tables(self.game, tuple(table.astype(np.int32) for table in tables))

    @cached_property
    def entries(self) -> tuple[Ints, ...]:
        """The arrays of `tabulate`."""
        return self.tabulate().entries

    def on_views(self, v: int, views: Ints) -> Ints:
        """Player v's guesses on the views with these numbers."""
        game, rest = self.game, views
        heard = [np.zeros_like(views)] * len(game.heard(v))
        for u in (u for u in reversed(self._informative) if u < len(heard)):
            rest, heard[u] = np.divmod(rest, game.utterances(u))
        return self.guess(v, hats_of(game, game.sees[v], rest), heard, len(views))

    @cached_property
    def _informative(self) -> list[int]:
        """Those who have a choice of words. The others, who may be thousands, add no digit."""
        return [u for u in range(self.game.size) if self.game.utterances(u) > 1]


@dataclass(frozen=True, eq=False)
class Tables(Guessing):
    """`entries[v][i]` is the row of player v's guesses on view i."""

    name = "tables"
    entries: tuple[Ints, ...] = field(metadata={"saved_as": "tables"})

    def guess(self, v: int, hats: Hats, heard: Sequence[Ints], rows: int) -> Ints:
        """Read the view's digits as a number, and look it up."""
        view: Ints = np.zeros(rows, np.int32)
        digits = [*(hats[u] for u in self.game.sees[v]), *heard]
        for digit, base in zip(digits, self.game.view_shape(v), strict=True):
            view *= base
            view += digit
        return self.entries[v].take(view, axis=0)

    def on_views(self, v: int, views: Ints) -> Ints:
        return self.entries[v][views]

    def tabulate(self) -> "Tables":
        return self


@dataclass(frozen=True, eq=False)
class Vacuous(Guessing):
    """There is no deal, since these players alone cannot be given hats. Any guess will do."""

    name = "vacuous"
    players: tuple[int, ...]

    def guess(self, v: int, hats: Hats, heard: Sequence[Ints], rows: int) -> Ints:
        return idle(self.game, rows) if self.game.guesses[v] else np.full((rows, 1), NO_GUESS)


def descending(guesses: Ints, colors: int) -> Ints:
    """In each row the guesses below `colors`, once each and the highest first, and then padding."""
    kept = np.sort(np.where(guesses < colors, guesses, NO_GUESS))
    kept[:, :-1][kept[:, :-1] == kept[:, 1:]] = NO_GUESS
    return np.sort(kept)[:, ::-1]


def possible(game: Game, v: int, guesses: Ints) -> Ints:
    """Drop the guesses of colors that v never wears."""
    return descending(guesses, game.colors[v])[:, : game.useful_guesses(v)]


def within(game: Game, v: int, guesses: Ints) -> Ints:
    """The possible guesses, and some color if none is left and one is due."""
    kept = possible(game, v, guesses)
    kept[:, :1] = np.maximum(kept[:, :1], idle(game, len(kept)))
    return kept


def idle(game: Game, rows: int) -> Ints:
    """The guess of a player who has no part: a pass if that is allowed, or else color 0."""
    return np.full((rows, 1), NO_GUESS if game.passing else 0)


def colors_of(named: Flags, most: int) -> Ints:
    """From a flag for each view and color, a row of at most so many guesses for each view."""
    if not most:  # a bystander's table has one empty place a view
        return np.full((len(named), 1), NO_GUESS)
    colors = np.argsort(~named, axis=1, kind="stable")[:, :most]
    return np.where(np.take_along_axis(named, colors, axis=1), colors, NO_GUESS)
