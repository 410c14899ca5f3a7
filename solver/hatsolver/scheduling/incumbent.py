"""The best that a lane knows of one game. All methods report to it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import gcd, inf
from typing import TYPE_CHECKING

import numpy as np

from hatmodels.answers.objective import Objective
from hatmodels.answers.verdicts import Evidence
from hatmodels.arrays import Ints
from hatmodels.constructions import Construction, Tables
from hatmodels.encodings.deals import list_deals
from hatmodels.errors import InputError, InternalError, TooLargeError
from hatmodels.games.game import Game
from hatmodels.games.sizes import deal_bound
from hatsolver.answers.result import Miss
from hatsolver.check.rejection import Rejected, require
from hatsolver.check.score_bounds import proved_bound
from hatsolver.check.step import ScoreStep
from hatsolver.check.strategies import scores
from hatsolver.check.strategies.counting import count
from hatsolver.scheduling.checking import QUICK_COUNT
from hatsolver.scheduling.reports import Bounded, Finding, Found, Standing
from hatsolver.scheduling.searches import Answer, Loss, Win

if TYPE_CHECKING:
    from hatsolver.check.registry import Refutation

_MOST_SEARCHED_WEIGHT = 1 << 48


@dataclass(frozen=True)
class Weights:
    """Deal i counts at most `unit * values[i]` times, and exactly so unless that is huge."""

    values: Ints
    unit: int


class Incumbent:
    """Some strategy is known to gain `gain`, and a certificate says that none passes `ceiling`.

    With no objective it has a *target*, which is to win every deal. Any strategy that reaches it,
    and any bound below it, is then the `answer`. No deals need be counted for that.

    Attributes:
        word: A ceiling by a solver's word. No search builds on it.
        start: Tables from the user or from an earlier run, for local searches to begin with.
        findings: What has been checked, and is still to be sent to the driver.
    """

    def __init__(
        self, game: Game, objective: Objective | None = None, start: Tables | None = None
    ) -> None:
        self.game, self.objective, self.start = game, objective or Objective(), start
        self.has_target = objective is None
        self.answer: Answer | None = None
        self.gain, self.word = -1, inf
        self.findings: list[Finding] = []
        self._claimed: dict[str, Fraction] = {}
        self._near_misses: dict[str, Construction] = {}
        self._nearest = Fraction(-1)

    @cached_property
    def total(self) -> int:
        return scores.total(self.game, self.objective)

    @cached_property
    def ceiling(self) -> int:
        return self.total

    @cached_property
    def weights(self) -> Weights:
        ways = scores.weights(self.game, self.objective, list_deals(self.game))
        unit = gcd(*np.unique(ways).tolist())
        unit *= -(-self.total // (unit * _MOST_SEARCHED_WEIGHT))
        return Weights((-(-ways // unit)).astype(np.int64), unit)

    @property
    def point_weights(self) -> Ints:
        """The same for each row of the textbook model that may be waived."""
        return np.tile(self.weights.values, self.game.top_points)

    @property
    def weighs(self) -> bool:
        """Whether some deals count for more. That decides no verdict."""
        return not self.has_target and self.objective.weighs(self.game)

    @property
    def is_settled(self) -> bool:
        return self.answer is not None if self.has_target else self.gain >= self.ceiling

    @property
    def may_win_all(self) -> bool:
        return self.has_target or self.ceiling == self.total

    def open_spares(self) -> range:
        """The numbers of lost deals, all of weight 1, that it would help to refute."""
        if self.has_target:
            return range(self.answer is None)
        return range(self.total - self.ceiling, self.total - max(self.gain, 0))

    def catch_up(self, others: Standing) -> None:
        self.gain, self.word = max(self.gain, others.gain), min(self.word, others.word)
        self.ceiling = min(self.ceiling, others.ceiling)

    def begin_with(self, tables: Tables) -> None:
        if self.has_target:
            self._near_misses["start"] = tables
            self.count_near_misses()
            return
        try:
            scores.score(tables, self.objective)
        except Rejected as fault:
            raise InputError(f"cannot start from that strategy: {fault}") from None
        self.offer("start", tables)

    def take(self, answer: Answer | None) -> None:
        """What a search has returned."""
        if self.has_target:
            self.answer = self.answer or answer
        elif isinstance(answer, Win):
            self.offer(answer.method, answer.strategy)
        elif answer and answer.refutation:
            self.prove(answer.method, answer.refutation)

    def offer(self, method: str, strategy: Construction) -> None:
        """The only way from a search's strategy to a score."""
        try:
            require(strategy.game == self.game, "it is for another game")
            won = scores.score(strategy, self.objective)
        except Rejected as fault:
            raise InternalError(f"the strategy of {method} failed its check: {fault}") from None
        if (gain := self.objective.gain(won, self.total)) > self.gain:
            self.gain = gain
            self.findings.append(Found(method, strategy, won))

    def suggest(
        self, method: str, score: tuple[int, int], strategy: Callable[[], Construction]
    ) -> None:
        """Where a local search stands: by its own count, it gains so many out of so many.

        The strategy is built only if it may be the best so far.
        """
        share = Fraction(score[0], max(score[1], 1))
        if share <= self._claimed.get(method, -1):
            return
        self._claimed[method] = share
        if not self.has_target:
            if share * self.total > self.gain:
                self.offer(method, strategy())
        elif share > self._nearest and deal_bound(self.game) <= QUICK_COUNT:
            self._near_misses[method] = strategy()

    def count_near_misses(self) -> None:
        """They only inform the user, so the lane has them counted now and then."""
        while self._near_misses:
            method, strategy = self._near_misses.popitem()
            with suppress(TooLargeError):
                counted = count(strategy.tabulate(), 10 * QUICK_COUNT)
                if counted.won == counted.deal_count:
                    self.take(Win(method, strategy))
                elif (share := Fraction(counted.won, counted.deal_count)) > self._nearest:
                    self._nearest = share
                    self.findings.append(Miss(counted.won, counted.deal_count))

    def prove(self, method: str, step: "Refutation") -> None:
        """The only way from a certificate to a bound."""
        if self.has_target:
            if not isinstance(step, ScoreStep) or step.fewest_lost(self.game) > 0:
                self.take(Loss(method, step))
            return
        try:
            bound = proved_bound(self.game, self.objective, step)
        except Rejected as fault:
            raise InternalError(f"the bound of {method} failed its check: {fault}") from None
        if (ceiling := self.objective.gain(bound, self.total)) < self.ceiling:
            self.ceiling = ceiling
            self.findings.append(Bounded(method, bound, Evidence.CERTIFICATE, step))

    def trust(self, method: str, ceiling: int) -> None:
        """A solver's word, for the driver to accept or not."""
        if ceiling < self.ceiling:
            self.word = min(self.word, ceiling)
            bound = self.objective.gain(ceiling, self.total)
            self.findings.append(Bounded(method, bound, Evidence.SOLVER))
