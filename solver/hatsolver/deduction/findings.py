"""What `deduce` finds, with players and colors by name."""

from collections.abc import Sequence
from dataclasses import dataclass, field, is_dataclass

from hatsolver.deduction.puzzle import Puzzle

NamedDeal = list[str]


@dataclass(frozen=True)
class Removal:
    """What one statement ruled out. `deals` is a sample if it is shorter than `removed`."""

    statement: str
    removed: int | None  # here and below, None is too many to count, among numbers without an end
    deals: list[NamedDeal]


@dataclass(frozen=True)
class Explanation:
    """How a player reasons in a deal: in a `round`, or else after the story or after all rounds.

    `text` has a line for each step, above its indented reasons. `like` names an earlier player
    whose argument is the same but for the names.
    """

    player: str
    deal: NamedDeal
    round: int | None
    text: str
    like: str | None = None


@dataclass(frozen=True)
class Round:
    """Who first says which hat in a round, and how many deals are possible after it."""

    round: int
    says: dict[str, str]
    possible: int | None


@dataclass(frozen=True)
class DealOutcome:
    """How one deal plays out. It stands for `deal_count` deals that differ only by swaps."""

    deal: NamedDeal
    deal_count: int
    first_knows: dict[str, int | None]
    explanations: list[Explanation]


@dataclass(frozen=True)
class AllDeals:
    """`first_round` maps a round to the number of deals in which somebody first knows then."""

    someone_always_knows: bool
    everyone_always_knows: bool
    first_round: dict[int, int]
    nobody_knows: int
    nobody_knows_example: NamedDeal | None
    outcomes: list[DealOutcome]
    outcomes_truncated: bool


@dataclass(frozen=True)
class ClaimCheck:
    """A claim that is `vacuous` holds only because its situation never arises."""

    claim: str
    holds: bool
    vacuous: bool
    counterexample: NamedDeal | None
    player: str | None
    reason: str


@dataclass(frozen=True)
class PuzzleFindings:
    """All that was found out about a puzzle. `to_json` gives its fields."""

    puzzle: Puzzle
    method: str
    possible: Sequence[int | None]
    statements: list[Removal]
    remaining: list[NamedDeal] = field(default_factory=list)
    remaining_truncated: bool = False
    determined: dict[str, str] = field(default_factory=dict)
    in_common: list[str] = field(default_factory=list)
    knows: list[str] = field(default_factory=list)
    explanations: list[Explanation] = field(default_factory=list)
    claims: list[ClaimCheck] = field(default_factory=list)
    complete: bool = True
    why_incomplete: str | None = None
    deal: NamedDeal | None = None
    first_knows: dict[str, int | None] | None = None
    rounds: list[Round] | None = None
    all_deals: AllDeals | None = None

    def to_json(self) -> dict[str, object]:
        """The fields as plain lists and dictionaries, without those that were not asked for."""
        puzzle, least = self.puzzle, self.puzzle.endless_from
        colors = list(puzzle.colors) if least is None else [f"{least}.."]
        setting = {"players": list(puzzle.players), "colors": colors, "in_turn": puzzle.in_turn}
        found = setting | {"round_limit": puzzle.rounds} | vars(self) | {"puzzle": None}
        return {name: _plain(value) for name, value in found.items() if value is not None}


def _plain(value: object) -> object:
    if is_dataclass(value):
        return {name: _plain(part) for name, part in vars(value).items()}
    if isinstance(value, list):
        return [item if isinstance(item, str) else _plain(item) for item in value]
    return value
