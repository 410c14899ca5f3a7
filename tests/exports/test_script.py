import runpy
import subprocess
import sys
from itertools import product
from random import Random

import numpy as np
import pytest
from certificate_tools import outcome, solved
from patience import PATIENCE
from samples import CONSTRUCTIONS, HOSTILE, long_cycle, nearby_games

from hatmodels.fields import game_from_json, game_to_json
from hatmodels.graphs.graph import SightGraph
from hatsolver import Game, Strategy, export, verify
from hatsolver.certificates.strategies import read_construction


def random_tables(game, random):
    def entry(v):
        least = 0 if game.passing else 1
        named = random.sample(range(game.colors[v]), random.randint(least, game.guesses[v]))
        return named[0] if len(named) == 1 else named or None

    return [[entry(v) for _ in range(game.view_count(v))] for v in range(game.size)]


def program(source, tmp_path):
    export(source, tmp_path / "win.py")
    return runpy.run_path(tmp_path / "win.py")


def passes(check):
    try:
        check()
    except SystemExit:
        return False
    return True


@pytest.mark.parametrize(
    ("game", "how"),
    [
        (HOSTILE, "played all 81 deals"),
        (Game("K40", 40), "arcs of the clique"),
        (Game("Wd4,3", 6), "each part wins"),
        (Game("line30", 3, in_turn=True, goal="at-least:29"), "relay"),
        (Game("K30", 29, proper=True), "no deal"),
        (Game("K3", supply=[2, 2], goal="none-wrong"), "played all 6 deals"),
    ],
)
def test_the_program_runs_on_the_standard_library(game, how, tmp_path):
    export(solved(game), tmp_path / "win.py")
    command = [sys.executable, "-I", "-S", "-O", tmp_path / "win.py"]
    assert how in subprocess.check_output(command, text=True, timeout=PATIENCE)
    assert game_from_json(runpy.run_path(tmp_path / "win.py")["GAME"]) == game


def test_the_program_checks_a_billion_deals(tmp_path):
    path = tmp_path / "win.py"
    export(long_cycle(), path)
    options = {"capture_output": True, "text": True, "timeout": 120}
    assert "dynamic programming, is 1" in subprocess.run([sys.executable, path], **options).stdout
    path.write_text(path.read_text().replace("[1, 1, 0, 0]", "[0, 0, 1, 1]"))
    failed = subprocess.run([sys.executable, path], **options)
    assert (failed.returncode, failed.stderr) == (
        1,
        "FAILED: on some deal only 0 players are right\n",
    )


@pytest.mark.parametrize(
    "where",
    [
        "prime(A + 2 * B) or square(A * B - 2)",
        "A // (B - 1) == 1 or (A - 2) % (B - 1) == -1",
        "(max(A, B) if A > 0 else min(B, 2)) < 2 and not A == B",
        "count(1) == 1",
    ],
)
def test_the_program_deals_as_an_expression_says(where, tmp_path, capsys):
    game = Game("A-B", 4, guesses=4, where=where, goal="right == 2 and wrong == 0")
    data = {"game": game_to_json(game), "strategy": {"tables": [[[0, 1, 2, 3]] * 4] * 2}}
    export(data, tmp_path / "win.py")
    runpy.run_path(tmp_path / "win.py", run_name="__main__")
    assert f"played all {verify(data).count.deal_count} deals" in capsys.readouterr().out


@pytest.mark.slow
def test_the_program_agrees_with_verify_under_every_rule(tmp_path):
    code = program(long_cycle(), tmp_path)
    random, verdicts = Random(0), set()
    deals = [{}, {"proper": True}, {"distinct": True}, {"supply": [2, 1, 1]}]
    talk = [{}, {"guesses": 2}, {"in_turn": True}]
    goals = ["any", "at-least:2", "all", "none-wrong"]
    graphs = [SightGraph(("a", "b", "c"), ((2, 1), (0, 2), (1,))), "K2"]
    for rules, more, goal, graph, _ in product(deals, talk, goals, graphs, range(6)):
        game = Game(graph, 3, goal=goal, **rules, **more)
        data = {"tables": random_tables(game, random), "order": list(range(game.size))}
        checked = verify({"game": game_to_json(game), "strategy": data})
        played = code["Tables"](code["Game"](game_to_json(game)), data)
        assert sum(map(played.wins, played.game.deals(range(game.size)))) == checked.count.won
        assert passes(played.check) == checked.valid
        if not (game.in_turn or game.passing or game.distinct or game.supply):
            assert passes(code["Elimination"](played.game, data).check) == checked.valid
            verdicts.add(checked.valid)
    assert verdicts == {True, False}


@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_the_program_guesses_and_judges_as_hatsolver_does(name, tmp_path, monkeypatch):
    monkeypatch.setattr("hatsolver.exports.script._QUICK_GUESSES", 0)
    saved, recipe = CONSTRUCTIONS[name]
    code = program({"game": saved, "strategy": {"construction": recipe}}, tmp_path)
    for game in nearby_games(game_from_json(saved)):
        checked = outcome({"game": game_to_json(game), "strategy": {"construction": recipe}})
        is_malformed = checked is None or checked.message.startswith("construction.")
        if is_malformed or game.where or game.goal_condition:
            continue  # the first are never exported, and the others need more of the program
        build = code["Orbits" if name == "orbits" else "build"]
        try:
            built = build(code["Game"](game_to_json(game)), recipe)
            built.check()
        except SystemExit:
            assert not checked.valid, game
            continue
        assert checked.valid, game
        deals = list(built.game.deals(range(game.size)))
        assert all(map(built.wins, deals)), game
        # A core may complete its guesses in another way.
        if not game.in_turn and name != "pages":
            ours = Strategy(read_construction(game, recipe, ""))
            for hats, v in product(deals[::7], range(game.size)):
                seen = {u: hats[u] for u in game.sees[v]}
                guess = ours.guess(v, list(seen.values()))
                assert built.guess(v, seen, ()) == set(np.ravel(guess).tolist()), game
