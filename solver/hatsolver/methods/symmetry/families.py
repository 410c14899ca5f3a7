"""Families of symmetries: twisted rotations, and affine and projective maps of colors."""

from collections.abc import Iterator
from math import gcd
from random import Random

from hatmodels.games.game import Game
from hatmodels.games.groups import Group
from hatmodels.games.symmetry import Symmetry
from hatmodels.strategies.finite_fields import finite_field
from hatsolver.answers.symmetries import cycles_of
from hatsolver.methods.symmetry.automorphisms import Permutation, order

_MOST_TWISTED = 4


def twisted_rotations(game: Game, players: list[Permutation]) -> Iterator[Group]:
    """The automorphisms of highest order, with the colors shifted where each cycle closes."""
    kinds = {tuple(sorted(map(len, cycles_of(image)))): image for image in players[1:]}
    for image in sorted(kinds.values(), key=order, reverse=True)[:_MOST_TWISTED]:
        closing = [cycle[-1] for cycle in cycles_of(image)] if game.all_deals else range(game.size)
        for shift in (1, 0):
            colors = {v: _shifted(game.colors[v], shift) for v in closing}
            if (rotation := Symmetry.of(game, image, colors)).fault(game) is None:
                yield Group(game, (rotation,))


def affine_groups(game: Game) -> list[Group]:
    """The groups of maps x -> ax + b on all colors, or on all but one, the largest first.

    With proper deals they play the part of codes. Only the identity fixes two of the moved colors,
    so they rule out few guesses.
    """
    groups = []
    for size in range(max(min(game.colors) - 1, 2), min(game.colors) + 1):
        field = finite_field(size)
        steps = [field.add[step] for step in _basis(size)] if field else [_shifted(size, 1)]
        by_order = {order(tuple(row)): row for row in field.times[1:]} if field else {1: steps[0]}
        for count, scaling in by_order.items():
            maps, colors = [*steps, scaling] if count > 1 else steps, list(enumerate(game.colors))
            moves = ({v: [*own, *range(size, q)] for v, q in colors} for own in maps)
            generators = tuple(Symmetry.of(game, colors=each) for each in moves)
            if not any(generator.fault(game) for generator in generators):
                groups.append(Group(game, generators))
    return sorted(groups, key=lambda group: -group.order)


def _basis(size: int) -> list[int]:
    """The colors of a field that have a single digit 1."""
    return [divisor for divisor in range(1, size) if size % divisor == 0]


def random_symmetries(game: Game, players: list[Permutation], random: Random) -> Iterator[Symmetry]:
    """Symmetries whose colors come from one family, so that together they stay a small group."""
    family = random.choice([_translation, _translation, _affine, _affine, _projective, _cycles])
    if game.all_deals and random.random() < 0.7:
        family = random.choice([_translation, _field_translation, _affine])
    # With unequal colors the orders would have many factors, so most have cycles of length 2 or 3.
    is_short = len(set(game.colors)) > 1 and random.random() < 0.6
    family = _cycles if is_short else family
    fixed = random.choice([0, 0, 0, 1] if game.all_deals else [0, 0, 1, 1, 2])
    moves_players = random.choice([0.0, 0.3, 0.7])

    def colors(count: int, shared: int) -> list[int]:
        moved = family(random, max(count - fixed, 1), shared)
        return [*moved, *range(len(moved), count)]

    while True:
        image = random.choice(players) if random.random() < moves_players else players[0]
        shared = random.getrandbits(1 if is_short else 30)
        if game.all_deals:
            own = {v: colors(count, shared) for v, count in enumerate(game.colors)}
        else:
            common = colors(min(game.colors), shared)
            own = {v: [*common, *range(len(common), q)] for v, q in enumerate(game.colors)}
        yield Symmetry.of(game, image, own)


def _shifted_digits(size: int, shift: int) -> list[int]:
    """Each color plus this one: in the field of that size, or if there is none, modulo it."""
    field = finite_field(size)
    return list(field.add[shift]) if field else _shifted(size, shift)


def _shifted(size: int, shift: int) -> list[int]:
    return [(color + shift) % size for color in range(size)]


# Each family draws a permutation of the first colors. `shared` is drawn once for all players.


def _translation(random: Random, size: int, shared: int) -> list[int]:
    return _shifted(size, random.randrange(size))


def _field_translation(random: Random, size: int, shared: int) -> list[int]:
    return _shifted_digits(size, random.randrange(size))


def _affine(random: Random, size: int, shared: int) -> list[int]:
    shift = random.randrange(size)
    if field := finite_field(size):
        return [field.add[shift][x] for x in field.times[1 + shared % (size - 1)]]
    units = [unit for unit in range(1, size + 1) if gcd(unit, size) == 1]
    return [(units[shared % len(units)] * x + shift) % size for x in range(size)]


def _projective(random: Random, size: int, shared: int) -> list[int]:
    """A map of the projective line, whose point at infinity is the last color."""
    field = finite_field(size - 1)
    if not field:
        return _affine(random, size, shared)
    first = [*_affine(random, size - 1, random.getrandbits(30)), size - 1]
    second = [*_affine(random, size - 1, random.getrandbits(30)), size - 1]
    inverse = [size - 1, *(row.index(1) for row in field.times[1:]), 0]
    return [second[inverse[x]] for x in first] if shared % 4 else first


def _cycles(random: Random, size: int, shared: int) -> list[int]:
    """As many cycles of one length as fit, each turned by the same step."""
    length = 2 + shared % max(size - 1, 1)
    step = random.randrange(length)
    return [x - x % length + (x + step) % length for x in range(size - size % length)]
