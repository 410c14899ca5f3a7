"""Lean accepts each kind of proof, and none of a false claim."""

import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from saved_steps import proved_by
from test_window import MIXED, MIXED_GAME

from hatmodels.constructions import Tables, Vacuous
from hatmodels.encodings.window import LineCost
from hatmodels.errors import TooLargeError
from hatsolver import Game, number, solve
from hatsolver.check.bounds.counting import Counting
from hatsolver.check.bounds.shearer import Shearer
from hatsolver.check.reductions.components import Components
from hatsolver.check.reductions.leaves import Leaves
from hatsolver.check.windows.old_steps import UnaryWindow
from hatsolver.check.windows.window import Window
from hatsolver.exports.lean import replaying
from hatsolver.exports.lean.steps import balance
from hatsolver.exports.saved import Claim
from hatsolver.methods.bounds import color_patterns
from hatsolver.methods.windows.by_deal import ByDeal, on_single_deals
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.queue import finish

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[3]
RELEASED = ROOT / "tests" / "released" / "format-1"


def loss(game, step):
    return Claim(game, loss=(game, step))


@pytest.mark.parametrize(
    "name",
    [
        *("tables", "product", "substitution", "vacuous", "number"),
        *("counting", "shearer", "bipartite", "leaves", "gluing", "trading", "supergame"),
        *("merging", "clausal-proper", "clausal-tight", "tolls", "balance"),
        *("window", "window-tight", "window-tallied"),
        *("boxes", "counting-twins"),
    ],
)
def test_a_released_file_is_proved(lean, name):
    checked = lean.check(lean.text(RELEASED / f"{name}.json"))
    assert checked.proved, checked.output


@pytest.mark.parametrize("name", ["window-by-line", "window-by-deal", "window-by-tally"])
def test_a_saved_window_is_proved(lean, name):
    checked = lean.check(lean.text(RELEASED.with_name("third-release") / f"{name}.json"))
    assert checked.proved, checked.output


@pytest.mark.parametrize("colors", [4, 5])
def test_both_ends_of_k44_need_only_the_standard_axioms(lean, colors):
    assert lean.check(lean.text(ROOT / "results" / f"K4,4-{colors}-colors.json")).proved


@pytest.mark.parametrize(
    "game",
    [
        Game("K3", [2, 5, 10], guesses=[1, 2, 1]),
        Game("K2", [2, 3], guesses=[7, 1]),
        Game("C18", 3),  # too many deals for one piece
        Game("K3", 5, proper=True),
        Game("K3", 6, proper=True),
        Game("a:b,b:c,c:a", 3),
        Game("P3", [2, 5, 2]),
        Game("B2,9", 12, proper=True),  # by trading twice, and components
    ],
    ids=lambda game: f"{game.sees[:3]}{game.colors[:3]}",
)
def test_a_fresh_answer_is_proved(lean, game):
    checked = lean.check(lean.text(solve(game, certify=True)))
    assert checked.proved, checked.output


def test_steps_that_searches_seldom_choose(lean):
    one_way = Game("a-b,c-d,c:b,e:c", 3)
    odd_cycle = Game("C5", 2, proper=True)
    for claim in (
        loss(one_way, Components(((0, 1), (2, 3), (4,)), parts=(Counting(),) * 3)),
        loss(Game("P3", [2, 5, 2]), Leaves((0, 2), parts=(Counting(),))),
        loss(Game("K2", [4, 5], proper=True), Counting()),
        Claim(odd_cycle, Vacuous(odd_cycle, (0, 1, 2, 3, 4))),
    ):
        checked = lean.check(lean.text(claim))
        assert checked.proved, checked.output


