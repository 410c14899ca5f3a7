"""`load`: a saved answer or a game file as its object."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from hatmodels import fields
from hatmodels.answers.verdicts import Evidence
from hatmodels.errors import InputError, faults_in
from hatmodels.games.game import Game
from hatsolver.answers.frontier import Frontier
from hatsolver.answers.ranges import LISTS
from hatsolver.answers.result import HatNumber
from hatsolver.answers.score import Score
from hatsolver.certificates.kinds import Kind, kind_of
from hatsolver.certificates.refutations import read_refutation
from hatsolver.certificates.score_claims import read_objective
from hatsolver.check.score_bounds import proved_score
from hatsolver.files.syntax import parse_json
from hatsolver.files.text import StrPath, read_text
from hatsolver.readers.fields.rule_options import overridden
from hatsolver.readers.game_files import parse_game_file
from hatsolver.saving.results import Answer, from_json, notes_of
from hatsolver.saving.strategies import read_strategy
from hatsolver.verifying.objects import verify_json

_MARKS_OF_AN_ANSWER = {"verdict", "strategy", "low", "won", "maximal_wins"}


def load(path: StrPath, **rules: Any) -> Answer | Game:
    """Read what `save` wrote, or a game file. An answer is checked first, as by `verify`.

    Args:
        path: The file. Large proofs are looked for beside it.
        rules: For a game file, arguments of `Game` that add to the file's rules or replace them.

    Returns:
        The object that was saved. A file with just a game and a strategy gives a `Result`.

    Raises:
        InputError: The file cannot be read, or its claim is false or too large to check.
    """
    text, data = read_text(path), cast("Mapping[str, Any]", {})
    with suppress(InputError):  # the reader of games has its own words for bad JSON
        data = parse_json(text, path)
    if _MARKS_OF_AN_ANSWER.isdisjoint(data):
        graph, filed = parse_game_file(text, str(path), None)
        with faults_in(str(path)):
            return Game(graph, **overridden(filed, rules))
    with faults_in(str(path)):
        if rules:
            raise InputError("it is a saved answer, whose rules cannot be changed")
        checked = verify_json(data, Path(path).parent)
        if checked.valid is False or checked.cut_short:
            raise InputError(f"it is not loaded: {checked.message}")
        return _answer(data, Path(path).parent, checked.game)


def _answer(data: Mapping[str, Any], folder: Path, game: Game | None) -> Answer:
    if (kind := kind_of(data)) in (Kind.RESULT, Kind.SCORE):
        return from_json(data, folder) if kind is Kind.RESULT else score_from_json(data, folder)
    notes = notes_of(data, HatNumber)
    if kind is Kind.NUMBER:
        low, high = (
            data.get(name) and from_json(data[name], folder)
            for name in ("low_result", "high_result")
        )
        return HatNumber(data["low"], data.get("high"), low, high, game=game, **notes)
    wins, losses = (tuple(from_json(each, folder) for each in data[name]) for name in LISTS)
    return Frontier(tuple(data["fewest"]), tuple(data["most"]), wins, losses, game=game, **notes)


def score_from_json(data: Mapping[str, Any], folder: Path) -> Score:
    """As the file claims it."""
    game = fields.game_from_json(data.get("game"))
    objective = read_objective(data, game)
    strategy, bound, certificate = (data.get(name) for name in ("strategy", "bound", "certificate"))
    step = None if certificate is None else read_refutation(certificate, folder)
    evidence = Evidence.NONE if bound is None else Evidence.SOLVER
    if step or (bound is not None and bound == proved_score(game, objective, None)):
        evidence = Evidence.CERTIFICATE
    return Score(
        game,
        objective.name,
        objective.weighted,
        strategy=None if strategy is None else read_strategy(game, strategy),
        bound_evidence=evidence,
        certificate=step,
        **notes_of(data, Score),
    )
