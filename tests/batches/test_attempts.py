import threading

import psutil
import pytest
from endless import LOST, REFUTERS, intercept_searches, is_search, out_of_time, replace_search
from patience import PATIENCE
from store_tools import KEPT, VERDICTS

from hatsolver import Game, batch


@pytest.fixture
def patient_checks(monkeypatch):
    """However short a row's time limit, its rules and the check of a stored answer can finish."""
    monkeypatch.setattr("hatsolver.batches.attempts.LEAST_CHECK_SECONDS", PATIENCE)


def test_an_unknown_is_not_searched_again_for_an_isomorphic_game(searches, patient_checks):
    twins = [LOST, LOST.among([2, 0, 5, 1, 3, 6, 4])]
    outcomes = list(batch(twins, without=REFUTERS, time_limit=0.7, workers=2))
    assert [outcome.result.verdict for outcome in outcomes] == ["unknown"] * 2
    assert len(searches) == 1


@pytest.mark.slow
def test_a_killed_worker_costs_one_game(monkeypatch):
    once = threading.Lock()

    def kill_the_workers():
        if once.acquire(blocking=False):
            for child in psutil.Process().children():
                if "hatsolver.processes.worker" in child.cmdline():
                    child.kill()
                    child.wait(PATIENCE)

    intercept_searches(monkeypatch, lambda game, budget, search: search(kill_the_workers))
    killed, after = batch([LOST, Game("C4", 3)], without=REFUTERS, workers=1, window=1)
    assert "killed or crashed" in killed.result.reason
    assert after.result.verdict == "win"


def test_only_a_longer_limit_retries_and_only_the_unknowns(store, patient_checks, monkeypatch):
    searched = []

    def never(self, game, budget, settings, poll):
        if is_search(settings):
            searched.append(game)
        return out_of_time(game)

    replace_search(monkeypatch, never)
    for limit, searches in ((2, 1), (2, 1), (1, 1), (3, 2)):
        outcomes = batch([*KEPT, LOST], time_limit=limit, store=store)
        assert [each.result.verdict for each in outcomes] == [*VERDICTS, "unknown"]
        assert searched == [LOST] * searches
