"""The benchmarks use modules that are not public, so a move in the source can break them."""

import runpy
from dataclasses import replace
from pathlib import Path

import pytest

from hatsolver import Game, solve, verify

FOLDER = Path(__file__).parents[1] / "benchmarks"


@pytest.mark.slow
@pytest.mark.parametrize("script", sorted(FOLDER.glob("*.py")), ids=lambda script: script.name)
def test_each_script_loads(script, monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)
    assert runpy.run_path(script)["__doc__"]


@pytest.mark.parametrize("game", [Game("P3", 3), Game("C5", 3)], ids=["short", "long"])
def test_a_trimmed_proof_is_smaller_and_still_verifies(game, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)
    census = runpy.run_path(FOLDER / "census.py")
    found = solve(game, engine="sat", certify=True, workers=1)
    smaller = found.refutation.with_proofs(lambda own: census["trimmed"](own, tmp_path / "proof"))
    result = replace(found, refutation=smaller)
    assert verify(result).valid is True
    assert census["proof_bytes"](result) < census["proof_bytes"](found)
