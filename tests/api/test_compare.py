import pytest
from patience import NO_TIME

from hatsolver import Game, InputError, InternalError, Score, Verdict, compare
from hatsolver.comparisons.comparison import Entrant, Run
from hatsolver.comparisons.protocol import ENTRANTS, check_agreement


def test_the_facts_of_the_square(compared_square):
    known = compared_square.facts
    assert (known.deal_count, known.right_per_player, known.right_total) == (81, (27,) * 4, 108)
    assert (known.rights_are_exact, known.random_mean, known.worst) == (True, 65, 45)


def test_all_but_random_tables_win_the_square(compared_square):
    verdicts = {method.name: method.verdict for method in compared_square.methods}
    winners = dict.fromkeys(["cpsat", "default", "hill-climb", "local-search"], "win")
    assert verdicts == winners | {"random": "unknown"}
    assert all([run.seed for run in method.runs] == [0, 1, 2] for method in compared_square.methods)
    assert "a strategy wins all 81 deals" in compared_square.conclusion


@pytest.mark.slow
def test_the_climber_stalls_on_the_five_cycle(monkeypatch):
    # CP-SAT would take long over this loss, and has nothing to add to the default's proof.
    monkeypatch.delitem(ENTRANTS, "cpsat")
    monkeypatch.setattr("hatsolver.comparisons.protocol._SECONDS_FOR_WORST", NO_TIME)
    found = compare(Game("C5", 3), runs=1, give_up_after=12_000)
    climber = found.method("hill-climb")
    assert (climber.verdict, found.method("default").verdict) == ("unknown", "lose")
    assert climber.best_score <= 241
    assert found.facts.worst is None
    assert "stall below 243, and only exact search can say why" in found.conclusion


@pytest.mark.parametrize(
    ("run", "fault"),
    [
        (Run(0, Verdict.UNKNOWN, 1, score=25), "above the proved bound of 24"),
        (Run(0, Verdict.UNKNOWN, 1, score=14), "below the proved bound of 15"),
        (Run(0, Verdict.WIN, 1), "says that it loses"),
    ],
)
def test_a_contradiction_is_an_internal_error(run, fault):
    game = Game("P3", 3)
    best, worst = Score(game, deal_count=27, bound=24), Score(game, "worst", bound=15)
    with pytest.raises(InternalError, match=fault):
        check_agreement([Entrant("hill-climb", False, None, (run,))], best, worst)


def test_with_no_time_it_still_ends_with_an_honest_answer(tmp_path):
    pytest.importorskip("matplotlib")
    found = compare(Game("K3,3", 4), time_limit=NO_TIME, plot=tmp_path / "none.svg")
    assert found.facts.worst is None
    assert found.conclusion.startswith("Nothing was proved")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"runs": 0}, "runs must be"),
        ({"run_limit": float("nan")}, "run limit"),
        ({"give_up_after": 0}, "at least 1 step"),
        ({"plot": "a.gif"}, "png or .svg"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        compare(Game("C4", 3), **options)
