"""`compare`: exact search beside heuristic search, on one game and with equal limits."""

import math

from hatmodels.errors import InputError, quoted
from hatmodels.games.game import Game
from hatsolver.api.arguments import require_game
from hatsolver.comparisons.comparison import Comparison
from hatsolver.comparisons.plots import draw, ensure_drawable
from hatsolver.comparisons.protocol import run_comparison
from hatsolver.files.text import StrPath
from hatsolver.processes.budget import DEFAULT_MEMORY, DEFAULT_RUNS, DEFAULT_SECONDS, Budget
from hatsolver.scheduling.context import Context
from hatsolver.search.settings import Settings

MAX_RUNS = 100_000


def compare(
    game: Game,
    *,
    runs: int = DEFAULT_RUNS,
    run_limit: float | None = None,
    restart_after: int = Context.restart_after,
    give_up_after: int = Context.give_up_after,
    plot: StrPath | None = None,
    time_limit: float | None = DEFAULT_SECONDS,
    workers: int | None = None,
    memory: int | str = DEFAULT_MEMORY,
    seed: int = 0,
) -> Comparison:
    """Run CP-SAT, the default solver, the hill climber, local search and random strategies.

    Args:
        game: The game.
        runs: How many seeds each method gets. Each run has one core.
        run_limit: Seconds for a run; by default an equal share of `time_limit`.
        restart_after: The steps after which the hill climber starts afresh.
        give_up_after: The steps after which each heuristic gives up.
        plot: A PNG or SVG file to draw the runs to. It needs matplotlib.
        time_limit: Seconds for the whole comparison, or None for no limit.
        workers: How many cores work out the best and the worst score, after the runs.
        memory: The most to use, in bytes or as text such as "4G".
        seed: The first seed.

    Returns:
        Each method's runs, the facts of the game, and a conclusion.

    Raises:
        InputError: An argument is wrong, the colors have chances, or the plot cannot be drawn.
        InternalError: Two methods contradict each other.

    >>> compare(Game("C4", colors=3), runs=1).facts.worst
    45
    """
    require_game(game)
    refuse_chances(game)
    settings = Settings(seed, restart_after=restart_after, give_up_after=give_up_after)
    if not isinstance(runs, int) or not 1 <= runs <= MAX_RUNS:
        raise InputError(f"runs must be from 1 to {MAX_RUNS:,}, not {quoted(runs)}")
    if run_limit is not None and not (
        isinstance(run_limit, int | float) and 0 < run_limit < math.inf
    ):
        raise InputError(f"the run limit must be above 0 seconds, not {quoted(run_limit)}")
    if plot is not None:
        ensure_drawable(plot)
    budget = Budget.of(time_limit, workers, memory)
    comparison = run_comparison(game, budget, settings, runs, run_limit)
    if plot is not None:
        draw([("", comparison)], plot)
    return comparison


def refuse_chances(game: Game) -> None:
    if game.chances:
        raise InputError("compare counts all deals alike, so it takes no chances; optimize does")
