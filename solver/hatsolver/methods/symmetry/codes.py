"""Linear codes of shifts: groups that add a *word* to the deal, in a game with all deals.

Colors are added in the field of their number, or if there is none, modulo it. A code is *seen* if
each symbol follows from those that its player sees. No word then changes a hat and not the view, so
all guesses stay open. With unequal colors, a word of prime order shifts those whose number of
colors that prime divides.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from math import gcd
from random import Random

import numpy as np

from hatmodels.arrays import Ints
from hatmodels.games.game import Game
from hatmodels.games.groups import Group
from hatmodels.games.symmetry import Symmetry
from hatmodels.strategies.finite_fields import arithmetic, finite_field
from hatsolver.methods.symmetry.quotient import NEVER, Quotient
from hatsolver.methods.wins.recipes import prime_factors

_MOST_PLAYERS, _MOST_COLORS = 30, 64
_WORDS_COMPARED, _FEWEST_DRAWN = 1000, 30  # in the search for one more word


def has_codes(game: Game) -> bool:
    return game.all_deals and game.size <= _MOST_PLAYERS and max(game.colors) <= _MOST_COLORS


def is_code(group: Group) -> bool:
    game = group.game
    return has_codes(game) and all(
        symmetry == _shift(game, [own[0] for own in symmetry.colors])
        for symmetry in group.generators
    )


def supports(group: Group) -> frozenset[bytes]:
    """The sets of players whose color 0 some element moves. Equivalent codes have the same."""
    return frozenset(word.tobytes() for word in group.colors[:, :, 0] != 0)


def grown(game: Game, size: float, random: Random, *, heavy: bool = False) -> Group:
    """A seen code that takes further words, until it has so many or the draws find none.

    Over a field it mostly takes all multiples of a word, and otherwise only their sums. `heavy`
    takes the words that shift most players, with all their multiples.
    """
    words, basis = np.zeros((1, game.size), np.intp), []
    generator, players = np.random.default_rng(random.getrandbits(32)), np.arange(game.size)
    sums = _sums(game.colors)
    is_seen = np.array([[u in seen for seen in game.sees] for u in players], np.float32)
    takes_multiples = len(set(game.colors)) == 1 and (heavy or random.random() < 0.7)
    field = takes_multiples and finite_field(game.colors[0])
    for _ in range(3 * int(size).bit_length()):
        if len(words) >= size:
            break
        primes = prime_factors(random.choice(game.colors)) or [2]
        prime = min(
            primes, key=lambda p: len(prime_factors(gcd(len(words), p**20))) + random.random()
        )
        shifts, counts = _shifts_of_order(game.colors, prime)
        count = max(_WORDS_COMPARED // len(words), _FEWEST_DRAWN)
        drawn = shifts[players, (generator.random((count, game.size)) * counts).astype(np.intp)]
        drawn = drawn[np.argsort((drawn == 0).sum(axis=1), kind="stable")] if heavy else drawn
        differs = drawn[:, None] != words
        is_unseen = differs & (differs @ is_seen == 0)
        for new in drawn[differs.any(axis=2).all(axis=1) & ~is_unseen.any(axis=(1, 2))][:1]:
            for word in np.array(field.times)[1:, new] if field else [new]:
                if not (words == word).all(axis=1).any():
                    cosets = [words]
                    while len(cosets) < prime:
                        cosets.append(sums[players, word, cosets[-1]])
                    words = np.concatenate(cosets)
                    basis.append(_shift(game, word.tolist()))
    return Group(game, tuple(basis))


def neighboring(code: Group, random: Random) -> Iterator[Symmetry]:
    """Its generators, each with new shifts for the same one or two players."""
    game = code.game
    changed = random.choices(range(game.size), k=random.choice([1, 1, 2]))
    for generator in code.generators:
        shifts, counts = _shifts_of_order(game.colors, Group(game, (generator,)).order)
        new = {v: shifts[v, random.randrange(counts[v])] for v in changed}
        yield _shift(game, [new.get(v, own[0]) for v, own in enumerate(generator.colors)])


def fold_code(code: Group) -> Quotient:
    """As `fold`, but no deal is searched for: each player's least hats combine freely."""
    game = code.game
    least = [np.unique(lowered) for _, _, lowered in _sieve(code, range(game.size))]
    hats, shape = dict(enumerate(np.ix_(*least))), list(map(len, least))
    orbit = np.empty((game.size, *shape), np.int32)
    firsts, starts, lowered, count = dict[int, Ints](), {}, dict[int, Ints](), NEVER
    for v, seen in enumerate(game.sees):
        own, number, firsts[v] = {u: hats[u] for u in (*seen, v)}, 0, np.zeros(1, np.intp)
        for u, lowering, images in _sieve(code, (*seen, v)):
            is_least, hat = images == np.arange(game.colors[u]), own.pop(u)
            kept = np.flatnonzero(is_least)
            number = number * len(kept) + (is_least.cumsum() - 1)[images][hat]
            firsts[v] = (firsts[v][:, None] * game.colors[u] + kept).ravel()
            if len(kept) < game.colors[u] and hat.any():
                own = {w: code.colors[lowering[hat], w, own[w]] for w in own}
        starts[v], lowered[v] = count + 1, images
        orbit[v], count = number + starts[v], count + len(firsts[v])

    def orbit_of(v: int, guesses: Ints) -> Ints:
        return starts[v] + np.searchsorted(firsts[v], guesses[:, :1] + lowered[v])

    deals = {v: np.broadcast_to(hat, shape).ravel() for v, hat in hats.items()}
    return Quotient(code, firsts, orbit_of, orbit.reshape(game.size, -1).T, deals)


def _sieve(code: Group, players: Sequence[int]) -> Iterator[tuple[int, Ints, Ints]]:
    """Each player in turn, with the word that lowers each hat most, and what it lowers that to.

    Those words are 0 for all earlier players.
    """
    kept = np.arange(code.order)
    for v in players:
        images = code.colors[kept, v, : code.game.colors[v]]
        yield v, kept[images.argmin(axis=0)], images.min(axis=0)
        kept = kept[images[:, 0] == 0]


def _shift(game: Game, word: Sequence[int]) -> Symmetry:
    sums = _sums(game.colors)
    own = {v: sums[v, word[v], :q].tolist() for v, q in enumerate(game.colors)}
    return Symmetry.of(game, colors=own)


@cache
def _sums(colors: tuple[int, ...]) -> Ints:
    """[player, color, color]"""
    tables = (np.pad(arithmetic(q, 1, in_field=True)[0], (0, max(colors) - q)) for q in colors)
    return np.array(list(tables))


@cache
def _shifts_of_order(colors: tuple[int, ...], prime: int) -> tuple[Ints, Ints]:
    """For each player a row that begins with 0 and the shifts of this order, and their count."""
    counts = [q if finite_field(q) and q % prime == 0 else gcd(q, prime) for q in colors]
    return np.outer(np.array(colors) // counts, np.arange(max(colors))), np.array(counts)
