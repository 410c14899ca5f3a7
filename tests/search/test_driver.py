"""What an unknown tells, and where a search starts."""

import json

import pytest
from commands import run
from endless import LOST
from patience import given_enough_time

from hatsolver import Game, InputError, Strategy, export, optimize, save, solve, verify
from hatsolver.methods.symmetry import symmetric
from hatsolver.search.table import TECHNIQUES

SQUARE = Game("C4", 3)


def test_an_unknown_has_its_nearest_miss_and_what_was_exhausted():
    result = solve(Game("K3", 4), engine="hill-climb")
    assert (result.best.won, result.best.deal_count) == (48, 64)  # no strategy wins more
    ((name, effort, exhausted),) = [vars(each).values() for each in result.tried]
    assert (name, effort > 0, exhausted) == ("hill-climb", True, True)
    assert result.explain().splitlines()[2:4] == [
        "Nearest miss: 48 of 64 deals won, 16 lost.",
        "Exhausted: hill-climb.",
    ]


def test_the_json_has_both_and_verify_takes_them_for_notes():
    data = json.loads(run("solve", "K3", "-q", 4, "--engine", "hill-climb", "--json").stdout)
    assert data["best"] == {"won": 48, "deal_count": 64}
    assert [list(each) for each in data["tried"]] == [["name", "effort", "exhausted"]]
    assert (verify(data).valid, verify(data).ignored) == (None, ())


def test_an_answer_has_neither():
    assert not {"best", "tried"} & set(json.loads(run("solve", "C4", "-q", 3, "--json").stdout))


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["local-search", "symmetric"])
def test_a_search_that_the_time_limit_ends_tells_it_too(engine):
    def attempt(seconds):
        result = solve(LOST, engine=engine, time_limit=seconds)
        return result if result.best and result.tried else None

    result = given_enough_time(attempt)
    assert 0 < result.best.won < result.best.deal_count == 3**7
    assert [(each.name, each.exhausted) for each in result.tried] == [(engine, False)]
    assert f"Tried: {engine} " in result.explain()


def test_the_miss_of_a_smaller_game_is_not_told_of_the_whole():
    without = set(TECHNIQUES) - {"leaves", "cpsat"}
    result = solve(Game("a-b-c-a,c-d", 4), without=without)
    assert (result.best, [each.name for each in result.tried]) == (None, ["cpsat"])


def test_a_winning_start_is_the_answer():
    result = solve(SQUARE, start=solve(SQUARE), engine="hill-climb", give_up_after=1)
    assert (result.verdict, result.method) == ("win", "start")


@pytest.mark.parametrize("name", ["score.json", "tables.csv"])
def test_a_score_is_at_least_that_of_its_start(name, tmp_path):
    best, path = optimize(Game("C4", 4)), tmp_path / name
    save(best, path) if name.endswith("json") else export(best, path)
    options = ["--engine", "hill-climb", "--start", path, "--json"]
    found = json.loads(run("optimize", "C4", "-q", 4, *options).stdout)
    assert (found["won"], found["method"]) == (224, "start")


def test_a_bare_strategy_that_loses_can_be_started_from(tmp_path):
    data = {"game": {"sees": [[1], [0]], "colors": [2, 2]}, "strategy": {"tables": [[0, 0]] * 2}}
    (tmp_path / "start.json").write_text(json.dumps(data))
    assert solve(Game("K2", 2), start=tmp_path / "start.json").verdict == "win"


@pytest.mark.parametrize(
    ("game", "start", "message"),
    [
        (Game("K4", 3), SQUARE, "another graph"),
        (Game("C4", 4), SQUARE, "other colors"),
        (Game("K2", 2, in_turn=True), Game("K2", 2), "other turns"),
        (Game("K2", 4), Game("K2", 4, guesses=2), "does not fit this game"),
        (Game("K2", 3), Game("K2", 3), "no strategy to start from"),
    ],
)
def test_a_start_that_does_not_fit_is_refused(game, start, message):
    with pytest.raises(InputError, match=message):
        solve(game, start=solve(start))


def test_a_file_without_a_strategy_is_named(tmp_path):
    save(solve(Game("K2", 3)), tmp_path / "loss.json")
    done = run("solve", "K2", "-q", 3, "--start", tmp_path / "loss.json")
    assert (done.returncode, "loss.json: it holds no strategy" in done.stderr) == (2, True)


def test_a_start_may_come_from_another_goal():
    copying = Strategy.from_function(Game("K2", 2), lambda player, view: next(iter(view.values())))
    assert optimize(Game("K2", 2, goal="all"), start=copying, engine="hill-climb").won == 2


def test_optimize_takes_without():
    found = optimize(Game("P3", 3), without=["bounds", "shearer", "leaves", "bipartite"])
    assert (found.won, found.optimal) == (24, True)
    assert "shearer" not in found.bound_method
    assert "no technique 'shearr'" in run("optimize", "P3", "-q", 3, "--without", "shearr").stderr


@pytest.mark.processes
def test_a_tiny_game_has_the_same_answer_on_any_number_of_cores():
    results = [solve(SQUARE, workers=workers) for workers in (1, 2, 2, 2)]
    assert {result.method for result in results} == {"sat+symmetric"}
    assert len({result.explain().partition("s)")[2] for result in results}) == 1


@pytest.mark.parametrize(
    ("game", "options", "looks"),
    [
        (SQUARE, {}, True),  # SAT's win has no symmetry
        (SQUARE, {"symmetrize": 0}, False),
        (SQUARE, {"engine": "sat"}, False),
        (Game("K2,2,2", 5), {"without": ["local-search"]}, False),
        (Game("K2,2,2", 5), {"without": ["local-search"], "symmetrize": 0.01}, True),
    ],
)
def test_a_more_symmetric_win_is_sought_on_request_or_for_one_with_none(
    game, options, looks, monkeypatch
):
    calls = []
    monkeypatch.setattr(symmetric, "more_symmetric", lambda *given: calls.append(given) or ())
    assert solve(game, workers=1, **options).verdict == "win"
    assert bool(calls) == looks
