"""`batch`: many games at once, on this machine's cores or on a Dask cluster."""

import math
import os
import time
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import Any

from hatmodels.errors import InputError, quoted
from hatmodels.games.game import Game, PerPlayer
from hatsolver.api.arguments import restriction_for, techniques
from hatsolver.batches.attempts import BatchPlan
from hatsolver.batches.outcome import Outcome, Row
from hatsolver.batches.reading import atlas_rows, file_rows, object_rows
from hatsolver.batches.rows import Defaults, game_arguments
from hatsolver.batches.schedule import Schedule
from hatsolver.executors.choosing import executor_for
from hatsolver.files.text import StrPath
from hatsolver.processes.budget import DEFAULT_MEMORY, DEFAULT_SECONDS, Budget
from hatsolver.search.engines import engine_named
from hatsolver.search.settings import Settings
from hatsolver.store.answers import Answers
from hatsolver.store.index import store_at

_SHARE_FOR_REUSE = 0.05  # of the total time, kept for the open rows to try the latest answers
_MOST_SECONDS_FOR_REUSE = 30.0


def batch(
    games: StrPath | Iterable[Any] | None = None,
    colors: PerPlayer | Sequence[str] | range | str | None = None,
    *,
    atlas: int | None = None,
    number: bool = False,
    guesses: PerPlayer | None = None,
    proper: bool = False,
    supply: Mapping[str, int] | Sequence[int] | None = None,
    distinct: bool = False,
    goal: str | Sequence[str] | None = None,
    in_turn: bool = False,
    where: str | Sequence[str] | None = None,
    passing: bool = False,
    answers: int | Sequence[str] | Sequence[int] | None = None,
    time_limit: float | None = DEFAULT_SECONDS,
    total_time: float | None = None,
    workers: int | None = None,
    memory: int | str = DEFAULT_MEMORY,
    seed: int = 0,
    engine: str | None = None,
    certify: bool = False,
    trust_solver: bool = False,
    without: Iterable[str] = (),
    store: StrPath | None = None,
    scheduler: str | None = None,
    ordered: bool = True,
    share: bool = True,
    window: int = 2048,
    input_format: str | None = None,
    symmetry: str | Sequence[str] = (),
    affine: bool = False,
    field: bool = False,
) -> Generator[Outcome, None, None]:
    """Decide many games, or find their hat numbers.

    The rules given here, `colors` and from `guesses` to `answers`, are as in `Game`, and serve
    the rows that have none of their own.

    Args:
        games: A file, or an iterable of Games, networkx graphs, names, or dicts with the fields
            of a row. Another thread reads it.
        colors: As in `Game`. A `range`, or text such as "2..5", asks each game once for each.
        atlas: In place of `games`, all connected graphs of up to so many vertices, at most 7.
        number: Find hat numbers.
        guesses: How many colors each player may name.
        proper: Neighbors never wear the same color.
        supply: The bag that the hats come from.
        distinct: All hats differ.
        goal: A named goal or an expression, or a list of them.
        in_turn: The players speak in order.
        where: A condition on the deals, or a list of them.
        passing: Players may pass.
        answers: What players say, in place of a color.
        time_limit: Seconds for each game, or None for no limit.
        total_time: Seconds for the whole run, after which the rest are "unknown".
        workers: How many cores, or Dask threads, to use; all of them by default.
        memory: The most for each game, in bytes or as text such as "4G".
        seed: The seed of all random choices.
        engine: As in `solve`.
        certify: As in `solve`.
        trust_solver: As in `solve`.
        without: As in `solve`.
        store: A folder that keeps answers, so that the same call resumes.
        scheduler: The address of a Dask scheduler.
        ordered: Yield in the order of the input, and not as the games finish.
        share: Let one game's answer serve isomorphic, easier or harder games.
        window: The most games to read ahead.
        input_format: The format of a file that holds one graph, where it is ambiguous.
        symmetry: As in `solve`, for each game.
        affine: As in `solve`.
        field: As in `solve`. With any of these three, a game that has no win of that form is
            "unknown", with the proof as its `obstruction` unless `trust_solver` is given.

    Returns:
        A generator with one Outcome for each game. A bad row is an Outcome with an `error`.
        Closing the generator ends the run.

    Raises:
        InputError: An argument is wrong. While iterating, also if the file, the store or the
            cluster cannot be used.

    >>> [outcome.result.verdict for outcome in batch(["K3", "P3"], colors=3)]
    ['win', 'lose']
    """
    rules = {"colors": colors, "guesses": guesses, "proper": proper, "supply": supply}
    rules |= {"distinct": distinct, "goal": goal, "in_turn": in_turn}
    rules |= {"where": where, "passing": passing, "answers": answers}
    rows = rows_of(games, atlas, rules, number, input_format)
    form = partial(restriction_for, symmetry=symmetry, affine=affine, field=field)
    is_restricted = bool(symmetry or affine or field)
    if is_restricted and (number or engine):
        raise InputError("--symmetry, --affine and --field go with neither --number nor --engine")
    certify = certify or (is_restricted and not trust_solver)
    settings = Settings(seed, engine, certify, trust_solver, techniques(without))
    budget = Budget.of(time_limit, workers, memory)
    if total_time is not None and not (isinstance(total_time, int | float) and total_time > 0):
        raise InputError(f"the total time must be above 0 seconds, not {quoted(total_time)}")
    if not isinstance(window, int) or window < 1:
        raise InputError(f"the window must hold 1 game or more, not {quoted(window)}")
    if engine:
        engine_named(engine, Game("P3", colors=2))  # only tests the name: each engine plays this

    def outcomes() -> Generator[Outcome, None, None]:
        total = total_time or math.inf
        deadline = time.monotonic() + total
        last_search = deadline - min(_SHARE_FOR_REUSE * total, _MOST_SECONDS_FOR_REUSE)
        limit = time_limit or math.inf
        plan = BatchPlan(settings, number, limit, budget.memory_asked, last_search, deadline, form)
        with executor_for(scheduler, workers) as executor, store_at(store) as kept:
            # No other game's answer may speak for an engine that is named, or for a form.
            answers = Answers(executor, kept, share and not (engine or is_restricted))
            with closing(Schedule(answers, plan, window, ordered)) as schedule:
                yield from schedule.run(rows)

    return outcomes()


def rows_of(
    games: StrPath | Iterable[Any] | None,
    atlas: int | None,
    rules: Mapping[str, Any],
    number: bool,
    input_format: str | None = None,
) -> Iterator[Row]:
    given = {name: rule for name, rule in rules.items() if rule is not None and rule is not False}
    if number and "colors" in given:
        raise InputError("--number finds the number of colors, so it takes no -q")
    defaults = Defaults(game_arguments(given), number)
    defaults.refuse_nonsense()
    if atlas is not None and games is None:
        return atlas_rows(atlas, defaults)
    if games is None or atlas is not None:
        raise InputError("give either a file of games (- for standard input) or --atlas N")
    if isinstance(games, str | os.PathLike):
        return file_rows(games, defaults, input_format)
    if not isinstance(games, Iterable) or isinstance(games, Mapping) or hasattr(games, "adj"):
        raise InputError(f"expected a file or a list of games, not {quoted(games)}")
    return object_rows(games, defaults)
