"""Losses that follow from a count, from a general bound, or from a published theorem."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from random import Random

from hatmodels.errors import TooLargeError
from hatmodels.games.game import Game
from hatmodels.games.sizes import deal_bound
from hatmodels.games.variants import ANY_AT_ONCE, CLASSIC, Deals
from hatsolver.check.bounds import shearer_polynomial as shearer
from hatsolver.check.bounds.counting import Counting
from hatsolver.check.bounds.independence import known_hats
from hatsolver.check.bounds.shearer import Shearer
from hatsolver.check.bounds.theorem import THEOREMS, Theorem
from hatsolver.check.reductions.bipartite import Bipartite
from hatsolver.check.rejection import Rejected
from hatsolver.scheduling.searches import Loss

_MOST_SETS = 500_000
_QUICKLY_LISTED = 200_000
_FEW_PLAYERS = 30


def by_counting(game: Game) -> Loss | None:
    """The right guesses that are possible do not suffice for all the deals."""
    step = next(countings(game), None)
    return None if step is None else Loss("counting", step)


def countings(game: Game) -> Iterator[Counting]:
    """The counts that refute this game, the cheapest first."""
    if game not in Counting.scope:
        return
    choices: list[list[int] | None] = [None] if game.all_deals else []
    if game.distinct:
        choices.append(list(range(game.size)))
    elif game.deal_kind is Deals.PROPER:
        choices += colorings(game)
    uneven = game.supply is not None or len(set(game.colors)) > 1
    if not game.all_deals and (uneven or deal_bound(game) * game.size <= _QUICKLY_LISTED):
        choices.append(None)
    yield from _that_hold(game, (Counting(tuple(own) if own else None) for own in choices))


def _that_hold(game: Game, steps: Iterable[Counting]) -> Iterator[Counting]:
    for step in steps:
        with suppress(Rejected, TooLargeError):
            step.check(game)
            yield step


def by_twins(game: Game) -> Loss | None:
    """Counting again, with players who have the same neighbors dealt two colors between them."""
    fits = game in ANY_AT_ONCE and game.deal_kind is Deals.PROPER and game.size <= _FEW_PLAYERS
    step = next(_that_hold(game, _split_twins(game)), None) if fits else None
    return None if step is None else Loss("twins", step)


def by_acyclic(game: Game) -> Loss | None:
    """Counting again, with some players together among whom sight has no cycle."""
    step = next(_that_hold(game, _acyclic_sets(game)), None) if game in CLASSIC else None
    return None if step is None else Loss("acyclic", step)


def _acyclic_sets(game: Game) -> Iterator[Counting]:
    for chosen in independent_sets(game):
        if sum(game.guesses[v] / game.colors[v] for v in set(range(game.size)) - set(chosen)) < 1:
            yield Counting(acyclic=chosen)


def independent_sets(game: Game, shuffles: int = 0) -> list[tuple[int, ...]]:
    """Greedy lists of players in which nobody knows their own hat or a later one.

    Those who know least come first. In a small game each gets to begin, and random orders follow.
    """
    known = [known_hats(game, v) for v in range(game.size)]
    order = sorted(range(game.size), key=lambda v: (len(known[v]), game.colors[v]))
    orders = [order]
    if game.size <= _FEW_PLAYERS:
        orders += ([first, *order] for first in order)
        orders += (Random(seed).sample(order, game.size) for seed in range(shuffles))
    found: dict[frozenset[int], tuple[int, ...]] = {}
    for own in orders:
        players, barred = [], set[int]()
        for v in own:
            if v not in barred and v not in known[v]:
                players.append(v)
                barred |= {v, *known[v]}
        found.setdefault(frozenset(players), tuple(players))
    return sorted(found.values(), key=len, reverse=True)


def _split_twins(game: Game) -> Iterator[Counting]:
    for near in dict.fromkeys(game.neighbors):
        twins = tuple(v for v in range(game.size) if game.neighbors[v] == near)
        for classes in colorings(game) if len(twins) > 1 else ():
            apart = twins[: len(twins) // 2]
            split = (max(classes) + 1 if v in apart else own for v, own in enumerate(classes))
            yield Counting(tuple(split), twins)


def colorings(game: Game) -> list[list[int]]:
    """A few greedy colorings of the graph, those with the fewest classes."""
    order = sorted(range(game.size), key=lambda v: -len(game.neighbors[v]))
    random = Random(0)
    found = []
    for _ in range(20 if game.size <= 50 else 1):
        classes = [-1] * game.size
        for v in order:
            taken = {classes[u] for u in game.neighbors[v]}
            classes[v] = next(own for own in count() if own not in taken)
        if classes not in found:
            found.append(classes)
        random.shuffle(order)
    return sorted(found, key=max)[:5]


def by_shearer(game: Game) -> Loss | None:
    """Right guesses overlap too much to cover every deal."""
    if game not in Shearer.scope:
        return None
    for order in (_depth_first(game), game.breadth_first()):
        with suppress(TooLargeError):
            holds = shearer.prefix_values(game, order, _MOST_SETS)[-1] > 0
            return Loss("shearer", Shearer(tuple(order))) if holds else None
    return None


def _depth_first(game: Game) -> Sequence[int]:
    order: dict[int, None] = {}
    stack = list(reversed(range(game.size)))
    while stack:
        if (v := stack.pop()) not in order:
            order[v] = None
            stack += sorted(game.neighbors[v], reverse=True)
    return list(order)


def by_bipartite(game: Game) -> Loss | None:
    """One side has too few guesses to cover even the deals that give it a single color."""
    if game not in Bipartite.scope:
        return None
    sides = parities(game)
    for parity in (0, 1):
        step = Bipartite(tuple(v for v in range(game.size) if sides[v] == parity))
        with suppress(Rejected):
            step.check(game)
            return Loss("bipartite", step)
    return None


def parities(game: Game) -> list[int]:
    """Of each player's distance from the first of its component: the sides, if it is bipartite."""
    distance: dict[int, int] = {}
    for v in range(game.size):
        if v not in distance:
            distance |= game.distances([v])
    return [distance[v] % 2 for v in range(game.size)]


def by_theorem(game: Game) -> Loss | None:
    for name, theorem in THEOREMS.items():
        if game in Theorem.scope and theorem.refutes(game):
            return Loss("theorem", Theorem(name))
    return None
