from random import Random

import numpy as np
import pytest

from hatmodels.games.groups import Group
from hatmodels.games.symmetry import Symmetry
from hatsolver import Game
from hatsolver.methods.symmetry.codes import fold_code, grown, is_code
from hatsolver.methods.symmetry.folding import fold
from hatsolver.methods.symmetry.quotient import NEVER

GAMES = [
    *(Game(graph, colors) for graph in ("C5", "P4", "K4", "K2,3") for colors in (2, 4, 5, 6)),
    Game("K4", [3, 6, 4, 6]),
    Game("a:b,b:c,c:a,a-d", [4, 4, 8, 2], guesses=[1, 1, 2, 1]),
]


def assert_folded_alike(code):
    ours, theirs = fold_code(code), fold(code)
    assert np.array_equal(ours.variable, theirs.variable)
    for v, (rows, _) in enumerate(ours.views):
        assert np.array_equal(rows, theirs.views[v][0])
        assert np.array_equal(ours.firsts[v], theirs.firsts[v])
        assert np.array_equal(ours.hats[v], theirs.hats[v])
    return ours


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_drawn_code_rules_out_no_guess_and_folds_as_any_group(game):
    random = Random(0)
    for size in (2, 5, 30):
        code = grown(game, size, random)
        assert is_code(code)
        assert code.order > 1
        assert NEVER not in assert_folded_alike(code).variable


def test_a_code_that_is_not_seen_rules_out_the_guesses_of_its_player():
    game = Game("P3", 3)
    quotient = assert_folded_alike(Group(game, (Symmetry.of(game, colors={0: (1, 2, 0)}),)))
    assert (quotient.variable[:, 0] == NEVER).all()


@pytest.mark.parametrize(
    ("game", "players", "colors"),
    [
        (Game("K2", 3), (1, 0), (0, 1, 2)),
        (Game("K2", 3), (0, 1), (0, 2, 1)),
        (Game("K2", 4), (0, 1), (1, 2, 3, 0)),  # no sum in the field
        (Game("K2", 3, proper=True), (0, 1), (1, 2, 0)),
    ],
)
def test_other_groups_are_no_codes(game, players, colors):
    assert not is_code(Group(game, (Symmetry.of(game, players, {0: colors, 1: colors}),)))
