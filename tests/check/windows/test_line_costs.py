"""Costs by line: their budget and their clauses against brute force, and damaged steps."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest
import reference
from pysat.solvers import Minisat22
from saved_steps import check_changed
from test_window import lost_by
from tiers import slow_except

from hatmodels.encodings.formula import to_clauses
from hatmodels.encodings.window import Grid, LineCost, WindowCosts, encode
from hatmodels.errors import TooLargeError
from hatsolver import Game, InputError, export, solve
from hatsolver.check.refutations import check_loss
from hatsolver.check.rejection import Rejected
from hatsolver.check.windows.deal_costs import is_lost
from hatsolver.check.windows.line_costs import are_apart, count_histograms, highest_mean
from hatsolver.check.windows.window import Window
from hatsolver.methods.windows.by_line import ByLine
from hatsolver.wording.losses import explain_loss

PROPER_WINNERS = [
    Game(name, colors, proper=True)
    for name, colors in (("K3", 5), ("P4", 4), ("paw", 5), ("house", 5), ("bowtie", 6))
]


def satisfiable(clauses):
    with Minisat22(bootstrap_with=clauses) as solver:
        return solver.solve()


def allows(grid, lines, budget):
    lost = is_lost(grid.game)
    return satisfiable(to_clauses(encode(grid, WindowCosts(lost * 0, lost, budget, lines))))


def random_lines(game, random, free_hats):
    free = random.sample(range(game.size), free_hats)
    fixed = [v for v in range(game.size) if v not in free]
    hats = random.choice(list(reference.deals(game)))
    grid = Grid(game, fixed, [hats[v] for v in fixed if game.proper])
    groups = [(v,) for v in fixed]
    if not game.proper:
        larger = [own for size in (1, 2, 3) for own in combinations(fixed, size)]
        groups += random.choices([own for own in larger if are_apart(game, frozenset(own))], k=2)
    lines = []
    for players in groups:
        axis = random.choice(free)
        for pattern, deals in grid.lines(axis).items():
            costs = sorted(random.choices(range(5), k=deals.shape[1]))
            lines.append(LineCost(players, axis, (0, *costs), pattern))
    return grid, lines


def equal_pairs(hats):
    return [a == b for a, b in combinations(hats, 2)]


def paid(lines, rights):
    """By these deals, each given with the players who are right on it."""
    total = 0
    for line in lines:
        counts = Counter()
        for hats, right in rights.items():
            others = hats[: line.axis] + hats[line.axis + 1 :]
            if not line.pattern or equal_pairs(others) == equal_pairs(line.pattern):
                counts[others] += bool(right & set(line.players))
        total += sum(line.costs[count] for count in counts.values())
    return total


def windows_like(grid, rights):
    windows = {}
    for hats, right in rights.items():
        worn = tuple(hats[v] for v in grid.fixed)
        if not grid.worn or equal_pairs(worn) == equal_pairs(grid.worn):
            windows.setdefault(worn, {})[hats] = right
    return list(windows.values())


@pytest.mark.slow
@pytest.mark.parametrize(
    "game",
    [
        Game("x-a,x-b", [4, 3, 4]),
        Game("x-a,x-b", [5, 2, 2]),
        Game("x-a,x-b,x-c", [3, 2, 3, 4]),
        Game("x-a,x:b,c:x", [3, 3, 2, 1]),
    ],
)
def test_the_histograms_are_those_of_all_guesses(game):
    players, line = range(1, game.size), range(game.colors[0])
    tables = [
        [own for own in product(range(q), repeat=len(line)) if seen or len(set(own)) == 1]
        for q, seen in zip(game.colors[1:], game.sees[1:], strict=True)
    ]
    histograms = set()
    for guesses in product(*tables):
        counts = Counter(
            sum(any(own[x] == hat for own, hat in zip(guesses, hats, strict=True)) for x in line)
            for hats in product(*map(range, game.colors[1:]))
        )
        histograms.add(tuple(counts[k] for k in range(len(line) + 1)))
    assert set(map(tuple, count_histograms(game, players, 0).tolist())) == histograms


@pytest.mark.parametrize("name", ["P3", "K3", "a-b,a:c,c:b", "a-b,c-a,c:b"])
def test_the_mean_with_proper_deals_is_that_of_the_dearest_table(name):
    game, random = Game(name, 3, proper=True), Random(0)
    deals = list(map(tuple, reference.deals(game)))
    for _ in range(6):
        grid, lines = random_lines(game, random, 2)
        (v,) = grid.fixed
        views = {hats: tuple(reference.view(game, v, hats, [])) for hats in deals}
        choices = {own: {hats[v] for hats in deals if views[hats] == own} for own in views.values()}
        dearest = 0
        for said in product(*choices.values()):
            table = dict(zip(choices, said, strict=True))
            rights = {hats: {v} if table[views[hats]] == hats[v] else set() for hats in deals}
            dearest = max(dearest, paid(lines, rights))
        mean = highest_mean(grid, lines) * 3
        assert mean >= dearest
        if len(game.sees[v]) == 2:  # its guesses on one line bind no other line
            assert mean == dearest


@pytest.mark.parametrize(
    "game",
    [
        *(Game("C4", 3), Game("P4", [2, 4, 4, 2]), Game("bowtie", 4), Game("K2,3", 3)),
        *slow_except(PROPER_WINNERS[:-1], PROPER_WINNERS),
    ],
)
def test_a_strategy_that_wins_has_a_window_within_the_budget(game):
    strategy, random, rights = solve(game, workers=1).strategy, Random(0), {}
    for hats in map(tuple, reference.deals(game)):
        said = [strategy.guess(v, reference.view(game, v, hats, [])) for v in range(game.size)]
        rights[hats] = {v for v, hat in enumerate(hats) if hat == said[v]}
    for _ in range(10):
        grid, lines = random_lines(game, random, random.randint(1, 2))
        costs = [paid(lines, own) for own in windows_like(grid, rights)]
        assert sum(costs) // len(costs) <= highest_mean(grid, lines)
        assert allows(grid, lines, min(costs))


@pytest.mark.slow
@pytest.mark.parametrize(
    "game",
    [
        *(Game("P4", [3, 2, 3, 2]), Game("C4", 2), Game("a-b,b:c,c:a,c-d", 2)),
        *(Game("P4", 3, proper=True), Game("C4", 3, proper=True), Game("K3", 4, proper=True)),
    ],
)
def test_the_clauses_allow_exactly_the_cheapest_play(game):
    random = Random(1)
    for _ in range(4):
        grid, lines = random_lines(game, random, 2)
        plays = reference.won_windows(game, grid.fixed, grid.worn)
        cheapest = min(paid(lines, rights) for rights in plays)
        assert allows(grid, lines, cheapest)
        assert not cheapest or not allows(grid, lines, cheapest - 1)


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    return lost_by(ByLine, Game("EhMg", 4), Window((2, 3, 4, 5)), tmp_path_factory)


def line(players, axis, costs):
    return {"players": players, "axis": axis, "costs": costs}


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ([], "of the proof"),
        ([line([2], 1, [0, 1, 1, 2, 2]), line([3, 5], 0, [0, 0, 1, 2, 2])], "of the proof"),
        ([line([2, 3], 1, [0, 0, 1, 2, 2])], "two neighbors"),
        ([line([0], 1, [0, 0, 1, 2, 2])], "must be fixed"),
        ([line([], 1, [0, 0, 1, 2, 2])], "must be fixed"),
        ([line([2, 2], 1, [0, 0, 1, 2, 2])], "twice"),
        ([line([2], 3, [0, 0, 1, 2, 2])], "free hat"),
        ([line([2], 1, [0, 0, 1, 2])], "each count"),
        ([line([2], 1, [0, 2, 1, 2, 2])], "rise from 0"),
        ([line([2], 1, [1, 1, 1, 2, 2])], "rise from 0"),
        ([line([2], 1, [0, 0, 0.5, 1, 1])], "whole number"),
        ([line([2], 1, [0, 0, 1, 2, 99_999])], "too large"),
        ([line([2], 1, [0, 0, 1, 2, 2])] * 200, "too many lines"),
    ],
)
def test_damaged_lines_are_rejected(result, lines, fault):
    step = result.refutation
    assert (step.name, step.details["fixed"]) == ("window", [2, 3, 4, 5])
    with pytest.raises((Rejected, InputError, TooLargeError), match=fault):
        check_changed(result.game, step, {"lines": lines})


@pytest.mark.parametrize(
    "other",
    [
        Game("EhMg", 4, proper=True),
        Game("EhMg", 4, in_turn=True),
        Game("EhMg", 4, guesses=[1, 1, 2, 1, 1, 1]),
        Game("EhMg", [4, 4, 3, 4, 4, 4]),
        Game("K6", 4),
    ],
)
def test_lines_refute_no_easier_game(result, other):
    with pytest.raises(Rejected):
        check_loss(other, result.refutation)


def test_lines_are_explained_and_exported(result):
    assert f"cost at most {result.refutation.costs(result.game).budget} in all" in "".join(
        explain_loss(result.game, result.refutation)
    )
    lines = export(result, format="dimacs").splitlines()
    assert not satisfiable([*map(int, line.split()[:-1])] for line in lines if line[0] not in "cp")
    assert export(result, format="lrat").splitlines()[-1].split()[1] == "0"


@pytest.fixture(scope="module")
def proper(tmp_path_factory):
    window = Window((1, 2, 3), (0, 1, 2))
    return lost_by(ByLine, Game("DJc", 6, proper=True), window, tmp_path_factory)


def first_line(**changes):
    return lambda lines: {"lines": [lines[0] | changes, *lines[1:]]}


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda lines: {"worn": []}, "'worn'"),
        (lambda lines: {"worn": [0, 0, 1]}, "no deals"),
        (lambda lines: {"worn": [0, 1, 6]}, "from 0 to 5"),
        (lambda lines: {"lines": lines[1:]}, "of the proof"),
        (lambda lines: {"lines": [*lines, lines[0]]}, "same lines"),
        (first_line(pattern=[]), "pattern"),
        (first_line(pattern=[0, 0, 0, 0]), "pattern"),
        (first_line(pattern=[3, 2, 1, 0]), "pattern"),
    ],
)
def test_damaged_lines_on_proper_deals_are_rejected(proper, change, fault):
    step = proper.refutation
    assert step.details["fixed"] == [1, 2, 3]
    with pytest.raises(Rejected, match=fault):
        check_changed(proper.game, step, change(step.details["lines"]))


@pytest.mark.parametrize(
    "rules",
    [
        {"colors": 6},
        {"colors": 5, "proper": True},
        {"colors": 6, "distinct": True},
        {"supply": [1] * 6, "proper": True},
        {"colors": 6, "proper": True, "in_turn": True},
    ],
)
def test_lines_on_proper_deals_refute_no_other_game(proper, rules):
    assert "which other hats are equal" in "".join(explain_loss(proper.game, proper.refutation))
    with pytest.raises(Rejected):
        check_loss(Game("DJc", **rules), proper.refutation)
