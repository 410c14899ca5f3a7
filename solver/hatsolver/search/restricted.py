"""The lane of a search under `--symmetry`, `--fix` or `--affine`."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from hatmodels.arrays import NO_GUESS
from hatmodels.constructions import Pages
from hatmodels.errors import InternalError
from hatmodels.games.dealing import views_that_occur
from hatmodels.games.game import Game
from hatmodels.games.groups import Group
from hatmodels.games.variants import ANY_AT_ONCE
from hatmodels.strategies.restriction import Restriction
from hatmodels.strategies.tables import NO_TABLE
from hatsolver.answers.formulas import is_affine_recipe
from hatsolver.answers.result import Result, unknown
from hatsolver.answers.stops import Stop, Stopped
from hatsolver.check.rejection import Rejected
from hatsolver.check.strategies.pages import check_pages
from hatsolver.methods.local.suitability import suits_walk
from hatsolver.methods.sat import affine, restricted
from hatsolver.methods.sat import engine as sat
from hatsolver.methods.sat.choices import worth_eliminating
from hatsolver.methods.symmetry import folding, symmetric
from hatsolver.methods.wins.cliques import by_clique
from hatsolver.methods.wins.relays import by_relay
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.checking import checked
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.searches import Win

Lane = Generator[Progress, None, Result | None]


def run(context: Context, game: Game, restriction: Restriction, certify: bool) -> Lane:
    """SAT if it fits. A larger game may still be folded by its group, or have fixed pages."""
    if restriction == Restriction(affine=True):
        for rule in (by_clique, by_relay):
            if (recipe := rule(game)) and is_affine_recipe(recipe.strategy):
                return checked(game, recipe)
    # Bucket elimination lists no deals either, and proves a win on a long, thin graph.
    is_thin = worth_eliminating(game) and sat.memory(game) <= context.memory
    if affine.suits(game, restriction) and not is_thin:
        found = yield from affine.search(game, restriction.field, context.seed)
        return (yield from _concluded(context, game, restriction, certify, found))
    if context.fits(sat.memory(game)):
        solved = yield from restricted.search(game, restriction, context)
        return (yield from _concluded(context, game, restriction, certify, solved or ()))
    if pages := _fixed_pages(game, restriction):
        try:
            check_pages(pages)
        except Rejected as fault:
            return _in_vain(game, restriction, f": {fault}")
        return checked(game, Win("restricted", pages))
    is_only_a_group = restriction == Restriction(restriction.symmetries)
    if is_only_a_group and suits_walk(game) and context.fits(folding.memory(game)):
        win = yield from symmetric.under(Group(game, restriction.symmetries), context.seed)
        return checked(game, replace(win, method="restricted")) if win else None
    return None


def _concluded(
    context: Context, game: Game, restriction: Restriction, certify: bool, found: Win | affine.Deals
) -> Lane:
    """The checked win, or why there is none. A search may have needed only some deals for that."""
    if isinstance(found, Win):
        yield Progress("checking")
        return checked(game, found)
    step = yield from restricted.obstruction(game, restriction, context, certify, found)
    try:
        if step:
            step.check(game)
    except Rejected as fault:
        raise InternalError(f"the obstruction failed its check: {fault}") from None
    return replace(_in_vain(game, restriction), obstruction=step)


def _in_vain(game: Game, restriction: Restriction, why: str = "") -> Result:
    reason = f"no strategy wins that {restriction}{why}; this holds only within that restriction"
    return unknown(game, Stopped(Stop.EXHAUSTED, reason))


def _fixed_pages(game: Game, restriction: Restriction) -> Pages | None:
    """If the tables are fixed in full but for those of a core, nothing is left to search."""
    fixed = dict(restriction.fixed)
    core = tuple(v for v in range(game.size) if v not in fixed)
    is_core = core and all(fixed.keys() <= set(game.sees[v]) for v in core)
    if not is_core or restriction.symmetries or restriction.affine or game not in ANY_AT_ONCE:
        return None
    entries = [NO_TABLE] * game.size
    for v, table in fixed.items():
        width = game.useful_guesses(v)
        is_open = np.array([len(colors or ()) < width for colors in table])
        if (is_open & views_that_occur(game, v)).any():
            return None
        rows = [[*(colors or ()), *[NO_GUESS] * width][:width] for colors in table]
        entries[v] = np.array(rows, np.int32)
    return Pages(game, core, tuple(entries))
