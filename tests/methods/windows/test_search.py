"""The method `window`: what it refutes and bounds, within what effort, and what it never does."""

import numpy as np
import properties
import pytest
from plain_scores import every_score
from test_deal_costs import SMALL, bound, fixed_sets, on_window
from test_line_costs import PROPER_WINNERS
from test_window import WINNERS

from hatmodels.answers.objective import Objective
from hatsolver import Game, optimize, save, verify
from hatsolver.check.refutations import check_loss
from hatsolver.check.windows.window import Window
from hatsolver.methods.windows.by_deal import ByDeal, on_single_deals
from hatsolver.methods.windows.search import search
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.incumbent import Incumbent
from hatsolver.scheduling.queue import attempt, finish, watched, within

slow = pytest.mark.slow


@pytest.mark.parametrize(
    ("game", "effort", "field"),
    [
        (Game("K3,3", 4), 2, "lines"),
        (Game("bowtie", 7, proper=True), 1, "lines"),
        (Game("K4", 5), 0.01, "spare"),
        pytest.param(Game("K4,4", 5), 1, "lines", marks=slow),
        pytest.param(Game("EO~o", [3, 7, 7, 6, 3, 7]), 3, "lines", marks=slow),
        pytest.param(Game("El^g", 5), 5, "tallied", marks=slow),
        pytest.param(Game("Elfo", 5), 15, "tight", marks=slow),
    ],
)
def test_each_kind_of_cost_refutes_a_game_within_so_much_effort(game, effort, field, tmp_path):
    loss = finish(within(effort, search(game, Context(tmp_path))))
    check_loss(game, loss.refutation)
    assert loss.method == "window"
    assert getattr(loss.refutation, field)


@slow
def test_costs_by_deal_refute_a_game_by_themselves(monkeypatch, tmp_path):
    for scope in ("ANY_WITH_LOCAL_DEALS", "CLASSIC"):  # of those by line, and by tally
        monkeypatch.setattr(f"hatsolver.methods.windows.search.{scope}", ())
    game = Game("EO~o", [3, 7, 7, 6, 3, 7])
    loss = finish(within(3, search(game, Context(tmp_path))))
    check_loss(game, loss.refutation)
    assert loss.method == "window"
    assert loss.refutation.penalty


@slow
def test_a_game_that_needs_four_free_hats_is_refuted(tmp_path):
    game = Game("FMjDO", 4)
    step = finish(within(5, search(game, Context(tmp_path)))).refutation
    check_loss(game, step)
    assert len(step.fixed) == 3


@slow
@pytest.mark.parametrize(
    "game", [*WINNERS, *PROPER_WINNERS, Game("C6", 3), Game("B2,3", 4), Game("K4,4", 4)]
)
def test_no_window_refutes_a_game_that_wins(game):
    assert properties.by_rule(game, "window", effort=3) is None


@pytest.mark.parametrize("name", SMALL)
def test_with_no_fixed_hat_costs_by_deal_reach_the_optimum_and_nothing_goes_past_it(name, tmp_path):
    game = SMALL[name]
    best = max(every_score(game))
    lost = int(np.prod(game.colors)) - best
    step = finish(on_single_deals(game))
    if bound(game, step) > best:
        step = on_window(game, (), lost - 1, tmp_path)
    assert bound(game, step) == best
    for fixed in fixed_sets(game):
        assert on_window(game, fixed, lost, tmp_path) is None


@pytest.mark.parametrize("name", SMALL)
def test_through_the_incumbent_it_proves_the_optimum(name, tmp_path):
    game = SMALL[name]
    best = Incumbent(game, Objective())
    best.gain = max(every_score(game))
    finish(search(game, Context(tmp_path, best=best)))
    assert best.ceiling == best.gain


@slow
def test_where_deals_differ_in_weight_it_shows_that_the_lightest_is_lost(tmp_path):
    game = Game("K3,3", 4, chances=["1/10", "2/10", "3/10", "4/10"])
    best = Incumbent(game, Objective())
    found = search(game, Context(tmp_path, best=best))
    finish(within(20, watched(found, lambda each: each if best.may_win_all else None)))
    assert best.ceiling == best.total - 1


@slow
def test_rounding_errors_in_the_linear_program_do_not_end_the_search(tmp_path):
    """With some seeds the warm start fails after some twenty plays, and costs do exist."""
    game = Game("0-1,0-4,1-2,1-3,1-4,1-6,2-3,3-4,3-5,4-5,5-6", 5)
    fixed = tuple(map(game.players.index, "0234"))
    for seed in range(4):
        costs = ByDeal(game, Window(fixed), Context(tmp_path, seed=seed))
        step, has_ended = finish(attempt(0.5, costs.refute(0)))
        assert step or not has_ended


@slow
def test_optimize_carries_a_triangle_s_strategy_and_bound_to_a_larger_graph(tmp_path):
    score = optimize(Game("W4", 4, goal="none-wrong"), certify=True, time_limit=None)
    assert (score.won, score.bound, score.bound_method) == (480, 480, "classes+window")
    save(score, tmp_path / "score.json")
    assert verify(tmp_path / "score.json").valid
