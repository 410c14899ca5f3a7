import json
import signal
from pathlib import Path

import psutil
import pytest
from commands import have_ended, posix_only, records, run, started
from endless import LOST_ROW, REFUTERS
from patience import PATIENCE, eventually, given_enough_time

from hatsolver import verify

EXAMPLE = Path(__file__).parents[3] / "examples" / "games.csv"


def test_the_example_is_as_expected_and_saves_what_verify_reads(tmp_path):
    done = run("batch", EXAMPLE, "--save", tmp_path / "out.jsonl")
    assert (done.returncode, done.stderr) == (0, "")
    assert "7 win, 2 lose" in done.stdout
    audit = verify(tmp_path / "out.jsonl")
    assert (audit.verified + audit.unchecked, audit.rejected) == (9, 0)


def test_a_bad_row_keeps_its_place():
    done = run("batch", "-", "-q", "3", "--json", input="K3\n\nC!\nP3\n")
    assert done.returncode == 2
    assert [
        (each["line"], each["input"], each.get("verdict")) for each in records(done.stdout)
    ] == [*[(1, "K3", "win"), (3, "C!", None), (4, "P3", "lose")]]
    assert "line 3" in done.stderr


def test_a_contradiction_outranks_a_bad_row():
    done = run("batch", "-", "--csv", input="graph,colors,expected\nK3,3,lose\nC!,3,\n")
    assert done.returncode == 1
    assert "line 2: K3 is win, expected lose" in done.stderr


@pytest.mark.slow
def test_total_time_ends_a_run_whose_input_never_ends():
    def attempt(seconds):
        limits = ["--total-time", seconds, "--time-limit", "none"]
        with started("batch", "-", "--json", "--engine", "local-search", *limits) as child:
            child.stdin.write(LOST_ROW)
            assert child.wait(2 * PATIENCE) == 3
            output = child.stdout.read()  # empty, if the time was over before the row was read
            return (output, child.stderr.read()) if output else None

    output, errors = given_enough_time(attempt)
    assert "total time" in json.loads(output)["reason"]
    assert "after line 1 was not read" in errors


@pytest.mark.slow
def test_a_game_that_runs_out_of_memory_costs_only_itself():
    text = '{"graph": "petersen", "colors": 4}\n{"graph": "K3", "colors": 3}\n'
    done = run("batch", "-", "--json", "--memory", "100M", "--workers", 1, input=text)
    large, small = records(done.stdout)
    assert (done.returncode, small["verdict"]) == (3, "win")
    assert "memory" in large["reason"]


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_stopped_run_leaves_no_process_and_resumes(tmp_path, name, status):
    easy = "".join(f'{{"graph": "K{size}", "colors": 3}}\n' for size in range(1, 6))
    options = ["batch", "-", "--json", "--unordered", "--store", tmp_path]
    options += [f"--without={name}" for name in REFUTERS]
    with started(*options) as child:
        child.stdin.write(LOST_ROW + easy)  # and the pipe stays open
        finished = [json.loads(child.stdout.readline()) for _ in range(5)]
        workers = psutil.Process(child.pid).children(recursive=True)
        child.send_signal(getattr(signal, name))
        assert (child.wait(PATIENCE), child.stderr.read()) == (status, "")
    eventually(lambda: have_ended(workers))
    again = records(run(*options, input=easy).stdout)
    assert {(each["input"], each["verdict"], each["stored"]) for each in again} == {
        (each["input"], each["verdict"], True) for each in finished
    }


@pytest.mark.slow
def test_two_runs_share_a_new_store(tmp_path):
    options = ["batch", "--atlas", 5, "-q", 2, "--workers", 1, "--store", tmp_path / "new"]
    with started(*options) as one, started(*options) as other:
        assert [child.communicate(timeout=PATIENCE)[1] for child in (one, other)] == ["", ""]
        assert (one.returncode, other.returncode) == (0, 0)
    done = run("verify", tmp_path / "new", "--json")
    assert (done.returncode, json.loads(done.stdout)["verified"]) == (0, 31)


@pytest.mark.slow
@pytest.mark.parametrize("names", [["red", "blue"], ["a,b", "2 x"]])
def test_chances_reach_the_table_and_the_csv_whatever_the_colors_are_called(names):
    row = {"graph": "K2", "colors": 2, "color_names": names, "chances": ["7/10", "3/10"]}
    written = run("batch", "-", "--csv", input=json.dumps(row) + "\n").stdout
    assert "chances 7/10,3/10" in run("batch", "-", input=written).stdout
