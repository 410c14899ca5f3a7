"""`maximal`: the greatest color vectors that win."""

from collections.abc import Iterable, Sequence

from hatmodels.errors import InputError
from hatmodels.games.arguments import per_player
from hatmodels.games.game import Game
from hatsolver.answers.frontier import Frontier
from hatsolver.answers.ranges import check_has_number
from hatsolver.api.arguments import require_game, techniques
from hatsolver.executors.local import Local
from hatsolver.files.text import StrPath
from hatsolver.processes.budget import DEFAULT_MEMORY, DEFAULT_SECONDS, Budget
from hatsolver.search.frontiers import explore
from hatsolver.search.settings import Settings
from hatsolver.store.answers import stored_solver


def maximal(
    game: Game,
    fewest: int | Sequence[int] = 2,
    *,
    time_limit: float | None = DEFAULT_SECONDS,
    workers: int | None = None,
    memory: int | str = DEFAULT_MEMORY,
    seed: int = 0,
    engine: str | None = None,
    certify: bool = False,
    trust_solver: bool = False,
    without: Iterable[str] = (),
    store: StrPath | None = None,
) -> Frontier:
    """Decide a game for all counts of colors in a range, one count for each player.

    Args:
        game: The game, with the most colors that each player may have.
        fewest: The fewest, for all players or for each.
        time_limit: Seconds for the whole question, or None for no limit.
        workers: As in `solve`.
        memory: As in `solve`.
        seed: As in `solve`.
        engine: As in `number`.
        certify: As in `solve`.
        trust_solver: As in `solve`.
        without: As in `solve`.
        store: As in `solve`.

    Returns:
        The maximal wins and the minimal losses, each with its certificate.

    Raises:
        InputError: An argument is wrong, or the game is one that more colors could help.
        KeyboardInterrupt: On Ctrl-C. Its attribute `answer` has what was proved by then.

    >>> [win.game.colors for win in maximal(Game("K3", 6), [2, 2, 6]).maximal_wins]
    [(2, 3, 6), (3, 2, 6)]
    """
    require_game(game)
    check_has_number(game)
    if game.distinct or game.color_names or game.chances:
        raise InputError("a range of colors goes with neither distinct hats nor named colors")
    lows = per_player(game.players, fewest, "colors")
    budget = Budget.of(time_limit, workers, memory)
    settings = Settings(seed, engine, certify, trust_solver, techniques(without))
    with stored_solver(Local(), store, budget, settings) as solver:
        return explore(game, lows, budget, settings, solver)
