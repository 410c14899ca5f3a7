"""Lex-leader symmetry breaking: the order that compares strategies, and the symmetries to use."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from hatmodels.arrays import Ints
from hatmodels.encodings.clausal import Choices, ComparedSymmetry
from hatmodels.encodings.numbering import Numbering
from hatmodels.games.dealing import can_occur
from hatmodels.games.game import Game
from hatmodels.games.symmetry import Symmetry
from hatsolver.methods.symmetry.automorphisms import Permutation

_MOST_ORDERED, _LONGEST_ORDER = 1000, 10_000
_MOST_RENAMED = 60  # players
_MOST_SYMMETRIES = 300
_LARGEST_WHOLE_GROUP = 100
_DEPTH = 300  # the Booleans that are compared under one symmetry
_DEPTH_OF_PRODUCTS = 50


def with_symmetries(
    game: Game, way: Choices, images: list[Permutation] | None, whole_group: bool = False
) -> Choices:
    """Fill in a way's order and symmetries, given the automorphisms. With None, only the order."""
    order = _averaged_order(game, way) if way.averaged else _order(game, way.rare)
    symmetries = () if images is None else _generators(game, images, way)
    products = _products(game, symmetries) if whole_group else ()
    compared = _compared(symmetries, order[:_DEPTH])
    compared += _compared(products, order[:_DEPTH_OF_PRODUCTS])
    return replace(way, order=order, symmetries=compared)


def throughout(game: Game, way: Choices) -> Choices:
    """The way, with the colors of every player put in order, and not only those near the start.

    Along a path, the solver then meets each table under one naming of its colors.
    """
    order = _order(game, way.rare, _LONGEST_ORDER)
    swaps = _sound(game, way, _swaps(game, game.size))
    return replace(way, order=order, symmetries=_compared(swaps, order))


def _compared(symmetries: Sequence[Symmetry], on: Sequence[int]) -> tuple[ComparedSymmetry, ...]:
    return tuple(ComparedSymmetry(own.players, own.colors, len(on)) for own in symmetries)


def _order(game: Game, rare: Sequence[int], most: int = _MOST_ORDERED) -> tuple[int, ...]:
    """The Booleans of views with low colors come first.

    With rare players, those of the deals that give them color 0 come first instead, player by
    player outwards from them. The rare players seldom win those deals, so conflicts come soonest.
    """
    first = list(rare) or [min(range(game.size), key=game.view_count)]
    distance = game.distances(first)
    players = sorted(distance, key=lambda v: (distance[v] if rare else 0, game.view_count(v), v))
    booleans, ranks = [], []
    for v in players[:_MOST_ORDERED]:
        own, hats = _useful_booleans(game, v)
        keys = [hats[u] > 0 for u in rare if u in hats] if rare else [hats[u] for u in game.sees[v]]
        booleans.append(own)
        ranks.append(np.max([np.zeros_like(own), *keys], axis=0))
    return _sorted(booleans, ranks)[:most]


def _averaged_order(game: Game, way: Choices) -> tuple[int, ...]:
    """The others' guesses come first, where the rare player and an averaged one wear color 0."""
    averaged = [group[-1] for group in way.averaged]
    booleans, ranks = [], []
    for v in list(game.distances(way.rare))[:_MOST_ORDERED]:
        own, hats = _useful_booleans(game, v)
        rank = sum(4 * (hats[u] > 0) for u in way.rare if u in hats) + np.zeros_like(own)
        rank += 2 * (v in way.rare or v in averaged)
        rank += np.all([hats[u] > 0 for u in averaged if u in hats], axis=0)
        booleans.append(own)
        ranks.append(rank * _MOST_ORDERED**2 + (own - own[0]) // game.colors[v])
    return _sorted(booleans, ranks)[:_MOST_ORDERED]


def _useful_booleans(game: Game, v: int) -> tuple[Ints, dict[int, Ints]]:
    """Those of v's that can make v right, and the hats on which they do."""
    numbering = Numbering(game)
    own = numbering.table(v).ravel()[: 100 * _MOST_ORDERED]
    if game.in_turn:
        return own, dict.fromkeys(game.sees[v], np.zeros_like(own))
    hats = numbering.meaning(v, own)
    occurs = can_occur(game, hats)
    return own[occurs], {u: hat[occurs] for u, hat in hats.items()}


def _sorted(booleans: list[Ints], ranks: list[Ints]) -> tuple[int, ...]:
    """The Booleans by rank, with ties in the order given."""
    order = np.concatenate(booleans)[np.argsort(np.concatenate(ranks), kind="stable")]
    return tuple(order.tolist())


def _generators(game: Game, images: list[Permutation], way: Choices) -> tuple[Symmetry, ...]:
    """Swaps of two colors, for one player or for all, and the automorphisms."""
    moves = [Symmetry.of(game, image) for image in images[1:]]
    return _sound(game, way, _swaps(game, _MOST_RENAMED) + moves)[:_MOST_SYMMETRIES]


def _swaps(game: Game, most_players: int) -> list[Symmetry]:
    everyone = list(range(game.size))
    return [
        Symmetry.swap(game, group, a, b)
        for group in ([[v] for v in everyone[:most_players]] if game.all_deals else [everyone])
        for a, b in combinations(range(min(12, *(game.colors[v] for v in group))), 2)
    ]


def _sound(game: Game, way: Choices, candidates: list[Symmetry]) -> tuple[Symmetry, ...]:
    return tuple(
        own
        for own in candidates
        if own.keeps_groups([way.rare]) and own.keeps_groups(way.averaged) and not own.fault(game)
    )


def _products(game: Game, generators: tuple[Symmetry, ...]) -> tuple[Symmetry, ...]:
    """The rest of the group that these generate, if it is small. Then no two cases are alike."""
    group = list(dict.fromkeys([Symmetry.of(game), *generators]))
    known = len(group)
    for first in group:
        for second in generators:
            if (both := _followed_by(first, second)) not in group:
                group.append(both)
            if len(group) > _LARGEST_WHOLE_GROUP:
                return ()
    return tuple(group[known:])


def _followed_by(first: Symmetry, second: Symmetry) -> Symmetry:
    pairs = zip(first.players, first.colors, strict=True)
    return Symmetry(
        tuple(second.players[v] for v in first.players),
        tuple(tuple(second.colors[v][color] for color in own) for v, own in pairs),
    )
