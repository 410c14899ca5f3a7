"""The options of a search, other than its limits."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from hatmodels.errors import InputError, did_you_mean, quoted
from hatmodels.strategies.restriction import Restriction
from hatsolver.scheduling.context import Context
from hatsolver.search.table import SEARCHES, TECHNIQUES

if TYPE_CHECKING:
    from hatmodels.constructions import Tables


@dataclass(frozen=True)
class Settings:
    """How to search. See `hatsolver.solve`."""

    seed: int = 0
    engine: str | None = None
    certify: bool = False
    trust_solver: bool = False
    without: frozenset[str] = frozenset()
    restriction: Restriction = field(default_factory=Restriction)
    restart_after: int = Context.restart_after
    give_up_after: int = Context.give_up_after
    symmetrize: float | None = 0.0  # the effort for a more symmetric win. None is as it needs
    start: "Tables | None" = None
    exhausted: frozenset[str] = frozenset()  # by earlier runs

    def __post_init__(self) -> None:
        if not isinstance(self.seed, int) or self.seed < 0:
            raise InputError(f"the seed must be a whole number from 0, not {quoted(self.seed)}")
        if min(self.restart_after, self.give_up_after) < 1:
            raise InputError("the hill climber needs at least 1 step")
        if not isinstance(self.symmetrize, int | float | None) or not (self.symmetrize or 0) >= 0:
            raise InputError(f"symmetrize takes seconds from 0, not {quoted(self.symmetrize)}")
        if self.certify and self.trust_solver:
            raise InputError("--certify and --trust-solver contradict each other")
        if self.engine and self.restriction:
            raise InputError("--symmetry, --fix and --affine have their own engine: drop --engine")
        if self.start and self.restriction:
            raise InputError("--symmetry, --fix and --affine have their own search: drop --start")
        for name in sorted(self.without - set(TECHNIQUES)):
            hint = did_you_mean(name, TECHNIQUES) or f"; there are {', '.join(TECHNIQUES)}"
            raise InputError(f"there is no technique {quoted(name)}{hint}")

    def rules_only(self) -> "Settings":
        return replace(self, engine=None, without=self.without | set(SEARCHES))

    @property
    def searches(self) -> bool:
        """Whether it allows more than the rules that need no search."""
        return bool(self.engine or self.restriction) or not self.without.issuperset(SEARCHES)
