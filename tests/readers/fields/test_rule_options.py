"""Text that was meant as something else never becomes a name."""

import json
from fractions import Fraction

import pytest

from hatmodels.fields import game_from_json, game_to_json
from hatsolver import Game, InputError, deduce
from hatsolver.api.batch import rows_of
from hatsolver.readers.fields.rule_fields import read_rules
from hatsolver.readers.fields.rule_options import Rules
from hatsolver.readers.games import read_game

CHANCES = [
    *("red 70%,blue 30%", "70% red,30% blue"),
    *("1/3,2/3", "0.7,0.3", "red(.7),blue(.3)", "red 0.7,blue"),
    "red0.7,blue0.3",
]
OTHERS = [
    *("red=7,blue=3", "red:7,blue:3", "3 red,2 blue", "red 3,blue 2", "red (3),blue (2)"),
    *("red x3,blue x2", "red*3,blue*2", "red-3,blue-2", "three red,two blue", "2 3,4 5"),
    *("[2,3]", "(2,3)", "red,...,blue", "2+,3+"),
]


def one_row(fields):
    [row] = rows_of([{"graph": "K2", **fields}], None, {}, number=False)
    return row


@pytest.mark.parametrize("text", CHANCES + OTHERS)
def test_colors_with_chances_or_counts_are_refused_everywhere(tmp_path, text):
    message = "looks like a chance" if text in CHANCES else "looks like|stray bracket"
    path, names = tmp_path / "game.json", text.split(",")
    with pytest.raises(InputError, match=message):
        read_game("K2", Rules(colors=text))
    with pytest.raises(InputError, match=message):
        Game("K2", names)
    for colors in (text, names):
        path.write_text(json.dumps({"graph": "K2", "colors": colors}))
        with pytest.raises(InputError, match=message):
            read_game(str(path), Rules())
        with pytest.raises(InputError, match=message):
            deduce(colors=colors)
        row = one_row({"colors": colors})
        assert row.game is None
        assert row.error


@pytest.mark.parametrize(
    "text",
    [
        *("light blue,dark blue", "color 1,color 2", "c1,c2", "#ff0000,#000000", "1st,2nd"),
        *("off-white,blue-green", "red (dark),red (light)", "black and white,red", "one,two"),
        *("grün,rot", "\N{LARGE RED CIRCLE},\N{LARGE BLUE CIRCLE}", "0x,1x", "+,-"),
    ],
)
def test_ordinary_names_are_names(text):
    assert read_game("K2", Rules(colors=text)).color_names == tuple(text.split(","))


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        *((Rules(colors=text), "is a range") for text in ("2..5", "2-5", "2..", "2 to 5", "2+")),
        (Rules(colors="2..3,2..4"), "looks like a range"),
        (Rules(colors="red, green and blue"), "commas alone"),
        (Rules(colors="red, green, or blue"), "commas alone"),
        (Rules(colors="3", guesses="1..2"), "not a whole number"),
        (Rules(supply="red=3 blue=2"), "should look like black=3,white=2"),
        (Rules(supply="1..10=2"), "looks like a range"),
        (Rules(supply="red=0.7,blue=0.3"), "not a whole number"),
    ],
)
def test_an_option_that_means_something_else(rules, message):
    with pytest.raises(InputError, match=message):
        read_game("K2", rules)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"colors": [Fraction(1, 3), Fraction(2, 3)]}, "is not a whole number"),
        ({"colors": None, "supply": {"red": 0.7, "blue": 0.3}}, "is not a whole number"),
        ({"colors": ["1-10"]}, "looks like a range"),
        ({"colors": ["2", "3"]}, "could be names, or one count a player"),
        ({"colors": {0: 2, "0": 3, 1: 2}}, "'0' is given twice"),
        ({"colors": ["a", "b"], "color_names": ["c", "d"]}, "different names"),
        ({"color_names": "red,tan"}, "must be a list"),
        ({"proper": "no"}, "True or False"),
    ],
)
def test_an_argument_that_means_something_else(arguments, message):
    with pytest.raises(InputError, match=message):
        Game("K2", **({"colors": 2} | arguments))


@pytest.mark.parametrize(
    "fields",
    [
        {"goal": ["none-wrong", "at-least:2"]},
        {"goal": "none-wrong, at-least:2"},
        {"rules": "none-wrong, at-least:2"},
    ],
)
def test_a_row_with_two_goals_must_meet_both(fields):
    assert one_row({"colors": 2, **fields}).game == Game("K2", 2, goal=["none-wrong", "right >= 2"])


def test_two_fields_that_give_different_goals_are_an_error():
    assert "goal" in one_row({"colors": 2, "goal": "none-wrong", "rules": "at-least:2"}).error


def test_a_saved_game_keeps_any_names():
    game = Game("K2", supply=[2, 2], color_names=["red=0.7", "1-10"])
    assert game_from_json(game_to_json(game)) == game
    assert game.replace(proper=True).color_names == game.color_names


def test_a_rule_after_a_supply_is_no_color():
    rules = read_rules({"rules": "supply=a=3,b=2, at-least:2, guesses=2 proper"})
    assert rules == {"supply": {"a": 3, "b": 2}, "goal": "at-least:2", "guesses": 2, "proper": True}


@pytest.mark.parametrize(
    "name",
    [
        *("K3-3", "K3 3", "K_3_3", "K6-P3", "K6-2K2", "K5-2e", "K5-e-e", "C5-v", "K3,4-v"),
        *("cycle-4", "4-cycle", "C-5", "wheel:5", "petersen-e", "C4-C8", "C4,0-2", "C4+0-2"),
    ],
)
def test_a_name_that_no_family_has_is_not_read_as_another_graph(name):
    with pytest.raises(InputError, match=r"no graph's name|comma between two sizes"):
        Game(name, 2)


@pytest.mark.parametrize(
    ("text", "players"),
    [("P1-P2", 2), ("P3-P4,P4-P5", 3), (",P3-P4", 2), ("c-d", 2), ("K5\N{EN DASH}e", 5)],
)
def test_players_may_be_named_like_families(text, players):
    assert Game(text, 2).size == players


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[a-b,b-c,c-a]", "stray bracket"),
        ("(0,0)-(0,1)", "stray bracket"),
        ("a-b,b-c,...,y-z", "looks like a range"),
        ("edges=a-b,b-c,c-a", "a name with a value"),
        ("a:b,c,b:c", "'c' stands alone after 'a:b'"),
    ],
)
def test_edges_that_mean_something_else(text, message):
    with pytest.raises(InputError, match=message):
        Game(text, 2)


def test_a_player_may_stand_alone():
    assert Game("a:b,c", 2).sees == Game("a,b,c,a:b", 2).sees == ((1,), (), ())
