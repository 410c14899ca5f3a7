"""The sets of games that the table of methods names."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from hatmodels.games import variants
from hatmodels.games.game import Game
from hatmodels.games.sizes import deal_bound
from hatmodels.games.variants import GENERAL, Scope
from hatsolver.methods.cores.choosing import small_core
from hatsolver.methods.local.suitability import suits_walk

_TINY = 128  # deals


@dataclass(frozen=True)
class Need:
    """A scope, and maybe one more test. `words` completes "it needs ..." for an engine's test."""

    scope: Scope = GENERAL
    test: Callable[[Game], object] = lambda game: True
    words: str = ""

    def lacking(self, game: Game) -> str | None:
        if game in self.scope and self.test(game):
            return None
        return f"{self.scope.needs}, and {self.words}" if self.words else self.scope.needs


def is_huge(game: Game) -> bool:
    return deal_bound(game) > 10_000_000


def _has_many_pages(game: Game) -> bool:
    """Then a search through all tables has far more deals to go through."""
    return deal_bound(game) > 100_000 and 0 < len(small_core(game)) <= game.size - 6


ANY = Need()
CLASSIC = Need(variants.CLASSIC)
NAMED_GOAL = Need(variants.NAMED_GOAL)
SYMMETRIC = Need(variants.SYMMETRIC)
WALKS = Need(variants.SYMMETRIC, suits_walk)
SMALL_WALKS = replace(
    WALKS, test=lambda game: suits_walk(game) and _TINY < deal_bound(game) <= 300_000
)
PASSES = Need(variants.SYMMETRIC, lambda game: game.passing)
GUESSES = Need(variants.RIGHT_AT_ONCE, lambda game: max(game.guesses) > 1)
MANY_GUESSES = Need(variants.RIGHT_AT_ONCE, lambda game: min(game.guesses) >= 5)
TINY = Need(test=lambda game: deal_bound(game) <= _TINY)  # one solver gives the same win each time
FEW_PLAYERS = Need(test=lambda game: game.size <= 200)  # with more, even a constant takes seconds
CORE = Need(variants.ANY_AT_ONCE, small_core, "a few players who see all the others")
MANY_PAGES = replace(CORE, test=_has_many_pages)
