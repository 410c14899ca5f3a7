"""Plain lines fit one form or are refused, and mean the same to `solve` and to `batch`.

In these texts a slash stands for a line break.
"""

import json
from pathlib import Path

import pytest
from graph_files import READERS, by_batch, by_solve, offered, sight

from hatmodels.graphs.graph_text import parse_graph
from hatmodels.limits import MAX_PLAYERS
from hatsolver import InputError
from hatsolver.api.batch import rows_of

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def file(tmp_path):
    def write(text):
        if (SAMPLES / text[:100]).is_file():
            return SAMPLES / text
        (tmp_path / "graph").write_text(text.replace("/", "\n") + "\n", encoding="utf-8")
        return tmp_path / "graph"

    return write


def typed(links):
    return sight(parse_graph(links))


def refusal(read, path, form=None):
    with pytest.raises(InputError) as caught:
        read(path, form)
    return str(caught.value)


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("0 1//1 2//2 0", "0-1-2-0"),
        ("2/1/3/4/#/1 2/2 3", "1-2-3,4"),
        ("a/b/c//a b/b c", "a-b-c"),
        ("source,target/a,b/b,c//c,d/d,a", "a-b-c-d-a"),
        ("from,to,color,label/a,b,red,x", "a-b"),
        (",source,target/0,a,b/1,b,c", "a-b-c"),
        ("player,neighbors/a,b c/b,a c/c,a b", "a-b-c-a"),
        ("player,sees/a,b;c/b,a/c,", "a-b,a:c"),
        ("player,sees1,sees2/a,b,c/b,a,/c,,", "a-b,a:c"),
        ('player,sees/1,"2,0"/2,1/0,1', "0-1-2"),
        ("a,b,Directed/b,c,Undirected", "a:b-c"),
        ("% sym unweighted/% 3 3 3/1 2/2 3/3 1", "1-2-3-1"),
        ("# Each player sees two others/# 3 colors/a b/# b d/b c/c a", "a-b-c-a"),
        ("# directed/a b/b a", "a-b"),
        ("a-b/b-c/d", "a-b-c,d"),
        ("Jo Ann - Bob/Bob - Cy", "Jo Ann-Bob-Cy"),
        ("from|to/a|b", "a-b"),
        ("hub 1/hub 2", "1-hub-2"),
        ("Jo Ann,Bob/Mary Lou", "Jo Ann-Bob,Mary Lou"),
        (",P1,P2,P3/P1,0,1,0/P2,1,0,1/P3,0,1,0", "P1-P2,P2-P3"),
        ("Ann: Mary Jo/Mary Jo: Ann, Bob/Bob: Mary Jo", "Ann-Mary Jo,Mary Jo-Bob"),
        ("P1/P2/P3/P1 P2/P2 P3", "P1-P2,P2-P3"),
        ("Cy/Ann Bob", "Ann-Bob,Cy"),
        ("{/ 0: [1, 3],/ 1: [2],/ 2: [3]/}", "0-1-2-3-0"),
        ("{'a': ['b', 'c'], 'b': ['a'], 'c': ['a']}", "b-a-c"),
        ("[/ [0, 1],/ [1, 2]/]", "0-1-2"),
        (",a,b/a,,1/b,1,", "a-b"),
        (",a,b,c/a,-,1,0/b,1,-,1/c,0,1,-", "a-b-c"),
        ("V1,V2,V3/0,1,1/1,0,0/1,0,0", "V2-V1-V3"),
        ("0 0 0/0 0 0/0 0 0", "B?"),
        ("# a ring, graph6/Cl", "C4"),
        ("Hat games - May/C4", "C4"),
        ("0 1/1 2/# 1 3/# 0 2/2 3/3 0", "0-1-2-3-0"),
        ("a b {}/c d {}/d e {}", "a-b,c-d-e"),
        ("Ann,Bob,2.5/Cy,Di,1/Di,Ed,1", "Ann-Bob,Cy-Di-Ed"),
        ("Graph({{1,2},{2,3}})", "1-2-3"),
        ("a-b,c,d", "a-b,c,d"),
    ],
)
def test_an_ordinary_text(file, read, text, links):
    assert read(file(text)) == typed(links)


