import json

import pytest
from certificate_tools import saved

from hatsolver.exports.family import read_family
from hatsolver.exports.lean.document import document


@pytest.mark.slow
def test_a_family_is_one_theorem(lean):
    rows = [saved("K2", 2), saved("K2", 3), saved("K3", 4), saved("K3", [2, 3, 6])]
    family = read_family("-", "\n".join(map(json.dumps, rows)))
    text = lean.with_imports(document(*family.members))
    claim = "(∀ q, (row1 q).Wins ↔ q ≤ 2) ∧ (∀ q > 3, ¬ (row2 q).Wins) ∧ (row3.Wins)"
    assert f"def Claim : Prop := {claim}" in " ".join(text.split())
    assert lean.check(text).proved
