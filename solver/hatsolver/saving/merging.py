"""The stronger of two saved answers to one question, or the best parts of both.

This goes by what they claim, and checks nothing. A malformed field raises InputError.
"""

import json
import math
from collections.abc import Collection, Mapping
from itertools import permutations
from operator import le
from typing import Any

from hatmodels import fields
from hatmodels.answers.verdicts import Evidence, Verdict
from hatmodels.games.game import Game
from hatsolver.answers.ranges import LISTS, is_within, undecided
from hatsolver.certificates.kinds import Kind, kind_of
from hatsolver.certificates.score_claims import read_objective

Claimed = Mapping[str, Any]
Strength = tuple[Any, ...]  # a value for each respect in which a claim can be stronger

_NOTHING, _OBSTRUCTION, _SOLVERS_WORD, _THEOREM, _CERTIFICATE = range(5)


def question(data: Claimed, game: Game | None = None) -> str:
    """Equal for answers to one question. `game` serves an answer that has no result to name it."""
    kind = kind_of(data)
    if game is None:
        results = [data, data.get("low_result"), data.get("high_result")]
        results += [each for name in LISTS for each in _listed(data, name)]
        games = (fields.mapping(each, "a result").get("game") for each in results if each)
        game = fields.game_from_json(next(filter(None, games), None))
    if kind in (Kind.NUMBER, Kind.FRONTIER):
        game = game.replace(colors=game.size)
    asked = [kind.value, fields.game_to_json(game), data.get("fewest"), data.get("most")]
    if kind is Kind.SCORE:
        objective = read_objective(data, game)
        asked += [objective.worst, objective.weighs(game)]
    return json.dumps(asked)


def stronger(earlier: Claimed, new: Claimed) -> Claimed:
    """`new` unless the earlier answer adds something, and `earlier` if the new one adds nothing."""
    kind = kind_of(new)
    if kind is Kind.FRONTIER:
        return _longer_lists(earlier, new)
    old, own = _parts(earlier, kind), _parts(new, kind)
    # A part gives way only to one that is in no respect weaker.
    kept = [names for names in old if not all(map(le, old[names], own[names]))]
    if not kept:
        return new
    if all(names in kept or old[names] == own[names] for names in old):
        return earlier
    both = {**new, **{name: earlier.get(name) for names in kept for name in names.split()}}
    if kind is Kind.NUMBER:
        return _with_reason(both, both["low"] == both["high"])
    certified = both["bound_evidence"] == Evidence.CERTIFICATE
    both["optimal"] = certified and both["won"] == both["bound"]
    return _with_reason(both, both["optimal"])


def _parts(data: Claimed, kind: Kind) -> dict[str, Strength]:
    """The parts of an answer that hold by themselves: their fields, and how strong they are."""
    if kind is Kind.RESULT:
        return {"verdict": (_evidence(data),)}
    if kind is Kind.NUMBER:
        # A cited theorem that says more is worth a certificate. A solver's word is not.
        evidence = _evidence(data.get("high_result"))
        high = evidence > _SOLVERS_WORD, (_figure(data, "high", -1), evidence)
        return {"low low_result": (_figure(data, "low", 1),), "high high_result": high}
    sign = -1 if data.get("objective") == "worst" else 1
    # The trivial bound has no certificate to give up.
    bound = bool(data.get("certificate")), _figure(data, "bound", -sign)
    return {
        "won fraction method strategy": (_figure(data, "won", sign),),
        "bound bound_evidence bound_method certificate": bound,
    }


def _evidence(result: object) -> int:
    data = fields.mapping(result or {}, "a result")
    if data.get("strategy") or data.get("refutation"):
        return _THEOREM if data.get("evidence") == Evidence.THEOREM else _CERTIFICATE
    if data.get("verdict") == Verdict.LOSE:
        return _SOLVERS_WORD
    return _OBSTRUCTION if data.get("obstruction") else _NOTHING


def _figure(data: Claimed, name: str, sign: int) -> float:
    """Times the sign, so that greater is stronger. A figure that is not known is the weakest."""
    return -math.inf if data.get(name) is None else sign * fields.integer(data[name], name)


def extremes(vectors: Collection[tuple[int, ...]], verdict: Verdict) -> list[tuple[int, ...]]:
    """Of the color vectors that have this verdict, those that follow from no other, in order."""
    way = 1 if verdict is Verdict.WIN else -1
    implied = {pair[::way][0] for pair in permutations(vectors, 2) if is_within(*pair)}
    return sorted(set(vectors) - implied)


def _longer_lists(earlier: Claimed, new: Claimed) -> Claimed:
    """The results of both that follow from no other. Of two for one vector, the stronger."""
    both, decided = dict(new), []
    for name, verdict in LISTS.items():
        results = sorted([*_listed(earlier, name), *_listed(new, name)], key=_evidence)
        by_colors = {fields.game_from_json(each.get("game")).colors: each for each in results}
        kept = extremes(by_colors, verdict)
        both[name] = [by_colors[colors] for colors in kept]
        decided += [(colors, verdict) for colors in kept]
    for answer in (new, earlier):
        if all(both[name] == answer.get(name) for name in LISTS):
            return answer
    both["complete"] = not undecided(new["fewest"], new["most"], decided).any()
    return _with_reason(both, both["complete"])


def _listed(data: Claimed, name: str) -> list[Claimed]:
    return [fields.mapping(each, name) for each in fields.sequence(data.get(name, ()), name)]


def _with_reason(both: Claimed, settled: bool) -> Claimed:
    """Two open answers may settle the question between them."""
    return {name: value for name, value in both.items() if not (settled and name == "reason")}
