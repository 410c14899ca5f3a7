from random import Random

import numpy as np
import pytest
from engine_tools import GAMES, quotients

from hatmodels.games.groups import Group
from hatmodels.games.sizes import deal_bound
from hatsolver import Game
from hatsolver.methods.symmetry.codes import is_code, neighboring
from hatsolver.methods.symmetry.drawing import GroupKind, Quotients
from hatsolver.methods.symmetry.folding import MOST_ORBITS


def elements(group):
    return set(zip(map(bytes, group.players), map(bytes, group.colors), strict=True))


@pytest.mark.parametrize("game", GAMES)
def test_a_drawn_group_is_a_group_of_symmetries(game):
    drawn, orders = quotients(game), set()
    for size in (2, 6, 20, 6, 20, 50):
        group = drawn.draw(GroupKind.MIXED, size).group
        orders.add(group.order)
        assert len(elements(group)) == group.order == Group(game, group.generators).order
        assert all(each.fault(game) is None for each in group.generators)
        assert drawn.effort() > 0 == drawn.effort()
    assert max(orders) > 1


@pytest.mark.parametrize("size", [5, 25, 125])
def test_a_code_has_the_dimension_asked_for(size):
    assert quotients(Game("K4", 5)).code(size).group.order == size


def test_codes_of_one_word_shift_all_players_or_else_others_each_time():
    drawn = Quotients(Game("K5", 3), Random(0))
    words = [drawn.code(3, heavy=not first).group.colors[1, :, 0] for first in range(12)]
    assert words[0].all()
    assert len({tuple(word > 0) for word in words}) == len(words)


@pytest.mark.parametrize(
    "game", [Game("K5", 5), Game("K5", 4), Game("K5", [6, 6, 4, 3, 2])], ids=str
)
def test_a_neighbor_is_a_code_that_differs_for_at_most_two_players(game):
    drawn, differences = Quotients(game, Random(0)), set()
    code = drawn.code(game.colors[0]).group
    for _ in range(30):
        words = [[own[0] for own in each.colors] for each in code.generators]
        changed = [[own[0] for own in each.colors] for each in neighboring(code, drawn.random)]
        differences.add(int((np.array(words) != changed).any(axis=0).sum()))
        assert is_code(neighbor := drawn.neighbor(code).group)
        assert neighbor.order <= code.order
    assert {1, 2} <= differences <= {0, 1, 2}


def test_a_group_with_too_few_elements_has_no_quotient():
    assert quotients(Game("C4", 4)).draw(GroupKind.FAMILY, 2, least=7) is None


@pytest.mark.slow
def test_a_large_group_folds_a_game_that_is_too_large_to_list():
    drawn = Quotients(Game("K7", 11, proper=True), Random(0))
    folded = next(filter(None, (drawn.draw(GroupKind.LARGE) for _ in range(5))))
    assert len(folded.variable) <= MOST_ORBITS < deal_bound(drawn.game)
