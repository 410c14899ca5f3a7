"""Wins that are built from cliques."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from hatmodels.constructions import (
    Clique,
    Construction,
    Parity,
    Part,
    Product,
    ProperClique,
    Union,
)
from hatmodels.errors import TooLargeError
from hatmodels.games.game import Game
from hatmodels.games.sizes import deal_bound, table_entries
from hatmodels.games.variants import CLASSIC
from hatsolver.check.rejection import Rejected
from hatsolver.check.strategies.constructions import CLIQUE_SCOPE, UNLIKE_HATS, check_win
from hatsolver.scheduling.searches import Win

_DEEPEST = 100
_MOST_MATCHING_WORK = 10_000_000  # pairs times players
_MOST_COUNTED = 1_000_000  # deals, and table entries


def by_clique(game: Game) -> Win | None:
    """Some players all see each other, and their shares reach the goal."""
    if game not in CLIQUE_SCOPE:
        return _counted_clique(game)
    if is_win(Clique(game)):
        return Win("clique", Clique(game))
    finder = _Finder(game, most_branches=100_000)
    shares = {v: game.useful_guesses(v) / colors for v, colors in enumerate(game.colors)}
    players = finder.heaviest_clique(shares, game.needed)
    if sum(map(game.share, players)) < game.needed:
        return None
    return Win("clique", Product(game, (_clique_part(game, players, {}, {}),)))


def by_proper_clique(game: Game) -> Win | None:
    """Where neighbors differ, a clique wins with about twice the colors, or has half right."""
    if game not in UNLIKE_HATS:
        return None
    for whole in (ProperClique(game), Parity(game)):
        if is_win(whole):
            return Win("proper-clique", whole)
    shares = {v: (game.useful_guesses(v) + 1) / (q + 1) for v, q in enumerate(game.colors)}
    players = tuple(_Finder(game, most_branches=100_000).heaviest_clique(shares, game.size))
    if game.needed > len(players) or len(players) == game.size:
        return None
    relaxed = game.replace(supply=None, in_turn=False, goal="any").among(players)
    relaxed = relaxed.replace(goal=at_least(game.needed))
    for clique in (ProperClique(relaxed), Parity(relaxed)):
        if is_win(clique):
            return Win("proper-clique", Product(game, (Part(players, clique),)))
    return None


def by_union(game: Game) -> Win | None:
    """Several must be right: cliques that share no player each have some."""
    if game not in CLIQUE_SCOPE or game.needed == 1:
        return None
    relaxed = all_deals_any(game)
    parts = []
    for players in disjoint_cliques(relaxed):
        if rights := int(sum(map(game.share, players))):
            clique = relaxed.among(players).replace(goal=at_least(rights))
            parts.append(Part(players, Clique(clique)))
    return Win("union", union) if is_win(union := Union(game, tuple(parts))) else None


def disjoint_cliques(game: Game) -> list[tuple[int, ...]]:
    """Cliques whose shares each reach 1, if they can. Pairs come from a maximum matching."""
    finder = _Finder(game, most_branches=100_000)
    found: list[tuple[int, ...]] = [(v,) for v in range(game.size) if game.share(v) == 1]
    shares = {v: float(game.share(v)) for v in range(game.size) if game.share(v) < 1}
    pairs = [
        (u, v)
        for v in shares
        for u in finder.mutual[v]
        if u < v and u in shares and game.share(u) + game.share(v) >= 1
    ]
    if pairs and len(pairs) * game.size <= _MOST_MATCHING_WORK:
        import networkx as nx

        matched = nx.max_weight_matching(nx.Graph(pairs), maxcardinality=True)
        found += sorted(tuple(sorted(pair)) for pair in matched)
    taken = {v for clique in found for v in clique}
    shares = {v: share for v, share in shares.items() if v not in taken}
    while clique := finder.heaviest_clique(shares, 1):
        found.append(tuple(clique))
        for v in clique:
            del shares[v]
    return found


def largest_clique(game: Game, players: Iterable[int]) -> tuple[int, ...]:
    """Among these players, or a large one if that takes too long."""
    sizes = dict.fromkeys(players, 1.0)
    if game.is_clique:
        return tuple(sizes)
    return tuple(_Finder(game, most_branches=100_000).heaviest_clique(sizes, game.size))


def at_least(needed: int) -> str:
    return "any" if needed == 1 else f"at-least:{needed}"


def all_deals_any(game: Game) -> Game:
    """The classic game of these players. A win of it has one right under their own rules too."""
    if game in CLASSIC:
        return game
    plain = {"proper": False, "distinct": False, "supply": None, "where": None}
    return game.replace(**plain, in_turn=False, passing=False, goal="any")


def _counted_clique(game: Game) -> Win | None:
    """The clique's sum makes the same number right on every deal, which an expression may want."""
    if not (game.goal_condition and game.is_clique) or game.answers or 0 in game.guesses:
        return None
    cells = max(deal_bound(game), table_entries(game, cap=_MOST_COUNTED))
    if cells * max(game.guesses) > _MOST_COUNTED:
        return None
    with suppress(TooLargeError):
        return Win("clique", tables) if is_win(tables := Clique(game).tabulate()) else None
    return None


