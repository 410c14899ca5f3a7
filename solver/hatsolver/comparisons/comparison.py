"""What `compare` answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import median, quantiles

from hatmodels.answers.verdicts import Evidence, Verdict
from hatmodels.games.game import Game
from hatmodels.words import big, listed
from hatsolver.answers.score import Score


@dataclass(frozen=True)
class Facts:
    """What holds before any search. A figure is None if it was not settled in time."""

    deal_count: int | None = None
    right_per_player: tuple[int, ...] | None = None
    rights_are_exact: bool = False  # or else they are the most that each player can have
    random_mean: Fraction | None = None
    worst: int | None = None

    @property
    def right_total(self) -> int | None:
        """The right guesses of all players together, over all deals."""
        return None if self.right_per_player is None else sum(self.right_per_player)


@dataclass(frozen=True)
class Run:
    """One method with one seed. `score` is that of its best strategy, as the checker counted it."""

    seed: int
    verdict: Verdict
    seconds: float
    evidence: Evidence = Evidence.NONE
    score: int | None = None
    steps: int | None = None
    trace: tuple[tuple[int, int], ...] = ()  # (step, score from then on)
    restarts: tuple[int, ...] = ()  # the steps after which it started afresh

    @property
    def solved(self) -> bool:
        """Whether it reached a verdict."""
        return self.verdict is not Verdict.UNKNOWN


@dataclass(frozen=True)
class Spread:
    """The extremes and quartiles of some values."""

    low: float
    first_quartile: float
    median: float
    third_quartile: float
    high: float

    @classmethod
    def of(cls, values: Sequence[float]) -> "Spread | None":
        """None if there are no values."""
        if len(values) < 2:
            return cls(*[values[0]] * 5) if values else None
        first, _, third = quantiles(values, method="inclusive")
        return cls(min(values), first, median(values), third, max(values))


@dataclass(frozen=True)
class Entrant:
    """One method's runs. An exact method can prove a loss, and a heuristic cannot."""

    name: str
    exact: bool
    step: str | None  # what it counts as a step
    runs: tuple[Run, ...]

    @property
    def verdict(self) -> Verdict:
        """That of any run that reached one."""
        return next((run.verdict for run in self.runs if run.solved), Verdict.UNKNOWN)

    @property
    def evidence(self) -> Evidence:
        """The strongest of any run."""
        given = [run.evidence for run in self.runs]
        return min(given, key=list(Evidence).index, default=Evidence.NONE)

    @property
    def successes(self) -> int:
        """How many runs reached a verdict."""
        return sum(run.solved for run in self.runs)

    @property
    def scores(self) -> list[int]:
        """The deals won, for each run that has a strategy."""
        return [run.score for run in self.runs if run.score is not None]

    @property
    def best_score(self) -> int | None:
        """The highest of `scores`."""
        return max(self.scores, default=None)

    @property
    def median_score(self) -> Fraction | None:
        """The median of `scores`."""
        return median(map(Fraction, self.scores)) if self.scores else None

    @property
    def steps(self) -> Spread | None:
        """The steps that its runs took, if it counts them."""
        return Spread.of([run.steps for run in self.runs if run.steps is not None])

    @property
    def seconds(self) -> Spread | None:
        """The times that its runs took."""
        return Spread.of([run.seconds for run in self.runs])


@dataclass(frozen=True)
class Comparison:
    """Each run had one core, `run_limit` seconds and, if it is a heuristic, `step_limit` steps."""

    game: Game
    facts: Facts
    methods: tuple[Entrant, ...]
    left_out: tuple[tuple[str, str], ...]  # (method, why)
    best: Score  # from `optimize`, outside the comparison
    runs: int
    run_limit: float
    step_limit: int
    seconds: float

    def method(self, name: str) -> Entrant:
        """The method with this name. Raises KeyError if it was left out."""
        return {method.name: method for method in self.methods}[name]

    @property
    def optimum(self) -> int | None:
        """The bound, if it has a certificate and some strategy reached it."""
        reached = [self.best.won, *(method.best_score for method in self.methods)]
        proved = self.best.bound_evidence is Evidence.CERTIFICATE
        return self.best.bound if proved and self.best.bound in reached else None

    @property
    def conclusion(self) -> str:
        """What was proved, and what was only found."""
        return _conclusion(self)

    def __repr__(self) -> str:
        rows = (f"{each.name} {each.successes}/{len(each.runs)}" for each in self.methods)
        return f"<Comparison: {', '.join(rows)}>"


def _conclusion(comparison: Comparison) -> str:
    """One sentence, which claims no more than the strongest evidence allows."""
    best = comparison.best
    deals = best.deal_count if comparison.facts.deal_count is None else comparison.facts.deal_count
    everything = "every deal" if deals is None else f"all {big(deals)} deals"
    heuristics = [method for method in comparison.methods if not method.exact]
    verdicts = {method.verdict for method in comparison.methods}
    if deals == 0:
        return "Proved: there is no deal, so every strategy wins vacuously."
    if Verdict.WIN in verdicts or (best.won is not None and best.won == deals):
        winners = [method.name for method in heuristics if method.successes]
        found = f"{listed(winners)} found one too, though a heuristic's failure would prove nothing"
        if not winners:
            found = "no heuristic found one"
        return f"Proved, by checking it: a strategy wins {everything}; {found}."
    if best.bound is not None and best.bound != best.deal_count:
        claim = f"no strategy wins more than {big(best.bound)} of {big(best.deal_count or 0)} deals"
        if comparison.optimum is not None:
            claim += ", and one wins exactly that"
        evidence = best.bound_evidence
    elif Verdict.LOSE in verdicts:
        claim = f"no strategy wins {everything}"
        evidence = min((method.evidence for method in comparison.methods), key=list(Evidence).index)
    else:
        return f"Nothing was proved: whether a strategy wins {everything} is still open."
    basis = "On CP-SAT's word" if evidence is Evidence.SOLVER else "Proved by a checked certificate"
    scored = [method for method in heuristics if method.scores]
    if not scored or deals is None:
        return f"{basis}: {claim}."
    reached = ", ".join(f"{method.name} {big(max(method.scores))}" for method in scored)
    return (
        f"{basis}: {claim}; the heuristics' best scores ({reached}) were only found: "
        f"they stall below {big(deals)}, and only exact search can say why."
    )
