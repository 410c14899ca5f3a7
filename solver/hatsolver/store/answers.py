"""Answer a game from the store, from another game's answer, or else by a search."""

import logging
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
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
from hatsolver.check.reductions.leaves import Leaves
from hatsolver.executors.base import Executor
from hatsolver.files.text import StrPath
from hatsolver.methods.reductions.pruning import leaves_of, lost_by
from hatsolver.processes.budget import Budget
from hatsolver.saving import results
from hatsolver.scheduling.searches import Answer
from hatsolver.search.driver import Solver, each_alone
from hatsolver.search.settings import Settings
from hatsolver.store.index import Origin, Store, StoredResult, store_at
from hatsolver.store.isomorphism import Outline
from hatsolver.store.memory import MOST_SEARCHED, IsomorphismClass, Memory
from hatsolver.store.resuming import Resumption, question_key
from hatsolver.store.transfer import ISOMORPHIC, Known, by_monotonicity

LEAST_CHECK_SECONDS = 5.0  # a short time limit should not lose an answer that is known

_FEW_ENTRIES = 4000  # so few cost less to keep while a row waits, than to work out again
_CUT_SHORT = Stop.TIME | Stop.MEMORY | Stop.CRASH  # from outside, so another try may get further
_UNCHECKED = "; the store holds a {}, whose check needs more time or memory"
_log = logging.getLogger(__name__)


class _OvertakenError(Exception):
    """Another game's answer has made this search needless. The arguments are it and its claim."""


@dataclass(eq=False)
class Question:
    """One game, and how far the looking for its answer has come."""

    outline: Outline
    kind: IsomorphismClass
    result: Result | None = None  # once it is decided
    stored: bool = False
    rules_failed: Result | None = None
    last_source: int = 0  # the answers up to this one do not serve it
    unchecked: str = ""  # what the store claims, if the limits cut its check short

    def explained(self, reason: str) -> str:
        return reason.removesuffix(self.unchecked) + self.unchecked

    def served_by(self, known: Known) -> Answer | None:
        """The answer that follows from another game's, for this game or what its leaves leave."""
        found = by_monotonicity(known, self.outline)
        if found or known.result.strategy or not self._stripped:
            return found  # a win serves a game with more players anyway
        step, rest = self._stripped
        return lost_by(step, [by_monotonicity(known, rest)])

    @cached_property
    def _stripped(self) -> tuple[Leaves, Outline] | None:
        step = Leaves(tuple(leaves_of(self.outline.game)[0]) if self.outline.is_small else ())
        return (step, Outline(*step.check(self.outline.game))) if step.leaves else None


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
                    if result is not None:
                        self._keep(question, result, Origin.RULES)

    def decide(
        self, question: Question, budget: Budget, settings: Settings, check_until: float
    ) -> Result:
        """A check cannot be done in slices, so it has a deadline of its own."""
        began, checking = time.monotonic(), replace(budget, deadline=check_until)
        tries = self._tries(question, budget, checking, settings)
        found = next(each for each in tries if each is not None)
        if found.reason is None or not question.unchecked:
            return found
        seconds = round(time.monotonic() - began, 4)
        return replace(found, reason=question.explained(found.reason), seconds=seconds)

    def _tries(
        self, question: Question, budget: Budget, checking: Budget, settings: Settings
    ) -> Iterator[Result | None]:
        """What each way to an answer gives, the cheapest first. With None, the next is tried."""
        yield question.result
        for known, claim in self._claims(question, self._isomorphic(question), settings):
            yield self._adopt(question, known, claim, checking)
        if not settings.searches and question.rules_failed is None:
            found = self._search(question, budget, settings)
            yield found if found.reason is None or found.stop & _CUT_SHORT else None
            question.rules_failed = found
        while True:
            for known, claim in self._claims(question, self._offered(question), settings):
                yield self._adopt(question, known, claim, checking)
            yield None if settings.searches else question.rules_failed
            try:
                yield self._search(question, budget, settings)
            except _OvertakenError as overtaken:
                known, claim = overtaken.args
                yield self._adopt(question, known, claim, checking)

    def _claims(
        self, question: Question, others: Iterable[Known], settings: Settings
    ) -> Iterator[tuple[Known, Answer]]:
        """What follows from these answers, still unchecked. None of them has a given form."""
        no_theorems = settings.certify or "theorem" in settings.without
        for known in () if settings.restriction else others:
            is_wrong = not known.checked and known.outline.key in self._refused
            is_usable = not (is_wrong or (no_theorems and known.cites_theorem))
            if is_usable and (claim := question.served_by(known)):
                yield known, claim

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

    def _offered(self, question: Question) -> Iterator[Known]:
        """The answers that it has not yet seen. The store's are read when a game first asks."""
        with self._reading:
            for known in filter(None, map(self._read, self._unread)):
                self._memory.offer(known, searched=True)
        for serial, known in self._memory.offered_since(question.last_source):
            question.last_source = serial
            yield known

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
                self._refuse(known.outline.key, str(fault))
                return None
        if result is None:
            if known.stored:
                held = "win" if known.result.strategy else "loss"
                question.unchecked = _UNCHECKED.format(held)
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
            offered = self._offered(question) if settings.searches else ()
            if match := next(self._claims(question, offered, settings), None):
                raise _OvertakenError(*match)

        self._go_on()
        game = question.outline.game
        if budget.seconds_left <= 0:
            return unknown(game, OUT_OF_TIME)
        run = None
        if self.store and settings.searches and not settings.restriction:
            run = Resumption(self.store, question_key(game, None), budget, settings)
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
            self.store.keep(outline, result, origin)
        if self.share:
            known = Known(outline, _slim(result), question.stored, checked=True)
            if origin is not Origin.ISOMORPHISM or question.kind.known is None:
                self._memory.learn(question.kind, known, searched)
            if origin in (Origin.SEARCH, Origin.RULES):
                self._memory.offer(known, searched)
        return question.result

    def _read(self, entry: StoredResult) -> Known | None:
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
            raise CancelledError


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
