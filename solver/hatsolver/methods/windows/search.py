"""The method `window`: bound the score on a few of the deals. A failure here proves nothing.

Each small window is searched for each kind of cost. The smaller it is, the more effort it gets.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from hatmodels.errors import InputError, TooLargeError
from hatmodels.games.game import Game
from hatmodels.games.variants import ANY_WITH_LOCAL_DEALS, CLASSIC
from hatsolver.check.bounds.shearer_polynomial import is_tight
from hatsolver.check.rejection import Rejected
from hatsolver.check.windows.window import MOST_PLAYERS, Window
from hatsolver.methods.symmetry.automorphisms import automorphisms
from hatsolver.methods.windows.by_deal import ByDeal, on_single_deals
from hatsolver.methods.windows.by_line import ByLine
from hatsolver.methods.windows.by_tally import ByTally, with_costs
from hatsolver.methods.windows.costs import ACTIVITY, CostSearch
from hatsolver.processes.progress import Progress
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.incumbent import Incumbent
from hatsolver.scheduling.queue import race, watched
from hatsolver.scheduling.searches import Search

_MOST_PASSING = 6  # players; the linear program has a row for each outcome
_MOST_DEALS = 400  # in a window
_MOST_DEALS_WITH_COSTS = 256  # on more, annealing misses too many cheap plays, and SAT is slow
_MOST_SEARCHED = 60  # windows for one kind of cost, each with a solver of its own
_PROMISE_OF_A_STEP = 1 / 6  # of a bound that would narrow the gap, but not close it
_EFFORT_TO_SET_UP = 0.003


def suits(game: Game) -> bool:
    """Whether the checker takes windows of this game, and there are costs to search for."""
    if game.passing and (game.size > _MOST_PASSING or max(game.guesses) > 1):
        return False
    has_costs = game.all_deals or game in ANY_WITH_LOCAL_DEALS
    return game in Window.scope and game.size <= MOST_PLAYERS and has_costs


def search(game: Game, context: Context) -> Search:
    """Single deals can do better than Shearer's bound if sight is one-way. Then windows race."""
    if not suits(game) or not context.allows("sat"):
        return None
    best = context.incumbent(game)
    if single := (yield from on_single_deals(game)) if game.all_deals else None:
        best.prove(Window.name, single)
    if best.is_settled:
        return best.answer
    windows = list(windows_to_try(game))

    def on_each(kind: type[CostSearch], weighted: Iterable[tuple[float, Window]]) -> Search:
        chosen = sorted(weighted, key=lambda each: -each[0])[:_MOST_SEARCHED]
        return race((weight, _narrow(best, kind, own, context)) for weight, own in chosen)

    kinds: list[tuple[float, Search]] = []
    if game in ANY_WITH_LOCAL_DEALS:
        kinds.append(
            (16, on_each(ByLine, ((1 / deals, own) for deals, own in windows if own.fixed)))
        )
    small = [(deals, own) for deals, own in windows if deals <= _MOST_DEALS_WITH_COSTS]
    if game in CLASSIC:
        kinds.append((24 if is_tight(game) else 8, on_each(ByTally, with_costs(game, small))))
    if game.all_deals and best.has_target:
        is_even = game in CLASSIC and game.colors_are_alike  # then lines are nearly always quicker
        kinds.append(
            (0.5 if is_even else 16, on_each(ByDeal, ((1 / deals, own) for deals, own in small)))
        )
    elif game.all_deals:
        weighted = ((deals**-0.5, own) for deals, own in small)
        kinds.append((80, on_each(ByDeal, weighted)))
    return (yield from race(kinds))


def windows_to_try(game: Game) -> Iterator[tuple[int, Window]]:
    """The small ones whose free players are connected, one of each orbit, with their deals."""
    everyone, images, plain = range(game.size), automorphisms(game), game.replace(goal="any")
    for free in (free for size in everyone[1:] for free in combinations(everyone, size + 1)):
        if len(plain.among(free).distances([0])) < len(free):
            continue
        if min(sorted(image[v] for v in free) for image in images) != list(free):
            continue
        fixed = tuple(v for v in everyone if v not in free)
        # With proper deals, windows with equal fixed hats have not been seen to refute anything.
        window = Window(fixed, tuple(range(len(fixed))) if game.proper else ())
        with suppress(InputError, Rejected, TooLargeError):
            if (deals := len(window.grid(game).right)) <= _MOST_DEALS:
                yield deals, window


def _narrow(best: Incumbent, kind: type[CostSearch], window: Window, context: Context) -> Search:
    """Aim to close the gap. Where this window cannot, bisect for the most that it shows."""
    if not (kind.allows_spare or best.may_win_all):
        return None
    costs = kind(best.game, window, context)
    yield Progress(ACTIVITY, _EFFORT_TO_SET_UP)
    too_many = best.open_spares().stop if kind.allows_spare and not best.weighs else 1
    while useful := range(best.open_spares().start, min(best.open_spares().stop, too_many)):
        closes = useful[-1] == best.open_spares()[-1]
        spare = useful[-1] if closes else useful[len(useful) // 2]

        def watch(progress: Progress, spare: int = spare, closes: bool = closes) -> Progress | None:
            promise = costs.promise * (1 if closes else _PROMISE_OF_A_STEP)
            return replace(progress, promise=promise) if spare in best.open_spares() else None

        step, has_ended = yield from watched(costs.refute(spare), watch)
        if step:
            best.prove(Window.name, step)
            yield Progress(ACTIVITY)  # so that the bound is passed on before any other slice
        elif has_ended:
            too_many = spare
    return best.answer
