"""The mean cost of a window's lines: lemmas/Lines.lean and lemmas/ProperLines.lean."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, pairwise
from math import perm, prod
from typing import NamedTuple

from hatmodels.encodings.window import Grid, LineCost, Pattern
from hatmodels.errors import TooLargeError
from hatmodels.games.game import Game
from hatsolver.check.windows.line_costs import count_histograms, highest_mean
from hatsolver.check.windows.window import Window
from hatsolver.exports.lean.boards import Board, Labels
from hatsolver.exports.lean.source import Source
from hatsolver.exports.lean.steps.costs import (
    Cost,
    added,
    how_many,
    is_right,
    over,
    price,
    provided,
    tests_listed,
    totals,
)
from hatsolver.exports.lean.syntax import DECIDE, listed

_DIVISIONS = (1, 1, 2, 5, 15, 52, 203)  # the Bell numbers, of lines as long as the checker allows
_MOST_TOTALS = 3_000_000  # digits of the number in which the kernel has a line's totals
_MOST_SETTINGS = 5000  # of a line with proper deals; the kernel goes through each


class _Paid(NamedTuple):
    """What some lines pay in a window, a bound on its mean, and the proof of that."""

    cost: Cost
    mean: Fraction
    proof: str


def bound_lines(
    source: Source, game: Game, labels: Labels, step: Window
) -> tuple[list[Cost], Fraction, str]:
    """The costs of a window's lines, a bound on the mean of their sum, and the proof of that."""
    source.use("ProperLines" if game.proper else "Lines" if step.lines else "Costs")
    if game.proper:
        together: dict[tuple[int, int], list[LineCost]] = {}
        for cost in step.lines:
            together.setdefault((cost.players[0], cost.axis), []).append(cost)
        paid = [_proper_lines(source, step.grid(game), labels, own) for own in together.values()]
    else:
        paid = [_lines(source, game, labels, step.fixed, cost) for cost in step.lines]
    proof = f"(Game.MeanAtMost.zero (G := {source.game(Board.of(game, labels))}))"
    for own in reversed(paid):
        proof = f"({own.proof}.add {proof})"
    return [own.cost for own in paid], sum((own.mean for own in paid), Fraction(0)), proof


def _lines(
    source: Source, game: Game, labels: Labels, fixed: Sequence[int], cost: LineCost
) -> _Paid:
    """One line pays for all that differ only in hats that the counted players do not see."""
    board, axis = Board.of(game, labels), labels[cost.axis]
    players = tuple(labels[v] for v in cost.players)
    if (
        prod(_DIVISIONS[board.colors[axis]] for v in players if axis in board.sees[v])
        > _MOST_TOTALS
    ):
        raise TooLargeError("a line has too many ways to guess")
    others = [own for v, own in enumerate(labels) if v not in fixed and own != axis]
    seen = tuple(u for u in others if any(u in board.sees[v] for v in players))
    copies = board.ways(u for u in others if u not in seen)
    rises = tuple(copies * (b - a) for a, b in pairwise(cost.costs))
    most = copies * int((count_histograms(game, cost.players, cost.axis) @ cost.costs).max())
    colors = max(board.colors[v] for v in players)
    base = colors ** len(players) * sum(rises) + 1
    line = price(rises, totals((axis,), over(0, how_many(players))))
    name = source.game(board)
    bound = source.theorem(
        "line",
        f"{name}.MeanAtMost {line} (({most} : Nat) / {name}.ways {listed(players)})",
        f"Game.MeanAtMost.line _ {listed(players)} {axis} _ {most} {colors} {base} {DECIDE}",
    )
    mean = Fraction(most * board.ways(seen), board.ways(players))
    return _Paid(totals(seen, line), mean, f"({bound}.totals {listed(seen)} {DECIDE})")


def _proper_lines(source: Source, grid: Grid, labels: Labels, costs: Sequence[LineCost]) -> _Paid:
    """The costs that count one player along one axis."""
    board, v, axis = Board.of(grid.game, labels), labels[costs[0].players[0]], labels[costs[0].axis]
    line = [u for u in labels if u != axis]
    setting, unlike = [u for u in line if u != v], sorted(board.neighbors(axis))
    if board.ways(setting) > _MOST_SETTINGS:
        raise TooLargeError("a line has too many settings")
    count = totals((axis,), provided([(axis, u, False) for u in unlike], is_right(v)))
    due = [
        (_tests(line, own.pattern), tuple(b - a for a, b in pairwise(own.costs))) for own in costs
    ]
    cost = added([provided(tests, price(rises, count)) for tests, rises in due])
    mean = highest_mean(grid, costs)
    most, name = mean * perm(board.colors[v], len(set(grid.worn))), source.game(board)
    terms = listed(f"({tests_listed(tests)}, {listed(rises)})" for tests, rises in due)
    bound = source.theorem(
        "line",
        f"{name}.MeanAtMost {cost} "
        f"(({most} : Nat) / ({name}.ways {listed(setting)} * {name}.colors {v}))",
        f"Game.MeanAtMost.properLines _ ⟨{v}, {axis}, {listed(unlike)}, {terms}⟩ "
        f"{listed(setting)} {most} {DECIDE}",
    )
    free = tuple(labels[u] for u in grid.free if labels[u] != axis)
    return _Paid(totals(free, cost), mean, f"({bound}.totals {listed(free)} {DECIDE})")


def _tests(players: Sequence[int], pattern: Pattern) -> list[tuple[int, int, bool]]:
    """Each hat is like the first of its color in the pattern, and those first ones all differ."""
    firsts = [players[pattern.index(color)] for color in range(len(set(pattern)))]
    alike = [(firsts[c], v, True) for v, c in zip(players, pattern, strict=True) if v != firsts[c]]
    return [*alike, *((u, v, False) for u, v in combinations(firsts, 2))]
