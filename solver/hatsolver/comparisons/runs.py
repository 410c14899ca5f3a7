"""One run of one method, as it happens in a child process.

The clock covers building the model and searching. Imports and compiling come before it, and the
count of the best strategy after.
"""

import math
import time
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from itertools import product

import numpy as np
from ortools.sat.python import cp_model_helper as cp

from hatmodels.answers.verdicts import Evidence, Verdict
from hatmodels.constructions import Tables
from hatmodels.encodings import textbook
from hatmodels.encodings.numbering import Numbering
from hatmodels.errors import InternalError, TooLargeError
from hatmodels.games.game import Game
from hatsolver.answers.result import Result
from hatsolver.answers.stops import Stopped
from hatsolver.check.strategies.counting import count as count_deals
from hatsolver.comparisons.comparison import Run
from hatsolver.methods.local import hill_climb, local_search
from hatsolver.methods.local.landscape import Landscape
from hatsolver.methods.sat import cpsat, cpsat_model
from hatsolver.methods.sat import engine as sat
from hatsolver.methods.sat.decoding import decoded
from hatsolver.methods.symmetry import symmetric
from hatsolver.processes.progress import Progress
from hatsolver.processes.scratch import Scratch
from hatsolver.scheduling.checking import checked
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.queue import finish
from hatsolver.scheduling.searches import Loss
from hatsolver.scheduling.tally import Tally
from hatsolver.search import lane
from hatsolver.search.engines import engines
from hatsolver.search.race import too_little_memory
from hatsolver.search.settings import Settings

_MOST_TRACED = 20_000
_CELLS_AT_ONCE = 400_000


@dataclass
class _Notes:
    """What a method has reached. It stops once `deadline` passes."""

    deadline: float
    steps: int | None = None
    score: int = -1
    tables: Tables | None = None
    result: Result | None = None
    trace: list[tuple[int, int]] = field(default_factory=list)
    restarts: list[int] = field(default_factory=list)

    @property
    def late(self) -> bool:
        return time.perf_counter() > self.deadline

    def mark(self, step: int, score: int) -> None:
        if len(self.trace) < _MOST_TRACED and not (self.trace and self.trace[-1][1] == score):
            self.trace.append((step, score))


def prepare(game: Game, engine: str | None, context: Context) -> Generator[Stopped, None, None]:
    """Load all that a method uses, or say why it cannot run."""
    need = engines()[engine][0].memory(game) if engine else 0
    if need > context.memory:
        yield too_little_memory("it", need, context.memory)
    else:
        _warm_up(game.in_turn)


@cache
def _warm_up(in_turn: bool) -> None:
    """Put a tiny game through each engine and through the proof checker."""
    scratch = Scratch()
    context, lost = Context(scratch.path, give_up_after=10), Game("P3", 3)
    for engine in (cpsat, local_search, symmetric):
        finish(engine.search(Game("K2", 2), context))
    for method, game in product(_METHODS.values(), {lost, lost.replace(in_turn=in_turn)}):
        method(game, context, _Notes(math.inf))
    if refuted := finish(sat.search(lost, context)):
        checked(lost, refuted)


def run(game: Game, method: str, context: Context, limit: float) -> Generator[Progress, None, Run]:
    yield Progress(method)
    _warm_up(game.in_turn)
    began = time.perf_counter()
    notes = _Notes(began + limit)
    try:
        _METHODS[method](game, context, notes)
    except TooLargeError:
        notes.result = notes.tables = None
    seconds, in_time = time.perf_counter() - began, not notes.late
    verdict, evidence, score = Verdict.UNKNOWN, Evidence.NONE, None
    if notes.tables is not None:
        counted = count_deals(notes.tables)
        score = counted.won
        if score < notes.score:
            raise InternalError(f"{method} claimed a score of {notes.score}, but has {score}")
        if score == counted.deal_count and in_time:
            verdict, evidence = Verdict.WIN, Evidence.CERTIFICATE
    elif notes.result is not None and in_time:
        verdict, evidence = notes.result.verdict, notes.result.evidence
    trace, restarts = tuple(notes.trace), tuple(notes.restarts[:_MOST_TRACED])
    return Run(context.seed, verdict, seconds, evidence, score, notes.steps, trace, restarts)


def _cpsat(game: Game, context: Context, notes: _Notes) -> None:
    """The textbook model, as under `solve --engine cpsat`."""
    numbering = Numbering(game)
    model = cpsat_model.build(textbook.encode(numbering))
    parameters = cpsat_model.settings(context.seed, 1)
    parameters.max_time_in_seconds = max(notes.deadline - time.perf_counter(), 0.0)
    response = cpsat_model.solve(model, parameters)
    notes.steps = response.num_branches
    if response.status in (cp.CpSolverStatus.OPTIMAL, cp.CpSolverStatus.FEASIBLE):
        notes.tables = decoded(numbering, cpsat_model.assignment(response))
    elif response.status == cp.CpSolverStatus.INFEASIBLE:
        notes.result = checked(game, Loss("cpsat", None))


def _default(game: Game, context: Context, notes: _Notes) -> None:
    """All of `solve --certify` on one core, with the check of its answer. It cites no theorem."""
    searching = context.but(known={}, tally=Tally(), without=context.without | {"theorem"})
    with closing(lane.run(searching, game, None, Settings())) as search:
        try:
            while not notes.late:
                next(search)
        except StopIteration as stop:
            notes.result = stop.value


def _hill_climb(game: Game, context: Context, notes: _Notes) -> None:
    ground = Landscape(game, context.seed)
    for stretch in hill_climb.climb(ground, context.restart_after, context.give_up_after):
        if stretch.fresh is not None:
            notes.mark(stretch.start, stretch.fresh)
            if stretch.start:
                notes.restarts.append(stretch.start)
        for step in np.flatnonzero(np.diff(stretch.scores, prepend=-1)).tolist():
            notes.mark(stretch.start + step + 1, int(stretch.scores[step]))
        notes.steps = stretch.start + len(stretch.scores)
        if ground.gain > notes.score:
            notes.score, notes.tables = ground.gain, ground.tables()
        if notes.late:
            break


def _local_search(game: Game, context: Context, notes: _Notes) -> None:
    """The engine of `solve`, looked at often enough to draw its course."""
    for state in local_search.states(game, context.seed, context.give_up_after, closely=True):
        notes.steps = state.steps
        if state.score[0] > notes.score:
            notes.score, notes.tables = state.score[0], state.tables().tabulate()
        notes.mark(state.steps, notes.score)
        if state.wins or notes.late:
            break


def _random(game: Game, context: Context, notes: _Notes) -> None:
    ground = Landscape(game, context.seed)
    at_once = max(1, _CELLS_AT_ONCE // ((ground.deals + ground.entries) * max(game.guesses)))
    steps = 0
    while steps < context.give_up_after and notes.score < ground.total:
        tables = ground.random_tables(min(at_once, 16 + steps, context.give_up_after - steps))
        scores = ground.gains(tables)
        records = np.maximum.accumulate(np.maximum(scores, notes.score))
        for index in np.flatnonzero(np.diff(records, prepend=notes.score)).tolist():
            notes.score, notes.tables = int(scores[index]), ground.tables(tables[index])
            notes.mark(steps + index + 1, notes.score)
        steps += int(scores.argmax()) + 1 if notes.score == ground.total else len(scores)
        notes.steps = steps
        if notes.late:
            break


_METHODS: dict[str, Callable[[Game, Context, _Notes], None]] = {
    "cpsat": _cpsat,
    "default": _default,
    "hill-climb": _hill_climb,
    "local-search": _local_search,
    "random": _random,
}
