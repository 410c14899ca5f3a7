"""The values of Z that Lean needs to follow Shearer's bound: lemmas/Shearer.lean."""

from collections.abc import Iterable
from fractions import Fraction

import networkx as nx

from hatmodels.errors import TooLargeError
from hatsolver.exports.lean.boards import Board, Labels
from hatsolver.exports.lean.source import Source
from hatsolver.exports.lean.syntax import DECIDE, fraction, listed

_MOST_SETS = 1500  # the kernel looks each up in a list of the others

Values = dict[Labels, Fraction]


def values_of(board: Board, sets: Iterable[Labels]) -> Values:
    """Z of these sets and of all that they lead to, each after the two that it follows from."""
    values: Values = {(): Fraction(1)}
    neighbors = {v: board.neighbors(v) for v in board.players}
    wanted = list(sets)
    while wanted:
        if wanted[-1] in values:
            wanted.pop()
            continue
        v, rest = wanted[-1][0], wanted[-1][1:]
        apart = tuple(u for u in rest if u not in neighbors[v])
        if missing := [own for own in (rest, apart) if own not in values]:
            wanted += missing
        else:
            values[wanted.pop()] = values[rest] - board.share(v) * values[apart]
        if len(values) > _MOST_SETS:
            raise TooLargeError(f"Shearer's bound needs over {_MOST_SETS:,} sets of players")
    return values


def define_values(source: Source, values: Values) -> str:
    pairs = (f"({listed(players)}, {fraction(z)})" for players, z in reversed(values.items()))
    return source.data("values", "Game.Values", listed(pairs))


def prove_shearer(source: Source, board: Board, order: Labels) -> str:
    """Any order will do, so one that keeps neighbors together is tried if this one is costly."""
    source.use("Shearer")
    try:
        values = values_of(board, [order])
    except TooLargeError:
        order = tuple(nx.utils.cuthill_mckee_ordering(nx.from_dict_of_lists({**board.sees})))
        values = values_of(board, [order])
    proof = f"Game.loses_by_shearer _ {listed(order)} {define_values(source, values)} {DECIDE}"
    return source.loses(board, proof)


def prove_exclusive(source: Source, board: Board, tight: bool) -> str:
    """A proof that if `tight` is set, no two neighbors are right together under a win."""
    return f"(fun _ => {prove_tight(source, board)}.exclusive)" if tight else "nofun"


def prove_tight(source: Source, board: Board) -> str:
    source.use("Tight")
    smaller = (tuple(u for u in board.players if u != v) for v in board.players)
    values = define_values(source, values_of(board, [board.players, *smaller]))
    proof = f"Game.tight_of_values _ {values} {DECIDE}"
    return source.theorem("tight", f"{source.game(board)}.Tight", proof)


def prove_few_ways(source: Source, block: Board, hidden: Labels, most: int) -> str:
    """The name of a theorem that the block wins at most so many ways, by counting."""
    source.use("BlockCounting")
    shown = tuple(v for v in block.players if v not in hidden)
    values = define_values(source, values_of(block, [shown, hidden]))
    claim = f"{source.game(block)}.WinsAtMost {listed(shown)} {listed(hidden)} {most}"
    return source.theorem("ways", claim, f"Game.wins_at_most_by_counting _ _ _ _ {values} {DECIDE}")
