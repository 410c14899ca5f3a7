import itertools
import random

import networkx as nx
from store_tools import VARIANTS, random_game

from hatsolver import Game
from hatsolver.check.monotonicity import check_embedding
from hatsolver.check.rejection import Rejected
from hatsolver.store.isomorphism import Outline, embedding, isomorphism


def embeds(inner, players, outer):
    try:
        check_embedding(inner, players, outer)
    except Rejected:
        return False
    return True


def test_the_matcher_finds_an_embedding_exactly_when_there_is_one():
    rng, found = random.Random(2), 0
    for _ in range(1500):
        rules = rng.choice(VARIANTS)
        inner = random_game(rng, rng.choice([2, 3]), rules)
        outer = random_game(rng, 3, rng.choice([rules, rng.choice(VARIANTS)]))
        places = itertools.permutations(range(outer.size), inner.size)
        exists = any(embeds(inner, placing, outer) for placing in places)
        assert (embedding(Outline(inner), Outline(outer)) is not None) == exists
        found += exists
    assert found > 50


def test_isomorphism_agrees_with_networkx_on_regular_graphs():
    graphs = [nx.random_regular_graph(3, 8, seed) for seed in range(14)]
    for one, other in itertools.combinations(graphs, 2):
        found = isomorphism(Outline(Game(one, 3)), Outline(Game(other, 3)))
        assert (found is not None) == nx.is_isomorphic(one, other)
