"""What `hatsolver compare` prints."""

from collections.abc import Iterator
from fractions import Fraction

from hatmodels.words import big, counted, first_few
from hatsolver.comparisons.comparison import Comparison, Entrant, Facts, Spread
from hatsolver.wording.games import describe_game
from hatsolver.wording.layout import aligned, wrapped


def report_lines(name: str, comparison: Comparison) -> Iterator[str]:
    yield f"{name}: {describe_game(comparison.game)}"
    yield from aligned(_facts(comparison.facts))
    yield ""
    if comparison.methods:
        runs, steps = counted(comparison.runs, "run"), counted(comparison.step_limit, "step")
        limits = f"A run has {_seconds(comparison.run_limit)} s, and a heuristic {steps}."
        yield f"{runs} of each method, on one core. {limits}"
        heads = ("method", "verdict", "solved", "best", "median", "steps", "seconds")
        yield from aligned([heads, *map(_row, comparison.methods)])
        yield "Best and median are deals won. Steps and seconds are medians, with their quartiles."
    notes = [f"Left out: {method}: {why}." for method, why in comparison.left_out]
    if any(len(method.runs) < comparison.runs for method in comparison.methods):
        notes.append("The time limit came before the last runs.")
    yield from wrapped([*notes, "", comparison.conclusion])


def _facts(facts: Facts) -> list[tuple[str, str]]:
    unknown = "not worked out"
    rights = total = unknown
    if facts.right_per_player is not None:
        most = "" if facts.rights_are_exact else "at most "
        each = list(map(big, facts.right_per_player))
        rights = most + (f"{each[0]} each" if len(set(each)) == 1 else first_few(each, ", ..."))
        total = most + big(facts.right_total or 0)
    mean = unknown
    if (exact := facts.random_mean) is not None:
        shown = f" ({exact})" if exact.denominator > 1 and exact.numerator < 10**18 else ""
        mean = _figure(exact) + shown
    return [
        ("deals", unknown if facts.deal_count is None else big(facts.deal_count)),
        ("right guesses", rights),
        ("right guesses in all", total),
        ("a random strategy's mean", mean),
        ("the worst strategy", "not proved" if facts.worst is None else big(facts.worst)),
    ]


def _row(method: Entrant) -> tuple[str, ...]:
    return (
        method.name,
        method.verdict + " (solver)" * (method.evidence == "solver"),
        f"{method.successes}/{len(method.runs)}",
        _figure(method.best_score),
        _figure(method.median_score),
        _spread(method.steps, whole=True),
        _spread(method.seconds, whole=False),
    )


def _figure(value: Fraction | int | None) -> str:
    if value is None:
        return "-"
    if value.denominator == 1 or value > 10**12:
        return big(round(value))
    return f"{float(value):,.2f}".rstrip("0") if value >= 1 else f"{float(value):.3g}"


def _spread(spread: Spread | None, whole: bool) -> str:
    if spread is None:
        return "-"
    middle, first, third = (
        big(round(value)) if whole else _seconds(value)
        for value in (spread.median, spread.first_quartile, spread.third_quartile)
    )
    return middle if first == third else f"{middle} ({first}-{third})"


def _seconds(value: float) -> str:
    """Two significant digits, with no exponent."""
    return f"{float(f'{value:.2g}'):.6f}".rstrip("0").rstrip(".")
