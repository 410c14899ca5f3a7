"""The same fields give the same game, or are refused, as a game file and as a row of a batch."""

import csv
import json

import networkx as nx
import numpy as np
import pytest

from hatmodels.fields import game_to_json
from hatmodels.graphs.graph import SightGraph
from hatsolver import Game, InputError, Outcome, Result, Verdict
from hatsolver.api.batch import rows_of
from hatsolver.batches.writing import Csv
from hatsolver.readers.fields.rule_options import Rules
from hatsolver.readers.games import read_game

BAG = Game("a-b,b:c", supply={"x": 2, "y": 2}, proper=True)
SAVED = game_to_json(Game("K2", ["x", "y"], guesses=2))


def as_file(path, fields):
    path.write_text(json.dumps(fields))
    return read_game(str(path), Rules())


def game_of(rows):
    (row,) = rows
    if row.error:
        raise InputError(row.error)
    return row.game


def as_json_row(path, fields):
    path.write_text(json.dumps(fields))
    return game_of(rows_of(path, None, {}, False))


def as_python_row(path, fields):
    return game_of(rows_of([fields], None, {}, False))


def as_table_row(path, fields):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([fields, fields.values()])
    return game_of(rows_of(path, None, {}, False))


def readers_for(fields):
    fits_in_cells = not any(isinstance(value, list | dict) for value in fields.values())
    return [as_file, as_json_row, as_python_row, *([as_table_row] if fits_in_cells else [])]


@pytest.mark.parametrize(
    ("fields", "game"),
    [
        (
            {"edges": [[0, 1]], "arcs": [[1, 2], [2, 1], [0, 2], [2, 0]], "colors": 3},
            Game("K3", 3),
        ),
        ({"players": 3, "edges": [[0, 1]], "colors": 2}, Game("0-1,2", 2)),
        ({"players": "b,a,c", "graph": "a-b,b:c", "q": "2,3,4"}, Game("b-a,b:c", [2, 3, 4])),
        ({"graph": "K2", "players": ["a", "b"], "colors": {"b": 3, "a": 2}}, Game("a-b", [2, 3])),
        ({"vertices": [0, 1, 2], "edges": [[0, 1]], "colors": 2}, Game("0-1,2", 2)),
        ({"sees": {"a": ["b"]}, "colors": 2}, Game("a:b", 2)),
        ({"matrix": [[0, 1], [0, 0]], "colors": 2.0}, Game("0:1", 2)),
        ({"graph": [["a", "b"]], "colors": ["2", "3"]}, Game("a-b", [2, 3])),
        (
            {"edges": [[[0, 0], [0, 1]]], "colors": 2},
            Game(SightGraph.from_edges(["[0, 0]", "[0, 1]"], [(0, 1)]), 2),
        ),
        ({"edges": "K3", "colors": 2}, Game("K3", 2)),
        ({"edges": "a -> b", "graph": "", "colors": 2}, Game("a:b", 2)),
        ({"graph6": "Bw", "nodes": 3, "edges": 3, "deals": "all", "q": 2}, Game("K3", 2)),
        (
            {"nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}], "directed": True, "graph": {}}
            | {"links": [{"source": "b", "target": "a"}], "colors": 2},
            Game("a,b:a,c", 2),
        ),
        *[
            ({"graph": "K3", "colors": 3, "proper": yes}, Game("K3", 3, proper=True))
            for yes in (True, "y", "YES", "x", 1, 1.0, "proper")
        ],
        *[
            ({"graph": "K3", "colors": 3, "proper": no}, Game("K3", 3))
            for no in (False, "n", "off", 0, "", "n/a", None)
        ],
        ({"Graph": "K2", "Colours": "r,b", "In turn": "y"}, Game("K2", ["r", "b"], in_turn=True)),
        ({"graph": "K2", "colors": 2, "color_names": ["r", "b"]}, Game("K2", ["r", "b"])),
        (
            {"graph": "K2", "colors": 3, "rules": "goal=all", "deal_rule": "distinct"},
            Game("K2", 3, goal="all", distinct=True),
        ),
        ({"graph": "a-b,b:c", "rules": "proper, supply=x=2,y=2"}, BAG),
        (game_to_json(BAG), BAG),
        ({"game": game_to_json(BAG), "verdict": "unknown"}, BAG),
        ({"game": game_to_json(BAG), "refutation": {"step": "supergame", "players": [0]}}, BAG),
        ({"game": SAVED, "colors": 5}, Game("K2", 5, guesses=2)),
        ({"low": 2, "low_result": {"game": SAVED}}, Game("K2", ["x", "y"], guesses=2)),
    ],
)
def test_the_same_fields_give_the_same_game(tmp_path, fields, game):
    for read in readers_for(fields):
        assert read(tmp_path / "game", fields) == game, read.__name__


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"graph": "K3", "edges": "a-b"}, "has both 'graph' and 'edges'"),
        ({"graph": "K3", "arcs": [[0, 1]]}, "has both 'graph' and 'arcs'"),
        ({"graph": "K3", "players": 4}, "there are 4 players"),
        ({"edges": "a-b", "players": "a,c"}, "'b' is not one of the players"),
        ({"edges": [[0, 1]], "nodes": [0, 1], "players": 2}, "both 'players' and 'nodes'"),
        ({"edges": [[0, 1]], "directed": True}, "as 'arcs'"),
        ({"nodes": [0, 1], "edges": [[0, 1]], "directed": True}, "as 'arcs'"),
        ({"edges": [{"source": 0, "target": 1}]}, r"edges\[0\] is"),
        ({"graph": "K3", "rules": "all"}, "'all' is not one of"),
        ({"edges": [[0, None]]}, "is missing"),
        ({"edges": "nonsense!"}, "no graph's name"),
        ({"arcs": "a:b,b:c"}, "expected pairs"),
        ({"graph": "K3", "plyers": 3}, "did you mean 'players'"),
        ({"graph": "K3", "gueses": 2}, "did you mean 'guesses'"),
        ({"graph": "K3", "porper": "yes"}, "did you mean 'proper'"),
        ({"graph": "K3", "hats_each": 2}, "unknown key 'hats_each'"),
        ({"graph": "K3", "k": 2}, "unknown key 'k'"),
        ({"graph": "K3", "sequential": "yes"}, "unknown key 'sequential'"),
        ({"graph": "K3", "variant": "proper"}, "'variant'"),
        ({"edges": [[0, 1]], "more": [[1, 2]]}, "'more'"),
        ({"edges": "a-b", "n": 3}, "unknown key 'n'|nodes is 3, but the graph has 2"),
        ({"graph": "K3", "colours": 4}, "twice"),
        ({"graph": "K3", "proper": "maybe"}, "proper is 'maybe'"),
        ({"graph": "K3", "goal": "none"}, "goal 'none' is not one of"),
        ({"graph": "K3", "proper": "no", "rules": "proper"}, "proper is given as"),
        ({"graph": "K3", "rules": {"colors": 2}}, "there is no rule 'colors'"),
        ({"game": SAVED, "players": 2}, "stands beside 'game'"),
        ({"game": SAVED | {"lying": True}}, "unknown key 'lying'"),
    ],
)
def test_the_same_fields_are_refused(tmp_path, fields, cause):
    fields = fields | {"colors": 3}
    for read in readers_for(fields):
        with pytest.raises(InputError, match=cause):
            read(tmp_path / "game", fields)


