"""Real Lean, for the tests of this folder."""

import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import pytest
from patience import PATIENCE

from hatsolver.exports.lean.document import document
from hatsolver.exports.lean.source import lemma_file
from hatsolver.exports.saved import Saved
from hatsolver.files.syntax import read_json
from hatsolver.saving.refutations import held
from hatsolver.saving.results import to_json

LEMMAS = files("hatsolver.exports.lean") / "lemmas"
STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}


@dataclass(frozen=True)
class Checked:
    """What Lean says of a file."""

    status: int
    output: str

    @property
    def axioms(self):
        return set(re.findall(r"[\w.]+", self.output.partition("'result' depends on axioms:")[2]))

    @property
    def proved(self):
        """Lean says nothing but that `result` rests on the standard axioms."""
        alone = self.output.startswith("'result' depends") and self.output.count("]") == 1
        return self.status == 0 and alone and self.axioms <= STANDARD_AXIOMS

    @property
    def proved_natively(self):
        others = self.axioms - STANDARD_AXIOMS
        return self.status == 0 and others and all("native_decide" in name for name in others)

    @property
    def refused(self):
        return self.status != 0 and "sorryAx" in self.axioms


class Lean:
    """A lemma file is compiled when it is first imported, and shared by all test processes."""

    def __init__(self, folder, compiled):
        self._folder, self._compiled = folder, compiled

    def check(self, text):
        for name in re.findall(r"^import (\w+)$", text, re.MULTILINE):
            self._compile(name)
        (self._folder / "Result.lean").write_text(text, "utf-8")
        return self._run(self._folder, "Result.lean")

    @staticmethod
    def text(source, native=False):
        """The export of a result, a file or a `Claim`, with imports in place of the lemmas."""
        if isinstance(source, Path):
            source = Saved(read_json(source), source.parent, source.name).checked()
        elif not hasattr(source, "any_colors"):
            source = Saved(to_json(source, held), Path(), "the result").checked()
        return Lean.with_imports(document(source, native=native))

    @staticmethod
    def with_imports(text):
        for path in sorted(LEMMAS.iterdir()):
            if (body := lemma_file(path.stem)[1]) in text:
                text = f"import {path.stem}\n{text.replace(body, '')}"
        return text

    def _compile(self, name):
        output = self._compiled / f"{name}.olean"
        if "." in name or output.exists():
            return
        for needed in lemma_file(name)[0]:
            self._compile(needed)
        # SQLite has a lock that works between processes on every system.
        with closing(sqlite3.connect(output.with_suffix(".lock"), timeout=PATIENCE)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            if not output.exists():
                assert self._run(LEMMAS, "-o", output, f"{name}.lean") == Checked(0, "")

    def _run(self, folder, *arguments):
        done = subprocess.run(
            ["lean", "--threads=1", "-DautoImplicit=false", *arguments],
            cwd=folder,
            env=os.environ | {"LEAN_PATH": str(self._compiled)},
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )
        return Checked(done.returncode, done.stdout + done.stderr)


@pytest.fixture(scope="session")
def lean(tmp_path_factory):
    if shutil.which("lean") is None:
        pytest.skip("needs Lean 4 on the PATH; docs/lean.md says how to install it")
    own = tmp_path_factory.getbasetemp()
    compiled = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "lemmas"
    compiled.mkdir(exist_ok=True)
    return Lean(tmp_path_factory.mktemp("lean"), compiled)
