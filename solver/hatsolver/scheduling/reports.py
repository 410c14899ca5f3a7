"""What the lanes tell the driver, and what it tells them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from hatmodels.answers.refutation import Step
from hatmodels.answers.verdicts import Evidence
from hatsolver.answers.result import Miss, Tried

if TYPE_CHECKING:
    from hatmodels.constructions import Construction


@dataclass(frozen=True)
class Counted:
    deal_count: int


@dataclass(frozen=True)
class Found:
    method: str
    strategy: "Construction"
    won: int


@dataclass(frozen=True)
class Bounded:
    method: str
    bound: int
    evidence: Evidence
    certificate: Step | None = None


Finding = Counted | Found | Bounded | Miss


@dataclass(frozen=True)
class Status:
    """A lane's tally so far."""

    tried: tuple[Tried, ...] = ()
    memory_needed: int | None = None  # by the smallest engine that did not fit
    too_large: str | None = None


class Standing(NamedTuple):
    """The best of all lanes, as gains: a strategy's, a certified bound, and a solver's word."""

    gain: int
    ceiling: int
    word: int
