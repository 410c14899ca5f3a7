"""A replayed proof refutes clauses that a win would satisfy: docs/proofs.md#clausal."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from hatmodels import fields
from hatmodels.answers.refutation import Details, Proof, Step
from hatmodels.encodings import clausal, elimination
from hatmodels.encodings.boxes import Box, Cut
from hatmodels.encodings.clausal import Choices
from hatmodels.encodings.formula import Clauses, to_clauses
from hatmodels.encodings.numbering import Numbering
from hatmodels.errors import InputError, TooLargeError, quoted
from hatmodels.games.game import Game
from hatmodels.games.sizes import table_entries
from hatmodels.games.symmetry import Symmetry
from hatmodels.games.variants import GENERAL, IMPARTIAL
from hatmodels.records import as_json
from hatmodels.words import big
from hatsolver.check.bounds import shearer_polynomial as shearer
from hatsolver.check.clauses import lrat
from hatsolver.check.rejection import Rejected, require
from hatsolver.check.step import LossStep

MAX_LITERALS = 400_000_000
_MAX_PLAYERS = 1000
_ONE_COLOR = "a player with one color is always right"
_MAX_BLOCK = 32  # its deals form an array with one axis a player
FREE_LITERALS_A_CASE = 5_000_000  # so few are built without a look at the proof
_FREE_LITERALS = 60_000_000
_LITERALS_A_PROOF_BYTE = 1000
_LITERALS_A_PROOF_NUMBER = 4000  # a number takes fewer than 4 stored bytes


class Encoded(Step):
    """A step that is saved with the version of the encoding behind its proof."""

    encoding = clausal.VERSION

    @classmethod
    def read(cls, details: Details) -> Self:
        """As for any step, if its encoding is this release's."""
        read_encoding(details, cls.encoding)
        return super().read({name: details[name] for name in details if name != "encoding"})

    @property
    def details(self) -> Details:
        """The step's fields, after the version of its encoding."""
        return {"encoding": self.encoding, **super().details}


class ProvedByClauses(Encoded, LossStep):
    """A step whose `proof` refutes clauses that the checker builds for itself."""

    takes_proof = True

    @abstractmethod
    def clauses(self, game: Game) -> Clauses:
        """Clauses that can be satisfied if this game wins. It raises as `check` does."""

    def check(self, game: Game) -> list[Game]:
        """Rebuild the clauses, and replay the proof against them."""
        proof = self.required_proof()
        lrat.replay(self.clauses(game), proof)
        return []

    def required_proof(self) -> Proof:
        """Raises Rejected if the step has none."""
        if self.proof is None:
            raise Rejected("it has no proof")
        return self.proof


@dataclass(frozen=True)
class Posed(Encoded):
    """A step about the clauses of the whole game. A file has the choices among its own fields."""

    choices: Choices

    @classmethod
    def read(cls, details: Details) -> Self:
        fields.refuse_unknown(details, details.keys() - {"choices"}, "it")
        own = dict(details)
        choices = {name: own.pop(name) for name in vars(Choices()) if name in own}
        return super().read(own | {"choices": choices})

    @property
    def details(self) -> Details:
        choices = {name: as_json(value) for name, value in vars(self.choices).items()}
        own = {name: value for name, value in super().details.items() if name != "choices"}
        return {"encoding": self.encoding, **choices, **own}


@dataclass(frozen=True)
class Clausal(Posed, ProvedByClauses):
    """The clauses of the whole game, posed as the search chose."""

    name = "clausal"
    scope = GENERAL

    def clauses(self, game: Game) -> Clauses:
        return clauses_of(game, self.choices, proofs=[self.proof] if self.proof else [])

    def fewest_lost(self, game: Game) -> int:
        """The clauses allowed `spare` lost deals, and were refuted."""
        return 1 + self.choices.spare


