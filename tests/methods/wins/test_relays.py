"""Lines of players who speak in turn."""

from random import Random

import networkx as nx
import pytest
import reference

from hatsolver import Game, Strategy, solve, verify
from hatsolver.methods.wins.relays import by_relay


@pytest.mark.slow
@pytest.mark.parametrize("rules", [{}, {"proper": True}, {"where": "hat[0] > 0"}])
def test_the_lines_win_every_deal_when_they_are_played(rules):
    random, methods = Random(1), set()
    for _ in range(60):
        size = random.randint(3, 6)
        graph = nx.gnp_random_graph(size, 0.6, seed=random.getrandbits(30), directed=True)
        colors = [random.choice([2, 3, 3]) for _ in graph]
        game = Game(graph, colors, in_turn=True, goal=f"at-least:{size // 2}", **rules)
        if win := by_relay(game):
            won, histogram = reference.score(Strategy(win.strategy))
            assert won == sum(histogram.values()), game
            methods.add(win.method)
    assert "union+relay" in methods


def test_lines_may_take_turns_with_each_other():
    graph = nx.empty_graph(60)
    graph.add_edges_from((u, v) for v in graph for u in range(v % 3, v, 3))
    result = solve(Game(graph, 5, in_turn=True, goal="at-least:57"))
    assert (result.verdict, result.method) == ("win", "union+relay")
    assert verify(result).valid


def test_a_player_may_have_to_stay_out_of_a_line():
    lines = nx.complete_graph([0, 3, 5, 6])
    lines.add_edges_from([(2, 4), (4, 5), (4, 6), (3, 4), (1, 6)])
    graph = nx.empty_graph(7)
    graph.add_edges_from(lines.edges)
    assert by_relay(Game(graph, 3, in_turn=True, goal="at-least:4"))
