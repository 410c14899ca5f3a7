"""Rebuild the census: search, ship the certificates, and write the table and its page.

    python benchmarks/census.py STORE             all of it, from an empty store or where it stopped
    python benchmarks/census.py STORE --shipped   the same, beginning with the shipped answers
    python benchmarks/census.py                   only the names, the marks and the page

A part is written only if no row of it gets worse.
"""

import argparse
import csv
import re
import shlex
import shutil
from collections import Counter
from itertools import combinations_with_replacement, product
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx
from core import name_of
from publishing import copy_answers, publish
from settling import settle

from hatmodels.graphs import families
from hatsolver import Game, solve
from hatsolver.search.table import FINDERS, REFUTERS, SEARCHES
from hatsolver.small_graphs.table import row_of

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "census.md"
CSV = ROOT / "solver" / "hatsolver" / "small_graphs" / "census.csv"
LEAN_CHECKS = ROOT / "results" / "lean.csv"  # from lean.py
# Each part's store in results/, and the bytes for its proofs: with the indexes, under 45 MB.
ROOM = {"tournaments": 300_000, "census": 27_500_000, "census-7": 7_000_000, "proper-6": 2_000_000}
PALEY_7 = nx.DiGraph((v, (v + square) % 7) for v in range(7) for square in (1, 2, 4))
MOST_VERTICES = 8
QUICK_SECONDS = 10
LOSS_COLUMNS = "high", "loss_method", "loss_included", "command"


def games_of(part):
    def connected(*sizes, proper=False):
        graphs = (graph for graph in nx.graph_atlas_g() if len(graph) in sizes)
        return [Game(graph, 1, proper=proper) for graph in graphs if nx.is_connected(graph)]

    if part == "tournaments":
        games = [Game(graph, 1) for graph in (*tournaments(6), PALEY_7)]
    elif part == "census":
        games = connected(*range(1, 7)) + connected(*range(1, 6), proper=True)
    else:
        games = connected(7) if part == "census-7" else connected(6, proper=True)
    return [Game(name_of(game), 1, proper=game.proper) for game in games]


def tournaments(most):
    """One of each kind with 2 to so many vertices. Each is a smaller one and a new vertex."""
    layer = [nx.empty_graph(1, nx.DiGraph)]
    for new in range(1, most):
        smaller, layer = layer, []
        for graph, turned in product(smaller, product([False, True], repeat=new)):
            larger = graph.copy()
            larger.add_edges_from((v, new) if turned[v] else (new, v) for v in range(new))
            if not any(nx.is_isomorphic(larger, other) for other in layer):
                layer.append(larger)
        yield from layer


def rebuild(part, older, options):
    """Its rows. Their certificates are published."""
    settings = {"store": options.store, "scheduler": options.scheduler}
    games = games_of(part)
    if part == "tournaments":
        solve(games[-1].replace(colors=4), field=True, certify=True, store=options.store)
    numbers = settle(games, options.rounds, **settings)
    pairs = [(n, older.get((name_of(n.game), yes_or_no(n.game.proper)))) for n in numbers]
    if worse := sum(is_worse(number, old) for number, old in pairs):
        print(f"{part}: {worse} rows are worse than the shipped ones. Try more --rounds.")
        return []
    ends = [number.low_result for number in numbers]
    ends += [number.high_result for number, old in pairs if not unshipped_loss(number, old)]
    kept = publish(ends, ROOT / "results" / part, ROOM[part])
    rows = [new_row(number, f"results/{part}", kept) for number in numbers]
    with_shorter_commands(rows, numbers, part)
    for row, (number, old) in zip(rows, pairs, strict=True):
        row.update(unshipped_loss(number, old))
        if part == "tournaments":  # the census lacks what is left without an arc
            row["minimal"] = yes_or_no(needs_each_arc(number.low_result.game, settings))
    return rows


def unshipped_loss(number, row):
    """The columns of a lower end that the row has already, by a proof too long to ship."""
    is_lower = row and int(row["high"]) < number.high
    return {column: row[column] for column in LOSS_COLUMNS} if is_lower else {}


