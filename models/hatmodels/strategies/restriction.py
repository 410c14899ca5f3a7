"""A user's demands on the form of a strategy."""

from dataclasses import dataclass

from hatmodels.games.game import Game
from hatmodels.games.symmetry import Symmetry
from hatmodels.strategies.finite_fields import finite_field

# For each view, the colors guessed (none for a pass), or None where the search may choose.
FixedTable = tuple[tuple[int, ...] | None, ...]


@dataclass(frozen=True)
class Restriction:
    """A strategy must have these symmetries, keep these tables, and perhaps be affine.

    An affine strategy is a sum modulo the colors, or with `field` in the field of that size.
    """

    symmetries: tuple[Symmetry, ...] = ()
    fixed: tuple[tuple[int, FixedTable], ...] = ()
    affine: bool = False
    field: bool = False

    def __bool__(self) -> bool:
        return bool(self.symmetries or self.fixed or self.affine)

    def fault(self, game: Game) -> str | None:
        """Why an affine rule makes no sense for this game, if one is demanded and it does not."""
        if self and (game.answers or game.score or 0 in game.guesses):
            return "a form of strategy needs that all players name colors, and no score"
        if self.affine and (game.passing or max(game.guesses) > 1):
            return "an affine rule names one color, so it cannot pass or make more guesses"
        if self.field and (len(set(game.colors)) > 1 or not finite_field(game.colors[0])):
            return "a field needs the same number of colors for all: a prime power, up to 64"
        return None

    def __str__(self) -> str:
        demands = {
            "is affine over the field" if self.field else "is affine": self.affine,
            "has the given symmetries": self.symmetries,
            "has the fixed tables": self.fixed,
        }
        words = " and ".join(demand for demand, made in demands.items() if made)
        # Alone, symmetries ask nothing of such views, which may stay empty.
        fills_views = self.symmetries and (self.affine or self.fixed)
        return f"{words}, even on views that no deal gives" if fills_views else words
