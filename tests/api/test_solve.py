"""solve, through its child processes."""

import csv
import json
from pathlib import Path
from random import Random

import networkx as nx
import pytest
import reference

from hatsolver import Game, InputError, solve, verify
from hatsolver.saving.results import to_json

with (Path(__file__).parents[2] / "benchmarks" / "games.tsv").open() as file:
    CORE = [row for row in csv.DictReader(file, delimiter="\t") if row["tier"] == "core"]


def certified(game, **options):
    result = solve(game, certify=True, **options)
    assert result.evidence == "certificate", result
    assert verify(result).valid is True
    return result


@pytest.mark.slow
@pytest.mark.parametrize("row", CORE, ids=lambda row: f"{row['game']}/{row['colors']}")
def test_the_core_games_however_numbered(row):
    game = Game(row["game"], int(row["colors"]), proper=row["deals"] == "proper")
    game = game.among(Random(7).sample(range(game.size), game.size))
    assert certified(game).verdict == row["verdict"]


def test_the_square():
    result = solve(Game(nx.cycle_graph(4), colors=["red", "yellow", "blue"]))
    assert (result.verdict, result.method, result.deal_count) == ("win", "sat+symmetric", 81)
    assert reference.score(result.strategy)[0] == 81
    assert result.strategy.guess("0", ["yellow", "blue"]) == result.strategy.tables[0][5]
    for ambiguous in (result, result.verdict):
        with pytest.raises(TypeError):
            bool(ambiguous)


def planted_clique():
    graph = nx.gnp_random_graph(200, 0.05, seed=1)
    graph.add_edges_from(nx.complete_graph([3, 50, 99, 150, 199]).edges)
    return graph


@pytest.mark.parametrize(
    ("game", "verdict"),
    [
        (Game("C30", 3), "win"),
        (Game("K40", 40), "win"),
        (Game("K40", 41), "lose"),
        (Game(nx.random_labeled_tree(500, seed=1), 3), "lose"),
        pytest.param(Game("P500", [2, *[4] * 498, 2]), "win", marks=pytest.mark.slow),
        (Game("Wd4,3", 6), "win"),
        (Game(planted_clique(), 5), "win"),
        (Game(nx.lexicographic_product(nx.cycle_graph(6), nx.complete_graph(2)), 6), "win"),
        pytest.param(Game(nx.heawood_graph(), 3), "win", marks=pytest.mark.slow),
        (Game("K2,40", 5), "lose"),
        (Game("K20", 40, proper=True), "lose"),
        (Game("K12", 5, proper=True), "win"),
        (Game("line30", 5, goal="at-least:29", in_turn=True), "win"),
    ],
    ids=lambda value: value if isinstance(value, str) else f"{value.size}-{value.colors[1]}",
)
def test_games_far_past_a_list_of_deals(game, verdict):
    result = certified(game)
    assert result.verdict == verdict
    random = Random(0)
    for _ in range(10 if verdict == "win" and not result.vacuous else 0):
        hats, said = [random.randrange(colors) for colors in game.colors], []
        for v in range(game.size):
            said.append((result.strategy.guess(v, reference.view(game, v, hats, said)),))
        assert reference.is_won(game, hats, said)


@pytest.mark.parametrize(
    ("game", "wins"),
    [
        *(
            (Game(f"K{n}", q, goal=f"at-least:{k}"), k * q <= n)
            for n, q, k in [(4, 2, 2), (4, 2, 3), (5, 2, 3), (6, 3, 2), (5, 3, 2)]
        ),
        (Game("K3", [2, 3, 6]), True),
        (Game("K3", [2, 3, 7]), False),
        (Game("line4", 3, goal="at-least:3", in_turn=True), True),
        (Game("line4", 3, goal="all", in_turn=True), False),
        (Game("K3", 2, goal="none-wrong", in_turn=True), False),
        (Game("K3", supply={"black": 3, "white": 2}, goal="none-wrong", in_turn=True), True),
        (Game("K3", 3, distinct=True, goal="all"), True),
    ],
)
def test_other_rules(game, wins):
    assert certified(game).verdict == ("win" if wins else "lose")