def is_worse(number, row):
    """Than what the row's shipped certificates prove."""
    if not row or not row["certificates"]:
        return False
    has_lost_a_loss = row["loss_included"] == "yes" and number.high > int(row["high"])
    return number.low < int(row["low"]) or has_lost_a_loss


def needs_each_arc(game, settings):
    graph = game.digraph()
    rests = (nx.DiGraph(nx.restricted_view(graph, [], [arc])) for arc in graph.edges)
    results = (solve(Game(rest, game.colors), certify=True, **settings) for rest in rests)
    return all(result.verdict == "lose" for result in results)


def with_shorter_commands(rows, numbers, part):
    """A loss that is not shipped may follow from one that is. If not, only its own method runs."""
    left = [(row, n.high_result.game) for row, n in zip(rows, numbers, strict=True)]
    left = [(row, game) for row, game in left if row["loss_included"] == "no"]
    for row, game in left:
        row["command"] = by_its_method(game, row["loss_method"])
    for name in (part, "census"):
        left = [(row, game) for row, game in left if "--store" not in row["command"]]
        with TemporaryDirectory() as scratch:
            copy = shutil.copytree(ROOT / "results" / name, Path(scratch, name))
            for row, game in left:
                found = solve(game, certify=True, without=SEARCHES, store=copy, time_limit=60)
                if found.verdict == "lose":
                    again = command("solve", game, "-q", str(game.colors[0]), "--store", "mine")
                    row["command"] = f"cp -r results/{name} mine && {again}"


def by_its_method(game, method):
    """On one core, the search takes the same course on any machine."""
    suited = (each for each in (*FINDERS, *REFUTERS) if not each.lacks(game))
    others = {each.name for each in suited if each.weight(game, None)} - {*method.split("+"), "sat"}
    without = ",".join(sorted(others))
    return command("solve", game, "-q", str(game.colors[0]), "--workers", "1", "--without", without)


def command(name, game, *options):
    rules = ["--proper"] * game.proper
    return shlex.join(["hatsolver", name, name_of(game), *rules, "--certify", *options])


def new_row(number, place, kept):
    win, loss = number.low_result, number.high_result
    game = win.game
    # An answer that another graph's gave may take longer by itself.
    is_long = any(
        end.seconds > QUICK_SECONDS or "monotonicity" in end.method for end in (win, loss)
    )
    return {
        "graph6": name_of(game),
        "proper": yes_or_no(game.proper),
        "vertices": game.size,
        "edges": game.graph().number_of_edges(),
        "low": number.low,
        "high": number.high,
        "win_method": win.method,
        "loss_method": loss.method,
        "certificates": place,
        "loss_included": yes_or_no(loss.game in kept),
        "command": command("number", game, *["--time-limit", "900"] * is_long),
    }


def yes_or_no(flag):
    return "yes" if flag else "no"


def is_oriented(row):
    return row["graph6"].startswith("&")


def family_names(most):
    """Names that the commands take, of graphs with up to so many vertices and some larger ones."""
    sizes = range(1, most + 1)
    for letter, least in (("K", 1), ("C", 3), ("P", 2), ("W", 3)):
        yield from (f"{letter}{size}" for size in sizes if size >= least)
    yield from (f"K{size}-e" for size in sizes if size >= 4)
    yield from families.NAMED
    yield from ("Wd3,2", "Wd3,3", "Wd4,2")
    yield from (f"B{spine},{pages}" for spine in sizes[1:] for pages in sizes[1:])
    for sides in sizes[1:]:
        for parts in combinations_with_replacement(sizes, sides):
            if sides < sum(parts) <= most:
                yield "K" + ",".join(map(str, parts))


def graph_of(name):
    return Game(name, colors=1).graph()


def with_names(rows):
    """Each row with the names of the graphs that are isomorphic to its own."""
    named = {name: graph_of(name) for name in family_names(MOST_VERTICES)}
    for row in rows:
        if is_oriented(row):
            yield row | {"names": ""}
            continue
        graph = graph_of(row["graph6"])
        yield row | {"names": " ".join(n for n in named if nx.is_isomorphic(named[n], graph))}


