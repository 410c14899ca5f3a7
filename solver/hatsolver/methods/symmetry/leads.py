"""The one loop: draw a group, build its quotient, improve on it, and go back to the nearest.

A group that came near to a win is a *lead*.
"""

from bisect import bisect, insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from itertools import chain
from math import exp, log
from typing import NamedTuple

from hatmodels.games.groups import Group
from hatmodels.games.sizes import deal_bound
from hatmodels.games.symmetry import Symmetry
from hatsolver.methods.local.landscape import State
from hatsolver.methods.symmetry import codes
from hatsolver.methods.symmetry.drawing import GroupKind, Quotients
from hatsolver.methods.symmetry.folding import MOST_ELEMENTS, MOST_ORBITS
from hatsolver.methods.symmetry.quotient import Quotient
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.incumbent import Incumbent
from hatsolver.scheduling.searches import Search, Win


class Improver(IntEnum):
    """What works on the quotients. It is a column of the tables below."""

    SAT, WALK, LARGE_WALK, HEAT_BATH = range(4)


# Where the next group comes from, with its share of the effort. The first in the list goes first.
# fmt: off
_SOURCES = {
    #            SAT  walk  large heat
    "code":     (0.2, 1.5,  0.45, 0.4),  # linear codes, of each dimension
    "family":   (0.6, 0,    0,    0),    # this and the next two are each a `GroupKind`
    "large":    (0,   0,    1,    0),
    "mixed":    (0.2, 0.3,  0,    0.1),
    "neighbor": (0,   0.7,  0.1,  0),    # of a lead that is a code, or else a mixed group
    "again":    (0,   0.8,  0.1,  0.5),  # a lead's own, for longer each time
}
# fmt: on
_FROM_LEADS = ("neighbor", "again")
# The fewest and most orbits of deals to aim at. With fewer, a group is hardly ever of use.
_ORBITS = ((60, 300), (60, 1800), (60, 1800), (10, None))
_MOST_FIRST_ORBITS = 40_000
_EFFORT_AN_ORBIT, _USUAL_ORBITS = 5e-6, 2000
_FEWEST_LEADS, _MOST_LEADS = 6, 200
_LEAST_PROMISE = 0.15  # of a dimension, since a few of its codes may be far better than the rest

Steps = Iterator[float | State]  # the effort of each slice, or where the search stands after it


class Trial(NamedTuple):
    """A quotient to improve on."""

    quotient: Quotient
    spent: float = 0  # by the loop so far
    patience: int = 0  # above 0 for a group that is tried first, and higher each time it is again
    # Told what share a stage of the run has lost: whether that is among the best of its source.
    is_near: Callable[[int, float], bool] = lambda stage, lost: False


@dataclass
class Lead:
    generators: tuple[Symmetry, ...]
    share_lost: float
    visits: int = 0
    runs: int = 0

    def rank(self) -> float:
        """Visits count against it, as some come close and never win."""
        return self.share_lost + self.visits * min(self.share_lost / 10, 0.002)


