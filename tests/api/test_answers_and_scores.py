"""Players who say something other than a color, or nothing, and deals that have a score."""

import json
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from random import Random

import plain_answers
import pytest
from commands import records, run
from properties import context
from tiers import slow_except

from hatmodels.answers.objective import Objective
from hatsolver import Game, InputError, Strategy, batch, export, load, optimize, save, solve, verify
from hatsolver.check.bounds.exhaustion import Exhaustion
from hatsolver.check.bounds.mean import Mean
from hatsolver.check.rejection import Rejected
from hatsolver.check.score_bounds import proved_score
from hatsolver.methods.local import landscape
from hatsolver.methods.sat import engine as sat
from hatsolver.scheduling.incumbent import Incumbent
from hatsolver.scheduling.queue import finish, within
from hatsolver.scheduling.searches import Loss
from hatsolver.search.table import TECHNIQUES

LEVINE = "bit(hat[0], guess[0]) and bit(hat[1], guess[1])"
CALL = {"answers": ["same", "other"], "goal": "(guess[0] == same) == (hat[1] == hat[2])"}


@pytest.mark.parametrize("seed", slow_except([0], range(5)))
def test_verdicts_agree_with_brute_force(seed, tmp_path):
    random, verdicts = Random(seed), set()
    for _ in range(20):
        game = plain_answers.random_game(random, scored=False).replace(chances=None)
        deals = len(list(plain_answers.reference.deals(game)))
        truth = "win" if max(plain_answers.every_score(game)) == deals else "lose"
        verdicts.add(truth)
        for engine in (None, "sat", "cpsat", *["local-search"] * (truth == "win")):
            result = solve(game, engine=engine, workers=1, store=None if engine else tmp_path)
            assert result.verdict == truth, (game, engine)
            assert verify(result).valid is not False
            assert truth == "lose" or plain_answers.score(game, result.strategy.guess) == deals
    assert verdicts == {"win", "lose"}


@pytest.mark.parametrize("seed", slow_except([0], range(5)))
@pytest.mark.parametrize("scored", [False, True])
def test_optima_agree_with_brute_force(scored, seed):
    random = Random(seed)
    for _ in range(12):
        game = plain_answers.random_game(random, scored)
        scores = list(plain_answers.every_score(game))
        for worst, truth in ((False, max(scores)), (True, min(scores))):
            assert proved_score(game, Objective(worst), Exhaustion()) == truth, game
            for engine in (None, "cpsat"):
                found = optimize(game, worst=worst, engine=engine, workers=1)
                assert found.won == found.bound == truth, (game, engine)
                assert plain_answers.score(game, found.strategy.guess) == truth
                assert verify(found).valid is not False


@pytest.mark.parametrize("seed", slow_except([0], range(5)))
def test_clausal_proofs_bound_a_score_exactly(seed):
    random = Random(seed)
    for _ in range(15):
        game = plain_answers.random_game(random, scored=True)
        best, bound = max(plain_answers.every_score(game)), proved_score(game, Objective(), None)
        for spare in range(7):
            if not isinstance(loss := finish(sat.search(game, context(), spare)), Loss):
                assert game.chances or bound == best, game
                break
            bound = proved_score(game, Objective(), loss.refutation)
        assert bound >= best, game


@pytest.mark.parametrize("seed", slow_except([0], range(3)))
def test_annealing_knows_its_score_and_no_constant_is_better(seed):
    random = Random(seed)
    for _ in range(15):
        game = plain_answers.random_game(random, scored=random.random() < 0.6)
        first = optimize(game, without=set(TECHNIQUES) - {"constant"}, workers=1)
        assert first.won == max(plain_answers.constant_scores(game)), game
        best = Incumbent(game, Objective())
        state = next(landscape.cool(landscape.of(best, seed)))
        best.offer("annealing", state.tables())
        assert (best.gain, best.total) == tuple(best.weights.unit * each for each in state.score)


@pytest.mark.parametrize("rules", [{}, {"in_turn": True}, {"passing": True}], ids=str)
@pytest.mark.parametrize("score", ["right", "right - 2 * wrong", "right % 2", "right * right"])
@pytest.mark.parametrize("graph", ["K2", "line3", "a:b,b:c,c:a"])
def test_the_mean_cuts_off_no_strategy(graph, score, rules):
    game = Game(graph, 2, score=score, **rules)
    best, worst = (proved_score(game, Objective(each), Exhaustion()) for each in (False, True))
    assert proved_score(game, Objective(), Mean()) >= best
    assert proved_score(game, Objective(worst=True), Mean()) <= worst


@pytest.mark.parametrize(
    "game",
    [
        Game("K2", 2),
        Game("K2", 3, proper=True, score="right"),
        Game("K2", 2, score="right + hat[0]"),
        Game("K2", 2, guesses=[1, 0], score="right"),
        Game("K2", 2, chances=["1/3", "2/3"], score="right"),
    ],
)
def test_the_mean_keeps_to_its_scope(game):
    with pytest.raises(Rejected, match="it needs"):
        proved_score(game, Objective(), Mean())


