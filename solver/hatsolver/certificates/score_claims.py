"""Check the claims of a score file, with no solver."""

from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from hatmodels import fields
from hatmodels.answers.objective import Objective
from hatmodels.answers.verdicts import Count, Evidence, Verification
from hatmodels.constructions import Tables
from hatmodels.errors import InputError, quoted
from hatmodels.games.game import Game
from hatmodels.games.sizes import deal_bound
from hatmodels.words import big
from hatsolver.certificates.refutations import read_refutation
from hatsolver.certificates.strategies import QUICK_COUNT, FurtherCheck, SavedStrategy
from hatsolver.certificates.verdict_claims import check_deals, check_evidence, refuse_long_count
from hatsolver.check.rejection import Rejected, require
from hatsolver.check.score_bounds import proved_score
from hatsolver.check.strategies import scores
from hatsolver.check.strategies.counting import count


def read_objective(data: Mapping[str, Any], game: Game) -> Objective:
    """What the score is a score of. Raises InputError if that is malformed."""
    aim = data.get("objective", "best")
    if aim not in ("best", "worst"):
        raise InputError(f"objective {quoted(aim)} is not best or worst")
    weighted = fields.flag(data.get("weighted"), "weighted") or game.chances is not None
    return Objective(aim == "worst", weighted)


def verify_score(
    data: Mapping[str, Any], folder: Path, game: Game, objective: Objective, further: FurtherCheck
) -> Verification:
    """The strategy must have exactly its score, and a certificate must prove its bound.

    Raises:
        Rejected: A claim is false, in a file whose strategy has not been counted.
        InputError: A field of such a file is malformed.
        TooLargeError: A check would pass a limit.
    """
    counts_deals = objective.weighted and data.get("weighted") is False
    require(not counts_deals, "the score is called not weighted, but the colors have chances")
    if data.get("strategy") is None and data.get("won") is None:
        require(data.get("fraction") is None, "there is a fraction, but no score")
        refuse_long_count(game)
        if data.get("deal_count") is not None or data.get("vacuous") is not None:
            check_deals(data, scores.deal_count(game, objective), _unit(objective))
        _check_bound(data, folder, game, objective, None)
        return Verification(None, "the file claims no score", game)
    saved = SavedStrategy.read(game, data.get("strategy"))
    strategy = saved.chosen(as_tables=deal_bound(game) <= QUICK_COUNT)
    counted = count(strategy) if isinstance(strategy, Tables) and not game.score else None
    try:
        total = scores.deal_count(game, objective)
        won = scores.as_score(game, scores.score(strategy, objective), total * game.top_points)
        message = _check_score(data, game, objective, won, total)
        if saved.recipe is not None and saved.tables is not None:
            scores.score(saved.recipe, objective)  # which tests the recipe's conditions
        further(saved)
        ending, trusted = _check_bound(data, folder, game, objective, won)
    except (Rejected, InputError) as fault:
        return Verification(False, str(fault), game, counted)
    if counted is None or objective.weighted:  # a histogram would not add up to weighted figures
        counted = Count(total, won, None)
    valid = None if trusted else True
    return Verification(valid, message + ending, game, counted, trusted=int(trusted))


def _unit(objective: Objective) -> str:
    """What the figures count."""
    return "draws" if objective.weighted else "deals"


def _check_score(
    data: Mapping[str, Any], game: Game, objective: Objective, won: int, total: int
) -> str:
    """The file's figures must be those that were counted. Returns them in words."""
    score = f"the strategy wins {big(won)} of {big(total)} {_unit(objective)}"
    if game.score:
        score = f"the strategy scores {big(won)} in all on {big(total)} {_unit(objective)}"
    claimed = fields.integer(data.get("won"), "won")
    require(claimed == won, f"{score}, not {big(claimed)}")
    check_deals(data, total, _unit(objective))
    fraction = str(Fraction(won, total)) if total else None
    require(
        data.get("fraction", fraction) == fraction, f"{score}, which is not the file's fraction"
    )
    return score


def _check_bound(
    data: Mapping[str, Any], folder: Path, game: Game, objective: Objective, won: int | None
) -> tuple[str, bool]:
    """The certificate must prove the file's bound.

    Returns:
        The rest of the sentence, and whether the bound is only a solver's word.
    """
    bound = None if data.get("bound") is None else fields.integer(data["bound"], "bound")
    certificate = data.get("certificate")
    sign, beyond = (-1, "wins fewer") if objective.worst else (1, "wins more")
    if game.score:
        beyond = "scores less" if objective.worst else "scores more"
    if bound is not None and won is not None:
        require(sign * won <= sign * bound, f"the strategy itself passes the bound {big(bound)}")
    meets = won is not None and won == bound
    if fields.flag(data.get("optimal"), "optimal"):
        require(meets, "the score is called optimal, but it is not the bound")
    if bound is None:
        require(certificate is None, "there is a certificate, but no bound")
        check_evidence(data, "bound_evidence", Evidence.NONE)
        return "", False
    step = None if certificate is None else read_refutation(certificate, folder)
    proved = proved_score(game, objective, step)
    if sign * proved <= sign * bound:
        check_evidence(data, "bound_evidence", Evidence.CERTIFICATE)
        denied = meets and data.get("optimal") is False
        require(not denied, "the score is called not optimal, but it is the bound")
        return f", and none {beyond}" + ("" if meets else f" than {big(bound)}"), False
    require(step is None, f"the certificate proves the bound {big(proved)}, not {big(bound)}")
    require(data.get("bound_evidence") != Evidence.CERTIFICATE, "the bound has no certificate")
    check_evidence(data, "bound_evidence", Evidence.SOLVER)
    return f"; the bound {big(bound)} is a solver's word, and was not checked", True
