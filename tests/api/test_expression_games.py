"""Games with expressions and chances: posted puzzles, every command, and forged certificates."""

import csv
import json
import subprocess
import sys
from fractions import Fraction
from itertools import permutations

import pytest
import reference
from commands import records, run

from hatsolver import (
    Game,
    InputError,
    batch,
    compare,
    export,
    number,
    optimize,
    save,
    solve,
    verify,
)

LINE = {"distinct": True, "in_turn": True}
NO_REPEATS = ["distinct(guesses)", "guesses[1:] == hats[1:]"]


def test_passing_with_chances():
    score = optimize(Game("K3", {"red": 0.7, "blue": 0.3}, goal="none-wrong"))
    assert (score.fraction, score.bound, score.weighted) == (Fraction(79, 100), 790, True)


def test_two_right_and_none_wrong():
    score = optimize(Game("K4", 2, goal=["none-wrong", "at-least:2"]), trust_solver=True)
    assert (score.won, score.deal_count, score.bound) == (9, 16, 9)


@pytest.mark.parametrize("size", [4, 8])
def test_all_right_or_all_wrong(size):
    result = solve(Game(f"K{size}", 2, goal=f"right == {size} or wrong == {size}"))
    assert set(reference.score(result.strategy)[1]) == {0, size}


@pytest.mark.parametrize(
    ("size", "colors", "goal"), [(6, 6, "right == 1"), (10, 2, "right == wrong")]
)
def test_exactly_so_many_right_on_a_clique(size, colors, goal):
    result = solve(Game(f"K{size}", colors, goal=goal))
    assert (result.verdict, result.method, result.deal_count) == ("win", "clique", colors**size)


@pytest.mark.slow
def test_a_line_in_which_no_number_is_said_twice():
    game = Game("line4", 6, goal=NO_REPEATS, **LINE)
    strategy = solve(game).strategy
    for deal in permutations(range(6), 4):
        first = strategy.guess(0, deal[1:])
        assert first not in deal[1:]
        assert all(
            strategy.guess(v, [*deal[v + 1 :], first, *deal[1:v]]) == deal[v] for v in (1, 2, 3)
        )


def test_the_sum_relay_repeats_a_number(tmp_path):
    save(solve(Game("line4", 6, goal="at-least:3", **LINE)), path := tmp_path / "relay.json")
    data = json.loads(path.read_text())
    data["game"]["goal"] = " and ".join(NO_REPEATS)
    assert verify(data).valid is False
    data["strategy"] = {"tables": data["strategy"]["tables"]}
    assert (verify(data).valid, verify(data).count.won) == (False, 360 - 144)


def test_a_majority_of_fourteen():
    score = optimize(Game("K14", 2, goal="majority"))
    assert (score.won, score.optimal, score.method) == (14_336, True, "pairs+hamming")


@pytest.mark.parametrize(("size", "right"), [(2, 0), (3, 1), (4, 1), (5, 2)])
def test_all_round_a_table_use_the_same_rule(size, right):
    turn = f"players ({' '.join(map(str, range(size)))})"
    games = [Game(f"K{size}", 2, goal=f"right >= {least}") for least in (right, right + 1)]
    assert [solve(game, symmetry=turn).verdict for game in games] == ["win", "unknown"]


LOSSES = {
    "where": Game("P3", 4, where="hat[0] != hat[1] + 2"),
    "tally": Game("K2", 3, goal="right == 1"),
    "passing": Game("K2", 2, goal="right == 1 and passed == 1", passing=True),
    "guesses": Game("K2", ["red", "tan"], goal=["any", "guess[0] == red"]),
}


@pytest.mark.parametrize("name", LOSSES)
def test_a_loss_is_certified_for_its_own_rules_alone(name, tmp_path):
    game = LOSSES[name]
    assert reference.wins(game) is False
    save(solve(game, engine="sat"), path := tmp_path / "loss.json")
    assert verify(path).valid
    data = json.loads(path.read_text())
    data["game"] |= {"where": "hat[0] == hat[1]"} if name == "where" else {"goal": "right != 9"}
    assert verify(data).valid is False


@pytest.mark.parametrize(
    "rules",
    [{"where": "len(hats) == 2 * count(0)"}, {"goal": "right != 1"}, {"goal": "guess[0] != 1"}],
)
@pytest.mark.parametrize(
    "without", [(), ["counting"], ["counting", "shearer", "leaves", "bipartite"]]
)
def test_a_plain_refutation_does_not_carry_over(rules, without, tmp_path):
    save(solve(Game("K2", 3), without=without, certify=True), path := tmp_path / "loss.json")
    data = json.loads(path.read_text())
    data["game"] |= rules
    assert verify(data).valid is False


def test_a_bound_for_equal_chances_does_not_carry_over(tmp_path):
    save(optimize(Game("K2", 2), worst=True), path := tmp_path / "score.json")
    data = json.loads(path.read_text())
    assert data["certificate"]["step"] == "independence"
    data["game"]["chances"] = ["9/10", "1/10"]
    data |= dict.fromkeys(["strategy", "won", "fraction", "deal_count", "optimal"]) | {"bound": 50}
    assert "equal chances" in verify(data | {"weighted": True}).message


