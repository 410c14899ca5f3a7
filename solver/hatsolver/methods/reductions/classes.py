"""Colorings of the graph, whose classes stand for single players in a game with passing."""

from collections.abc import Generator

from hatmodels.answers.objective import Objective
from hatmodels.games.game import Game
from hatsolver.check.reductions.classes import Classes
from hatsolver.methods.bounds.quick import colorings, parities
from hatsolver.methods.wins.cliques import largest_clique
from hatsolver.processes.progress import Progress

_LARGEST_CLIQUE = 4  # to avoid a larger one leaves too many classes for any bound
_EFFORT_A_PAIR = 1e-4


def fewest_classes(game: Game, objective: Objective) -> Classes | None:
    """The step, still without its part, if it is sound and merges anybody."""
    is_plain = not (objective.worst or objective.weighs(game))
    if game not in Classes.scope or not is_plain or len(set(game.colors)) > 1:
        return None
    sides = parities(game)
    is_bipartite = all(sides[u] != sides[v] for v, seen in enumerate(game.sees) for u in seen)
    classes = tuple(sides if is_bipartite else colorings(game)[0])
    return Classes(classes) if max(classes) + 1 < game.size else None


def fold(game: Game, fewest: Classes) -> Generator[Progress, None, Classes | None]:
    """Merge players with a common neighbor, as long as no clique gets as large as `fewest` has.

    A larger clique wins more, so merging into one may give too weak a bound. For example, C9 merges
    into K3, which wins 3/4, and folds into C5, which wins 1/2. None if the graph has such a clique.
    """
    size = len(set(fewest.classes))
    if size > _LARGEST_CLIQUE or len(largest_clique(game, range(game.size))) == size:
        return None
    neighbors = dict(enumerate(map(set, game.neighbors)))
    members = {v: [v] for v in neighbors}
    waiting = list(neighbors)
    while waiting:
        if (v := waiting.pop()) not in neighbors:
            continue
        for u in sorted({u for near in neighbors[v] for u in neighbors[near]} - neighbors[v] - {v}):
            yield Progress("folding", _EFFORT_A_PAIR)
            if not _has_clique(neighbors, neighbors[u] | neighbors[v], size - 1):
                members[v] += members.pop(u)
                neighbors[v] |= neighbors[u]
                for near in neighbors.pop(u):
                    neighbors[near] = neighbors[near] - {u} | {v}
                waiting.append(v)
                break
    classes = {v: number for number, own in enumerate(members.values()) for v in own}
    return Classes(tuple(map(classes.__getitem__, range(game.size))))


def _has_clique(neighbors: dict[int, set[int]], among: set[int], size: int) -> bool:
    return not size or any(_has_clique(neighbors, among & neighbors[v], size - 1) for v in among)
