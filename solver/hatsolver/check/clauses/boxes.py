"""What a few players must do, since the rest of the game loses: docs/proofs.md#boxes."""

from dataclasses import dataclass

from hatmodels import fields
from hatmodels.encodings import boxes
from hatmodels.encodings.boxes import Box, Cut
from hatmodels.encodings.formula import Clauses
from hatmodels.errors import TooLargeError
from hatmodels.games.game import Game
from hatmodels.games.variants import CLASSIC
from hatsolver.check.bounds.theorem import is_cycle
from hatsolver.check.clauses.clausal import FREE_LITERALS_A_CASE, Posed, ProvedByClauses, clauses_of
from hatsolver.check.rejection import require

MOST_CUT_COLORS, _LONGEST_PATH = 5, 16  # there is a clause for each pair of renamings
_MOST_SHAPES = 20  # each leaves a game as long as the cycle


@dataclass(frozen=True)
class Boxes(Posed, ProvedByClauses):
    """The game's clauses, and more for each box. Each part refutes what one box leaves.

    With a `cut`, the clauses show that a cycle can be shortened, and a last part refutes the rest.
    """

    name = "boxes"
    scope = CLASSIC
    boxes: tuple[Box, ...]
    cut: Cut | None = None

    def clauses(self, game: Game) -> Clauses:
        require(not self.choices.spare and not self.choices.hidden, "every deal must be won")
        literals, placed = 0, self.boxes
        if self.cut:
            require(not self.choices.tight and not self.choices.eliminated, "a path is not won")
            game, placed = _path_of(game, self.cut, self.boxes)
        for box in placed:
            _check_box(game, box)
            if (literals := literals + boxes.literal_count(game, box)) > FREE_LITERALS_A_CASE:
                raise TooLargeError("the boxes have too many clauses")
        proofs = [self.proof] if self.proof else []
        return clauses_of(game, self.choices, proofs=proofs, boxes=placed, cut=self.cut)

    def check(self, game: Game) -> list[Game]:
        super().check(game)
        return self.games_left(game)

    def games_left(self, game: Game) -> list[Game]:
        shorter = []
        if self.cut:
            game, shorter = even_cycle(game, game.size), [even_cycle(game, self.cut.length)]
        for box in self.boxes:
            _check_box(game, box)
        return [box.rest(game) for box in self.boxes] + shorter


def even_cycle(game: Game, length: int) -> Game:
    """A cycle whose players all have this game's fewest colors and its most guesses."""
    return Game(f"C{length}", min(game.colors), guesses=max(game.guesses))


def _path_of(game: Game, cut: Cut, shapes: tuple[Box, ...]) -> tuple[Game, tuple[Box, ...]]:
    """The path of a cut, and each box at each later place that leaves out the path's ends."""
    require(is_cycle(game), "only a cycle can be cut")
    require(cut.players > 1 and cut.margin > 0 and cut.span < game.size, "the path does not fit")
    is_reached = 3 <= cut.length < game.size and (game.size - cut.length) % cut.players == 0
    require(is_reached, "the cuts do not lead to a cycle of that length")
    if min(game.colors) > MOST_CUT_COLORS or cut.span > _LONGEST_PATH or len(shapes) > _MOST_SHAPES:
        raise TooLargeError("a cut has too many colors, players or boxes")
    require(all(min(box.players, default=0) > 0 for box in shapes), "a box has an end of the path")
    return even_cycle(game, game.size).among(range(cut.span)), tuple(
        Box(tuple(v + shift for v in box.players), box.sizes)
        for box in shapes
        for shift in range(cut.span - 1 - max(box.players))
    )


def _check_box(game: Game, box: Box) -> None:
    fields.players(box.players, "a box's players", game)
    require(0 < len(box.players) < game.size, "a box must fix some hats, and not all")
    rim = box.rim(game)
    require(len(rim) == len(box.sizes), "a box needs a size for each other hat in sight")
    fit = (0 < size <= game.colors[u] for u, size in zip(rim, box.sizes, strict=True))
    require(all(fit), "a box has no colors for a player, or too many")
    if len(box.players) + len(rim) > boxes.MOST_HATS or max(game.colors) > boxes.MOST_COLORS:
        raise TooLargeError("a box has too many hats or colors")