@pytest.mark.parametrize(
    ("text", "graphs"),
    [
        ("two-graphs.lst", ["1-2-3-4-1", "1-2-3-1"]),
        ("0 1/1 2//0 1/0 2", ["0-1-2", "1-0-2"]),
        ("0 1/1 2/# the next/0 1/0 2", ["0-1-2", "1-0-2"]),
        ("Graph 1/0 1/1 2//Graph 2/0 1/0 2", ["0-1-2", "1-0-2"]),
        ("player,sees/a,b/b,c/player,sees/x,y", ["a:b:c", "x:y"]),
        ("0 1 1/1 0 1/1 1 0//0 1/1 0", ["K3", "K2"]),
        ("Graph 1/011/101/110//Graph 2/010/101/010", ["K3", "P3"]),
        ("3/011/101/110/2/01/10", ["K3", "K2"]),
        ("3 3/0 1/1 2/0 2/4 4/0 1/1 2/2 3/3 0", ["K3", "C4"]),
        ("4 4/0 1  0 3  1 2  2 3/3 3/0 1  0 2  1 2", ["C4", "K3"]),
        ("2 0//2 1/0 1", ["A?", "K2"]),
        ("c one/p edge 3 2/e 1 2/e 2 3/c two/p edge 2 1/e 1 2", ["1-2-3", "1-2"]),
        ("a-b,b-c,c-a/a-b,b-c", ["a-b-c-a", "a-b-c"]),
        ("C4/a-b", ["C4", "a-b"]),
        ('["C4", "K3"]', ["C4", "K3"]),
        ("name,colors/C4,3/K3,3", ["C4", "K3"]),
        ("*Vertices 2/*Edges/1 2/*Vertices 2/*Arcs/1 2", ["1-2", "1:2"]),
        ("graph [ node [ id 0 ] ]/graph [ node [ id 0 ] node [ id 1 ] ]", ["K1", "A?"]),
    ],
)
def test_several_graphs_are_several_games(file, text, graphs):
    rows = rows_of(file(text), None, {"colors": 3}, False)
    assert [sight(row.game) for row in rows] == list(map(typed, graphs))
    assert "'hatsolver batch' takes" in refusal(by_solve, file(text))


def test_no_option_merges_several_graphs(file):
    for text, form in [("two-graphs.lst", "adjacency-list"), ("0 1/1 2//0 1/0 2", "arcs")]:
        assert "there are 2 graphs" in refusal(by_solve, file(text), form)


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("directed-triangle.tsv", {"arcs": "1:2:3:1"}),
        ("# a sees b/a b/b c", {"arcs": "a:b:c"}),
        ("# directed, from lower to upper/a b/b c", {"arcs": "a:b:c"}),
        ("# player sees/a b/b c", {"arcs": "a:b:c"}),
        ("a b/b c # one way", {"arcs": "a:b:c"}),
        ("# 3 2/1 2/2 3/# 4 3/1 3/3 4", {"edges": "1-2-3-1,3-4", "arcs": "1:2:3,1:3:4"}),
        ("DiGraph([(1,2),(2,3)])", {"arcs": "1:2:3"}),
        ("OutEdgeView([(0, 1), (1, 2)])", {"arcs": "0:1:2"}),
        ("Graph({[1,2],[2,3]})", {"arcs": "1:2:3"}),
        ("bob,mary-jane,friend/mary-jane,eve,foe", {"links": "bob,mary-jane,friend,eve,foe"}),
        ("a-b,5/b-c,7", {"links": "a-b-c,5,7"}),
        ("Triangle/a-b/b-c/c-a", {"links": "Triangle,a-b-c-a"}),
        ("0 1/1 2//3 4/4 5", {"edges": "0-1-2,3-4-5", "arcs": "0:1:2,3:4:5"}),
        ("# rim/0 1/1 2/# spokes/3 0/3 1", {"edges": "0-1-2,0-3-1", "arcs": "0:1:2,3:0,3:1"}),
        (
            "{0: [1, 2], 1: [2], 2: []}",
            {"adjacency-list": "K3", "directed-adjacency-list": "line3"},
        ),
    ],
)
def test_a_question_offers_just_what_the_text_could_mean(file, read, text, meanings):
    assert offered(refusal(read, file(text))) == list(meanings)
    for form, links in meanings.items():
        assert read(file(text), form) == typed(links)


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(
    "text",
    [
        "bob jean-luc/mary-jane",
        "mary-jane,bob",
        "P1-P2/P3",
        "Ann-Bob/Cy",
    ],
)
def test_names_that_look_like_links_or_graphs_are_questioned(file, read, text):
    assert offered(refusal(read, file(text)))


@pytest.mark.parametrize("read", READERS)
def test_a_name_with_a_hyphen_that_comes_again_is_no_list_of_links(file, read):
    assert read(file("jean-luc mary-jane/bob jean-luc"))["jean-luc"] == {"mary-jane", "bob"}
    assert read(file("mary-jane: bob/bob: mary-jane"))["bob"] == {"mary-jane"}


