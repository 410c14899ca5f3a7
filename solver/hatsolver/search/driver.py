"""The driver of `solve` and `optimize`: lanes that find race lanes that refute.

`solve` ends with the first checked verdict, and `optimize` when the best score meets its bound.
"""

import time
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from typing import Any

from hatmodels.answers.objective import Objective
from hatmodels.games.game import Game
from hatmodels.games.variants import ANY_AT_ONCE, SYMMETRIC
from hatsolver.answers.interruption import Interrupted
from hatsolver.answers.result import Result, unknown
from hatsolver.answers.score import Score
from hatsolver.answers.stops import BY_A_SIGNAL
from hatsolver.processes.budget import Budget
from hatsolver.processes.jobs import Poll
from hatsolver.processes.progress import Progress, watcher
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.queue import finish
from hatsolver.scheduling.searches import methods
from hatsolver.search.engines import engine_named
from hatsolver.search.method import Trait
from hatsolver.search.needs import TINY
from hatsolver.search.race import Lane, Race, Slots
from hatsolver.search.record import Record
from hatsolver.search.settings import Settings

Solver = Callable[[Game, Budget, Settings], Result]  # `verdict`, or something built around it

_MOST_REFUTING = 4  # lanes: refuting gains little from further seeds, and finding gains much
_A_MOMENT = 0.05  # of effort, to give a win with no symmetry some
_SEED_STRIDE = 1009  # between the lanes of one side, each of which also counts its seed up


def verdict(slots: Slots, game: Game, budget: Budget, settings: Settings, poll: Poll) -> Result:
    race, record = Race(slots, budget, poll), Record(game, None, settings.certify)
    _drive(race, record, _lanes(slots, record, budget, settings), settings)
    if (result := record.result) is None:
        why = race.why_stopped(_nothing_left(settings))
        result = replace(unknown(game, why), best=record.miss, tried=race.tried())
    result = _more_symmetric(Race(slots, budget, poll), result, settings)
    return replace(result, seconds=race.seconds, seed=settings.seed)


def best_score(slots: Slots, record: Record, budget: Budget, settings: Settings) -> Score:
    """Go on from what the record holds."""
    race = Race(slots, budget, lambda: None)
    try:
        if not record.closed(record.certified):
            _drive(race, record, _lanes(slots, record, budget, settings), settings)
    except KeyboardInterrupt:
        raise Interrupted(record.score(race.seconds, BY_A_SIGNAL, race.tried())) from None
    why = race.why_stopped("the searches have nothing left to try")
    return record.score(race.seconds, why, race.tried())


def each_alone(games: list[Game], settings: Settings) -> Generator[Progress, None, list[Any]]:
    """A job that needs no race: the result of one lane on each game, or None."""
    results = []
    for game in games:
        began = time.monotonic()
        result = finish(_search(_context(settings, None), game, None, settings))
        seconds = round(time.monotonic() - began, 4)
        results.append(
            None if result is None else replace(result, seconds=seconds, seed=settings.seed)
        )
        yield Progress("rules")
    return results


def _drive(race: Race, record: Record, lanes: list[Lane], settings: Settings) -> None:
    provers = {number for number, lane in enumerate(lanes) if lane.context.refutes}
    with closing(race.run(lanes, record.standing)) as reports:
        for lane, report in reports:
            if isinstance(report, Progress):
                watcher().lane(lane, replace(report, score=record.shown()))
            record.add(report)
            seeks_proof = not settings.trust_solver and provers - race.ended.keys()
            if record.result is not None or record.closed(
                record.certified if seeks_proof else record.trusted
            ):
                break


def _lanes(slots: Slots, record: Record, budget: Budget, settings: Settings) -> list[Lane]:
    """Half find and half refute. A single lane does both, and so does each of an engine's."""
    game, objective, count = record.game, record.objective, slots.lane_count(budget)
    context = _context(settings, objective)
    cores = budget.workers if slots.shares_memory else 1
    extra = []
    if settings.engine:
        engine = engine_named(settings.engine, game, objective)
        context = context.but(engine=engine.name, threads=cores)
        if Trait.SOLVER in engine.traits and not settings.certify:
            context = context.but(trust_solver=True)
        if engine.traits & (Trait.ONE_LANE | Trait.SOLVER):
            count = min(count, 1)
    elif settings.restriction or (not objective and game in ANY_AT_ONCE and TINY.test(game)):
        count = min(count, 1)  # a tiny game needs no race, and so gets the same answer each time
    elif objective and min(count, cores) > 2 and context.allows("cpsat"):
        # For a score, CP-SAT's threads gain more from the further cores than further seeds do.
        extra = [context.but(engine="cpsat", threads=cores - 2, refutes=False)]
        count, context = 2, context.but(without=context.without | {"cpsat"})
    refuting = 0 if settings.engine else min(count // 2, _MOST_REFUTING)
    sides = [(count - refuting, True, not refuting), (refuting, False, True)]
    roles = [
        context.but(
            seed=settings.seed + _SEED_STRIDE * lane,
            finds=finds,
            refutes=refutes,
            share=(lane, lanes),
        )
        for lanes, finds, refutes in sides
        for lane in range(lanes)
    ]
    return [Lane(_search, role, (game, objective, settings)) for role in roles + extra]


def _context(settings: Settings, objective: Objective | None) -> Context:
    no_theorems = {"theorem"} if settings.certify or objective else set()
    return Context(
        seed=settings.seed,
        trust_solver=settings.trust_solver and not objective,
        without=settings.without | no_theorems,
        exhausted=settings.exhausted,
        restart_after=settings.restart_after,
        give_up_after=settings.give_up_after,
    )


def _more_symmetric(race: Race, result: Result, settings: Settings) -> Result:
    """A search of its own, so that the win is safe whatever becomes of it."""
    is_free = not (settings.restriction or "symmetric" in settings.without)
    if not (is_free and result.strategy and result.game in SYMMETRIC):
        return result
    if result.strategy.construction.name not in ("tables", "orbits") or result.vacuous:
        return result
    order = result.strategy.symmetry.order if result.strategy.symmetry else 1
    if (effort := settings.symmetrize) is None:
        effort = _A_MOMENT if order == 1 and not settings.engine else 0
    if not effort:
        return result
    lane = Lane(_symmetrize, Context(seed=settings.seed), (result.game, order, effort))
    best = result
    with closing(race.run([lane])) as reports:
        for _, report in reports:
            if isinstance(report, Result):
                best = replace(report, method=methods([result.method, report.method]))
            elif isinstance(report, Progress):
                watcher().lane(0, report)
    return best


def _search(*arguments: Any) -> Generator[Any, Any, Result | None]:
    from hatsolver.search import lane  # in the child alone, so that the parent starts quickly

    return lane.run(*arguments)


def _symmetrize(*arguments: Any) -> Generator[Progress | Result, None, None]:
    from hatsolver.search import lane

    return lane.more_symmetric(*arguments)


def _nothing_left(settings: Settings) -> str:
    if settings.engine:
        return f"engine {settings.engine} ended without a strategy or a certificate"
    return "the techniques that are switched on found no answer"
