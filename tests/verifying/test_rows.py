"""What a batch writes around a result."""

import json

import pytest

from hatmodels.fields import game_to_json
from hatsolver import Game, batch, verify
from hatsolver.batches.writing import JsonLines


def lost(graph, **more):
    game = game_to_json(Game(graph, 20))
    return {"game": game, "verdict": "lose", "refutation": {"step": "counting"}, **more}


@pytest.mark.parametrize(
    ("text", "graph"),
    [
        ("K3", "K3"),
        ("Wd2,1", "K2"),
        ("Bw", "a-b-c-a"),
        ("P3", "0-1,0-2"),
        ("a-b,b:c", "c,b:c,a-b"),
        ("a-b", "c,b-a"),
        ("0-1", "0-1,2"),
        ("a-b,b-c", "x-y-z"),
        ("3 players", "P3"),
    ],
)
def test_an_input_may_give_the_game_in_any_form(text, graph):
    checked = verify(lost(graph, input=text))
    assert (checked.valid, checked.ignored) == (True, ())


@pytest.mark.parametrize(
    ("text", "graph"),
    [
        ("K3", "P3"),
        ("K99999", "K3"),
        ("A_", "K3"),
        ("C6", "0-1-2-0,3-4-5-3"),
        ("a:b", "b:a"),
        ("0:1", "0,1:0"),
        ("a-b-c", "a-b"),
        ("a-b", "a-b-c"),
        ("a-b,b-c,c-a", "P3"),
        ("4 players", "P3"),
    ],
)
def test_an_input_that_is_another_graph_is_rejected(text, graph):
    assert verify(lost(graph, input=text)).valid is False


@pytest.mark.parametrize("text", ["my graph", "run-2", "graphs/k-3.g6", "C:\\graphs", "", "k.txt"])
def test_a_label_or_a_path_is_named_and_never_opened(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "k.txt").write_text("K5")
    checked = verify(lost("K3", input=text))
    assert (checked.valid, checked.ignored) == (True, ("input",))


@pytest.mark.parametrize(("expected", "contradicted"), [("lose", False), ("win", True)])
def test_contradicted_must_follow_from_expected(expected, contradicted):
    assert verify(lost("K2", expected=expected, contradicted=contradicted)).valid
    assert verify(lost("K2", expected=expected, contradicted=not contradicted)).valid is False


@pytest.mark.slow
@pytest.mark.parametrize("number", [False, True])
def test_all_that_a_batch_writes_verifies(number, tmp_path):
    rows = [
        {"graph": "K2,2", "expected": "2" if number else "lose", "label": "K5"},
        {"graph": "a-b,b-c", "players": ["c", "b", "a"]},
        {"graph": "P3", "players": ["x", "y", "z"], "proper": True},
        {"edges": "a-b", "nodes": ["c", "b", "a"]},
        {"edges": "a-b", "arcs": [["b", "c"]]},
        {"matrix": [[0, 1], [1, 0]], "guesses": 2},
        {"graph": "no such graph"},
    ]
    outcomes = batch(rows, None if number else 2, number=number)
    path = tmp_path / "rows.jsonl"
    path.write_text("".join(JsonLines().line(outcome) + "\n" for outcome in outcomes))
    checked = verify(path)
    assert (checked.valid, checked.verified, checked.skipped) == (True, 6, 1), checked.message
    assert json.loads(path.read_text().splitlines()[0])["contradicted"]
