"""The border between the color vectors that win and those that lose."""

from dataclasses import dataclass, field
from math import prod

from hatmodels.games.game import Game
from hatsolver.answers.ranges import undecided
from hatsolver.answers.result import Explained, Result
from hatsolver.answers.stops import Stop


@dataclass(frozen=True)
class Frontier(Explained):
    """What `maximal` answers. Fewer colors than a win's win too, and more than a loss's lose.

    Attributes:
        fewest: The fewest colors of each player in the range.
        most: The most.
        maximal_wins: The wins that lie below no other win that was found.
        minimal_losses: The losses that lie above no other.
        seconds: How long it took.
        reason: Why some vectors are undecided, in words.
        stop: The causes behind `reason`, as flags.
        game: The graph and the rules that were asked about, with any colors.
    """

    fewest: tuple[int, ...]
    most: tuple[int, ...]
    maximal_wins: tuple[Result, ...] = ()
    minimal_losses: tuple[Result, ...] = ()
    seconds: float = 0.0
    reason: str | None = None
    stop: Stop = Stop.NONE
    game: Game | None = field(default=None, compare=False, repr=False)

    @property
    def vector_count(self) -> int:
        """The vectors in the range."""
        return prod(high - low + 1 for low, high in zip(self.fewest, self.most, strict=True))

    @property
    def open_count(self) -> int:
        """Those that neither list decides."""
        results = (*self.maximal_wins, *self.minimal_losses)
        decided = ((each.game.colors, each.verdict) for each in results)
        return int(undecided(self.fewest, self.most, decided).sum())

    @property
    def complete(self) -> bool:
        """Whether there are none."""
        return not self.open_count
