"""Every rule, engine and encoding against the reference, on random games of every variant."""

from functools import cache
from itertools import product
from random import Random

import numpy as np
import properties
import pytest
import reference
from properties import RULES, VARIANTS, by_default, by_engine, by_rule, random_game
from pysat.solvers import Minisat22
from tiers import slow_except

from hatmodels.encodings import clausal, elimination
from hatmodels.encodings.formula import Formula, to_clauses
from hatmodels.graphs.graph import SightGraph
from hatsolver import Game
from hatsolver.methods.sat import choices as sat_choices
from hatsolver.search import table

RACED_REFUTERS = [method.name for method in properties.RACED if method in table.REFUTERS]


@cache
def known_games(variant):
    random = Random(variant)
    games = (random_game(random, variant) for _ in range(250 if variant == "classic" else 50))
    return [(game, truth) for game in games if (truth := reference.wins(game)) is not None]


def satisfiable(formula, assumptions=()):
    with Minisat22(bootstrap_with=to_clauses(formula)) as solver:
        solver.conf_budget(20_000)
        return solver.solve_limited(assumptions)


@pytest.mark.parametrize("variant", slow_except(["proper"], VARIANTS))
def test_the_two_references_agree(variant):
    compared = 0
    for game, _ in known_games(variant)[:50]:
        try:
            assert reference.wins_by_brute_force(game) == reference.wins_by_plain_sat(game), game
            compared += 1
        except reference.TooHard:
            continue
    assert compared >= 10


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_default_decides_each_game_rightly(variant):
    assert {truth for _, truth in known_games(variant)} == {True, False}
    for game, truth in known_games(variant):
        assert by_default(game) is truth, game


@pytest.mark.parametrize("variant", slow_except(["classic"], VARIANTS))
@pytest.mark.parametrize("rule", slow_except(set(RULES) - {"window", "dual"}, RULES))
def test_no_rule_is_wrong_on_any_variant(rule, variant):
    for game, truth in known_games(variant):
        assert by_rule(game, rule) in (truth, None), game


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "game", "wins"),
    [
        ("vacuous", Game("C5", 2, proper=True), True),
        ("vacuous", Game("P4", supply=[3, 1], proper=True), True),
        ("vacuous", Game("z,a-b-c-d-e-a", 2, proper=True, goal="at-least:2"), True),
        ("counting", Game("K3", 6, proper=True), False),
        ("counting", Game("K3", 6, distinct=True), False),
        ("counting", Game("K2", supply=[2, 2, 2]), False),
        ("clique", Game("paw", [2, 3, 6, 9]), True),
        ("clique", Game("K4", 2, goal="at-least:2"), True),
        ("proper-clique", Game("K4", 7, proper=True), True),
        ("proper-clique", Game("K4", 5, distinct=True, goal="at-least:2"), True),
        ("union", Game("C6", 2, goal="at-least:3"), True),
        ("join", Game("a-b-c-d-a,a-e", [6, 3, 3, 3, 2]), True),
        ("switch", Game("W4", [2, 4, 4, 4, 4]), True),
        ("switch", Game("K3", [4, 4, 2]), True),
        ("scaling", Game("C4", 6, guesses=2), True),
        ("arcs", Game("P4", 6, guesses=2), True),
        ("weak-leaves", Game("P5", 7, guesses=2), False),
        ("acyclic", Game("a-b,b-c,a:c", 3), False),
        ("bounds", Game("P3", 2, goal="all"), False),
        ("relay", Game("line4", 3, goal="at-least:3", in_turn=True), True),
        ("relay", Game("C6", 3, goal="at-least:3", in_turn=True), True),
        ("components", Game("a-b,c-d,a:c", [3, 3, 2, 2]), True),
        ("components", Game("a-b,c-d,a:c", 3), False),
        ("leaves", Game("P4", [2, 4, 4, 2]), True),
        ("leaves", Game("P4", [2, 4, 5, 2]), False),
        ("shearer", Game("C4", 4), False),
        ("bipartite", Game("K2,40", 4), False),
        ("bipartite", Game("K1,3", [3, 7, 7, 4], guesses=[2, 2, 2, 1]), False),
        ("product", Game("bowtie", 4), True),
        ("theorem", Game("C5", 3), False),
        ("subgraph", Game("house", 3), True),
        ("substitution", Game("diamond", [4, 2, 4, 9]), True),
        ("twins", Game("B2,4", 8, proper=True), False),
        ("boxes", Game("C7", 3), False),
        ("boxes", Game("C6", 3), True),
        ("gluing", Game("P3", 3), False),
        ("merging", Game("D]w", 4), False),
        ("merging", Game("E^mG", 5), False),
        ("merging", Game("EhUg", 4), False),
        ("window", Game("D]w", 4), False),
        ("window", Game("house", 4), False),
        ("window", Game("El^g", 5), False),
        ("window", Game("EO~o", [3, 7, 7, 6, 3, 7]), False),
        ("balance", Game("P4", 3), False),
        ("window", Game("K3,3", 4), False),
        ("window", Game("K4,4", 5), False),
        ("window", Game("bowtie", 7, proper=True), False),
        ("trading", Game("K1,3", 3), False),
        ("trading", Game("K1,3", 5, proper=True), False),
        ("components", Game("a-b,c-d", 4, proper=True), False),
    ],
)
def test_each_rule_decides_something(rule, game, wins):
    assert by_rule(game, rule, effort=20) is wins


