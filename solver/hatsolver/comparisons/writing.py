"""Comparisons as JSON and as CSV. docs/scores.md has the fields."""

import csv
import io
from fractions import Fraction
from itertools import product
from typing import Any

from hatmodels import fields
from hatmodels.words import one_line
from hatsolver.comparisons.comparison import Comparison, Entrant
from hatsolver.files.spreadsheets import safe_cell

COMPARISON_FORMAT = "hatsolver-comparison/1"

_FACTS = "deal_count right_per_player right_total rights_are_exact random_mean worst"
_SPREAD = ("median", "first_quartile", "third_quartile", "low", "high")
_COLUMNS = (
    *("game", "method", "verdict", "evidence", "runs", "successes", "best_score", "median_score"),
    *(f"{figure}_{measure}" for measure in ("steps", "seconds") for figure in _SPREAD),
    *("deal_count", "random_mean", "worst", "bound", "bound_evidence", "left_out"),
)


def comparison_to_json(name: str, comparison: Comparison) -> dict[str, Any]:
    facts, mean = _saved(comparison.facts, _FACTS), comparison.facts.random_mean
    return {
        "format": COMPARISON_FORMAT,
        "input": name,
        "game": fields.game_to_json(comparison.game),
        "facts": facts | {"random_mean_exact": None if mean is None else str(mean)},
        "budget": _saved(comparison, "runs run_limit step_limit"),
        "methods": list(map(_method_to_json, comparison.methods)),
        "left_out": dict(comparison.left_out),
        "best": _saved(comparison.best, "won bound bound_evidence"),
        **_saved(comparison, "conclusion seconds"),
    }


def comparison_to_csv(name: str, comparison: Comparison, header: bool = True) -> str:
    """A row for each method."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, extrasaction="ignore")
    if header:
        writer.writeheader()
    data = comparison_to_json(name, comparison)
    shared = {"game": safe_cell(one_line(name)), **data["facts"], **data["best"]}
    writer.writerows(shared | method for method in data["methods"])
    writer.writerows(shared | {"method": m, "left_out": why} for m, why in comparison.left_out)
    return text.getvalue()


def _method_to_json(method: Entrant) -> dict[str, Any]:
    data = {"method": method.name, "runs": len(method.runs)}
    data |= _saved(method, "exact verdict evidence successes best_score median_score step")
    for measure, figure in product(("steps", "seconds"), _SPREAD):
        spread = getattr(method, measure)
        data[f"{figure}_{measure}"] = spread and _plain(getattr(spread, figure))
    runs = [_saved(run, "seed verdict score steps seconds") for run in method.runs]
    return data | {"each_run": runs}


def _saved(thing: object, attributes: str) -> dict[str, Any]:
    return {name: _plain(getattr(thing, name)) for name in attributes.split()}


def _plain(value: object) -> object:
    """A fraction becomes an integer if it is whole, or too large for a float to be any closer."""
    if isinstance(value, Fraction):
        return round(value) if value.denominator == 1 or value > 1 << 53 else float(value)
    return round(value, 6) if isinstance(value, float) else value
