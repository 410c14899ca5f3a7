"""A published classification applies: docs/proofs.md#theorem."""

from collections.abc import Callable
from dataclasses import dataclass

from hatmodels.answers.verdicts import Evidence
from hatmodels.errors import quoted
from hatmodels.games.game import Game
from hatmodels.games.variants import CLASSIC
from hatsolver.check.rejection import require
from hatsolver.check.step import LossStep


@dataclass(frozen=True)
class Classification:
    """A published theorem: some graphs lose with one guess each, from so many colors on."""

    statement: str
    citation: str
    covers_graph: Callable[[Game], bool]
    least_colors: int

    def refutes(self, game: Game) -> bool:
        """Whether it covers this classic game. Less sight and more colors only make one harder."""
        enough_colors = min(game.colors) >= self.least_colors
        return max(game.guesses) == 1 and enough_colors and self.covers_graph(game)


@dataclass(frozen=True)
class Theorem(LossStep):
    """The checker tests that one of THEOREMS applies, and takes its proof on trust."""

    name = "theorem"
    scope = CLASSIC
    evidence = Evidence.THEOREM
    theorem: str

    def check(self, game: Game) -> list[Game]:
        """The theorem exists, and covers the game."""
        require(self.theorem in THEOREMS, f"there is no theorem {quoted(self.theorem)}")
        require(THEOREMS[self.theorem].refutes(game), "the theorem does not cover this game")
        return []


def is_cycle(game: Game) -> bool:
    """Whether the neighbors form one cycle."""
    return all(len(near) == 2 for near in game.neighbors) and len(game.distances([0])) == game.size


def _fits_in_k33(game: Game) -> bool:
    """Whether all sight runs between two sides of at most 3. A side is a bit mask."""
    sides = (side for side in range(64) if side.bit_count() == 3)
    return game.size <= 6 and any(
        all((side >> u ^ side >> v) & 1 for v, seen in enumerate(game.sees) for u in seen)
        for side in sides
    )


THEOREMS = {
    "cycles": Classification(
        "A cycle wins with 3 colors only if its length is 4 or a multiple of 3",
        "Szczechla, The three-colour hat guessing game on the cycle graphs, arXiv:1412.3435",
        lambda game: game.size != 4 and game.size % 3 != 0 and is_cycle(game),
        least_colors=3,
    ),
    "K3,3": Classification(
        "K3,3, and so each of its subgraphs, loses with 4 colors",
        "He, Ido and Przybocki, Hat guessing on books and windmills, arXiv:2010.13249",
        _fits_in_k33,
        least_colors=4,
    ),
}
