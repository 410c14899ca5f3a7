"""Puzzles with expressions, knowledge of facts and quiet rounds."""

import json

import pytest
from commands import run
from plain_deduction import random_puzzle_with_facts
from tiers import slow_except

from hatsolver import InputError, deduce, play
from hatsolver.deduction.reading.names import Vocabulary
from hatsolver.deduction.reading.sentences import read_statement
from hatsolver.deduction.wording import statement_in_words

NEIGHBORS = {"players": 2, "colors": "1..10", "where": "abs(A - B) == 1"}


def numbers(found):
    return [tuple(map(int, deal)) for deal in found.remaining]


@pytest.mark.parametrize(
    ("say", "deals"),
    [
        (["A knows"], [(2, 1), (9, 10)]),
        (["prime(A)", "A does not know", "B does not know"], [(5, 4), (5, 6)]),
        (
            ["A does not know", "A does not know whether square(A)", "B does not know"],
            [(4, 3), (4, 5)],
        ),
        (
            ["A does not know", "A knows whether square(A)", "B does not know"],
            [(5, 4), (5, 6), (8, 7), (8, 9)],
        ),
    ],
)
def test_neighbors(say, deals):
    found = deduce(**NEIGHBORS, say=say)
    assert (numbers(found), found.complete) == (deals, True)


def test_the_queue():
    found = deduce(
        players=5,
        supply="white=3,black=3",
        sees="line",
        quietly=True,
        deal="white,black,black,white,white",
    )
    assert found.first_knows == {"A": None, "B": 2, "C": 2, "D": 3, "E": None}
    assert deduce("queue").knows == ["B", "C", "D"]


def test_two_neighbors_are_red():
    found = deduce(players=3, colors="red,blue", sees="line", say="A == B == red or B == C == red")
    assert found.determined == {"B": "red"}


@pytest.mark.parametrize(
    ("players", "where", "muddy", "first"),
    [
        (5, "count(muddy) >= 3", 4, 2),
        pytest.param(1000, "count(muddy) > 500", 600, 100, marks=pytest.mark.slow),
        (1000, "sum(h == muddy for h in hats) % 2 == 0", 4, 1),
    ],
)
def test_a_condition_on_the_muddy_children(players, where, muddy, first):
    deal = {"muddy": muddy, "clean": players - muddy}
    found = deduce("muddy-children", players=players, where=where, deal=deal)
    assert next(iter(found.first_knows.values())) == first


@pytest.mark.slow
def test_a_cap_leaks_knowledge():
    with pytest.raises(InputError, match="no deal fits the story"):
        deduce("sum-of-two", colors="1..100")
    capped = numbers(deduce("sum-of-two", colors="1..200"))
    assert (len(capped), (50, 20, 30) in capped) == (19, True)


@pytest.mark.parametrize("seed", slow_except(range(30), range(120)))
def test_random_stories_follow_the_plain_rules(seed):
    world, puzzle, stages, deal = random_puzzle_with_facts(seed)
    possible, left = list(map(len, stages)), stages[-1]
    for method in ("list", "count"):
        found = deduce(**puzzle, method=method, depth=100, deal=deal, all_deals=True)
        assert (found.possible, list(map(tuple, found.remaining))) == (possible, left)
        assert (found.first_knows, [r.possible for r in found.rounds]) == world.play(deal, left)
        for outcome in found.all_deals.outcomes:
            assert outcome.first_knows == world.play(tuple(outcome.deal), left)[0]
        for explanation in found.explanations:
            knows = explanation.text.endswith(f" {world.own(explanation.player, deal)}.")
            assert knows if explanation.round else "So I cannot tell" in explanation.text
            assert explanation.round == found.first_knows[explanation.player]


@pytest.mark.parametrize(
    ("said", "read"),
    [
        ("Alice knows that Bob does not know", "Alice knows that Bob does not know"),
        ("Alice: I know that Bob doesn't know", "Alice knows that Bob does not know"),
        ("Alice knows Bob==2", "Alice knows that Bob == 2"),
        ("Alice can't tell if Alice > Bob", "Alice does not know whether Alice > Bob"),
        ("Exactly two of them know", "exactly 2 know"),
        ("at most one knows", "at most 1 know"),
    ],
)
def test_ways_to_speak_of_knowledge(said, read):
    puzzle = deduce(players="Alice,Bob,Cy", colors="1..3").puzzle
    assert statement_in_words(puzzle, read_statement(Vocabulary(puzzle), said)) == read


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            {"say": "A knows D == 1"},
            "statement 1, 'A knows D == 1': 'D == 1': column 1: unknown name",
        ),
        ({"say": "A does not know that B == 1"}, "statement 1"),
        ({"say": "A knows that " * 30 + "B knows"}, "nested over 20 deep"),
        ({"where": "A > 10"}, "where: no deal meets it"),
        ({"deal": "1,5"}, "the deal 1,5 breaks 'where'"),
        ({"hats_each": 2}, "several hats, so use count"),
    ],
)
def test_a_mistake_is_named(options, message):
    with pytest.raises(InputError, match=message):
        deduce(**NEIGHBORS | options)


def test_an_explanation_rests_on_the_condition():
    [explanation] = deduce(**NEIGHBORS, deal="2,1", rounds=1).explanations
    assert explanation.text.splitlines() == [
        "I see 1 on B.",
        "If mine were anything but 2, that would break the rule.",
        "So mine is 2.",
    ]


def test_a_quiet_game_names_no_color(tmp_path):
    path, lines, moves = tmp_path / "quiet.toml", [], iter(["wait", "quit"])
    path.write_text("players = 3\nsupply = {black = 3, white = 2}\nquietly = true")
    play(path, player="B", deal="black,white,white", ask=lambda _: next(moves), tell=lines.append)
    assert '  A: "I know."' in lines


def test_the_options():
    options = [
        "--players",
        2,
        "--colors",
        "1..10",
        "--where",
        "A - B <= 1",
        "--where",
        "B - A == 1",
    ]
    found = json.loads(run("deduce", *options, "--quietly", "--say", "A > 8", "--json").stdout)
    assert (found["remaining"], found["complete"]) == ([["9", "10"]], True)
    assert not deduce(max_deals=1).complete