def test_a_key_may_not_come_twice(tmp_path):
    path = tmp_path / "game"
    path.write_text('{"graph": "K3", "colors": 2, "colors": 3}')
    with pytest.raises(InputError, match="'colors' comes twice"):
        read_game(str(path), Rules())
    with pytest.raises(InputError, match="'colors' comes twice"):
        game_of(rows_of(path, None, {}, False))


@pytest.mark.parametrize("key", ["graph6", "input", "game", "q", "author"])
def test_a_row_reports_each_key_that_it_ignores(caplog, key):
    assert as_python_row(None, {"graph": "K3", "colors": 3, key: "3"}) == Game("K3", 3)
    assert f"ignoring {key!r}" in caplog.text


def test_options_fill_in_a_row_but_not_a_whole_game():
    items = [{"game": {"graph": "K2"}}, {"game": SAVED}, BAG, {"graph": "K2", "deal_rule": "all"}]
    items.append({"input": "K2", "low_result": {"game": SAVED}})
    assert [row.game for row in rows_of(items, None, {"colors": 4, "proper": True}, False)] == [
        Game("K2", 4, proper=True),
        Game("K2", ["x", "y"], guesses=2),
        BAG,
        Game("K2", 4),
        Game("K2", 4, guesses=2),
    ]


def test_a_row_takes_the_values_of_networkx_and_numpy():
    grid = nx.grid_2d_graph(1, 3)
    fields = {"graph": list(grid.edges), "colors": np.array([2, 3, 4]), "proper": np.True_}
    assert as_python_row(None, fields) == Game(grid, [2, 3, 4], proper=True)


def test_csv_output_keeps_the_sight_that_other_fields_gave(tmp_path):
    fields = {"players": 4, "edges": "0-1", "arcs": [[1, 2]], "colors": 2}
    (row,) = rows_of([fields], None, {}, False)
    writer, outcome = Csv(False), Outcome(**vars(row), result=Result(row.game, Verdict.UNKNOWN))
    (tmp_path / "games").write_text(f"{writer.heading()}\n{writer.line(outcome)}\n")
    assert game_of(rows_of(tmp_path / "games", None, {}, False)) == Game("0-1:2,3", 2)


@pytest.mark.parametrize(
    "rules", [{"colors": 3, "color_names": ["1", "2", "3"]}, {"supply": {"1": 2, "2": 2}}]
)
def test_colors_named_by_numbers_come_back_from_csv_as_colors(tmp_path, rules):
    game = Game("K3", **rules)
    writer, path = Csv(number=False), tmp_path / "games.csv"
    outcome = Outcome(1, "K3", game=game, result=Result(game, Verdict.UNKNOWN))
    path.write_text(f"{writer.heading()}\n{writer.line(outcome)}\n")
    again = game_of(rows_of(path, None, {}, False))
    assert (again.colors, again.supply) == (game.colors, game.supply)
