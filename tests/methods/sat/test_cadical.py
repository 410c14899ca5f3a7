"""Proofs stream out of python-sat through a private call. These tests notice if it changes."""

import tempfile

import pytest

from hatmodels.encodings import clausal
from hatmodels.encodings.formula import to_clauses
from hatsolver import Game
from hatsolver.check.clauses import lrat
from hatsolver.methods.sat import cadical
from hatsolver.methods.sat.cadical import Cadical


@pytest.mark.parametrize("inline", [True, False])
@pytest.mark.slow
def test_a_proof_made_in_slices_replays(inline, tmp_path, monkeypatch):
    monkeypatch.setattr(cadical, "MAX_INLINE_BYTES", inline << 30)
    clauses = to_clauses(clausal.encode(Game("C5", 3), clausal.Choices(rare=(0, 1, 2))))
    with Cadical(clauses, prove=True) as solver:
        slices = 1
        while solver.step(500) is None:
            slices += 1
        proof = solver.proof(tmp_path)
    assert slices > 1
    assert isinstance(proof.source, bytes) == inline
    lrat.replay(clauses, proof)


def test_an_unfinished_proof_has_no_file_to_leave_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    clauses = to_clauses(clausal.encode(Game("C5", 3), clausal.Choices()))
    with Cadical(clauses, prove=True) as solver:
        assert solver.step(100) is None
        assert not list(tmp_path.iterdir())