@pytest.mark.parametrize(
    ("command", "fraction"),
    [
        ("line4 -q 2 --in-turn --score right", "7/2"),
        ("line100 -q 2 --in-turn --score right", "199/2"),
        ("K10 -q 10 --goal right==1", "1"),
        ("K30 -q 3 --score right-wrong", "-10"),
        ("K15 -q 2 --goal none-wrong --in-turn", "32767/32768"),
        ("K2 -q 8 --answers 3 --goal bit(hat[0],guess[0])*bit(hat[1],guess[1])==1", "11/32"),
    ],
)
def test_known_optima_have_a_certificate_that_takes_no_other_figure(command, fraction):
    done = run("optimize", *command.split(), "--json")
    data = json.loads(done.stdout)
    assert (done.returncode, data["fraction"], verify(data).valid) == (0, fraction, True)
    for change in ({"won": data["won"] + 1}, {"bound": data["bound"] - 1}, {"fraction": "2"}):
        assert verify(data | change).valid is False
    assert verify(data | {"deal_count": data["deal_count"] * 2}).valid is False


@pytest.mark.parametrize(
    "game", [Game("line3", 3, in_turn=True), Game("K3", [2, 3, 2], in_turn=True)]
)
@pytest.mark.parametrize("score", ["right", "right - 3 * wrong"])
def test_the_constructions_in_turn_have_the_score_of_their_tables(game, score):
    only = set(TECHNIQUES) - {"constructions"}
    found = optimize(game.replace(passing=True), score=score, without=only)
    assert found.method in ("relay", "last-chance", "zero-sum")
    assert plain_answers.score(found.game, found.strategy.guess) == found.won


@pytest.mark.parametrize("step", ["relay", "last-chance"])
@pytest.mark.parametrize(
    "change", [{"sees": [[1], [2], []]}, {"in_turn": False}, {"deal_rule": "proper"}]
)
def test_they_have_no_score_where_their_theorem_fails(step, change):
    game = {"sees": [[1, 2], [2], []], "colors": 2, "in_turn": True, "goal": "none-wrong"}
    won = 4 if step == "relay" else 7
    data = {"game": game, "strategy": {"construction": {"step": step}}, "won": won}
    assert verify(data).valid
    assert verify(data | {"game": game | change}).valid is False


@pytest.mark.parametrize(
    ("stack", "won"),
    [
        (4, 89),
        pytest.param(5, 358, marks=pytest.mark.slow),
        pytest.param(6, 1433, marks=pytest.mark.slow),
    ],
)
def test_annealing_reaches_the_best_known_score_for_levines_stacks(stack, won):
    game = Game("K2", 2**stack, answers=stack, goal=LEVINE)
    best = Incumbent(game, Objective())
    search = within(20, landscape.search(game, context(best=best)))
    assert any(best.gain >= won for _ in search)


def test_a_score_is_printed_saved_stored_and_loaded(tmp_path):
    game = Game("K2", 2, answers=range(-2, 3), score="guess[0] * (2 * hat[0] - 1) - 1")
    found = optimize(game, store=tmp_path / "store")
    assert (found.fraction, found.won, found.deal_count) == (Fraction(-1), -4, 4)
    assert "best: a mean score of -1 over 4 deals" in found.explain()
    save(found, tmp_path / "score.json")
    for again in (load(tmp_path / "score.json"), optimize(game, store=tmp_path / "store")):
        assert (again.game, again.won, again.optimal) == (game, -4, True)


def test_a_score_needs_a_guess_on_every_view():
    game = {"sees": [[1], [0]], "colors": 2, "score": "right"}
    checked = verify({"game": game, "strategy": {"tables": [[0, None], [0, 0]]}, "won": 2})
    assert (checked.valid, "leaves out a guess" in checked.message) == (False, True)


@pytest.mark.parametrize("in_turn", [False, True])
def test_exports_name_the_answers(in_turn, tmp_path):
    game = Game(
        "B:A,B:C,A:B,A:C",
        2,
        guesses=[0, 1, 0],
        in_turn=in_turn,
        answers=CALL["answers"],
        goal="(guess['A'] == same) == (B == C)",
    )
    result = solve(game)
    for text in (
        result.explain(),
        *(export(result, format=each) for each in ("csv", "markdown", "latex")),
    ):
        assert "other" in text
    assert "same" in export(game, format="dimacs")
    export(result, tmp_path / "tables.csv")
    assert verify(tmp_path / "tables.csv", game=game).valid
    export(result, tmp_path / "win.py")
    assert "wins" in subprocess.check_output([sys.executable, tmp_path / "win.py"], text=True)
    assert verify(Strategy.from_function(game, lambda v, seen, *_: seen[0] ^ seen[2])).valid


