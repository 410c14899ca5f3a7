"""Search among the strategies that a user's restriction allows, and say why none of them wins."""

from collections.abc import Generator
from dataclasses import replace
from functools import reduce

import numpy as np

from hatmodels.arrays import Ints
from hatmodels.encodings import restricted, textbook
from hatmodels.encodings.deals import list_deals
from hatmodels.encodings.formula import Formula, to_clauses
from hatmodels.encodings.numbering import Numbering
from hatmodels.games.game import Game
from hatmodels.strategies.restriction import Restriction
from hatsolver.check.clauses.obstruction import FixedEntry, Obstruction
from hatsolver.methods.sat.affine import Deals
from hatsolver.methods.sat.cadical import Cadical
from hatsolver.methods.sat.choices import worth_eliminating
from hatsolver.methods.sat.decoding import decoded
from hatsolver.methods.symmetry.orbits import BooleanOrbits, with_group
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.searches import Win

_ACTIVITY = "restricted search"
_MOST_SHOWN_DEALS = 40
_MOST_LITERALS_FOR_A_CORE = 3_000_000
_EFFORT_FOR_A_CORE = 2.0


def search(
    game: Game, restriction: Restriction, context: Context
) -> Generator[Progress, None, Win | None]:
    """It ends with None only if no strategy of that form wins."""
    yield Progress(_ACTIVITY)
    numbering = Numbering(game)
    formula = restricted.encode(numbering, restriction, worth_eliminating(game))
    leader = _merge_orbits(formula, numbering, restriction)
    with Cadical(to_clauses(formula), seed=context.seed % (1 << 30)) as solver:
        if not (yield from solver.run(_ACTIVITY)):
            return None
        values = solver.assignment(formula.count)[leader]
    strategy = with_group(decoded(numbering, values), restriction.symmetries)
    return Win("affine" if restriction.affine else "restricted", strategy)


def obstruction(
    game: Game, restriction: Restriction, context: Context, certify: bool, posed: Deals = ()
) -> Generator[Progress, None, Obstruction | None]:
    """Once that search has failed: a few deals to blame, or with `certify` a proof in any case.

    That is about the deals that were `posed`, if the search needed only some.
    """
    deals = yield from _few_deals(game, restriction)
    if not (deals or certify or 0 < len(posed) <= _MOST_SHOWN_DEALS):
        return None
    deals = deals or posed
    eliminated = () if deals else worth_eliminating(game)
    fixed = tuple(
        FixedEntry(v, view, colors)
        for v, table in restriction.fixed
        for view, colors in enumerate(table)
        if colors is not None
    )
    form = restriction.symmetries, fixed, restriction.affine, restriction.field
    step = Obstruction(*form, deals, eliminated)
    with Cadical(step.clauses(game), prove=True) as solver:
        if (yield from solver.run("proving that no such strategy wins")):
            return None
        return replace(step, proof=solver.proof(context.scratch))


def _few_deals(game: Game, restriction: Restriction) -> Generator[Progress, None, Deals]:
    """A short list of deals that cannot all be won: an unsatisfiable core, shrunk one by one."""
    if textbook.coverage_literals(game) > _MOST_LITERALS_FOR_A_CORE:
        return ()
    numbering = Numbering(game)
    formula = restricted.encode(numbering, restriction)
    restricted.require_symmetries(formula, numbering, restriction)
    lost = formula.excuse_deals()
    needed: list[int] = []
    doubtful, left = (-lost).tolist(), _EFFORT_FOR_A_CORE
    with Cadical(to_clauses(formula)) as solver:
        if not doubtful or solver.step(20_000, doubtful) is not False:
            return ()
        doubtful = solver.core()
        while doubtful and left > 0 and len(needed) <= _MOST_SHOWN_DEALS:
            last = doubtful.pop()
            if solver.step(2_000, needed + doubtful) is False:
                doubtful = sorted(set(solver.core()).difference(needed))
            else:
                needed.append(last)
            left -= (effort := solver.effort() + 1e-3)
            yield Progress("looking for the deals to blame", effort)
    places = sorted(-literal - int(lost[0]) for literal in needed + doubtful)
    if len(places) > _MOST_SHOWN_DEALS:
        return ()
    return tuple(map(tuple, np.column_stack(list(list_deals(game).values()))[places].tolist()))


def _merge_orbits(formula: Formula, numbering: Numbering, restriction: Restriction) -> Ints:
    """Let the first Boolean of each orbit stand for the others. Returns each Boolean's stand-in."""
    leader: Ints = np.arange(formula.count + 1, dtype=np.int32)
    if restriction.symmetries:
        booleans = leader[1 : numbering.count + 1].copy()
        orbits = reduce(
            BooleanOrbits.joined, restriction.symmetries, BooleanOrbits.among(numbering, booleans)
        )
        leader[booleans] = booleans[orbits.leader]
        for index, block in enumerate(formula.blocks):
            rows = np.sign(block.rows) * leader[np.abs(block.rows)]
            formula.blocks[index] = replace(block, rows=np.unique(np.sort(rows), axis=0))
    return leader
