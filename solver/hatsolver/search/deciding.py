"""Put one game through the table of methods, within one lane."""

from collections.abc import Iterator

from hatmodels.errors import TooLargeError
from hatmodels.games.game import Game
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.incumbent import Incumbent
from hatsolver.scheduling.queue import Entry, race, take_turns, watched
from hatsolver.scheduling.searches import EFFORT_A_PLAYER, Answer, Loss, Search
from hatsolver.scheduling.tally import Tally
from hatsolver.search import table
from hatsolver.search.method import Method, Trait, load

EFFORT_A_BYTE = 1e-9  # to set an engine up
_OTHER_SEED = 503


def decide(game: Game, context: Context) -> Search:
    """A verdict, still unchecked: by the rules, and otherwise by the searches."""
    if game not in context.known:
        context = context.but(decide=decide)
        search = by_rules(game, context) or by_methods(context.incumbent(game), context)
        answer = yield from search
        if answer is None or (isinstance(answer, Loss) and answer.refutation is None):
            return answer  # not remembered, since a larger game's refutation cannot rest on it
        context.known[game] = answer
    return context.known[game]


def by_rules(game: Game, context: Context) -> Search | None:
    """The first rule's answer, or its search on what a reduction leaves. None if none applies."""
    for name, function in table.RULES.items():
        if name in table.REDUCTIONS and context.allows(name) and not context.engine:
            rest: Search | None = load(function)(game, context)
            if rest:
                return rest
        elif context.allows(name) and not context.engine and (answer := load(function)(game)):
            return _at_once(answer)
    return None


def _at_once(answer: Answer) -> Search:
    yield from ()
    return answer


def by_methods(best: Incumbent, context: Context) -> Search:
    """Let the methods take turns, until the question is settled or they have nothing left."""
    yield Progress("bounds and constructions", EFFORT_A_PLAYER * best.game.size)
    chosen = list(_fitting(best, context))
    has_engine = any(Trait.ENGINE in method.traits for method, _ in chosen)
    if context.tally.unmet_needs and not (has_engine or context.finds or context.depth):
        # With no engine that could refute it, the lane is better spent on both sides.
        context = context.but(finds=True, seed=context.seed + _OTHER_SEED)
        chosen = list(_fitting(best, context))
    context = context.but(best=best, decide=decide)
    tally = Tally() if context.depth else context.tally
    finders, refuters = list[Entry](), list[Entry]()
    for method, need in chosen:
        tally.unfinished[method.name] += 1
        weight = method.weight(best.game, None if best.has_target else best.objective)
        entry = Entry(
            weight, _run(method, best, context, tally), method.start + EFFORT_A_BYTE * need
        )
        (refuters if method in table.REFUTERS else finders).append(entry)
    # Half for each side, so that one lane does what two would, in twice the time.
    sides = take_turns([(1, race(finders)), (1, race(refuters))])
    yield from watched(sides, lambda progress: None if best.is_settled else progress)
    return best.answer


def _fitting(best: Incumbent, context: Context) -> Iterator[tuple[Method, int]]:
    """This lane's methods, with their bytes. Where memory is short, the earlier ones get it."""
    taken = 0
    for method in _suitable(best, context):
        is_ours = context.refutes if method in table.REFUTERS else context.finds
        if (is_ours or context.engine) and context.fits(need := method.memory(best.game), taken):
            # For a score, several share their libraries and their list of deals.
            taken += need if best.has_target else need // 2
            yield method, need


def _suitable(best: Incumbent, context: Context) -> Iterator[Method]:
    game, objective = best.game, None if best.has_target else best.objective
    functions = set()
    for method in (*table.FINDERS, *table.REFUTERS, *table.ON_REQUEST):
        if context.engine:
            is_asked = method.name in (context.engine, "constant")  # which no score may fall below
        else:
            is_asked = context.allows(method.name) and method not in table.ON_REQUEST
        is_left = (
            context.depth <= method.depth if context.depth else method.name not in context.exhausted
        )
        is_new = is_asked and is_left and method.function not in functions
        if is_new and method.weight(game, objective) and not method.lacks(game, objective):
            functions.add(method.function)
            yield method


def _run(method: Method, best: Incumbent, context: Context, tally: Tally) -> Search:
    """One method's search, for as long as it can be of use. The incumbent gets its answer."""

    def is_of_use() -> bool:
        if not best.has_target and best.gain >= best.word and method not in table.REFUTERS:
            return False
        return bool(method.traits & (Trait.SCORES | Trait.WORST)) or best.may_win_all

    def watch(progress: Progress) -> Progress | None:
        tally.effort[method.name] += progress.effort
        return progress if is_of_use() else None

    if not is_of_use():
        return None
    try:
        answer, has_ended = yield from watched(method.search(best.game, context), watch)
    except TooLargeError as error:  # which need not stop the others
        answer, has_ended, tally.too_large = None, True, str(error)
    best.take(answer)
    tally.unfinished[method.name] -= has_ended and answer is None
    yield Progress(method.name)
    return None
