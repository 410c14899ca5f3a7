"""No field of a saved file can be changed so as to mislead."""

import json
from copy import deepcopy
from pathlib import Path

import pytest

from hatsolver import InputError, export, verify

FILES = Path(__file__).parent / "files"
RELEASED = Path(__file__).parents[1] / "released" / "format-1"
SLOW = {"balance", "cases", "clausal-file", "tolls", "tolls-proper", "window-tallied"}
SAVED = {path.stem: json.loads(path.read_text()) for path in sorted(RELEASED.glob("*.json"))}
NAMES = [pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW)) for name in SAVED]
NOTES = {"seed", "version", "method", "bound_method", "seconds", "reason"}
OTHER_WORDS = {
    "verdict": ["win", "lose", "unknown"],
    "evidence": ["certificate", "theorem", "solver", "hearsay"],
    "bound_evidence": ["certificate", "theorem", "solver", "hearsay"],
    "objective": ["best", "worst"],
    "format": ["hatsolver-result/1", "hatsolver-number/1", "hatsolver-score/1", "other"],
}
STILL_TRUE = {
    ("score-weighted-counting", "bound", "37"),  # weaker than the one that is proved
    ("score-weighted", "objective", "'worst'"),  # the bound is a solver's word either way
    ("score-weighted", "optimal", "False"),  # and so is not proved
}
ADDED = {
    "deal_count": 999,
    "won": 999,
    "fraction": "1/999",
    "bound": 0,
    "optimal": True,
    "exact": False,
    "vacuous": True,
    "low": 999,
    "high": 0,
    "low_result": SAVED["tables"],
    "high_result": SAVED["counting"],
    "strategy": SAVED["tables"]["strategy"],
    "refutation": {"step": "counting"},
    "certificate": {"step": "counting"},
    "goal": "at-least:9",
    "colors": 999,
    "input": "K11",
    "contradicted": True,
}
PAIR = {"sees": [[1], [0]], "colors": 2}
WIN = {"game": PAIR, "strategy": {"tables": [[0, 1], [1, 0]]}}


@pytest.fixture(autouse=True)
def beside_the_proofs(monkeypatch):
    monkeypatch.chdir(RELEASED)


def is_refused(data):
    try:
        return verify(data).valid is False
    except InputError:
        return True


def other_values(field, value):
    if field in OTHER_WORDS:
        return [word for word in OTHER_WORDS[field] if word != value]
    if isinstance(value, bool):
        return [not value, int(value)]
    return [value + 1, float(value)] if isinstance(value, int) else ["1/999"]


def objects_in(value):
    if isinstance(value, dict):
        yield value
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, dict | list):
            yield from objects_in(item)


@pytest.mark.parametrize("name", NAMES)
def test_no_figure_or_word_can_be_changed(name):
    data = SAVED[name]
    for field in data.keys() - NOTES:
        if not isinstance(data[field], dict):
            for other in other_values(field, data[field]):
                changed = data | {field: other}
                # With no certificate there is nothing to accept, and so nothing to reject.
                unproved = name in ("solver", "unknown") and field in ("verdict", "evidence")
                still_true = (name, field, repr(other)) in STILL_TRUE
                # Without a supply, a draw is a deal.
                same = field == "weighted" and other is True
                if not (still_true or same):
                    assert is_refused(changed) or (unproved and not verify(changed)), field


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_no_false_field_can_be_added(name):
    data = SAVED[name]
    for field in ADDED.keys() - data.keys():
        assert is_refused(data | {field: ADDED[field]}), field


