import numpy as np
import pytest
from engine_tools import GAMES, lost_deals

from hatmodels.encodings.numbering import Numbering
from hatsolver import Game
from hatsolver.methods.local import local_search
from hatsolver.methods.local.walk import Walk
from hatsolver.methods.symmetry.orbits import BooleanOrbits, tables_of


def plain_walk(game, seed, start=None):
    quotient = BooleanOrbits.trivial(Numbering(game)).quotient()
    deals = quotient.variable[local_search.listed_right(Numbering(game))]
    return quotient, Walk(quotient, deals, seed, start)


@pytest.mark.parametrize("game", GAMES)
def test_a_weighted_walk_knows_its_best_tables(game):
    quotient, walk = plain_walk(game, 0)
    for _ in range(3):
        walk.run(3000)
        assert lost_deals(tables_of(quotient, walk.best())) == walk.fewest_lost


def test_a_walk_can_start_from_the_tables_of_another():
    game = Game("C5", 4)
    _, first = plain_walk(game, 0)
    first.run(3000)
    _, second = plain_walk(game, 1, np.flatnonzero(first.best()))
    assert second.lost == first.fewest_lost


@pytest.mark.parametrize("steps", [1, 7, 500])
def test_the_best_tables_are_kept_however_the_steps_are_sliced(steps):
    quotient, walk = plain_walk(Game("C5", 3), 0)
    for _ in range(30):
        walk.run(steps)
        assert lost_deals(tables_of(quotient, walk.best())) == walk.fewest_lost
