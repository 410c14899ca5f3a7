from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice
from math import inf

import pytest

from hatsolver.processes.progress import Progress
from hatsolver.scheduling.queue import (
    Entry,
    attempt,
    described,
    finish,
    in_rounds,
    race,
    take_turns,
    watched,
)
from hatsolver.scheduling.searches import Loss


def work(name, effort=1.0, slices=10**9, answer=None, closed=None):
    try:
        for _ in range(slices):
            yield Progress(name, effort)
        return answer
    finally:
        if closed is not None:
            closed.append(name)


def promising(promise, search):
    return (replace(progress, promise=promise) for progress in search)


def shares(search, slices=2000):
    spent = Counter()
    for progress in islice(search, slices):
        spent[progress.activity] += progress.effort
    return pytest.approx({name: own / spent.total() for name, own in spent.items()}, abs=0.01)


def order(search, slices=None):
    return "".join(progress.activity for progress in islice(search, slices))


def test_effort_goes_by_weight_whatever_the_size_of_the_slices():
    assert shares(race([(3, work("a", 5)), (1, work("b", 0.5))])) == {"a": 0.75, "b": 0.25}


def test_a_search_starts_once_its_share_has_paid_for_that():
    assert order(race([(2, work("a")), Entry(1, work("b"), start=2.9)]), 7) == "aaaaaab"


def test_a_search_that_is_alone_starts_at_once():
    assert order(race([Entry(1, work("a"), start=1000)]), 1) == "a"


def test_those_of_infinite_weight_run_first_and_in_order():
    entries = [(inf, work("a", slices=2)), (inf, work("b", slices=2)), (1000, work("c", slices=1))]
    assert order(race(entries)) == "aabbc"


def test_children_split_the_share_of_their_parent():
    children = race([(1, work("a")), (3, work("b"))])
    assert shares(race([(1, children), (1, work("c"))])) == {"a": 0.125, "b": 0.375, "c": 0.5}


def test_a_child_that_ends_leaves_its_share_to_its_siblings():
    children = race([(99, work("a", slices=0)), (1, work("b"))])
    assert shares(race([(1, children), (1, work("c"))])) == {"b": 0.5, "c": 0.5}


def test_less_promise_gets_less_effort():
    search = race([(1, promising(0.25, work("a"))), (1, work("b"))])
    assert shares(search) == {"a": 0.2, "b": 0.8}


@pytest.mark.parametrize(("best", "rival"), [(1, 0.5), (0.25, 0.8)])
def test_a_parent_is_as_promising_as_its_best_child(best, rival):
    children = race([(1, promising(0.1, work("a"))), (1, promising(best, work("a")))])
    assert shares(race([(1, children), (1, work("c"))])) == {"a": 1 - rival, "c": rival}


def test_a_search_that_reports_no_effort_still_gives_way():
    assert order(race([(1, work("a", 0)), (1, work("b", 0.01))]), 200).count("b") >= 2


def test_the_first_answer_wins_and_closes_the_others():
    closed, answer = [], Loss("b", None)
    entries = [(1, work("a", closed=closed)), (1, work("b", slices=3, answer=answer))]
    assert finish(race([*entries, (1, work("c", slices=1))])) is answer
    assert closed == ["a"]


def test_answers_that_settle_nothing_are_collected():
    answers = [Loss("a", None), None, Loss("c", None)]
    entries = [(1, work("x", slices=2, answer=answer)) for answer in answers]
    assert finish(take_turns(entries)) == {0: answers[0], 2: answers[2]}


def test_closing_the_queue_closes_its_searches():
    closed = []
    search = race([(1, work(name, closed=closed)) for name in "ab"])
    assert order(search, 2) == "ab"
    search.close()
    assert closed == ["a", "b"]


def test_an_attempt_tells_an_end_from_a_cut():
    assert finish(attempt(5, work("a", slices=3))) == (None, True)
    assert finish(attempt(2, work("a", slices=3))) == (None, False)


def test_rounds_start_again_with_more_effort_and_drop_those_that_end():
    answer = Loss("b", None)
    a, b = partial(work, "a", slices=1), partial(work, "b", slices=5, answer=answer)
    assert order(in_rounds([(2, a), (2, b)])) == "abb" + "bbbbb"
    assert finish(in_rounds([(2, a), (2, b)])) is answer
    assert finish(in_rounds([(2, a)])) is None


def test_a_watch_can_rename_or_cut_off():
    assert order(described("b", work("a", slices=2))) == "bb"
    assert finish(watched(work("a"), lambda _: None)) == (None, False)
