"""A puzzle's expressions, worked out on its deals."""

from collections.abc import Callable
from typing import Any

import numpy as np

from hatmodels.expressions.evaluating import value
from hatmodels.expressions.terms import Condition, Operation, Term
from hatsolver.deduction.knowing.labels import Mask
from hatsolver.deduction.puzzle import Deal, Puzzle


def holds_for(
    puzzle: Puzzle, condition: Condition, head: Callable[[int], Any], worn: Callable[[int], Any]
) -> Mask:
    """`head` gives a player's head in some deals, and `worn` the hats of a color in them."""
    values = puzzle.values

    def lookup(term: Term) -> Any:
        if term.operation is Operation.HAT:  # then a head is one hat
            return np.array([values[hats[0]] for hats in puzzle.heads]).take(head(term.number))
        return worn(values.index(term.number)) if term.number in values else 0

    return np.asarray(value(condition.term, lookup), np.bool_)


def holds_in(puzzle: Puzzle, condition: Condition, deal: Deal) -> bool:
    return bool(holds_for(puzzle, condition, deal.__getitem__, puzzle.hats_on(deal).__getitem__))