WINDOWS = {
    "charges": (Game("P3", 3), UnaryWindow((1,), charges=((1,),))),
    "refunds": (Game("P3", 3), UnaryWindow((1,), ((0,), (1,), (2,)), ((0, 2),))),
    "an empty refund": (
        Game("P4", 3),
        UnaryWindow(
            (1, 2), ((0,), (1,), (2,), (3,)), ((), (0, 2), (0, 3), (1, 3)), True, (1,), (0, 1, 0, 1)
        ),
    ),
    "tallies": (Game("P4", 3), UnaryWindow((1, 2), tight=True, tallied=(1,), least=(0, 1, 0, 1))),
    "constant": (Game("P4", 3), UnaryWindow((1, 2), ((),), (), True, (1,), (0, 1, 0, 1))),
    "deals, lines and tallies": (MIXED_GAME, MIXED),
    "deals and lines": (MIXED_GAME, replace(MIXED, tallied=(), least=())),
    "lines and tallies": (
        Game("P3", 3),
        Window((1,), lines=(LineCost((1,), 0, (0, 1, 2, 3)),), tallied=(1,), least=(4,) * 10),
    ),
    "no costs": (Game("K2", [3, 3]), Window()),
}


@pytest.mark.parametrize("name", WINDOWS)
def test_a_window_is_proved(lean, name):
    game, step = WINDOWS[name]
    checked = lean.check(lean.text(loss(game, step)))
    assert checked.proved, checked.output


@pytest.mark.parametrize(
    "game",
    [Game("a-b-c,a:c", [5, 5, 3], guesses=[2, 2, 1]), Game("P3", [5, 3, 6], guesses=[2, 1, 2])],
    ids=["on a window", "on single deals"],
)
def test_multipliers_are_proved(lean, game, tmp_path):
    step = finish(on_single_deals(game))
    step = step or finish(ByDeal(game, Window((2,)), Context(tmp_path)).refute(0))
    checked = lean.check(lean.text(loss(game, step)))
    assert checked.proved, checked.output


def test_lines_with_proper_deals_are_proved(lean):
    """The middle player sees the axis, and the far end does not."""
    lines = (
        LineCost((1,), 0, (0, 1, 2, 3, 4), (0, 1)),
        LineCost((2,), 0, (0, 1, 2, 3, 4), (0, 1)),
    )
    checked = lean.check(
        lean.text(loss(Game("P3", 5, proper=True), Window((1, 2), (0, 1), lines=lines)))
    )
    assert checked.proved, checked.output


@pytest.mark.parametrize(
    "game",
    [
        Game("EyUw", 8, proper=True),
        Game("a-b-c,a:c,d:a", [9, 10, 9, 11], guesses=[2, 1, 2, 1], proper=True),
    ],
    ids=["barely lost", "uneven"],
)
def test_a_dual_solution_up_to_renaming_is_proved_unless_it_is_false(lean, game):
    (step,) = proved_by(color_patterns, game)
    text = lean.text(loss(game, step))
    checked = lean.check(text)
    assert checked.proved, checked.output
    assert lean.check(re.sub(r"guesses := fun .*", "guesses := fun _ => 4", text, count=1)).refused


def test_a_costly_order_for_shearers_bound_is_replaced(lean):
    game = Game("P40", 4)
    text = lean.text(loss(game, Shearer(tuple(Random(0).sample(range(40), 40)))))
    assert lean.check(text).proved


def test_a_long_cycle_is_proved_in_any_numbering(lean):
    order = Random(0).sample(range(70), 70)
    game = Game("C70", 3).among(order)
    checked = lean.check(lean.text(solve(game, certify=True)))
    assert checked.proved, checked.output


@pytest.mark.parametrize("length", [4, 5, 6])
def test_the_lemma_for_cycles_holds_just_for_those_that_lose(lean, length):
    text = f"""import Cycles
def game : Game :=
  ⟨List.range {length}, fun v => [(v + 1) % {length}, (v + {length - 1}) % {length}],
    fun _ => 3, fun _ => 1, false⟩
theorem result : ¬ game.Wins := game.loses_as_cycle {length} id id (by decide +kernel)
#print axioms result"""
    checked = lean.check(text)
    assert checked.proved if length == 5 else checked.refused


