"""What several public functions do with their arguments."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from hatmodels.errors import InputError, quoted
from hatmodels.games.game import Game
from hatmodels.strategies.restriction import Restriction
from hatsolver.answers.symmetries import parse_symmetry
from hatsolver.executors.choosing import executor_for
from hatsolver.files.text import StrPath
from hatsolver.processes.budget import MOST_WORKERS, Budget
from hatsolver.search.driver import Solver
from hatsolver.search.settings import Settings

if TYPE_CHECKING:
    from hatmodels.constructions import Tables


def require_game(game: object, *, for_a_score: bool = False) -> None:
    if not isinstance(game, Game):
        raise InputError(f"expected a Game, such as Game(graph, colors=3), not {quoted(game)}")
    if not for_a_score:
        game.check_has_verdict()


def techniques(without: Iterable[str]) -> frozenset[str]:
    """One text or several, in which commas may part the names."""
    texts = [without] if isinstance(without, str) else map(str, without)
    return frozenset(name.strip().lower() for text in texts for name in text.split(","))


def tables_to_start(start: Any, game: Game) -> "Tables | None":
    if start is None:
        return None
    from hatsolver.api.starting import starting_tables  # which loads the checker

    return starting_tables(start, game)


def budget_for(
    time_limit: float | None, workers: int | None, memory: int | str, scheduler: str | None
) -> Budget:
    """On a cluster, the workers are all of its slots by default."""
    return Budget.of(time_limit, MOST_WORKERS if scheduler and workers is None else workers, memory)


@contextmanager
def solver_for(
    store: StrPath | None, scheduler: str | None, budget: Budget, settings: Settings
) -> Iterator[Solver]:
    """With a store, it looks there first and keeps what it finds."""
    with executor_for(scheduler, budget.workers, spread=True) as executor:
        if store is None:
            yield executor.search
            return
        from hatsolver.store.answers import stored_solver

        with stored_solver(executor, store, budget, settings) as solver:
            yield solver


def restriction_for(
    game: Game, symmetry: str | Sequence[str], affine: bool, field: bool, fix: Any = None
) -> Restriction:
    """Raises InputError if the form makes no sense for this game."""
    texts = [symmetry] if isinstance(symmetry, str) else symmetry
    symmetries = tuple(parse_symmetry(text, game) for text in texts)
    restriction = Restriction(symmetries, affine=bool(affine or field), field=bool(field))
    if fix:
        from hatsolver.readers.fixed_tables import fixed_tables

        restriction = replace(restriction, fixed=fixed_tables(game, fix))
    if fault := restriction.fault(game):
        raise InputError(fault)
    return restriction
