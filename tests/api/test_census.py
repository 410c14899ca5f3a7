import re
from dataclasses import replace
from random import Random

import networkx as nx
import pytest
from patience import NO_TIME

from hatsolver import Game, InputError, census, number, solve


@pytest.mark.parametrize("proper", [False, True])
def test_each_graph_is_found_in_any_numbering(proper):
    random = Random(0)
    rows = census(proper=proper)
    for row in random.sample(rows, min(len(rows), 150)):
        game = Game(row.graph6, 2)
        assert census(game.among(random.sample(range(game.size), game.size)), proper=proper) == row


@pytest.mark.parametrize(
    "graph",
    [
        "petersen",
        "DC4",
        "a:b,b:c,c:a,a:d",
        "a-b,c-d",
        Game("C4", 2, guesses=2),
        Game("C4", 2, goal="all"),
        Game("C4", 4, distinct=True),
        Game("C4", supply=[2, 2], proper=True),
        Game("C4", 2, in_turn=True),
        Game("C4", 2, passing=True),
        Game("C4", 2, where="hat[0] != hat[2]"),
    ],
)
def test_other_graphs_and_rules_have_no_row(graph):
    assert census(graph) is None


def test_a_game_lends_its_deals():
    assert census(Game("K3", 2, proper=True)).low == 5
    assert census(nx.complete_graph(3)).low == 3


def test_lists():
    assert len(census(vertices=7)) == 853
    assert len(census(number=4, minimal=True)) == 8
    assert len(census(vertices=7, open=True)) == 161
    assert len(census(vertices=7, number=3, open=True)) == 12
    assert {(row.low, row.high) for row in census(number=5)} == {(5, 5)}
    with pytest.raises(InputError, match="either a graph"):
        census("K3", open=True)


@pytest.mark.parametrize(
    ("game", "hint"),
    [
        (Game("W5", 4), "this game wins"),
        (Game("W5", [5, 5, 5, 5, 5, 6]), "this game loses"),
        (Game("W4", 7, proper=True), "this game wins"),
        (Game("W5", [4, 5, 5, 5, 5, 5]), None),
        (Game("K3,4", 4), None),
        (Game("W5", 5, guesses=2), None),
    ],
)
def test_an_unknown_says_what_the_census_knows_and_stays_unknown(game, hint):
    result = solve(game, time_limit=NO_TIME)
    assert result.verdict == "unknown"
    assert re.findall(r"By the census, (.*?)\.", result.explain()) == ([hint] if hint else [])


def test_an_open_interval_says_so_only_if_the_census_knows_more():
    found = number("K3,4", time_limit=NO_TIME)
    assert "By the census, the hat number is 3 to 4." in found.explain()
    assert "census" not in replace(found, low=3, high=4).explain()
