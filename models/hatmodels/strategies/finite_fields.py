"""Arithmetic on colors, in the finite field of their number."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from hatmodels.arrays import Ints

_LARGEST_FIELD = 64


class FiniteField(NamedTuple):
    """The tables for adding and multiplying.

    In GF(p**k) the digits of a color in base p are the coefficients of a polynomial in X.
    `overflow` has those of X**k, the highest first.
    """

    add: list[list[int]]
    times: list[list[int]]
    name: str
    overflow: tuple[int, ...]


@cache
def finite_field(size: int) -> FiniteField | None:
    """The field of this size, if there is one.

    >>> finite_field(4).overflow, finite_field(6)
    ((1, 1), None)
    """
    if not 2 <= size <= _LARGEST_FIELD:
        return None
    prime = next(p for p in range(2, size + 1) if size % p == 0)
    degree = next(k for k in range(1, size + 1) if prime**k >= size)
    if prime**degree != size:
        return None
    vectors = np.array(list(product(range(prime), repeat=degree)))
    places = prime ** np.arange(degree)[::-1]
    add = ((vectors[:, None] + vectors) % prime @ places).tolist()
    for overflow in vectors:  # try each value of X^degree, until X generates all the units
        powers = [1]
        for _ in range(size - 2):
            top, *rest = vectors[powers[-1]]
            powers.append(int((top * overflow + [*rest, 0]) % prime @ places))
        if overflow[-1] and len(set(powers) - {0}) == size - 1:
            break
    log = {unit: exponent for exponent, unit in enumerate(powers)}
    times = [
        [powers[(log[x] + log[y]) % (size - 1)] if x and y else 0 for y in range(size)]
        for x in range(size)
    ]
    return FiniteField(add, times, f"in GF({size})", tuple(overflow.tolist()))


def arithmetic(colors: int, digits: int, in_field: bool) -> tuple[Ints, Ints]:
    """The tables to add two colors, and to multiply a digit by one: in a field, or modulo them."""
    if in_field and (field := finite_field(colors)):
        return np.array(field.add), np.array(field.times)
    each = np.arange(colors)
    return np.add.outer(each, each) % colors, np.multiply.outer(np.arange(digits), each) % colors
