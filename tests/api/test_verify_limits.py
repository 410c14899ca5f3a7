"""What `verify` counts, what it takes on trust, and how it keeps its limits."""

import base64
import inspect
import json
import struct
from pathlib import Path
from random import Random

import numpy as np
import pytest
import zstandard
from certificate_tools import encoded, packed
from patience import NO_TIME, PATIENCE

from hatmodels.encodings import on_demand, textbook
from hatmodels.encodings.clausal import Choices, encode
from hatmodels.encodings.formula import to_clauses
from hatmodels.encodings.numbering import Numbering
from hatmodels.errors import TooLargeError
from hatmodels.fields import game_to_json
from hatsolver import Game, InputError, export, load, solve, verify
from hatsolver.check.bounds import shearer_polynomial as shearer
from hatsolver.check.clauses import clausal

pytestmark = pytest.mark.processes

FILES = Path(__file__).parents[1] / "certificates" / "files"
RELEASED = Path(__file__).parents[1] / "released"
PAIR = {"sees": [[1], [0]], "colors": 2}
WIN = {"game": PAIR, "strategy": {"tables": [[0, 1], [1, 0]]}}
PADDING = struct.pack("<II", 0x184D2A50, 400_000) + bytes(400_000)  # a frame that readers skip
# Far too many deals to count before the memory is first measured.
LONG = {
    "game": {"sees": [[]] * 27, "colors": 2, "goal": "none-wrong"},
    "strategy": {"tables": [[0]] * 27},
}


