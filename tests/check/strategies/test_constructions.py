"""A damaged construction is rejected, unless it still wins."""

from random import Random

import pytest
import reference
from certificate_tools import lost_deals, mutated, outcome, table_guess
from samples import CONSTRUCTIONS, as_json, is_small, nearby_games, part

from hatmodels.constructions import ProperClique
from hatmodels.fields import game_from_json, game_to_json
from hatsolver import Game, Strategy, verify
from hatsolver.certificates.strategies import read_construction


@pytest.mark.slow
@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_an_accepted_construction_wins_every_deal(name):
    game, recipe = CONSTRUCTIONS[name]
    data = {"game": game, "strategy": {"construction": recipe}}
    assert verify(data).valid
    random, rejected = Random(name), 0
    for _ in range(250):
        changed = mutated(data, random)
        checked = outcome(changed)
        rejected += checked is not None and checked.valid is False
        if checked and is_small(checked.game):
            recipe = read_construction(checked.game, changed["strategy"]["construction"], "")
            guess = table_guess(checked.game, Strategy(recipe).tables)
            assert lost_deals(checked.game, guess) == 0, changed
    assert rejected


@pytest.mark.parametrize("graph", ["0-1,0-2", "0-1,1-2", "0-1,0-2,1:2", "0-1,0-2,2:1"])
def test_substitution_needs_every_inner_player_in_sight(graph):
    game = as_json(graph, [4, 4, 2])
    recipe = CONSTRUCTIONS["substitution"][1]
    assert verify({"game": game, "strategy": {"construction": recipe}}).valid is False


@pytest.mark.slow
@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_a_construction_is_accepted_for_other_games_only_where_it_wins(name):
    game, recipe = CONSTRUCTIONS[name]
    verdicts = set()
    for other in nearby_games(game_from_json(game)):
        checked = outcome({"game": game_to_json(other), "strategy": {"construction": recipe}})
        verdicts.add(bool(checked and checked.valid))
        if checked and checked.valid:
            won, histogram = reference.score(Strategy(read_construction(other, recipe, "")))
            assert won == sum(histogram.values()), other
    assert verdicts == {True, False}


@pytest.mark.parametrize(("size", "guesses"), [(1, 1), (2, 3), (3, 2), (4, 1)])
def test_a_proper_clique_has_just_one_right_guess_on_each_deal(size, guesses):
    game = Game(f"K{size}", size * (guesses + 1) - 1, guesses=guesses, proper=True)
    assert set(reference.score(Strategy(ProperClique(game)))[1]) == {1}


@pytest.mark.parametrize("players", [[0, 1], [1, 0]])
@pytest.mark.parametrize("step", ["union", "product"])
def test_only_a_union_has_parts_that_listen_and_only_in_their_order(step, players):
    line = part(players, "line2", 3, {"step": "relay"}, in_turn=True)
    strategy = {"construction": {"step": step, "parts": [line]}}
    checked = verify({"game": as_json("P3", 3, in_turn=True), "strategy": strategy})
    assert checked.valid is (step == "union" and players == [0, 1])
