import json
from pathlib import Path

import pytest
from certificate_tools import saved
from commands import run

from hatsolver import InputError, export

STORE = Path(__file__).parents[1] / "released" / "second-release" / "store"


def lines(tmp_path, *rows):
    path = tmp_path / "rows.jsonl"
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return path


def test_a_graphs_verdicts_make_one_row(tmp_path):
    rows = [saved("K3", colors) for colors in (2, 5, 3, 4)]
    rows += [saved("K2", 3, proper=True), saved("K2", [2, 3]), saved("K2", 2)]
    word = {"game": saved("K2", 3)["game"], "verdict": "lose", "evidence": "solver"}
    text = export(lines(tmp_path, *rows, word, {"error": "no graph"}))
    table = [line[:-2].split(" | ")[5] for line in text.splitlines() if line.count(" | ") == 5][2:]
    assert table == [
        r"$\mathrm{HG}(G) = 3$",
        r"$\mathrm{HG}_P(G) \ge 3$",
        "loses with colors (2, 3)",
        r"$\mathrm{HG}(G) \ge 2$",
    ]
    assert "left out: 2." in text
    assert "## Row 3: loses with colors (2, 3)" in text
    assert "hatsolver verify rows.jsonl" in text


@pytest.mark.parametrize("form", ["markdown", "lean"])
def test_one_false_row_stops_the_export(form, tmp_path):
    false = saved("K3", 4)
    false["game"]["colors"] = [3] * 3
    with pytest.raises(InputError, match="line 2: the certificate fails its check"):
        export(lines(tmp_path, saved("K2", 2), false), format=form)


def test_one_graph_is_one_result(tmp_path):
    path = lines(tmp_path, saved("K2", 2), saved("K2", 3, "sat"))
    assert r"$\mathrm{HG}(K_{2}) = 2$" in export(path)
    assert "p cnf" in run("export", path, "--step", "1", "-f", "cnf").stdout


def test_the_command_takes_a_store_and_a_pipe(tmp_path):
    assert "hatsolver verify store" in run("export", STORE).stdout
    path = lines(tmp_path, saved("K2", 2), saved("K3", 4))
    assert "a family of 2 games" in run("export", "-", input=path.read_text()).stdout
    for arguments, message in [
        ([path, "-f", "csv"], "exports as markdown, latex or lean"),
        ([path, "-q", "2"], "has its own rules"),
        ([tmp_path], "is not a store"),
    ]:
        refused = run("export", *arguments)
        assert (refused.returncode, refused.stdout) == (2, "")
        assert message in refused.stderr


def test_rows_that_prove_nothing(tmp_path):
    with pytest.raises(InputError, match="no win or loss with a certificate"):
        export(lines(tmp_path, {"error": "no graph"}, {"error": "no graph"}))
