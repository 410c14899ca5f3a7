from dataclasses import replace
from itertools import combinations, product
from pathlib import Path
from random import Random

import pytest
import reference
from properties import random_game
from pysat.solvers import Minisat22
from saved_steps import check_changed

from hatmodels.encodings import boxes
from hatmodels.encodings.boxes import Box
from hatmodels.encodings.clausal import Choices
from hatmodels.encodings.formula import Formula
from hatmodels.encodings.numbering import Numbering
from hatmodels.errors import TooLargeError
from hatsolver import Game, export, load, solve
from hatsolver.check.clauses.boxes import Boxes
from hatsolver.check.reductions.bipartite import Bipartite
from hatsolver.check.refutations import check_loss
from hatsolver.check.rejection import Rejected

SAVED = Path(__file__).parents[2] / "released" / "format-1" / "boxes.json"


def every_box(game):
    for count in range(1, game.size):
        for players in combinations(range(game.size), count):
            sizes = (range(1, game.colors[u] + 1) for u in Box(players).rim(game))
            yield from (Box(players, own) for own in product(*sizes))


def plain_clauses(game, box):
    """From the definition: every deal of each box, and each player of it."""
    numbering, rim = Numbering(game), box.rim(game)
    kept = [combinations(range(game.colors[u]), n) for u, n in zip(rim, box.sizes, strict=True)]
    fixed = [combinations(range(game.colors[v]), 1) for v in box.players]
    for sets in product(*fixed, *kept):
        deals = (dict(zip([*box.players, *rim], hats, strict=True)) for hats in product(*sets))
        yield sorted({int(numbering.right(v, hats)) for hats in deals for v in box.players})


def test_the_clauses_are_those_of_the_definition():
    random = Random(0)
    for _ in range(30):
        game = random_game(random, "classic")
        for box in random.sample(found := list(every_box(game)), min(len(found), 5)):
            formula = Formula(Numbering(game).count)
            boxes.forbid(formula, Numbering(game), box)
            (block,) = formula.blocks
            assert sorted(map(sorted, block.rows.tolist())) == sorted(plain_clauses(game, box))
            assert block.rows.size == boxes.literal_count(game, box)


@pytest.mark.slow
def test_a_game_that_wins_meets_every_box_whose_rest_loses():
    random, tried = Random(1), 0
    while tried < 40:
        game = random_game(random, "classic")
        if 1 < game.size < 5 and reference.wins(game):
            lost = [box for box in every_box(game) if reference.wins(box.rest(game)) is False]
            with Minisat22(bootstrap_with=Boxes(Choices(), tuple(lost)).clauses(game)) as solver:
                assert solver.solve(), game
            tried += bool(lost)


@pytest.mark.parametrize(
    ("box", "complaint"),
    [
        ({"players": [0, 1, 2], "sizes": [3]}, "a size for each"),
        ({"players": [0, 1, 2], "sizes": [0, 3]}, "no colors"),
        ({"players": [0, 1, 2], "sizes": [4, 3]}, "too many"),
        ({"players": [], "sizes": []}, "some hats"),
        ({"players": [0, 1, 2, 3, 4], "sizes": []}, "not all"),
        ({"players": [0, 0], "sizes": [2, 3]}, "players"),
        ({"players": [9], "sizes": [2, 3]}, "players"),
        ({"players": [0], "sizes": [2, 3], "more": 1}, "more"),
    ],
)
def test_a_malformed_box_is_rejected(box, complaint):
    loss = load(SAVED)
    with pytest.raises(Rejected, match=complaint):
        check_changed(loss.game, loss.refutation, {"boxes": [box]})


def test_a_damaged_step_is_rejected():
    loss = load(SAVED)
    game, step = loss.game, loss.refutation
    for damaged in (
        replace(step, parts=step.parts[1:]),
        replace(step, parts=(Bipartite((0, 1)), *step.parts[1:])),
        replace(step, boxes=step.boxes[1:], parts=step.parts[1:]),
        replace(step, choices=replace(step.choices, spare=1, eliminated=())),
        replace(step, proof=None),
    ):
        with pytest.raises(Rejected):
            check_loss(game, damaged)
    for other in (Game("C6", 3), game.replace(proper=True), game.replace(guesses=2)):
        with pytest.raises(Rejected):
            check_loss(other, step)


def test_too_many_boxes_are_refused_unbuilt():
    with pytest.raises(TooLargeError):
        Boxes(Choices(), (Box((0,), (20, 20)),)).clauses(Game("C5", 40))


def test_the_step_is_explained_and_its_clauses_are_exported():
    assert "(Boxes)" in export(SAVED)
    assert "this step's parts" in export(SAVED, format="dimacs")


@pytest.mark.slow
@pytest.mark.parametrize(("length", "verdict"), [(20, "lose"), (21, "win")])
def test_long_cycles_are_decided_with_no_citation(length, verdict):
    result = solve(Game(f"C{length}", 3), certify=True, workers=1)
    assert (result.verdict, result.evidence) == (verdict, "certificate")
