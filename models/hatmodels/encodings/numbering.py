"""The one place that numbers the Booleans "player v guesses color c on view i"."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from hatmodels.arrays import Hats, Ints
from hatmodels.errors import TooLargeError
from hatmodels.games.dealing import hats_of
from hatmodels.games.game import Game
from hatmodels.games.symmetry import Symmetry


class Numbering:
    """The numbers of a game's table Booleans. Auxiliary Booleans come after these.

    They count from 1, player by player, then view by view, then color by color. A pass that others
    hear has a Boolean too, after the colors.

    Attributes:
        game: The game.
        widths: For each player, the Booleans of one view.
        starts: Each player's first Boolean, and at the end one past the last of all.
        count: How many there are.

    Raises:
        TooLargeError: If there would be 2**30 or more.

    Example:
        >>> Numbering(Game("K2", 2)).table(1).tolist()
        [[5, 6], [7, 8]]
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        players = range(game.size)
        self.widths = [game.utterances(v) if game.in_turn else game.choices(v) for v in players]
        sizes = (game.view_count(v) * self.widths[v] for v in players)
        self.starts = list(accumulate(sizes, initial=1))
        self.count = self.starts[-1] - 1
        if self.count >= 1 << 30:
            raise TooLargeError("the tables have too many entries to encode")

    def table(self, v: int) -> Ints:
        """The Booleans of player v, with one row a view."""
        booleans = np.arange(self.starts[v], self.starts[v + 1], dtype=np.int32)
        return booleans.reshape(self.game.view_count(v), self.widths[v])

    def view(self, v: int, hats: Hats, heard: Sequence[Ints] = ()) -> Ints:
        """The number of v's view on each of some deals.

        Args:
            v: The player.
            hats: The hats of those whom v sees, and v's own, which only gives the result its shape.
            heard: In a game played in turn, what each earlier player said.

        Returns:
            The hats seen and then the words heard, read as digits, the first most significant.
        """
        digits = [*(hats[u] for u in self.game.sees[v]), *heard]
        index: Ints = np.zeros(np.shape(hats[v]), np.int32)
        for digit, base in zip(digits, self.game.view_shape(v), strict=True):
            index = index * base + digit
        return index

    def right(self, v: int, hats: Hats) -> Ints:
        """The Booleans that say that v guesses right, where all guess at once.

        Args:
            v: The player.
            hats: The hats of v and of those whom v sees, on some deals.

        Returns:
            For each deal, the Boolean "on this deal's view, v names the color that v wears".
        """
        return self.view(v, hats) * self.widths[v] + hats[v] + self.starts[v]

    def right_of_each(self, hats: Hats) -> list[Ints]:
        """`right` for every player, on whole deals."""
        return [self.right(v, hats) for v in range(self.game.size)]

    def meaning(self, v: int, booleans: Ints) -> dict[int, Ints]:
        """The inverse of `right`.

        Args:
            v: The player.
            booleans: Some Booleans of v's table.

        Returns:
            The hats, of v and of those whom v sees, on which each Boolean makes v right.
        """
        return hats_of(self.game, (*self.game.sees[v], v), booleans - self.starts[v])

    def owners(self, booleans: Ints) -> Ints:
        """For each of these Booleans, the player whose table holds it."""
        return np.searchsorted(self.starts, booleans, side="right") - 1

    def images(self, symmetries: Sequence[Symmetry], booleans: Ints) -> Ints:
        """Where symmetries send Booleans.

        If a Boolean makes v right on some hats, its image makes the image of v right on the images
        of those hats. So a symmetry of the game turns a strategy into one that wins as many deals.

        Args:
            symmetries: Symmetries of a game in which all guess at once.
            booleans: Table Booleans, of any players.

        Returns:
            An array with a row for each symmetry, and a column for each Boolean.
        """
        images = np.zeros((len(symmetries), len(booleans)), np.int32)
        owners = self.owners(booleans)
        for v in np.unique(owners).tolist():
            own = owners == v
            hats = self.meaning(v, booleans[own])
            for row, symmetry in zip(images, symmetries, strict=True):
                players, colors = symmetry.players, symmetry.colors
                moved = {players[u]: np.array(colors[u])[hat] for u, hat in hats.items()}
                row[own] = self.right(players[v], moved)
        return images
