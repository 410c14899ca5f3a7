import json
import os
import shlex
import subprocess

import pytest
from commands import COMMAND, posix_only, run
from patience import NO_TIME, PATIENCE

from hatsolver import verify

full_disk = pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs a full device")


def in_shell(line, folder):
    line = f"{shlex.join(COMMAND)} {line}"
    return subprocess.run(
        line, shell=True, cwd=folder, capture_output=True, text=True, timeout=PATIENCE
    )


@full_disk
@pytest.mark.parametrize("command", ["solve K3 -q 3", "batch --atlas 1 -q 1"])
def test_a_full_disk_is_named_and_still_prints_the_answer(command):
    finished = run(*command.split(), "--save", "/dev/full")
    assert finished.returncode == 2
    assert "win" in finished.stdout
    assert finished.stderr == "hatsolver: error: cannot write /dev/full: No space left on device\n"


@full_disk
def test_output_that_fails_is_named_and_still_saves(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    finished = in_shell("solve K3 -q 3 --save w.json > /dev/full", tmp_path)
    assert (finished.returncode, finished.stderr.count("\n")) == (2, 1)
    assert "cannot write standard output: No space left" in finished.stderr
    assert verify(tmp_path / "w.json").valid


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize("command", ["solve K2 -q 2", "batch --atlas 1 -q 1"])
@pytest.mark.parametrize(
    "target", ["/dev/stdout >>job.log", "/dev/stderr 2>>job.log", "job.log >>job.log"]
)
def test_a_log_is_added_to(tmp_path, command, target):
    (log := tmp_path / "job.log").write_text("earlier\n")
    assert in_shell(f"{command} --save {target}", tmp_path).returncode == 0
    earlier, saved, *_ = log.read_text().splitlines()
    assert (earlier, json.loads(saved)["verdict"]) == ("earlier", "win")


@posix_only
@pytest.mark.slow
def test_a_pipe_gets_a_large_proof_in_full():
    finished = run("solve", "C7", "-q", 3, "--engine=sat", "--save", "/dev/stderr")
    assert verify(json.loads(finished.stderr)).valid


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("closed", [">&-", "<&- >&- 2>&-"])
def test_closed_streams_discard_the_output(tmp_path, closed):
    finished = in_shell(f"solve K3 -q 3 --save w.json {closed}", tmp_path)
    assert (finished.returncode, finished.stderr) == (0, "")
    assert verify(tmp_path / "w.json").valid


@pytest.mark.slow
@pytest.mark.parametrize("command", ["solve C7", "solve C7 --save c7.json", "batch -"])
def test_printed_json_holds_a_large_proof(tmp_path, command):
    done = run(*command.split(), "-q3", "--engine=sat", "--json", input="C7\n", cwd=tmp_path)
    assert len(done.stdout) > 100_000
    assert verify(json.loads(done.stdout)).valid


def test_saving_says_when_the_earlier_answer_stays(tmp_path):
    assert run("solve", "K3", "-q3", "--save=k3.json", cwd=tmp_path).returncode == 0
    done = run("solve", "K3", "-q3", "--save=k3.json", "--time-limit", NO_TIME, cwd=tmp_path)
    assert (done.returncode, verify(tmp_path / "k3.json").valid) == (3, True)
    assert "k3.json is left as it was: it holds a stronger answer" in done.stderr
