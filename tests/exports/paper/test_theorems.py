import json
import re
from hashlib import sha256
from pathlib import Path

import pytest
from certificate_tools import saved, solved
from samples import CONSTRUCTIONS
from tiers import slow_except

from hatmodels.fields import game_to_json
from hatsolver import Game, InputError, export, optimize, verify
from hatsolver.exports.paper.names import graph_name

ROOT = Path(__file__).parents[3]
SAVED = {path.stem: path for path in (ROOT / "tests" / "released").glob("*/*.json")}
LOSSES = sorted(name for name in SAVED if json.loads(SAVED[name].read_text()).get("refutation"))
LOSSES.remove("proof-left-out")
K44 = [ROOT / "results" / f"K4,4-{colors}-colors.json" for colors in (4, 5)]


@pytest.mark.parametrize("name", slow_except(set(LOSSES) - {"clausal-file"}, LOSSES))
def test_a_loss_states_each_lemma_that_it_cites(name):
    lemmas, proof = export(SAVED[name]).split("\n## Proof")
    cited = re.findall(r"Lemma \d+ \([^)]*\)", proof)
    assert cited or "A window that is won is over the budget" in proof
    assert all(f"### {each}\n" in lemmas for each in cited)
    assert sha256(SAVED[name].read_bytes()).hexdigest() in proof


@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_a_construction_is_its_parts(name):
    game, recipe = CONSTRUCTIONS[name]
    text = export({"game": game, "strategy": {"construction": recipe}})
    assert "### Lemma 1" in text or name == "orbits"  # which has formulas
    assert ("Step 1.1." in text) == ("strategy" in json.dumps(recipe))


def test_like_parts_are_said_once():
    assert export(solved(Game("Wd4,3", 6))).count("As step 1.1,") == 2


def test_the_players_of_a_part_keep_their_names():
    part = {"players": [2, 1], "game": game_to_json(Game("K2", 2)), "strategy": {"step": "clique"}}
    recipe = {"step": "product", "parts": [part]}
    text = export({"game": game_to_json(Game("x-y,y-z", 2)), "strategy": {"construction": recipe}})
    assert r"Player z guesses hat\[y\] (mod 2)." in text


def test_formulas_and_orbits_come_without_the_tables():
    assert "| hat of" not in export(solved(Game("K3", 3)))
    text = export(solved(Game("C6", 3), "symmetric"))
    assert "Generator 1:" in text
    assert "| player | sees | guesses |" in text
    assert "| hat of" not in text


@pytest.mark.parametrize(
    ("game", "theorem"),
    [
        (Game("K3", 3), r"$\mathrm{HG}(K_{3}) \ge 3$."),
        (Game("K3", 5), r"$\mathrm{HG}(K_{3}) \le 4$."),
        (Game("K2", 3, proper=True), r"$\mathrm{HG}_P(K_{2}) \ge 3$."),
        (Game("K2", 4, guesses=2), "The game has 2 players, 1 edge, 4 colors, 2 guesses. The"),
        (Game("K2", [2, 3]), "The game has 2 players, 1 edge, colors (2, 3). No strategy"),
    ],
)
def test_only_the_usual_rules_bound_the_hat_number(game, theorem):
    assert f"**Theorem.** {theorem}" in export(solved(game))


def test_a_hat_number_under_other_rules_names_them():
    ends = {"low_result": saved("K2", 4, guesses=2), "high_result": saved("K2", 5, guesses=2)}
    text = export({"low": 4, "high": 4, **ends})
    assert r"$\mathrm{HG}^*(K_{2}) = 4$ with 2 guesses." in text


@pytest.mark.parametrize(
    ("graph", "symbol"),
    [
        ("a-b,b-c,c-d,d-e,e-a,h-a,h-b,h-c,h-d,h-e", "W_{5}"),
        ("K4,3", "K_{3,4}"),
        ("K2,2,2", "K_{2,2,2}"),
        ("B2,3", "B_{2,3}"),
        ("Wd3,3", "Wd_{3,3}"),
        ("DC4", "DC_{4}"),
        ("petersen", r"\mathrm{Petersen}"),
        ("a-b,b-c,c-a,d-e,e-f,f-d", None),  # it has the degrees of C6
        ("a:b,b-c", None),
    ],
)
def test_a_known_graph_goes_by_its_name(graph, symbol):
    assert (graph_name(Game(graph, 2)) or (None, None))[1] == symbol


