"""Puzzles as people write them, and what is said about mistakes."""

import re

import networkx as nx
import pytest

from hatsolver import InputError, deduce

BLIND_THIRD = """\
players = ["Zoë", "Mary-Ann", "Old Cy"]
supply = { black = 3, white = 2 }
sees = { "Zoë" = ["Mary-Ann", "Old Cy"], Mary-Ann = ["Zoë", "Old Cy"], "Old Cy" = [] }
story = ["Zoë does not know", "Mary-Ann does not know", "Old Cy knows"]
"""
RETYPED = '''\
Players = "Zoë, Mary-Ann, Old Cy"
Hats-Each =\N{NO-BREAK SPACE}"1"
story = """
  zoë DOESN\N{RIGHT SINGLE QUOTATION MARK}T know.
  mary-ann  doesn't know her hat
  old cy knows Black!
"""
[supply]
black = 3.0
white = "2"
[sees]
"zoë" = "all"
mary-ann = "Zoë and Old Cy"
'''


@pytest.mark.parametrize("text", [BLIND_THIRD, RETYPED])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it(tmp_path, text, encoding):
    path = tmp_path / "puzzle.toml"
    path.write_text(text, encoding=encoding, newline="\r\n")
    found = deduce(path)
    assert (found.possible, found.determined) == ([7, 6, 4, 4], {"Old Cy": "black"})


@pytest.mark.parametrize(
    "sees",
    ["A:B,C;B:C", "A:B,A:C,B:C", "a=b,c; b=c; c=", "A:B:C,A:C", "A:all;B:C", "line", "line3"],
)
def test_ways_to_write_a_line(sees):
    assert deduce(sees=sees).puzzle.sees == ({1, 2}, {2}, set())


@pytest.mark.parametrize("sees", ["A-B,B-C", "A-B-C", "path", "P3"])
def test_ways_to_write_a_path(sees):
    assert deduce(sees=sees).puzzle.sees == ({1}, {0, 2}, {1})


@pytest.mark.parametrize(
    "deal",
    ["black=2,white", "Black, BLACK, white", "two black and a white", {"black": 2, "white": 1}],
)
def test_ways_to_write_a_deal(deal):
    assert deduce(deal=deal).deal == ["black", "black", "white"]


def test_a_list_gives_any_names_on_purpose():
    names = ["Agent=7", "Team: 1", "Cy :)"]
    assert deduce(players=names).puzzle.players == tuple(names)
    with pytest.raises(InputError, match="looks like a range"):
        deduce(players=["A", "...", "Z"])


def test_hats_on_one_head_have_no_order():
    found = deduce("stamps", say="B knows green + red", deal="red+red,green+red,green+green")
    assert found.deal == ["red+red", "red+green", "green+green"]


