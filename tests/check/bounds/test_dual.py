"""Dual solutions with patterns: found by their search, and sound however they are set."""

from dataclasses import replace
from functools import cache
from math import prod
from random import Random

import networkx as nx
import pytest
from plain_scores import TINY, every_score
from saved_steps import nudged, proved_by

from hatmodels.answers.objective import Objective
from hatmodels.errors import TooLargeError
from hatsolver import Game, InputError, optimize, solve, verify
from hatsolver.check.bounds.dual import PATTERNS, Dual
from hatsolver.check.rejection import Rejected
from hatsolver.check.score_bounds import proved_bound
from hatsolver.methods.bounds import descent

IN_TURN = Game("a:b,b:c,c:a,c:b", 3, in_turn=True, goal="at-least:2")


@cache
def found(game):
    return proved_by(descent, game)


def bound(game, step):
    return proved_bound(game, Objective(), step)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        name
        for name, game in TINY.items()
        if game in PATTERNS and not game.chances and (game.in_turn or not game.all_deals)
    ],
)
def test_no_patterns_cut_off_the_best_of_all_strategies(name):
    game, random = TINY[name], Random(0)
    best, steps = max(every_score(game)), found(game)
    assert steps or solve(game).verdict == "win"
    for step in steps:
        assert bound(game, step) >= best
        assert all(bound(game, nudged(step, random)) >= best for _ in range(50))


@pytest.mark.parametrize(
    "rules",
    [
        {"colors": 2, "in_turn": True, "goal": "at-least:3"},
        {"colors": [3, 2, 2, 3], "in_turn": True, "goal": "all", "proper": True},
        {"supply": [3, 2], "in_turn": True, "goal": "at-least:3"},
        {"supply": [2, 2, 1], "goal": "at-least:2"},
        {"supply": [2, 2, 1], "guesses": [2, 1, 1, 2], "goal": "all"},
        {"colors": 3, "where": "sum(hats) % 3 > 0", "goal": "at-least:3"},
    ],
    ids=str,
)
@pytest.mark.slow
def test_the_bound_holds_and_comes_close_on_random_graphs(rules):
    gaps = []
    for seed in range(3):
        game = Game(nx.gnp_random_graph(4, 0.35, seed=seed, directed=True), **rules)
        best = optimize(game, engine="cpsat", time_limit=3).won
        gaps += [bound(game, step) - best for step in found(game)]
    assert min(gaps) in (0, 1)


@pytest.mark.slow
def test_a_player_who_is_right_tells_nothing():
    example = Dual(3, ((0, 2, 0, 2, 0, 0, 0, 3, 1, 1),), (0,) * 27)
    assert bound(IN_TURN, example) == bound(IN_TURN, found(IN_TURN)[-1]) == 15
    assert optimize(IN_TURN, engine="cpsat").won == 15


@pytest.mark.slow
def test_patterns_refute_a_game_with_a_supply():
    result = solve(Game("Dtg", supply=[3, 3, 2, 3, 2]), time_limit=None)
    assert (result.verdict, result.method) == ("lose", "dual")
    assert verify(result).valid


@pytest.mark.parametrize(
    "change",
    [
        lambda step: {"scale": 0},
        lambda step: {"scale": 1 << 62},
        lambda step: {"rows": ()},
        lambda step: {"rows": tuple(row[1:] for row in step.rows)},
        lambda step: {"rows": tuple((1 << 62, *row[1:]) for row in step.rows)},
        lambda step: {"rows": tuple((-1, *row[1:]) for row in step.rows)},
        lambda step: {"kinds": step.kinds[1:]},
        lambda step: {"kinds": (len(step.rows), *step.kinds[1:])},
    ],
)
def test_malformed_patterns_are_refused(change):
    step = found(IN_TURN)[0]
    with pytest.raises((Rejected, InputError)):
        bound(IN_TURN, replace(step, **change(step)))


@pytest.mark.parametrize(
    "game",
    [
        Game("C9", 2),
        Game("K4", 30),
        Game("K2", 30, guesses=15),
        Game("K2", 1000),
        Game(nx.empty_graph(8), [4] * 6 + [3] * 2),
    ],
)
def test_a_large_game_is_refused(game):
    with pytest.raises(TooLargeError):
        bound(game, Dual(1, ((0,) * 2 * game.size,), (0,) * prod(game.colors)))
