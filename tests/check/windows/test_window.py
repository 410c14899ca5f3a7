"""The window step: every winning strategy has a window that meets its clauses."""

from collections import Counter
from contextlib import nullcontext, suppress
from dataclasses import replace
from itertools import combinations, product
from math import prod
from random import Random

import numpy as np
import properties
import pytest
import reference
from certificate_tools import mutated
from plain_scores import TINY, every_score
from pysat.solvers import Minisat22
from saved_steps import check_changed
from tiers import slow_except

from hatmodels.encodings.formula import to_clauses
from hatmodels.encodings.window import Grid, LineCost, WindowCosts, encode
from hatmodels.errors import InputError, TooLargeError
from hatsolver import Game, export, solve
from hatsolver.certificates.refutations import read_refutation
from hatsolver.check.bounds.shearer_polynomial import is_tight
from hatsolver.check.refutations import check_loss
from hatsolver.check.rejection import Rejected
from hatsolver.check.windows.deal_costs import is_lost, multipliers_of
from hatsolver.check.windows.line_costs import are_apart
from hatsolver.check.windows.old_steps import _encode_in_unary
from hatsolver.check.windows.window import Window
from hatsolver.methods.sat.engine import solver_for
from hatsolver.methods.windows.by_deal import terms_of
from hatsolver.methods.windows.by_tally import ByTally, with_costs
from hatsolver.methods.windows.search import windows_to_try
from hatsolver.saving.refutations import held, refutation_to_json
from hatsolver.scheduling.checking import checked
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.queue import finish
from hatsolver.scheduling.searches import Loss
from hatsolver.wording.losses import explain_loss

ENCODERS = {"present": encode, "frozen": _encode_in_unary}
WINNERS = [
    Game("C4", 3),
    Game("C4", [3, 2, 3, 3]),
    Game("P3", [2, 4, 2]),
    Game("P3", [3, 9, 3], guesses=[1, 4, 2]),
    Game("P4", [2, 4, 4, 2]),
    Game("P4", [2, 3, 4, 2]),
    Game("a-b-c-a,c-d", [2, 4, 8, 2]),
    Game("bowtie", 4),
    Game("gem", 4),
    Game("a-b,b:c,c:a,c-d", 2),
]


def by_sets(game, fixed, charges, refunds=(), **others):
    """A deal costs 1 for each charge whose players are all right, and -1 for each such refund."""
    sets = Counter(map(tuple, charges))
    sets.subtract(map(tuple, refunds))
    unit = prod(game.colors)
    return Window(tuple(fixed), multipliers=multipliers_of(game, sets), unit=unit, **others)


# Each right guess of the middle player costs 1 by its deal, and 1 by its line.
MIXED_GAME = Game("P3", 3)
MIXED = by_sets(
    MIXED_GAME, [1], [[1]], lines=(LineCost((1,), 0, (0, 1, 2, 3)),), tallied=(1,), least=(7,) * 10
)


def lost_by(kind, game, window, folders):
    step = finish(kind(game, window, Context(folders.mktemp("proofs"))).refute(0))
    return checked(game, Loss("window", step))


def satisfiable(clauses):
    with Minisat22(bootstrap_with=clauses) as solver:
        solver.conf_budget(2000)
        return solver.solve_limited()


@pytest.mark.parametrize("game", slow_except(WINNERS[:7] + WINNERS[9:], WINNERS))
def test_no_window_of_a_game_that_wins_is_refuted(game):
    assert properties.by_default(game)
    random, players, tight = Random(0), range(game.size), is_tight(game)
    sets = [own for size in range(4) for own in combinations(players, size)]
    apart = [list(own) for own in sets if are_apart(game, frozenset(own))]
    tried = [step for _, step in with_costs(game, list(windows_to_try(game)))][:10]
    for _ in range(40):
        fixed = random.sample(players, random.randrange(1, game.size))
        charges = random.choices(apart, k=random.randint(1, 4))
        refunds = random.choices(apart, k=random.randint(0, 1))
        tried.append(by_sets(game, fixed, charges, refunds, tight=tight and random.random() < 0.7))
    found = []
    for step in tried:
        try:
            assert step.needs_window(game)
            found.append(satisfiable(step.clauses(game)))
        except (Rejected, TooLargeError):
            continue
    assert False not in found
    assert found.count(True) >= 5


