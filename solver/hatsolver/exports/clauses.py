"""Clauses as DIMACS, and their proof as text LRAT or DRAT, for other solvers and checkers."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from hatmodels.answers.refutation import Proof, Step
from hatmodels.encodings.cases import clauses_of_part
from hatmodels.encodings.clausal import Choices
from hatmodels.encodings.formula import Clauses
from hatmodels.encodings.numbering import Numbering
from hatmodels.encodings.window import Grid
from hatmodels.fields import game_to_json
from hatmodels.games.game import Game
from hatsolver.check.clauses.boxes import Boxes, even_cycle
from hatsolver.check.clauses.cases import Cases
from hatsolver.check.clauses.clausal import MAX_LITERALS, Clausal, ProvedByClauses, clauses_of
from hatsolver.check.clauses.lrat import read_lines, replay
from hatsolver.check.step import LossStep
from hatsolver.check.windows.old_steps import UnaryWindow
from hatsolver.check.windows.window import Window
from hatsolver.exports.saved import checking
from hatsolver.wording.labels import digit_labels, digit_titles, word_labels

_MOST_GAME_LITERALS = 100_000_000
_LONGEST_NAME = 60
_LONGEST_COMMENT = 1000  # lrat-check takes what follows 1,024 bytes of a comment for clauses


@dataclass(frozen=True)
class ClausalStep:
    """A step, its number in the refutation, and the game that the steps above lead to."""

    number: str
    game: Game
    step: ProvedByClauses | Cases
    part: int = 0  # of a case split

    def clauses(self) -> Clauses:
        """Past the limit for a game alone, they must be in proportion to the proof."""
        with checking(f"step {self.number}"):
            if isinstance(step := self.step, Cases):
                shared = step.shared_clauses(self.game, proofs=step.proofs_of_parts())
                return clauses_of_part(shared, step.cases, self.part)
            if isinstance(step, Clausal):
                most = MAX_LITERALS if step.proof else _MOST_GAME_LITERALS
                return clauses_of(self.game, step.choices, most, step.proofs())
            return step.clauses(self.game)

    def checked_proof(self) -> Proof:
        with checking(f"step {self.number}"):
            if not isinstance(step := self.step, Cases):
                step.check(self.game)
                return step.required_proof()
            proof = step.proofs_of_parts()[self.part]
            replay(self.clauses(), proof)
            return proof


def clausal_steps(game: Game, step: Step, number: str = "1") -> Iterator[ClausalStep]:
    if not isinstance(step, LossStep):
        return
    step.require_scope(game)
    if isinstance(step, Window):
        with checking(f"step {number}"):
            if not step.needs_window(game):
                return
    if isinstance(step, ProvedByClauses):
        yield ClausalStep(number, game, step)
    if isinstance(step, Cases):
        for index in range(len(step.parts)):
            yield ClausalStep(f"{number}.{index + 1}", game, step, index)
    elif step.parts:
        games = step.games_left(game)
        for index, below in enumerate(zip(games, step.parts, strict=False), start=1):
            yield from clausal_steps(*below, f"{number}.{index}")


def game_as_dimacs(game: Game) -> Iterator[str]:
    game.check_has_verdict()
    clauses = clauses_of(game, Choices(), _MOST_GAME_LITERALS)
    yield "c A hat guessing game. These clauses can be satisfied exactly when it is won.\n"
    yield from _dimacs(game, clauses)


def step_as_dimacs(found: ClausalStep) -> Iterator[str]:
    clauses, game, step = found.clauses(), found.game, found.step
    yield f"c Step {found.number} of the refutation of a hat guessing game.\n"
    yield "c If the game of this step, below, were won, these clauses could be satisfied.\n"
    if isinstance(step, Boxes):
        yield "c Some of them hold only if this step's parts are sound, which 'verify' checks.\n"
        if step.cut:
            yield "c They are about any path within that game, which is shown in its place.\n"
            game = even_cycle(game, game.size).among(range(step.cut.span))
    if isinstance(step, Cases):
        yield "c That is, those of at least one part of this case split could. Export every part.\n"
    if spare := step.details.get("spare"):
        yield f"c The same holds if at most {spare} deals were lost.\n"
    if isinstance(step, Clausal | Cases) and (hidden := step.choices.hidden):
        names = _names([game.players[v] for v in hidden])
        yield _comment(f"Deals count as one if they differ only in the hats of {names}.")
    yield "c They may break symmetries and use tightness, which 'hatsolver verify' checks.\n"
    if isinstance(step, Window | UnaryWindow) and step.fixed:
        names = _names([game.players[v] for v in step.fixed])
        yield _comment(f"It is shown with the hats of {names} fixed:")
        yield "c nobody sees them, and for their wearers 0 is a right guess and 1 a wrong one.\n"
        game = Grid(game, step.fixed).numbering.game
    yield from _dimacs(game, clauses)


def _dimacs(game: Game, clauses: Clauses) -> Iterator[str]:
    for field, value in game_to_json(game).items():
        if field not in ("players", "sees", "colors", "guesses"):
            yield _comment(f"{field} {json.dumps(value)}")
    for v, name in enumerate(game.players):
        counts = f"colors {game.colors[v]} guesses {game.guesses[v]}"
        yield _comment(f"player {_name(name)} {counts} view {_names(digit_titles(game, v))}")
    numbering = Numbering(game)
    yield f"c Variables up to {numbering.count} are listed as: var NUMBER PLAYER VIEW GUESS\n"
    yield "c The others are auxiliary.\n"
    for v, name in enumerate(map(_name, game.players)):
        words = word_labels(game, v)[: numbering.widths[v]]
        digits = [list(map(_name, labels)) for labels in digit_labels(game, v)]
        entries = product(*digits, map(_name, words))
        for variable, (*view, word) in enumerate(entries, start=numbering.starts[v]):
            yield _comment(f"var {variable} {name} [{', '.join(view)}] {word}")
    yield f"p cnf {clauses.variables} {len(clauses)}\n"
    yield from map(_ended, clauses)


def _comment(text: str) -> str:
    """ASCII text as a comment. A long one goes on in lines that begin with `c + `."""
    if len(text) <= _LONGEST_COMMENT:
        return f"c {text}\n"
    starts = range(0, len(text), _LONGEST_COMMENT)
    return "c " + "\nc + ".join(text[at : at + _LONGEST_COMMENT] for at in starts) + "\n"


def _name(text: str) -> str:
    return json.dumps(text[:_LONGEST_NAME])


def _names(texts: Sequence[str]) -> str:
    return f"[{', '.join(map(_name, texts))}]"


def _ended(numbers: Sequence[int]) -> str:
    return " ".join([*map(str, numbers), "0\n"])


def as_lrat(found: ClausalStep, proof: Proof) -> Iterator[str]:
    last = len(found.clauses())
    for added, listed in read_lines(proof):
        numbers = listed.tolist()
        if added is None:
            yield f"{last} d {_ended([number for number in numbers if 0 < number <= last])}"
        else:
            last += 1
            yield _ended([last, *added.tolist(), 0, *numbers])


def as_drat(found: ClausalStep, proof: Proof) -> Iterator[str]:
    """DRAT deletes a clause by its literals. Only those that the proof has added are deleted."""
    last, alive = len(found.clauses()), dict[int, str]()
    for added, numbers in read_lines(proof):
        if added is None:
            yield from (f"d {alive.pop(number)}" for number in numbers.tolist() if number in alive)
        else:
            last += 1
            yield (line := _ended(added.tolist()))
            if len(added) > 1:  # drat-trim keeps units whatever the proof says
                alive[last] = line
