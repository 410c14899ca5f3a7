"""A deduction puzzle: truthful public statements about one hidden deal.

Players and colors are numbered from 0. A *head* is all that one player wears, in no order. It is
known by its place in `Puzzle.heads`, and a deal gives each player a head.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import combinations_with_replacement

from hatmodels.expressions.names import Names
from hatmodels.expressions.terms import Condition

Deal = tuple[int, ...]

CLEAN = "clean"  # the color that stands for no mud


class Worn(StrEnum):
    """What the colors are on. It changes pictures and words, and no answer."""

    HATS = "hats"
    STAMPS = "stamps"
    MUD = "mud"

    @property
    def noun(self) -> str:
        """The word that follows a color, as in "one muddy face"."""
        return {Worn.HATS: "hat", Worn.STAMPS: "stamp", Worn.MUD: "face"}[self]


@dataclass(frozen=True)
class Statement:
    """Something true that everybody hears.

    Attributes:
        text: The statement as it was typed, with its speaker if it names one.
        speaker: Who announces it, if the text names somebody who is no player, as "The father".
    """

    text: str = field(default="", kw_only=True, compare=False)
    speaker: str | None = field(default=None, kw_only=True, compare=False)


@dataclass(frozen=True)
class Knows(Statement):
    """The player `knows`, or does not, their own head or an `other`'s. They may say its `head`."""

    player: int
    knows: bool = True
    head: int | None = None
    other: int | None = None


@dataclass(frozen=True)
class RulesOutNothing(Statement):
    """For all the player knows, they could be wearing any color."""

    player: int


@dataclass(frozen=True)
class HatCount(Statement):
    """From `low` to `high` hats of a color are worn, or are in sight of `viewer`."""

    color: int
    low: int
    high: int
    viewer: int | None = None


@dataclass(frozen=True)
class OnlyTheseKnow(Statement):
    """All answer at once, and exactly these players know: perhaps nobody, perhaps everyone."""

    players: frozenset[int]


@dataclass(frozen=True)
class HowManyKnow(Statement):
    """All answer at once, and from `low` to `high` of them know."""

    low: int
    high: int


@dataclass(frozen=True)
class Holds(Statement):
    """An expression is true of the deal."""

    condition: Condition


@dataclass(frozen=True)
class KnowsAbout(Statement):
    """The player `knows`, or does not, that a `fact` is true, or else `whether` it is."""

    player: int
    fact: Statement
    whether: bool = False
    knows: bool = True


@dataclass(frozen=True)
class AtOnce(Statement):
    """All these are true at one moment, before anybody has heard any of them."""

    parts: tuple[Statement, ...]


@dataclass(frozen=True)
class PlayerClaim:
    """A rule for a player who sees exactly the heads in `view`, in any order.

    It says that they wear `head`, or, if that is None, that they cannot tell. It applies after
    `silent_rounds` rounds in which nobody knew, and to every player unless it names a `player`.
    """

    text: str
    view: tuple[int, ...]
    head: int | None
    silent_rounds: int = 0
    player: int | None = None


@dataclass(frozen=True)
class Puzzle:
    """The setting that all players know, what they have heard, and what is asked about it.

    Attributes:
        players: Their names.
        colors: The colors' names.
        supply: How many hats of each color the bag holds, or None if the hats never run out.
        sees: The players whom each player sees, or None if everyone sees all others.
        hats_each: How many hats make up a head.
        story: The statements, in the order in which they are made.
        title: A heading for reports.
        wears: What the colors are on.
        announcer: Who makes the statements that are no player's.
        behind_wall: The players whom a wall parts from the others.
        paints: The CSS color of each color, or None where neither the file nor its name gives one.
        where: What everybody knows to be true of the deal.
        rules: The same as people read it: a sentence for each of its parts.
        quietly: In rounds, players say that they know, and not what they wear.
        endless_from: If the hats are numbers without an end, the least. `colors` then has only
            the first three, and those that the story or the deal mentions.
        in_turn: In a round, players answer one by one.
        rounds: The most rounds to play.
        deal: A deal to play forward.
        all_deals: Whether to play every deal forward.
        claims: Rules to test.
    """

    players: tuple[str, ...]
    colors: tuple[str, ...]
    supply: tuple[int, ...] | None = None
    sees: tuple[frozenset[int], ...] | None = None
    hats_each: int = 1
    story: tuple[Statement, ...] = ()
    title: str = ""
    wears: Worn = Worn.HATS
    announcer: str = "Host"
    behind_wall: frozenset[int] = frozenset()
    where: Condition | None = None
    quietly: bool = False
    endless_from: int | None = None
    paints: tuple[str | None, ...] = ()
    rules: tuple[str, ...] = ()
    in_turn: bool = False
    rounds: int | None = None
    deal: Deal | None = None
    all_deals: bool = False
    claims: tuple[PlayerClaim, ...] = ()

    @cached_property
    def names(self) -> Names:
        """What an expression can speak of."""
        return Names(self.players, self.colors, self.hats_each)

    @cached_property
    def heads(self) -> tuple[tuple[int, ...], ...]:
        """Every choice of colors that one player can wear."""
        choices = combinations_with_replacement(range(len(self.colors)), self.hats_each)
        return tuple(hats for hats in choices if self._in_supply(hats))

    @cached_property
    def head_names(self) -> tuple[str, ...]:
        """The name of each head, such as "red" or "red+green"."""
        return tuple("+".join(self.colors[color] for color in hats) for hats in self.heads)

    def seen_by(self, player: int) -> list[int]:
        """The players whom this player sees, in order."""
        if self.sees is None:
            return [*range(player), *range(player + 1, len(self.players))]
        return sorted(self.sees[player])

    def answers_in(self, statement: Statement) -> dict[int, bool]:
        """Whether each player knows their own head, as far as the statement tells."""
        match statement:
            case Knows(player, knows, other=None):
                return {player: knows}
            case OnlyTheseKnow(these):
                return {player: player in these for player in range(len(self.players))}
            case AtOnce(parts):
                return {p: knows for part in parts for p, knows in self.answers_in(part).items()}
        return {}

    def hats_on(self, heads: Iterable[int]) -> Counter[int]:
        """How many hats of each color these heads wear."""
        return Counter(color for head in heads for color in self.heads[head])

    def named(self, deal: Deal) -> list[str]:
        """The name of each player's head in this deal."""
        return [self.head_names[head] for head in deal]

    def _in_supply(self, hats: Iterable[int]) -> bool:
        supply = self.supply
        return supply is None or all(n <= supply[color] for color, n in Counter(hats).items())
