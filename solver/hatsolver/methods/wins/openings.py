"""Strategies for a score that take no search."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from hatmodels.arrays import NO_GUESS, Ints
from hatmodels.constructions import Clique, Construction, Guessing, LastChance, Relay, Sums, Tables
from hatmodels.encodings.deals import list_deals
from hatmodels.errors import TooLargeError
from hatmodels.games import points
from hatmodels.games.game import Game
from hatmodels.games.sizes import deal_bound, table_entries
from hatsolver.answers.strategy import parts_of
from hatsolver.check.strategies.constructions import RELAY_SCOPE
from hatsolver.check.strategies.outcomes import IN_TURN, SCOPE
from hatsolver.methods.wins import recipes
from hatsolver.methods.wins.cliques import all_deals_any
from hatsolver.methods.wins.relays import relays
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.incumbent import Incumbent
from hatsolver.scheduling.searches import Search, methods

_MOST_CELLS = 5_000_000  # in the tables of a strategy that is worth sending and printing


def _method(recipe: Construction) -> str:
    return methods([recipe.name, *(_method(part.strategy) for part in parts_of(recipe))])


def _has_theorems(incumbent: Incumbent) -> bool:
    """Whether recipes have their score without a list of the deals."""
    game, objective = incumbent.game, incumbent.objective
    return game in SCOPE and not (objective.worst or objective.weighs(game))


def constant(game: Game, context: Context) -> Search:
    incumbent = context.incumbent(game)
    with suppress(TooLargeError):
        if _has_theorems(incumbent):
            incumbent.offer("constant", recipes.constant(game))
        # With a theorem and no passing, all constants are alike.
        is_open = game.passing or not _has_theorems(incumbent)
        if is_open and table_entries(game, cap=_MOST_CELLS) * max(game.guesses) <= _MOST_CELLS:
            rows = _best_words(incumbent) or [_likeliest(game, v) for v in range(game.size)]
            incumbent.offer("constant", _unheeding(game, [np.array([row]) for row in rows]))
    yield Progress("simple strategies")
    return None


def _unheeding(game: Game, tables: Sequence[Ints]) -> Tables:
    """From tables that ignore the last digits of each view: what is heard, or all of it."""
    rows = (own.repeat(game.view_count(v) // len(own), axis=0) for v, own in enumerate(tables))
    return Tables(game, tuple(rows))


def _best_words(best: Incumbent) -> list[list[int]] | None:
    """The best of all constant strategies, if they are few enough to play on all deals."""
    game = best.game
    if (
        max(game.guesses) > 1
        or not best.total
        or deal_bound(game) * points.word_count(game) > _MOST_CELLS
    ):
        return None
    earned = best.weights.values @ points.by_words(game, list_deals(game))
    number = int(earned.argmin() if best.objective.worst else earned.argmax())
    rows = []
    for v in reversed(range(game.size)):
        number, word = divmod(number, game.utterances(v))
        rows.append([word if word < game.choices(v) else NO_GUESS])
    return rows[::-1]


def _likeliest(game: Game, v: int) -> list[int]:
    odds = (not game.answers and (game.chances or game.supply)) or [1] * game.choices(v)
    ranked = sorted(range(game.choices(v)), key=lambda color: -odds[color])
    return ranked[: game.useful_guesses(v)] or [NO_GUESS]


def constructions(game: Game, context: Context) -> Search:
    incumbent = context.incumbent(game)
    if _has_theorems(incumbent):
        for recipe in recipes.recipes(game):
            with suppress(TooLargeError):
                incumbent.offer(_method(recipe), recipe)
            yield Progress("simple strategies")
    if game in IN_TURN and not incumbent.weighs and game.sees_later_players:
        if game.passing and not incumbent.objective.worst:
            incumbent.offer("last-chance", LastChance(game))
        if len(set(game.colors)) == 1:
            incumbent.offer("relay", Relay(game))
        yield Progress("simple strategies")
    widest = max(map(game.useful_guesses, range(game.size)))
    names_colors = not game.answers and 0 not in game.guesses
    if not names_colors or table_entries(game, cap=_MOST_CELLS) * widest > _MOST_CELLS:
        return None
    for method, guessing in _guessings(game, incumbent.objective.worst):
        with suppress(TooLargeError):
            incumbent.offer(method, guessing.tabulate())
        yield Progress("simple strategies")
    return None


def _guessings(game: Game, worst: bool) -> Iterator[tuple[str, Guessing]]:
    if game.passing and worst:
        yield "silence", _unheeding(game, [np.array([[NO_GUESS]])] * game.size)
    if game.passing and game.in_turn:
        yield "last-chance", LastChance(game)
    yield "zero-sum", Sums(game, (0,) * game.size)
    if not worst and (game.in_turn or not game.all_deals or game.chances):
        # A recipe for the plain game has no theorem here, but its tables may still do well.
        at_once = all_deals_any(game).replace(
            goal=game.goal, passing=game.rules()["passing"], chances=None
        )
        for recipe in recipes.recipes(at_once):
            yield _method(recipe), _unheeding(game, recipe.entries)
    if game.passing or worst:
        return
    if game.is_clique:
        yield "clique", Clique(game)
    if game.in_turn and game.sees_later_players:
        yield "relay", Relay(game)
    elif game in RELAY_SCOPE:
        yield "union+relay", relays(game)
