"""Check a win or a loss, with each figure that stands beside it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hatmodels import fields
from hatmodels.answers.refutation import Step
from hatmodels.answers.verdicts import Count, Evidence, Verdict, Verification
from hatmodels.constructions import Vacuous
from hatmodels.errors import TooLargeError, quoted
from hatmodels.games.game import Game
from hatmodels.games.sizes import deal_bound
from hatmodels.words import big
from hatsolver.certificates.refutations import read_refutation
from hatsolver.certificates.strategies import QUICK_COUNT, FurtherCheck, SavedStrategy
from hatsolver.check.refutations import check_loss
from hatsolver.check.rejection import Rejected, located, require
from hatsolver.check.strategies.constructions import check_win
from hatsolver.check.strategies.counting import MAX_DEALS, count, count_deals

_FEW_DEALS = 2_000_000


def verify_verdict(
    data: Mapping[str, Any], folder: Path, game: Game, verdict: Verdict, further: FurtherCheck
) -> Verification:
    """Check the certificate of this verdict, and the figures beside it.

    Raises:
        Rejected: A claim is false.
        InputError: A field is malformed.
        TooLargeError: A check would pass a limit.
    """
    if verdict is Verdict.WIN:
        return _verify_win(data, game, further)
    require(data.get("vacuous") in (None, False), "only a win can be vacuous")
    if data.get("deal_count") is not None:
        refuse_long_count(game)
        check_deals(data, count_deals(game))
    if verdict is Verdict.UNKNOWN:
        check_evidence(data, "evidence", Evidence.NONE)
        if data.get("obstruction") is not None:
            return _verify_obstruction(game, read_refutation(data["obstruction"], folder))
        return Verification(None, "the file claims no verdict", game)
    if data.get("refutation") is None:
        require(data.get("evidence") != Evidence.CERTIFICATE, "the refutation is missing")
        return Verification(None, "the loss comes with no refutation", game)
    evidence = check_loss(game, read_refutation(data["refutation"], folder))
    check_evidence(data, "evidence", evidence)
    if evidence is Evidence.THEOREM:
        applies = "the loss rests on a cited theorem, which does apply"
        return Verification(None, f"{applies}; solve --certify gives a proof", game)
    return Verification(True, "each step of the refutation holds: no strategy wins", game)


def _verify_obstruction(game: Game, step: Step) -> Verification:
    """The claim is only about strategies of one form, which the message names."""
    from hatsolver.check.clauses.obstruction import Obstruction

    with located("the obstruction"):
        if not isinstance(step, Obstruction):
            raise Rejected("it is another step")
        step.check(game)
    form = step.restriction(game)
    require(form, "the obstruction names no form of strategy")
    return Verification(True, f"no strategy wins that {form}; the game itself is not decided", game)


def check_evidence(data: Mapping[str, Any], name: str, *found: Evidence) -> None:
    """Raises Rejected unless this field names evidence that was found, or claims none."""
    claimed = data.get(name)
    fault = f"{name} is {quoted(claimed)}, but what the file holds is {found[0]!r}"
    require(claimed in (None, Evidence.NONE, *found), fault)


def check_deals(data: Mapping[str, Any], deals: int, unit: str = "deals") -> None:
    """Raises Rejected unless `deal_count` and `vacuous` are true of a game with so many deals."""
    there_are = f"there are {big(deals)} {unit}"
    if data.get("deal_count") is not None:
        claimed = fields.number(data["deal_count"], "deal_count")
        require(claimed == deals, f"{there_are}, not {big(claimed)}")
    if data.get("vacuous") is not None:
        vacuous = fields.flag(data["vacuous"], "vacuous")
        called = "vacuous" if vacuous else "not vacuous"
        require(vacuous == (deals == 0), f"the game is called {called}, but {there_are}")


def refuse_long_count(game: Game) -> None:
    """A count of the deals is worth minutes only beside a strategy. Raises TooLargeError."""
    if not game.all_deals and (deals := deal_bound(game)) > _FEW_DEALS:
        raise TooLargeError(f"there is no strategy, and up to {big(deals)} deals to list")


def _verify_win(data: Mapping[str, Any], game: Game, further: FurtherCheck) -> Verification:
    """The tables must win, and so must the construction."""
    strategy = SavedStrategy.read(game, data.get("strategy"))
    counted = _count_tables(strategy)
    if counted is not None and (lost := counted.deal_count - counted.won):
        fault = f"the strategy loses {big(lost)} of {big(counted.deal_count)} deals"
        return Verification(False, fault, game, counted)
    if strategy.recipe is not None:
        with located("the construction"):
            counted = check_win(strategy.recipe) or counted
    further(strategy)
    check_evidence(data, "evidence", Evidence.CERTIFICATE)
    _check_figures(data, strategy, counted)
    if counted is None:
        return Verification(True, "each step of the construction holds: the game is won", game)
    if not counted.deal_count:
        return Verification(True, "there is no deal, so the game is won vacuously", game, counted)
    deals = "the only deal" if counted.deal_count == 1 else f"all {big(counted.deal_count)} deals"
    return Verification(True, f"the strategy wins {deals}", game, counted)


def _count_tables(strategy: SavedStrategy) -> Count | None:
    """None if there are none, or if they are large and a construction can speak for them."""
    if strategy.tables is None:
        return None
    try:
        return count(strategy.tables, MAX_DEALS if strategy.recipe is None else QUICK_COUNT)
    except TooLargeError:
        if strategy.recipe is None:
            raise
        return None


def _check_figures(data: Mapping[str, Any], strategy: SavedStrategy, counted: Count | None) -> None:
    """A construction wins without a count of the deals, so one is made only if it is claimed."""
    if all(data.get(name) is None for name in ("deal_count", "won", "vacuous")):
        return
    if counted is not None:
        deals = counted.deal_count
    else:
        deals = 0 if isinstance(strategy.recipe, Vacuous) else count_deals(strategy.game)
    check_deals(data, deals)
    if data.get("won") is not None:
        won = fields.number(data["won"], "won")
        require(won == deals, f"the strategy wins {big(deals)} deals, not {big(won)}")