@pytest.mark.parametrize("variant", slow_except(["classic"], VARIANTS))
@pytest.mark.parametrize("engine", properties.ENGINES)
def test_no_engine_is_wrong_on_any_variant(engine, variant):
    games = known_games(variant)[:40]
    if engine not in ("sat", "cpsat"):  # the others are slow on a loss, or cannot end on one
        losses = [each for each in games if not each[1]]
        games = [each for each in games if each[1]][:15] + losses[:2]
    for game, truth in games:
        found = by_engine(game, engine)
        assert found in (truth, None), game
        assert found is not None or engine != "cpsat", game


@pytest.mark.slow
@pytest.mark.parametrize("technique", table.TECHNIQUES)
def test_switching_a_technique_off_changes_no_verdict(technique):
    for game, truth in known_games("classic")[:25] + known_games("proper")[:10]:
        if truth or technique != "sat":
            assert by_default(game, without=[technique]) is truth, game


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_way_to_pose_a_game_to_sat_keeps_its_verdict(variant):
    for game, truth in known_games(variant):
        for choices in sat_choices.portfolio(game, properties.context()):
            assert satisfiable(clausal.encode(game, choices)) in (truth, None), (game, choices)


@pytest.mark.parametrize("variant", ["classic", "proper"])
def test_elimination_in_any_order_keeps_the_verdict(variant):
    random = Random(1)
    for game, truth in known_games(variant):
        assert elimination.applies(game)
        order = tuple(random.sample(range(game.size), random.randint(1, game.size)))
        assert satisfiable(clausal.encode(game, clausal.Choices(order))) in (truth, None), game


@pytest.mark.parametrize(
    ("graph", "colors", "guesses"),
    [
        ("K3", 3, 1),
        ("K3", [2, 3, 6], 1),
        ("K2", 5, [2, 3]),
        ("P3", [2, 4, 2], 1),
        ("P3", [3, 9, 3], [1, 4, 1]),
        ("DC3", 3, 1),
        ("a-b,b:c,c:a", [3, 3, 3], 1),
        ("C4", [3, 4, 3, 4], 1),
        ("paw", [4, 4, 4, 2], 1),
    ],
)
def test_tight_clauses_keep_the_verdict(graph, colors, guesses):
    from hatsolver.check.bounds.shearer_polynomial import is_tight

    game = Game(graph, colors, guesses=guesses)
    plain = satisfiable(clausal.encode(game, clausal.Choices()))
    choices = sat_choices.portfolio(game, properties.context())[0]
    assert choices.tight == is_tight(game) == (graph != "C4")
    assert satisfiable(clausal.encode(game, choices)) is plain is not None


@pytest.mark.parametrize(("width", "least", "most"), [(4, 2, 3), (11, 5, 6), (11, 0, 4), (3, 3, 3)])
def test_cardinality_clauses_count(width, least, most):
    formula = Formula(width)
    formula.require(np.arange(1, width + 1)[None], least, most)
    with Minisat22(bootstrap_with=to_clauses(formula)) as solver:
        for signs in product((1, -1), repeat=width):
            assumptions = [sign * b for b, sign in enumerate(signs, start=1)]
            assert solver.solve(assumptions) == (least <= signs.count(1) <= most)


@pytest.mark.parametrize("variant", slow_except(["classic"], VARIANTS))
def test_relabelling_and_more_sight_or_guesses(variant):
    random = Random(2)
    assert sum(properties.check_everything(random_game(random, variant), random) for _ in range(40))


@pytest.mark.slow
def test_a_planted_win_is_never_refuted():
    random = Random(3)
    for _ in range(60):
        core = random.choice([Game("K3", [2, 3, 6]), Game("C4", 3), Game("P3", [2, 4, 2])])
        size = core.size + random.randint(1, 2)
        arcs = [(v, u) for v, seen in enumerate(core.sees) for u in seen]
        arcs += [tuple(random.sample(range(size), 2)) for _ in range(4)]
        colors = [*core.colors, *random.choices([2, 3, 4], k=size - core.size)]
        game = properties.relabelled(Game(SightGraph.from_arcs(size, arcs), colors), random)
        assert by_default(game) is True, game
        for rule in ("counting", "shearer", "bipartite", "theorem", *RACED_REFUTERS):
            assert by_rule(game, rule) is not False, game


@pytest.mark.parametrize("other", ["proper", "distinct", "supply", "proper-supply", "in-turn"])
@pytest.mark.parametrize("expression", ["where", "tally", "may-pass", "hats", "guesses"])
@pytest.mark.slow
def test_each_expression_with_each_other_rule(expression, other, monkeypatch):
    """The games have one-way sight and several guesses by chance."""
    rules = properties.VARIANTS[expression] | properties.VARIANTS[other]
    monkeypatch.setitem(properties.VARIANTS, "both", rules)
    random = Random(expression + other)
    games = (properties.random_game(random, "both") for _ in range(12))
    assert sum(properties.check_everything(game, random) for game in games) >= 10
