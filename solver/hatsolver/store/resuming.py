"""What a store remembers of searches in vain, so that the next one goes on from there.

None of it is trusted with a verdict. If it is wrong, a method is skipped or repeated.
"""

from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from hatmodels import fields
from hatmodels.answers.objective import Objective
from hatmodels.errors import InputError
from hatmodels.games.game import Game
from hatmodels.records import READERS, read_record
from hatsolver.answers.result import Miss, Result, Tried
from hatsolver.executors import versions
from hatsolver.processes.budget import Budget
from hatsolver.search.settings import Settings
from hatsolver.store.index import Store
from hatsolver.store.isomorphism import digest

_SEED_STRIDE = 2_000_003  # between runs, and past the seeds of all lanes
_READERS = {**READERS, float: lambda seconds, _: float(seconds)}


@dataclass(frozen=True)
class _History:
    runs: int = 0
    exhausted: tuple[str, ...] = ()
    won: int = 0  # by the nearest miss
    deal_count: int = 0
    longest: float = 0.0  # the longest time slice that a batch gave it
    limit: float = 0.0  # the time limit that it used up there, if it did
    reason: str | None = None


def question_key(game: Game, objective: Objective | None) -> str:
    aim = objective and [objective.worst, objective.weighs(game)]
    return digest([fields.game_to_json(game), aim])


class Logbook:
    """The history of one question under one set of settings. Any store keeps it for later runs."""

    def __init__(self, store: Store | None, question: object, budget: Budget, settings: Settings):
        self._store, self.history = store, _History()
        if store:
            # A search in vain says nothing about one with other settings, or by another release.
            how = [settings.seed, settings.engine, settings.certify, settings.trust_solver]
            how += [settings.restart_after, settings.give_up_after, budget.memory]
            self._key = digest([question, how, sorted(settings.without), versions.of_hatsolver()])
            with suppress(InputError, TypeError, ValueError, OverflowError):
                self.history = read_record(_History, store.note(self._key) or {}, readers=_READERS)

    def update(self, **changes: Any) -> None:
        self.history = replace(self.history, **changes)
        if self._store:
            self._store.keep_note(self._key, lambda: asdict(self.history))


class Resumption(Logbook):
    """One more run. Its `settings` have new seeds, and skip what is exhausted."""

    def __init__(
        self, store: Store, question: str, budget: Budget, settings: Settings, *, skips: bool = True
    ) -> None:
        super().__init__(store, question, budget, settings)
        self._skipped = self.history.exhausted if skips and settings.start is None else ()
        seed = settings.seed + _SEED_STRIDE * self.history.runs
        self.settings = replace(settings, seed=seed, exhausted=frozenset(self._skipped))
        self.update(runs=self.history.runs + 1)  # now, in case this run is killed

    def note_exhausted(self, names: list[str]) -> None:
        self.update(exhausted=tuple(sorted({*self.history.exhausted, *names})))

    def concluded(self, unknown: Result) -> Result:
        """The result, with the nearest miss and the exhausted methods of all runs."""
        if (miss := unknown.best) and miss.won >= self.history.won:
            self.update(won=miss.won, deal_count=miss.deal_count)
        self.note_exhausted([each.name for each in unknown.tried if each.exhausted])
        best = Miss(self.history.won, self.history.deal_count) if self.history.deal_count else None
        skipped = (Tried(name, 0.0, exhausted=True) for name in self._skipped)
        return replace(unknown, best=best, tried=(*unknown.tried, *skipped))
