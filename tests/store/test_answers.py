import itertools
import random
from collections import Counter
from contextlib import closing

import pytest
from endless import out_of_time
from store_tools import KEPT, VARIANTS, VERDICTS, random_game

from hatsolver import Game, batch, number, solve, verify
from hatsolver.executors.local import Local
from hatsolver.store.index import Origin, Store
from hatsolver.store.isomorphism import Outline

# Rules would decide most small games before any could be shared.
NO_RULES = ["counting", "clique", "relay", "components", "leaves", "shearer", "product", "theorem"]


def shuffled(rng, game):
    return game.among(rng.sample(range(game.size), game.size))


def first_methods(outcomes):
    return [outcome.result.method.partition("+")[0] for outcome in outcomes]


@pytest.mark.slow
def test_sharing_never_changes_a_verdict_under_any_mix_of_rules():
    rng = random.Random(1)
    games = [random_game(rng, size, rules) for rules in VARIANTS for size in (2, 3, 3, 3, 3, 3)]
    games += [shuffled(rng, game) for game in games]
    rng.shuffle(games)
    alone = list(batch(games, share=False, certify=True, workers=2))
    shared = list(batch(games, certify=True, without=NO_RULES, workers=2))
    assert all(outcome.decided for outcome in alone)
    assert [each.result.verdict for each in shared] == [each.result.verdict for each in alone]
    for game, outcome in zip(games, shared, strict=True):
        assert outcome.result.game == game
        assert verify(outcome.result).valid
    ways = set(zip(first_methods(shared), (each.result.verdict for each in shared), strict=True))
    assert ways >= set(itertools.product(["isomorphic", "monotonicity"], ["win", "lose"]))


def test_isomorphic_games_are_searched_once(searches):
    outcomes = list(batch(["C4", "a-c,c-b,b-d,d-a", "C]", "C4"], 3, workers=2))
    assert [outcome.result.verdict for outcome in outcomes] == ["win"] * 4
    assert len(searches) == 1


def test_what_leaves_leave_is_looked_up_in_the_store(searches, tmp_path):
    list(batch(["C5"], 3, certify=True, store=tmp_path, workers=1))
    (outcome,) = batch(["x-y-a-b-c-d-e-a"], 3, certify=True, store=tmp_path, workers=1)
    assert outcome.result.method.startswith("leaves+")
    assert verify(outcome.result).valid
    assert len(searches) == 1


def test_a_solvers_word_is_not_passed_on(searches):
    outcomes = list(batch(["P3", "a-c,c-b", "K2"], 3, engine="cpsat", workers=1))
    assert [outcome.result.evidence for outcome in outcomes] == ["solver"] * 3
    assert len(searches) == 3


@pytest.fixture
def no_search(monkeypatch):
    def refuse(*arguments):
        raise AssertionError("the store should have had the answer")

    monkeypatch.setattr(Local, "search", refuse)


def test_format_1_still_verifies_and_answers(store, no_search):
    assert (verify(store).valid, verify(store).verified) == (True, 4)
    outcomes = list(batch(KEPT, store=store))
    assert [(each.result.verdict, each.stored) for each in outcomes] == [
        (verdict, True) for verdict in VERDICTS
    ]


@pytest.mark.parametrize("graph", ["a-b-c-d-a", "a-c,b-d,c-b,d-a", "K2,3"])
def test_solve_uses_a_stored_game_of_other_names_order_or_size(store, no_search, graph):
    result = solve(game := Game(graph, ["r", "y", "b"]), store=store)
    assert (result.verdict, result.game, verify(result).valid) == ("win", game, True)


def test_number_keeps_both_ends(tmp_path):
    assert number("C4", store=tmp_path).low == 3
    (outcome,) = batch(["C4"], number=True, store=tmp_path)
    assert (outcome.result.high, outcome.stored) == (3, True)


def test_a_stored_strategy_does_not_pass_for_a_restricted_one(store):
    assert solve(KEPT[0], store=store, fix={0: [0] * 9}).verdict == "unknown"


def test_a_stored_theorem_does_not_count_under_certify(tmp_path):
    assert solve(Game("C5", 3), store=tmp_path).evidence == "theorem"
    assert verify(tmp_path).valid is None
    outcomes = batch(["P5", "C5", "DUW"], 3, store=tmp_path, certify=True)
    assert [each.result.evidence for each in outcomes] == ["certificate"] * 3
    assert verify(tmp_path).valid


@pytest.fixture
def large_proof(tmp_path):
    """A store with a loss that a cited theorem gives too, and whose proof is in a file."""
    result = solve(Game("C5", 3), engine="sat", without=["rare-color"])
    with closing(Store(tmp_path)) as store:
        (tmp_path / "index.sqlite").chmod(0o600)
        store.keep(Outline(result.game), result, Origin.SEARCH)
    return result.game


@pytest.mark.slow
def test_a_certificate_outlasts_the_absence_of_its_private_proof(large_proof, tmp_path):
    (proof,) = (tmp_path / "proofs").iterdir()
    assert proof.stat().st_mode == (tmp_path / "index.sqlite").stat().st_mode
    away = proof.rename(tmp_path / "away")
    assert solve(large_proof, store=tmp_path).evidence == "theorem"
    away.rename(proof)
    assert verify(tmp_path).valid
    assert solve(large_proof, store=tmp_path).evidence == "certificate"


def test_a_check_that_is_cut_short_is_said_to_be_the_cause(store, monkeypatch):
    monkeypatch.setattr(Local, "check", lambda *_: None)
    monkeypatch.setattr(Local, "search", lambda self, game, *_: out_of_time(game))
    note = "out of time; the store holds a loss, whose check needs more time or memory"
    assert solve(Game("K3", 4), store=store).reason == note
    (outcome,) = batch(["K3"], 4, store=store)
    assert outcome.result.reason == note
    assert solve(Game("K5", 5, proper=True), store=store).reason == "out of time"


@pytest.mark.parametrize(("game", "checks"), [(KEPT[0], 1), (Game("K2", 2, goal="all"), 0)])
def test_a_row_that_comes_again_is_neither_checked_nor_kept_again(store, monkeypatch, game, checks):
    calls = Counter()

    def count(owner, name):
        def counting(*arguments, **options):
            calls[name] += 1
            return real(*arguments, **options)

        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, counting)

    count(Local, "check"), count(Store, "keep")
    outcomes = list(batch([game] * 20, store=store))
    assert [(each.decided, each.stored) for each in outcomes] == [(True, bool(checks))] * 20
    assert (calls["check"], calls["keep"]) == (checks, 1 - checks)
