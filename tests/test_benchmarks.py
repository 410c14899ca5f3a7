"""The benchmarks use modules that are not public, so a move in the source can break them."""

import runpy
from dataclasses import replace
from functools import partial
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
    script = runpy.run_path(FOLDER / "publishing.py")
    found = solve(game, engine="sat", certify=True, workers=1)
    smaller = found.refutation.with_proofs(lambda own: script["trimmed"](own, tmp_path / "proof"))
    result = replace(found, refutation=smaller)
    assert verify(result).valid is True
    assert script["proof_bytes"](result) < script["proof_bytes"](found)


@pytest.mark.slow
@pytest.mark.parametrize("on_a_cluster", [False, True])
def test_the_census_is_settled_from_an_empty_store_and_then_only_read(
    on_a_cluster, tmp_path, monkeypatch, request
):
    monkeypatch.syspath_prepend(FOLDER)
    address = request.getfixturevalue("cluster").scheduler_address if on_a_cluster else None
    settle = partial(runpy.run_path(FOLDER / "settling.py")["settle"], scheduler=address)
    games = [Game(name, 1) for name in ("C4", "C5", "B2,3", "K2,3")]
    assert not all(number.exact for number in settle(games, 0, tmp_path))
    for rounds in (4, 0):
        numbers = settle(games, rounds, tmp_path)
        assert [(number.low, number.high) for number in numbers] == [(3, 3), (2, 2), (4, 4), (3, 3)]
