"""The one way in which searches share effort.

The next slice goes to the search with the least (start + effort spent) / weight. A search that
splits into several runs them by the same rule, within its own share.
"""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import replace
from heapq import heapify, heappop, heappush
from typing import NamedTuple, TypeVar

from hatsolver.processes.progress import Progress
from hatsolver.scheduling.searches import Answer, Search

EFFORT_A_SLICE = 1e-4  # of switching searches, so that one that reports none still gives way

Found = TypeVar("Found")


class Entry(NamedTuple):
    """A search in the queue. One of infinite weight runs to its end before any that follow it."""

    weight: float
    search: Search
    start: float = 0.0  # the effort that it needs to load and set itself up


def take_turns(
    entries: Iterable[Entry | tuple[float, Search]],
    settles: Callable[[Answer], bool] = lambda _: False,
) -> Generator[Progress, None, dict[int, Answer]]:
    """Run them until an answer settles the matter, or all have ended. Returns those that came.

    A slice costs its search more, the less promise that reports. Together they are as promising as
    the best of them.
    """
    listed = [Entry(*entry) for entry in entries]
    queue = [(entry.start / entry.weight, index) for index, entry in enumerate(listed)]
    promises = dict.fromkeys(range(len(listed)), 1.0)
    answers: dict[int, Answer] = {}
    heapify(queue)
    try:
        while queue:
            spent, index = heappop(queue)
            weight, search, _ = listed[index]
            try:
                progress = next(search)
            except StopIteration as stop:
                del promises[index]
                if stop.value is not None:
                    answers[index] = stop.value
                    if settles(stop.value):
                        break
            else:
                promises[index] = promise = progress.promise
                cost = (progress.effort + EFFORT_A_SLICE) / (weight * promise)
                heappush(queue, (spent + cost, index))
                yield replace(progress, promise=max(promises.values())) if promise < 1 else progress
    finally:
        for entry in listed:
            entry.search.close()
    return answers


def race(entries: Iterable[Entry | tuple[float, Search]]) -> Search:
    """The first answer of any."""
    answers = yield from take_turns(entries, lambda _: True)
    return next(iter(answers.values()), None)


def watched(
    search: Generator[Progress, None, Found], watch: Callable[[Progress], Progress | None]
) -> Generator[Progress, None, tuple[Found | None, bool]]:
    """What the search returns, and whether it did end.

    Each report is replaced by what `watch` makes of it. None cuts the search off.
    """
    with closing(search):
        while True:
            try:
                progress = next(search)
            except StopIteration as stop:
                return stop.value, True
            if (changed := watch(progress)) is None:
                return None, False
            yield changed


def attempt(
    effort: float, search: Generator[Progress, None, Found]
) -> Generator[Progress, None, tuple[Found | None, bool]]:
    """What the search returns if it ends within this much effort, and whether it did end."""
    with closing(search):
        try:
            while effort > 0:
                progress = next(search)
                effort -= progress.effort + EFFORT_A_SLICE
                yield progress
        except StopIteration as stop:
            return stop.value, True
    return None, False


def within(effort: float, search: Search) -> Search:
    """The search, cut off once it has spent this much."""
    answer, _ = yield from attempt(effort, search)
    return answer


def in_rounds(searches: Iterable[tuple[float, Callable[[], Search]]]) -> Search:
    """The first answer of any, where they are too many to be held in memory together.

    Each gets its effort. One that does not end starts again in the next round, with 4 times that.
    """
    while True:
        unfinished = []
        for effort, start in searches:
            answer, has_ended = yield from attempt(effort, start())
            if answer:
                return answer
            if not has_ended:
                unfinished.append((4 * effort, start))
        if not (searches := unfinished):
            return None


def described(activity: str, search: Search) -> Search:
    """A search on some other game, whose activity would mislead."""
    answer, _ = yield from watched(search, lambda progress: Progress(activity, progress.effort))
    return answer


def finish(search: Generator[object, None, Found]) -> Found:
    """Run a search to its end in this process, with no limit."""
    while True:
        try:
            next(search)
        except StopIteration as stop:
            found: Found = stop.value
            return found