def test_silence_does_not_meet_a_goal_without_passing():
    game = {"sees": [[]], "colors": [2], "goal": "right == 0"}
    claim = {"format": "hatsolver-result/1", "verdict": "win", "strategy": {"tables": [[None]]}}
    assert verify(claim | {"game": game}).valid is False
    assert verify(claim | {"game": game | {"passing": True}}).valid is True


def test_a_store_tells_expressions_and_their_names_apart(tmp_path):
    def verdict(graph, colors=3, **rules):
        return solve(Game(graph, colors, **rules), store=tmp_path).verdict

    assert [verdict("A:B"), verdict("A:B", where="A == B"), verdict("A:B")] == [
        "lose",
        "win",
        "lose",
    ]
    goal = "guess[0] == A"
    assert [verdict("A:B", goal=goal, where="A == B"), verdict("A:B", goal=goal)] == ["win", "lose"]
    where = "A == B or A == 5"
    names = [["1", "2", "3"], ["1", "2", "5"]]
    goals = {"goal": "guess[0] == A", "where": where}
    assert [verdict("A:B", color_names=each, **goals) for each in names] == ["win", "lose"]


def test_a_hat_number_needs_a_goal_that_more_colors_cannot_help():
    assert number("K2", where="hat[0] <= hat[1]").low == 3
    assert number("K2", goal=["none-wrong", "at-least:2"]).low == 1
    found = number("A-B", where="A**20 == B")
    assert (found.low, found.high, "limit of 10**18" in found.reason) == (8, None, True)
    with pytest.raises(InputError, match="more colors can help"):
        number("K2", goal="right == 0")


@pytest.mark.parametrize(
    "game",
    [
        Game("K4", 2, goal="right in (0, 4)"),
        Game("line3", 4, goal=NO_REPEATS, **LINE),
        Game("K3", 3, where="prime(sum(hats))"),
        Game(
            "A-B",
            ["x'''\\", "b"],
            where="A == B",
            goal="guess[0] == None != guess[1]",
            passing=True,
        ),
        Game("K2", 3, color_names=["2", "4", "7"], where="hat[1] % hat[0] == 0", goal="right == 1"),
    ],
)
def test_a_win_exports_as_a_program_that_checks_it(game, tmp_path):
    export(solve(game), path := tmp_path / "win.py")
    done = subprocess.run([sys.executable, "-I", path], capture_output=True, text=True)
    assert done.stdout.startswith("The strategy wins"), done.stderr


def test_the_exported_program_evaluates_the_goal(tmp_path):
    export(solve(Game("K2", 2, goal="right != 1")), path := tmp_path / "win.py")
    path.write_text(path.read_text().replace("enumerate(said)) == 1", "enumerate(said)) == 2"))
    assert (
        "is lost" in subprocess.run([sys.executable, path], capture_output=True, text=True).stderr
    )


@pytest.mark.slow
def test_files_rows_and_options_state_the_same_game(tmp_path):
    goals = ["none-wrong", "guess[0] != red"]
    game = Game("K3", {"red": 0.7, "tan": 0.3}, where="count(red) == 1", goal=goals)
    (tmp_path / "game.toml").write_text(
        f'graph = "K3"\ncolors = {{ red = 0.7, tan = "3/10" }}\n'
        f'where = "count(red) == 1"\ngoal = {goals}'
    )
    options = [
        "-q",
        "red=0.7,tan=30%",
        "--where",
        "count(red)==1",
        "--goal",
        goals[0],
        "--goal",
        goals[1],
    ]
    for arguments in (["game.toml"], ["K3", *options]):
        assert (
            verify(json.loads(run("solve", *arguments, "--json", cwd=tmp_path).stdout)).game == game
        )
    table = run("batch", "-", *options, "--csv", input="K3\n").stdout
    assert next(csv.DictReader(table.splitlines()))["where"] == "count(red) == 1"
    [row] = records(run("batch", "-", "--json", input=table).stdout)
    assert verify(row).game == game
    assert [outcome.game for outcome in batch([game])] == [game]


def test_the_heading_repeats_the_rules():
    heading = run(
        "solve", "K2", "-q", 2, "--where", "hat[0]<=hat[1]", "--passing", "--goal", "right==1"
    )
    assert "deals where hat[0] <= hat[1], passing, goal right == 1" in heading.stdout


@pytest.mark.slow
@pytest.mark.parametrize("goal", ["right != 1", "guess[0] == hat[1] and right > 0"])
def test_compare_runs_the_methods_that_fit(goal):
    comparison = compare(Game("K2", 2, goal=goal, where="sum(hats) < 2"), runs=1)
    names = {method.name for method in comparison.methods}
    assert comparison.best.optimal
    assert comparison.facts.deal_count == 3
    assert names >= {"cpsat", "hill-climb"}


def test_names_that_python_would_merge_stay_apart():
    script = "\N{SCRIPT SMALL L}"
    game = Game(f"l-{script}", 2, where=f"{script} < l")
    assert game.where == f"{script} < l"
    assert (solve(game).vacuous, verify(solve(game)).count.deal_count) == (False, 1)
    looped = Game("a-b", 2, where=f"all({script} >= l for {script} in [a] for l in [b])")
    assert verify(solve(looped)).count.deal_count == 3
