"""The merging step: a game that wins must merge into one that wins, and no bound may be eased."""

from dataclasses import replace
from itertools import combinations, product
from random import Random

import properties
import pytest
import reference
from pysat.solvers import Minisat22

from hatmodels.encodings import clausal
from hatmodels.encodings.formula import to_clauses
from hatsolver import Game, solve
from hatsolver.check.bounds.counting import Counting
from hatsolver.check.reductions.merging import Block
from hatsolver.check.refutations import check_loss
from hatsolver.check.rejection import Rejected
from hatsolver.methods.sat.choices import portfolio


def most_ways_won(block):
    """By trying every strategy of the block alone."""
    game = block.alone
    deals = list(reference.deals(game))
    views = sorted(
        {(v, reference.view(game, v, hats, [])) for hats in deals for v in range(game.size)}
    )
    fewest = block.ways
    for guesses in product(*(reference.options(game, v) for v, _ in views)):
        table = dict(zip(views, guesses, strict=True))
        lost = {
            tuple(hats[v] for v in block.open)
            for hats in deals
            if not any(
                hats[v] in table[v, reference.view(game, v, hats, [])] for v in range(game.size)
            )
        }
        fewest = min(fewest, len(lost))
    return block.ways - fewest


@pytest.mark.parametrize(
    ("graph", "colors", "guesses"),
    [
        ("a-b,a-z", [3, 3, 2], 1),
        ("a-b,a-z", [4, 2, 2], 1),
        ("a-b,a-z", [2, 4, 2], [1, 1, 1]),
        ("a-b,a-z", [3, 3, 2], [1, 2, 1]),
        ("a:b,b:c,a-z,c-z", [3, 2, 3, 2], 1),
        ("b:a,b:c,a-z,c-z", [2, 3, 2, 2], 1),
        ("a:b,c:b,a-z,c-z", [3, 2, 3, 2], 1),
    ],
)
def test_both_bounds_on_a_block_agree_with_brute_force(graph, colors, guesses):
    game = Game(graph, colors, guesses=guesses)
    block = Block(game, tuple(range(game.size - 1)))
    most = most_ways_won(block)
    assert block.hidden
    assert block.most_wins_by_counting() >= most
    for spare in range(block.ways):
        for choices in portfolio(block.alone, properties.context(), spare, block.hidden):
            with Minisat22(bootstrap_with=to_clauses(clausal.encode(block.alone, choices))) as sat:
                assert sat.solve() == (block.ways - spare <= most)


@pytest.mark.slow
def test_a_game_that_wins_merges_into_one_that_wins():
    random, merged = Random(0), 0
    for _ in range(300):
        game = properties.random_game(random, "classic")
        if game.size < 3 or not reference.wins(game):
            continue
        for players in (*combinations(range(game.size), 2), *combinations(range(game.size), 3)):
            block = Block(game, players)
            if block.hidden and 0 < (guesses := block.most_wins_by_counting()) < block.ways:
                assert properties.by_default(block.merged(guesses), ["merging"]) is not False, game
                merged += 1
    assert merged > 20


def test_an_eased_step_is_rejected():
    game = Game("D]w", 4)
    step = solve(game, certify=True, workers=1, without=["window"]).refutation
    rest, bound = step.parts
    assert step.name == "merging"
    eased = [
        replace(step, guesses=step.guesses - 1),
        replace(step, by="counting", parts=(rest,)),
        replace(
            step, parts=(rest, replace(bound, choices=replace(bound.choices, hidden=(0, 1, 2))))
        ),
        replace(step, parts=(rest, Counting())),
    ]
    for each in eased:
        with pytest.raises(Rejected, match=r"step 1 \(merging\)"):
            check_loss(game, each)
    with pytest.raises(Rejected):
        check_loss(Game("W4", 4), step)