def test_a_long_search_for_a_balance_needs_native(lean, monkeypatch):
    monkeypatch.setattr(balance, "_MOST_KERNEL_WORK", 0)
    with pytest.raises(TooLargeError, match=r"step 1 \(balance\).*--native"):
        lean.text(RELEASED / "balance.json")
    assert lean.check(lean.text(RELEASED / "balance.json", native=True)).proved_natively


def test_an_open_interval_states_only_its_ends(lean):
    closed = number(Game("K2", 2), certify=True)
    wider = replace(closed, high=4, high_result=solve(Game("K2", 5)))
    for interval, theorem in (
        (wider, "(∀ q ≤ 2, (game q).Wins) ∧ ∀ q > 4, ¬ (game q).Wins"),
        (replace(closed, high=None, high_result=None), "∀ q ≤ 2, (game q).Wins"),
        (replace(closed, low=0, low_result=None), "∀ q > 2, ¬ (game q).Wins"),
    ):
        text = lean.text(interval)
        assert f"def Claim : Prop := {theorem}\n" in text
        assert lean.check(text).proved


def test_a_long_proof_needs_native_and_then_says_so(lean, monkeypatch):
    monkeypatch.setattr(replaying, "_LONG_WORK", 0)
    monkeypatch.setattr(replaying, "_MOST_KERNEL_WORK", 0)
    path = RELEASED / "clausal-tight.json"
    with pytest.raises(TooLargeError, match=r"step 1 \(clausal\).*--native"):
        lean.text(path)
    assert lean.check(lean.text(path, native=True)).proved_natively


def test_a_changed_table_entry_fails(lean):
    tables = solve(Game("C4", 3)).strategy.tabulated
    entries = [table.copy() for table in tables.entries]
    entries[2][4] = (entries[2][4] + 1) % 3
    assert lean.check(lean.text(Claim(tables.game, tables))).proved
    changed = Tables(tables.game, tuple(entries))
    assert lean.check(lean.text(Claim(tables.game, changed))).refused


@pytest.mark.parametrize(
    "name", ["counting", "shearer", "bipartite", "leaves", "clausal-tight", "balance"]
)
def test_a_false_loss_fails(lean, name):
    """With one color, every game is won."""
    text = lean.text(RELEASED / f"{name}.json")
    easier = re.sub(r"colors := fun .*", "colors := fun _ => 1", text, count=1)
    assert easier != text
    assert lean.check(easier).refused


def test_a_changed_claim_fails_and_shows_in_the_axioms(lean):
    text = lean.text(RELEASED / "counting.json")
    assert lean.check(text.replace("Prop := ¬ game.Wins", "Prop := game.Wins")).refused


def test_a_damaged_sat_proof_fails(lean):
    text = lean.text(loss(*WINDOWS["charges"]))
    hints = re.compile(r"(hints1 : Numbers :=.*?0x)\w+", re.DOTALL)
    assert lean.check(hints.sub(r"\g<1>0", text, count=1)).refused


def test_a_player_who_sees_their_own_hat_gains_nothing(lean):
    text = """import Counting
def game : Game := ⟨[0], fun _ => [0, 1], fun _ => 2, fun _ => 1, false⟩
theorem result : ¬ game.Wins := game.loses_by_counting (by decide +kernel)
#print axioms result"""
    assert lean.check(text).proved


@pytest.mark.parametrize("game", [Game("C4", 3), Game("K2", 3, proper=True)], ids=["all", "proper"])
def test_tables_too_large_for_the_kernel_are_played_by_compiled_code(lean, monkeypatch, game):
    monkeypatch.setattr("hatsolver.exports.lean.tables._MOST_BYTES", 0)
    tables = solve(game).strategy.tabulated
    with pytest.raises(TooLargeError, match="too many views and deals"):
        lean.text(Claim(game, tables))
    assert lean.check(lean.text(Claim(game, tables), native=True)).proved_natively
    entries = [table.copy() for table in tables.entries]
    entries[1][1] = (entries[1][1] + 1) % 3
    changed = lean.check(lean.text(Claim(game, Tables(game, tuple(entries))), native=True))
    assert changed.status != 0
    assert "is false" in changed.output
