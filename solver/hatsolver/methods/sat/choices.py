"""Ways to pose a game to the SAT solver. Which is quickest varies a lot, so several race."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from math import prod

from hatmodels.encodings import elimination, textbook
from hatmodels.encodings.clausal import Choices, seen_by
from hatmodels.encodings.deals import list_deals
from hatmodels.errors import TooLargeError
from hatmodels.games.game import Game
from hatmodels.games.sizes import plan_elimination
from hatmodels.games.variants import IMPARTIAL
from hatsolver.check.bounds.shearer_polynomial import is_tight
from hatsolver.methods.sat.lex_leader import throughout, with_symmetries
from hatsolver.methods.symmetry.automorphisms import Permutation, automorphisms
from hatsolver.scheduling.context import Context

_MOST_RARE_VIEWS = 130
_MOST_AVERAGED_VIEWS = 64
_FEW_PLAYERS = 10  # the usual order reaches them all


def worth_eliminating(game: Game) -> tuple[int, ...]:
    """The hats for bucket elimination to take out, or none unless that halves the clauses."""
    if not elimination.applies(game):
        return ()
    scopes = [(v, *seen) for v, seen in enumerate(game.sees)]
    plan = plan_elimination(game, scopes, cap=10**8)
    if plan is None:
        return ()
    order = plan.order[: -1 - max(map(len, scopes))]  # the last few deals are listed together
    saves = 2 * elimination.coverage_literals(game, order) < textbook.coverage_literals(game)
    return order if saves else ()


def portfolio(
    game: Game, context: Context, spare: int = 0, hidden: tuple[int, ...] = ()
) -> list[Choices]:
    """The ways to pose a game, the most promising first. See `Choices` for `spare` and `hidden`."""
    plain = _plain(game, context, spare, hidden)
    if not _breaks_symmetries(game, context):
        return [plain]
    images = [image for image in automorphisms(game) if {image[v] for v in hidden} == set(hidden)]
    ways = [plain]
    if context.allows("rare-color") and not plain.tight:
        rare_sets = [(), hidden[:1]] if hidden else _rare_sets(game, images)
        ways = [replace(plain, rare=rare) for rare in rare_sets]
        if context.allows("averaging") and not hidden:
            ways[1:1] = _averaged(game, plain)
    return [with_symmetries(game, way, images) for way in ways]


def for_cases(game: Game, context: Context) -> Choices:
    """A way whose order starts with the few Booleans that say the most about a strategy."""
    way = _plain(game, context)
    if not _breaks_symmetries(game, context):
        return with_symmetries(game, way, None)
    if context.allows("rare-color"):
        way = replace(way, rare=tuple(_may_be_rare(game)[:1]))
    return with_symmetries(game, way, automorphisms(game), whole_group=True)


def for_boxes(game: Game, context: Context) -> Choices:
    """The most promising way, fit for a long game too."""
    way = portfolio(game, context)[0]
    return throughout(game, way) if way.symmetries and game.size > _FEW_PLAYERS else way


def _plain(game: Game, context: Context, spare: int = 0, hidden: tuple[int, ...] = ()) -> Choices:
    """The choices that break no symmetry."""
    eliminated = worth_eliminating(game) if context.allows("elimination") and not spare else ()
    tight = False
    if context.allows("tight") and not spare and game.size <= 30:
        with suppress(TooLargeError):
            tight = is_tight(game)
    return Choices(eliminated, tight, spare=spare, hidden=hidden)


def _breaks_symmetries(game: Game, context: Context) -> bool:
    return game in IMPARTIAL and not game.in_turn and context.allows("symmetry-breaking")


def _may_be_rare(game: Game) -> list[int]:
    """Players with small tables, those with the fewest views that can occur first."""
    able = [v for v in range(game.size) if game.view_count(v) <= _MOST_RARE_VIEWS]
    if game.all_deals:
        return sorted(able, key=game.view_count)[:12]
    able = able[:100] if game.colors_are_alike else []
    return sorted(able, key=lambda v: len(list_deals(game, game.sees[v], at_zero=[v])[v]))


def _rare_sets(game: Game, images: list[Permutation]) -> list[tuple[int, ...]]:
    """Sets of rare players to try, best first. Of pairs that are alike by symmetry, one is kept."""
    able = _may_be_rare(game)
    if not able:
        return [()]
    if not game.all_deals:
        return [(able[0],), ()]

    def rank(pair: tuple[int, int]) -> tuple[int, bool, int]:
        u, v = pair
        shared = len(game.neighbors[u] & game.neighbors[v])
        return game.view_count(u) + game.view_count(v), u in game.neighbors[v], -shared

    pairs: list[tuple[int, ...]] = []
    alike: set[frozenset[int]] = set()
    for u, v in sorted(combinations(able, 2), key=rank):
        if frozenset((u, v)) not in alike:
            pairs.append((u, v))
            alike.update(frozenset((image[u], image[v])) for image in images)
    return [*pairs[:1], (), *pairs[1:3], (able[0],)]


def _averaged(game: Game, plain: Choices) -> list[Choices]:
    """One rare player, and up to two others who see much the same hats, each averaged with it.

    It works best where the others see no hat that the rare player does not.
    """
    found = []
    for v in _may_be_rare(game) if game.all_deals and min(game.colors) > 1 else ():
        others = {u for w in game.sees[v] for u in game.neighbors[w]} - game.neighbors[v] - {v}
        views = {u: prod(game.colors[w] for w in seen_by(game, (v, u))) for u in sorted(others)}
        able = sorted((u for u in views if views[u] <= _MOST_AVERAGED_VIEWS), key=views.__getitem__)
        if groups := tuple((v, u) for u in able[:2]):
            counted = sum(views[u] for u in able[:2])
            rank = -len(groups), counted / game.view_count(v), counted
            found.append((rank, replace(plain, rare=(v,), averaged=groups)))
    return [min(found, key=lambda each: each[0])[1]] if found else []
