"""The table of methods: what is tried on a game, and how much of the effort each gets.

Functions are named within `hatsolver.methods`, and loaded when they are needed. Each tests for
itself whether it is sound for a game, and the checker tests that again.
"""

# ruff: noqa: E501
from math import inf

from hatsolver.search.method import Method, Trait
from hatsolver.search.needs import (
    ANY,
    CLASSIC,
    CORE,
    FEW_PLAYERS,
    GUESSES,
    MANY_GUESSES,
    MANY_PAGES,
    NAMED_GOAL,
    PASSES,
    SMALL_WALKS,
    SYMMETRIC,
    TINY,
    WALKS,
)

# Tried first, in order. They take no search. A reduction replaces the game by smaller ones.
RULES = {
    "vacuous": "wins.vacuity:by_vacuity",
    "counting": "bounds.quick:by_counting",
    "clique": "wins.cliques:by_clique",
    "relay": "wins.relays:by_relay",
    "proper-clique": "wins.cliques:by_proper_clique",
    "union": "wins.cliques:by_union",
    "components": "reductions.pruning:by_components",
    "leaves": "reductions.pruning:by_leaves",
    "shearer": "bounds.quick:by_shearer",
    "bipartite": "bounds.quick:by_bipartite",
    "twins": "bounds.quick:by_twins",
    "acyclic": "bounds.quick:by_acyclic",
    "weak-leaves": "reductions.pruning:by_weak_leaves",
    "arcs": "wins.paths:by_arcs",
    "product": "wins.cliques:by_product",
    "theorem": "bounds.quick:by_theorem",
}

REDUCTIONS = ("components", "leaves")

ENGINE, SCORES, WORST, WEIGHS, ONE_LANE, SOLVER = Trait
_BEST, _ALL = SCORES | WEIGHS, SCORES | WEIGHS | WORST
_FIRST = inf

