import csv
import io
import json

import networkx as nx
import pytest

from hatmodels.answers.verdicts import Verdict
from hatsolver import Game, InputError, Outcome
from hatsolver.answers.result import Result
from hatsolver.api.batch import rows_of
from hatsolver.batches.writing import Csv, JsonLines, TextTable

CLEAN = 'graph,colors,label,expected\nC4,3,Zoé,win\n"K3,3",4,b,lose\n'
AWKWARD_GRAPH6 = ["@", "C\\", "C|", "C`", "C^", "GeM{{_", "GAME__", "D{{", ":Fa@x^", "&B?o"]


@pytest.fixture
def read(tmp_path):
    def rows(content, number=False, **rules):
        path = tmp_path / "games"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(rows_of(path, None, rules, number))

    return rows


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "Hat games - May,,,\n,,,\n" + CLEAN + ",,,\n\n",
        "# made by hand\n" + CLEAN.replace("win\n", "win\n# more, to, come, here\n"),
        "# " + CLEAN,
        "```csv\n" + CLEAN.replace(",3,Z", ",3E+00,Z") + "```\n",
        "# a long preamble\n" * 50 + CLEAN,
        "sep=;\nGraph;Colours;Label;Expected verdict\nc4;3;Zoé;WIN\nk3,3;4;b;Loss\n",
        "graph\tq\tname\tverdict\nC4\t3.0\tZoé\twin\nK3,3\t4\tb\tlose",
        ' label , graph , colors , expected , notes\nZoé , C4 , 3 , win ,"a\nb"\nb, "K3,3" ,4,lose',
        '{"graph": "C4", "colors": 3, "label": "Zoé", "expected": "win"}\n\n'
        '{"Graph": "K3,3", "q": "4", "label": "b", "expected": "lose", "proper": null}\n',
        '[\n {"graph": "C4", "colors": 3, "label": "Zoé", "expected": "win"},\n'
        ' {"graph": "K3,3", "colors": 4, "label": "b", "expected": "lose"}\n]',
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, content):
    assert [(row.game, row.label, row.expected) for row in read(content)] == [
        (Game("C4", 3), "Zoé", "win"),
        (Game("K3,3", 4), "b", "lose"),
    ]


def test_a_list_has_names_codes_comments_and_a_sweep(read):
    rows = read(">>graph6<<Bw\n\n# squares\n  C4  # one\nK3,3\n", colors="2..3")
    assert [(row.line, row.game.size, row.game.colors[0]) for row in rows] == [
        *[(1, 3, 2), (1, 3, 3), (4, 4, 2), (4, 4, 3), (5, 6, 2), (5, 6, 3)]
    ]


def test_graph6_that_spells_a_name_is_still_graph6(read):
    (row,) = read("GeM{{_\n", colors=3)
    assert nx.utils.edges_equal(row.game.graph().edges, nx.from_graph6_bytes(b"GeM{{_").edges)


@pytest.mark.parametrize("writer", [Csv(number=False), JsonLines()])
def test_what_a_batch_writes_reads_back_whole(read, writer):
    rows = read("\n".join(AWKWARD_GRAPH6), colors=3)
    rows += read(
        "graph;colors;guesses;rules;supply;label\n"
        "K3;2,3,6;1 2 1;proper;;=1+1\n"
        "line3;red,blue;;in turn, goal=all;;'@x\n"
        'K3;;;none-wrong;black=3,white=2;"two\nlines"\n'
        "K3;4;;distinct at-least:2;;-\n"
    )
    outcomes = [Outcome(**vars(row), result=Result(row.game, Verdict.UNKNOWN)) for row in rows]
    text = "\n".join([writer.heading() or "", *map(writer.line, outcomes)])
    assert [row.input for row in rows[: len(AWKWARD_GRAPH6)]] == AWKWARD_GRAPH6
    assert [(r.input, r.label, r.game) for r in read(text)] == [
        (r.input, r.label, r.game) for r in rows
    ]
    assert all(each.input in TextTable(number=False).line(each) for each in outcomes)


def test_a_second_column_for_a_field_must_agree(read):
    rows = read("game,graph6,graph,colors,q\nring,Cl,C4,3,3.0\n,Bw,C4,3,\n,Cl,C4,3,4\n")
    assert rows[0].game == Game("C4", 3)
    assert [row.error.partition(":")[0] for row in rows[1:]] == [
        *["graph is given twice", "colors is given twice"]
    ]


