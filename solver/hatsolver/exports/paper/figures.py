"""How a step's figures follow from its game. All come from the checker's own functions."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import gcd, prod

from hatmodels.games.game import Game
from hatsolver.check.bounds.balance import equation_of
from hatsolver.check.bounds.shearer_polynomial import prefix_values
from hatsolver.exports.documents import Block, Prose, Table

_MOST_IN_A_ROW = 12


def shearer_blocks(game: Game, order: Sequence[int], is_tight: bool = False) -> Iterator[Block]:
    """The checker's test: Z along one order, and if tight on each set that lacks one player."""
    if game.size <= _MOST_IN_A_ROW:
        words = "Take the players in the order {}. Here is Z of the first 1, 2, 3, ... of them"
        if is_tight:
            words += ", with at most one left out. It is 0 for everyone and otherwise positive, so "
            words += "the game is tight"
        yield Prose(f"{words}:", ", ".join(game.players[v] for v in order))
        rows = [["Z", *map(str, prefix_values(game, order)[1:])]]
        for v in order if is_tight else ():
            values = prefix_values(game, [u for u in order if u != v])[1:]
            rows.append([f"Z without {game.players[v]}", *map(str, values), ""])
        yield Table(["players", *map(str, range(1, game.size + 1))], 1, rows)


def balance_blocks(game: Game, path: tuple[int, ...]) -> Iterator[Block]:
    equation = equation_of(game, path)
    left, room, (s, t) = equation.left_side, equation.room, equation.ends
    unit = gcd(equation.per_view, *left.ravel().tolist())
    others = [v for v in range(game.size) if v not in path]
    shared = [v for v in others if v in game.sees[path[0]] and v in game.sees[path[2]]]
    values = (
        prefix_values(game, [u for u in others if game.neighbors[u].isdisjoint(right)])[-1]
        for right in ((), path[:1], path[2:], path[::2], path[1:2])
    )
    scale = Fraction(prod(game.colors[v] for v in others), unit)
    words = (
        "The path s, m, t is the players {}. So U is {}, and C is {}. The five values of Z in the "
        f"equation are {', '.join(map(str, values))}, in that order. There are {len(s.total)} "
        f"cells. In each, s has {len(left) - 1} views and is right on $a$ of them, and t has "
        f"{left.shape[1] - 1} and is right on b. The table has the left side for such a cell, "
        f"times {scale}. Summed over the cells, it must be {equation.per_view // unit} for each "
        "view on which m is right. In brackets is the cell's room for such views, if it has any."
    )
    names = (", ".join(game.players[v] for v in own) or "empty" for own in (path, others, shared))
    yield Prose(words, *names)

    def cell(a: int, b: int) -> str:
        entry = f"{left[a, b] // unit} ({room[a, b]})".removesuffix(" (0)")
        return entry.replace("-", "\N{EN DASH}") if room[a, b] >= 0 else "forbidden"

    rows = ([f"a = {a}", *(cell(a, b) for b in range(left.shape[1]))] for a in range(len(left)))
    yield Table(["", *(f"b = {b}" for b in range(left.shape[1]))], 1, rows)
    yield Prose(
        f"**Finite statement.** Take {s.needed} profiles for s, which add up to {s.total[0]} in "
        f"each cell, and {t.needed} for t, which add up to {t.total[0]}. Then some pair of a "
        "profile of s and one of t does not agree. It has a forbidden cell, or its entries of the "
        f"table do not add up to {equation.per_view // unit} times a whole number from 0 to their "
        "total room. A computer has checked this by the exhaustive search above."
    )
