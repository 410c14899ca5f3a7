"""The balance step, against plain search and against the counts of real winning strategies."""

from contextlib import suppress
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations, product
from random import Random

import numpy as np
import pytest
import reference
from saved_steps import check_saved

from hatmodels.errors import TooLargeError
from hatmodels.graphs.graph import SightGraph
from hatsolver import Game, solve
from hatsolver.check.bounds import shearer_polynomial as shearer
from hatsolver.check.bounds.balance import Balance, End, Equation, equation_of, search_for_lists
from hatsolver.check.refutations import check_loss
from hatsolver.check.rejection import Rejected


def random_tight_game(random):
    while True:
        size = random.choice([3, 4, 4, 5])
        arcs = []
        for pair in combinations(range(size), 2):
            if random.random() < 0.65:
                u, v = random.sample(pair, 2)
                arcs += [(u, v), (v, u)] if random.random() < 0.9 else [(u, v)]
        colors = random.choices([2, 3, 4, 5, 6], [3, 4, 4, 1, 1], k=size)
        guesses = [random.choice([1, 1, 1, 2]) for _ in colors]
        if np.prod(colors) <= 600:
            game = Game(SightGraph.from_arcs(size, arcs), colors, guesses=guesses)
            if shearer.is_tight(game):
                return game


@cache
def known_games():
    random = Random(0)
    games = dict.fromkeys(random_tight_game(random) for _ in range(150))
    return [(game, reference.wins(game)) for game in games]


def balances(game):
    for path in permutations(range(game.size), 3):
        with suppress(Rejected, TooLargeError):
            yield path, equation_of(game, path)


def refutes(balance):
    try:
        for _ in search_for_lists(balance):
            pass
    except (Rejected, TooLargeError):
        return False
    return True


@pytest.mark.slow
def test_it_refutes_only_games_that_lose():
    outcomes = {
        (wins, refutes(balance)) for game, wins in known_games() for _, balance in balances(game)
    }
    assert (True, True) not in outcomes
    assert {(True, False), (False, True)} <= outcomes


def profiles_of(strategy, path, end, middle_hat):
    game = strategy.game
    shared = sorted(set(game.sees[path[0]]) & set(game.sees[path[2]]) - set(path))
    found = np.zeros([game.colors[v] for v in (end, *shared)], int)
    for view in product(*(range(game.colors[u]) for u in game.sees[end])):
        hats = dict(zip(game.sees[end], view, strict=True))
        if hats.get(path[1], middle_hat) == middle_hat:
            for color in np.atleast_1d(strategy.guess(end, view)):
                found[(color, *(hats[u] for u in shared))] += 1
    return found.reshape(game.colors[end], -1)


@pytest.mark.slow
def test_the_profiles_of_a_winning_strategy_balance():
    winners = [game for game, wins in known_games() if wins]
    compared = 0
    for game in [*winners, Game("bowtie", 4), Game("E{CW", 4)]:
        found = list(balances(game))
        strategy = found and solve(game, workers=1).strategy
        for path, balance in found if strategy else ():
            for hat in range(game.colors[path[1]]):
                first, last = (profiles_of(strategy, path, end, hat) for end in path[::2])
                assert all(balance.agree(first, profile).all() for profile in last), (game, path)
                for end, profiles in zip(balance.ends, (first, last), strict=True):
                    assert (profiles.sum(axis=0) == end.total).all()
                compared += 1
    assert compared > 100


@pytest.mark.slow
def test_the_search_misses_no_pair_of_lists():
    random, outcomes = np.random.default_rng(0), set()
    for _ in range(300):
        cells, views = random.integers(1, 4), random.integers(1, 3, 2)
        ends = tuple(
            End(
                np.array([*product(range(own + 1), repeat=cells)]),
                random.integers(2, 4),
                np.full(cells, own),
            )
            for own in views
        )
        tables = random.integers(-1, 6, (2, *(views + 1)))
        balance = Equation(ends, *tables, random.integers(1, 4))
        firsts, lasts = (
            [
                np.array(own)
                for own in combinations_with_replacement(end.candidates, end.needed)
                if (sum(own) == end.total).all()
            ]
            for end in ends
        )
        possible = any(
            all(balance.agree(first, profile).all() for profile in last)
            for first, last in product(firsts, lasts)
        )
        assert refutes(balance) is not possible
        outcomes.add(possible)
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("game", "path", "fault"),
    [
        (Game("P4", 3), [0, 1], "three players"),
        (Game("P4", 3), [0, 1, 2, 3], "three players"),
        (Game("P4", 3), [0, 1, 0], "twice"),
        (Game("P4", 3), [0, 1, 4], "path"),
        (Game("P4", 3), None, "missing"),
        (Game("P4", 3), [0, 1, 3], "neighbor both"),
        (Game("K3", 3), [0, 1, 2], "are neighbors"),
        (Game("C4", 3), [0, 1, 2], "not tight"),
        (Game("P4", 3, proper=True), [0, 1, 2], "it needs all deals"),
        (Game("P4", 3, in_turn=True), [0, 1, 2], "it needs all deals"),
        (Game("P4", supply=[2, 1, 1]), [0, 1, 2], "it needs all deals"),
        (Game("P4", 3, goal="none-wrong"), [0, 1, 2], "it needs all deals"),
        (Game("P4", 3, goal="at-least:2"), [0, 1, 2], "it needs all deals"),
        (Game("P3", [2, 4, 2]), [0, 1, 2], "can be balanced"),
    ],
)
def test_a_false_step_is_rejected(game, path, fault):
    with pytest.raises(Rejected, match=fault):
        check_saved(game, {"step": "balance", "path": path})


def test_a_step_with_too_many_profiles_is_refused():
    with pytest.raises(TooLargeError):
        check_loss(Game("En}?", 5), Balance((0, 1, 2)))
