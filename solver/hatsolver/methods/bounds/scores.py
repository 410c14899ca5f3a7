"""Bounds on the score that take no search. One that falls short of all deals refutes the game."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from hatmodels.answers.objective import Objective
from hatmodels.errors import TooLargeError
from hatmodels.games.game import Game
from hatsolver.check.bounds.dual import Dual
from hatsolver.check.bounds.excess import Excess
from hatsolver.check.bounds.first_speaker import FirstSpeaker
from hatsolver.check.bounds.independence import MOST_TERMS, Independence
from hatsolver.check.bounds.mean import Mean
from hatsolver.check.reductions.classes import Classes
from hatsolver.check.registry import Refutation
from hatsolver.check.step import ScoreStep
from hatsolver.methods.bounds.quick import by_shearer, countings, independent_sets
from hatsolver.methods.reductions.classes import fewest_classes
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.searches import Search


def search(game: Game, context: Context) -> Search:
    best = context.incumbent(game)
    for step in quick_bounds(
        game.replace(chances=None) if best.has_target else game, best.objective
    ):
        # For a verdict the rules have tried the other steps.
        is_of_use = not best.has_target
        if isinstance(step, ScoreStep):
            is_of_use = step.bounds_weighted or not best.weighs
        if is_of_use:
            with suppress(TooLargeError):
                best.prove(step.name, step)
        yield Progress("bounds")
    return None


def quick_bounds(game: Game, objective: Objective) -> Iterator[Refutation]:
    """Those that take no search. They may not hold for weighted deals."""
    if not objective.worst:
        yield from countings(game)
        if objective.weighs(game) and game in Dual.scope:
            yield Dual()
        if (loss := by_shearer(game)) and loss.refutation:
            yield loss.refutation
        if game in FirstSpeaker.scope:
            yield FirstSpeaker()
        if game in Classes.scope and not objective.weighs(game):
            yield from _with_passing(game, objective)
    if game in Mean.scope:
        yield Mean()
    if game in Independence.scope and game.size * game.needed <= MOST_TERMS:
        yield from map(Independence, independent_sets(game, shuffles=100)[:20])


def _with_passing(game: Game, objective: Objective) -> Iterator[Refutation]:
    if set(game.colors) == {2} and max(game.guesses) == 1 and game.size % 2 == 0:
        yield Excess()
    if step := fewest_classes(game, objective):
        for part in quick_bounds(step.merged(game), objective):
            yield replace(step, parts=(part,))
