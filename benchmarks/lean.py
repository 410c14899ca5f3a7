"""Export results to Lean, and check them, with the time and memory that each takes.

    python benchmarks/lean.py games     some well-known games, each as the one file that users get
    python benchmarks/lean.py census    both ends of each row, into results/lean.csv

For the census the lemma files are compiled once, and each result imports them. It goes on where it
stopped, and with --folder it need not compile them again. Delete results/lean.csv to start afresh,
and run census.py afterwards to mark the rows.
`lean` must be on the PATH. It needs a POSIX system, for the figures of a child process.
"""

import argparse
import csv
import os
import re
import shutil
import subprocess
import time
from contextlib import closing
from dataclasses import dataclass
from graphlib import TopologicalSorter
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import hatsolver
from hatmodels.graphs.graph import SightGraph
from hatsolver import Game
from hatsolver.exports.lean.document import document
from hatsolver.exports.lean.source import NotExportableError, lemma_file
from hatsolver.exports.saved import Saved
from hatsolver.files.syntax import read_json
from hatsolver.saving import graph6
from hatsolver.store.index import Store

ROOT = Path(__file__).parents[1]
CSV = ROOT / "results" / "lean.csv"
CENSUS = ROOT / "results" / "census"
STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
# A saved result, or a game to solve.
GAMES = {
    "C5/3": Game("C5", 3),
    "K3,3/4": Game("K3,3", 4),
    "K4,4/4": ROOT / "results" / "K4,4-4-colors.json",
    "K4,4/5": ROOT / "results" / "K4,4-5-colors.json",
    "W5/5": Game("W5", 5),
    "K40/40": Game("K40", 40),
    "K3,27/4": Game("K3,27", 4),
}
FIGURES = ["checked", "export_seconds", "lean_seconds", "lean_megabytes", "file_kilobytes"]


@dataclass
class Run:
    output: str
    seconds: float  # of the processor
    megabytes: int


def run_lean(folder, *arguments):
    command, environment = (
        ["lean", "--threads=1", *arguments],
        os.environ | {"LEAN_PATH": str(folder)},
    )
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as child:
        output = child.stdout.read().decode()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = status
    if status:
        raise SystemExit(f"lean rejects {arguments[-1]}:\n{output[:3000]}")
    return Run(output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024)


def compile_lemmas(folder):
    """Those that have changed since they were last compiled here, and all that import them."""
    sources = {path.stem: path for path in (files("hatsolver.exports.lean") / "lemmas").iterdir()}
    needs, compiled = {name: lemma_file(name)[0] for name in sources}, set()
    for name in filter(sources.__contains__, TopologicalSorter(needs).static_order()):
        copy, output = folder / f"{name}.lean", folder / f"{name}.olean"
        is_old = not output.exists() or copy.read_bytes() != sources[name].read_bytes()
        if is_old or compiled.intersection(needs[name]):
            output.unlink(missing_ok=True)
            run_lean(folder, "-o", output.name, shutil.copy(sources[name], copy).name)
            compiled.add(name)


def with_imports(text):
    """An export that imports its lemma files. Many results are checked sooner that way."""
    for path in sorted((files("hatsolver.exports.lean") / "lemmas").iterdir()):
        if (body := lemma_file(path.stem)[1]) in text:
            text = f"import {path.stem}\n{text.replace(body, '')}"
    return text


def figures_of(saved, folder, *, whole, native):
    """With `native`, only a long proof is left to compiled code. `checked` says if one was."""
    claim, start = saved.checked(), time.process_time()
    try:
        text = document(claim, native=native)
    except NotExportableError as refusal:
        print(f"  {refusal}")
        return ["no", round(time.process_time() - start, 1), "", "", ""]
    exported = time.process_time() - start
    (folder / "Result.lean").write_text(text if whole else with_imports(text), "utf-8")
    run = run_lean(folder, "Result.lean")
    axioms = set(re.findall(r"[\w.]+", run.output.partition("'result' depends on axioms:")[2]))
    others = axioms - STANDARD_AXIOMS
    if not axioms or not all(native and "native_decide" in name for name in others):
        raise SystemExit(f"{saved.name} rests on other axioms:\n{run.output[:3000]}")
    how = "native" if others else "kernel"
    return [how, round(exported, 1), round(run.seconds, 1), run.megabytes, len(text) // 1000]


def check_games(folder, wanted):
    """With the standard axioms if it can be exported so, and else with `--native`."""
    print("game", *FIGURES, sep="\t")
    for name, source in GAMES.items():
        if wanted and name not in wanted:
            continue
        path = folder / f"{name.replace('/', '-')}.json" if isinstance(source, Game) else source
        if not path.exists():
            hatsolver.save(hatsolver.solve(source, certify=True, time_limit=900), path)
        saved = Saved(read_json(path), path.parent, name)
        for native in (False, True):
            if (figures := figures_of(saved, folder, whole=True, native=native))[0] != "no":
                break
        print(name, *figures, sep="\t", flush=True)


def check_census(folder, results, wanted, seconds):
    header = ["deals", "graph6", "colors", "verdict", *FIGURES]
    rows = list(csv.reader(CSV.read_text("utf-8").splitlines()))[1:] if CSV.exists() else []
    done = {tuple(row[:4]): row for row in rows}
    compile_lemmas(folder)
    deadline = time.monotonic() + seconds
    shutil.rmtree(folder / "census", ignore_errors=True)
    copy = shutil.copytree(results, folder / "census")
    with closing(Store(copy, create=False)) as store:
        for entry in store.entries():
            saved = Saved(entry.data(), store.proofs, "the census")
            game = saved.game
            name = graph6.encode(SightGraph(game.players, game.sees))
            key = (
                "proper" if game.proper else "all",
                name,
                str(game.colors[0]),
                saved.data["verdict"],
            )
            if (name in wanted if wanted else key not in done) and time.monotonic() < deadline:
                done[key] = [*key, *figures_of(saved, folder, whole=False, native=True)]
                print(*done[key], sep="\t", flush=True)
                with CSV.open("w", newline="") as file:
                    ordered = [done[each] for each in sorted(done)]
                    csv.writer(file, lineterminator="\n").writerows([header, *ordered])


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=["games", "census"])
    parser.add_argument("only", nargs="*", help="just these games, or these graphs in graph6")
    parser.add_argument("--stop-after", type=float, default=1e9, help="seconds, for the census")
    parser.add_argument("--store", type=Path, default=CENSUS, help="with more of its results")
    parser.add_argument(
        "--folder", type=Path, help="where to work, and keep solved games and lemmas"
    )
    options = parser.parse_args()
    with TemporaryDirectory() as temporary:
        folder = (options.folder or Path(temporary)).resolve()
        folder.mkdir(exist_ok=True)
        if options.what == "games":
            check_games(folder, options.only)
        else:
            check_census(folder, options.store, options.only, options.stop_after)


if __name__ == "__main__":
    main()