def lines(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.json"])
def test_skipped_lines_are_counted(tmp_path, name):
    rows = [WIN, {"error": "no graph"}, {"game": PAIR, "verdict": "unknown"}, WIN | {"note": "x"}]
    checked = verify(lines(tmp_path / name, *rows))
    assert (checked.valid, checked.verified, checked.skipped) == (True, 2, 2)
    assert checked.message.splitlines() == [
        "2 results verified, 2 skipped (error or unknown)",
        "  fields that were not checked: 'note' in 1",
    ]


@pytest.mark.parametrize(
    "row",
    [
        {"error": "x", "game": PAIR, "verdict": "lose", "refutation": {"step": "counting"}},
        {"error": "x", "low": 9},
        {"error": None},
        {"game": PAIR, "verdict": "unknown", "refutation": {"step": "counting"}},
        {"game": PAIR, "verdict": "unknown", "won": 4, "optimal": True},
        {"verdict": "unknown"},
    ],
)
def test_no_claim_hides_in_a_line_that_looks_skipped(tmp_path, row):
    checked = verify(lines(tmp_path / "rows.jsonl", WIN, row))
    assert (checked.valid, checked.rejected, checked.skipped) == (False, 1, 0)


def test_a_broken_line_is_named_by_its_own_number(tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_text(json.dumps(WIN) + '\n\n{"game":\n')
    assert "rows.jsonl, line 3, column 9: not valid JSON" in verify(path).message


def test_a_solvers_word_is_said_to_be_one_and_makes_nothing_valid_or_optimal():
    path = FILES / "false-optimum.jsonl"
    for source in (path, json.loads(path.read_text())):
        checked = verify(source)
        assert (checked.valid, checked.trusted) == (None, 1)
        assert "is a solver's word, and was not checked" in checked.message
        assert verify(source, certify=True).valid is None
    assert verify(path).message.startswith("0 results verified, 1 not checked")
    score = load(path)
    assert (score.won, score.bound, score.optimal) == (3, 3, False)
    assert "not proved optimal" in score.explain()


def test_draws_are_never_called_deals():
    data = json.loads((FILES / "draws-called-deals.json").read_text())
    assert verify(data).valid is False
    for weighted in (True, None):
        assert "wins 82 of 100 draws" in verify(data | {"weighted": weighted}).message


def test_the_default_memory_is_that_of_solve():
    limits = [inspect.signature(each).parameters["memory"].default for each in (verify, solve)]
    assert limits == ["4G", "4G"]


@pytest.mark.parametrize(("name", "valid"), [("score", True), ("number", True), ("theorem", None)])
def test_certify_takes_certificates_alone(name, valid):
    assert verify(RELEASED / "format-1" / f"{name}.json", certify=True).valid is valid


def test_a_child_process_finds_the_same(monkeypatch, store):
    sources = [WIN, solve(Game("P3", 3), engine="sat"), store, "clausal-file.json", "rows.jsonl"]
    monkeypatch.chdir(RELEASED / "format-1")  # after the child has started
    for source in sources:
        checked = verify(source, time_limit=PATIENCE, memory="4G")
        assert checked.valid
        assert checked == verify(source, memory=None)
    with pytest.raises(InputError, match="game is missing"):
        verify({"verdict": "win"}, time_limit=PATIENCE)


def test_past_the_time_limit_nothing_is_valid(tmp_path):
    checked = verify(LONG, time_limit=NO_TIME)
    assert (checked.valid, checked.message) == (None, "the check ran out of time")
    checked = verify(lines(tmp_path / "rows.jsonl", LONG), time_limit=NO_TIME)
    assert (checked.valid, checked.verified) == (None, 0)
    assert checked.message.endswith("and then the check ran out of time")


def test_past_the_memory_limit_nothing_is_valid():
    checked = verify(LONG, memory="1M")
    assert (checked.valid, checked.message) == (None, "the check passed the memory limit of 1 MB")


@pytest.mark.parametrize("limit", [{"time_limit": 0}, {"memory": "lots"}])
def test_a_wrong_limit_is_refused(limit):
    with pytest.raises(InputError, match=r"time limit|memory"):
        verify(WIN, **limit)


@pytest.mark.parametrize(
    ("colors", "proof", "before", "after", "valid"),
    [
        (3400, b"x\0", b"", PADDING, False),
        (3400, b"a\4\0\2\0", b"", PADDING, None),
        (3400, b"a\4\0\2\0" + bytes(range(128)) * 99, PADDING, b"", None),
        (3400, b"a\4\2\0\2\0" * 99_999, PADDING, b"", False),
        (3400, b"d\0" * 10**7, PADDING, b"", None),
        (3400, b"a" + b"\2" * 10**7, b"", b"", False),
    ],
    ids=["padded junk", "padded", "trailing", "repeated", "deletions", "bomb"],
)
def test_no_clauses_are_built_for_a_proof_that_is_padding(
    monkeypatch, colors, proof, before, after, valid
):
    monkeypatch.delattr(clausal, "to_clauses")
    data = json.loads((FILES / "costly-clausal.json").read_text())
    data["game"]["colors"] = colors
    stored = before + zstandard.compress(proof) + after
    data["refutation"]["proof"]["base64"] = base64.b64encode(stored).decode()
    assert verify(data, memory=None).valid is valid
    with pytest.raises((InputError, TooLargeError), match=r"fails its check|literals"):
        export(data, format="lrat")


def test_a_poor_order_for_shearers_bound_is_replaced(monkeypatch):
    monkeypatch.setattr(shearer.prefix_values, "__defaults__", (0,))
    assert verify(FILES / "costly-shearer.json", memory=None).valid


def test_many_speakers_are_heard_as_one_number(monkeypatch):
    monkeypatch.delattr(Game, "view_shape")  # which goes through all earlier speakers
    data = json.loads((FILES / "costly-in-turn.json").read_text())
    data["strategy"]["construction"] = {"step": "tables", **data["strategy"]}
    assert verify(data, memory=None).valid


@pytest.mark.parametrize("claim", [{"verdict": "unknown"}, {"format": "hatsolver-score/1"}])
def test_with_no_strategy_only_few_deals_are_counted(claim):
    def checked(players, deals):
        game = {"sees": [[]] * players, "colors": players, "deal_rule": "distinct"}
        return verify(claim | {"game": game, "deal_count": deals})

    assert (checked(3, 6).valid, checked(3, 7).valid) == (None, False)
    assert checked(12, 7).message.startswith("too large to check: there is no strategy")


def test_the_small_costly_file_is_rejected_unbuilt(monkeypatch):
    monkeypatch.delattr(clausal, "to_clauses")
    assert "the proof ends before" in verify(FILES / "costly-clausal.json", memory=None).message
    assert verify(FILES / "costly-clauses.json", memory=None).valid is False


def false_loss(game, given, lines):
    """Its proof is well formed, and has so many lines that prove nothing."""
    random, numbers, new = Random(1), [], given
    for new in range(given + 1, given + 1 + lines):
        hints = [random.randrange(1, 10**6) for _ in range(3)] + [new - 1]
        numbers += [ord("a"), 2 * new, random.randrange(2, 40), 0, *(2 * h for h in hints), 0]
    numbers += [ord("a"), 2 * new + 2, 0, 2 * new if lines else 2, 0]
    refutation = {"step": "clausal", "encoding": 1, "proof": packed(encoded(numbers))}
    return {"game": game_to_json(game), "verdict": "lose", "refutation": refutation}


@pytest.mark.parametrize(
    "game", [Game("K2", 1000), Game("C11", 4, proper=True), Game("P9", 3, passing=True)]
)
def test_no_clauses_are_built_for_a_contradiction_out_of_nothing(monkeypatch, game):
    monkeypatch.delattr(clausal, "to_clauses")
    monkeypatch.setattr(clausal, "FREE_LITERALS_A_CASE", 100_000)
    assert verify(false_loss(game, 10**7, 0), memory=None).valid is False


@pytest.mark.parametrize(
    ("game", "given"),
    [(Game("C12", 4), 4**12 + 12 * 16 * 7 + 1), (Game("P22", 2, goal="all"), 22 * 2**22 + 169)],
)
def test_a_padded_proof_is_found_false_without_the_clauses_of_all_deals(monkeypatch, game, given):
    monkeypatch.delattr(textbook, "list_deals")
    monkeypatch.delattr(on_demand._OnDemand, "__array__")
    checked = verify(false_loss(game, given, 20_000), memory=None)
    assert checked.message.endswith("does not follow from the clauses that it names")


@pytest.mark.slow
@pytest.mark.parametrize("goal", ["any", "at-least:2", "majority", "all"])
@pytest.mark.parametrize("graph", ["a-b,b:c,c-d,e", "K5", "P12"])
def test_clauses_on_demand_are_the_same_clauses(graph, goal):
    colors = [2] * 12 if graph == "P12" else [2, 3, 1, 4, 2]
    numbering = Numbering(Game(graph, colors, goal=goal))
    listed, lazy = (to_clauses(textbook.encode(numbering, on_demand=on)) for on in (False, True))
    assert (lazy.variables, list(lazy)) == (listed.variables, list(listed))
    for rows, wanted in zip(lazy.arrays, listed.arrays, strict=True):
        some = np.arange(0, len(wanted), 7)
        assert (rows[some].dtype, rows[some].tolist()) == (wanted.dtype, wanted[some].tolist())


@pytest.mark.parametrize("spare", [0, 2])
@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"guesses": [2, 1, 2]},
        {"goal": "all"},
        {"proper": True},
        {"supply": [2, 1, 1]},
        {"goal": "none-wrong"},
        {"in_turn": True},
        {"where": "hat[0] != hat[2]"},
    ],
)
def test_so_they_are_under_any_rules_and_with_deals_to_spare(rules, spare):
    game, choices = Game("a-b,b:c", 3, **rules), Choices(spare=spare)
    listed, lazy = (to_clauses(encode(game, choices, on_demand=on)) for on in (False, True))
    assert (lazy.variables, list(lazy)) == (listed.variables, list(listed))


@pytest.mark.parametrize("name", ["clausal", "clausal-at-least", "cases", "boxes", "obstruction"])
def test_real_proofs_pass_the_tests_for_large_clauses(monkeypatch, name):
    monkeypatch.setattr(clausal, "FREE_LITERALS_A_CASE", 0)
    monkeypatch.setattr(clausal, "_FREE_LITERALS", 0)
    assert verify(RELEASED / "format-1" / f"{name}.json", memory=None).valid