def test_an_answer_that_is_named_like_a_color_equals_it():
    rules = {"answers": ["fold", "blue", "red"], "goal": "guess[0] == hat[1] and guess[1] == fold"}
    assert solve(Game("K2", ["red", "blue"], **rules)).strategy.tables == [[2, 1], [0, 0]]


def test_files_and_rows_take_them_and_a_batch_reads_its_own_table_back(tmp_path):
    row = {"graph": "K3", "colors": 2, "guesses": [1, 0, 0], **CALL}
    (tmp_path / "game.json").write_text(json.dumps(row))
    game = load(tmp_path / "game.json")
    assert game == Game("K3", 2, guesses=[1, 0, 0], **CALL)
    rows = [
        row,
        row | {"answers": "other,same"},
        row | {"goal": None},
        {**row, "goal": None, "score": "hat[0]"},
    ]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    done = run("batch", tmp_path / "rows.jsonl", "--json", "--save", tmp_path / "out.csv")
    first, second, third, fourth = records(done.stdout)
    assert first["strategy"]["tables"][0] == [0, 1, 1, 0]
    assert second["strategy"]["tables"][0] == [1, 0, 0, 1]
    assert ("must be an expression" in third["error"], "optimize" in fourth["error"]) == (
        True,
        True,
    )
    assert next(batch(tmp_path / "out.csv")).game == game


def test_a_stored_game_does_not_answer_one_with_a_bystander(tmp_path):
    assert solve(Game("K3", 3), store=tmp_path).verdict == "win"
    assert solve(Game("K3", 3, guesses=[1, 1, 0]), store=tmp_path).verdict == "lose"
    assert solve(Game("K3", 2, guesses=[1, 1, 0], goal="majority")).verdict == "lose"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("solve --answers 3", "the goal must be an expression"),
        ("solve --answers 3 --goal all", "the goal must be an expression"),
        ("optimize --answers 3", "the goal must be an expression"),
        ("solve --answers 3 --goal right==1", "column 1: with answers nobody is right or wrong"),
        ("solve --answers bet,fold --goal guess[0]==bett", "column 11: unknown name 'bett'"),
        (
            "solve --answers bet,fold --goal guess[0]==hat[0]",
            "compares a named color with a number",
        ),
        ("solve --answers 2..1 --goal guess[0]==1", "from 1 to 10,000 answers"),
        ("solve --answers 0..99999999999 --goal guess[0]==1", "from 1 to 10,000 answers"),
        ("solve --answers 1-3 --goal guess[0]==1", "a range such as -2..2"),
        ("solve --answers a,a --goal guess[0]==a", "two answers are called 'a'"),
        ("solve --answers 3 --guesses 2 --goal guess[0]==1", "one answer"),
        ("solve --guesses 0", "somebody must have one"),
        ("solve --guesses 1,0 --goal guess[1]==0", "a player who has none"),
        ("solve --guesses 1,0 --goal at-least:2", "the 1 players who guess"),
        ("solve --guesses 1,0 --affine", "all players name colors"),
        ("solve --guesses 1,0 --fix 0=0,0", "all players name colors"),
        ("solve --goal bit(hat[0])", "bit takes a number, and a place"),
        ("optimize --score rigth", "column 1: unknown name 'rigth'"),
        ("optimize --score 3", "the same on every deal"),
        ("optimize --score right --goal all", "takes the place of the goal"),
    ],
)
def test_a_mistake_is_named(options, message):
    command, *rest = options.split()
    done = run(command, "K2", "-q", 2, *rest)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_a_game_with_a_score_has_no_verdict():
    scored = Game("K2", 2, score="right")
    with pytest.raises(InputError, match="use optimize"):
        solve(scored)
    won = solve(Game("K2", 2))
    assert verify(replace(won, game=scored)).valid is False


def test_tables_that_are_too_large_are_refused():
    game = Game("K12", 9, answers=5000, goal="guess[0] == hat[1]")
    assert "would need" in solve(game).reason
    assert "would need" in optimize(game).reason


def test_what_could_be_taken_in_two_ways_is_refused():
    bets = Game("K2", 2, answers=range(-2, 3), goal="guess[0] + guess[1] == 0")
    with pytest.raises(InputError, match="could be a position"):
        Strategy.from_function(bets, lambda *_: 2)
    assert verify(Strategy.from_function(bets, lambda *_: "0")).valid
    with pytest.raises(InputError, match="nearly the color 'red'"):
        Game("K2", ["red", "blue"], answers=["Red", "fold"], goal="guess[0] == hat[0]")
    with pytest.raises(InputError, match="neither won nor lost"):
        export(Game("K2", 2, score="right"), format="dimacs")


def test_hidden_hats_do_not_go_with_a_score():
    game = Game("K2", 2, score="right")
    step = finish(sat.search(game, context(), 1)).refutation
    with pytest.raises(Rejected, match="no score"):
        proved_score(game, Objective(), replace(step, choices=replace(step.choices, hidden=(0,))))