@pytest.mark.parametrize("game", WINNERS[:6])
def test_the_budget_is_what_a_strategy_pays_on_average(game):
    strategy = solve(game, engine="sat", workers=1).strategy
    deals = list(reference.deals(game))
    rights = []
    for hats in deals:
        said = [strategy.guess(v, reference.view(game, v, hats, [])) for v in range(game.size)]
        named = [guess if isinstance(guess, list) else [guess] for guess in said]
        rights.append({v for v, hat in enumerate(hats) if hat in named[v]})
    for players in ([0], [0, 2]):
        window = by_sets(game, [1], [players]).costs(game)
        paid = sum(set(players) <= right for right in rights)
        assert window.budget == paid // game.colors[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", [Game("P4", [3, 2, 3, 2]), Game("C4", 2), Game("a-b,b:c,c:a,c-d", 2)]
)
@pytest.mark.parametrize("encoder", ENCODERS)
def test_the_clauses_allow_exactly_the_cheapest_play_of_each_tally(game, encoder):
    random, everyone = Random(0), range(game.size)
    sets = [frozenset(own) for size in range(1, 5) for own in combinations(everyone, size)]
    for fixed in combinations(everyone, 2):
        costs, grid = {own: random.randrange(3) for own in sets}, Grid(game, fixed)
        shown, deals = grid.numbering.game, np.zeros([2] * game.size, np.int64)
        for own, cost in costs.items():
            deals[tuple(int(v in own) for v in everyone)] = cost
        least = [13] * (1 + sum(map(shown.view_count, fixed)))  # more than any play costs
        for rights in reference.won_windows(game, fixed):
            hits = {
                (v, *(hats[u] for u in game.sees[v]))
                for hats, right in rights.items()
                for v in right & set(fixed)
            }
            cost = sum(costs[frozenset(right)] for right in rights.values())
            least[len(hits)] = min(least[len(hits)], cost)

        def allowed(budget, *tallies, grid=grid, deals=deals):
            costs = WindowCosts(deals, is_lost(game), budget, (), *tallies)
            return satisfiable(to_clauses(ENCODERS[encoder](grid, costs)))

        assert allowed(min(least))
        assert not min(least) or not allowed(min(least) - 1)
        assert not allowed(max(least) - 1, fixed, least)
        for tally in (tally for tally, cost in enumerate(least) if cost < 13):
            raised = [cost + (at == tally) for at, cost in enumerate(least)]
            assert allowed(max(raised) - 1, fixed, raised)


def test_tallies_pass_exactly_if_each_family_is_above_average():
    game, random, passed = Game("C4", 3), Random(0), []
    step = by_sets(game, [0, 1], [[1], [2]], tallied=(0,))
    for _ in range(100):
        least = random.choices(range(4, 10), k=4)
        families = [own for own in product(range(4), repeat=3) if sum(own) == 3]
        above = all(sum(least[tally] for tally in own) > 3 * 6 for own in families)
        with nullcontext() if above else pytest.raises(Rejected, match="average"):
            replace(step, least=tuple(least)).costs(game)
        passed.append(above)
    assert set(passed) == {True, False}


def by_inclusion_and_exclusion(game, fixed, folders):
    ((_, window),) = with_costs(game, [(len(Grid(game, fixed).right), Window(fixed))])
    return lost_by(ByTally, game, window, folders)


@pytest.fixture(scope="module")
def tallied(tmp_path_factory):
    return by_inclusion_and_exclusion(Game("El^g", 5), (1, 2, 4, 5), tmp_path_factory)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda details: {"least": details["least"][1:]}, "each tally"),
        (lambda details: {"least": [cost + 1 for cost in details["least"]]}, "of the proof"),
        (lambda details: {"least": [max(0, cost - 2) for cost in details["least"]]}, "average"),
        (lambda details: {"tallied": []}, "must be fixed"),
        (lambda details: {"tallied": [0, 1, 2, 3, 4, 5]}, "must be fixed"),
        (lambda details: {"tallied": [], "least": []}, "of the proof"),
    ],
)
def test_a_damaged_tally_is_rejected(tallied, change, fault):
    step = tallied.refutation
    assert "a limit set by the right guesses" in "".join(
        explain_loss(tallied.game, tallied.refutation)
    )
    with pytest.raises(Rejected, match=fault):
        check_changed(tallied.game, step, change(step.details))


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    return by_inclusion_and_exclusion(Game("D]w", 4), (2, 4), tmp_path_factory)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda details: {"tight": True}, "not tight"),
        (lambda details: {"tight": True, "penalty": 0}, "wastes no guess"),
        (lambda details: {"multipliers": details["multipliers"][1:]}, "of the proof"),
        (lambda details: {"multipliers": details["multipliers"] * 2000}, "too many"),
        (lambda details: {"unit": 0}, "unit is 0"),
        (lambda details: {"unit": 1}, "of the proof|too large"),
        (lambda details: {"spare": 1}, "need a penalty"),
        (lambda details: {"penalty": 0}, "of the proof"),
        (lambda details: {"worn": [0, 1]}, "'worn'"),
        (lambda details: {"charges": [[0]]}, "unknown field"),
        (lambda details: {"encoding": 1}, "unknown field"),
        (lambda details: {"fixed": [0, 1]}, "of the proof"),
        (lambda details: {"fixed": [0, 1, 2, 3, 4]}, "not fixed"),
        (lambda details: {"encoding": 3}, "unknown"),
    ],
)
def test_a_damaged_window_is_rejected(result, change, fault):
    step = result.refutation
    assert step.name == "window"
    with pytest.raises((Rejected, TooLargeError), match=fault):
        check_changed(result.game, step, change(step.details))


def test_a_window_refutes_no_other_game(result):
    for game in (Game("D]w", 4, proper=True), Game("D]w", 4, guesses=[2, 1, 1, 1, 1])):
        with pytest.raises((Rejected, TooLargeError)):
            check_loss(game, result.refutation)


