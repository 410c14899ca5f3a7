import json

import pytest
from commands import run
from endless import ENDLESS_OPTIMIZE

from hatsolver import verify


def test_the_command_saves_what_verify_needs(tmp_path):
    done = run(
        "optimize", "K3", "-q", "4", "--certify", "--json", "--save", "k3.json", cwd=tmp_path
    )
    data = json.loads(done.stdout)
    assert done.returncode == 0
    assert (data["objective"], data["deal_count"], data["won"]) == ("best", 64, 48)
    assert (data["bound"], data["bound_evidence"], data["fraction"]) == (48, "certificate", "3/4")
    checked = run("verify", tmp_path / "k3.json", "--json")
    assert (checked.returncode, json.loads(checked.stdout)["won"]) == (0, 48)
    (tmp_path / "k3.json").write_text(json.dumps(data | {"won": 49}))
    assert run("verify", tmp_path / "k3.json").returncode == 1


@pytest.mark.slow
def test_the_output_says_how_deals_are_counted():
    bag = ("optimize", "K3", "--supply", "black=3,white=2")
    assert "Each distinct deal counts once" in run(*bag).stdout
    assert "the probability for random hats" in run(*bag, "--weighted").stdout


def test_an_open_gap_exits_3():
    done = run(*ENDLESS_OPTIMIZE, "--time-limit", "0.01", "--json")
    data = json.loads(done.stdout)
    assert (done.returncode, data["optimal"], data["reason"]) == (3, False, "out of time")
    assert verify(data).valid is not False


def test_a_bound_on_a_solvers_word_exits_3():
    done = run("optimize", "C4", "-q2", "--goal=none-wrong", "--engine=cpsat", "--json")
    data = json.loads(done.stdout)
    assert (done.returncode, data["won"], data["bound"], data["optimal"]) == (3, 8, 8, False)
    assert "solver's word" in data["reason"]
    assert (verify(data).valid, verify(data).trusted) == (None, 1)
