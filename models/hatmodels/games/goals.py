"""The goal or the score of a game, from the names and expressions that state it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from hatmodels.errors import InputError, did_you_mean, faults_in, quoted
from hatmodels.expressions.names import Names
from hatmodels.expressions.terms import Condition, Operation

if TYPE_CHECKING:
    from hatmodels.arrays import Flags

NAMED_GOALS = ("any", "at-least:K", "majority", "all", "none-wrong")
OF_THE_DEAL = {Operation.HAT, Operation.COUNT, Operation.GUESS}
_WIDEST_SCORE = 10**9
_MOST_TABULATED = 20_000_000  # terms, over all the pairs of counts


def is_expression(text: str) -> bool:
    """Whether a text is meant as an expression, and not as a name or a sentence."""
    is_name = re.fullmatch(r"(?i)\s*at.?least\s*=\s*[0-9]+\s*", text)
    return not is_name and bool(
        re.search(r"[=<>≥≤≠(\[%]|\bin +(hats?|guess(es)?|players)\b|^\s*(True|False)\s*$", text)
    )


def texts_of(given: object, what: str) -> list[str]:
    """One text, or each of a list of them."""
    texts = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    for text in texts:
        if not isinstance(text, str):
            raise InputError(f"{what} must be text, not {quoted(text)}")
    return list(map(str, texts))


def canonical_goal(given: object, names: Names) -> tuple[str, bool]:
    """The goal in its one spelling, and whether players may pass.

    An expression that says the same as a named goal becomes that name, and gets its methods.

    >>> canonical_goal("wrong < 2", Names(("A", "B", "C"), 2, guesses=1))
    ('at-least:2', False)
    """
    goals = list(dict.fromkeys(goal for text in texts_of(given, "goal") for goal in _goals(text)))
    names = replace(names, passing=names.passing or "none-wrong" in goals)
    if len(goals) <= 1 and not any(map(is_expression, goals)):
        return goals[0] if goals else "any", names.passing
    condition = goal_condition(goals, names)
    # Its parentheses may have been all that showed it to be an expression.
    text = condition.text if is_expression(condition.text) else f"({condition.text})"
    return _name_of(condition, names) or text, names.passing


def goal_condition(goals: Iterable[str], names: Names) -> Condition:
    """The condition that all these goals, named or not, are met."""
    from hatmodels.expressions.parsing import all_of

    return all_of([_as_expression(goal, names.speakers) for goal in goals], names, "goal")


def score_condition(text: object, goal: str, names: Names) -> Condition:
    """The score, parsed. `goal` must be the default."""
    from hatmodels.expressions.parsing import parse

    if goal != "any":
        raise InputError("a score takes the place of the goal: give only one of them")
    with faults_in(f"score {quoted(text)}"):
        if not isinstance(text, str):
            raise InputError("it must be text")
        score = parse(text, names, is_score=True)
        low, high = score.term.span
        if low == high:
            raise InputError("it is the same on every deal")
        if high - low > _WIDEST_SCORE:
            raise InputError(f"its values may differ by more than {_WIDEST_SCORE:,}")
    return score


def right_guesses_needed(goal: str, size: int) -> int:
    """How many of so many players must be right, under a named goal."""
    if goal.startswith("at-least:"):
        return int(goal.removeprefix("at-least:"))
    return {"any": 1, "none-wrong": 1, "majority": size // 2 + 1, "all": size}[goal]


def _goals(text: str) -> list[str]:
    if is_expression(text):
        return [text]
    return [_named(part) for part in re.split(r"(?i),|\band\b", text)]


def _named(goal: str) -> str:
    text = re.sub(r"[\s_]+", "-", goal.strip().lower())
    if match := re.fullmatch(r"at-?least[:=-]+([0-9]{1,9})", text):
        if int(match[1]) < 1:
            raise InputError("goal at-least:0 asks for nothing; K must be 1 or more")
        return f"at-least:{int(match[1])}"
    if text not in NAMED_GOALS:
        hint = did_you_mean(text, NAMED_GOALS) or ", nor an expression such as 'right == 2'"
        raise InputError(f"goal {quoted(goal)} is not one of {', '.join(NAMED_GOALS)}{hint}")
    return text


def _as_expression(goal: str, size: int) -> str:
    if is_expression(goal):
        return goal
    enough = f"right >= {right_guesses_needed(goal, size)}"
    return f"{enough} and wrong == 0" if goal == "none-wrong" else enough


def _name_of(condition: Condition, names: Names) -> str | None:
    if (table := tabulated(condition, names)) is None:
        return None
    right, wrong, won = table
    size = names.speakers
    if not won.any():
        raise InputError(f"goal {quoted(condition.text)} can never be met by {size} players")
    if names.passing:
        return "none-wrong" if (won == ((right > 0) & (wrong == 0))).all() else None
    fewest = int(right[won].min())
    if not fewest or (won != (right >= fewest)).any():
        return None
    return "any" if fewest == 1 else "all" if fewest == size else f"at-least:{fewest}"


def tabulated(condition: Condition, names: Names) -> tuple[Any, Any, "Flags"] | None:
    """Each number of right and of wrong guesses, and whether it wins, if nothing else matters."""
    import numpy as np

    from hatmodels.games.conditions import value_on

    size = names.speakers
    too_many = names.passing and size**2 * condition.term.size > _MOST_TABULATED
    if condition.operations & OF_THE_DEAL or too_many or names.answers:
        return None
    right, speakers = np.triu_indices(size + 1) if names.passing else (np.arange(size + 1), size)
    wrong = speakers - right
    return right, wrong, value_on(names, condition, {}, right, wrong) != 0
