"""The textbook model in CP-SAT, for a verdict or a score. Its bounds are a solver's word."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from math import ceil
from typing import Any

import numpy as np
from ortools.sat.python import cp_model_helper as cp

from hatmodels.arrays import Flags, Ints
from hatmodels.constructions import Tables
from hatmodels.encodings import textbook
from hatmodels.encodings.formula import ConstraintBlock, Formula
from hatmodels.encodings.numbering import Numbering
from hatmodels.errors import InternalError
from hatmodels.games.game import Game
from hatmodels.games.sizes import deal_bound
from hatmodels.games.variants import ANY_AT_ONCE
from hatsolver.methods.sat.covering import Covering
from hatsolver.methods.sat.decoding import decoded
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.incumbent import Incumbent
from hatsolver.scheduling.searches import Loss, Search, Win

_ROWS_AT_ONCE = 20_000
_EFFORT_A_LITERAL = 2e-6  # to load and presolve it
_EFFORT_A_WORK_UNIT = 2.0  # a unit of CP-SAT's deterministic time
_TINY_DEALS = 128
_SECONDS_TO_REPORT = 0.2


@dataclass(frozen=True)
class _Model:
    formula: Formula
    missed: Ints  # for each deal, the Boolean that lets it add nothing to the gain
    tables: Callable[[Flags], Tables]
    is_covering: bool = False


def search(game: Game, context: Context) -> Search:
    """CP-SAT cannot pause, so it starts afresh with twice the work each time, and reports between.

    For a verdict every deal must be won. For a score any may be missed, at the cost of its weight.
    """
    best = context.incumbent(game)
    model = _encode(best)
    proto, loading = build(model.formula), _EFFORT_A_LITERAL * textbook.coverage_literals(game)
    if not best.has_target:
        proto.objective.vars.extend((model.missed - 1).tolist())
        proto.objective.coeffs.extend(best.point_weights.tolist())
    is_quick = best.has_target or deal_bound(game) <= _TINY_DEALS or game in ANY_AT_ONCE
    work = (0.3 if is_quick else 1.0) + loading
    for attempt in count():
        yield Progress("CP-SAT")
        parameters = settings(context.seed + attempt, context.threads)
        if not (best.has_target and context.threads):
            parameters.max_deterministic_time = work * max(context.threads, 1)
        if not best.has_target:
            seconds = context.deadline - time.monotonic() - _SECONDS_TO_REPORT
            parameters.max_time_in_seconds = max(seconds, 0.05)
            if context.threads <= 1:
                parameters.linearization_level = 2 if model.is_covering or attempt % 2 == 0 else 0
            beaten = _ask_for_better(proto, best)
        response = solve(proto, parameters)
        if response.status in (cp.CpSolverStatus.OPTIMAL, cp.CpSolverStatus.FEASIBLE):
            best.take(win := Win("cpsat", model.tables(assignment(response))))
            if best.has_target:
                return win
        if not best.has_target:
            best.trust("cpsat", _ceiling(response, best, beaten))
        elif response.status == cp.CpSolverStatus.INFEASIBLE and context.trust_solver:
            return Loss("cpsat", None)
        yield Progress("CP-SAT", loading + _EFFORT_A_WORK_UNIT * response.deterministic_time)
        if response.status in (cp.CpSolverStatus.OPTIMAL, cp.CpSolverStatus.INFEASIBLE):
            break
        work *= 2
    return None


def _encode(best: Incumbent) -> _Model:
    game, worst = best.game, best.objective.worst
    if not (best.has_target or worst) and (covering := Covering.of(game)):
        formula, lost = covering.encode()
        return _Model(formula, lost, lambda values: covering.tables(values[lost]), True)
    numbering = Numbering(game)
    formula = textbook.encode(numbering, lose=worst)
    missed = np.zeros(0, np.int32) if best.has_target else formula.excuse_deals()
    return _Model(formula, missed, lambda values: decoded(numbering, values))


def _ask_for_better(proto: cp.CpModelProto, best: Incumbent) -> int:
    """Only for what no certificate rules out. Returns the gain to beat, in the weights' unit."""
    unit, everything = best.weights.unit, int(best.point_weights.sum())
    least = 0 if everything * unit > best.total else best.total - best.ceiling
    proto.objective.domain.clear()
    proto.objective.domain.extend([least // unit, everything - best.gain // unit - 1])
    return best.gain // unit


def _ceiling(response: cp.CpSolverResponse, best: Incumbent, beaten: int) -> int:
    if response.status != cp.CpSolverStatus.INFEASIBLE:
        missed = ceil(response.best_objective_bound - 0.01)
        return max(int(best.point_weights.sum()) - missed, beaten) * best.weights.unit
    if beaten < 0:
        raise InternalError("CP-SAT says that the game has no strategy at all")
    return beaten * best.weights.unit


def settings(seed: int, threads: int) -> cp.SatParameters:
    parameters = cp.SatParameters()
    parameters.random_seed = seed % (1 << 31)
    parameters.num_workers = max(threads, 1)
    parameters.catch_sigint_signal = False
    return parameters


def solve(model: cp.CpModelProto, parameters: cp.SatParameters) -> cp.CpSolverResponse:
    """Raises InternalError if CP-SAT finds the model invalid."""
    solver: Any = cp.SolveWrapper()  # its stubs are incomplete
    solver.set_parameters(parameters)
    response: cp.CpSolverResponse = solver.solve(model)
    if response.status == cp.CpSolverStatus.MODEL_INVALID:
        raise InternalError(f"CP-SAT refused the model: {response.solution_info}")
    return response


def assignment(response: cp.CpSolverResponse) -> Flags:
    """The value of each Boolean, by its number."""
    return np.array([0, *response.solution], np.bool_)


def build(formula: Formula) -> cp.CpModelProto:
    """Boolean b is variable b - 1. Text loads twice as fast as one call a constraint."""
    model = cp.CpModelProto()
    model.merge_text_format("variables{domain:[0,1]}" * formula.count)
    for block in formula.blocks:
        template, columns = _constraint(block)
        for start in range(0, len(columns), _ROWS_AT_ONCE):
            rows = columns[start : start + _ROWS_AT_ONCE]
            if not model.merge_text_format(template * len(rows) % tuple(rows.ravel().tolist())):
                raise InternalError("CP-SAT could not read the model")
    return model


def _constraint(block: ConstraintBlock) -> tuple[str, Ints]:
    """The text of one row's constraint, with a %d for each column of the array."""
    rows, least, most = block.rows, block.least, block.most
    slots = ",".join(["%d"] * rows.shape[1])
    kind = {(1, None): "bool_or", (1, 1): "exactly_one", (0, 1): "at_most_one"}.get((least, most))
    if kind:
        body, columns = f"{kind}{{literals:[{slots}]}}", np.where(rows > 0, rows - 1, rows)
    else:
        body = f"linear{{vars:[{slots}] coeffs:[{slots}] domain:[%d,%d]}}"
        negated = (rows < 0).sum(axis=1)
        bounds = (least - negated, (rows.shape[1] if most is None else most) - negated)
        columns = np.column_stack([np.abs(rows) - 1, np.sign(rows), *bounds])
    if block.unless is not None:
        body, columns = f"enforcement_literal:%d {body}", np.column_stack([-block.unless, columns])
    return f"constraints{{{body}}}", columns
