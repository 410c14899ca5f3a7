"""Tell when two games are the same, isomorphic, or one inside the other.

These searches are bounded, so they may miss. What they find is checked before it is used.
"""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from hatmodels.games.game import Game
from hatmodels.games.variants import BASIC_DEALS, BASIC_GOALS
from hatsolver.check.monotonicity import check_embedding, check_rules
from hatsolver.check.rejection import Rejected
from hatsolver.methods.symmetry.placing import Placing, SightMasks, mask, placings

_MOST_PLAYERS = 200  # a larger game is only recognized player for player
_STEPS_FOR_ISOMORPHISM = 20_000
_STEPS_FOR_EMBEDDING = 1_000


class Outline:
    """What games are compared by. Stores keep `key` and `shape`, so they must never change."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.arcs = sum(map(len, game.sees))
        self.is_small = game.size <= _MOST_PLAYERS

    @cached_property
    def key(self) -> str:
        """Equal for games that differ only in the names that no rule speaks of."""
        game = self.game
        plain = [game.sees, game.colors, game.guesses, game.goal, self._rules]
        named = [game.where, game.players, game.color_names]
        named += [game.answers, game.score] if game.answers or game.score else []
        return digest(plain if self._has_only_basic_rules else [*plain, *named])

    @cached_property
    def shape(self) -> str:
        """Equal for isomorphic games, and for few others."""
        # In turn, the order is part of the game.
        if self.game.in_turn or not self.is_small or not self._has_only_basic_rules:
            return self.key
        return digest([sorted(self.roles), self._rules])

    @property
    def _has_only_basic_rules(self) -> bool:
        return self.game.deal_kind in BASIC_DEALS and self.game.goal_kind in BASIC_GOALS

    @property
    def _rules(self) -> list[object]:
        game = self.game
        return [game.proper, game.supply, game.distinct, game.needed, game.passing, game.in_turn]

    @cached_property
    def sight(self) -> SightMasks:
        return SightMasks(self.game)

    @cached_property
    def roles(self) -> list[int]:
        """A number for each player that no renumbering of the players changes."""
        game, sees = self.game, self.sight.sees
        marks: list[object] = []
        for v, seen in enumerate(game.sees):
            # Degrees alone would not tell regular graphs apart.
            shared = sorted((sees[v] & row).bit_count() for row in sees)
            triangles = sum((sees[v] & sees[u]).bit_count() for u in seen)
            watchers = self.sight.seen_by[v].bit_count()
            marks.append((game.colors[v], game.useful_guesses(v), watchers, triangles, shared))
        roles = list(map(_number, marks))
        for _ in range(2):
            around = (sum(roles[u] for u in seen) for seen in game.sees)
            roles = list(map(_number, zip(roles, around, strict=True)))
        return roles

    @cached_property
    def order(self) -> list[int]:
        """Each player is linked to as many of the earlier ones as can be."""
        linked = list(map(int.__or__, self.sight.sees, self.sight.seen_by))
        order, placed = [], 0
        left = sorted(range(self.game.size), key=lambda v: -linked[v].bit_count())
        while left:
            v = max(left, key=lambda v: (linked[v] & placed).bit_count())
            left.remove(v)
            order.append(v)
            placed |= 1 << v
        return order

    @cached_property
    def degrees(self) -> list[int]:
        return sorted(map(len, self.game.sees), reverse=True)


def isomorphism(one: Outline, other: Outline) -> Placing | None:
    if one.key == other.key:
        return tuple(range(one.game.size))
    if one.shape != other.shape:
        return None
    allowed = [mask(v for v, its in enumerate(other.roles) if its == role) for role in one.roles]
    return _place(one, other, allowed, _STEPS_FOR_ISOMORPHISM)


def embedding(inner: Outline, outer: Outline) -> Placing | None:
    """Places for the players of `inner`, such that any win of it is a win of `outer`."""
    small, large = inner.game, outer.game
    if small.size > large.size or inner.arcs > outer.arcs or not outer.is_small:
        return None
    if min(small.colors) < min(large.colors) or any(map(int.__gt__, inner.degrees, outer.degrees)):
        return None
    try:
        check_rules(small, large)
    except Rejected:
        return None
    allowed = [
        mask(
            v
            for v, own in enumerate(large.colors)
            if own <= colors
            and len(large.sees[v]) >= len(seen)
            and large.guesses[v] >= min(guesses, own)
        )
        for seen, colors, guesses in zip(small.sees, small.colors, small.guesses, strict=True)
    ]
    return _place(inner, outer, allowed, _STEPS_FOR_EMBEDDING)


def _place(inner: Outline, outer: Outline, allowed: Sequence[int], steps: int) -> Placing | None:
    found = next(placings(inner.sight, outer.sight, allowed, inner.order, steps), None)
    with suppress(Rejected):
        if found:
            check_embedding(inner.game, found, outer.game)
            return found
    return None


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


def _number(mark: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(mark).encode(), digest_size=7).digest())