def test_lines_of_links_may_be_one_graph_or_several(file):
    path = file("a-b-c/c-d-a")
    assert offered(refusal(by_batch, path)) == ["links", "graph6"]
    assert by_batch(path, "links") == typed("a-b-c-d-a")
    rows = rows_of(path, None, {"colors": 3}, False, "graph6")
    assert [sight(row.game) for row in rows] == [typed("a-b-c"), typed("c-d-a")]


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("square-listg-upper.txt", "half a matrix"),
        ("square.lgl", "seems to be LGL"),
        ("# 0/1 5/3 5/# 1/2 7", "LGL|another graph|count players"),
        ("% bip unweighted/1 2/1 3", "KONECT"),
        ("4 4/2 4/1 3/2 4/1 3", "METIS"),
        ("p sp 3 2/a 1 2 5/a 2 3 1", "'p sp 3 2' does not count"),
        ("Ann/Bob/Dora", "no line joins two players"),
        ("1/2/3", "no line joins two players"),
        ("player,sees/Ann,/Bob,", "no line joins two players"),
        ("# Nodes: 5 Edges: 2/0 1/1 2", "seems to count players, but 3 are listed"),
        ("% sym/% 2 5 5/1 2/2 3", "seems to count players"),
        ("# isolated: d/a b/b c", "a player who is not listed"),
        ("# weight source target/5 0 1/5 1 2", "seems to be the header"),
        ("# guesses: 2/a b/b c", "states a rule"),
        ("# undirected/0 1 1/0 0 1/0 0 0", "not symmetric"),
        ("c directed/p edge 3 2/e 1 2/e 2 3", "sight goes one way"),
        ("source,target/a,b/b,c//a,b/a,c", "line 5: does another graph begin here"),
        ("graph,source,target/1,a,b/2,a,c", "several graphs"),
        ("source,target,visible/a,b,1/b,c,0", "there is no edge"),
        ("source,target,type/a,b,one-way", "'one-way' under 'type'"),
        ("player1 player2/player2 player3", "a heading, or a player"),
        ("0 1/1 2/END", "'END' would be one player"),
        ("a-b/b-c/c d", "'c d' would be one player"),
        ("My graph/a-b/b-c", "'My graph' would be one player"),
        ("a-b 5/b-c 7", "nothing but links"),
        ("a-b b-c", "commas between"),
        ("C4 3/C5 3", "a player, or a value"),
        ("Edges: 0 1/1 2", "line 1: what is"),
        ("0 1 {'type': 'directed'}", "attribute 'directed'"),
        ("a:b,c/b:c", "'c' stands alone after 'a:b'"),
        ("a,b,c,name/0,1,1,a/1,0,1,b/1,1,0,c", "4 columns, but 3 rows; names go on the left"),
        (",a,b,c,deg/a,0,1,1,2/b,1,0,1,2/c,1,1,0,2", "4 columns, but 3 rows"),
        ("e 1 2/e 2 3/e 3 1", "DIMACS with no counts"),
        ("{1 <-> 2, 2 <-> 3}", "Mathematica"),
        ("{UndirectedEdge[1, 2], UndirectedEdge[2, 3]}", "Mathematica"),
        ("1. a-b/2. b-c/3. c-a", "is '1. a' a player"),
        ("* a-b/* b-c/* c-a", "line 1: is '. a' a player"),
        ("a-b, b-c, c-a.", "is 'a.' the same player as 'a'"),
        ("Ann -- Mary-Jane/Mary-Jane -- Bob", "line 1: a name in a link cannot hold a hyphen"),
        ("Ann - Mary-Jane/Mary-Jane - Bob", "line 1: a name in a link cannot hold a hyphen"),
        ("Bob->Ann/Ann->Mary-Jane", "line 2: a name in a link cannot hold a hyphen"),
        ("Triangle: a-b, b-c, c-a", "line 1"),
    ],
)
def test_what_fits_no_form_is_refused(file, read, text, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(file(text))
    assert "another graph" in cause or not offered(caught.value)


@pytest.mark.slow
@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(
    ("start", "item", "end"),
    [
        ("", "{0} {1}\n", "0 0"),
        ("", "{0} {1}\n\n", "0 0"),
        ("source,target\n", "{0},{1}\n", '0,"1'),
        ("", "{0}-{1}\n", "0-0"),
        ("", "{0}: {1} 0{1}\n", "0: 0"),
        ("graph {", "{0} -- {1};\n", "?"),
        ("graph [", "node [ id {0} ]\n", "?"),
        ("<graphml>", '<node id="{0}"/>', "<"),
        ("edges = [", "[{0}, {1}],\n", "?"),
        ("[sees]\n", "{0} = [{1}]\n", "?"),
    ],
)
def test_too_many_players_are_refused_before_the_end_is_read(tmp_path, read, start, item, end):
    items = (item.format(v, v + 1) for v in range(5 * MAX_PLAYERS))
    (tmp_path / "graph").write_text(start + "".join(items) + end)
    assert "the limit is 10,000" in refusal(read, tmp_path / "graph")


def test_too_many_players_in_json(tmp_path):
    (tmp_path / "graph").write_text(json.dumps({"sees": [[None]] * (MAX_PLAYERS + 1)}))
    assert "the limit is 10,000" in refusal(by_solve, tmp_path / "graph")
