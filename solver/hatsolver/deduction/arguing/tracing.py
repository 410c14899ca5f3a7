"""Which general facts a player's argument needs, found from the last moment back to the first.

A head is ruled out because, in each deal with it, somebody would have answered differently. That
is a fact about their view at an earlier moment, which may rule out heads in its turn. Where few
views make a player sure, the fact lists them all. A doubt rests on such lists: it says that
nothing rules a deal out, so every earlier moment must then be accounted for.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np

from hatmodels.errors import TooLargeError
from hatsolver.deduction.arguing.stages import Stage, wearing
from hatsolver.deduction.knowing.labels import Integers, Mask
from hatsolver.deduction.puzzle import Deal

_MOST_SURVEYED = 20_000  # rows, for all views to be gone through
_MOST_SURE = 8  # kinds of view, for a fact to list them all
_MOST_SORTED = 1000  # views that are sorted into kinds
_MOST_NEEDED = 40  # kinds of view at one moment
_MOST_WORK = 75_000_000  # rows compared for one argument: under a second
_VIEW_COST = 5000  # in such rows


@dataclass(eq=False)
class View:
    """A kind of view, and what a player who has it makes of it.

    Attributes:
        deals: A deal for each view of the kind.
        counted: Only how many wear each head matters, and not who.
        possible: A deal for each head that the player could have.
        rows: Those in which the player has such a view, for each head that the puzzle allows.
    """

    player: int
    deals: list[Deal]
    counted: bool
    possible: dict[int, Deal] = field(default_factory=dict)
    rows: dict[int, list[Integers]] = field(default_factory=dict)


@dataclass(eq=False)
class Fact:
    """On which views a player would be sure at one moment. If it is shared, any player.

    Attributes:
        sure: The kinds of view that are needed, or, if the fact is `complete`, all of them.
        unsure: Those that are needed. A `complete` fact has just an example, if one is needed.
        answers: Those that the argument draws a conclusion from, with the rows it needs them for.
    """

    at: Stage
    player: int
    sure: list[View] = field(default_factory=list)
    unsure: list[View] = field(default_factory=list)
    complete: bool = False
    answers: dict[bool, Mask] = field(default_factory=dict)

    @property
    def speaker(self) -> int | None:
        return None if self.at.shared else self.player


class Trace:
    """What a player needs in order to reach the `own` view's conclusion at the `end`.

    A `thorough` trace accounts for every deal that the player can rule out, not just every head.

    Attributes:
        needed: The rows whose loss the argument must explain.
        facts: Those of each stage that is needed, or None if it is too large to go through.
    """

    def __init__(self, end: Stage, deal: Deal, player: int, thorough: bool) -> None:
        self.needed = np.zeros(end.space.row_count, np.bool_)
        self.facts: dict[Stage, list[Fact] | None] = {}
        self.own = View(player, [deal], counted=False)
        self._is_small, self._work = end.space.row_count <= _MOST_SURVEYED, 0
        doubt = len(end.known.options(player, deal)) > 1
        self._work_out(end, self.own, every_head=thorough or doubt)
        for at in reversed(end.path[1:]):
            if doubt and self._is_small:  # it says that nothing else is ruled out
                self.needed |= at.lost
            if (self.needed & at.lost).any() or (at.says and at.puzzle.sees is not None):
                self.facts[at] = None
                with suppress(TooLargeError):
                    self.facts[at] = facts = self._facts(at, doubt)
                    doubt |= any(fact.unsure for fact in facts)

    def _facts(self, at: Stage, doubted: bool) -> list[Fact]:
        facts, rest = [], self.needed & at.lost & ~at.unlike
        asked = range(len(at.puzzle.players)) if at.counts_answers else at.answers
        for fact in (Fact(at, player) for player in islice(asked, 1 if at.shared else None)):
            if self._work > _MOST_WORK or not (at.shared or at.space.is_listed):
                raise TooLargeError
            for answer in (False, True):
                if rest.any() and (rows := rest & at.contradicted(fact.speaker, answer)).any():
                    fact.answers[answer], rest = rows, rest & ~rows
            if fact.answers or at.counts_answers:
                facts.append(self._with_views(fact, doubted or at.counts_answers))
            if sum(len(f.sure + f.unsure) for f in facts if not f.complete) > _MOST_NEEDED:
                raise TooLargeError
        for fact in facts:
            for view in (*fact.sure, *fact.unsure):
                self._work_out(at.before, view, bool(at.topic), doubt=view in fact.unsure)
        return facts

    def _with_views(self, fact: Fact, doubted: bool) -> Fact:
        """All views that make the player sure where they are few, and else the needed ones."""
        at, possible = fact.at, fact.at.before.known.possible
        every = at.views([fact.player], True, possible, _MOST_SORTED)
        with suppress(TooLargeError):
            if self._is_small and len(kinds := _kinds(fact, True, every)) <= _MOST_SURE:
                rows = fact.answers.get(True, possible)
                others = at.views(at.answering(fact.speaker, True) or [fact.player], False, rows)
                example = islice(others, 1 if doubted or True in fact.answers else 0)
                return replace(fact, sure=kinds, unsure=_kinds(fact, False, example), complete=True)
        if at.counts_answers:
            raise TooLargeError
        for answer, rows in fact.answers.items():
            views = at.views(at.answering(fact.speaker, answer), not answer, rows, _MOST_SORTED)
            (fact.unsure if answer else fact.sure).extend(_kinds(fact, not answer, views))
        return fact

    def _work_out(self, stage: Stage, view: View, every_head: bool, doubt: bool = False) -> None:
        """Find the heads that are left for a view. Unless only its `doubt` matters, ask why."""
        for deal in view.deals:
            hats = stage.view(view.player, deal)
            heads, rows = stage.lookalikes(view.player, deal)
            self._work += stage.space.row_count + _VIEW_COST
            for head in np.unique(heads).tolist():
                view.rows.setdefault(head, []).append(its_rows := rows[heads == head])
                if len(left := its_rows[stage.known.possible[its_rows]]):
                    example = stage.deal_of(left[0], wearing(hats, view.player, head))
                    view.possible.setdefault(head, example)
                if not doubt and (every_head or not len(left)):
                    self.needed[its_rows[~stage.known.possible[its_rows]]] = True


def _kinds(fact: Fact, sure: bool, views: Iterable[tuple[int, Deal]]) -> list[View]:
    """Views are of one kind if they are all the ways to arrange some hats, and lead to one head."""
    if fact.speaker is None:
        by_tally = {_tally(fact.at.before.view(p, d)): View(p, [d], True) for p, d in views}
        return list(by_tally.values())
    seen, alike = fact.at.puzzle.seen_by(fact.player), defaultdict(list)
    for _, deal in views:
        alike[deal[fact.player], _tally(deal[other] for other in seen)].append(deal)
    kinds = []
    for (_, tally), deals in alike.items():
        ways = math.factorial(len(seen)) // math.prod(math.factorial(n) for _, n in tally)
        if len(seen) > 2 and len(deals) == ways and (sure or ways == 1) and fact.at.asks_for_heads:
            kinds.append(View(fact.player, deals, True))
        else:
            kinds += [View(fact.player, [deal], False) for deal in deals]
    return sorted(kinds, key=lambda view: [view.deals[0][other] for other in seen])


def _tally(hats: Iterable[int | None]) -> frozenset[tuple[int | None, int]]:
    return frozenset(Counter(hats).items())
