"""Look for a win that a group of symmetries leaves as it is. A failure proves nothing."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, count
from random import Random

from hatmodels.arrays import Flags, Ints
from hatmodels.constructions import Symmetric, Tables
from hatmodels.encodings import elimination
from hatmodels.encodings.numbering import Numbering
from hatmodels.errors import TooLargeError
from hatmodels.games.game import Game
from hatmodels.games.groups import Group
from hatmodels.games.sizes import deal_bound
from hatsolver.methods.local import local_search
from hatsolver.methods.local.landscape import State
from hatsolver.methods.local.suitability import clauses_a_deal, suits_walk
from hatsolver.methods.local.walk import Walk
from hatsolver.methods.sat.cadical import Cadical
from hatsolver.methods.sat.choices import worth_eliminating
from hatsolver.methods.symmetry import folding
from hatsolver.methods.symmetry.drawing import GroupKind, Quotients
from hatsolver.methods.symmetry.families import affine_groups, twisted_rotations
from hatsolver.methods.symmetry.leads import (
    Improver,
    Leads,
    Steps,
    Trial,
    effort_of,
    report,
    share_lost,
)
from hatsolver.methods.symmetry.orbits import BooleanOrbits, renamed, tables_of
from hatsolver.methods.symmetry.quotient import Quotient, has_hopeless_row
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.incumbent import Incumbent
from hatsolver.scheduling.searches import Search

_MOST_LISTED_DEALS = 10_000
_MOST_LITERALS = 8_000_000
_MOST_FIRST_DEALS = 40_000  # of a quotient under a group that is tried first, by the deals' bound
_FIRST_EFFORT, _EFFORT_TIMES_MISS = 0.1, 0.002  # so a miss by 0.1% is worth an effort of 2
_SAT_EFFORT, _SAT_EFFORT_A_LITERAL = 0.02, 2e-5  # allowed for solving one quotient
_EFFORT_A_QUOTIENT, _EFFORT_A_LITERAL = 5e-4, 3e-8  # to write its clauses

_EFFORT_A_CLAUSE, _MOST_EARLY_EFFORT_A_CLAUSE = 4e-7, 1e-5  # for the first stage of a walk, and any
_EFFORT_A_WALK, _EFFORT_A_WALKED_LITERAL = 4e-4, 2e-8  # to set a walk up


def memory(game: Game) -> int:
    """Bytes: CaDiCaL and so many for each literal, or else what local search needs."""
    if order := _eliminated(game):
        literals = elimination.coverage_literals(game, order) + local_search.boolean_count(game)
        return (30 << 20) + 100 * literals
    if _is_large(game) and folding.can_be_folded(game):
        return folding.memory(game) * clauses_a_deal(game)
    return local_search.memory(game)


def search(game: Game, context: Context) -> Search:
    return report(context.incumbent(game), _steps(game, Random(context.seed)), counts_deals=False)


def while_likely(game: Game, context: Context) -> Search:
    """For a lane that refutes: other draws, for the longer the nearer they come to a win."""

    def steps() -> Steps:
        spent, nearest = 0.0, 1.0
        for step in _steps(game, Random(f"{context.seed} refuting")):
            yield step
            spent += effort_of(step)
            nearest = min(nearest, share_lost(step)) if isinstance(step, State) else nearest
            if spent > max(_FIRST_EFFORT, _EFFORT_TIMES_MISS / max(nearest, 1e-9)):
                return

    return report(
        context.incumbent(game), iter(()) if context.finds else steps(), counts_deals=False
    )


def _steps(game: Game, random: Random) -> Steps:
    """SAT where bucket elimination saves listing the deals, and otherwise the walk."""
    if order := _eliminated(game):
        trivial = BooleanOrbits.trivial(Numbering(game))
        quotients = Quotients(game, random, trivial)
        blocks = elimination.encode(trivial.numbering, order).blocks
        clauses = [block.rows for block in blocks if block.most is None]
        leads = Leads(quotients, Improver.SAT, trivial.count / game.size)
        return leads.follow(partial(_by_sat, clauses), twisted_rotations(game, quotients.players))
    improver = Improver.LARGE_WALK if _is_large(game) else Improver.WALK
    leads = Leads(Quotients(game, random), improver, _clause_count(game))
    least = deal_bound(game) / _MOST_FIRST_DEALS
    first = () if game.all_deals else (g for g in affine_groups(game) if g.order >= least)
    return leads.follow(partial(_by_walk, random), first)


def _is_large(game: Game) -> bool:
    """Then only a large group leaves few enough orbits."""
    return suits_walk(game) and local_search.literal_count(game) > _MOST_LITERALS


def _eliminated(game: Game) -> tuple[int, ...]:
    """The hats for bucket elimination to take out, in a game where that saves a great deal."""
    order = worth_eliminating(game) if deal_bound(game) > _MOST_LISTED_DEALS else ()
    saves = 20 * elimination.coverage_literals(game, order) < deal_bound(game) * game.size
    return order if saves else ()


def _clause_count(game: Game) -> int:
    return deal_bound(game) * clauses_a_deal(game)


def _clauses(quotient: Quotient) -> tuple[Ints, float]:
    """That each deal is won, and the effort that it took to say so."""
    rows = local_search.winning_clauses(quotient.variable, quotient.game.needed)
    return rows, _EFFORT_A_QUOTIENT + _EFFORT_A_LITERAL * rows.size


def _by_sat(eliminated: list[Ints], trial: Trial) -> Steps:
    """It yields a state only for a win. The clauses of bucket elimination replace the deals."""
    quotient, literals = trial.quotient, sum(rows.size for rows in eliminated)
    if eliminated:
        clauses = [renamed(quotient, rows) for rows in eliminated]
        yield _EFFORT_A_QUOTIENT + _EFFORT_A_LITERAL * literals
    else:
        rows, effort = _clauses(quotient)
        clauses = [rows]
        yield effort
    left = _SAT_EFFORT + trial.spent / 100 + _SAT_EFFORT_A_LITERAL * literals
    if any(map(has_hopeless_row, clauses)) or sum(map(len, clauses)) > 100_000 * left:
        return
    with Cadical(quotient.clauses(*clauses)) as solver:
        while left > 0 and (satisfiable := solver.step(500)) is None:
            left -= (effort := solver.effort())
            yield effort
        yield solver.effort()
        if satisfiable:
            values = solver.assignment(quotient.count)
            yield State(0.0, 0, (1, 1), partial(_strategy, quotient, values))


def _strategy(quotient: Quotient, values: Flags) -> Tables | Symmetric:
    """As tables if the group is too large to list, as that of a rotation can be."""
    with suppress(TooLargeError):
        if isinstance(strategy := quotient.strategy(values), Symmetric) and strategy.group.order:
            return strategy
    return tables_of(quotient, values)


def _by_walk(random: Random, trial: Trial) -> Steps:
    """A short run, and four times as much while it stays near. It scores clauses, not deals."""
    quotient = trial.quotient
    rows, effort = _clauses(quotient)
    yield effort
    if has_hopeless_row(rows):
        return
    walk = Walk(quotient, rows, random.getrandbits(32))
    yield _EFFORT_A_WALK + _EFFORT_A_WALKED_LITERAL * rows.size
    effort = _EFFORT_A_CLAUSE * len(rows) * (10 * 1.6**trial.patience if trial.patience else 1)
    for stage in count():
        yield from local_search.slices(walk, effort)
        score = len(rows) - walk.fewest_lost, len(rows)
        yield (state := State(0.0, walk.steps, score, partial(quotient.strategy, walk.best())))
        effort *= 4
        is_affordable = effort < max(trial.spent / 20, _MOST_EARLY_EFFORT_A_CLAUSE * len(rows))
        if not (trial.is_near(stage, share_lost(state)) and is_affordable):
            break


def under(group: Group, seed: int) -> Search:
    """Ever longer runs under one group, for a game whose deals are too many to list."""
    folded, random = folding.fold(group), Random(seed)
    runs = (_by_walk(random, Trial(folded, patience=run)) for run in count(1))
    return report(Incumbent(group.game), chain.from_iterable(runs), counts_deals=False)


def more_symmetric(game: Game, order: int, seed: int) -> Iterator[float | Symmetric]:
    """For a game that wins: the effort of each slice, and wins under ever larger groups."""
    if not suits_walk(game) or _is_large(game):
        return
    random, spent = Random(seed), 0.0
    quotients = Quotients(game, random)
    while order < folding.MOST_ELEMENTS:
        size = (order + 1) * max(_clause_count(game) / 4 / order, 2) ** random.random()
        kind = random.choice([GroupKind.FAMILY, GroupKind.MIXED])
        quotient = quotients.draw(kind, size, least=order + 1)
        effort = quotients.effort()
        for step in _by_sat([], Trial(quotient, 5 * spent)) if quotient else ():
            if not isinstance(step, State):
                effort += step
            elif isinstance(found := step.tables(), Symmetric):
                order = found.group.order
                yield found
        spent += effort
        yield effort