def test_a_column_of_notes_gets_one_notice(read, caplog):
    rows = read("graph,author,note,note\nC4,Ann,a,b\nK3,proper,,\nK4,Bob,proper,\n", colors=3)
    assert [bool(row.error) for row in rows] == [False, True, False]
    assert caplog.messages == ["ignoring 'author'"]


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        ('[\n {"graph": "C4"},\n\n {"graph":\n "K3"}\n]', [2, 4]),
        ('{\n "graph": "C4"\n}\n{\n "graph": "K3"\n}\n', [1, 4]),
        (json.dumps([{"graph": "C4"}, {"graph": "K3"}], indent=2), [2, 5]),
        ('```json\n{"graph": "C4"}\n```\n', [2]),
        ('# mine\n[{"graph": "C4"}, "K3"]\n', [2, 2]),
        ('{"nodes": [\n{"id": 0},\n{"id": 1}\n], "links": []}', [1]),
    ],
)
def test_a_json_value_may_take_several_lines(read, content, lines):
    assert [(row.line, row.error) for row in read(content, colors=3)] == [(n, None) for n in lines]


def test_a_broken_first_line_of_json_costs_only_itself(read):
    rows = read('{"graph": "C4"\n{"graph": "K3"}\n', colors=3)
    assert [row.game for row in rows] == [None, Game("K3", 3)]


def test_a_label_is_no_comment(read):
    rows = read("label,graph\n#1,C4\n% done,K3\n# later,K4\n", colors=3)
    assert [row.label for row in rows] == ["#1", "% done"]


def test_no_csv_cell_is_a_formula():
    text = Csv(number=False).line(Outcome(1, "@", "=cmd()", error="-1 is bad"))
    assert not any(cell.startswith(tuple("=@+-")) for cell in next(csv.reader(io.StringIO(text))))


def test_a_row_overrides_the_options(read):
    rows = read("graph,colors,proper,supply\nK3,,,\nK3,2,no,\nK3,,no,2 2\n", colors=5, proper=True)
    assert [row.game for row in rows] == [
        Game("K3", 5, proper=True),
        Game("K3", 2),
        Game("K3", supply=[2, 2]),
    ]


def test_json_rows_take_lists_and_objects(read):
    row = {"graph": [["a", "b"]], "supply": {"x": 1, "y": 2}, "rules": {"in_turn": True}}
    assert read(json.dumps(row))[0].game == Game("a-b", supply={"x": 1, "y": 2}, in_turn=True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("C!,3,,", "graph6 cannot hold"),
        (",3,,", "the graph is empty"),
        ("C4,three,,", "not a whole number"),
        ("C4,,,", "needs colors"),
        ("C4,5..2,,", "a sweep goes upward"),
        ("K3,3,3,proper,win", "put quotes"),
        ('"C4,3,,', "quotation mark"),
        ("C4,3,propper,", "rules: 'propper'"),
        ("C4,3,all,", "goal=all"),
        ("C4,3,,maybe", "not win or lose"),
    ],
)
def test_a_bad_row_costs_only_itself(read, line, cause):
    rows = read(f'graph,colors,rules,expected\nK2,2,,\n{line}\n"K3,3",3,,\nK3,3,,\n')
    assert [(row.line, row.game is None) for row in rows] == [
        *[(2, False), (3, True), (4, False), (5, False)]
    ]
    assert cause in rows[1].error


@pytest.mark.parametrize(
    ("content", "rules", "cause"),
    [
        ("", {"colors": 3}, "has no games"),
        ("C4\n", {}, "-q 3"),
        ("# guesses: 2\nC4\n", {"colors": 3}, "states a rule"),
        ("C4\nK3\n# proper\nK4\n", {"colors": 3}, "line 3: the comment"),
        ("graph,colors\nC4,3\n# goal: all\nK4,3\n", {}, "line 3: the comment"),
        ("# guesses: 2\ngraph,colors\nC4,3\n", {}, "line 1: the comment"),
        ("C4\ngraph,colors\nK3,3\n", {}, "line 1: a graph above the header"),
        ('[\n{"graph": "C4"},\n{"graph":\nK3}]', {"colors": 3}, "line 4: not valid JSON"),
        ("graph,label\nC4,a\n", {}, "line 1: the header has no column 'colors'"),
        ("graph,colors,guessses\nC4,3,2\n", {}, "did you mean 'guesses'"),
        ("graph,colors,colors\nC4,3,2\n", {}, "given twice"),
        (b"PK\x03\x04\x14\0\0\0", {"colors": 3}, "is not text"),
        ("C4\n", {"colors": "0"}, "colors must be"),
        ("C4\n", {"colors": 3, "goal": "most"}, "goal 'most'"),
    ],
)
def test_a_fault_of_every_row_is_one_message(read, content, rules, cause):
    with pytest.raises(InputError, match=cause):
        read(content, **rules)


def test_the_atlas_has_every_connected_graph():
    rows = list(rows_of(None, 6, {"colors": 3}, number=False))
    assert len(rows) == 1 + 1 + 2 + 6 + 21 + 112
    assert all(Game(row.input, 3) == row.game for row in rows)
