"""One deal of a puzzle as a game for a person, worked out in advance.

The terminal and the web page both only read out what is prepared here.
"""

import random
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate, takewhile
from operator import or_

import numpy as np

from hatmodels.errors import InputError
from hatmodels.words import counted
from hatsolver.deduction.arguing.arguments import ArgumentStep
from hatsolver.deduction.arguing.stages import Stage
from hatsolver.deduction.arguing.telling import argue
from hatsolver.deduction.arguing.voice import Voice
from hatsolver.deduction.knowing.knowledge import Knowledge
from hatsolver.deduction.knowing.rounds import play_all_deals
from hatsolver.deduction.knowing.sizes import Size, size_of
from hatsolver.deduction.knowing.space import Space, space_for
from hatsolver.deduction.knowing.story import ensure_fits, play_deal, tell_story
from hatsolver.deduction.puzzle import Deal, Puzzle

GUESSES = 2
_MAX_PLAYERS = 10
_MAX_HEADS = 12
_MAX_DEALS = 512


class Ending(StrEnum):
    DEDUCTION = "deduction"
    LUCKY_GUESS = "lucky guess"
    SECOND_TRY = "second try"
    MISSED = "missed"
    QUIT = "quit"


@dataclass(frozen=True)
class PreparedDeal:
    """One deal, with all that the player may hear or be told in it.

    `rounds` holds the head that each of the others says in each round, or None. It ends with the
    first round in which you could have spoken: staying silent then misleads the others, so
    nothing that they said later could be trusted. You can know after `certain_after` rounds.
    """

    deal: Deal
    view: str
    rounds: list[dict[int, int | None]]
    certain_after: int | None
    reasoning: list[ArgumentStep]
    endings: dict[Ending, str]

    @property
    def rounds_used(self) -> int:
        """The rounds that the reasoning rests on. An early guess does not skip them."""
        return len(self.rounds) if self.certain_after is None else self.certain_after

    def ending(self, rounds_heard: int, wrong_guesses: int) -> Ending:
        """The ending for a right guess."""
        if wrong_guesses:
            return Ending.SECOND_TRY
        certain = self.certain_after is not None and rounds_heard >= self.certain_after
        return Ending.DEDUCTION if certain else Ending.LUCKY_GUESS


class PlayablePuzzle:
    """A small puzzle in which `you` play: by default the player who can know in the most deals.

    The deals fit the whole story, but `story` stops before the first statement that you know.
    """

    def __init__(self, puzzle: Puzzle, you: int | None = None) -> None:
        self.puzzle = puzzle
        start = Knowledge.at_start(_small_space(puzzle))
        self.deals = list(start.deals())
        self._start = Stage(start)
        self._whole_story, at_end = tell_story(start)
        knows = [first[0] > 0 for first in play_all_deals(at_end)]
        self.you = int(np.argmax([row.sum() for row in knows])) if you is None else you
        solvable = at_end.where(knows[self.you])
        self.deals_to_play = list((solvable if solvable.size else at_end).deals())
        self.story = list(takewhile(lambda s: not puzzle.answers_in(s).get(self.you), puzzle.story))

    def shuffled(self, seed: int | None, first: Deal | None) -> list[Deal]:
        """Each deal to play once, beginning with `first` if it is given."""
        chance = random.Random(seed)
        first = first or chance.choices(self.deals_to_play)[0]
        rest = [deal for deal in self.deals_to_play if deal != first]
        chance.shuffle(rest)
        return [first, *rest]

    def prepare(self, deal: Deal) -> PreparedDeal:
        ensure_fits(self._start.known, self._whole_story, deal)
        told = self._start.through(self._whole_story[: len(self.story)])
        answers = list(play_deal(told.known, deal))
        certain_after = next(
            (heard for heard, answered in enumerate(answers) if self.you in answered.speakers), None
        )
        end = told.through(answers[:certain_after])
        audible = answers if certain_after is None else answers[: certain_after + 1]
        spoken = accumulate((answered.speakers for answered in audible), or_)
        others = [player for player in range(len(deal)) if player != self.you]
        return PreparedDeal(
            deal,
            Voice(self.puzzle).hats(deal, self.puzzle.seen_by(self.you)) or "nothing",
            [{player: said.get(player) for player in others} for said in spoken],
            certain_after,
            argue(end, deal, self.you, thorough=True),
            _endings(certain_after, len(self.puzzle.heads)),
        )


def _small_space(puzzle: Puzzle) -> Space:
    if puzzle.endless_from is not None:
        raise InputError("numbers without an end cannot be played; give a range such as 1..10")
    size = size_of(puzzle)
    is_small = len(puzzle.players) <= _MAX_PLAYERS and len(puzzle.heads) <= _MAX_HEADS
    if is_small and size.exact and (puzzle.where or size.deals <= _MAX_DEALS):
        space = space_for(puzzle, "list")
        if (size := Size(space.row_count, exact=True)).deals <= _MAX_DEALS:
            return space
    raise InputError(
        f"the puzzle is too large to play: it has {size}, "
        f"{counted(len(puzzle.players), 'player')} and {len(puzzle.heads)} hats to choose from "
        f"(the limits are {_MAX_DEALS}, {_MAX_PLAYERS} and {_MAX_HEADS}); try 'deduce'"
    )


def _endings(certain_after: int | None, choices: int) -> dict[Ending, str]:
    if certain_after is None:
        how = "No amount of waiting would have told you in this deal."
    elif certain_after == 0:
        how = "It could be worked out without waiting."
    else:
        how = f"It could be worked out after {counted(certain_after, 'round')}."
    second = "That was the only choice left." if choices == GUESSES else "That took a second try."
    return {
        Ending.DEDUCTION: "A deduction! What you saw and heard left no other possibility.",
        Ending.LUCKY_GUESS: f"A lucky guess! You were right, but had no proof yet. {how}",
        Ending.SECOND_TRY: f"{second} {how}",
        Ending.MISSED: f"Out of guesses. {how}",
    }
