"""The moments of a puzzle: who answered what, and on which views they would have been sure.

To be *sure* is to know one's head, or, where a statement asks for that, to know a fact or to be
able to rule out a color.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property, reduce
from typing import cast

import numpy as np

from hatmodels.errors import TooLargeError
from hatsolver.deduction.knowing.groups import interchangeable
from hatsolver.deduction.knowing.knowledge import Knowledge
from hatsolver.deduction.knowing.labels import Integers, Mask
from hatsolver.deduction.knowing.story import Moment
from hatsolver.deduction.puzzle import (
    AtOnce,
    Deal,
    HowManyKnow,
    Knows,
    KnowsAbout,
    RulesOutNothing,
    Statement,
)

# An imagined deal. A player's head is None where it makes no difference.
Imagined = tuple[int | None, ...]


class Stage:
    """The start of a puzzle, or a moment and the time just after it. Masks are over all rows.

    Attributes:
        number: That of the `statement`, or else of the round.
        path: The stages from the start to this one.
        answers: Whether each player who was asked was sure. Those who did not know come first.
        says: The heads that were said aloud at this moment. `said` has the earlier ones too.
        shared: All were asked, and nothing had told them apart, so one fact covers them all.
    """

    def __init__(self, known: Knowledge, number: int = 0, told: Statement | None = None) -> None:
        self.known, self.space, self.puzzle = known, known.space, known.puzzle
        self.number, self.statement, self.path = number, told, [self]
        self.answers: dict[int, bool] = {}
        self.says: dict[int, int] = {}
        self.said: dict[int, int] = {}
        self.shared = False
        self.sure, self.contradicted = cache(self._sure), cache(self._contradicted)
        self._next: dict[Hashable, Stage] = {}

    @property
    def heard(self) -> int:
        return len(self.path) - 1

    @property
    def before(self) -> "Stage":
        return self.path[-2]

    @property
    def topic(self) -> Knows | KnowsAbout | None:
        """The statement, if it asks what a player knows of a fact or of another's head."""
        told = self.statement
        if isinstance(told, KnowsAbout) or (isinstance(told, Knows) and told.other is not None):
            return told
        return None

    @property
    def asks_for_heads(self) -> bool:
        return not (self.topic or isinstance(self.statement, RulesOutNothing))

    @property
    def counts_answers(self) -> bool:
        return isinstance(self.statement, HowManyKnow)

    @property
    def is_stuck(self) -> bool:
        """Whether a round has just ruled out no deal."""
        turns = [at for at in self.path[1:] if not at.statement and at.number == self.number]
        return bool(turns) and self.known.has_all_of(turns[0].before.known)

    @cached_property
    def lost(self) -> Mask:
        return self.before.known.possible & ~self.known.possible

    @cached_property
    def unlike(self) -> Mask:
        """The listed deals that lack a head that was said aloud at this moment."""
        unlike = np.zeros(self.space.row_count, np.bool_)
        for player, head in self.says.items() if self.space.is_listed else ():
            unlike |= self.space.columns[player] != head
        return unlike

    def through(self, history: Iterable[Moment[Knowledge]]) -> "Stage":
        """The stage after these moments. It is one object for all deals that sound the same."""
        return reduce(Stage._after, history, self)

    def _after(self, moment: Moment[Knowledge]) -> "Stage":
        says = {} if self.puzzle.quietly else moment.speakers
        key = *moment.speakers, *says.values()
        if key not in self._next:
            self._next[key] = stage = Stage(moment.after, moment.number, told := moment.statement)
            if isinstance(told, Knows) and told.head is not None:
                says = {told.player: told.head}
            stage.path, stage.says, stage.said = [*self.path, stage], says, self.said | says
            stage.answers = stage._answers(moment)
            all_asked = len(stage.answers) == len(self.puzzle.players) or stage.counts_answers
            stage.shared = self._all_alike and all_asked and len(self.puzzle.players) > 1
        return self._next[key]

    def view(self, player: int, deal: Deal) -> Imagined:
        """The hats that the player sees in a deal, and those of others that were said aloud."""
        hats: Imagined = deal
        if self.puzzle.sees is not None:
            seen = self.puzzle.sees[player]
            hats = tuple(h if p in seen else self.said.get(p) for p, h in enumerate(deal))
        return wearing(hats, player, None)

    def heard_of(self, player: int) -> dict[int, int]:
        """The heads that the player knows only because they were said aloud."""
        seen = {player, *self.puzzle.seen_by(player)} if self.said else ()
        return {other: head for other, head in self.said.items() if other not in seen}

    def lookalikes(self, player: int, deal: Deal) -> tuple[Integers, Integers]:
        """The player's head and the row, for each deal at the start that gives the same `view`."""
        heads, rows = self.known.lookalikes(player, deal)
        for other, head in self.heard_of(player).items():
            agrees = self.space.columns[other][rows] == head
            heads, rows = heads[agrees], rows[agrees]
        return heads, rows

    def deal_of(self, row: int, hats: Imagined) -> Deal:
        """The deal in a row. Among counted deals all hats are in sight, and these are they."""
        return self.space.first_deal(row) if self.space.is_listed else cast(Deal, hats)

    def answering(self, speaker: int | None, sure: bool) -> list[int]:
        """The speaker, or for None all players, as far as they answered so."""
        asked = self.answers if speaker is None else [speaker]
        return [player for player in asked if self.answers.get(player) == sure]

    def would_be_sure(self, player: int, deal: Deal) -> bool:
        """At this moment, in a deal that was possible before it."""
        sure = self.sure(self.space.group_of[player])
        return bool(sure[self.space.seat(player, deal), self.space.row_of(deal)])

    def views(
        self, players: Iterable[int], sure: bool, rows: Mask, most: float = np.inf
    ) -> Iterator[tuple[int, Deal]]:
        """A viewer and a deal for each view in these rows that makes a player sure, or not."""
        for group in dict.fromkeys(map(self.space.group_of.__getitem__, players)):
            seats, members = self.space.seats(group), self.space.groups[group]
            entries = np.flatnonzero((self.sure(group) == sure) & (seats.wearers > 0) & rows)
            firsts = np.unique(seats.views.values.ravel()[entries], return_index=True)[1]
            if len(firsts) > most:
                raise TooLargeError
            for entry in entries[np.sort(firsts)].tolist():
                deal = self.space.first_deal(entry % len(rows))
                yield next(p for p in members if deal[p] == seats.heads.item(entry)), deal

    def _contradicted(self, speaker: int | None, sure: bool) -> Mask:
        """The rows in which some of those `answering` so would not have."""
        wrong = np.zeros(self.space.row_count, np.bool_)
        for group in set(map(self.space.group_of.__getitem__, self.answering(speaker, sure))):
            knowing = self.space.seats(group).wearers * self.sure(group)
            # Which seats of a group knew is heard only if they name their heads.
            knowing = knowing if self.says else knowing.sum(axis=0, dtype=np.int16, keepdims=True)
            heard = knowing[:, self.known.rows[:1]]
            wrong |= (knowing < heard if sure else knowing > heard).any(axis=0)
        return wrong & self.lost

    def _sure(self, group: int) -> Mask:
        """The seats that would be sure at this moment, in the rows that were possible before it."""
        known, sure = self.before.known, np.zeros(self.space.seats(group).heads.shape, np.bool_)
        if self.statement and not self.asks_for_heads:
            (answer,) = self.answers.values()
            sure[:, known.rows] = known.true_in(self.statement) == answer
        else:
            sure[:, known.rows] = known.knowing(group)[1]
        return sure

    def _answers(self, moment: Moment[Knowledge]) -> dict[int, bool]:
        match self.statement:
            case None:
                silent = dict.fromkeys(sorted(moment.asked.difference(moment.speakers)), False)
                return silent | dict.fromkeys(moment.speakers, True)
            case Knows(player, knows) | KnowsAbout(player, knows=knows):
                return {player: knows}
            case RulesOutNothing(player):
                return {player: False}
            case AtOnce((*_, KnowsAbout())):
                return {}
        return dict(sorted(self.puzzle.answers_in(self.statement).items(), key=lambda a: a[1]))

    @cached_property
    def _all_alike(self) -> bool:
        if self.number and not self.statement:
            return self.shared and not any(self.answers.values())
        story = (self.statement,) if self.statement else ()
        were_alike = not self.number or self.before._all_alike
        return were_alike and len(interchangeable(replace(self.puzzle, story=story))) == 1


def wearing(hats: Imagined, player: int, head: int | None) -> Imagined:
    return (*hats[:player], head, *hats[player + 1 :])
