"""The check of a core and its pages, against plain SAT on the core's tables."""

from itertools import combinations, product
from pathlib import Path
from random import Random

import pytest
import reference
from pysat.formula import IDPool
from pysat.solvers import Minisat22

from hatmodels.fields import game_to_json
from hatsolver import Game, Strategy, load, verify
from hatsolver.certificates.strategies import read_construction

GAMES = [
    (Game("K1,3", [4, 2, 2, 2]), [0]),
    (Game("B2,3", 3), [0, 1]),
    (Game("K2,3", [2, 3, 2, 3, 2]), [0, 1]),
    (Game("K3,2", [3, 3, 3, 2, 2]), [0, 1, 2]),
    (Game("B2,2", 5, proper=True), [0, 1]),
    (Game("K2,3", [3, 4, 3, 3, 3], proper=True), [0, 1]),
    (Game("bowtie", [3, 2, 3, 2, 2]), [0]),
    (Game("K1,3", [5, 3, 3, 3], guesses=[2, 2, 1, 2]), [0]),
    (Game("a:b,a-c,b-c,a-d,b:d", [3, 2, 2, 2]), [0, 1]),
    (Game("P3", [3, 4, 4], distinct=True), [1]),
    (Game("P3", supply=[2, 1, 1]), [1]),
]


def can_be_completed(game, core, tables):
    numbers = IDPool()
    with Minisat22() as solver:
        for v in core:
            for view in product(*(range(game.colors[u]) for u in game.sees[v])):
                for colors in combinations(range(game.colors[v]), game.guesses[v] + 1):
                    solver.add_clause([-numbers.id((v, view, color)) for color in colors])
        for hats in reference.deals(game):
            views = [reference.view(game, v, hats, []) for v in range(game.size)]
            if not any(hats[v] in table[views[v]] for v, table in tables.items()):
                solver.add_clause([numbers.id((v, views[v], hats[v])) for v in core])
        return solver.solve()


@pytest.mark.slow
@pytest.mark.parametrize(("game", "core"), GAMES)
def test_tables_are_accepted_just_if_the_core_can_complete_them(game, core):
    random, verdicts = Random(0), set()
    for _ in range(40):
        tables = {
            v: {
                view: random.sample(range(game.colors[v]), game.guesses[v])
                for view in product(*(range(game.colors[u]) for u in game.sees[v]))
            }
            for v in range(game.size)
            if v not in core
        }
        listed = [list(tables[v].values()) if v in tables else None for v in range(game.size)]
        recipe = {"step": "pages", "core": core, "tables": listed}
        valid = verify({"game": game_to_json(game), "strategy": {"construction": recipe}}).valid
        assert valid is can_be_completed(game, core, tables), listed
        if valid and valid not in verdicts:
            won, histogram = reference.score(Strategy(read_construction(game, recipe, "")))
            assert won == sum(histogram.values())
        verdicts.add(valid)
    assert verdicts == {True, False}


@pytest.mark.parametrize(("graph", "colors"), [("B2,7", 5), ("B2,32", 6), ("K3,19", 4)])
def test_the_shipped_wins_with_the_fewest_pages(graph, colors):
    result = load(Path(__file__).parents[3] / "results" / f"{graph}-{colors}-colors.json")
    assert (result.verdict, result.game) == ("win", Game(graph, colors))
