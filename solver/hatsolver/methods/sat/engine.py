"""The refuting engine: SAT with symmetry breaking, which logs a proof. It can find wins too."""

from hatmodels.constructions import Tables
from hatmodels.encodings import clausal
from hatmodels.encodings.clausal import Choices
from hatmodels.encodings.formula import Clauses, to_clauses
from hatmodels.encodings.numbering import Numbering
from hatmodels.games.game import Game
from hatsolver.check.clauses.clausal import Clausal
from hatsolver.methods.sat.cadical import Cadical
from hatsolver.methods.sat.choices import portfolio, worth_eliminating
from hatsolver.methods.sat.decoding import decoded
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.queue import Entry, race
from hatsolver.scheduling.searches import Loss, Search, Win

_BYTES_A_LITERAL = 70
_EFFORT_TO_START = 0.04  # one more solver
_MOST_RACING_LITERALS = 1_000_000


def memory(game: Game) -> int:
    literals = clausal.literal_bound(game, Choices(worth_eliminating(game)))
    return (120 << 20) + _BYTES_A_LITERAL * literals


def search(game: Game, context: Context, spare: int = 0, hidden: tuple[int, ...] = ()) -> Search:
    """With `spare`, a loss means that more than so many deals are always lost. See Choices."""
    ways = portfolio(game, context, spare, hidden)
    lane, lanes = context.share
    ours = ways[lane % len(ways) :: lanes]
    literals = clausal.literal_bound(game, ours[0])
    if _BYTES_A_LITERAL * literals > context.memory:
        return None
    if literals > _MOST_RACING_LITERALS:
        ours = ours[:1]
    attempts = [
        Entry(0.6**rank, _attempt(game, way, context), _EFFORT_TO_START * rank)
        for rank, way in enumerate(ours)
    ]
    return (yield from race(attempts))


def _attempt(game: Game, choices: Choices, context: Context) -> Search:
    activity = "SAT on a tight game" if choices.tight else "SAT"
    yield Progress(activity, 1e-7 * clausal.literal_bound(game, choices))
    clauses = to_clauses(clausal.encode(game, choices))
    with solver_for(clauses, context, prove=not context.trust_solver) as solver:
        if (yield from solver.run(activity)):
            return Win("sat", tables_of(game, solver))
        if context.trust_solver:
            return Loss("sat", None)
        return Loss("sat", Clausal(choices, proof=solver.proof(context.scratch)))


def solver_for(clauses: Clauses, context: Context, prove: bool = True) -> Cadical:
    """Tuned for refuting."""
    return Cadical(clauses, prove=prove, seed=context.seed % (1 << 30), stabilize=0, walk=0)


def tables_of(game: Game, solver: Cadical) -> Tables:
    numbering = Numbering(game)
    return decoded(numbering, solver.assignment(numbering.count))
