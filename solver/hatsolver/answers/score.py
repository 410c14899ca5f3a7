"""What `optimize` asks and answers."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from hatmodels.answers.refutation import Step
from hatmodels.answers.verdicts import Evidence
from hatmodels.games.game import Game
from hatsolver.answers.result import Explained, Tried
from hatsolver.answers.stops import Stop

if TYPE_CHECKING:
    from hatsolver.answers.strategy import Strategy


@dataclass(frozen=True)
class Score(Explained):
    """`strategy` wins `won` of `deal_count` deals, and no strategy wins more than `bound`.

    If `objective` is "worst", none wins fewer than `bound`. If `weighted`, these three figures
    count the ways to draw the hats: from the bag, or by their chances over a common denominator. A
    figure is None if the limits came first. If the game has a score, `won` and `bound` are its sums
    over the deals, and `fraction` is its mean.
    """

    game: Game
    objective: str = "best"
    weighted: bool = False
    deal_count: int | None = None
    won: int | None = None
    strategy: "Strategy | None" = None
    method: str = "none"
    bound: int | None = None
    bound_evidence: Evidence = Evidence.NONE
    bound_method: str = "none"
    certificate: Step | None = None  # None for a solver's word, and for the trivial bound
    seconds: float = 0.0
    reason: str | None = None  # why it is not proved optimal
    stop: Stop = Stop.NONE  # the causes behind `reason`
    tried: tuple[Tried, ...] = ()  # the methods that had a turn

    @property
    def optimal(self) -> bool:
        """Whether the strategy meets a bound that has a certificate."""
        return self.won == self.bound and self.bound_evidence is Evidence.CERTIFICATE

    @property
    def vacuous(self) -> bool:
        """Whether the game has no deal."""
        return self.deal_count == 0

    @property
    def fraction(self) -> Fraction | None:
        """The share of the deals that the strategy wins; if weighted, its chance to win."""
        if self.won is None or not self.deal_count:
            return None
        return Fraction(self.won, self.deal_count)

    def __repr__(self) -> str:
        status = "optimal" if self.optimal else f"bound {self.bound}"
        return f"<Score: {self.objective} {self.won} of {self.deal_count} ({status})>"
