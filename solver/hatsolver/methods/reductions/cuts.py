"""Refute a game by cutting it at one player. A failure here proves nothing."""

from functools import partial
from typing import TYPE_CHECKING

from hatmodels.games.game import Game
from hatsolver.check.reductions.gluing import Gluing
from hatsolver.check.reductions.trading import Trading
from hatsolver.methods.reductions.pruning import lost_by
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.queue import described, in_rounds
from hatsolver.scheduling.searches import EFFORT_A_PLAYER, Answer, Loss, Search

if TYPE_CHECKING:
    import networkx as nx

_MOST_SPLITS = 8


def by_gluing(game: Game, context: Context) -> Search:
    """Split at the most central cut player, trying each side for the extra guesses."""
    if game not in Gluing.scope:
        return None
    import networkx as nx

    graph = game.graph()
    joints = sorted(nx.articulation_points(graph))
    cuts = [(joint, _halves(graph, joint)) for joint in joints[:: 1 + len(joints) // 50]]
    if not cuts:
        return None
    joint, halves = max(cuts, key=lambda cut: min(map(len, cut[1])))
    most = game.colors[joint] - 1
    splits = sorted({1 + (most - 1) * i // _MOST_SPLITS for i in range(_MOST_SPLITS + 1)})
    steps = (Gluing(joint, tuple(side), g) for g in splits if 1 <= g <= most for side in halves)
    return (yield from in_rounds((0.05, partial(_refuted, own, game, context)) for own in steps))


def _halves(graph: "nx.Graph[int]", joint: int) -> list[list[int]]:
    import networkx as nx

    halves: list[list[int]] = [[], []]
    pieces = nx.connected_components(nx.restricted_view(graph, [joint], []))
    for piece in sorted(map(sorted, pieces), key=len, reverse=True):
        min(halves, key=len).extend(piece)
    return halves


def by_trading(game: Game, context: Context) -> Search:
    """Give up the player with the most neighbors, if none of them is then always right."""
    if game not in Trading.scope or game.size < 2:
        return None
    for v in sorted(range(game.size), key=lambda v: -len(game.neighbors[v])):
        hats = game.guesses[v] + 1
        room = game.colors[v] - hats if game.proper else max(game.colors)
        needs = {u: game.guesses[u] * (hats if v in game.sees[u] else 1) for u in game.neighbors[v]}
        if hats <= game.colors[v] and all(needs[u] < min(game.colors[u], room) for u in needs):
            return (yield from _refuted(Trading(v), game, context))
    return None


def _refuted(step: Gluing | Trading, game: Game, context: Context) -> Search:
    """A loss, if all the games that the step leads to are lost."""
    inner = context.but(depth=context.depth + 1, finds=False, trust_solver=False)
    answers: list[Answer | None] = []
    for smaller in step.check(game):
        yield Progress(step.name, EFFORT_A_PLAYER * smaller.size)
        answers.append((yield from described(step.name, context.decide(smaller, inner))))
        if not isinstance(answers[-1], Loss):
            break
    return lost_by(step, answers)
