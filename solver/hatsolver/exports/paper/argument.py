"""The numbered steps of a proof, each with the lemma that it uses."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import prod
from typing import Any

from hatmodels.answers.refutation import Step
from hatmodels.constructions import Construction, Pages, Symmetric, Tables
from hatmodels.errors import TooLargeError
from hatmodels.fields import game_to_json
from hatmodels.games.game import Game
from hatmodels.games.sizes import MAX_LISTED_ENTRIES
from hatmodels.graphs.graph import SightGraph
from hatmodels.words import big, listed
from hatsolver.answers.strategy import Strategy, as_guesses, parts_of
from hatsolver.check.bounds.balance import Balance
from hatsolver.check.bounds.shearer import Shearer
from hatsolver.check.clauses.cases import Cases
from hatsolver.check.registry import Refutation
from hatsolver.check.windows.old_steps import UnaryWindow
from hatsolver.check.windows.window import Window
from hatsolver.exports.documents import Block, Prose, Table
from hatsolver.exports.paper import figures
from hatsolver.exports.paper.lemmas import Lemmas, has_parameter
from hatsolver.exports.paper.names import described
from hatsolver.exports.paper.windows import is_by_hand, window_blocks
from hatsolver.exports.tables import formula_blocks, table_blocks
from hatsolver.saving.strategies import construction_to_json
from hatsolver.wording import losses, wins
from hatsolver.wording.strategies import ORBIT_COLUMNS, orbit_rows

_BY_SAT = (
    "A SAT solver refuted the clauses, and its proof was replayed by a separate "
    "checker. The last section says how to repeat that."
)


@dataclass
class Argument:
    """Steps are numbered as `verify` numbers them. One that comes again is only referred to.

    Attributes:
        lemmas: Those of the whole paper, so far.
        by_sat: Whether one of the steps rests on a SAT proof.
    """

    lemmas: Lemmas = field(default_factory=Lemmas)
    by_sat: bool = False
    _said: dict[str, str] = field(default_factory=dict)  # the number of each step, by its content

    def refute(self, game: Game, step: Step, number: str = "1") -> Iterator[Block]:
        assert isinstance(step, Refutation)
        if earlier := self._earlier(game, [(own.name, own.details) for own in step.walk()], number):
            yield earlier
            return
        told = step.translated(game) if isinstance(step, UnaryWindow) else step
        if isinstance(told, Window) and is_by_hand(game, told):
            yield from (*self._step(game, [], number), *window_blocks(game, told))
            return
        by_sat, below = bool(step.proof) or isinstance(step, Cases), step.refutations_below
        given = {**told.details, **game.rules(), "expression": game.goal_condition, "proof": by_sat}
        self.lemmas.fields.update(name for name, value in given.items() if value)
        names = ["tight-games"] * bool(given.get("tight")) + [step.name]
        sentence = "" if isinstance(told, Window | Balance) else losses.sentence(game, step)
        yield from self._step(game, names, number, sentence, len(below))
        if isinstance(told, Balance) or given.get("tight"):
            yield from figures.shearer_blocks(game, range(game.size), is_tight=True)
        match told:
            case Window():
                yield from window_blocks(game, told)
            case Balance():
                yield from figures.balance_blocks(game, told.path)
            case Shearer():
                yield from figures.shearer_blocks(game, told.order)
        if by_sat:
            self.by_sat = True
            yield _BY_SAT
        for index, (other, part) in enumerate(zip(step.games_left(game), below, strict=True), 1):
            yield from self.refute(other, part, f"{number}.{index}")

    def build(self, strategy: Construction, number: str = "1") -> Iterator[Block]:
        game, parts, content = strategy.game, parts_of(strategy), construction_to_json(strategy)
        if earlier := self._earlier(game, _nameless(content), number):
            yield earlier
            return
        # The win of a part carries over by monotonicity, and a subgame needs no more.
        sentence, names = wins.sentence(strategy), [strategy.name, *["monotonicity"] * bool(parts)]
        rules = formula_blocks(strategy)
        if isinstance(strategy, Tables) or (rules and isinstance(strategy, Symmetric)):
            deals = f"all {big(prod(game.colors))} deals" if game.all_deals else "every deal"
            sentence, names = f"A computer has checked the following guesses over {deals}.", []
        elif sentence.startswith("Subgame"):
            names = names[1:]
        yield from self._step(game, names, number, sentence, len(parts))
        for name, value in content.items():
            if name != "players" and has_parameter(strategy.name, name):
                yield Prose(f"The parameter `{name}` is {{}}.", json.dumps(value))
        yield from rules or _listing(strategy)
        for index, part in enumerate(parts, start=1):
            # A part's players go by the names that they have in the whole game.
            graph = SightGraph(
                tuple(game.players[v] for v in part.players), part.strategy.game.sees
            )
            named = replace(part.strategy, game=part.strategy.game.replace(graph=graph))
            yield from self.build(named, f"{number}.{index}")

    def _earlier(self, game: Game, content: object, number: str) -> Block | None:
        earlier = self._said.setdefault(
            json.dumps([_nameless(game_to_json(game)), content]), number
        )
        text = f"As step {earlier}, in the same order with the players {listed(game.players)}."
        return None if earlier == number else Prose(f"**Step {number}.** {{}}", text)

    def _step(
        self, game: Game, lemmas: list[str], number: str, sentence: str = "", parts: int = 0
    ) -> Iterator[Block]:
        """The first step's game is that of the theorem."""
        if parts:
            below = listed(f"{number}.{index}" for index in range(1, parts + 1))
            sentence = f"{sentence.rstrip(':')} ({'steps' if parts > 1 else 'step'} {below})."
        cited = listed(map(self.lemmas.cite, lemmas))
        title, _, rest = sentence.partition(": ")
        if f"({title})" in cited:
            sentence = rest[0].upper() + rest[1:]
        texts = [described(game) if "." in number else "", cited and f"We use {cited}.", sentence]
        if text := " ".join(filter(None, texts)):
            yield Prose(f"**Step {number}.** " * bool(parts or texts[0]) + "{}", text)


def _nameless(data: Any) -> Any:
    """The same JSON, without the names of any game's players."""
    if isinstance(data, dict):
        kept = (key for key in data if key != "players" or "sees" not in data)
        return {key: _nameless(data[key]) for key in kept}
    is_nested = isinstance(data, list) and data and isinstance(data[0], dict)
    return list(map(_nameless, data)) if is_nested else data


def _listing(strategy: Construction) -> Iterator[Block]:
    """The tables or rows that a construction holds itself."""
    game = strategy.game
    if isinstance(strategy, Symmetric) and (symmetry := Strategy(strategy).symmetry):
        yield (
            "A generator moves the players along its cycles, and renames each one's colors as they "
            "move. Each row gives a guess, and so does its image under any symmetry of the group."
        )
        for number, generator in enumerate(symmetry.generators, start=1):
            yield Prose(f"**Generator {number}:** {{}}.", generator)
        yield Table(ORBIT_COLUMNS, 2, orbit_rows(strategy))
    elif isinstance(strategy, Tables | Pages):
        tables = strategy.tables if isinstance(strategy, Pages) else strategy.entries
        if sum(map(len, tables)) > MAX_LISTED_ENTRIES:
            raise TooLargeError("a part has over a million table entries; --format python gives it")
        for v, table in enumerate(tables):
            if len(table):
                yield from table_blocks(game, v, as_guesses(game, v, table))
