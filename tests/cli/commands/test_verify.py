import json
from pathlib import Path

import pytest
from commands import run
from endless import ENDLESS_SOLVE
from patience import NO_TIME

RELEASED = Path(__file__).parents[2] / "released" / "format-1"


def test_verify_exit_statuses(tmp_path):
    path = tmp_path / "result.json"
    assert run("solve", "C4", "-q", 3, "--save", path).returncode == 0
    checked = run("verify", path, "--json")
    assert checked.returncode == 0
    assert {"valid": True, "deal_count": 81, "won": 81}.items() <= json.loads(
        checked.stdout
    ).items()
    result = json.loads(path.read_text())
    result["strategy"]["tables"][0] = [0] * 9
    rejected = run("verify", "-", input=json.dumps(result))
    assert rejected.returncode == 1
    assert "Lost deals" in rejected.stdout
    assert run(*ENDLESS_SOLVE, "--time-limit", 0.5, "--save", path).returncode == 3
    nothing = run("verify", path, "--json")
    assert (nothing.returncode, json.loads(nothing.stdout)["valid"]) == (3, None)


def test_the_game_of_a_hat_number_is_printed():
    path = RELEASED / "number.json"
    game = json.loads(path.read_text())["low_result"]["game"]
    assert run("verify", path).stdout.startswith(f"{len(game['players'])} players, ")
    assert json.loads(run("verify", path, "--json").stdout)["game"] == game


@pytest.mark.slow
def test_a_solvers_word_and_the_limits():
    lines = (Path(__file__).parents[2] / "certificates/files/false-optimum.jsonl").read_text() * 2
    unproved = run("verify", "-", "--json", input=lines)
    assert (unproved.returncode, json.loads(unproved.stdout)["trusted"]) == (3, 2)
    for option in (["--certify"], ["--time-limit", NO_TIME]):
        checked = run("verify", "-", "--json", *option, input=lines)
        assert (checked.returncode, json.loads(checked.stdout)["valid"]) == (3, None)
