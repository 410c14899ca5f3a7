"""Answer a game from the store, from another game's answer, or else by a search."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Event, Lock

from hatmodels.answers.verdicts import Evidence, Verdict
from hatmodels.errors import InputError, InternalError, TooLargeError
from hatmodels.games.game import Game
from hatmodels.games.sizes import table_entries
from hatmodels.words import one_line
from hatsolver.answers.result import Result, unknown
from hatsolver.answers.stops import OUT_OF_TIME, Stop
from hatsolver.answers.strategy import Strategy
from hatsolver.executors.base import Executor
from hatsolver.files.text import StrPath
from hatsolver.processes.budget import Budget
from hatsolver.saving import results
from hatsolver.scheduling.searches import Answer
from hatsolver.search.driver import Solver, each_alone
from hatsolver.search.settings import Settings
from hatsolver.store.index import Entry, Origin, Store, store_at
from hatsolver.store.isomorphism import Outline
from hatsolver.store.memory import MOST_SEARCHED, IsomorphismClass, Memory
from hatsolver.store.resuming import Resumption, question_key
from hatsolver.store.transfer import ISOMORPHIC, Known, Stripped, by_monotonicity, to_isomorphic

LEAST_CHECK_SECONDS = 5.0  # a short time limit should not lose an answer that is known

_FEW_ENTRIES = 4000  # so few cost less to keep while a row waits, than to work out again
_CUT_SHORT = Stop.TIME | Stop.MEMORY | Stop.CRASH  # from outside, so another try may get further
_log = logging.getLogger(__name__)


class StoppedError(Exception):
    """The run is over, and nobody waits for this answer."""


class _OvertakenError(Exception):
    """Another game's answer has made this search needless."""


@dataclass(eq=False)
class Question:
    """One game, and how far the looking for its answer has come."""

    outline: Outline
    kind: IsomorphismClass
    result: Result | None = None  # once it is decided
    stored: bool = False
    by_rules: Result | None = None  # found ahead of its turn
    rules_failed: Result | None = None
    last_source: int = 0  # the answers up to this one do not serve it
    match: tuple[Known, Answer] | None = None
    unchecked: Verdict | None = None  # the store's, if the limits cut its check short

    def explained(self, reason: str) -> str:
        """The reason for an `unknown`, with what the store claims, if that could not be checked."""
        claim = "win" if self.unchecked is Verdict.WIN else "loss"
        note = f"; the store holds a {claim}, whose check needs more time or memory"
        return reason if self.unchecked is None else reason.removesuffix(note) + note

    def served_by(self, known: Known) -> Answer | None:
        """The answer that follows from another game's, for this game or what its leaves leave."""
        found = by_monotonicity(known, self.outline)
        return found or (self._stripped.lost_by(known) if self._stripped else None)

    @cached_property
    def _stripped(self) -> Stripped | None:
        return Stripped.of(self.outline.game) if self.outline.is_small else None


