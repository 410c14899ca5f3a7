"""Find the hat numbers of the small graphs, and write the docs' table, drawings and certificates.

Answers that the store already has are used, so slow ones can be added to it beforehand.
Without a store nothing is searched: the names, the marks for Lean and the page are made again.
"""

import argparse
import csv
import shlex
import shutil
from contextlib import closing
from dataclasses import replace
from itertools import combinations, combinations_with_replacement, count, permutations
from math import cos, pi, sin
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx
from trimming import trimmed

from hatmodels import families, graph6
from hatmodels.graph import SightGraph
from hatsolver import Game, batch
from hatsolver.store.index import Store
from hatsolver.store.isomorphism import Outline

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "census.md"
CSV = PAGE.with_suffix(".csv")
DRAWINGS = ROOT / "docs" / "images" / "graphs"
CERTIFICATES = ROOT / "results" / "census"
LEAN_CHECKS = ROOT / "results" / "lean.csv"  # from lean.py
TABLES_BEGIN = "## Graphs with a name"
MOST_VERTICES = {"all": 6, "proper": 5}
MOST_PROOF_BYTES = 27_500_000  # in all, once trimmed
QUICK_SECONDS = 10


def proof_bytes(result):
    total = 0
    for proof in result.refutation.proofs() if result.refutation else ():
        with proof.open() as file:
            total += file.seek(0, 2)
    return total


def publish(results, folder=CERTIFICATES, room=MOST_PROOF_BYTES):
    """Keep all strategies, and the smallest refutations that fit. Returns the games kept."""
    shutil.rmtree(folder, ignore_errors=True)
    kept = set()
    with closing(Store(folder)) as store, TemporaryDirectory() as scratch:
        paths = (Path(scratch, str(number)) for number in count())
        for result in sorted(results, key=proof_bytes):
            if result.refutation:
                smaller = result.refutation.with_proofs(lambda proof: trimmed(proof, next(paths)))
                result = replace(result, refutation=smaller)
            if (room := room - proof_bytes(result)) < 0:
                break
            store.keep(Outline(result.game), result, "search", overwrite=True)
            kept.add(result.game)
        if store.failure:
            raise store.failure
    return kept


def row_of(number, kept):
    win, loss = number.low_result, number.high_result
    game = win.game
    name = graph6.encode(SightGraph(game.players, game.sees))
    command = ["hatsolver", "number", name, *(["--proper"] if game.proper else []), "--certify"]
    # An answer that another graph's gave may take longer by itself.
    if any(end.seconds > QUICK_SECONDS or "monotonicity" in end.method for end in (win, loss)):
        command += ["--time-limit", "900"]
    return {
        "deals": "proper" if game.proper else "all",
        "graph6": name,
        "vertices": game.size,
        "edges": sum(map(len, game.sees)) // 2,
        "low": number.low,
        "high": number.high,
        "win_method": win.method,
        "loss_method": loss.method,
        "loss_included": "yes" if loss.game in kept else "no",
        "command": shlex.join(command),
    }


def family_names(most):
    """Names that the commands take, of graphs with up to so many vertices and some larger ones."""
    sizes = range(1, most + 1)
    for letter, least in (("K", 1), ("C", 3), ("P", 2), ("W", 3)):
        yield from (f"{letter}{size}" for size in sizes if size >= least)
    yield from (f"K{size}-e" for size in sizes if size >= 4)
    yield from families.NAMED
    yield "Wd3,2"
    yield from (f"B{spine},{pages}" for spine in sizes[1:] for pages in sizes[1:])
    for sides in sizes[1:]:
        for parts in combinations_with_replacement(sizes, sides):
            if sides < sum(parts) <= most:
                yield "K" + ",".join(map(str, parts))


def graph_of(name):
    return Game(name, colors=1).graph()


def with_names(rows):
    """Each row with the names of the graphs that are isomorphic to its own."""
    named = {name: graph_of(name) for name in family_names(MOST_VERTICES["all"])}
    for row in rows:
        graph = graph_of(row["graph6"])
        yield row | {"names": " ".join(n for n in named if nx.is_isomorphic(named[n], graph))}


def with_lean_marks(rows):
    """Each row with how Lean has checked its two ends: `kernel`, `native` or `no`."""
    checks = {
        (own["deals"], own["graph6"], int(own["colors"]), own["verdict"]): own["checked"]
        for own in read_csv(LEAN_CHECKS)
    }
    for row in rows:
        graph = row["deals"], row["graph6"]
        yield row | {
            "win_in_lean": checks.get((*graph, int(row["low"]), "win"), "no"),
            "loss_in_lean": checks.get((*graph, int(row["high"]) + 1, "lose"), "no"),
        }