def test_an_example_wins_over_a_file_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wall").write_text(BLIND_THIRD, encoding="utf-8")
    assert (deduce("wall").possible[0], deduce("./wall").possible[0]) == (6, 7)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            {"players": "Ann,Bob,Cy", "say": ["Ann knows", "Bobb knows"]},
            "statement 2, 'Bobb knows': unknown player 'Bobb'; did you mean 'Bob'?",
        ),
        ({"say": "A knows blak"}, "unknown color 'blak'; did you mean 'black'?"),
        ({"say": "B dose not know"}, "did you mean 'B does not know'?"),
        ({"say": "nobdy knows"}, "did you mean 'nobody knows'?"),
        ({"say": "A or B know"}, "not a statement; the forms are 'PLAYER knows [COLOR]', "),
        ({"say": "only A, Z know"}, "unknown player 'Z'; the players are A, B, C"),
        ({"say": "A sees 1 black"}, "at least or exactly?"),
        (
            {"say": ["A does not know", "B knows white", "C knows"]},
            "statement 2, 'B knows white', is impossible",
        ),
        ({"deal": "white,white,white"}, "it has 3 white hats, but the supply has 2"),
        ({"deal": "black,white"}, "it has hats for 2 of the 3 players"),
        ({"deal": "black=99999999999"}, "there are only 3 players"),
        ({"say": "A does not know", "deal": "black,white,white"}, "statement 1, 'A does not know'"),
        ({"claims": "sees black => white"}, "must list everything in sight: 2 hats, not 1"),
        ({"claims": "sees black,black => canot tell"}, "did you mean 'cannot tell'?"),
        ({"claims": "black"}, "claim 1, 'black': write it as"),
        ({"players": 6}, "5 hats are too few; the players wear 6"),
        ({"players": 10**9}, "players: expected a whole number from 1 to 10,000"),
        ({"players": "Ann,ann"}, "'ann' comes twice"),
        ({"players": "Ann,Nobody"}, "cannot be a name"),
        ({"supply": "black=-1,white=5"}, "supply: black: expected a whole number"),
        ({"supply": "black=2,black=2"}, "'black' is given twice"),
        ({"sees": "A:A"}, "'A' sees itself"),
        ({"players": 3, "sees": "C4"}, "the graph has 4 players, and the puzzle 3"),
        ({"players": 5000, "colors": 2, "sees": "line"}, "lines of sight; the limit is"),
        ({"colors": 20, "hats_each": 20}, "the limit is 1,000"),
        ({"rounds": -1}, "rounds: expected a whole number"),
        ({"puzzle": "stamp"}, "did you mean 'stamps'?"),
    ],
)
def test_a_mistake_is_named(options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        deduce(**options)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the players are missing"),
        ("players = 3", "the hats are missing"),
        ("players = 3\nsuply = 1", "unknown key 'suply'; did you mean 'supply'?"),
        ("players = 3\ncolors = [red]", "line 2, column 11) in 'colors = [red]'"),
        ("players = [\u201cA\u201d]", "use straight quotes"),
        ("supply = { rot = 1, grün = 2 }", "keys with accents or spaces"),
        ("[supply]\ndark red = 2 # a comment", "keys with accents or spaces"),
        ('sees.Zoë = ["A"]', "keys with accents or spaces"),
        ("[größe]", "keys with accents or spaces"),
        ("players = 2\n[supply]\nred = 3\nstory = []", "'story' stands under [supply]"),
        ("players = 2\ncolors = 2\nstory = [1]", "story: expected a sentence in quotes"),
        ("players = 2\ncolors = 2\nsees = { A = 1 }", "sees: 'A' needs a list of players"),
        ('players = ["\\u001b[2J"]', "cannot be printed"),
        ("players = " + "9" * 5000, "too many digits"),
        ("players = [0x" + "f" * 5000 + "]", "too many digits"),
        ("players = " + "[" * 100_000, "nested more than"),
        ("a" + ".a" * 100_000 + " = 1", "line 1: keys are nested more than"),
        ("#" * 2_000_000, "longer than the limit"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, text, message):
    path = tmp_path / "bad.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=rf"bad\.toml: .*{re.escape(message)}"):
        deduce(path)


@pytest.mark.parametrize("colors", ["1-4", "1..4", "1 to 4", "1..3,4", ["1-4"], range(1, 5)])
def test_a_range_of_colors_is_its_numbers(colors):
    found = deduce(players=2, colors=colors, deal="2,3")
    assert (found.puzzle.colors, found.possible) == (("1", "2", "3", "4"), [16])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"colors": "1..,3"}, "has no end"),
        ({"colors": "10..1"}, "must go upward"),
        ({"colors": "1..999999999"}, "at most 200 colors"),
        ({"colors": "1,2,...,10"}, "looks like a range"),
        *(({"colors": text}, "neither a number") for text in ("red blue", "red/blue", "three")),
        *(({"players": text}, "neither a number") for text in ("Ann Bob", "A-E", "1-5", "two")),
        ({"players": "3 players"}, "neither a number"),
        ({"players": "A,B,...,F"}, "looks like a range"),
        ({"players": "Ann, Bob and Cy"}, "commas alone"),
        ({"players": "[Ann,Bob]"}, "stray bracket"),
        ({"players": "Ann=black,Bob=white"}, "a name with a value"),
        ({"supply": "3 black and 2 white"}, "look like black=3"),
        ({"supply": "3 black, 2 white"}, "look like black=3"),
        ({"supply": "3 2"}, "such as black=3"),
        ({"supply": "1..10=3"}, "looks like a range"),
        ({"players": 2, "colors": "1..4", "deal": "2 3"}, "two hats or a count"),
        ({"players": "1,000"}, "without commas"),
        ({"sees": "A:B,C-"}, "lacks a player's name"),
        ({"sees": ""}, "it is empty"),
        ({"players": "A,B,C", "sees": nx.path_graph(["B", "A", "Cy"])}, "unknown player 'Cy'"),
    ],
)
def test_text_that_means_something_else_is_no_name(options, message):
    with pytest.raises(InputError, match=message):
        deduce(**options)


@pytest.mark.parametrize(
    "said",
    [
        *("many are muddy", "Bob wears muddy", "Bob seems muddy"),
        *("Bob can rule out any color", "anyone knows"),
        *("not everyone knows", "Bob never knows", "Alice or Bob know"),
        *("Bob sees non muddy", "almost 2 muddy", "Rob knows", "Bob sees unclean"),
    ],
)
def test_no_hint_changes_what_was_said(said):
    with pytest.raises(InputError, match=r"; the (forms|players|colors) are |if that is announced"):
        deduce(players="Alice,Bob", colors="muddy,clean", say=said)