class Answers:
    """Safe to use from many threads, each with its own question."""

    def __init__(self, executor: Executor, store: Store | None, share: bool) -> None:
        self.executor, self.store, self.share = executor, store, share
        self.stopped = Event()
        self._memory = Memory()
        self._refused: set[str] = set()  # keys whose entries in the store are wrong
        self._unread = store.latest_searched(MOST_SEARCHED) if store and share else iter(())
        self._reading = Lock()

    def question(self, game: Game) -> Question:
        outline = Outline(game)
        return Question(
            outline, self._memory.kind_of(outline) if self.share else IsomorphismClass(outline)
        )

    def try_rules(self, questions: list[Question], budget: Budget, settings: Settings) -> None:
        """In one job, on those that have no answer at hand. If it fails, each has its own later."""
        asked = [each for each in questions if not next(self._isomorphic(each), None)]
        job = each_alone, ([each.outline.game for each in asked], settings)
        with suppress(InternalError, TooLargeError):
            if asked and isinstance(found := self.executor.run(job, budget, self._go_on), list):
                for question, result in zip(asked, found, strict=True):
                    question.by_rules = result

    def decide(
        self, question: Question, budget: Budget, settings: Settings, check_until: float
    ) -> Result:
        """A check cannot be done in slices, so it has a deadline of its own."""
        began = time.monotonic()
        found = self._decide(question, budget, settings, check_until)
        if found.reason is None or question.unchecked is None:
            return found
        seconds = round(time.monotonic() - began, 4)
        return replace(found, reason=question.explained(found.reason), seconds=seconds)

    def _decide(
        self, question: Question, budget: Budget, settings: Settings, check_until: float
    ) -> Result:
        checking = replace(budget, deadline=check_until)
        found = question.result
        if found is None:
            found = self._from_isomorphic(question, checking, settings)
        if found is None and not settings.searches:
            if question.rules_failed is None:
                found = self._search(question, budget, settings)
                if found.verdict is not Verdict.UNKNOWN or found.stop & _CUT_SHORT:
                    return found
                question.rules_failed = found
            found = self._by_monotonicity(question, checking, settings)
            return question.rules_failed if found is None else found
        while found is None:
            found = self._by_monotonicity(question, checking, settings)
            if found is None:
                try:
                    found = self._search(question, budget, settings)
                except _OvertakenError:
                    continue
        return found

    def _from_isomorphic(
        self, question: Question, budget: Budget, settings: Settings
    ) -> Result | None:
        if settings.restriction:
            return None
        for known in self._isomorphic(question):
            claim = _usable(known, settings) and to_isomorphic(known, question.outline)
            if claim and (result := self._adopt(question, known, claim, budget)) is not None:
                return result
        return None

    def _isomorphic(self, question: Question) -> Iterator[Known]:
        if (met := question.kind.known) and met.outline.key == question.outline.key:
            yield met  # a row that comes again needs neither the store nor a second check
        entries = self.store.alike(question.outline) if self.store else []
        own = [entry for entry in entries if entry.key == question.outline.key]
        yield from filter(None, map(self._read, own))
        if question.kind.known:
            yield question.kind.known
        if self.share:
            yield from filter(None, map(self._read, entries[len(own) :]))

    def _by_monotonicity(
        self, question: Question, budget: Budget, settings: Settings
    ) -> Result | None:
        while match := self._match(question, settings):
            question.match = None
            if (result := self._adopt(question, *match, budget)) is not None:
                return result
        return None

    def _match(self, question: Question, settings: Settings) -> tuple[Known, Answer] | None:
        if question.match is None and not settings.restriction:
            self._offer_stored()
            for serial, known in self._memory.offered_since(question.last_source):
                question.last_source = serial
                if _usable(known, settings) and (claim := question.served_by(known)):
                    question.match = (known, claim)
                    break
        return question.match

    def _offer_stored(self) -> None:
        """Once, and only when a game needs more than its own entry."""
        with self._reading:
            for known in filter(None, map(self._read, self._unread)):
                self._memory.offer(known, searched=True)

    def _adopt(
        self, question: Question, known: Known, claim: Answer, budget: Budget
    ) -> Result | None:
        self._go_on()
        began, game = time.monotonic(), question.outline.game
        result: Result | None = replace(known.result, method=claim.method)
        if not known.checked or known.result.game != game:
            try:
                result = self.executor.check(game, claim, budget, self._go_on)
            except InternalError as fault:
                if known.checked:
                    raise
                known.refused = True
                self._refuse(known.outline.key, str(fault))
                return None
        if result is None:
            question.unchecked = known.result.verdict if known.stored else question.unchecked
            return None
        is_own = known.outline.key == question.outline.key
        question.stored = known.stored and is_own
        seconds = known.result.seconds if question.stored else round(time.monotonic() - began, 4)
        if known.checked and is_own:
            question.result = _slim(replace(result, seconds=seconds))
            return question.result
        origin = Origin.ISOMORPHISM if claim.method.startswith(ISOMORPHIC) else Origin.MONOTONICITY
        return self._keep(question, replace(result, seconds=seconds), origin)

    def _search(self, question: Question, budget: Budget, settings: Settings) -> Result:
        def poll() -> None:
            self._go_on()
            if settings.searches and self._match(question, settings):
                raise _OvertakenError

        self._go_on()
        game = question.outline.game
        if budget.seconds_left <= 0:
            return unknown(game, OUT_OF_TIME)
        run = None
        if self.store and settings.searches and not settings.restriction:
            run = Resumption(self.store, question_key(game, None), budget, settings)
        result, question.by_rules = question.by_rules, None
        if result is None:
            result = self.executor.search(game, budget, run.settings if run else settings, poll)
        if result.verdict is Verdict.UNKNOWN:
            return run.concluded(result) if run else result
        return self._keep(question, result, Origin.SEARCH if settings.searches else Origin.RULES)

    def _keep(self, question: Question, result: Result, origin: Origin) -> Result:
        outline, searched = question.outline, origin is Origin.SEARCH
        has_few = table_entries(result.game, cap=_FEW_ENTRIES) < _FEW_ENTRIES
        question.result = result if has_few else _slim(result)
        if result.evidence is Evidence.SOLVER:
            return result  # nothing could check it later
        if self.store and not question.stored:
            better = result.evidence is Evidence.CERTIFICATE or outline.key in self._refused
            self.store.keep(outline, result, origin, overwrite=better)
        if self.share:
            known = Known(outline, _slim(result), question.stored, checked=True)
            if origin is not Origin.ISOMORPHISM or question.kind.known is None:
                self._memory.learn(question.kind, known, searched)
            if origin in (Origin.SEARCH, Origin.RULES):
                self._memory.offer(known, searched)
        return question.result

    def _read(self, entry: Entry) -> Known | None:
        assert self.store is not None
        try:
            result = results.from_json(entry.data(), self.store.proofs)
            outline = Outline(result.game)
            if outline.key != entry.key:
                raise InputError("it is filed under another game")
            if result.verdict is Verdict.WIN and result.strategy:
                return Known(outline, replace(result, refutation=None), stored=True)
            if result.verdict is Verdict.LOSE and result.refutation:
                return Known(outline, replace(result, strategy=None), stored=True)
            raise InputError("it has no certificate for its verdict")
        except (InputError, TooLargeError) as fault:
            self._refuse(entry.key, str(fault))
            return None

    def _refuse(self, key: str, fault: str) -> None:
        if self.store and key not in self._refused:
            self._refused.add(key)
            _log.warning(
                "rejected an answer in the store %s: %s", self.store.folder, one_line(fault)
            )

    def _go_on(self) -> None:
        if self.stopped.is_set():
            raise StoppedError


def _usable(known: Known, settings: Settings) -> bool:
    no_theorems = settings.certify or "theorem" in settings.without
    return not known.refused and not (no_theorems and known.cites_theorem)


def _slim(result: Result) -> Result:
    """Without the tables that a strategy caches, which can be worked out again."""
    return replace(result, strategy=result.strategy and Strategy(result.strategy.construction))


@contextmanager
def stored_solver(
    executor: Executor, folder: StrPath | None, whole: Budget, settings: Settings
) -> Iterator[Solver]:
    """Like the executor's `search`, but it reuses its answers, and those of any store."""
    with store_at(folder) as store:
        answers = Answers(executor, store, share=not settings.engine)

        def solver(game: Game, budget: Budget, settings: Settings) -> Result:
            until = max(whole.deadline, time.monotonic() + LEAST_CHECK_SECONDS)
            return answers.decide(answers.question(game), budget, settings, until)

        yield solver
        if store and store.failure:
            _log.warning("the answer is not kept: %s", store.failure)
