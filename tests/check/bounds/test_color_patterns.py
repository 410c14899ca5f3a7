"""Dual solutions up to renaming: found by their search, and sound however they are set."""

from dataclasses import replace
from functools import cache
from random import Random

import networkx as nx
import pytest
import reference
from plain_scores import every_score
from saved_steps import check_changed, nudged, proved_by

from hatmodels.answers.objective import Objective
from hatmodels.encodings.window import pattern_of
from hatmodels.errors import TooLargeError
from hatsolver import Game, solve, verify
from hatsolver.check.bounds.dual import Dual
from hatsolver.check.refutations import check_loss, fewest_lost
from hatsolver.check.rejection import Rejected
from hatsolver.check.score_bounds import proved_bound
from hatsolver.methods.bounds import color_patterns
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.incumbent import Incumbent
from hatsolver.scheduling.queue import finish

BARELY_LOST = Game("EyUw", 8, proper=True)


@cache
def found(game):
    (step,) = proved_by(color_patterns, game)
    return step


def bound(game, step):
    return proved_bound(game, Objective(), step)


@pytest.mark.slow
@pytest.mark.parametrize(
    "game",
    [
        Game("K2", 4, proper=True),
        Game("K2", [3, 4], proper=True, goal="all"),
        Game("a:b,b:c,c:a", 3, proper=True, goal="at-least:2"),
        Game("a:b,b:c", 3, proper=True),
        Game("a:b,c", 4, distinct=True),
        Game("a:b", 4, proper=True, guesses=[2, 1]),
    ],
    ids=lambda game: f"{game.sees}{game.colors}",
)
def test_no_multipliers_cut_off_the_best_of_all_strategies(game):
    best, step, random = max(every_score(game)), found(game), Random(0)
    assert best <= bound(game, step) < len(list(reference.deals(game)))
    assert all(bound(game, nudged(step, random)) >= best for _ in range(100))
    for at in range(len(step.worn)):
        fewer = Dual(step.scale, step.rows[at:], worn=step.worn[at:])
        assert bound(game, fewer) >= best


@pytest.mark.parametrize("seed", range(12))
def test_the_bound_is_no_lower_than_with_every_deal_listed(seed):
    random = Random(seed)
    game = Game(
        nx.gnp_random_graph(4, 0.5, seed=seed, directed=True),
        6,
        guesses=random.choice([1, [2, 1, 1, 1]]),
        goal=random.choice(["at-least:2", "at-least:3"]),
        **{random.choice(["proper", "proper", "distinct"]): True},
    )
    step = found(game)
    kinds = tuple(step.worn.index(pattern_of(deal)) for deal in reference.deals(game))
    for own in (step, *(nudged(step, random) for _ in range(5))):
        assert bound(game, own) >= bound(game, replace(own, worn=(), kinds=kinds))


@pytest.mark.parametrize(
    ("graph", "colors"), [("K3", 5), ("K4", 7), ("P4", 4), ("bowtie", 6), ("W4", 7), ("K5-e", 8)]
)
def test_nothing_is_proved_of_a_game_that_wins(graph, colors):
    assert not proved_by(color_patterns, Game(graph, colors, proper=True))


@pytest.mark.slow
@pytest.mark.parametrize(("graph", "colors"), [("EhNG", 8), ("EhNG", 7), ("EyUw", 8)])
def test_the_default_refutes_graphs_on_six_vertices(graph, colors):
    result = solve(Game(graph, colors, proper=True), workers=1)
    assert (result.verdict, result.method) == ("lose", "dual")
    assert verify(result).valid


def test_the_deals_are_never_listed():
    game = Game("EyUw", 1000, proper=True)
    best = Incumbent(game)
    finish(color_patterns.search(game, Context(best=best)))
    assert 0.98 < fewest_lost(game, best.answer.refutation) / 1000**6 < 0.99


def changed_first(step, hats):
    return {"worn": [hats, *step.worn[1:]]}


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda step: {"scale": step.scale // 100}, "allows every deal"),
        (lambda step: {"rows": step.rows[::-1]}, "allows every deal"),
        (lambda step: {"rows": []}, "no rows"),
        (lambda step: {"rows": step.rows[1:]}, "needs its row"),
        (lambda step: {"rows": [row[1:] for row in step.rows]}, "wrong length"),
        (lambda step: {"scale": 1 << 40}, "out of range"),
        (lambda step: {"kinds": [0]}, "needs its row"),
        (lambda step: changed_first(step, step.worn[1]), "twice"),
        (lambda step: changed_first(step, [5, 4, 3, 2, 1, 0]), "must be a pattern"),
        (lambda step: changed_first(step, [0, 1, 2, 3, 4]), "must be a pattern"),
        (lambda step: changed_first(step, [0, 1, 2, 3, 4, 8]), "worn"),
        (lambda step: changed_first(step, [0, 0, 1, 2, 3, 4]), "no deal"),
    ],
)
def test_a_damaged_step_is_rejected(change, complaint):
    step = found(BARELY_LOST)
    with pytest.raises(Rejected, match=complaint):
        check_changed(BARELY_LOST, step, change(step))


@pytest.mark.parametrize(
    "rules",
    [
        {"colors": 7},
        {"colors": 5},
        {"guesses": 2},
        {"proper": False},
        {"in_turn": True},
        {"goal": "none-wrong"},
        {"supply": [2] * 8},
        {"where": "hats[0] < 3"},
    ],
    ids=str,
)
def test_the_step_is_rejected_for_another_game(rules):
    with pytest.raises(Rejected):
        check_loss(BARELY_LOST.replace(**rules), found(BARELY_LOST))


def test_it_bounds_no_weighted_score_and_no_large_game():
    game = Game("K2", 4, proper=True)
    with pytest.raises(Rejected, match="equal chances"):
        proved_bound(game.replace(chances=["1/2", "1/6", "1/6", "1/6"]), Objective(), found(game))
    with pytest.raises(TooLargeError):
        check_loss(Game("K40", 80, proper=True), Dual(1, ((0,) * 80,), worn=(tuple(range(40)),)))
