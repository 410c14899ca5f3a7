import numpy as np
import pytest
from engine_tools import GAMES, lost_deals, quotients

from hatmodels.encodings.numbering import Numbering
from hatsolver.methods.local.local_search import listed_right
from hatsolver.methods.symmetry.drawing import GroupKind


@pytest.mark.parametrize("game", GAMES)
def test_a_strategy_wins_the_deals_that_its_variables_do(game):
    quotient = quotients(game).draw(GroupKind.MIXED, 6)
    values = quotient.values(quotient.random_guesses(np.random.default_rng(0)))
    is_won = values[quotient.variable[listed_right(Numbering(game))]].any(axis=1)
    assert lost_deals(quotient.strategy(values)) == np.count_nonzero(~is_won)
