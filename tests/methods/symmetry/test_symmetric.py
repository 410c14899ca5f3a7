from itertools import islice

import pytest
from engine_tools import lost_deals

from hatmodels.games.groups import Group
from hatsolver import Game
from hatsolver.answers.result import Miss
from hatsolver.check.strategies.constructions import check_win
from hatsolver.methods.symmetry import symmetric
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.incumbent import Incumbent
from hatsolver.scheduling.queue import finish, within


def win_within(effort, game):
    return finish(within(effort, symmetric.search(game, Context())))


@pytest.mark.parametrize(
    "game",
    [
        Game("B2,3", 4),
        Game("B2,3", 7, proper=True),
        Game("gem", 7, proper=True),
        Game("K4", 2, goal="at-least:2"),
    ],
)
@pytest.mark.slow
def test_the_walk_wins_without_sat(game, monkeypatch):
    monkeypatch.delattr(symmetric, "Cadical")
    assert lost_deals(win_within(1, game).strategy) == 0


def test_a_long_cycle_needs_no_walk(monkeypatch):
    monkeypatch.delattr(symmetric, "Walk")
    check_win(win_within(1, Game("C30", 3)).strategy)


def test_a_refuting_lane_looks_for_a_win_for_the_longer_the_nearer_it_comes():
    def effort(game, **lane):
        return sum(each.effort for each in symmetric.while_likely(game, Context(**lane)))

    assert finish(symmetric.while_likely(Game("B2,3", 4), Context(finds=False))) is not None
    assert effort(Game("C5", 3)) == 0  # a lane that finds has the search already
    assert 0 < effort(Game("C4", 5), finds=False) < effort(Game("C5", 3), finds=False) < 1


@pytest.mark.slow
@pytest.mark.parametrize("game", [Game("K6-e", 10, proper=True), Game("F^nKG", 5), Game("K8-e", 7)])
def test_hard_games_fall_within_some_effort(game):
    check_win(win_within(20, game).strategy)


@pytest.mark.slow
def test_it_reports_a_near_miss():
    best = Incumbent(Game("C5", 3))
    assert finish(within(0.6, symmetric.search(best.game, Context(best=best)))) is None
    best.count_near_misses()
    [miss] = best.findings
    assert isinstance(miss, Miss)
    assert 230 < miss.won < miss.deal_count == 243


def test_a_walk_under_a_given_group_can_win():
    assert lost_deals(finish(symmetric.under(Group(Game("B2,2", 3), ()), 0)).strategy) == 0


def test_more_symmetric_wins_have_ever_larger_groups():
    steps = islice(symmetric.more_symmetric(Game("K3", 3), 1, seed=0), 60)
    wins = [step for step in steps if not isinstance(step, float)]
    orders = [win.group.order for win in wins]
    assert orders == sorted(set(orders)) != []
    assert not any(map(lost_deals, wins))
