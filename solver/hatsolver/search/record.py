"""What the driver knows: the best that any lane has reported."""

from dataclasses import dataclass, replace

from hatmodels.answers.objective import Objective
from hatmodels.answers.verdicts import Evidence
from hatmodels.errors import InternalError
from hatmodels.games.game import Game
from hatsolver.answers.result import Miss, Result, Tried
from hatsolver.answers.score import Score
from hatsolver.answers.stops import Stopped
from hatsolver.scheduling.reports import Bounded, Counted, Found, Standing

_SOLVERS_WORD = "the bound is a solver's word; --certify searches for a proof"


@dataclass
class Record:
    """The best strategy, the best certified bound, and the best bound of any kind.

    With no objective, it is the verdict or the nearest miss. With a score, all figures are points.
    """

    game: Game
    objective: Objective | None
    certificates_only: bool
    deal_count: int | None = None
    found: Found | None = None
    certified: Bounded | None = None
    trusted: Bounded | None = None
    result: Result | None = None
    miss: Miss | None = None

    def add(self, report: object) -> None:
        match report:
            case Result():
                self.result = report
            case Miss() if self.miss is None or report.won > self.miss.won:
                self.miss = report
            case Counted() if self.objective and self.deal_count is None:
                self.deal_count = report.deal_count
                bound = self._gain(report.deal_count)
                self.add(Bounded("trivial", bound, Evidence.CERTIFICATE))
            case Found() if not self.found or self._gain(report.won) > self._gain(self.found.won):
                self.found = report
            case Bounded():
                self._add_bound(report)
        found, bounded = self.found, self.trusted
        if found and bounded and self._gain(found.won) > self._gain(bounded.bound):
            raise InternalError(
                f"{found.method} scored {found.won}, which passes the bound "
                f"{bounded.bound} of {bounded.method}"
            )

    def _add_bound(self, new: Bounded) -> None:
        def lowest(*bounds: Bounded | None) -> Bounded:
            return min(filter(None, bounds), key=lambda each: self._gain(each.bound))

        if new.evidence is Evidence.CERTIFICATE:
            self.certified = lowest(self.certified, new)
        self.trusted = lowest(self.certified, self.trusted, None if self.certificates_only else new)

    def closed(self, bounded: Bounded | None) -> bool:
        return bool(self.found and bounded and self.found.won == bounded.bound)

    def shown(self) -> tuple[int, int] | None:
        """The score for the progress line, which shows the highest that it is told of."""
        if (
            self.found
            and self.deal_count
            and self.objective
            and not (self.objective.worst or self.game.score)
        ):
            return self.found.won, self.deal_count
        return (self.miss.won, self.miss.deal_count) if self.miss else None

    def standing(self) -> Standing | None:
        """For the lanes."""
        if not (self.certified and self.trusted):
            return None
        gain = self._gain(self.found.won) if self.found else -1
        return Standing(gain, self._gain(self.certified.bound), self._gain(self.trusted.bound))

    def score(self, seconds: float, why_open: Stopped, tried: tuple[Tried, ...]) -> Score:
        from hatsolver.answers.strategy import Strategy

        assert self.objective is not None
        score = Score(
            self.game,
            self.objective.name,
            self.objective.weighted,
            None if self.deal_count is None else self.deal_count // self.game.top_points,
            seconds=seconds,
            tried=tried,
        )
        if not self.closed(self.certified):
            reason = _SOLVERS_WORD if self.closed(self.trusted) else why_open.reason
            score = replace(score, reason=reason, stop=why_open.stop)
        if found := self.found:
            strategy = Strategy(found.strategy)
            score = replace(
                score, won=self._as_score(found.won), strategy=strategy, method=found.method
            )
        if bounded := self.trusted:
            score = replace(
                score,
                bound=self._as_score(bounded.bound),
                bound_evidence=bounded.evidence,
                bound_method=bounded.method,
                certificate=bounded.certificate,
            )
        return score

    def _as_score(self, points: int) -> int:
        from hatsolver.check.strategies.scores import as_score

        return as_score(self.game, points, self.deal_count or 0)

    def _gain(self, won: int) -> int:
        assert self.objective is not None
        assert self.deal_count is not None
        return self.objective.gain(won, self.deal_count)
