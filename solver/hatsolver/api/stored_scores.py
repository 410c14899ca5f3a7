"""`optimize` with a store: go on from the best strategy and bound of earlier runs."""

import logging
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from hatmodels.answers.verdicts import Evidence
from hatmodels.errors import InputError
from hatmodels.words import one_line
from hatsolver.answers.interruption import Interrupted
from hatsolver.answers.score import Score
from hatsolver.answers.stops import OUT_OF_TIME
from hatsolver.api.keeping import best_of
from hatsolver.api.load import score_from_json
from hatsolver.api.verify import JsonObject, verify
from hatsolver.certificates.score_claims import read_objective
from hatsolver.executors.base import Executor
from hatsolver.processes.budget import Budget
from hatsolver.saving.refutations import beside
from hatsolver.saving.results import to_json
from hatsolver.scheduling.reports import Bounded, Counted, Found
from hatsolver.search.driver import best_score
from hatsolver.search.record import Record
from hatsolver.search.settings import Settings
from hatsolver.store.answers import LEAST_CHECK_SECONDS
from hatsolver.store.index import INDEX, Store
from hatsolver.store.resuming import Resumption, question_key

_log = logging.getLogger(__name__)


def go_on(
    executor: Executor, store: Store, record: Record, budget: Budget, settings: Settings
) -> Score:
    key = question_key(record.game, record.objective)
    earlier = _earlier(store, key, record, budget)
    # What the exhausted methods found must be at hand, or they have to find it again.
    run = Resumption(store, key, budget, settings, skips=earlier is not None)
    start = settings.start or (earlier and earlier.strategy and earlier.strategy.tabulated)
    try:
        score = best_score(executor, record, budget, replace(run.settings, start=start or None))
    except Interrupted as interruption:
        _keep(store, key, record, cast("Score", interruption.answer), run)
        raise
    _keep(store, key, record, score, run)
    return score


def _earlier(store: Store, key: str, record: Record, budget: Budget) -> Score | None:
    """The stored score, if it passes its check. The record then has it."""
    try:
        if not (data := store.note(key)):
            return None
        seconds = max(budget.seconds_left, LEAST_CHECK_SECONDS)
        checked = verify(JsonObject(data, store.proofs), time_limit=seconds, memory=budget.memory)
        if checked.valid is False or checked.cut_short:
            raise InputError(checked.message)
        score = score_from_json(data, store.proofs)
        if question_key(score.game, read_objective(data, score.game)) != key:
            raise InputError("it is filed under another question")
    except InputError as fault:
        _log.warning("a score in the store %s is not used: %s", store.folder, one_line(str(fault)))
        return None
    if score.deal_count is None:
        return None
    lowest = score.game.score_span[0] * score.deal_count  # the record counts points
    record.add(Counted(score.deal_count * score.game.top_points))
    if score.strategy and score.won is not None:
        record.add(Found(score.method, score.strategy.construction, score.won - lowest))
    if score.certificate and score.bound is not None:
        bound = score.bound - lowest
        record.add(Bounded(score.bound_method, bound, score.bound_evidence, score.certificate))
    return score


def _keep(store: Store, key: str, record: Record, score: Score, run: Resumption) -> None:
    """Only what can be checked. A solver whose word is not kept must give it again."""
    if score.deal_count is None:
        return
    certified = replace(record, trusted=record.certified).score(score.seconds, OUT_OF_TIME, ())

    def stronger() -> Any:
        data = to_json(certified, beside(store.proofs / "proof", store.folder / INDEX))
        with suppress(InputError):
            return best_of(store.note(key) or data, data, store.proofs)
        return data

    store.keep_note(key, stronger)
    by_word = score.bound_method if score.bound_evidence is Evidence.SOLVER else None
    if store.failure:
        _log.warning("the score is not kept: %s", store.failure)
    else:
        run.note_exhausted([t.name for t in score.tried if t.exhausted and t.name != by_word])
