"""Check all that one JSON object says.

Each field is checked, or is a note that claims nothing, or is named as not checked.
docs/formats.md#what-verify-checks lists them.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from hatmodels.answers.verdicts import Verdict, Verification
from hatmodels.errors import InputError, quoted
from hatmodels.games.game import Game
from hatmodels.words import agreeing, listed, one_line
from hatsolver.answers.ranges import LISTS
from hatsolver.certificates.claims import FAULTS, ended_by, verify_certificate
from hatsolver.certificates.kinds import Kind, claimed_verdict, kind_of
from hatsolver.check.rejection import require
from hatsolver.verifying.forms import STRATEGY_FIELDS, check_forms
from hatsolver.verifying.ranges import Results, verify_frontier, verify_number
from hatsolver.verifying.rows import ROW_FIELDS, check_row

_RANGES = {Kind.NUMBER: verify_number, Kind.FRONTIER: verify_frontier}
_BOUND = {"bound", "bound_evidence", "certificate", "optimal"}
_PLAYED = {"game", "strategy", "deal_count", "won", "vacuous"}
_FIELDS = {
    Kind.RESULT: _PLAYED | {"verdict", "evidence", "refutation", "obstruction"},
    Kind.NUMBER: {"low", "high", "exact", "low_result", "high_result"},
    Kind.FRONTIER: {"fewest", "most", "complete", *LISTS},
    Kind.SCORE: _PLAYED | _BOUND | {"objective", "weighted", "fraction"},
}
_CLAIMS = set[str]().union(*_FIELDS.values())
_SUBJECTS = {"game", "strategy", "verdict", "refutation", "low", "high"}
_ONLY_WITH = {
    "strategy": Verdict.WIN,
    "won": Verdict.WIN,
    "refutation": Verdict.LOSE,
    "obstruction": Verdict.UNKNOWN,
}
_RULES = {*Game.__dataclass_fields__, "deal_rule"}
_OF_THE_SEARCH = {"method", "bound_method", "seconds", "reason", "seed", "best", "tried"}
_OF_THE_FILE = {"format", "version", "line", "label", "stored"}
_KNOWN = _CLAIMS | _RULES | ROW_FIELDS | _OF_THE_SEARCH | _OF_THE_FILE


def is_error(data: Mapping[str, Any]) -> bool:
    """Whether it is a row that a batch could not read, with no claim beside the error."""
    return data.get("error") is not None and _CLAIMS.isdisjoint(_given(data))


def verify_json(data: Mapping[str, Any], folder: Path) -> Verification:
    """As `verify_certificate`, for an answer of any kind and for all its fields.

    It also raises InputError if the object has two kinds of claim.
    """
    checked = _verify(data, folder)
    message = one_line(checked.message)
    if checked.valid is not False and (count := len(checked.ignored)):
        names = f"{agreeing(count, 'field')} {listed(map(quoted, checked.ignored))}"
        message += f"; the {names} {agreeing(count, 'was', 'were')} not checked"
    return replace(checked, message=message)


def _verify(data: Mapping[str, Any], folder: Path) -> Verification:
    """The same, but that the message does not yet name the ignored fields."""
    kind = kind_of(data)
    foreign = [name for name in _given(data) if name in _CLAIMS - _FIELDS[kind]]
    lacks = f"a {kind.name.lower()} file has no field"
    if rivals := [name for name in foreign if name in _SUBJECTS]:
        raise InputError(f"{lacks} {quoted(rivals[0])}")
    if kind in _RANGES:
        results = Results(partial(_verify, folder=folder))
        try:
            checked = _RANGES[kind](data, results)
        except FAULTS as fault:
            checked = ended_by(fault, results.latest)
    else:
        checked = verify_certificate(data, folder, check_forms)
    if foreign:
        return Verification(False, f"{lacks} {quoted(foreign[0])}", checked.game)
    if checked.valid is False:
        return checked
    try:
        return replace(checked, ignored=(*_check_the_rest(data, checked.game), *checked.ignored))
    except FAULTS as fault:
        return ended_by(fault, checked.game)


def _given(data: Mapping[str, Any]) -> list[str]:
    """The fields that say something."""
    return [name for name, value in data.items() if value is not None]


def _check_the_rest(data: Mapping[str, Any], game: Game | None) -> list[str]:
    """The fields around the claim must agree with it. Returns those that cannot be checked."""
    if kind_of(data) is Kind.RESULT:
        verdict = claimed_verdict(data)
        for name, due in _ONLY_WITH.items():
            fits = verdict is due or data.get(name) is None
            require(fits, f"the verdict is '{verdict}', but the file has a field {name!r}")
    for rule in filter(_RULES.__contains__, _given(data)):
        repeats = data[rule] == (data.get("game") or {}).get(rule)
        require(repeats, f"{quoted(rule)} stands beside the game, which does not have it")
    strategy = _given(data.get("strategy") or {})
    return [
        *check_row(data, game),
        *(name for name in _given(data) if name not in _KNOWN),
        *(f"strategy.{name}" for name in strategy if name not in STRATEGY_FIELDS),
    ]
