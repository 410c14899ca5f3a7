"""The puzzles that ship with the package, against their known answers."""

import re

import networkx as nx
import pytest

from hatsolver import deduce
from hatsolver.deduction.examples import bags


@pytest.mark.parametrize(
    ("name", "possible", "determined", "knows"),
    [
        ("three-hats", [7], {}, []),
        ("blind-third", [7, 6, 4, 4], {"C": "black"}, ["C"]),
        ("wall", [6, 4], {}, ["B"]),
        ("stamps", [19, 17, 15, 11, 7, 7], {"B": "red+green"}, ["B"]),
        ("ruling-out", [25, 21, 9], {"C": "green"}, ["C"]),
        (
            "muddy-story",
            [32, 31, 26, 16, 1],
            {"A": "muddy", "B": "muddy", "C": "muddy", "D": "clean", "E": "clean"},
            list("ABCDE"),
        ),
    ],
)
@pytest.mark.parametrize("method", ["list", "count"])
def test_story(name, possible, determined, knows, method):
    found = deduce(name, method=method)
    assert (found.possible, found.determined, found.knows) == (possible, determined, knows)


def test_who_knows_when_with_three_hats():
    outcomes = deduce().all_deals.outcomes
    rounds = {"".join(hat[0] for hat in o.deal): list(o.first_knows.values()) for o in outcomes}
    assert rounds == {
        "bbb": [3, 3, 3],
        "bbw": [2, 2, 3],
        "bwb": [2, 3, 2],
        "wbb": [3, 2, 2],
        "bww": [1, 2, 2],
        "wbw": [2, 1, 2],
        "wwb": [2, 2, 1],
    }


def test_one_of_the_common_rules_is_false():
    false = [check for check in deduce().claims if not check.holds]
    assert [(check.claim, check.counterexample) for check in false] == [
        ("sees black,black => white", ["black", "black", "black"])
    ]


def test_a_claim_about_a_situation_that_never_arises_says_so():
    [check] = deduce(claims="after 1 silent round, I see two white hats => white").claims
    assert check.holds
    assert check.vacuous


@pytest.mark.parametrize("method", ["list", "count"])
def test_a_claim_can_name_its_player(method):
    claims = ["A sees black,white => cannot tell", "B sees black,white => cannot tell"]
    found = deduce(say="A does not know", claims=claims, method=method)
    assert [(check.holds, check.player) for check in found.claims] == [(True, None), (False, "B")]


def test_behind_the_wall_b_differs_from_c():
    assert "B and C differ" in deduce("wall").in_common


def test_the_report_follows_the_rounds():
    lines = str(deduce(deal="black,black,white", in_turn=True)).splitlines()
    assert [line.strip() for line in lines if re.match(r"  \S", line)] == [
        "Round 1: B knows (black); C knows (white). 2 deals left.",
        "Round 2: nobody else knows. 2 deals left.",
        "A never knows.",
    ]


def test_muddy_children():
    found = deduce("muddy-children")
    assert found.first_knows == {"A": 3, "B": 3, "C": 3, "D": 4, "E": 4}
    assert found.possible + [played.possible for played in found.rounds] == [32, 31, 26, 16, 1, 1]


def test_without_the_announcement_no_muddy_child_ever_knows():
    played = deduce(players=5, colors="muddy,clean", all_deals=True).all_deals
    assert (played.someone_always_knows, played.nobody_knows) == (False, 32)


def test_the_largest_bags_that_always_work():
    assert bags.largest(bags.winning_bags()) == [(0, 3, 4), (1, 2, 4)]


def test_sight_can_be_a_networkx_graph():
    sees = nx.DiGraph([("Ann", "Bob"), ("Ann", "Cy"), ("Bob", "Cy")])
    found = deduce(sees=sees, say=["Ann does not know", "Bob does not know"])
    assert found.determined == {"Cy": "black"}


@pytest.mark.parametrize(
    ("puzzle", "player", "line"),
    [
        (
            {"deal": "black,black,white"},
            "C",
            "If mine were black, A would see two black hats, and by step (5) could not have known "
            "in round 2; but A did.",
        ),
        (
            {"deal": "black,white,white"},
            "A",
            "If mine were white, that would take more than the two white hats in the bag.",
        ),
        (
            {"puzzle": "muddy-children", "players": 2, "deal": "muddy,clean"},
            "A",
            "If I were clean, that would go against step (1).",
        ),
        (
            {"puzzle": "wall", "deal": "black,black,white,white"},
            "C",
            "If mine were black, with black on B as announced, A would see black on both B and me, "
            "and by step (1) would have known at statement 1; but A did not.",
        ),
        (
            {"puzzle": "ruling-out", "deal": "red,green,green"},
            "C",
            "If mine were red, B would see red on both A and me, and by step (3) could have ruled "
            "out a color at statement 2; but B could not.",
        ),
        (
            {"players": 10, "colors": 2, "sees": "line", "say": "exactly 0 black"},
            "J",
            '(1) We were told at statement 1: "No hats are black."',
        ),
    ],
)
def test_explanation(puzzle, player, line):
    texts = {found.player: found.text for found in deduce(**puzzle).explanations}
    assert line in texts[player].splitlines()