# Then these take turns, each side in its own lanes. Of rows with the same function, the first that
# suits the game counts. `start` is the effort of loading, to which setting up is added by the size.
# A negative one is a head start, for a search that mostly ends before the others are set up.
# `depth` is how many other methods may have led to the game. The weights are for: the goal "any" at
# once, the same with over ten million deals, other rules, and a score. benchmarks/schedule.py fits
# the first of these.
# fmt: off
FINDERS = (
    #      name             function                           needs         start depth plain huge    other   score    traits
    Method("constant",      "wins.openings:constant",          FEW_PLAYERS,  0,    0,    (0,   0,      0,      _FIRST), _ALL),
    Method("constructions", "wins.openings:constructions",     ANY,          0,    0,    (0,   0,      0,      _FIRST), _ALL),
    Method("constant",      "wins.openings:constant",          ANY,          0,    0,    (0,   0,      0,      _FIRST), _ALL),
    Method("scaling",       "wins.scaling",                    MANY_GUESSES, -10,  0,    (0,   30,     0,      0)),
    Method("sat",           "sat.engine",                      TINY,         0,    0,    (50,  0,      0,      0),      ENGINE),
    Method("subgraph",      "wins.subgames:by_subgraph",       ANY,          0.2,  0,    (1.5, 12,     3,      0.5)),
    Method("scaling",       "wins.scaling",                    GUESSES,      0,    0,    (5,   30,     5,      1)),
    Method("substitution",  "wins.subgames:by_substitution",   CLASSIC,      0.02, inf,  (1,   1,      0,      0.2)),
    Method("join",          "wins.joins:by_join",              CLASSIC,      0.2,  0,    (3,   3,      0,      0.2)),
    Method("switch",        "wins.joins:by_switch",            CLASSIC,      0.2,  19,   (1,   5,      0,      0.2)),
    Method("symmetric",     "symmetry.symmetric",              WALKS,        0,    inf,  (5,   5,      5,      1),      ENGINE),
    Method("symmetric",     "symmetry.annealing",              PASSES,       0.2,  inf,  (0,   0,      5,      1.5),    ENGINE | _BEST),
    Method("symmetric",     "symmetry.annealing",              SYMMETRIC,    0.5,  inf,  (0,   0,      3,      8),      ENGINE | _BEST),
    Method("local-search",  "local.local_search",              ANY,          0,    inf,  (1.5, 1.5,    1.5,    1),      ENGINE | SCORES),
    Method("annealing",     "local.landscape",                 ANY,          0,    0,    (0,   0,      0,      1),      ENGINE | _ALL),
    Method("clique-search", "local.cliques",                   ANY,          0.1,  0,    (0,   0,      0,      6),      SCORES),
    Method("matching",      "cores.paging",                    MANY_PAGES,   0,    inf,  (20,  15,     0,      3),      ENGINE),
    Method("matching",      "cores.paging",                    CORE,         0,    inf,  (1.1, 1.1,    0,      0.2),    ENGINE),
    Method("cpsat",         "sat.cpsat",                       ANY,          0.3,  inf,  (0.5, 0.5,    5,      2),      ENGINE | _BEST | SOLVER),
)
REFUTERS = (
    Method("bounds",        "bounds.scores",                   ANY,          0,    0,    (0,   0,      _FIRST, _FIRST), _ALL),
    Method("exhaustion",    "bounds.exhaustion",               ANY,          0,    0,    (0,   0,      0,      4),      _ALL),
    Method("symmetric",     "symmetry.symmetric:while_likely", SMALL_WALKS,  0,    0,    (20,  0,      10,     0)),
    Method("trading",       "reductions.cuts:by_trading",      ANY,          0.2,  15,   (0.5, 0.5,    0,      0.1)),
    Method("gluing",        "reductions.cuts:by_gluing",       ANY,          0.2,  15,   (2,   1,      0,      0.2)),
    Method("merging",       "reductions.merging",              ANY,          0.15, 1,    (12,  2,      0,      0.4)),
    Method("boxes",         "reductions.boxes",                ANY,          0.05, 0,    (8,   30,     0,      0.3)),
    Method("entropy",       "bounds.entropy",                  ANY,          0.1,  0,    (0,   0,      0,      8),      SCORES),
    Method("dual",          "bounds.color_patterns",           NAMED_GOAL,   0.3,  0,    (12,  10,     10,     16),     SCORES),
    Method("dual",          "bounds.simplex",                  NAMED_GOAL,   0.3,  0,    (2,   2,      2,      8),      _BEST),
    Method("dual",          "bounds.descent",                  NAMED_GOAL,   0.3,  0,    (3,   1,      2,      4),      SCORES),
    Method("classes",       "reductions.merged_scores",        PASSES,       0.2,  0,    (0,   0,      0,      24),     SCORES),
    Method("window",        "windows.search",                  ANY,          0.4,  0,    (20,  26,     16,     0)),
    Method("window",        "windows.search",                  ANY,          0,    0,    (0,   0,      0,      20),     _BEST),
    Method("balance",       "bounds.balance",                  CLASSIC,      0.6,  0,    (8,   4,      0,      1)),
    Method("sat",           "sat.engine",                      ANY,          -0.1, inf,  (2,   4,      4,      1),      ENGINE),
    Method("sat",           "sat.spare_deals",                 ANY,          0,    0,    (0,   0,      0,      4),      ENGINE | _BEST),
    Method("cpsat",         "sat.cpsat",                       ANY,          0,    0,    (0,   0,      0,      2),      ENGINE | WORST | WEIGHS | SOLVER),
)
ON_REQUEST = (
    Method("hill-climb",    "local.hill_climb",                ANY,          0,    0,    (1,   1,      1,      1),      ENGINE | _ALL | ONE_LANE),
)
# fmt: on


SAT_TECHNIQUES = ("symmetry-breaking", "rare-color", "averaging", "tight", "elimination")
SEARCHES = tuple(dict.fromkeys(method.name for method in (*FINDERS, *REFUTERS)))
TECHNIQUES = (*RULES, *SEARCHES, *SAT_TECHNIQUES)

# What is still spent on a certificate, once a solver's word says that a score is the best.
EFFORT_TO_CERTIFY = 2.5
