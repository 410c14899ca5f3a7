"""Numbers without an upper end."""

import json
import os
import signal
import sys
from functools import cache
from importlib import import_module
from itertools import product
from random import Random

import psutil
import pytest
from commands import command_without, have_ended, posix_only, run, started
from patience import NO_TIME, PATIENCE, eventually
from plain_expressions import is_true, random_condition
from tiers import slow_except

from hatsolver import InputError, deduce
from hatsolver.deduction.endless.answering import answer
from hatsolver.deduction.reading.request import read_request

DEDUCE = import_module("hatsolver.api.deduce")
NEIGHBORS = {"players": 2, "colors": "1..", "where": "abs(A - B) == 1"}
SUMS = {"players": 3, "colors": "1..", "where": "2 * max(hats) == sum(hats)"}


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    monkeypatch.setattr(DEDUCE, "_SECONDS_FOR_Z3", PATIENCE)


def numbers(found):
    return [tuple(map(int, deal)) for deal in found.remaining]


def test_neighbors_have_one_end():
    found = deduce(**NEIGHBORS, say="A knows")
    assert (found.remaining, found.possible, found.complete) == ([["2", "1"]], [None, 1], True)
    assert deduce(**NEIGHBORS, deal="12,11").first_knows == {"A": 11, "B": 12}


def test_one_is_the_sum_of_the_other_two():
    found = deduce("sum-of-two")
    assert (numbers(found), found.complete) == ([(50, 20, 30)], True)
    assert found.to_json()["colors"] == ["1.."]


def test_the_story_with_five_answers():
    found = deduce(**SUMS, say=[*(f"{player} does not know" for player in "ABCAB"), "C knows 144"])
    pairs = [(32, 112), (36, 108), (54, 90), (64, 80), (108, 36)]
    assert (numbers(found), found.complete) == ([(*pair, 144) for pair in pairs], True)


def test_the_fifth_turn():
    first, second, *_ = deduce(**SUMS, deal="2,7,5", in_turn=True).rounds
    assert (first.says, next(iter(second.says))) == ({}, "B")


def test_endlessly_many_deals_are_sampled_and_conclusions_cover_them_all():
    found = deduce(**NEIGHBORS, say="A < B", max_deals=3)
    assert (numbers(found), found.knows) == ([(1, 2), (2, 3), (3, 4)], ["A", "B"])
    assert (found.complete, found.remaining_truncated, found.why_incomplete) == (False, True, None)


def test_what_is_not_linear_is_not_called_complete():
    found = deduce(**NEIGHBORS, say=["prime(A)", "A does not know", "B does not know"])
    assert numbers(found) == [(5, 4), (5, 6)]
    assert not found.complete
    assert "The answer is not complete: prime" in str(found)
    assert "No player knows" not in str(found)
    assert deduce(**NEIGHBORS, say=["prime(A) and B < 5"]).complete


def test_a_product_of_hats_is_left_open():
    found = deduce(colors="1..", where="A == B * C or A == B + C", say=["B does not know"])
    assert found.why_incomplete == "multiplying or dividing by a hat needs a range, such as 1..100"


def test_play_stops_where_an_answer_is_not_settled():
    found = deduce(players=2, colors="1..", where="A * B == 12", deal="3,4")
    assert (found.remaining, found.complete, found.rounds) == ([], False, [])
    assert (found.determined, found.knows) == ({}, [])
    assert "play stopped after 0 rounds, since multiplying" in str(found)
    assert "never" not in str(found)


@pytest.mark.parametrize("seed", slow_except(range(8), range(100)))
def test_random_stories_against_a_search_from_each_deal(seed):
    """The two hats are close, so each deal's truth depends on finitely many others."""
    random = Random(seed)
    leaves = ["hat[0]", "hat[1]"]
    fact, extra = (random_condition(random, 2, leaves, 1, linear=seed % 4 > 0) for _ in "12")
    where = f"abs(A - B) <= 2 and (A + B == 5 or {extra})"
    forms = ["does not know", "does not know", "knows", f"knows whether ({fact})"]
    story = [(random.randrange(2), random.choice(forms)) for _ in range(3)]

    @cache
    def fits(deal, told):
        if not told:
            return min(deal) >= 0 and is_true(where, deal, "AB")
        player, form = story[told - 1]
        near = (deal[1 - player] + step for step in range(-2, 3))
        alike = [(own, deal[1]) if player == 0 else (deal[0], own) for own in near]
        alike = [other for other in alike if fits(other, told - 1)]
        options = {is_true(fact, other) for other in alike} if "whether" in form else alike
        return deal in alike and (len(options) == 1) != ("not" in form.split()[:2])

    say = [f"{'AB'[player]} {form}" for player, form in story]
    wanted = [deal for deal in product(range(9), repeat=2) if fits(deal, 3)]
    found, fault = None, ""
    try:
        found = deduce(players=2, colors="0..", where=where, say=[*say, "max(hats) < 9"])
    except InputError as error:
        fault = str(error)
    if found is None:
        assert ("is impossible" in fault, wanted) == (True, [])
    else:
        assert found.complete or seed % 4 == 0
        assert numbers(found) == wanted if found.complete else set(numbers(found)) <= set(wanted)


COMPOUND = ["A and B do not know", "B knows A's hat", "C does not know B's hat"]
COMPOUND += ["A: I don't know, but I know that B doesn't"]