def drawing(game):
    """The players on a circle, in the order with the fewest crossings and the shortest edges."""
    edges = [(u, v) for v, seen in enumerate(game.sees) for u in seen if u < v]

    def clutter(place):
        chords = [sorted((place[u], place[v])) for u, v in edges]
        crossings = sum(a < c < b < d for (a, b), (c, d) in combinations(sorted(chords), 2))
        return crossings, sum(min(b - a, game.size - b + a) for a, b in chords)

    angles = (2 * pi * at / game.size for at in min(permutations(range(game.size)), key=clutter))
    points = [f"{24 + 19 * sin(angle):.0f} {24 - 19 * cos(angle):.0f}" for angle in angles]
    lines = "".join(f"M{points[u]}L{points[v]}" for u, v in edges)
    dots = "".join(f"M{point}h0" for point in points)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="48" height="48" stroke-linecap="round">'
        f'<path d="{lines}" stroke="#888" stroke-width="1.5"/>'
        f'<path d="{dots}" stroke="#2f7fd0" stroke-width="7"/></svg>\n'
    )


def code(text):
    """graph6 may hold a backtick or a bar."""
    text = text.replace("|", "\\|")
    return f"`` {text} ``" if "`" in text else f"`{text}`"


def hat_number(row):
    return str(row["low"]) if row["low"] == row["high"] else f"**{row['low']} to {row['high']}**"


def dagger(row):
    return " †" if row["loss_included"] == "no" else ""


def names_cell(row):
    return " = ".join(row["names"].split())


def table(header, lines):
    return [f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *lines)]


def table_of_names(rows):
    proper = {row["graph6"]: row for row in rows if row["deals"] == "proper"}
    lines = []
    for row in rows:
        if row["deals"] == "all" and row["names"]:
            both = (row, proper.get(row["graph6"]))
            numbers = [hat_number(each) + dagger(each) if each else "" for each in both]
            lines.append([names_cell(row), code(row["graph6"]), *numbers])
    return table(["names", "graph6", "all deals", "proper deals"], lines)


def table_of_graphs(rows, pictures):
    lines = (
        [
            code(row["graph6"]),
            f"![{row['edges']} edges](images/graphs/{pictures[row['graph6']]})",
            hat_number(row),
            row["win_method"],
            row["loss_method"] + dagger(row),
            f"{row['win_in_lean']}, {row['loss_in_lean']}",
            code(row["command"]),
            names_cell(row),
        ]
        for row in rows
    )
    header = ["graph6", "graph", "hat number", "win", "loss", "in Lean", "command", "names"]
    return table(header, lines)


def search(store, time_limit):
    """The rows, from the store or from new searches. Their certificates are published."""
    settings = {"number": True, "certify": True, "store": store, "time_limit": time_limit}
    numbers = [
        outcome.result
        for deals, most in MOST_VERTICES.items()
        for outcome in batch(atlas=most, proper=deals == "proper", **settings)
    ]
    kept = publish([end for each in numbers for end in (each.low_result, each.high_result)])
    return [row_of(number, kept) for number in numbers]


def read_csv(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def write_csv(rows, path=CSV):
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def write_page(rows):
    """The drawings, and the tables. The text above the tables stays as it is."""
    DRAWINGS.mkdir(exist_ok=True)
    graphs = dict.fromkeys(row["graph6"] for row in rows)
    pictures = {graph: f"{number:03}.svg" for number, graph in enumerate(graphs, start=1)}
    for graph, picture in pictures.items():
        (DRAWINGS / picture).write_text(drawing(Game(graph, colors=1)))
    text = PAGE.read_text("utf-8").partition(TABLES_BEGIN)[0].rstrip()
    lines = [text, "", TABLES_BEGIN, "", *table_of_names(rows)]
    for deals in MOST_VERTICES:
        own = [row for row in rows if row["deals"] == deals]
        lines += ["", f"## {deals.capitalize()} deals", "", *table_of_graphs(own, pictures)]
    PAGE.write_text("\n".join(lines) + "\n", "utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", nargs="?")
    parser.add_argument("--time-limit", type=float, default=60, help="seconds a graph")
    options = parser.parse_args()
    found = search(options.store, options.time_limit) if options.store else read_csv(CSV)
    rows = list(with_lean_marks(with_names(found)))
    write_csv(rows)
    write_page(rows)


if __name__ == "__main__":
    main()