def with_lean_marks(rows):
    """Each row with how Lean has checked its two ends: `kernel`, `native` or `no`."""
    checks = {
        (own["deals"], own["graph6"], int(own["colors"]), own["verdict"]): own["checked"]
        for own in read_csv(LEAN_CHECKS)
    }
    for row in rows:
        graph = "proper" if row["proper"] == "yes" else "all", row["graph6"]
        yield row | {
            "win_in_lean": checks.get((*graph, int(row["low"]), "win"), "no"),
            "loss_in_lean": checks.get((*graph, int(row["high"]) + 1, "lose"), "no"),
        }


def with_minimality(rows):
    """A graph has the greatest hat number of its components, and taking an edge away never helps.

    So a connected graph is minimal if all that is left without any one edge loses.
    """
    highs = {(row["graph6"], row["proper"]): int(row["high"]) for row in rows}

    def loses(part, row):
        known = row_of(Game(part, 1, proper=row["proper"] == "yes"))  # only to find its graph6
        return known is not None and highs[known.graph6, row["proper"]] < int(row["low"])

    for row in rows:
        if is_oriented(row):  # the census lacks what is left, so its search has said
            yield row
            continue
        graph = graph_of(row["graph6"])
        rests = (nx.restricted_view(graph, [], [edge]) for edge in graph.edges)
        parts = (rest.subgraph(own) for rest in rests for own in nx.connected_components(rest))
        yield row | {"minimal": yes_or_no(all(loses(part, row) for part in parts))}


def hat_number(row):
    low, high = str(row["low"]), str(row["high"])
    return low if low == high else f"**{low} to {high}**"


def summary(rows):
    """For each size and hat number, how many graphs have it."""
    counts = Counter((int(row["vertices"]), hat_number(row)) for row in rows)
    numbers = sorted({number for _, number in counts}, key=lambda number: number.strip("*"))
    sizes = sorted({size for size, _ in counts})
    lines = ([number, *(str(counts[size, number] or "") for size in sizes)] for number in numbers)
    return ["hat number", *map(str, sizes)], lines


def table_of_names(rows):
    numbers = {(row["graph6"], row["proper"]): hat_number(row) for row in rows}
    lines = (
        [
            " = ".join(row["names"].split()),
            hat_number(row),
            numbers.get((row["graph6"], "yes"), ""),
        ]
        for row in rows
        if row["proper"] == "no" and row["names"]
    )
    return ["names", "all deals", "proper deals"], lines


def write_page(rows):
    """Each table takes the place of the one whose first heading is the same."""
    text = PAGE.read_text("utf-8")
    rows = [row for row in rows if not is_oriented(row)]
    complete = [row for row in rows if row["proper"] == "no" and int(row["vertices"]) in range(8)]
    for header, lines in (summary(complete), table_of_names(rows)):
        new = "\n".join(f"| {' | '.join(own)} |" for own in (header, ["---"] * len(header), *lines))
        text = re.sub(rf"^\| {header[0]} \|.*(\n\|.*)*", new, text, count=1, flags=re.M)
    PAGE.write_text(text, "utf-8")


def read_csv(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("store", nargs="?")
    parser.add_argument("--shipped", action="store_true", help="copy their answers in first")
    parser.add_argument("--parts", nargs="+", choices=ROOM, default=list(ROOM))
    parser.add_argument("--rounds", type=int, default=4, help="each has 4 times the time a game")
    parser.add_argument("--scheduler", help="the address of a Dask cluster")
    options = parser.parse_args()
    rows = {(row["graph6"], row["proper"]): row for row in read_csv(CSV)}
    columns = list(next(iter(rows.values())))
    for part in options.parts if options.store else [None]:
        if part and options.shipped:
            copy_answers(ROOT / "results" / part, options.store)
        found = rebuild(part, rows, options) if part else []
        rows |= {(row["graph6"], row["proper"]): row for row in found}
        marked = list(with_lean_marks(with_names(with_minimality(list(rows.values())))))
        with CSV.open("w", newline="") as file:
            writer = csv.DictWriter(file, columns, lineterminator="\n")
            writer.writeheader()
            writer.writerows(marked)
        write_page(marked)


if __name__ == "__main__":
    main()
