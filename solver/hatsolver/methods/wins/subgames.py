"""Win a game by winning a smaller one: a part of the graph, or the graph with its twins merged."""

from collections.abc import Generator, Iterator
from functools import partial
from itertools import combinations, islice, pairwise

from hatmodels.constructions import Clique, Part, Product, Substitution
from hatmodels.games.game import Game
from hatmodels.games.sizes import deal_bound
from hatmodels.games.variants import (
    BASIC_DEALS,
    BASIC_GOALS,
    CLASSIC,
    EITHER_TIMING,
    Scope,
)
from hatmodels.graphs.graph import SightGraph
from hatsolver.methods.wins.cliques import at_least
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.queue import described, in_rounds
from hatsolver.scheduling.searches import Search, Win, methods

Candidate = tuple[tuple[int, ...], Game]  # some players, and their game

_ACTIVITY = "winning a subgraph"
_HAS_PARTS = Scope(BASIC_DEALS, BASIC_GOALS, EITHER_TIMING, "rules that carry over from a part")
_FEWEST_TWINS, _MOST_TWINS = 2, 5
_FEW_DEALS, _LEAST_SHARE = 100_000, 0.1  # a part with more deals gets less of the effort
_LARGEST_DENSE = 7
_LONGEST_CYCLE = 60
_MOST_MERGES = 30


def by_subgraph(game: Game, context: Context) -> Search:
    """Win with some of the players. The other players can be ignored."""
    if game not in _HAS_PARTS:
        return None
    searches = (
        (_first_effort(smaller), partial(_by_part, game, players, smaller, context))
        for players, smaller in _unlike(game)
    )
    return (yield from in_rounds(searches))


def win_of(smaller: Game, activity: str, context: Context) -> Generator[Progress, None, Win | None]:
    """By all methods. A loss only strikes the game off the list, so it needs no proof."""
    inner = context.but(depth=context.depth + 1, refutes=True, trust_solver=True)
    answer = yield from described(activity, context.decide(smaller, inner))
    return answer if isinstance(answer, Win) else None


def _by_part(game: Game, players: tuple[int, ...], smaller: Game, context: Context) -> Search:
    yield Progress(_ACTIVITY, 0.002)
    if not (win := (yield from win_of(smaller, _ACTIVITY, context))):
        return None
    return Win(methods(["subgraph", win.method]), Product(game, (Part(players, win.strategy),)))


def _first_effort(smaller: Game) -> float:
    return 0.1 * max(_FEW_DEALS / max(deal_bound(smaller), _FEW_DEALS), _LEAST_SHARE)


def _unlike(game: Game) -> Iterator[Candidate]:
    """Candidates with the game's goal, leaving out those that look like an earlier one."""
    seen, needed = set(), game.needed
    plain = game.replace(in_turn=False, goal=game.goal if game.passing else "any")
    for players, smaller in _candidates(plain):
        if len(players) < needed:
            continue
        kinds = list(zip(map(len, smaller.sees), smaller.colors, smaller.guesses, strict=True))
        around = [(kinds[v], *sorted(kinds[u] for u in own)) for v, own in enumerate(smaller.sees)]
        if (look := tuple(sorted(around))) not in seen:
            seen.add(look)
            yield players, smaller.replace(goal=at_least(needed)) if needed > 1 else smaller


def _candidates(game: Game) -> Iterator[Candidate]:
    for players in _with_fewer_twins(game):
        yield players, game.among(players)
    for cycle in _cycles(game):
        induced = game.among(cycle)
        ring = pairwise([*range(len(cycle)), 0])
        yield cycle, induced.replace(graph=SightGraph.from_edges(induced.players, ring))
    for size in range(3, min(game.size - 1, _LARGEST_DENSE) + 1):
        for players in _dense_sets(game, size):
            yield players, game.among(players)


