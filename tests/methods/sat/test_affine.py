"""The search on weights, against a list of all affine strategies."""

from dataclasses import replace
from itertools import product
from random import Random

import networkx as nx
import pytest

from hatsolver import Game, InputError, batch, solve, verify
from hatsolver.answers.formulas import formulas
from hatsolver.batches.writing import Summary
from hatsolver.check.clauses.obstruction import Obstruction
from hatsolver.check.rejection import Rejected
from hatsolver.check.strategies.constructions import check_win
from hatsolver.methods.sat import affine
from hatsolver.scheduling.queue import finish
from hatsolver.scheduling.searches import Win


def can_win(game, deals):
    """Whether some sums modulo the colors win all these deals."""
    left = {frozenset(deals)}
    for v, (seen, q) in enumerate(zip(game.sees, game.colors, strict=True)):
        left = {
            frozenset(
                deal
                for deal in lost
                if (start + sum(w * deal[u] for w, u in zip(weights, seen, strict=True))) % q
                != deal[v]
            )
            for lost in left
            for start, *weights in product(range(q), repeat=1 + len(seen))
        }
    return frozenset() in left


@pytest.mark.slow
def test_it_finds_a_win_or_deals_that_no_sums_win():
    random, wins = Random(0), set()
    for seed in range(40):
        graph = nx.gnp_random_graph(3, 0.8, seed, directed=True)
        game = Game(graph, [random.randint(2, 3) for _ in graph])
        found = finish(affine.search(game, False, seed))
        wins.add(isinstance(found, Win))
        if isinstance(found, Win):
            assert check_win(found.strategy)
            assert formulas(found.strategy)
        else:
            assert not can_win(game, found), game
    assert wins == {True, False}


@pytest.mark.slow
def test_paleys_tournament_wins_in_the_field_of_four():
    paley = nx.DiGraph((v, (v + square) % 7) for v in range(7) for square in (1, 2, 4))
    found = finish(affine.search(Game(paley, 4), True, 0))
    assert check_win(found.strategy).won == 4**7


def test_an_obstruction_needs_no_list_of_the_deals():
    game = Game(nx.empty_graph(30), 2)
    deals = ((0,) * 30, (1,) * 30)
    clauses = Obstruction(affine=True, deals=deals).clauses(game)
    assert sum(len(clause) == 30 for clause in clauses) == 2


@pytest.mark.slow
def test_an_obstruction_with_other_deals_is_rejected():
    result = solve(Game("P3", 3), affine=True, certify=True)
    assert verify(result).valid
    step = result.obstruction
    for deals in (step.deals[1:], ((0, 0, 3), *step.deals), ((0, 0), *step.deals)):
        with pytest.raises(Rejected):
            replace(step, deals=deals).check(Game("P3", 3))


@pytest.mark.slow
def test_a_batch_tells_a_form_that_is_ruled_out():
    rows = ["K3", "P3", "P3", {"graph": "K2", "guesses": 2}]
    outcomes, summary = list(batch(rows, 3, affine=True, workers=1)), Summary()
    for outcome in outcomes:
        summary.add(outcome)
    assert summary.counts() == "1 win, 2 proved to have none of that form, 1 error"
    assert all(verify(outcome.result).valid for outcome in outcomes[:3])


@pytest.mark.slow
def test_a_batch_reads_a_symmetry_for_each_game():
    edge, path, bad = batch(["a-b", "a-b-c", "x-y"], 2, symmetry="players (a b)", workers=1)
    assert (edge.result.verdict, edge.result.obstruction.name) == ("unknown", "obstruction")
    assert "not a symmetry" in path.error
    assert "no player" in bad.error


def test_a_form_has_no_hat_number():
    with pytest.raises(InputError, match="neither --number"):
        batch(["K3"], number=True, field=True)