def test_a_window_can_be_exported(result):
    lines = export(result, format="dimacs").splitlines()
    clauses = [[*map(int, line.split()[:-1])] for line in lines if line[0] not in "cp"]
    assert satisfiable(clauses) is False
    assert export(result, format="lrat").splitlines()[-1].split()[1] == "0"


def random_step(game, random):
    """With any mixture of fields. Many are rejected."""
    fixed = tuple(random.sample(range(game.size), random.randrange(game.size)))
    worn = random.choice(list(reference.deals(game)))
    step = Window(fixed, tuple(worn[v] for v in fixed if game.proper))
    grid, lines = step.grid(game), []
    for v in (v for v in fixed if game.guesses[v] == 1 and random.random() < 0.7):
        axis = random.choice(grid.free)
        for pattern, deals in grid.lines(axis).items():
            costs = sorted(random.choices(range(4), k=deals.shape[1]))
            lines.append(LineCost((v,), axis, (0, *costs), pattern))
    step = replace(step, lines=tuple(lines), tight=is_tight(game) and random.random() < 0.5)
    if game.all_deals and random.random() < 0.7:
        chosen = random.choices(terms_of(game)[0], k=random.randrange(6))
        multipliers = (
            replace(each, amount=random.randrange(3), negative=random.random() < 0.2)
            for each in chosen
        )
        step = replace(step, multipliers=tuple(multipliers), unit=random.choice([1, 1, 2, 3]))
    return step


def highest_claims(game, step, spare, random):
    """The step, and with a tally the same claim raised at random as far as the checker allows."""
    if spare or (game.all_deals and not step.tight and random.random() < 0.3):
        step = replace(step, spare=spare, penalty=random.randrange(12))
    yield step
    if step.fixed and game.all_deals and not game.passing:
        views = step.grid(game).numbering.game.view_count(step.fixed[0])
        least = [step.costs(game).budget + 1] * (views + 1)
        for tally in random.choices(range(views + 1), k=3 * views):
            lower = [max(cost - (at == tally), 0) for at, cost in enumerate(least)]
            with suppress(Rejected):
                replace(step, tallied=step.fixed[:1], least=tuple(lower)).costs(game)
                least = lower
        yield replace(step, tallied=step.fixed[:1], least=tuple(least))


SCORED = {
    name: game for name, game in TINY.items() if game in Window.scope and not game.chances
} | {
    "passing-path": Game("P3", 2, goal="none-wrong"),
    "two-of-three": Game("P3", [2, 3, 2], goal="at-least:2"),
    "tight": Game("K2", [2, 4], guesses=[1, 2]),
    "proper-pair": Game("K2", 3, proper=True),
    "proper-passing": Game("K2", 3, proper=True, goal="none-wrong"),
    "proper-all": Game("P3", 2, proper=True, goal="all"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SCORED)
def test_no_mixture_of_costs_refutes_what_the_best_strategy_does(name):
    game, random, posed = SCORED[name], Random(0), 0
    spare = len(list(reference.deals(game))) - max(every_score(game))
    for _ in range(60):
        with suppress(Rejected):
            step = random_step(game, random)
            for claim in highest_claims(
                game, replace(step, tight=step.tight and not spare), spare, random
            ):
                assert claim.needs_window(game), claim
                assert satisfiable(claim.clauses(game)) is not False, claim
                posed += 1
    refused = (game.proper and spare) or (game.passing and max(game.guesses) > 1)
    assert not posed if refused else posed >= 30


@pytest.mark.slow
@pytest.mark.parametrize("game", WINNERS[:7])
def test_no_mixture_of_costs_refutes_a_game_that_wins(game):
    random, found = Random(1), []
    for _ in range(40):
        with suppress(Rejected, TooLargeError):
            for claim in highest_claims(game, random_step(game, random), 0, random):
                assert claim.needs_window(game), claim
                found.append(satisfiable(claim.clauses(game)))
    assert False not in found
    assert found.count(True) >= 5


def test_deals_lines_and_tallies_go_together_and_no_damage_refutes_a_game_that_wins(tmp_path):
    with solver_for(MIXED.clauses(MIXED_GAME), Context(tmp_path)) as solver:
        assert finish(solver.run("")) is False
        step = replace(MIXED, proof=solver.proof(tmp_path))
    assert "Also, deals that differ" in "".join(explain_loss(MIXED_GAME, step))
    random, easier = Random(0), MIXED_GAME.replace(guesses=[1, 2, 1])
    assert properties.by_default(easier)
    for _ in range(200):
        with pytest.raises((InputError, Rejected, TooLargeError)):
            check_loss(
                easier, read_refutation(mutated(refutation_to_json(step, held), random), None)
            )


@pytest.mark.parametrize(
    "game",
    [Game("P3", 3, goal="none-wrong"), Game("P3", 4, proper=True)],
    ids=["passing", "proper"],
)
def test_tallies_need_a_known_sum(game):
    step = Window((1,), (0,) * game.proper, tallied=(1,), least=(1,) * 10)
    with pytest.raises(Rejected, match="tallies need"):
        step.costs(game)
