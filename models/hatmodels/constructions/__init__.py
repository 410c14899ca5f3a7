"""Strategies, as tables or as recipes for working out each guess.

A recipe here only says how to guess. `check.strategies` says when it wins, or how often, for those
that need not win.
"""

from hatmodels.constructions.base import Guessing, Tables, Vacuous
from hatmodels.constructions.cliques import (
    Clique,
    Hamming,
    LastChance,
    Parity,
    ProperClique,
    Relay,
    Sums,
)
from hatmodels.constructions.composed import (
    Construction,
    Join,
    Pairs,
    Part,
    Product,
    Substitution,
    Switch,
    Union,
)
from hatmodels.constructions.pages import Pages
from hatmodels.constructions.paths import Arcs
from hatmodels.constructions.symmetric import Symmetric
