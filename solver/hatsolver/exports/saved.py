"""A saved result, and what it claims. Nothing that fails its check is exported."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hatmodels import fields
from hatmodels.answers.refutation import Step
from hatmodels.constructions import Construction
from hatmodels.errors import InputError, TooLargeError
from hatmodels.games.game import Game
from hatsolver.answers.score import Score
from hatsolver.certificates.kinds import Kind, kind_of
from hatsolver.certificates.refutations import read_refutation
from hatsolver.certificates.score_claims import read_objective
from hatsolver.check.rejection import Rejected, require
from hatsolver.saving.strategies import read_strategy
from hatsolver.verifying.objects import verify_json

_ENDS = ("low_result", "high_result")
_PLAYED = {"format", "game", "strategy", "won", "objective", "weighted"}  # a score, less its bound


@contextmanager
def checking(what: str) -> Iterator[None]:
    try:
        yield
    except (Rejected, InputError) as fault:
        raise InputError(f"{what} fails its check, so it is not exported: {fault}") from None


@dataclass(frozen=True)
class Claim:
    """A win, a loss, or with `any_colors` the one or two ends of a hat number.

    Attributes:
        score: How the strategy fares, if it need not win.
        on_trust: Whether there is a loss that is only a solver's word.
    """

    game: Game
    win: Construction | None = None
    loss: tuple[Game, Step] | None = None
    any_colors: bool = False
    score: Score | None = None
    on_trust: bool = False

    @property
    def low(self) -> int:
        return self.win.game.colors[0] if self.win else 0

    @property
    def high(self) -> int | None:
        if self.loss is None:
            return None
        game = self.loss[0]
        return 0 if game.distinct and game.colors[0] == game.size else game.colors[0] - 1


@dataclass(frozen=True)
class Saved:
    data: Mapping[str, Any]
    folder: Path  # where its large proofs lie
    name: str
    file: Path | None = None  # that `verify` can read it from

    @classmethod
    def of_file(cls, data: Mapping[str, Any], name: str) -> "Saved":
        """A pipe is no file that a reader could be given."""
        path = Path(name)
        return cls(data, path.parent, name, path if name != "-" and path.is_file() else None)

    @property
    def game(self) -> Game:
        return fields.game_from_json(self.data.get("game"))

    def end(self, preferred: str) -> "Saved":
        """Of a hat number, the result behind one end. Any other result is its own."""
        if kind_of(self.data) is not Kind.NUMBER:
            return self
        ends = map(self.data.get, (preferred, *_ENDS))
        return replace(self, data=fields.mapping(next(filter(None, ends), None), preferred))

    def loss(self) -> tuple[Game, Step] | None:
        """As the file gives it, unchecked."""
        end = self.end("high_result")
        if end.data.get("refutation") is None:
            return None
        with checking("the refutation"):
            return end.game, read_refutation(end.data["refutation"], self.folder)

    def checked(self) -> Claim | None:
        """None if it claims nothing. Raises InputError if `verify` rejects it."""
        data, kind = self.data, kind_of(self.data)
        if kind is Kind.SCORE and data.keys() - _PLAYED:
            return replace(self, data={key: data[key] for key in data.keys() & _PLAYED}).checked()
        with checking("the certificate"):
            found = verify_json(data, self.folder)
            if found.cut_short:
                raise TooLargeError(found.message.replace("too large to check: ", ""))
            require(found.valid is not False, found.message)
        if found.game is None or kind is Kind.FRONTIER:
            return None
        low, high, loss = *map(self.end, _ENDS), self.loss()
        game, strategy, score = low.game, low.data.get("strategy"), None
        if kind is Kind.SCORE and (count := found.count):
            weighs = read_objective(data, game).weighs(game)
            score = Score(game, weighted=weighs, deal_count=count.deal_count, won=count.won)
        win = None if strategy is None else read_strategy(game, strategy).construction
        on_trust = high.data.get("verdict") == "lose" and loss is None
        claim = Claim(game, win, loss, kind is Kind.NUMBER, score, on_trust)
        return claim if win or loss or on_trust else None
