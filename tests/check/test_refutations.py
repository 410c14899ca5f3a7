"""A damaged refutation is rejected, unless its game is still lost."""

from random import Random

import pytest
from certificate_tools import mutated, outcome, saved, wins
from samples import CONSTRUCTIONS, WINS, as_json, is_small

from hatsolver import verify


def counting():
    return {"step": "counting"}


REFUTATIONS = {
    "counting": (as_json("K3", [2, 3, 7]), counting()),
    "listing": (as_json("K2", 4, proper=True), counting()),
    "classes": (as_json("K2", 4, proper=True), {"step": "counting", "classes": [0, 1]}),
    "at least": (as_json("K3", 2, goal="at-least:2"), counting()),
    "shearer": (as_json("P3", [2, 5, 2]), {"step": "shearer", "order": [0, 1, 2]}),
    "bipartite": (as_json("P3", [3, 2, 3]), {"step": "bipartite", "side": [1]}),
    "leaves": (as_json("P3", [2, 5, 2]), {"step": "leaves", "leaves": [0], "parts": [counting()]}),
    "components": (
        as_json("a:b", 2),
        {"step": "components", "groups": [[1], [0]], "parts": [counting(), counting()]},
    ),
    "gluing": (
        as_json("P3", [3, 2, 3]),
        {"step": "gluing", "joint": 1, "guesses": 1, "side": [0], "parts": [counting()] * 2},
    ),
    "trading": (as_json("K2", [2, 3]), {"step": "trading", "player": 0, "parts": [counting()]}),
    "supergame": (
        as_json("P3", 4),
        {
            "step": "supergame",
            "game": as_json("K3", 4),
            "players": [0, 1, 2],
            "parts": [counting()],
        },
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", REFUTATIONS)
def test_an_accepted_refutation_is_of_a_lost_game(name):
    game, refutation = REFUTATIONS[name]
    data = {"game": game, "refutation": refutation}
    assert verify(data | {"verdict": "lose"}).valid
    random, rejected = Random(name), 0
    for _ in range(400):
        changed = mutated(data, random)
        if random.random() < 0.3 and changed:
            changed = mutated(changed, random)
        checked = outcome(changed | {"verdict": "lose"})
        if checked and is_small(checked.game):
            assert not wins(checked.game), changed
        elif checked is not None and checked.valid is False:
            assert "step 1" in checked.message
            rejected += 1
    assert rejected


@pytest.mark.parametrize("name", REFUTATIONS)
def test_no_refutation_fits_a_game_that_is_won(name):
    won = [saved(graph, colors, **rules)["game"] for graph, colors, rules in WINS.values()]
    for game in [*won, as_json("K2", 2), *(game for game, _ in CONSTRUCTIONS.values())]:
        checked = verify({"game": game, "verdict": "lose", "refutation": REFUTATIONS[name][1]})
        assert checked.valid is False
        assert checked.message.startswith("step 1")


def test_the_failing_step_is_named():
    game, refutation = REFUTATIONS["gluing"]
    wrong = refutation | {"parts": [counting(), {"step": "shearer", "order": [0, 0]}]}
    checked = verify({"game": game, "verdict": "lose", "refutation": wrong})
    assert checked.message.startswith("step 1.2 (shearer): ")