@pytest.mark.parametrize("seed", slow_except([0, 1, 8, 9], range(12)))
def test_a_condition_that_bounds_the_numbers_gives_what_listing_does(seed):
    random = Random(seed)
    forms = ["B does not know", "at most 1 know", "B sees no 2"]
    forms += ["A knows that B does not know", "nobody knows", "at least 1 1", "only A knows"]
    say = random.sample(forms, 2)
    if seed >= 8:
        say = [COMPOUND[seed - 8]]
    puzzle = {
        "players": 3,
        "where": "sum(hats) <= 6",
        "say": say,
        "sees": random.choice(["all", "line"]) if seed < 8 else "line",
    }
    outcomes = []
    for colors in ("1..", "1..4"):
        try:
            deal = deduce(**puzzle, colors=colors).remaining[-1]
            found = deduce(**puzzle, colors=colors, deal=deal, quietly=seed % 2 == 0)
            outcomes.append((found.possible, found.remaining, found.knows, found.rounds))
        except InputError as error:
            outcomes.append(str(error).partition(". It is")[0])
    assert outcomes[0] == outcomes[1]


def test_ruling_out_no_number():
    found = deduce(
        players=2, colors="1..", where="B == 3 or A < 5", say="A cannot rule out any color"
    )
    assert found.determined == {"B": "3"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"all_deals": True}, "too many deals to play or test them all"),
        ({"say": "A knows 0"}, "no whole number from 1 up"),
        ({"say": "A + B == 4"}, "statement 1, 'A . B == 4', is impossible"),
        ({"say": "A knows", "deal": "3,2"}, "the deal does not fit the story"),
        ({"deal": "3,7"}, "the deal 3,7 breaks 'where'"),
    ],
)
def test_a_mistake_is_named(options, message):
    with pytest.raises(InputError, match=message):
        deduce(**NEIGHBORS | options)


@pytest.mark.parametrize(
    ("options", "status"),
    [
        (["--where", "A*B == 12", "--say", "A knows"], 3),
        (["--where", "abs(A - B) == 1", "--say", "prime(A)", "--say", "B knows"], 3),
        # The last deals are exact, but those before them were never counted.
        (["--where", "prime(A) and A < 200 and B == 1", "--say", "A < 10"], 3),
        (["--where", "prime(A)", "--say", "A + B < 6"], 0),
        (["--where", "abs(A - B) == 1", "--say", "A < B", "--show", "2"], 0),
        (["--where", "abs(A - B) == 1", "--deal", "9,8", "--rounds", "2"], 0),
    ],
)
def test_the_status_is_3_just_if_something_was_not_worked_out(options, status, tmp_path):
    saved = tmp_path / "found.json"
    done = run("deduce", "--players", 2, "--colors", "1..", *options, "--save", saved)
    assert (done.returncode, done.stderr) == (status, "")
    assert ("not complete" in done.stdout) is bool(status)
    assert ("why_incomplete" in json.loads(saved.read_text())) is bool(status)


def test_play_that_is_broken_off_is_not_complete(monkeypatch):
    monkeypatch.setattr("hatsolver.deduction.endless.answering._MOST_ROUNDS", 2)
    found = answer(read_request(None, {**NEIGHBORS, "deal": "9,8"}), 40)
    assert "play stopped after 2 rounds" in found.why_incomplete


def test_z3_is_stopped_at_its_limit_and_nothing_is_claimed(monkeypatch):
    monkeypatch.setattr(DEDUCE, "_SECONDS_FOR_Z3", NO_TIME)
    found = deduce("sum-of-two", deal="50,20,30")
    assert (found.complete, found.remaining, found.determined, found.knows) == (False, [], {}, [])
    assert "The answer is not complete: nothing was worked out (out of time)" in str(found)
    assert (found.first_knows, "never" in str(found)) == (dict.fromkeys("ABC"), False)


@pytest.mark.slow
def test_four_threads_deduce_at_once_and_their_process_never_loads_z3():
    script = (
        "import sys; from hatsolver import deduce\n"
        "from concurrent.futures import ThreadPoolExecutor\n"
        f"def play(n): return deduce(**{NEIGHBORS}, deal=[n + 1, n]).first_knows['A']\n"
        "print(*ThreadPoolExecutor(4).map(play, range(1, 9)), 'z3' in sys.modules)"
    )
    done = run("-c", script, program=[sys.executable])
    assert (done.stdout, done.stderr) == ("1 2 3 4 5 6 7 8 False\n", "")


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_does_not_wait_for_z3(name):
    """The child is frozen, so the command cannot end by waiting for it."""
    number, options = getattr(signal, name), ["--where", "abs(A - B) == 1", "--deal", "999,998"]
    with started("deduce", "--players", 2, "--colors", "1..", *options) as command:
        [child] = eventually(
            lambda: [
                each
                for each in psutil.Process(command.pid).children()
                if "hatsolver.processes.worker" in each.cmdline()
            ]
        )
        child.suspend()
        eventually(lambda: psutil.Process(command.pid).num_threads() > 1)  # one listens to it
        os.kill(command.pid, number)
        output, errors = command.communicate(timeout=PATIENCE)
    assert (command.returncode, output, "Traceback" in errors) == (128 + number, "", False)
    assert eventually(lambda: have_ended([child]))


@pytest.mark.slow
def test_without_z3():
    finished = run("deduce", "sum-of-two", program=command_without("z3"))
    assert (finished.returncode, ".[endless]" in finished.stderr) == (2, True)
