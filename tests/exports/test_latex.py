import shutil
import subprocess
import unicodedata
from pathlib import Path

import pytest
from certificate_tools import saved, solved
from samples import HOSTILE, NAMES

from hatmodels.graphs.graph import SightGraph
from hatsolver import Game, export
from hatsolver.exports.documents import Prose
from hatsolver.exports.latex import as_latex
from hatsolver.files.syntax import read_json

RELEASED = Path(__file__).parents[1] / "released"
BEGIN, END = "\\begin{document}", "\\end{document}"


def renamed(path):
    """A saved result whose players have names that look like markup."""
    data = dict(read_json(RELEASED / path))
    size = len(data["game"]["sees"])
    data["game"]["players"] = [f"{NAMES[2]}{{}}{v}" for v in range(size)]
    return data


@pytest.mark.parametrize("name", ["tolls", "tolls-proper", "window-tallied", "balance", "shearer"])
def test_a_name_stays_text_in_an_argument(name):
    data = renamed(f"format-1/{name}.json")
    assert r"\input" not in export(data, format="latex")
    assert r"\input{x} $" not in export(data, format="markdown")


def test_a_command_is_typewritten():
    assert r"\fit{\texttt{hatsolver verify FILE}}" in export(solved(Game("K2", 2)), format="latex")


def test_only_our_own_prose_has_formulas():
    text = "".join(as_latex([Prose("v's p ≥ 1 for a {}", "v $x$ *b*")]))
    assert r"\(v\)'s \(p\)~\(\ge\)~1 for a v \$x\$ {*}b{*}" in text


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_it_compiles_and_fits_the_page(tmp_path):
    names = ("Nguyễn", "Phương Thảo", "Bartholomew", "Ștefan Đorđe", "Maximiliane", "Жанна 李")
    wide = saved(SightGraph(names, Game("K6", 2).sees), [2, 2, 2, 2, 2, 3], "sat")
    letters = [chr(code) for code in (*range(0xA1, 0x250), *range(0x1E00, 0x1F00))]
    accents = " ".join([*letters, unicodedata.normalize("NFD", "ễ"), "x\u0323\u0304"])
    sources = [
        wide,
        solved(HOSTILE),
        renamed("format-1/tolls.json"),
        RELEASED / "format-1/rows.jsonl",
    ]
    first = "".join(as_latex([accents])).removesuffix(f"{END}\n")
    rest = (export(own, format="latex").partition(BEGIN)[2].partition(END)[0] for own in sources)
    (tmp_path / "paper.tex").write_text("".join([first, *rest, END]), "utf-8")
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stdout
    assert b"Overfull" not in done.stdout