def _with_fewer_twins(game: Game) -> Iterator[tuple[int, ...]]:
    """Of players who are alike and do not see each other, only so many: in all sets, or in one."""
    alike: dict[object, list[int]] = {}
    for v, seen in enumerate(game.sees):
        alike.setdefault((frozenset(seen), game.neighbors[v], game.share(v)), []).append(v)
    twins = sorted(alike.values(), key=len, reverse=True)
    if game.size <= _LARGEST_DENSE + 1 or len(twins[0]) == 1:
        return
    for most in range(_FEWEST_TWINS, _MOST_TWINS + 1):
        for cut in (twins, twins[1:]):
            dropped = {v for own in cut for v in own[most:]}
            if dropped:
                yield tuple(v for v in range(game.size) if v not in dropped)


def _cycles(game: Game) -> Iterator[tuple[int, ...]]:
    """One cycle of each length. With a share below 1/3 for everyone, cycles hardly ever win."""
    able = {v for v, colors in enumerate(game.colors) if 3 * game.guesses[v] >= colors}
    edges = [
        (u, v) for v in able for u in game.sees[v] if u < v and u in able and v in game.sees[u]
    ]
    if len(edges) < 4 or max(map(len, game.neighbors)) <= 2:
        return
    import networkx as nx

    core = nx.k_core(nx.Graph(edges), 2)
    for length in range(4, min(len(core), _LONGEST_CYCLE) + 1):
        cycles = islice(nx.simple_cycles(core, length_bound=length), 2000)
        yield from islice((tuple(cycle) for cycle in cycles if len(cycle) == length), 1)


def _dense_sets(game: Game, size: int) -> list[tuple[int, ...]]:
    def links(v: int, players: set[int]) -> int:
        return len(game.neighbors[v] & players)

    if game.size <= 10:
        sets = [set(players) for players in combinations(range(game.size), size)]
    else:
        sets = [{v} for v in sorted(range(game.size), key=lambda v: -len(game.neighbors[v]))[:100]]
        for players in sets:
            while len(players) < size and (
                near := {u for v in players for u in game.neighbors[v]} - players
            ):
                players.add(max(sorted(near), key=lambda v: links(v, players)))
    sets.sort(key=lambda players: -sum(links(v, players) for v in players))
    return [tuple(sorted(players)) for players in sets if len(players) == size][:100]


def by_substitution(game: Game, context: Context) -> Search:
    """Classic games: k twins who see each other act as one player with 1/k of their colors."""
    merges: list[tuple[Game, tuple[int, ...], tuple[int, ...]]] = []
    smaller = game
    while game in CLASSIC and len(merges) < _MOST_MERGES and (twins := _twins(smaller)):
        kept = tuple(v for v in range(smaller.size) if v not in twins[1:])
        colors = -(-max(smaller.colors[v] for v in twins) // len(twins))
        guesses = min(smaller.guesses[v] for v in twins)
        merges.append((smaller, kept, twins))
        smaller = smaller.among(kept, {twins[0]: colors}, {twins[0]: guesses})
    if not merges:
        return None
    if not (answer := (yield from win_of(smaller, "substituting for twins", context))):
        return None
    strategy = answer.strategy
    for larger, kept, twins in reversed(merges):
        clique = Clique(larger.among(twins).replace(colors=len(twins), guesses=1))
        position = kept.index(twins[0])
        strategy = Substitution(larger, Part(kept, strategy), position, Part(twins, clique))
    return Win(methods(["substitution", answer.method]), strategy)


def _twins(game: Game) -> tuple[int, ...]:
    """Some players who see each other, and see and are seen by the same others."""
    watchers = [{v} for v in range(game.size)]
    for v, seen in enumerate(game.sees):
        for u in seen:
            watchers[u].add(v)
    alike: dict[object, list[int]] = {}
    for v, seen in enumerate(game.sees):
        alike.setdefault((frozenset((v, *seen)), frozenset(watchers[v])), []).append(v)
    return next((tuple(twins) for twins in alike.values() if len(twins) > 1), ())
