"""Damaged case splits and proofs."""

import pytest
from certificate_tools import packed, saved, unpacked
from fuzzing import damaged, fuzz

from hatsolver import verify


def drop_a_case(step):
    del step["cases"][0], step["parts"][0]


def widen_a_case(step):
    step["cases"][-1] = {"true": [], "false": step["cases"][-1]["false"][:1]}


def keep_only_a_case(step):
    case = step["parts"][0]
    step.clear()
    step.update(case)


def narrow_a_case(step):
    step["cases"][0]["true"].append(135)


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (drop_a_case, "of the proof"),
        (widen_a_case, "of the proof"),
        (narrow_a_case, "of the proof"),
        (lambda step: step["parts"].reverse(), "part 1"),
        (lambda step: step["parts"].pop(), "parts"),
        (lambda step: step.update(cases=[], parts=[]), "0 of 1 parts"),
        (lambda step: step.update(cases=[], parts=step["parts"][-1:]), "part 1"),
        (lambda step: step["parts"][0].pop("proof"), "with a proof"),
        (lambda step: step["parts"][0].update(step="counting"), "with a proof"),
        (lambda step: step["cases"][0].update(true=[1], false=[1]), "distinct"),
        (lambda step: step["cases"][0].update(true=[0]), "distinct"),
        (lambda step: step["cases"][0].update(true=[], false=[]), "distinct"),
        (lambda step: step["cases"][0].update(true=[136]), "cases[0].true"),
        (lambda step: step.update(tight=True), "not tight"),
        (lambda step: step.update(step["parts"][0], parts=[]), "unknown field"),
        (keep_only_a_case, "no such step"),
        (lambda step: step["parts"][0].update(parts=[{"step": "counting"}]), "a case has no parts"),
    ],
)
def test_a_damaged_split_is_rejected(damage, fault):
    data = saved("C5", 3, engine="split")
    assert verify(data).valid
    damage(data["refutation"])
    checked = verify(data)
    assert checked.valid is False
    assert fault in checked.message


@pytest.mark.slow
def test_proofs():
    data = saved("P3", 3, engine="sat")
    raw = unpacked(data["refutation"]["proof"]).decode("latin-1")

    def attempt(random):
        proof = packed(damaged(raw, random).encode("latin-1", errors="replace"))
        if random.random() < 0.3:
            proof["base64"] = damaged(proof["base64"], random)
        return verify(data | {"refutation": data["refutation"] | {"proof": proof}})

    fuzz(200, attempt)
