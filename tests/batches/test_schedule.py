import itertools
import threading
import time

import pytest
from endless import (
    LOST,
    REFUTERS,
    is_search,
    out_of_time,
    replace_search,
)
from patience import PATIENCE

from hatmodels.errors import InternalError
from hatsolver import Game, batch
from hatsolver.executors.local import Local


def test_cheap_games_go_first_and_slices_grow(monkeypatch):
    calls, all_read = [], threading.Event()

    def rows():
        yield from ["C6", "C4"]
        all_read.set()

    def never(self, game, budget, settings, poll):
        assert all_read.wait(PATIENCE)
        if is_search(settings):
            calls.append((game.size, round(budget.seconds_left)))
        return out_of_time(game)

    replace_search(monkeypatch, never)
    now = time.monotonic()
    monkeypatch.setattr(time, "monotonic", lambda: now)
    assert not any(each.decided for each in batch(rows(), 3, time_limit=60, workers=1))
    assert calls == [(4, 2), (6, 2), (4, 8), (6, 8), (4, 60), (6, 60)]


def test_sparse_games_lead_in_the_first_slice_and_dense_ones_after_it(monkeypatch):
    edges, all_read = [], threading.Event()

    def rows():
        yield from ["gem", "C5", "house"]
        all_read.set()

    def never(self, game, budget, settings, poll):
        assert all_read.wait(PATIENCE)
        if is_search(settings):
            edges.append(game.graph().number_of_edges())
        return out_of_time(game)

    replace_search(monkeypatch, never)
    now = time.monotonic()
    monkeypatch.setattr(time, "monotonic", lambda: now)
    assert not any(each.decided for each in batch(rows(), 4, time_limit=10, workers=1))
    assert edges == [5, 6, 7, 7, 6, 5]


@pytest.mark.parametrize(
    ("limits", "turns"),
    [
        ({"time_limit": 6, "total_time": 30}, [0.5] * 16 + [5.5] * 3 + [4]),
        ({"time_limit": 60, "total_time": 30}, [0.5] * 16 + [2] * 10 + [0.5]),
        ({"time_limit": 5}, [0.5] * 16 + [4.5] * 16),
        ({"time_limit": 2}, [2] * 16),
    ],
)
def test_every_game_has_a_short_turn_before_any_has_a_long_one(monkeypatch, limits, turns):
    calls, all_read, now = [], threading.Event(), [1000.0]

    def rows():
        yield from (f"C{size}" for size in range(5, 21))
        all_read.set()

    def use_up_the_time(self, game, budget, settings, poll):
        assert all_read.wait(PATIENCE)
        if is_search(settings):
            calls.append((game.size, budget.seconds_left))
            now[0] = budget.deadline
        return out_of_time(game)

    replace_search(monkeypatch, use_up_the_time)
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    assert not any(each.decided for each in batch(rows(), 3, workers=1, **limits))
    assert [size for size, _ in calls[:16]] == list(range(5, 21))
    assert [seconds for _, seconds in calls] == turns


def test_an_endless_input_is_read_only_a_window_ahead():
    taken = itertools.count()
    run = batch(("K3" for _ in taken), 3, window=10)
    assert [next(run).line for _ in range(30)] == list(range(1, 31))
    run.close()
    assert next(taken) <= 30 + 10 + 1


def test_unordered_lets_an_easy_game_pass_a_hard_one():
    run = batch([LOST, Game("K2", 2)], without=REFUTERS, ordered=False, workers=1)
    assert next(run).line == 2
    run.close()


def test_an_internal_error_costs_one_row(monkeypatch):
    real = Local.search

    def search(self, game, *rest):
        if game.size == 2:
            raise InternalError("it failed its check")
        return real(self, game, *rest)

    replace_search(monkeypatch, search)
    broken, sound = batch(["K2", "K3"], 3)
    assert (broken.internal, broken.result, sound.result.verdict) == (True, None, "win")


@pytest.mark.parametrize("fails", [False, True])
def test_small_rows_share_a_job_and_have_their_own_if_that_fails(monkeypatch, fails):
    games = [Game(f"K{size}", colors) for size in range(2, 6) for colors in range(2, 7)]
    together, all_read, run, search = [], threading.Event(), Local.run, Local.search

    def rows():
        yield from games
        all_read.set()

    def run_job(self, job, budget, poll):
        together.extend(job[1][0])
        assert all_read.wait(PATIENCE)
        if fails:
            raise InternalError("it failed its check")
        return run(self, job, budget, poll)

    def search_alone(self, game, *rest):
        assert all_read.wait(PATIENCE)
        assert fails or game not in together
        return search(self, game, *rest)

    monkeypatch.setattr(Local, "run", run_job)
    monkeypatch.setattr(Local, "search", search_alone)
    verdicts = [each.result.verdict for each in batch(rows(), workers=1)]
    assert verdicts == ["win" if game.size >= game.colors[0] else "lose" for game in games]
    assert len(together) > len(games) // 2
