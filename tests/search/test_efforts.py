"""Each game falls to the default, in one lane, within so much effort. No machine changes that.

A limit is about four times what the game took when it was set. A change to the table or to a
search that passes one has made the solver slower there.
"""

import pytest
from properties import context

from hatmodels.answers.objective import Objective
from hatsolver import Game
from hatsolver.scheduling.checking import checked
from hatsolver.scheduling.queue import finish, within
from hatsolver.scheduling.reports import Bounded, Found
from hatsolver.search import lane
from hatsolver.search.deciding import decide
from hatsolver.search.settings import Settings

PROPER = {"proper": True}
VERDICTS = [
    ("C4", 3, {}, "win", 0.1),
    ("C6", 3, {}, "win", 0.2),
    ("C12", 3, {}, "win", 0.1),
    ("C60", 3, {}, "win", 0.3),
    ("B2,3", 4, {}, "win", 0.1),
    ("E~z_", 5, {}, "win", 0.1),
    ("E~nW", 5, {}, "win", 0.2),
    ("Ep~w", 5, {}, "win", 0.3),
    ("E~^w", [3, 6, 7, 5, 3, 7], {}, "win", 0.1),
    ("K4,4", 4, {}, "win", 4),
    ("K5,7", 4, {}, "win", 30),
    ("petersen", 3, {}, "win", 3),
    ("B2,100", 5, {}, "win", 3),
    ("K1,60", 6, {"guesses": 2}, "win", 1.2),
    ("C20", [3, 2, 3, *[4] * 17], {}, "win", 1.5),
    ("a-b-c-d-a,a-e-f-g-a,a-h-i-j-a", [27, *[3] * 9], {}, "win", 2),
    ("bowtie", 6, PROPER, "win", 0.3),
    ("gem", 7, PROPER, "win", 0.1),
    ("W4", 7, PROPER, "win", 0.1),
    ("B2,3", 7, PROPER, "win", 0.1),
    ("K5-e", 8, PROPER, "win", 0.1),
    ("E}~w", 3, {"goal": "at-least:2"}, "win", 0.2),
    (
        "line4",
        6,
        {
            "distinct": True,
            "in_turn": True,
            "goal": ["distinct(guesses)", "guesses[1:] == hats[1:]"],
        },
        "win",
        4,
    ),
    ("C5", 3, {}, "lose", 0.1),
    ("C7", 3, {}, "lose", 0.4),
    ("C13", 3, {}, "lose", 0.8),
    ("C302", 3, {}, "lose", 3),
    ("house", 4, {}, "lose", 0.2),
    ("EZEG", 4, {}, "lose", 0.8),
    ("EzNG", 5, {}, "lose", 10),
    ("D]w", 4, {}, "lose", 1.2),
    ("K3,3", 4, {}, "lose", 10),
    ("K4,4", 5, {}, "lose", 3),
    ("EO~o", [3, 7, 7, 6, 3, 7], {}, "lose", 8),
    ("C4", 5, PROPER, "lose", 1.2),
    ("bowtie", 7, PROPER, "lose", 2),
    ("EyUw", 8, PROPER, "lose", 5),
    ("Wd3,3", 8, PROPER, "lose", 0.4),
    ("B2,50", 12, PROPER, "lose", 0.2),
    ("Dtg", 5, {"supply": [3, 3, 2, 3, 2]}, "lose", 4),
]
OPTIMA = [
    ("C4", 4, {}, 224, 0.1),
    ("C5", 3, {}, 241, 8),
    ("C5", 4, {"goal": "all"}, 32, 3),
    ("C9", 2, {"goal": "none-wrong"}, 256, 13),
    ("K5", 2, {"goal": "none-wrong"}, 25, 2),
    ("paw", 3, {"goal": "none-wrong"}, 45, 2),
]


def cases(rows):
    marks = {True: (), False: pytest.mark.slow}
    return [
        pytest.param(
            Game(graph, colors, **rules), known, limit, id=graph, marks=marks[limit <= 0.5]
        )
        for graph, colors, rules, known, limit in rows
    ]


@pytest.mark.parametrize(("game", "verdict", "limit"), cases(VERDICTS))
def test_a_verdict_comes_within_its_effort(game, verdict, limit):
    answer = finish(within(limit, decide(game, context(without=frozenset(["theorem"])))))
    assert answer is not None
    assert checked(game, answer).verdict == verdict


@pytest.mark.parametrize(("game", "won", "limit"), cases(OPTIMA))
def test_an_optimum_comes_within_its_effort(game, won, limit):
    settings, found, bound = Settings(certify=True), None, None
    for report in lane.run(context(without=frozenset(["theorem"])), game, Objective(), settings):
        assert (limit := limit - getattr(report, "effort", 0)) > 0
        found = report.won if isinstance(report, Found) else found
        bound = report.bound if isinstance(report, Bounded) and report.certificate else bound
    assert found == bound == won