class Leads:
    def __init__(self, quotients: Quotients, improver: Improver, deals: float) -> None:
        """Groups are drawn to suit so many `deals`."""
        self._quotients, self._improver, self._deals = quotients, improver, deals
        self._colors = exp(log(deal_bound(quotients.game)) / quotients.game.size)
        self._sizes = {f"code {d}": self._colors**d for d in self._dimensions()}
        shares = {source: own[improver] for source, own in _SOURCES.items() if own[improver]}
        for_codes = shares.pop("code")
        if not self._sizes:
            shares.pop("neighbor", None)
        self._shares = dict.fromkeys(self._sizes, for_codes) | shares
        # One lead for each look of group and quotient, so that copies cannot crowd out the rest.
        self._leads: dict[object, Lead] = {}
        self._results = defaultdict[tuple[str, int], list[float]](list)  # by stage, in order
        self._nearest: dict[str, float] = {}
        self._spent = defaultdict[str, float](float)

    def _dimensions(self) -> Iterator[int]:
        """Those of the codes that are worth drawing, the highest first."""
        game, fewest = self._quotients.game, _ORBITS[self._improver][0]
        for dimension in range(game.size - 1 if codes.has_codes(game) else 0, 0, -1):
            size = self._colors**dimension
            if size <= MOST_ELEMENTS and fewest <= self._deals / size <= MOST_ORBITS:
                yield dimension

    def follow(self, improve: Callable[[Trial], Steps], first: Iterable[Group] = ()) -> Steps:
        """Without end, beginning with the `first` groups."""
        quotients = map(self._quotients.of, first)
        listed = (("first", quotient and Trial(quotient, patience=1)) for quotient in quotients)
        drawn = ((source, self._trial(source)) for source in iter(self._next_source, None))
        for source, trial in chain(listed, drawn):
            lost = list[tuple[float, int]]()
            for step in chain([self._quotients.effort()], improve(trial) if trial else ()):
                self._spent[source] += effort_of(step)
                if isinstance(step, State):
                    lost.append((share_lost(step), step.score[1]))
                yield step
            self._nearest[source] = min([self._nearest.get(source, 1), *(own for own, _ in lost)])
            if trial and lost:
                self._note(trial.quotient, *min(lost))

    def _next_source(self) -> str:
        """The one that is furthest behind its share."""
        has_leads = len(self._leads) >= (1 if sum(self._spent.values()) > 2 else _FEWEST_LEADS)
        sources = [source for source in self._shares if has_leads or source not in _FROM_LEADS]
        return min(sources, key=lambda at: (self._spent[at] + self._cost(at)) / self._share(at))

    def _share(self, source: str) -> float:
        """The dimensions of codes divide theirs by how near each has come."""
        if source not in self._sizes:
            return self._shares[source]
        misses = {at: self._nearest.get(at, 0) for at in self._sizes}
        nearest = min(filter(None, misses.values()), default=1)
        promises = {at: max(nearest / (misses[at] or nearest), _LEAST_PROMISE) for at in misses}
        return self._shares[source] * promises[source] / sum(promises.values())

    def _cost(self, source: str) -> float:
        """About what a trial will take, so that the cheap ones come first."""
        size = self._sizes.get(source)
        return _EFFORT_AN_ORBIT * (self._deals / size if size else _USUAL_ORBITS)

    def _trial(self, source: str) -> Trial | None:
        quotients, spent, patience = self._quotients, sum(self._spent.values()), 0
        game, random, deals = quotients.game, quotients.random, self._deals
        lead = self._pick() if source in _FROM_LEADS else None
        group = Group(game, lead.generators) if lead else None
        if lead and group and source == "again":
            lead.runs += 1
            quotient, patience = quotients.of(group), 1 + lead.runs
        elif group and codes.is_code(group):
            quotient = quotients.neighbor(group)
        elif source in self._sizes:
            # With a composite number of colors, some codes lie between two dimensions.
            is_first = not self._spent[source]
            less = 0.01 if is_first else max(random.uniform(-1, 1), 0.01)
            quotient = quotients.code(self._sizes[source] / self._colors**less, heavy=is_first)
        else:
            fewest, most = _ORBITS[self._improver]
            size = deals / (fewest * ((most or deals) / fewest) ** random.random())
            # At first it would take too long with a group far smaller than meant, or many orbits.
            least = min(size, deals / (2000 + deals * (0.05 + spent / 30)))
            least = max(least, deals / _MOST_FIRST_ORBITS / (1 + spent))
            quotient = quotients.draw(GroupKind["MIXED" if lead else source.upper()], size, least)
        is_near = partial(self._is_near, source)
        return Trial(quotient, spent, patience, is_near) if quotient else None

    def _is_near(self, source: str, stage: int, lost: float) -> bool:
        """Successive halving: a fifth of the runs of each stage go on."""
        insort(results := self._results[source, stage], lost)
        return bisect(results, lost) - 1 <= (len(results) - 1) / 5

    def _note(self, quotient: Quotient, lost: float, total: int) -> None:
        """Keep the group as a lead, unless a better one looks the same."""
        new = Lead(quotient.group.generators, lost)
        old = self._leads.setdefault((quotient.count, total, codes.supports(quotient.group)), new)
        if lost <= old.share_lost:
            old.generators, old.share_lost = new.generators, lost
        if len(self._leads) > _MOST_LEADS:
            del self._leads[max(self._leads, key=lambda look: self._leads[look].share_lost)]

    def _pick(self) -> Lead:
        """At random, but mostly one of the first in rank."""
        ranked = sorted(self._leads.values(), key=Lead.rank)
        lead = ranked[int(min(len(ranked), 30) * self._quotients.random.random() ** 3)]
        lead.visits += 1
        return lead


def share_lost(state: State) -> float:
    return 1 - state.score[0] / max(state.score[1], 1)


def effort_of(step: float | State) -> float:
    return step.effort if isinstance(step, State) else step


def report(best: Incumbent, steps: Steps, *, counts_deals: bool) -> Search:
    """A count of clauses is a near miss. As a score it would keep better strategies out."""
    for step in steps:
        if isinstance(step, State):
            if step.wins and (best.has_target or not counts_deals):
                return Win("symmetric", step.tables())
            if best.has_target or counts_deals:
                best.suggest("symmetric", step.score, step.tables)
        yield Progress("symmetric search", effort_of(step))
    return None
