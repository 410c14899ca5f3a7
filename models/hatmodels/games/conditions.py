"""A game's expressions, worked out on its deals."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from hatmodels.arrays import NO_GUESS
from hatmodels.expressions.evaluating import value
from hatmodels.expressions.names import Names
from hatmodels.expressions.terms import PASS, Condition, Operation, Term
from hatmodels.games.variants import Deals


def value_on(
    names: Names,
    condition: Condition,
    hats: Mapping[int, Any],
    right: Any = None,
    wrong: Any = None,
    said: Sequence[Any] = (),
) -> Any:
    """An expression's value on some deals. What it does not ask about may be left out.

    Args:
        names: Those of the game, whose colors and answers may stand for numbers.
        condition: Its `where`, its goal or its score.
        hats: Each player's color. All the arrays must broadcast together.
        right: How many players are right.
        wrong: How many are wrong.
        said: The color or answer that each player names, or NO_GUESS.
    """

    def worth(position: Any, values: Sequence[int] = names.hat_values) -> Any:
        is_plain = isinstance(values, range)
        return np.asarray(position, np.int64) if is_plain else np.array(values)[position]

    def lookup(term: Term) -> Any:
        match term.operation:
            case Operation.HAT:
                return worth(hats[term.number])
            case Operation.GUESS:
                word = said[term.number]
                return np.where(word == NO_GUESS, PASS, worth(word, names.guess_values))
            case Operation.COUNT:
                return sum(worth(hat) == term.number for hat in hats.values())
        return right if term.operation is Operation.RIGHT else wrong

    shape = np.broadcast_shapes(*{np.shape(each) for each in (*hats.values(), right, wrong)})
    return np.broadcast_to(value(condition.term, lookup), shape)


def kind_stated(where: Condition, sees: Sequence[Sequence[int]], *, has_supply: bool) -> Deals:
    """The basic kind of deal that a condition spells out, if it does, and otherwise CONDITION."""
    differing, waiting = set(), [where.term]
    while waiting:
        match waiting.pop():
            case Term(Operation.ALL, parts):
                waiting += parts
            case Term(Operation.NUMBER, number=1):
                continue
            case Term(Operation.NOT, [Term(Operation.EQUAL, sides)]) if _are_hats(sides):
                differing.add(tuple(sorted(side.number for side in sides)))
            case _:
                return Deals.CONDITION
    if not differing:
        return Deals.ALL
    is_all = 2 * len(differing) == len(sees) * (len(sees) - 1)
    if is_all and differing == set(combinations(range(len(sees)), 2)) and not has_supply:
        return Deals.DISTINCT
    edges = {(min(u, v), max(u, v)) for v, seen in enumerate(sees) for u in seen}
    return Deals.PROPER if differing == edges else Deals.CONDITION


def _are_hats(terms: Sequence[Term]) -> bool:
    return all(term.operation is Operation.HAT for term in terms)
