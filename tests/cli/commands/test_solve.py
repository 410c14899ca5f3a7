import json

import pytest
from commands import run
from patience import given_enough_time

from hatsolver.saving.version import VERSION


def test_the_square_prints_its_tables():
    finished = run("solve", "C4", "--colours", "red,yellow,blue")
    assert (finished.returncode, finished.stderr) == (0, "")
    assert finished.stdout.count("and guesses:") == 4
    assert "all 81 deals" in finished.stdout


def test_json_has_the_documented_fields():
    result = json.loads(run("solve", "K2", "-q", "2", "--engine", "cpsat", "--json").stdout)
    assert result.pop("seconds") >= 0
    assert (result.pop("version"), result.pop("seed")) == (VERSION, 0)
    assert result.pop("strategy")["tables"] in ([[0, 1], [1, 0]], [[1, 0], [0, 1]])
    assert result == {
        "format": "hatsolver-result/1",
        "game": {
            "players": ["0", "1"],
            "sees": [[1], [0]],
            "colors": [2, 2],
            "guesses": [1, 1],
            "deal_rule": "all",
            "goal": "any",
        },
        "verdict": "win",
        "evidence": "certificate",
        "method": "cpsat",
        "deal_count": 4,
    }


@pytest.mark.slow
def test_a_vacuous_win_says_so():
    assert json.loads(run("solve", "C5", "-q", 2, "--proper", "--json").stdout)["vacuous"] is True
    assert "vacuous" in run("solve", "K4", "-q", 3, "--proper").stdout


def test_fix_takes_a_file_or_a_table(tmp_path):
    path = tmp_path / "part.json"
    table = [(x + y) % 3 for x in range(3) for y in range(3)]
    path.write_text(json.dumps({"tables": [table, None, None, None]}))
    finished = run("solve", "C4", "-q", 3, "--json", "--fix", path, "--fix", "1=2" + ",?" * 8)
    tables = json.loads(finished.stdout)["strategy"]["tables"]
    assert (tables[0], tables[1][0]) == (table, 2)


@pytest.mark.slow
def test_a_game_that_does_not_fit_says_its_size():
    finished = run("solve", "K4,4", "-q4", "--engine=cpsat", "--memory=100M", "--time-limit=none")
    assert finished.returncode == 3
    assert "would need" in finished.stdout


@pytest.mark.slow
def test_a_game_that_no_engine_fits_says_that_its_parts_were_tried():
    def attempt(seconds):
        printed = run("solve", "K9,9", "-q6", f"--time-limit={seconds}").stdout
        return printed if "would need" in printed else None

    assert "only parts of the game were tried" in given_enough_time(attempt)


def test_a_count_of_one_color_is_pointed_out():
    assert "player 0 has only 1 color" in run("solve", "P3", "-q", "1,2,3").stdout
