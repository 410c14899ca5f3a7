"""A batch's or a comparison's older file survives until the new one is whole."""

import csv
import errno
import io
import json
import signal
import stat
from dataclasses import replace

import pytest
from commands import posix_only, records, run, started
from patience import NO_TIME, PATIENCE

from hatsolver import Game, InputError, Outcome, number, solve, verify
from hatsolver.cli import drafts
from hatsolver.cli.batch_saving import Saver
from hatsolver.cli.drafts import Draft


def saved(path, outcomes, whole=True, number=False):
    saver = Saver(path, number)
    for outcome in outcomes:
        saver.add(outcome)
    saver.close(whole)
    text = path.read_text("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text))) if path.suffix == ".csv" else records(text)


def row(line, graph, **options):
    game = Game(graph, 3)
    return Outcome(line, graph, f"row {line}", game, "win", result=solve(game, **options))


def test_each_row_keeps_its_stronger_answer(tmp_path, capsys):
    path = tmp_path / "rows.jsonl"
    saved(path, [row(1, "C5", engine="sat"), row(2, "K3"), row(3, "K2", time_limit=NO_TIME)])
    rows = saved(path, [row(1, "K3", time_limit=NO_TIME), row(2, "K2"), row(3, "C5")])
    assert [(each["label"], each["input"], each["verdict"], each["evidence"]) for each in rows] == [
        ("row 1", "K3", "win", "certificate"),
        ("row 2", "K2", "lose", "certificate"),
        ("row 3", "C5", "lose", "certificate"),
    ]
    assert "keeps its stronger answer for 2 rows" in capsys.readouterr().err
    assert verify(path).verified == 3
    assert not list(tmp_path.glob("*partial*"))


def test_csv_cannot_be_checked_so_it_is_replaced_only_by_one_that_is_nowhere_weaker(
    tmp_path, capsys
):
    path = tmp_path / "rows.csv"
    before = saved(path, [row(1, "C5", engine="sat"), row(2, "K2", time_limit=NO_TIME)])
    assert saved(path, [row(1, "C5"), row(2, "K2")]) == before
    assert "it has a stronger answer for 'C5'" in capsys.readouterr().err
    assert "theorem" in (tmp_path / "rows.partial.csv").read_text("utf-8")
    rows = saved(path, [row(1, "K2"), row(2, "C5", engine="sat"), row(3, "K3", time_limit=NO_TIME)])
    assert [each["verdict"] for each in rows] == ["lose", "lose", "unknown"]


@pytest.mark.parametrize(("name", "high"), [("rows.jsonl", 3), ("rows.csv", "")])
def test_no_end_of_an_interval_is_lost(tmp_path, name, high):
    exact, game = number("K3"), Game("K3", 3)
    for found in (
        replace(exact, high=None, high_result=None, reason="out of time"),
        replace(exact, low=2, low_result=solve(Game("K3", 2)), reason="out of time"),
        number("K3", time_limit=NO_TIME),
    ):
        (kept,) = saved(tmp_path / name, [Outcome(1, "K3", game=game, result=found)], number=True)
    assert (int(kept["low"]), kept["high"]) == (3, high)


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
def test_an_error_never_takes_the_place_of_an_answer(tmp_path, capsys, name):
    before = saved(tmp_path / name, [row(1, "K3"), Outcome(2, "C!", error="no graph")])
    assert saved(tmp_path / name, [Outcome(1, "K3", error="the game needs colors")]) == before
    assert "it has an answer for 'K3', and this run has none" in capsys.readouterr().err
    assert len(saved(tmp_path / name, [Outcome(2, "C!", error="no graph")])) == 1


def test_nor_does_a_hat_number_with_neither_end(tmp_path, capsys):
    path, game = tmp_path / "rows.jsonl", Game("K3", 3)
    before = saved(path, [Outcome(1, "K3", game=game, result=number("K3"))], number=True)
    nothing = Outcome(1, "K3", game=game, result=number("K3", time_limit=NO_TIME))
    assert saved(path, [nothing], number=True) == before
    assert "this run has none" in capsys.readouterr().err


def test_a_run_that_is_not_whole_is_kept_beside_the_older_file(tmp_path, capsys):
    path = tmp_path / "rows.jsonl"
    (tmp_path / "rows.partial.jsonl").write_text("mine")
    before = saved(path, [row(1, "K3")], whole=False)
    assert saved(path, [row(1, "K2")], whole=False) == before
    assert (tmp_path / "rows.partial.jsonl").read_text() == "mine"
    assert json.loads((tmp_path / "rows.partial-2.jsonl").read_text())["input"] == "K2"
    assert "rows.partial-2.jsonl" in capsys.readouterr().err


def test_two_runs_at_once_mix_no_lines(tmp_path):
    one, other = Draft(path := tmp_path / "rows"), Draft(path)
    for _ in range(3):
        one.add("the first run\n")
        other.add("second\n")
    assert path.read_text() == "the first run\n" * 3
    other.close(whole=True)
    assert path.read_text() == "second\n" * 3
    one.close(whole=True)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["the first run\n" * 3]


def test_a_full_disk_leaves_whole_lines(tmp_path, monkeypatch):
    class SmallDisk(io.FileIO):
        def write(self, data):
            if super().write(data[: 10 - self.tell()]) < len(data):
                raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(drafts, "opened", lambda path: SmallDisk(path, "w"))
    draft = Draft(tmp_path / "rows")
    draft.add("a row\n")
    with pytest.raises(InputError, match="No space left"):
        draft.add("another\n")
    draft.close(whole=False)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["a row\n"]


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_batch_that_is_stopped_leaves_the_older_file(tmp_path, stop):
    (path := tmp_path / "rows.jsonl").write_text("older\n")
    path.chmod(0o600)
    with started("batch", "-", "--json", "--save", path) as child:
        child.stdin.write('{"graph": "K2", "colors": 2}\n' * 2)  # and the pipe stays open
        printed = child.stdout.readline()
        child.send_signal(getattr(signal, stop))
        child.wait(PATIENCE)
    partial = tmp_path / "rows.partial.jsonl"
    assert (path.read_text(), stat.S_IMODE(partial.stat().st_mode)) == ("older\n", 0o600)
    assert partial.read_text().startswith(printed)


def test_a_comparison_in_which_nothing_ran_replaces_nothing(tmp_path):
    (path := tmp_path / "runs.json").write_text("older\n")
    done = run("compare", "K2", "-q", 2, "--time-limit", NO_TIME, "--save", path)
    assert (done.returncode, path.read_text()) == (3, "older\n")
