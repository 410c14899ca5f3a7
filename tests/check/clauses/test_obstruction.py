"""That no strategy of some form wins."""

import json
from functools import cache
from itertools import product
from random import Random

import pytest
import reference
from certificate_tools import mutated, outcome

from hatsolver import Game, Strategy, solve, verify
from hatsolver.saving.results import to_json


@cache
def failed_search():
    result = solve(Game("C6", 3), symmetry="players (0 1 2 3 4 5)", certify=True, workers=1)
    return json.loads(json.dumps(to_json(result)))


def wins(game, rule):
    won, histogram = reference.score(Strategy.from_function(game, rule))
    return won == sum(histogram.values())


def affine_rules(game):
    choices = (
        product(range(q), repeat=len(seen) + 1)
        for q, seen in zip(game.colors, game.sees, strict=True)
    )
    for weights in product(*choices):

        def rule(v, seen, weights=weights):
            terms = zip(weights[v], (1, *seen.values()), strict=True)
            return sum(weight * hat for weight, hat in terms) % game.colors[v]

        yield rule


@pytest.mark.slow
@pytest.mark.parametrize(
    "game",
    [
        Game("K2", 3),
        Game("K2", 3, proper=True),
        Game("P3", [2, 4, 2]),
        Game("DC3", 2),
        Game("K2", [2, 3]),
    ],
)
def test_affine_rules_are_obstructed_just_if_none_wins(game):
    result = solve(game, affine=True, certify=True, workers=1)
    some_wins = any(wins(game, rule) for rule in affine_rules(game))
    assert result.verdict == ("win" if some_wins else "unknown")
    assert (result.obstruction is None) == some_wins
    assert verify(result).valid


def test_a_lost_deal_is_named():
    result = solve(Game("K2", 2), fix={0: [0, 1], 1: [0, 1]}, workers=1)
    assert result.verdict == "unknown"
    assert set(result.obstruction.deals) in ({(0, 1)}, {(1, 0)})


def test_it_proves_no_loss():
    data = failed_search()
    assert "not decided" in verify(data).message
    claim = {"game": data["game"], "verdict": "lose", "refutation": data["obstruction"]}
    assert not outcome(claim)
    assert not outcome(data | {"verdict": "lose"})


def test_it_fails_for_a_form_that_wins():
    data = failed_search()
    assert not outcome(data | {"obstruction": data["obstruction"] | {"symmetries": []}})
    twisted = json.loads(json.dumps(data))
    twisted["obstruction"]["symmetries"][0]["colors"][5] = [1, 2, 0]
    assert not outcome(twisted)


def test_damage_is_refused_or_leaves_the_form():
    data, random = failed_search(), Random(0)
    for _ in range(100):
        step = mutated(data["obstruction"], random)
        if outcome(data | {"obstruction": step}):
            assert data["obstruction"]["symmetries"][0] in step["symmetries"]
