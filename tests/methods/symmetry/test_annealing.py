from itertools import islice

import pytest
from plain_scores import TINY, TINY_TALLIED, truth

from hatmodels.answers.objective import Objective
from hatsolver import Game
from hatsolver.check.strategies import scores
from hatsolver.methods.local.landscape import State
from hatsolver.methods.symmetry import annealing
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.incumbent import Incumbent
from hatsolver.scheduling.queue import finish, within


def states(game, seed):
    return (step for step in annealing.cool(game, seed) if isinstance(step, State))


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [name for name in TINY_TALLIED if not (TINY[name].in_turn or TINY[name].chances)]
)
def test_symmetric_annealing_knows_its_score_and_reaches_the_optimum(name):
    game, reached = TINY[name], set()
    for state in islice(states(game, seed=1), 150):
        if state.score[0] > max(reached, default=0):
            assert scores.score(state.tables(), Objective()) == state.score[0]
        reached.add(state.score[0])
    assert max(reached) == truth(name, Objective())


def test_a_code_leads_to_the_counting_bound():
    game = Game("E}~w", 3, goal="at-least:2")
    assert any(state.wins for state in islice(states(game, seed=0), 400))


def test_scores_go_to_the_incumbent():
    game = Game("K3", 2, goal="none-wrong")
    best = Incumbent(game, Objective())
    finish(within(0.3, annealing.search(game, Context(best=best))))
    assert best.gain == 6


@pytest.mark.slow
def test_with_passing_it_beats_betting_on_an_odd_number_of_red_hats():
    by_parity = (5**4 - 3**4) // 2
    found = islice(states(Game("K4", 5, goal="none-wrong"), seed=1), 3000)
    assert any(state.score[0] > by_parity for state in found)
