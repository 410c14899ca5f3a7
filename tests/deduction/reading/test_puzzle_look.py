"""The keys that say how a puzzle looks."""

import pytest

from hatsolver import InputError, deduce

LINE = 'players = 3\ncolors = ["red", "blue"]\nsees = { A = ["B"] }\n'


def written(tmp_path, text):
    (tmp_path / "look.toml").write_text(text)
    return tmp_path / "look.toml"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('wears = "stamp"', "wears: unknown choice 'stamp'; did you mean 'stamps'"),
        ('wears = "feathers"', "the choices are hats, stamps, mud"),
        ("wears = true", "wears: unknown choice 'True'"),
        ('wears = "mud"', "wears: mud needs two colors"),
        ('announcer = " "', "announcer: a name is empty"),
        ('announcer = ["King"]', "announcer: expected a text"),
        ('behind_wall = ["Z"]', "behind_wall: unknown player 'Z'"),
        ("behind_wall = true", "behind_wall: expected names"),
        ('behind_wall = ["B"]', "A would see B through the wall"),
        ('behind_wall = "A, B and C"', "somebody must stand on the other side"),
        ('paints = "red"', "paints: expected a table"),
        ('paints = { rde = "red" }', "paints: unknown color 'rde'"),
        ('paints = { red = "crimsn" }', "paints: 'red': 'crimsn' is no CSS color; did you mean"),
        ('paints = { red = "red; background: url(x)" }', "is no CSS color; write it like"),
        ('paints = { red = "transparent" }', "is no CSS color"),
        ('paints = { red = "rgb(1, 2 3)" }', "is no CSS color"),
        ("paints = { red = 3 }", "is no CSS color"),
        ('where = { rule = "A == B" }', "where: write a table as"),
        ('where = { rule = "A == B", words = true }', "where: expected a text"),
        ('where = { rule = 3, words = "Three." }', "where must be text"),
        ('where = { rule = "A == Z", words = "Alike." }', "where 'A == Z': column 6"),
    ],
)
def test_a_bad_look_is_refused(tmp_path, line, message):
    with pytest.raises(InputError, match=message):
        deduce(written(tmp_path, LINE + line))


def test_the_look_changes_no_answer(tmp_path):
    plain = deduce(written(tmp_path, LINE), say=["A sees red"])
    look = 'Wears = "Stamps"\nannouncer = "King"\nbehind-wall = "c"'
    drawn = deduce(written(tmp_path, LINE + look), say=["A sees red"])
    assert (drawn.puzzle.wears, drawn.puzzle.behind_wall) == ("stamps", {2})
    assert (drawn.remaining, drawn.determined) == (plain.remaining, {"B": "red"})


def test_options_drop_a_look_that_may_not_fit():
    assert deduce("wall", sees="none").puzzle.behind_wall == set()
    assert deduce("muddy-children", colors="muddy,wet,dry").puzzle.wears == "hats"
    assert deduce("muddy-children", players=7).puzzle.wears == "mud"


def test_a_paint_comes_from_the_file_or_the_name(tmp_path):
    colors = 'players = 2\ncolors = ["dark red", "Light-Blue", "rojo", "burgundy", "red"]\n'
    path = written(tmp_path, colors + 'paints = { ROJO = "#C00", red = "fire brick" }')
    assert deduce(path).puzzle.paints == ("darkred", "lightblue", "#c00", None, "firebrick")
    assert deduce(path, colors="rojo,tan").puzzle.paints == (None, "tan")


def test_numbers_in_a_bag_are_told_from_their_counts():
    bag = "a bag of two hats numbered 1, two hats numbered 2 and one hat numbered 3."
    assert bag in str(deduce(supply="1=2,2=2,3=1"))


def test_a_rule_is_read_in_the_words_that_come_with_it(tmp_path):
    rules = 'where = [{ rule = "A != B", words = "No twins." }, "count(red) < 3"]'
    path = written(tmp_path, LINE + rules)
    found = deduce(path)
    assert found.puzzle.rules == ("No twins.", "The count of hats that are red is less than 3.")
    assert found.possible == [4]
    assert "A rule that everyone knows: No twins.\n" in str(found)
    assert "No twins" not in str(deduce(path, where="A == B"))


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("abs(A-B) == 1", "A's number and B's number differ by 1"),
        ("abs(a - b) <= 2", "A's number and B's number differ by at most 2"),
        ("A < B <= C", "A's number is less than B's number, which is at most C's number"),
        ("A + B + C != 7", "The sum of A's number, B's number and C's number is not 7"),
        ("A * B > 3", "The product of A's number and B's number is more than 3"),
        ("distinct(hats)", "All the numbers are different"),
        ("prime(sum(hats))", "The sum of all the numbers is prime"),
        ("A % 2 == 0 or max(hats) == 4", "A's number is even, or the largest number is 4"),
        ("A > 1 and square(B)", "A's number is more than 1, and B's number is a square"),
        ("A > 1 and B > 1 or C > 1", None),
        ("A > 1 and (B > 1 or C > 1)", None),
        ("not A == B", None),
        ("A + B * C == 5", None),
        ("A - B == 1", None),
        ("(A == B) == True", None),
        ("A == 1 if B == 1 else C == 1", None),
        ("any((h == 1 or h == 2 or h == 3 for h in hats))", None),
    ],
)
def test_the_common_forms_get_words_and_the_rest_stay_as_written(rule, words):
    assert deduce(colors="1..4", where=rule).puzzle.rules == (f"{words or rule}.",)
