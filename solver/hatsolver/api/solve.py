"""`solve`: decide a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from hatmodels.games.game import Game
from hatsolver.answers.result import Result
from hatsolver.api.arguments import (
    budget_for,
    require_game,
    restriction_for,
    solver_for,
    tables_to_start,
    techniques,
)
from hatsolver.files.text import StrPath
from hatsolver.processes.budget import DEFAULT_MEMORY, DEFAULT_SECONDS
from hatsolver.scheduling.context import Context
from hatsolver.search.settings import Settings

if TYPE_CHECKING:
    from hatsolver.answers.score import Score
    from hatsolver.answers.strategy import Strategy


def solve(
    game: Game,
    *,
    time_limit: float | None = DEFAULT_SECONDS,
    workers: int | None = None,
    memory: int | str = DEFAULT_MEMORY,
    seed: int = 0,
    engine: str | None = None,
    certify: bool = False,
    trust_solver: bool = False,
    without: Iterable[str] = (),
    symmetry: str | Sequence[str] = (),
    fix: Mapping[int | str, Sequence[Any] | Callable[..., Any]] | None = None,
    affine: bool = False,
    field: bool = False,
    symmetrize: float | None = None,
    restart_after: int = Context.restart_after,
    give_up_after: int = Context.give_up_after,
    store: StrPath | None = None,
    scheduler: str | None = None,
    start: "Strategy | Result | Score | StrPath | None" = None,
) -> Result:
    """Is there a strategy that meets the goal on every deal?

    A win comes with a checked strategy, and a loss with a checked refutation or a cited theorem.

    Args:
        game: The game.
        time_limit: Seconds for the search and the check of its answer, or None for no limit.
        workers: How many cores to use; all of them by default.
        memory: The most to use, in bytes or as text such as "4G".
        seed: The seed of all random choices. With one worker, it fixes the certificate.
        engine: One engine to run alone, with no rules, such as "cpsat". See docs/methods.md.
        certify: Accept only a checked certificate: no cited theorem, and no solver's word.
        trust_solver: Accept a solver's word for a loss, and log no proof.
        without: The rules, engines or techniques to switch off.
        symmetry: Generators of a group that must leave the strategy as it is, each written like
            "players (0 1 2 3); colors (0 1)".
        fix: Tables that the strategy must keep, by a player's position or name. An entry "?" is
            left to the search. A table may be a function, as in `Strategy.from_function`.
        affine: Demand that each guess be a weighted sum of the view.
        field: Demand that, with the sum taken in the finite field of as many elements as colors.
        symmetrize: About how many seconds to look for a more symmetric win, once a search has
            found one. The default is a moment if it has no symmetry, and with `engine` none.
        restart_after: The steps after which the engine "hill-climb" starts afresh.
        give_up_after: The steps after which it gives up.
        store: A folder that keeps answers. It is consulted first, and what it holds is checked.
            After a search in vain, the next takes new seeds and skips what is exhausted.
        scheduler: The address of a Dask scheduler. Each slot then runs a lane, with `memory` each.
        start: A strategy for local search to begin with, or an answer or a file that holds one.
            It needs the same graph and colors, and may have been found under another goal.

    Returns:
        The result. Its verdict is "unknown" if the limits came first, or if no strategy of the
        form that `symmetry`, `fix` and `affine` demand wins. Its `obstruction` may then say why.
        Its `best` and `tried` say how near the search came.

    Raises:
        InputError: An argument is wrong, or two contradict each other.
        InternalError: An answer failed its check, which is a fault of hatsolver's.

    >>> solve(Game("C4", colors=3)).verdict
    'win'
    """
    require_game(game)
    budget = budget_for(time_limit, workers, memory, scheduler)
    settings = Settings(
        seed,
        engine,
        certify,
        trust_solver,
        techniques(without),
        restriction_for(game, symmetry, affine, field, fix),
        restart_after,
        give_up_after,
        symmetrize,
        tables_to_start(start, game),
    )
    with solver_for(store, scheduler, budget, settings) as solver:
        return solver(game, budget, settings)
