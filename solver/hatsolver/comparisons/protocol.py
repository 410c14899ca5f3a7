"""How `compare` runs the methods: seed by seed, with equal limits, and then the optima."""

import math
import time
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import replace
from typing import Any, TypeVar

from hatmodels.answers.objective import Objective
from hatmodels.answers.verdicts import Verdict
from hatmodels.errors import InternalError
from hatmodels.games.game import Game
from hatsolver.answers.score import Score
from hatsolver.answers.stops import OUT_OF_TIME, Stopped
from hatsolver.comparisons.comparison import Comparison, Entrant, Facts, Run
from hatsolver.comparisons.facts import work_out
from hatsolver.executors.local import Local
from hatsolver.processes import jobs
from hatsolver.processes.budget import Budget
from hatsolver.processes.progress import watcher
from hatsolver.processes.scratch import Scratch
from hatsolver.scheduling.context import Context
from hatsolver.search.driver import best_score
from hatsolver.search.record import Record
from hatsolver.search.settings import Settings

# Whether each is exact, what counts as its step, and the engine whose memory it needs.
ENTRANTS = {
    "cpsat": (True, "a branch", "cpsat"),
    "default": (True, None, None),  # it leaves out by itself what does not fit
    "hill-climb": (False, "a change tried", "hill-climb"),
    "local-search": (False, "a change tried", "local-search"),
    "random": (False, "a whole strategy", "hill-climb"),
}
_SHARE_FOR_RUNS = 0.8  # of the time; the rest, and what the runs leave, goes to the optima
_SECONDS_TO_REPORT = 0.5
_SECONDS_FOR_BEST = 15.0
_SECONDS_FOR_WORST = 5.0
_SHORTEST_RUN, _LONGEST_RUN = 0.1, 10.0  # unless the user sets the limit

T = TypeVar("T")


def run_comparison(
    game: Game, budget: Budget, settings: Settings, runs: int, run_limit: float | None
) -> Comparison:
    began, scratch, say = time.monotonic(), Scratch(), watcher().begin
    context = Context(
        scratch.path,
        memory=budget.memory,
        restart_after=settings.restart_after,
        give_up_after=settings.give_up_after,
    )
    say("facts")
    facts = _latest(Facts, (work_out, (game,)), _part(budget, 0.5)) or Facts()
    say("loading")
    left_out = {name: why for name in ENTRANTS if (why := _prepare(game, name, context, budget))}
    names = [name for name in ENTRANTS if name not in left_out]
    trials = _part(budget, _SHARE_FOR_RUNS)
    share = max(trials.seconds_left, 0) / (runs * max(len(names), 1))
    limit = run_limit or min(max(share, _SHORTEST_RUN), _LONGEST_RUN)
    done: dict[str, list[Run]] = {name: [] for name in names}
    # Seed by seed, so that the methods have had the same seeds if time runs out.
    for number in range(runs):
        for name in names:
            if trials.seconds_left > 0:
                say(f"{name}, run {number + 1} of {runs}")
                seeded = context.but(seed=settings.seed + number)
                if run := _run(game, name, seeded, limit, budget):
                    won = run.verdict is Verdict.WIN and run.score is None
                    done[name].append(replace(run, score=facts.deal_count) if won else run)
    left_out |= {name: OUT_OF_TIME.reason for name in names if not done[name]}
    methods = tuple(
        Entrant(name, *ENTRANTS[name][:2], tuple(own)) for name, own in done.items() if own
    )
    say("the worst score")
    quick = Settings(settings.seed, trust_solver=True)
    worst = _score(game, Objective(worst=True), _part(budget, 0.5, _SECONDS_FOR_WORST), quick)
    say("the best score")
    best = _score(game, Objective(), _part(budget, 1, _SECONDS_FOR_BEST), Settings(settings.seed))
    check_agreement(methods, best, worst)
    return Comparison(
        game,
        replace(facts, worst=worst.won if worst.optimal else None),
        methods,
        tuple(left_out.items()),
        best,
        runs,
        limit,
        settings.give_up_after,
        round(time.monotonic() - began, 4),
    )


def check_agreement(methods: Iterable[Entrant], best: Score, worst: Score) -> None:
    """Two answers that contradict each other mean a fault of ours, whichever is right."""
    wins = [] if best.won is None or best.won != best.deal_count else ["optimize"]
    losses = [] if best.bound in (None, best.deal_count) else ["optimize"]
    for method in methods:
        wins += [method.name for run in method.runs if run.verdict is Verdict.WIN]
        losses += [method.name for run in method.runs if run.verdict is Verdict.LOSE]
        if best.bound is not None and (score := max(method.scores, default=0)) > best.bound:
            fault = f"scored {score}, above the proved bound of {best.bound}"
            raise InternalError(f"{method.name} {fault}")
        if worst.bound and (score := min(method.scores, default=worst.bound)) < worst.bound:
            fault = f"scored {score}, below the proved bound of {worst.bound}"
            raise InternalError(f"{method.name} {fault}")
    if wins and losses:
        raise InternalError(f"{wins[-1]} wins the game, and {losses[-1]} says that it loses")


def _part(budget: Budget, share: float, most: float = math.inf) -> Budget:
    return replace(budget, deadline=time.monotonic() + min(share * budget.seconds_left, most))


def _score(game: Game, objective: Objective, budget: Budget, settings: Settings) -> Score:
    return best_score(Local(), Record(game, objective, False), budget, settings)


def _prepare(game: Game, method: str, context: Context, budget: Budget) -> str | None:
    """Why the method cannot run, if it cannot."""
    job = (_in_child, ("prepare", game, ENTRANTS[method][2], context))
    if (why := _latest(Stopped, job, budget)) is not None:
        return why.reason
    return None if budget.seconds_left > 0 else OUT_OF_TIME.reason


def _run(game: Game, method: str, context: Context, limit: float, budget: Budget) -> Run | None:
    """None if the whole comparison ran out of time first."""
    # The last run may have been killed, and a new process has to load everything again.
    if _prepare(game, method, context, budget):
        return None
    began, own = time.monotonic(), _part(budget, 1, limit + _SECONDS_TO_REPORT)
    run = _latest(Run, (_in_child, ("run", game, method, context, limit)), own)
    if run or budget.seconds_left <= 0:
        return run
    return Run(context.seed, Verdict.UNKNOWN, min(time.monotonic() - began, limit))


def _latest(kind: type[T], job: jobs.Job, budget: Budget) -> T | None:
    """Run the job in a child process, for the last report of this kind."""
    if budget.seconds_left <= 0:
        return None
    with closing(jobs.run([job], budget.deadline, budget.memory)) as reports:
        return [None, *(each.value for each in reports if isinstance(each.value, kind))][-1]


def _in_child(function: str, *arguments: Any) -> Generator[Any, None, Any]:
    from hatsolver.comparisons import runs  # so that only the child imports the solvers

    return (yield from getattr(runs, function)(*arguments))
