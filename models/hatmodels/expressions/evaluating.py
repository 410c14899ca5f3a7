"""The value of a term on many deals at once."""

from collections.abc import Callable
from functools import lru_cache, reduce
from math import isqrt, prod
from typing import Any, assert_never

import numpy as np

from hatmodels.arrays import Flags
from hatmodels.expressions.terms import Operation, Term

Lookup = Callable[[Term], Any]
"""Gives the value of a hat, a guess or a count: numbers, or arrays that broadcast together."""


def value(term: Term, lookup: Lookup) -> Any:
    """The term's value. A truth is left as a Boolean array, until a number is made of it."""
    parts = (value(part, lookup) for part in term.parts)
    numbers = (np.asarray(part, np.int64) for part in parts)
    match operation := term.operation:
        case Operation.NUMBER:
            return term.number
        case Operation.HAT | Operation.GUESS | Operation.COUNT | Operation.RIGHT | Operation.WRONG:
            return lookup(term)
        case Operation.SUM:
            return sum(numbers)
        case Operation.PRODUCT:
            return prod(numbers)
        case Operation.QUOTIENT | Operation.REMAINDER:
            above, below = numbers
            quotient = above // np.where(below == 0, 1, below) * (below != 0)
            return quotient if operation is Operation.QUOTIENT else above - quotient * below
        case Operation.MIN:
            return reduce(np.minimum, numbers)
        case Operation.MAX:
            return reduce(np.maximum, numbers)
        case Operation.CHOICE:
            return np.where(*numbers)
        case Operation.EQUAL:
            return np.equal(*numbers)
        case Operation.LESS:
            return np.less(*numbers)
        case Operation.NOT:
            return np.logical_not(*parts)
        case Operation.ALL:
            return reduce(np.logical_and, parts, True)
        case Operation.ANY:
            return reduce(np.logical_or, parts, False)
        case Operation.PRIME:
            number = np.maximum(next(numbers), 0)
            return _sieve(int(number.max(initial=2)).bit_length())[number]
        case Operation.SQUARE:
            number = next(numbers)
            return np.rint(np.sqrt(np.maximum(number, 0))).astype(np.int64) ** 2 == number
        case _:
            assert_never(operation)


@lru_cache
def _sieve(bits: int) -> Flags:
    """Whether each number of up to so many bits is prime."""
    prime = np.ones(1 << bits, np.bool_)
    prime[:2] = False
    for factor in range(2, isqrt(len(prime)) + 1):
        if prime[factor]:
            prime[factor * factor :: factor] = False
    return prime
