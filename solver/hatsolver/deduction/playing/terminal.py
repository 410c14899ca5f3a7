"""The game as a dialogue in plain text."""

from collections.abc import Callable

from hatmodels.errors import InputError, did_you_mean, quoted
from hatsolver.deduction import narration
from hatsolver.deduction.playing.prepared import GUESSES, Ending, PlayablePuzzle, PreparedDeal
from hatsolver.deduction.reading.names import Vocabulary, folded
from hatsolver.deduction.wording import called, setting_in_words, spelt

Ask = Callable[[str], str]
Tell = Callable[[str], object]

# A program that always gives the same answer must come to an end.
_MOST_REFUSALS = 3


class Dialogue:
    def __init__(
        self, playable: PlayablePuzzle, prepared: PreparedDeal, reasoning: str, ask: Ask, tell: Tell
    ) -> None:
        self._reasoning = reasoning
        self._you, self._puzzle, self._prepared = playable.you, playable.puzzle, prepared
        self._story = playable.story
        self._ask, self._tell = ask, tell
        self._words = Vocabulary(playable.puzzle)
        self._waited = 0
        self.guesses: list[int] = []
        self._refusals = 0

    def run(self) -> Ending:
        self._introduce()
        while len(self.guesses) < GUESSES:
            guess = self._next_guess()
            if guess is None:
                self._tell("You leave the game, and the answer stays a secret.")
                return Ending.QUIT
            if guess in self.guesses:
                self._refusals += 1
                if self._refusals > _MOST_REFUSALS:
                    break
                name = self._puzzle.head_names[guess]
                self._tell(f"You have tried {name} already. That costs no guess.")
                continue
            self.guesses.append(guess)
            if guess == self._prepared.deal[self._you]:
                return self._reveal(self._prepared.ending(self._waited, len(self.guesses) - 1))
            left = GUESSES - len(self.guesses)
            self._tell(f"Wrong. You have {spelt(left)} guess left." if left else "Wrong again.")
        return self._reveal(Ending.MISSED)

    def _introduce(self) -> None:
        puzzle, you = self._puzzle, self._you
        for line in filter(None, [puzzle.title, *setting_in_words(puzzle)]):
            self._tell(line)
        self._tell("")
        self._tell(f"You are {called(puzzle.players[you])}. You see {self._prepared.view}.")
        if self._story:
            self._tell("So far, everyone has heard this:")
        for number, statement in enumerate(self._story, 1):
            speaker, words = narration.announced(puzzle, statement)
            self._tell(f'  {number}. {self._name(speaker)}: "{words}"')
        self._tell(
            f"You have {spelt(GUESSES)} guesses. You may first wait a round to hear what the "
            "others say. They reason perfectly, and speak as soon as they know. All answer at "
            "once, and your silence tells them that you do not know."
        )

    def _next_guess(self) -> int | None:
        """Wait as often as asked to. None means that the player has left."""
        untried = [n for head, n in enumerate(self._puzzle.head_names) if head not in self.guesses]
        choices = [*untried, "wait", "quit"]
        while True:
            self._tell("")
            try:
                typed = folded(self._ask(f"Your move ({', '.join(choices)}): ")).strip(".!")
            except EOFError:
                self._tell("")
                return None
            except UnicodeDecodeError:
                typed = ""
            try:
                return self._words.head(typed)
            except InputError:
                if typed in ("quit", "q", "exit"):
                    return None
            if typed in ("wait", "pass"):
                self._wait()
            else:
                hint = did_you_mean(typed, choices) or "."
                self._tell(f"{quoted(typed)} is not a choice{hint} That costs no guess.")

    def _wait(self) -> None:
        if self._waited == len(self._prepared.rounds):
            self._tell(narration.NO_MORE_ROUNDS)
            return
        self._waited += 1
        self._play_round(self._waited)

    def _play_round(self, number: int) -> None:
        self._tell(f"Round {number}: you say nothing.")
        for player, head in self._prepared.rounds[number - 1].items():
            self._tell(f'  {self._name(player)}: "{narration.answer(self._puzzle, head)}"')

    def _name(self, speaker: int | str) -> str:
        if isinstance(speaker, str):
            return speaker
        name = called(self._puzzle.players[speaker])
        return f"You ({name})" if speaker == self._you else name

    def _reveal(self, ending: Ending) -> Ending:
        self._tell(narration.verdict(self._puzzle, self._prepared.deal[self._you]))
        self._tell(self._prepared.endings[ending])
        if skipped := range(self._waited + 1, self._prepared.rounds_used + 1):
            self._tell("")
            self._tell("Had you waited, you would have heard this.")
            for number in skipped:
                self._play_round(number)
        self._tell("")
        self._tell("The reasoning:")
        for line in self._reasoning.splitlines():
            self._tell(f"  {line}")
        return ending
