import json
import re

import dratify
import networkx as nx
import pytest
from certificate_tools import saved, solved
from pysat.formula import CNF
from pysat.solvers import Cadical195
from samples import HOSTILE

from hatmodels.fields import game_to_json
from hatsolver import Game, InputError, export, verify
from hatsolver.check.clauses import lrat
from hatsolver.saving.results import to_json


def test_long_comments_are_folded_for_lrat_check():
    hub, *leaves = names = [letter + "\N{TOP HAT}" * 50 for letter in "abcd"]
    graph = nx.star_graph(names)
    text = export(Game(graph, ["\N{GRINNING FACE}" * 60, "red"]), format="dimacs")
    assert max(map(len, text.encode().splitlines(keepends=True))) < 1024
    player = next(x for x in text.replace("\nc + ", "").splitlines() if x.startswith("c player"))
    assert player.startswith(f"c player {json.dumps(hub)} ")
    assert json.loads(player.partition(" view ")[2]) == [f"hat of {leaf}" for leaf in leaves]


def test_each_case_can_be_exported_with_its_proof():
    data = saved("C5", 3, engine="split")
    last = f"1.{len(data['refutation']['parts'])}"
    for step in ("1.1", last):
        clauses = export(data, format="dimacs", step=step).splitlines()
        count = int(next(line for line in clauses if line.startswith("p cnf")).split()[3])
        added = [
            line
            for line in export(data, format="lrat", step=step).splitlines()
            if " d " not in line
        ]
        assert int(added[0].split()[0]) == count + 1
        assert added[-1].split()[1] == "0"


@pytest.mark.parametrize(
    "game",
    [
        HOSTILE,
        Game("K2", 4, guesses=2),
        Game("K3", 4, proper=True),
        Game("K3", supply=[2, 2], goal="none-wrong"),
        Game("line3", 2, in_turn=True, goal="at-least:2"),
        Game("K3", supply=[3, 2], in_turn=True, goal="none-wrong"),
    ],
)
def test_the_variable_map_turns_a_model_into_a_winning_strategy(game):
    text = export(game, format="dimacs")
    assert text.isascii()
    with Cadical195(CNF(from_string=text).clauses) as solver:
        assert solver.solve()
        true = set(solver.get_model())
    tables = {}
    for number, rest in re.findall(r"^c var ([0-9]+) (.*)$", text, re.M):
        player, end = json.JSONDecoder().raw_decode(rest)
        view, end = json.JSONDecoder().raw_decode(rest, end + 1)
        named = tables.setdefault(player, {}).setdefault(tuple(view), [])
        if int(number) in true and (word := json.loads(rest[end:])) != "pass":
            named.append(word if game.color_names else int(word))
    strategy = {"tables": [list(tables[name].values()) for name in game.players]}
    assert verify({"game": game_to_json(game), "strategy": strategy})


def test_the_clauses_of_a_lost_game_have_no_model():
    with Cadical195(CNF(from_string=export(Game("K2", 3), format="dimacs")).clauses) as solver:
        assert solver.solve() is False


def replay_text_lrat(cnf, proof):
    known = dict(enumerate(CNF(from_string=cnf).clauses, start=1))
    for line in proof.splitlines():
        number, *words = line.split()
        if words[0] == "d":
            for gone in words[1:-1]:
                del known[int(gone)]
            continue
        numbers = list(map(int, words))
        clause, hints = numbers[: numbers.index(0)], numbers[numbers.index(0) + 1 : -1]
        false = set(clause)
        for hint in hints[:-1]:
            (forced,) = set(known[hint]) - false
            false.add(-forced)
        assert set(known[hints[-1]]) <= false
        known[int(number)] = clause
    return clause


@pytest.mark.parametrize("game", [Game("K3", 4), Game("K2", 4, proper=True), Game("house", 4)])
def test_other_checkers_accept_the_proofs(game, monkeypatch):
    result = solved(game, "sat")
    monkeypatch.setattr(lrat, "_CHUNK", 1000)  # so that lines span batches
    cnf, drat = export(result, format="dimacs"), export(result, format="drat")
    assert dratify.check_proof(dratify.parse_dimacs(cnf), drat).ok
    assert not dratify.check_proof(dratify.parse_dimacs(cnf), "0\n").ok
    assert replay_text_lrat(cnf, export(result, format="lrat")) == []


def test_one_of_several_steps():
    step = to_json(solved(Game("K2", 3), "sat"))["refutation"]
    refutation = {"step": "components", "groups": [[0, 1], [2, 3]], "parts": [step, step]}
    game = Game("a-b,c-d", 3)
    data = {"game": game_to_json(game), "verdict": "lose", "refutation": refutation}
    with pytest.raises(InputError, match=r"--step; there are 1\.1, 1\.2"):
        export(data, format="drat")
    cnf = export(data, format="dimacs", step="1.2")
    assert ('player "c"' in cnf, 'player "a"' in cnf) == (True, False)
    assert replay_text_lrat(cnf, export(data, format="lrat", step="1.2")) == []
    assert export(data, format="dimacs", step="game") == export(game, format="dimacs")
    data["game"]["colors"] = [2] * 4
    with pytest.raises(InputError, match=r"step 1\.1 fails its check"):
        export(data, format="lrat", step="1.1")