@pytest.mark.parametrize("name", NAMES)
def test_an_unknown_field_is_refused_or_named_wherever_it_stands(name):
    for place in range(len(list(objects_in(SAVED[name])))):
        data = deepcopy(SAVED[name])
        list(objects_in(data))[place]["proved_too"] = "more"
        if not is_refused(data):
            checked = verify(data)
            assert [field.rpartition(".")[2] for field in checked.ignored] == ["proved_too"]
            assert checked.message.endswith("proved_too' was not checked")


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("error-null-hides-false-loss.jsonl", "line 2 (A_ -q 2): step 1 (counting)"),
        ("unknown-hides-false-number.jsonl", "line 2: a number file has no field 'verdict'"),
        ("row-labelled-K3.jsonl", "the input 'K3' is not the row's game"),
        ("good-tables-bad-construction.json", "the construction: tables: 1 of 4 deals are lost"),
        ("wrong-deal-count.json", "there are 4 deals, not 999"),
    ],
)
def test_a_false_claim_beside_a_true_one_is_rejected(name, fault):
    checked = verify(FILES / name)
    assert checked.valid is False
    assert fault in checked.message


@pytest.mark.parametrize("form", ["markdown", "csv", "python"])
@pytest.mark.parametrize("name", ["good-tables-bad-construction.json", "wrong-deal-count.json"])
def test_export_is_no_way_round(name, form):
    with pytest.raises(InputError, match="fails its check"):
        export(FILES / name, format=form)


@pytest.mark.parametrize("score", [{}, {"won": 4}])
@pytest.mark.parametrize(
    ("beside", "fault"),
    [
        ({"construction": {"step": "tables", "tables": [[1, 0], [0, 1]]}}, "construction's"),
        ({"construction": {"step": "relay"}}, "relay: it needs"),
        ({"construction": {"step": "product", "parts": []}}, "no parts"),
        ({"formulas": ["hat[1] (mod 2)", "hat[0] (mod 2)"]}, "formulas"),
    ],
)
def test_all_forms_of_a_strategy_must_agree(score, beside, fault):
    data = WIN | score | {"strategy": WIN["strategy"] | beside}
    checked = verify(data)
    assert checked.valid is False
    assert fault in checked.message
    with pytest.raises(InputError, match=fault):
        export(data)


@pytest.mark.parametrize("encoding", [True, 1.0, "1", None, 3])
@pytest.mark.parametrize("name", ["clausal", "window", "cases"])
def test_the_encoding_is_a_number_that_is_known(name, encoding):
    data = SAVED[name] | {"refutation": SAVED[name]["refutation"] | {"encoding": encoding}}
    assert "is unknown to this release" in verify(data).message


def test_a_step_holds_nothing_that_goes_unread():
    proof = SAVED["clausal"]["refutation"]["proof"]
    for name, field, more in [
        ("counting", "refutation", {"proof": proof}),
        ("clausal", "refutation", {"proof": proof | {"file": "other.lrat.zst"}}),
        ("score-first-speaker", "certificate", {"parts": [{"step": "counting"}]}),
    ]:
        assert verify(SAVED[name] | {field: SAVED[name][field] | more}).valid is False


@pytest.mark.parametrize(
    ("sees", "deals"),
    [([[1], [0]], 6), ([[(v - 1) % 60, (v + 1) % 60] for v in range(60)], 2**60 + 2)],
)
def test_the_deals_of_a_construction_are_counted_if_the_file_gives_them(sees, deals):
    pair = {"game": PAIR | {"colors": 3, "guesses": 2}, "strategy": {"step": "clique"}}
    data = {
        "game": {"sees": sees, "colors": 3, "guesses": 2, "deal_rule": "proper"},
        "verdict": "win",
        "strategy": {"construction": {"step": "product", "parts": [pair | {"players": [0, 1]}]}},
    }
    assert verify(data | {"deal_count": deals, "won": deals, "vacuous": False}).valid
    for false in ({"deal_count": deals + 1}, {"won": deals - 1}, {"vacuous": True}):
        assert verify(data | false).valid is False


def test_a_bound_is_checked_even_if_no_strategy_was_found():
    data = SAVED["score"] | {"strategy": None, "won": None, "fraction": None, "optimal": False}
    assert verify(data).valid is None
    assert verify(data | {"bound": data["bound"] - 1}).valid is False


def test_a_hat_number_has_no_end_that_it_does_not_claim():
    data = SAVED["number"]
    assert verify(data).game.colors[0] == data["low"]
    assert verify(data | {"high": None, "high_result": None}).valid
    assert verify(data | {"high": None}).valid is False
    assert verify(data | {"low": 0}).valid is False
