"""The published table says exactly what the certificates beside it prove."""

import csv
import json
import re
import shutil
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path

import networkx as nx
import pytest

from hatsolver import Game, solve, verify
from hatsolver.certificates.results import from_json
from hatsolver.search.portfolio import TECHNIQUES
from hatsolver.store.index import Store

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "census.md").read_text("utf-8")
with (ROOT / "docs" / "census.csv").open() as file:
    ROWS = list(csv.DictReader(file))
with (ROOT / "docs" / "census-7.csv").open() as file:
    ROWS_OF_7 = list(csv.DictReader(file))


def game_of(row, colors):
    return Game(row["graph6"], colors, proper=row["deals"] == "proper")


@pytest.fixture
def store(tmp_path):
    return shutil.copytree(ROOT / "results" / "census", tmp_path / "census")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["census", "census-7"])
def test_every_certificate_verifies(name, tmp_path):
    checked = verify(shutil.copytree(ROOT / "results" / name, tmp_path / name))
    assert checked.valid is True, checked.message


def test_the_results_stay_small():
    assert sum(path.stat().st_size for path in (ROOT / "results").rglob("*")) <= 40_000_000


@pytest.mark.parametrize(("name", "rows"), [("census", ROWS), ("census-7", ROWS_OF_7)])
def test_each_end_of_each_row_has_its_certificate(name, rows, tmp_path):
    store = shutil.copytree(ROOT / "results" / name, tmp_path / name)
    with closing(Store(store, create=False)) as opened:
        results = [from_json(entry.data(), opened.proofs) for entry in opened.entries()]
    claimed = {game_of(row, int(row["low"])): ("win", row["win_method"]) for row in rows}
    for row in rows:
        if row["loss_included"] == "yes":
            claimed[game_of(row, int(row["high"]) + 1)] = ("lose", row["loss_method"])
    assert {result.game: (result.verdict, result.method) for result in results} == claimed


@pytest.mark.parametrize(("deals", "most"), [("all", 7), ("proper", 5)])
def test_every_connected_graph_has_a_row(deals, most):
    graphs = [g for g in nx.graph_atlas_g() if 0 < len(g) <= most and nx.is_connected(g)]
    names = [nx.to_graph6_bytes(graph, header=False).decode().strip() for graph in graphs]
    assert [row["graph6"] for row in ROWS + ROWS_OF_7 if row["deals"] == deals] == names


def test_no_graph_on_seven_vertices_loses_where_one_with_less_wins():
    rows = [row for row in ROWS + ROWS_OF_7 if row["deals"] == "all"]
    graphs = [nx.from_graph6_bytes(row["graph6"].encode()) for row in rows]
    alike = defaultdict(list)
    for graph, row in zip(graphs, rows, strict=True):
        alike[tuple(sorted(degree for _, degree in graph.degree))].append((graph, row))
    for graph, row in zip(graphs, rows, strict=True):
        for edge in graph.edges:
            less = nx.Graph(nx.restricted_view(graph, [], [edge]))
            for other, own in alike[tuple(sorted(degree for _, degree in less.degree))]:
                if int(own["low"]) > int(row["high"]):
                    assert not nx.is_isomorphic(less, other), (row, own)


def test_the_summary_of_seven_vertices_counts_the_csv():
    cells = re.findall(r"^\| \**(\d)(?: to (\d))?\** \| (\d+) ", section("Seven vertices"), re.M)
    counted = Counter((row["low"], row["high"]) for row in ROWS_OF_7)
    assert {(low, high or low): int(count) for low, high, count in cells} == counted


def section(heading):
    return PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def test_the_page_agrees_with_the_csv():
    lines = [line.split(" | ") for line in PAGE.splitlines() if "images/graphs" in line]
    for row, cells in zip(ROWS, lines, strict=True):
        assert row["graph6"] in cells[0].replace("\\|", "|")
        assert {*cells[2].strip("*").split(" to ")} == {row["low"], row["high"]}
        assert cells[3:5] == [row["win_method"], row["loss_method"]]
        assert cells[5] == f"{row['win_in_lean']}, {row['loss_in_lean']}"
        assert cells[7].strip(" |") == row["names"].replace(" ", " = ")


def test_the_marks_for_lean_are_those_of_its_benchmark():
    with (ROOT / "results" / "lean.csv").open() as file:
        checks = {
            (game_of(own, int(own["colors"])), own["verdict"], own["checked"])
            for own in csv.DictReader(file)
        }
    marks = {(game_of(row, int(row["low"])), "win", row["win_in_lean"]) for row in ROWS}
    marks |= {(game_of(row, int(row["high"]) + 1), "lose", row["loss_in_lean"]) for row in ROWS}
    assert marks == checks


def test_each_name_is_that_of_its_graph():
    for row in ROWS:
        for name in row["names"].split():
            assert nx.is_isomorphic(Game(name, 2).graph(), game_of(row, 2).graph()), name


@pytest.mark.parametrize(
    ("name", "number"),
    [("K5", "5"), ("C6", "3"), ("W5", "4"), ("K3,3", "3"), ("house", "3"), ("K5-e", "4")],
)
def test_a_well_known_graph_can_be_looked_up(name, number):
    (row,) = (row for row in ROWS if row["deals"] == "all" and name in row["names"].split())
    lines = (line.strip("| ").split(" | ") for line in section("Graphs with a name").splitlines())
    (cells,) = (cells for cells in lines if name in cells[0].split(" = "))
    assert row["low"] == row["high"] == cells[2] == number


def test_each_row_of_the_long_tables_has_its_refutation_shipped():
    assert {row["loss_included"] for row in ROWS} == {"yes"}


def test_the_certificates_serve_only_when_given_as_a_store(store):
    game = Game("D]w", 4)
    assert solve(game, without=TECHNIQUES).verdict == "unknown"
    assert solve(game, without=TECHNIQUES, store=store).verdict == "lose"


@pytest.mark.parametrize(("colors", "verdict"), [(4, "win"), (5, "lose")])
def test_the_hat_number_of_k44_is_four(colors, verdict):
    path = ROOT / "results" / f"K4,4-{colors}-colors.json"
    checked = verify(path)
    assert (checked.valid, checked.game) == (True, Game("K4,4", colors))
    assert json.loads(path.read_text("utf-8"))["verdict"] == verdict
