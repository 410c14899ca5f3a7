"""Rare and averaged colors: whatever the strategy, some renaming of it must meet the clauses."""

from itertools import permutations, product
from random import Random

import numpy as np
import properties
import pytest
from pysat.solvers import Minisat22

from hatmodels.encodings import clausal, textbook
from hatmodels.encodings.clausal import Choices
from hatmodels.encodings.formula import to_clauses
from hatmodels.encodings.numbering import Numbering
from hatmodels.games.symmetry import Symmetry
from hatsolver import Game
from hatsolver.check.clauses.clausal import Clausal, clauses_of
from hatsolver.check.rejection import Rejected
from hatsolver.methods.sat import engine as sat
from hatsolver.methods.sat.choices import portfolio
from hatsolver.methods.sat.lex_leader import with_symmetries
from hatsolver.methods.symmetry.automorphisms import automorphisms


def renamings(game):
    if game.all_deals:
        colorings = product(*(permutations(range(q)) for q in game.colors))
    else:
        colorings = ([own] * game.size for own in permutations(range(game.colors[0])))
    every = (Symmetry(own, tuple(c)) for c, own in product(colorings, automorphisms(game)))
    return [symmetry for symmetry in every if symmetry.fault(game) is None]


def random_strategy(numbering, random):
    """The Booleans that are true. Some players lean to one color, and others spread evenly."""
    game, true = numbering.game, []
    for v, colors in enumerate(game.colors):
        evenly = random.random() < 0.5
        for view, row in enumerate(random.sample(numbering.table(v).tolist(), game.view_count(v))):
            start = view if evenly else random.choice([0, random.randrange(colors)])
            true += [row[(start + i) % colors] for i in range(game.guesses[v])]
    return np.array(true)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "rare", "averaged"),
    [
        (Game("P3", 3), (0,), ((0, 2),)),
        (Game("K1,3", [4, 2, 2, 2]), (1,), ((1, 2), (1, 3))),
        (Game("K1,3", [3, 2, 3, 2]), (1,), ((1, 2), (1, 2, 3))),
        (Game("P4", [2, 3, 2, 3]), (0, 1), ((0, 2), (1, 3))),
        (Game("C4", [3, 2, 3, 3], guesses=[1, 1, 2, 1]), (0,), ((0, 2),)),
        (Game("a:b,b:c,d", [2, 3, 3, 2]), (0,), ((0, 2), (0, 3))),
        (Game("C4", 4, proper=True), (0,), ()),
        (Game("paw", 3, supply=[2, 2, 2]), (1,), ()),
        (Game("P3", 4, distinct=True), (1,), ()),
        (Game("K3", 4, proper=True), (0,), ()),
    ],
)
def test_some_renaming_of_any_strategy_is_kept(game, rare, averaged):
    way = Choices(rare=rare, averaged=averaged)
    way = with_symmetries(game, way, automorphisms(game), whole_group=True)
    clauses_of(game, way)
    numbering, random, group = Numbering(game), Random(0), renamings(game)
    formula = textbook.tables_are_filled(numbering)
    clausal.keep_one_of_each_kind(formula, numbering, way)
    with Minisat22(bootstrap_with=to_clauses(formula)) as solver:
        dropped = 0
        for _ in range(30):
            images = numbering.images(group, random_strategy(numbering, random))
            kept = [solver.solve(image.tolist()) for image in images]
            assert any(kept)
            dropped += kept.count(False)
    assert dropped > 15 * len(group)


def swap(game, v):
    colors = [[1, 0, *range(2, q)] if u == v else [*range(q)] for u, q in enumerate(game.colors)]
    return {"players": list(range(game.size)), "colors": colors, "depth": 0}


STAR = Game("K1,3", 3)
TURNED = {"players": [0, 1, 3, 2], "colors": [[0, 1, 2]] * 4, "depth": 0}


@pytest.mark.parametrize(
    ("game", "details", "fault"),
    [
        (STAR, {"rare": [1], "averaged": [[1, 0]]}, "two neighbors"),
        (Game("a:b", 3), {"rare": [0], "averaged": [[0, 1]]}, "two neighbors"),
        (STAR, {"rare": [], "averaged": [[1, 2]]}, "to an earlier one"),
        (STAR, {"rare": [1], "averaged": [[]]}, "to an earlier one"),
        (STAR, {"rare": [1], "averaged": [[1, 2, 3], [1, 2]]}, "to an earlier one"),
        (STAR, {"rare": [1, 2], "averaged": [[1, 2]]}, "renamed twice"),
        (STAR, {"rare": [1, 2], "averaged": [[1, 3], [2, 3]]}, "renamed twice"),
        (STAR, {"rare": [1], "averaged": [[1, 2]], "symmetries": [swap(STAR, 2)]}, "upsets"),
        (STAR, {"rare": [1], "averaged": [[1, 2]], "symmetries": [TURNED]}, "upsets"),
        (Game("P3", 4, proper=True), {"rare": [0], "averaged": [[0, 2]]}, "needs all deals"),
        (Game("P3", 4, proper=True), {"rare": [0, 2]}, "renamed alone"),
        (Game("P3", [3, 4, 4], proper=True), {"rare": [0]}, "renamed alone"),
        (Game("P3", supply=[2, 2, 1]), {"rare": [0]}, "renamed alone"),
        (Game("P3", 2, in_turn=True), {"rare": [0]}, "spoken"),
    ],
)
def test_an_unsound_renaming_is_rejected(game, details, fault):
    with pytest.raises(Rejected, match=fault):
        clauses_of(game, Clausal.read({"encoding": 1, **details}).choices)


def test_averaging_refutes_what_is_otherwise_only_cited():
    game = Game("K3,3", 4)
    second_of_many = properties.context(share=(1, 100))
    assert portfolio(game, second_of_many)[1].averaged
    assert properties.outcome(game, sat.search(game, second_of_many), effort=30) is False
