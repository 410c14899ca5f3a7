from statistics import mode

from engine_tools import quotients

from hatmodels.answers.objective import Objective
from hatmodels.games.sizes import deal_bound
from hatsolver import Game
from hatsolver.methods.local.landscape import State
from hatsolver.methods.symmetry.codes import is_code
from hatsolver.methods.symmetry.leads import Improver, Leads, report
from hatsolver.scheduling.incumbent import Incumbent
from hatsolver.scheduling.queue import finish


def trials(game, count, lost=lambda quotient: 1):
    """What the loop hands to a walk that loses so many of 1,000 deals."""
    seen, drawn = [], quotients(game)

    def improve(trial):
        seen.append(trial)
        yield State(0.01 * 1.4**trial.patience, 0, (1000 - lost(trial.quotient), 1000), None)

    steps = Leads(drawn, Improver.WALK, deal_bound(game)).follow(improve)
    while len(seen) < count:
        next(steps)
    return seen


def test_codes_come_first_and_the_smallest_quotients_first_of_all():
    first = [trial.quotient.group for trial in trials(Game("K7", 3), 12)]
    assert first[0].order == 27
    assert {group.order for group in first if is_code(group)} >= {3, 9, 27}


def test_it_goes_back_to_the_nearest_group_for_ever_longer():
    nearest = {}

    def lost(quotient):
        group = quotient.group
        is_first = nearest.setdefault(group.order, group.generators) == group.generators
        return 1 if is_first and group.order == 9 else 500

    seen = trials(Game("K7", 3), 250, lost)
    again = [trial for trial in seen if trial.patience]
    assert mode(trial.quotient.group.order for trial in again) == 9
    assert max(trial.patience for trial in again) > again[0].patience


def test_the_dimension_that_comes_nearest_gets_most_of_the_codes():
    seen = trials(Game("K7", 3), 250, lambda quotient: 10 if quotient.group.order == 3 else 50)
    codes = [trial.quotient.group.order for trial in seen if not trial.patience]
    assert codes.count(3) > 2 * codes.count(27) > 0


def test_a_run_goes_on_if_it_is_in_the_best_fifth_of_its_stage():
    is_near = trials(Game("K7", 3), 1)[0].is_near
    assert [is_near(0, lost) for lost in (0.5, 0.5, 0.6, 0.7, 0.8, 0.4, 0.45)] == [
        *(True, False, False, False, False, True, True)
    ]
    assert is_near(1, 0.9)


def test_a_count_of_clauses_is_no_score():
    best = Incumbent(Game("K2", 3), Objective())
    steps = iter([0.1, State(0.1, 0, (99, 100), None)])
    assert finish(report(best, steps, counts_deals=False)) is None
    assert not best.findings