def test_a_large_graph_is_not_spelt_out():
    text = export(solved(Game("Wd3,20", 4)))
    assert "There are 41 players, 60 edges. The certificate lists the edges." in text


def test_a_tournament_is_called_one():
    assert "on the tournament $G$" in export(solved(Game("a:b,b:c,a:c", 2)))


def test_a_constructions_parameters_are_given():
    starts = json.loads(SAVED["score-sums"].read_text())["strategy"]["construction"]["starts"]
    assert f"The parameter `starts` is \\[{str(starts)[1:-1]}\\]." in export(SAVED["score-sums"])


def test_a_false_loss_is_not_written():
    data = json.loads(SAVED["counting"].read_text())
    data["game"]["colors"] = [1] * len(data["game"]["sees"])
    with pytest.raises(InputError):
        export(data)


def test_a_rule_takes_the_place_of_a_sat_proof():
    text = export(solved(Game("K3", 4), "sat"))
    assert "at most 48 of the 64" in text
    assert "SAT solver" not in text


def test_without_an_output_the_saved_costs_are_worked_out():
    text = export(K44[1])
    assert "| 1, 2, 3 | 4 | 0, 0, 0, 2, 3, 3 | 5 | 27, 27, 9, 1, 48, 13 | 185/125 |" in text
    assert "some window costs at most 14," in text


@pytest.mark.slow
def test_k44_has_the_manuals_proof(tmp_path):
    (tmp_path / "ends.jsonl").write_text("".join(path.read_text() for path in K44))
    export(tmp_path / "ends.jsonl", tmp_path / "k44.md")
    text, (certificate,) = (tmp_path / "k44.md").read_text("utf-8"), tmp_path.glob("k44.*.json")
    assert r"$\mathrm{HG}(K_{4,4}) = 4$" in text
    assert "| 1, 2, 3 | 4 | 0, 0, 0, 1, 2, 2 |" in text
    assert "5·123/125 + 5·123/125 = 246/25" in text
    assert "| $a = 3$ | lost | lost | lost | 10 | 15 | 15 |" in text
    assert "SAT solver" not in text
    assert "Lemma" not in text
    assert f"hatsolver verify {certificate.name}" in text
    assert sha256(certificate.read_bytes()).hexdigest() in text
    assert verify(certificate, memory=None).message == "the hat number is 4"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["window-by-deal", "window-by-tally", "window-tight"])
def test_smaller_multipliers_come_with_their_certificate(name, tmp_path):
    export(SAVED[name], tmp_path / "paper.md")
    text, (certificate,) = (tmp_path / "paper.md").read_text("utf-8"), tmp_path.glob("*.json")
    amounts = re.findall(r'"amount": (\d+)', certificate.read_text())
    assert max(map(int, amounts)) <= 50
    assert verify(certificate, memory=None).valid
    assert "**Finite statement.**" in text
    assert f"hatsolver export {certificate.name} --step 1 -o step.lrat" in text
    assert export(certificate, format="lrat", step="1").splitlines()[-1].split()[1] == "0"


def test_a_balance_has_its_table():
    text = export(SAVED["balance"])
    assert "**Finite statement.**" in text
    assert text.index("(Shearer's bound)") < text.index("(Tight games)") < text.index("(Balance)")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "weighted", "claim"),
    [
        ({"colors": {"red": 0.9, "blue": 0.1}}, False, "82 of the 100 ways to draw the hats"),
        ({"supply": [3, 1]}, True, "6 of the 12 ways to draw the hats, so with probability 1/2"),
        ({"supply": [3, 1]}, False, "2 of the 3 deals"),
    ],
)
def test_a_score_is_stated_with_its_weights(rules, weighted, claim):
    score = optimize(Game("K2", goal="all", **rules), weighted=weighted)
    for form in ("markdown", "latex"):
        assert f"The strategy below wins {claim}" in " ".join(export(score, format=form).split())


def test_a_score_of_ones_own_is_a_mean():
    game = game_to_json(Game("K2", 2, score="right * right - 1"))
    text = export({"game": game, "strategy": {"tables": [[0, 1], [0, 1]]}, "won": 4})
    assert "has the mean score 1." in text
