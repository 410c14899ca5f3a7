"""The window step: it bounds the mean of a cost, and refutes a cheap window."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import floor

import numpy as np

from hatmodels.arrays import Ints
from hatmodels.encodings.outcomes import EITHER, RIGHT, prime_implicants
from hatmodels.games.game import Game
from hatsolver.check.windows.deal_costs import Multiplier, is_lost
from hatsolver.check.windows.window import Window
from hatsolver.exports.lean.boards import Board, Labels
from hatsolver.exports.lean.encoding import Demand, Placed
from hatsolver.exports.lean.replaying import prove_impossible
from hatsolver.exports.lean.source import Source
from hatsolver.exports.lean.steps.clausal import swaps
from hatsolver.exports.lean.steps.costs import (
    Cap,
    Cost,
    Worn,
    added,
    deals,
    is_right,
    over,
    price,
    totals,
)
from hatsolver.exports.lean.steps.lines import bound_lines
from hatsolver.exports.lean.steps.shearer import prove_exclusive
from hatsolver.exports.lean.syntax import DECIDE, boolean, listed


def prove_by_window(source: Source, game: Game, labels: Labels, step: Window) -> str:
    """The name of a theorem that the game loses: lemmas/Windows.lean."""
    board, (_, mean) = Board.of(game, labels), step.deal_costs(game)
    if step.needs_window(game):
        costs, unit, base = step.costs(game).deals, Fraction(step.unit), mean / step.unit
    else:
        # In this unit each deal that is won costs 1. So one deal is a window with a budget of 0.
        costs, unit, base = (~is_lost(game)).astype(np.int64), -mean, Fraction(0)
        step = Window(tuple(range(game.size)), multipliers=step.multipliers, tight=step.tight)
    hats = step.worn or (0,) * len(step.fixed)
    worn = {labels[v]: hat for v, hat in zip(step.fixed, hats, strict=True)}
    free = tuple(v for v in labels if v not in worn)
    parts, total, proof = bound_lines(source, game, labels, step)
    if step.multipliers or step.penalty or step.tallied:
        source.use("Windows")
        of_a_deal = _of_a_deal(costs, labels)
        parts, total = [totals(free, of_a_deal), *parts], total + base * board.ways(free)
        tight = f"{boolean(step.tight)} {prove_exclusive(source, board, step.tight)}"
        multipliers = listed(_multiplier(game, labels, each, unit) for each in step.multipliers)
        proof = (
            f"(Game.MeanAtMost.withDeals {proof} {tight} {multipliers} ({base}) "
            f"{of_a_deal} {listed(free)} {DECIDE})"
        )
    budget = Cap(added(parts), floor(total), worn)
    lemma = "cheapAlike _ _ _" if game.proper else "cheap _ _"
    if step.tallied:
        tallied = tuple(labels[v] for v in step.tallied)
        budget, tallies = _with_tallies(board, worn, budget.cost, tallied, step.least)
        lemma = f"cheapByTallies _ {listed(free)} {tallies} _"
    return _refute(source, board, budget, f"{proof}.{lemma} {DECIDE}", step.tight)


def _multiplier(game: Game, labels: Labels, multiplier: Multiplier, unit: Fraction) -> str:
    """Lean's terms are in shares, and not in colors."""
    v, right = multiplier.player, listed(labels[u] for u in multiplier.right)
    amount = multiplier.amount * game.colors[v] / (-unit if multiplier.negative else unit)
    return f"⟨{labels[v]}, {amount}, {right}⟩"


def _of_a_deal(costs: Ints, labels: Labels) -> Cost:
    """It counts the costs that an outcome reaches, and pays the rise to each."""
    amounts = np.unique(costs[costs > 0]).tolist()
    reached = [
        over(0, added([_met(condition, labels) for condition in prime_implicants(costs, amount)]))
        for amount in amounts
    ]
    return price(tuple(b - a for a, b in pairwise([0, *amounts])), added(reached))


def _met(condition: tuple[int, ...], labels: Labels) -> Cost:
    pairs = zip(labels, condition, strict=True)
    tests = [is_right(v, own == RIGHT) for v, own in pairs if own != EITHER]
    return over(len(tests) - 1, added(tests))


def _with_tallies(
    board: Board, worn: Worn, cost: Cost, tallied: Labels, least: Sequence[int]
) -> tuple[Cap, str]:
    """One budget for a window that costs less than `least` says, and the lemma's arguments.

    Prices may not fall. So the falls of `least` are prices of the right views, and its rises are
    prices of the wrong ones.
    """
    seen = {v: tuple(u for u in board.sees[v] if u not in worn) for v in tallied}
    up = tuple(max(a - b, 0) for a, b in pairwise(least))
    down = tuple(max(a - b, 0) for a, b in pairwise(reversed(least)))
    prices = [
        price(rises, added([totals(seen[v], is_right(v, right)) for v in tallied]))
        for rises, right in ((up, True), (down, False))
    ]
    total = sum(board.share(v) * board.ways((*tallied, *seen[v])) for v in tallied)
    saved = [max(least) - own for own in least]
    arguments = " ".join(map(listed, (tallied, saved, up, down)))
    budget = Cap(added([cost, *prices]), least[0] + sum(down) - 1, worn)
    return budget, f"{arguments} {max(least)} {total}"


def _refute(source: Source, board: Board, budget: Cap, cheap: str, tight: bool) -> str:
    """The game loses, since some window keeps within the budget, as `cheap` proves, and is lost."""
    worn = budget.worn
    claim = f"{source.game(board)}.Cheap true {listed(worn)} {budget.hats}"
    cheap = source.theorem("cheap", f"{claim} {budget.cost} {budget.limit}", cheap)
    free = tuple(v for v in board.players if v not in worn)
    order, symmetries = _order(board, worn), swaps(board, free, worn)
    demand = Demand(board, [budget], tight=tight, fixed=worn, order=order, symmetries=symmetries)
    _, refuted = prove_impossible(source, [demand])
    return source.loses(board, f"fun wins => {refuted} (wins.allows.rename {cheap} {DECIDE})")


def _order(board: Board, worn: Worn) -> list[Placed]:
    """The guesses within the window, the smallest tables first."""
    tables = [
        [(v, hats) for hats in deals(board, tuple(u for u in (*seen, v) if u not in worn), worn)]
        for v, seen in board.sees.items()
    ]
    return [
        (v, hats)
        for table in sorted(tables, key=len)
        for v, hats in table
        if not board.proper or all(hats[u] != hats[v] for u in board.sees[v])
    ]
