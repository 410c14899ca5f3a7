"""What follows for other numbers of colors from some verdicts, and in which games."""

from collections.abc import Iterable, Sequence
from math import prod
from typing import TYPE_CHECKING

from hatmodels.answers.verdicts import Verdict
from hatmodels.errors import InputError
from hatmodels.games.game import Game
from hatmodels.games.goals import tabulated

if TYPE_CHECKING:
    from hatmodels.arrays import Flags


LISTS = {"maximal_wins": Verdict.WIN, "minimal_losses": Verdict.LOSE}  # in a saved file
MOST_VECTORS = 1_000_000
_MOST_PLAYERS = 30  # numpy's limit on axes


def check_has_number(game: Game) -> None:
    """Raises InputError unless it makes sense to ask for this game's hat number."""
    game.check_has_verdict()
    if game.supply is not None:
        raise InputError("a supply fixes the colors, so there is no hat number to find")
    refuse_where_on_names(game.where, game.color_names)
    if game.in_turn or not _never_regrets_a_right_guess(game):
        why = "in turn, more colors also give more to say"
        raise InputError(
            f"{why if game.in_turn else 'with this goal more colors can help'}, so a loss does not "
            "bound the hat number; use solve for each number of colors"
        )


def refuse_where_on_names(where: object, color_names: object) -> None:
    """For a hat number, which drops the names, and with them what `where` meant."""
    if where and color_names:
        raise InputError("a hat number varies the colors, so `where` must take them as numbers")


def _never_regrets_a_right_guess(game: Game) -> bool:
    """Whether the goal only counts, and a won deal stays won if a wrong guess becomes right."""
    if not game.goal_condition:
        return True
    if (table := tabulated(game.goal_condition, game.names)) is None:
        return False
    right, wrong, won = table
    return bool(game.meets_goal(right + 1, wrong - 1)[won & (wrong > 0)].all())


def undecided(
    fewest: Sequence[int], most: Sequence[int], decided: Iterable[tuple[Sequence[int], Verdict]]
) -> "Flags":
    """With an axis for each player: which vectors of a range do not follow from these verdicts."""
    import numpy as np

    shape = [high - low + 1 for low, high in zip(fewest, most, strict=True)]
    if min(fewest) < 1 or min(shape) < 1:
        raise InputError("a range of colors must start at 1 or more, and not end below its start")
    if len(shape) > _MOST_PLAYERS or prod(shape) > MOST_VECTORS:
        raise InputError(
            f"a range may have up to {_MOST_PLAYERS} players and {MOST_VECTORS:,} vectors"
        )
    is_open = np.ones(shape, np.bool_)
    for colors, verdict in decided:
        is_open[implied(fewest, colors, verdict)] = False
    return is_open


def implied(fewest: Sequence[int], colors: Sequence[int], verdict: Verdict) -> tuple[slice, ...]:
    """The part of that array which has this verdict too. The colors must lie in the range."""
    places = (count - low for count, low in zip(colors, fewest, strict=True))
    return tuple(slice(at + 1) if verdict is Verdict.WIN else slice(at, None) for at in places)


def is_within(lower: Sequence[int], upper: Sequence[int]) -> bool:
    """Whether no count of the first is above that of the second."""
    return all(low <= high for low, high in zip(lower, upper, strict=True))