def test_search_finds_the_relay_too():
    game = Game("line4", 2, goal="at-least:3", in_turn=True)
    assert reference.score(certified(game, without=["relay"]).strategy)[0] == 16


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "verdict", "evidence"),
    [
        ({}, "lose", "theorem"),
        ({"certify": True}, "lose", "certificate"),
        ({"without": ["theorem"]}, "lose", "certificate"),
        ({"engine": "sat", "trust_solver": True}, "lose", "solver"),
        ({"engine": "sat"}, "lose", "certificate"),
        ({"engine": "local-search", "time_limit": 0.5}, "unknown", "none"),  # it only finds wins
    ],
)
def test_evidence(options, verdict, evidence):
    result = solve(Game("C5", 3), **options)
    assert (result.verdict, result.evidence) == (verdict, evidence)
    assert verify(result).valid is (True if evidence == "certificate" else None)


def test_cpsat_alone_gives_only_its_word():
    game = Game("K2", 3)
    assert solve(game, engine="cpsat").evidence == "solver"
    assert solve(game, engine="cpsat", certify=True).verdict == "unknown"


def test_an_engine_refuses_a_game_it_is_not_sound_for():
    with pytest.raises(InputError, match="needs guesses made at once"):
        solve(Game("K3", 2, in_turn=True), engine="symmetric")


@pytest.mark.parametrize("game", [Game("C4", 3), Game("house", 4), Game("B2,3", 7, proper=True)])
def test_one_worker_and_a_seed_repeat_the_certificate(game):
    results = [to_json(solve(game, workers=1, seed=5)) | {"seconds": 0} for _ in range(2)]
    assert json.dumps(results[0]) == json.dumps(results[1])


def test_affine_strategies():
    square = to_json(solve(Game("C4", 3), affine=True))
    assert len(square["strategy"]["formulas"]) == 4
    for v, formula in enumerate(square["strategy"]["formulas"]):
        seen = square["game"]["sees"][v]
        views = [dict(zip(seen, divmod(i, 3), strict=True)) for i in range(9)]
        guesses = [eval(formula.removesuffix("(mod 3)"), {"hat": hat}) % 3 for hat in views]
        assert guesses == square["strategy"]["tables"][v]
    assert solve(Game("K30", 30), affine=True).verdict == "win"
    assert solve(Game("K2,2", 2, goal="at-least:2", in_turn=True), affine=True).verdict == "win"


def test_a_user_symmetry_holds_in_the_strategy():
    rotation = "players (0 1 2 3 4 5)"
    untwisted = solve(Game("C6", 3), symmetry=rotation)
    assert untwisted.verdict == "unknown"
    assert "only within that restriction" in untwisted.reason
    strategy = solve(Game("C6", 3), symmetry=f"{rotation}; colors of 5 (0 1 2)").strategy
    assert strategy.tables[1] == strategy.tables[2] == strategy.tables[3]


def test_fixed_tables_are_kept():
    table = [(x + y) % 3 for x in range(3) for y in range(3)]
    assert solve(Game("C4", 3), fix={0: table}).strategy.tables[0] == table
    assert solve(Game("C4", 3), fix={"1": [2, *"????????"]}).strategy.tables[1][0] == 2
    assert solve(Game("C4", 3), fix={0: [0] * 9}).verdict == "unknown"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"symmetry": "players (0 1)"}, "not a symmetry"),
        ({"symmetry": "colors (0 7)"}, "no color '7'"),
        ({"symmetry": "rotate"}, "write it like"),
        ({"fix": {0: [0]}}, "9 views"),
        ({"fix": {"zed": [0]}}, "no player 'zed'"),
        ({"engine": "cpsta"}, "did you mean 'cpsat'"),
        ({"without": ["shearar"]}, "did you mean 'shearer'"),
        ({"time_limit": float("nan")}, "time limit"),
        ({"workers": 0}, "workers"),
        ({"memory": "lots"}, "memory"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        solve(Game("C4", 3), **options)