def require_earned(literals: int, proofs: Sequence[Proof]) -> None:
    """A small or padded file must not get gigabytes of clauses built before it is found false.

    Each proof is replayed against them, so several share the allowance for their stored bytes.
    Those count only as far as they are seen to hold lines of a proof.

    Raises:
        Rejected: A proof is malformed, or is wrong whatever the clauses are.
        TooLargeError: The clauses are out of proportion to the proofs.
    """
    if not proofs or literals <= FREE_LITERALS_A_CASE:
        return
    stored = _FREE_LITERALS + _LITERALS_A_PROOF_BYTE * sum(map(lrat.stored_size, proofs))
    enough, derived = MAX_LITERALS // _LITERALS_A_PROOF_NUMBER, 0
    for proof in proofs:
        if derived < enough:
            derived += lrat.derived_size(proof, enough - derived)
    seen = _FREE_LITERALS + _LITERALS_A_PROOF_NUMBER * derived
    if literals > min(stored // len(proofs), seen) + FREE_LITERALS_A_CASE:
        raise _too_many(literals)


def _too_many(literals: int) -> TooLargeError:
    return TooLargeError(f"the clauses of a proof would have up to {big(literals)} literals")


def clauses_of(
    game: Game,
    choices: Choices,
    most_literals: int = MAX_LITERALS,
    proofs: Sequence[Proof] = (),
    boxes: Sequence[Box] = (),
    cut: Cut | None = None,
) -> Clauses:
    """Clauses that can be satisfied if the game wins, once each choice is seen to be sound.

    Args:
        game: The game.
        choices: How it is posed.
        most_literals: The limit on their size.
        proofs: Those that are to refute them, if any. Large clauses must be in proportion to these.
        boxes: Boxes that the caller knows every winning strategy to break.
        cut: As in `clausal.encode`.

    Raises:
        Rejected: A choice is not sound for this game, or a proof is plainly none.
        TooLargeError: The clauses might pass a limit.
    """
    check_encodable(game, choices.eliminated, most_literals)
    _check_ranges(game, choices)
    require(not choices.averaged or min(game.colors) > 1, _ONE_COLOR)
    if choices.hidden:
        require(game.all_deals and not game.score, "hidden hats need all deals, and no score")
        if game.size > _MAX_BLOCK:
            raise TooLargeError("the game has too many players to hide hats")
    if choices.spare:
        require(not choices.eliminated and not choices.tight, "spare deals need the plain clauses")
    if choices.tight:
        require(shearer.is_tight(game), "the game is not tight")
    literals = clausal.literal_bound(game, choices, cut)
    if literals > most_literals:
        raise _too_many(literals)
    require_earned(literals, proofs)
    _check_renamings(game, choices)
    check_symmetries(game, choices.symmetries)
    for number, symmetry in enumerate(choices.symmetries, start=1):
        require(symmetry.keeps_groups([choices.rare]), f"symmetry {number} moves a rare color")
        moved = {symmetry.players[v] for v in choices.hidden}
        require(moved <= set(choices.hidden), f"symmetry {number} opens a hidden hat")
        require(symmetry.keeps_groups(choices.averaged), f"symmetry {number} upsets the averaging")
    on_demand = bool(proofs) and literals > FREE_LITERALS_A_CASE
    return to_clauses(clausal.encode(game, choices, boxes, on_demand, cut))


def check_encodable(game: Game, eliminated: tuple[int, ...], most_literals: int) -> None:
    """The tables are few enough to number, and these hats may be eliminated."""
    if game.size > _MAX_PLAYERS or table_entries(game, cap=most_literals) > most_literals:
        raise TooLargeError("the game has too many players or table entries for a clausal proof")
    if fields.players(eliminated, "eliminated", game):
        require(elimination.applies(game), "elimination is not sound for these rules")
        require(min(game.colors) > 1, _ONE_COLOR)


def check_symmetries(game: Game, symmetries: Sequence[Symmetry]) -> None:
    """Raises Rejected unless each is a symmetry of the game."""
    for number, symmetry in enumerate(symmetries, start=1):
        fault = symmetry.fault(game)
        require(fault is None, f"symmetry {number} is not one: {fault}")


def _check_renamings(game: Game, choices: Choices) -> None:
    """Each rare player and each averaged group spends one renaming of colors."""
    if choices.rare:
        require(game in IMPARTIAL, f"renaming colors needs {IMPARTIAL.needs}")
        require(not game.in_turn, "colors that are spoken cannot be renamed")
        together = len(choices.rare) == 1 and game.colors_are_alike
        require(game.all_deals or together, "one player's colors cannot be renamed alone")
    renamed = set(choices.rare)
    earlier: set[tuple[int, ...]] = {(v,) for v in choices.rare}
    for group in choices.averaged:
        require(game.all_deals, "averaging needs all deals")
        require(group[:-1] in earlier, "an averaged group must add one player to an earlier one")
        require(group[-1] not in renamed, "a player's colors are renamed twice")
        require(game.neighbors[group[-1]].isdisjoint(group), "an averaged group has two neighbors")
        renamed.add(group[-1])
        earlier.add(group)


def _check_ranges(game: Game, choices: Choices) -> None:
    """The choices name only players and Booleans that the game has, and none of them twice."""
    order = fields.numbers(choices.order, "order", Numbering(game).count + 1)
    require(0 not in order and len(set(order)) == len(order), "the order is not one of Booleans")
    for number, symmetry in enumerate(choices.symmetries):
        fields.number(symmetry.depth, f"symmetries[{number}].depth", len(order) + 1)
    fields.number(choices.spare, "spare")
    fields.players(choices.rare, "rare", game)
    fields.players(choices.hidden, "hidden", game)
    for group in choices.averaged:
        fields.players(group, "averaged", game)


def read_encoding(details: Details, known: int) -> None:
    """A proof names clauses by number, so it holds only for the encoding that it was made with."""
    if type(version := details.get("encoding")) is not int or version != known:
        raise InputError(f"encoding {quoted(version)} is unknown to this release")
