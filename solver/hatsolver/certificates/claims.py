"""Work out what a result or a score claims, and have the checker test it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hatmodels import fields
from hatmodels.answers.verdicts import Verdict, Verification
from hatmodels.errors import InputError, TooLargeError
from hatmodels.games.game import Game
from hatsolver.certificates.kinds import Kind, claimed_verdict, kind_of
from hatsolver.certificates.score_claims import read_objective, verify_score
from hatsolver.certificates.strategies import FurtherCheck
from hatsolver.certificates.verdict_claims import verify_verdict
from hatsolver.check.rejection import Rejected

FAULTS = (Rejected, InputError, TooLargeError, MemoryError)


def verify_certificate(
    data: Mapping[str, Any], folder: Path, further: FurtherCheck
) -> Verification:
    """Check the certificate of a result or a score, and the figures beside it.

    Args:
        data: The object, which may come from anybody.
        folder: Where its large proofs lie. No other file is opened.
        further: What else must hold of a strategy.

    Returns:
        What was found. A certificate that is malformed or false is rejected, and not raised.

    Raises:
        InputError: The object has an unknown format, verdict or objective, or no readable game.
    """
    game = fields.game_from_json(data.get("game"))
    asked = read_objective(data, game) if kind_of(data) is Kind.SCORE else claimed_verdict(data)
    try:
        if not isinstance(asked, Verdict):
            return verify_score(data, folder, game, asked, further)
        game.check_has_verdict()
        return verify_verdict(data, folder, game, asked, further)
    except FAULTS as fault:
        return ended_by(fault, game)


def ended_by(fault: Exception, game: Game | None) -> Verification:
    """What one of FAULTS means for a check."""
    if isinstance(fault, Rejected | InputError):
        return Verification(False, str(fault), game)
    why = "out of memory" if isinstance(fault, MemoryError) else fault
    return Verification(None, f"too large to check: {why}", game, cut_short=True)