def by_product(game: Game) -> Win | None:
    """One right guess suffices: cliques that hang on a player each pay for a digit of its hat."""
    if game not in CLIQUE_SCOPE or game.needed > 1:
        return None
    finder = _Finder(game, most_branches=10_000)
    for root in sorted(range(game.size), key=lambda v: -len(finder.mutual[v])):
        if finder.branches_left < 0:
            break
        finder.branches_left -= game.size // 10
        left, parts = finder.grow(root, set(range(game.size)) - {root}, 0)
        if not left:
            return Win("product", Product(game, tuple(_clique_part(game, *part) for part in parts)))
    return None


def is_win(strategy: Construction) -> bool:
    try:
        check_win(strategy)
    except Rejected:
        return False
    return True


def _clique_part(
    game: Game, players: Sequence[int], colors: Mapping[int, int], guesses: Mapping[int, int]
) -> Part:
    """A win on all deals, with guesses made at once, is a win under the game's own rules too."""
    clique = all_deals_any(game).among(players, colors, guesses)
    clique = clique.replace(goal=at_least(game.needed)) if game.needed > 1 else clique
    return Part(tuple(players), Clique(clique))


_Blueprint = tuple[list[int], dict[int, int], dict[int, int]]  # players, colors and guesses


class _Finder:
    def __init__(self, game: Game, most_branches: int) -> None:
        self.game = game
        sees = [set(seen) for seen in game.sees]
        self.mutual = [{u for u in seen if v in sees[u]} for v, seen in enumerate(sees)]
        self.branches_left = most_branches

    def heaviest_clique(self, shares: Mapping[int, float], enough: float) -> list[int]:
        """Branch and bound, which stops once the shares are enough or its branches run out."""
        best: list[int] = []
        heaviest = 0.0
        stack = [(best, 0.0, sorted(shares, key=lambda v: (shares[v], len(self.mutual[v]), -v)))]
        while stack and heaviest < enough - 1e-13 and self.branches_left >= 0:
            clique, weight, candidates = stack[-1]
            if not candidates or weight + shares[candidates[-1]] * len(candidates) <= heaviest:
                stack.pop()
                continue
            self.branches_left -= 1 + len(candidates) // 500
            v = candidates.pop()
            stack.append(
                ([*clique, v], weight + shares[v], [u for u in candidates if u in self.mutual[v]])
            )
            if stack[-1][1] > heaviest:
                best, heaviest = stack[-1][:2]
        return sorted(best)

    def grow(self, v: int, free: set[int], depth: int) -> tuple[int, list[_Blueprint]]:
        """Hang cliques of free players on v. Returns v's colors that are left; 0 is a win."""
        game = self.game
        left = game.colors[v]
        parts: list[_Blueprint] = []
        while left > game.guesses[v]:
            shares = {u: game.guesses[u] / game.colors[u] for u in self.mutual[v] & free}
            members = self.heaviest_clique(shares, 1) if depth < _DEEPEST else []
            if not members:
                return left, parts
            free -= set(members)
            colors, below = {}, []
            for u in members:
                colors[u], hung = self.grow(u, free, depth + 1)
                if not colors[u]:
                    return 0, hung
                below += hung
            short = 1 - sum(Fraction(game.guesses[u], colors[u]) for u in members)
            if short <= Fraction(game.guesses[v], left):
                return 0, [*parts, ([v, *members], colors | {v: left}, {}), *below]
            if (digit := int(1 / short)) > 1:
                parts += [([v, *members], colors | {v: digit}, {v: 1}), *below]
                left = -(-left // digit)
        return 0, [*parts, ([v], {v: left}, {})]
