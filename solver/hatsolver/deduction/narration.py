"""What is said, in the words of the story. The arguments, the terminal and the page share them."""

from hatmodels.words import agreeing, listed
from hatsolver.deduction.puzzle import (
    HatCount,
    Holds,
    Knows,
    KnowsAbout,
    Puzzle,
    RulesOutNothing,
    Statement,
    Worn,
)
from hatsolver.deduction.rules import as_sentence, rule_in_words
from hatsolver.deduction.wording import relation, spelt, statement_in_words

KNOW, DO_NOT_KNOW = "I know.", "I do not know."
NO_MORE_ROUNDS = "More waiting would tell you nothing new. It is time to guess."


def announced(puzzle: Puzzle, statement: Statement) -> tuple[int | str, str]:
    """Who speaks a statement, a player or an announcer by name, and in which words."""
    announcer = statement.speaker or puzzle.announcer
    match statement:
        case Knows(player, knows, head, other=None):
            words = KNOW if head is None else _naming(puzzle, head)
            return (player, words if knows else DO_NOT_KNOW)
        case RulesOutNothing(player):
            return (player, "I cannot rule out any color.")
        case HatCount(viewer=viewer):
            return (announcer if viewer is None else viewer, _count_in_words(puzzle, statement))
        case KnowsAbout(player, fact, whether, knows):
            verb = f"{'know' if knows else 'do not know'} {'whether' if whether else 'that'}"
            return (player, f"I {verb} {fact_in_words(puzzle, fact)}.")
        case Holds(condition):
            return (announcer, as_sentence(rule_in_words(puzzle, condition)))
    words = statement_in_words(puzzle, statement)
    return (announcer, f"{words[0].upper()}{words[1:]}.")


def answer(puzzle: Puzzle, head: int | None) -> str:
    """What a player says in a round, who knows that they wear `head` unless it is None."""
    if head is None:
        return DO_NOT_KNOW
    return KNOW if puzzle.quietly else _naming(puzzle, head)


def _naming(puzzle: Puzzle, head: int) -> str:
    name = puzzle.head_names[head]
    return f"I am {name}." if puzzle.wears is Worn.MUD else f"I know: {name}."


def imagined_answer(told: Statement | None, sure: bool) -> str:
    """What a player would have answered to a statement's question, or in a round."""
    if isinstance(told, RulesOutNothing):
        return f"I {'can rule out a' if sure else 'cannot rule out any'} color."
    return KNOW if sure else DO_NOT_KNOW


def fact_in_words(puzzle: Puzzle, fact: Statement) -> str:
    if isinstance(fact, Holds):
        return rule_in_words(puzzle, fact.condition)
    return statement_in_words(puzzle, fact)


def question(puzzle: Puzzle) -> str:
    if puzzle.wears is Worn.MUD:
        return f"Are you {listed(puzzle.colors, 'or')}?"
    return f"Which {_yours(puzzle)} yours?"


def verdict(puzzle: Puzzle, head: int) -> str:
    name = puzzle.head_names[head]
    return f"You are {name}." if puzzle.wears is Worn.MUD else f"Your {_yours(puzzle)} {name}."


def _yours(puzzle: Puzzle) -> str:
    noun = puzzle.wears.noun
    return agreeing(puzzle.hats_each, f"{noun} is", f"{noun}s are")


def _count_in_words(puzzle: Puzzle, count: HatCount) -> str:
    number, color = count.low or count.high, puzzle.colors[count.color]
    amount = f"{relation(count.low, count.high)} {spelt(number)}" if number else "no"
    things, verb = agreeing(number, puzzle.wears.noun), agreeing(number, "is", "are")
    if count.viewer is not None:
        return f"I see {amount} {color} {things}."
    if puzzle.wears is Worn.MUD:
        return f"{amount.capitalize() if number else 'None'} of you {verb} {color}."
    return f"{amount.capitalize()} {things} {verb} {color}."
