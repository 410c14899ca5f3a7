"""What every step must provide. mypy names whatever a new step leaves out."""

from abc import abstractmethod

from hatmodels.answers.objective import Objective
from hatmodels.answers.refutation import Step
from hatmodels.answers.verdicts import Evidence
from hatmodels.errors import TooLargeError
from hatmodels.games.game import Game
from hatmodels.games.sizes import deal_bound
from hatmodels.games.variants import Scope
from hatsolver.check.rejection import require
from hatsolver.check.strategies import scores

MAX_LISTED_CELLS = 40_000_000  # deals times players


class ScopedStep(Step):
    """A step whose proof covers only the games in its scope."""

    @property
    @abstractmethod
    def scope(self) -> Scope:
        """The games that the step's proof covers."""

    def require_scope(self, game: Game) -> None:
        """Raises Rejected unless the step's proof covers this game."""
        require(game in self.scope, f"it needs {self.scope.needs}")


class LossStep(ScopedStep):
    """A step of a refutation."""

    evidence = Evidence.CERTIFICATE
    takes_proof = False

    @abstractmethod
    def check(self, game: Game) -> list[Game]:
        """Test the step's conditions on a game in its scope.

        Returns:
            The games that are left, one for each of `refutations_below`. If they all lose, so
            does this game. A step that settles the game leaves none.

        Raises:
            Rejected: A condition fails.
            InputError: A field names a player, color or Boolean that the game does not have.
            TooLargeError: The check would pass a limit, which proves nothing either way.
        """

    def games_left(self, game: Game) -> list[Game]:
        """What `check` returns, for a step that has passed it. It replays no proof."""
        return self.check(game) if self.refutations_below else []

    @property
    def refutations_below(self) -> tuple[Step, ...]:
        """The parts that refute the games that `check` leaves."""
        return self.parts

    def fewest_lost(self, game: Game) -> int:
        """How many deals every strategy loses, once the step is checked."""
        return 1


class ScoreStep(LossStep):
    """A step that bounds the score directly. If that falls short of all deals, it refutes."""

    bounds_worst = False  # whether it also holds for the objective "worst"
    part_count = 0  # the bounds for other games that it rests on
    bounds_weighted = False  # whether it also holds where deals differ in weight

    @abstractmethod
    def bound(self, game: Game, objective: Objective, total: int) -> int:
        """The most that a strategy can score out of `total`, or the least for "worst".

        It raises as `LossStep.check` does.
        """

    def checked_bound(self, game: Game, objective: Objective, total: int) -> int:
        """`bound`, for a step that is whole and a game that it covers."""
        self.require_scope(game)
        require(self.bounds_weighted or not objective.weighs(game), "it needs equal chances")
        is_whole = len(self.parts) == self.part_count and self.proof is None
        require(is_whole, f"it takes {self.part_count or 'no'} parts and no proof")
        return self.bound(game, objective, total)

    def check(self, game: Game) -> list[Game]:
        require(self.fewest_lost(game) > 0, "the bound allows every deal to be won")
        return []

    @property
    def refutations_below(self) -> tuple[Step, ...]:
        return ()

    def fewest_lost(self, game: Game) -> int:
        """Chances decide no verdict, so each deal counts once."""
        plain = game.replace(chances=None) if game.chances else game
        if not game.all_deals and deal_bound(game) * game.size > MAX_LISTED_CELLS:
            raise TooLargeError("there are too many deals to count")
        total = scores.total(plain, Objective())
        return total - self.checked_bound(plain, Objective(), total)
