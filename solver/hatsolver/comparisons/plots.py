"""Pictures of comparisons, a row for each game. matplotlib is loaded only to draw."""

import warnings
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from hatmodels.answers.verdicts import Evidence
from hatmodels.errors import InputError
from hatmodels.words import one_line
from hatsolver.comparisons.comparison import Comparison, Entrant, Run
from hatsolver.files.text import StrPath
from hatsolver.files.writing import replacing
from hatsolver.wording.games import describe_game

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_GAMES = 100

# Okabe and Ito's palette, which color-blind readers can tell apart.
_COLORS = {
    "cpsat": "#0072B2",
    "default": "#56B4E9",
    "hill-climb": "#D55E00",
    "local-search": "#009E73",
    "random": "#CC79A7",
}
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,  # a name with dollar signs is text
    "text.usetex": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": "medium",
    "legend.frameon": False,
    "legend.fontsize": "small",
}
_MOST_RESTARTS_SHOWN = 200
_LONGEST_TITLE = 110


def ensure_drawable(path: StrPath, games: int = 1) -> None:
    """Fail now, before the runs, if their picture could not be made."""
    if Path(path).suffix.lower() not in (".png", ".svg"):
        raise InputError(f"cannot plot to {path}: the name must end in .png or .svg")
    if games > MAX_GAMES:
        raise InputError(f"one plot holds at most {MAX_GAMES} games, not {games}")
    if find_spec("matplotlib") is None:
        raise InputError('--plot needs matplotlib: install it with pip install ".[plot]"')


def draw(comparisons: Sequence[tuple[str, Comparison]], path: StrPath) -> None:
    """Write a PNG or SVG file, with a row of two plots for each named comparison."""
    import matplotlib.style
    from matplotlib.figure import Figure

    if Path(path).exists() and not all(comparison.methods for _, comparison in comparisons):
        return  # an empty plot must not replace an older one
    with matplotlib.style.context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(11, 4.4 * len(comparisons)), layout="constrained")
        rows = figure.subfigures(len(comparisons), squeeze=False)
        for (row,), (name, comparison) in zip(rows, comparisons, strict=True):
            title = ": ".join(filter(None, [name[:40], describe_game(comparison.game)]))
            row.suptitle(one_line(title)[:_LONGEST_TITLE], fontweight="bold")
            _plot_scores(row.add_subplot(1, 2, 1), comparison)
            _plot_solved(row.add_subplot(1, 2, 2), comparison)
        with replacing(path) as file:
            figure.savefig(file, format=Path(path).suffix[1:].lower(), dpi=120)


def _plot_scores(axes: "Axes", comparison: Comparison) -> None:
    from matplotlib.ticker import MaxNLocator

    axes.set(title="Score against steps, in each method's median run")
    axes.set(xlabel="steps", ylabel="deals won")
    traced = [method for method in comparison.methods if any(run.trace for run in method.runs)]
    if not (shown := {method.name: _median_run(method) for method in traced}):
        return
    for name, run in shown.items():
        steps, scores = zip(*run.trace, (run.steps or 0, run.trace[-1][1]), strict=True)
        label = name if name == "hill-climb" else f"{name}, best so far"
        axes.step(steps, scores, where="post", color=_COLORS[name], label=label, lw=1.3)
        if run.solved:
            axes.plot(steps[-1], scores[-1], "o", color=_COLORS[name], zorder=3)
    if climb := shown.get("hill-climb"):
        for number, step in enumerate(climb.restarts[:_MOST_RESTARTS_SHOWN]):
            label = "" if number else "hill-climb restarts"
            axes.axvline(step, color="0.65", linestyle=":", lw=0.8, label=label, zorder=0)
        # Random tables run to the step limit, which would squeeze a short climb out of sight.
        last = max(run.steps or 0 for name, run in shown.items() if name != "random")
        axes.set_xlim(-0.02 * max(last, 10), 1.04 * max(last, 10))
    best, mean = comparison.best, comparison.facts.random_mean
    if best.bound is not None:
        basis = "proved" if best.bound_evidence is Evidence.CERTIFICATE else "CP-SAT's"
        label = f"{basis} {'bound' if comparison.optimum is None else 'optimum'}: {best.bound:,}"
        axes.axhline(best.bound, color="black", linestyle="--", lw=1, label=label, zorder=2.5)
    if best.deal_count is not None and best.deal_count != best.bound:
        label = f"all deals: {best.deal_count:,}"
        axes.axhline(best.deal_count, color="0.75", lw=1, label=label, zorder=1)
        axes.set_ylim(top=best.deal_count + 0.04 * (best.deal_count - axes.get_ylim()[0]))
    if mean is not None:
        label = f"random mean: {float(mean):,.1f}".removesuffix(".0")
        axes.axhline(float(mean), color="0.4", linestyle="-.", lw=1, label=label, zorder=1)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    _legend(axes)


def _median_run(method: Entrant) -> Run:
    runs = [run for run in method.runs if run.trace]
    return sorted(runs, key=lambda run: (-(run.score or 0), run.steps or 0))[len(runs) // 2]


def _plot_solved(axes: "Axes", comparison: Comparison) -> None:
    from matplotlib.ticker import NullFormatter, PercentFormatter

    axes.set(title="Share of runs solved against time", xlabel="seconds", ylabel="runs solved")
    if not comparison.methods:
        return
    times = [run.seconds for method in comparison.methods for run in method.runs]
    first, last = min(times) / 2, 1.3 * max(*times, comparison.run_limit, 10 * min(times))
    for rank, method in enumerate(comparison.methods):
        solved = sorted(run.seconds for run in method.runs if run.solved)
        shares = [count / len(method.runs) for count in (*range(len(solved) + 1), len(solved))]
        label = f"{method.name}: {method.successes} of {len(method.runs)}"
        color, width = _COLORS[method.name], 4 - 0.7 * rank  # so that lines which coincide all show
        axes.step([first, *solved, last], shares, where="post", color=color, lw=width, label=label)
    axes.set(xscale="log", xlim=(first, last), ylim=(-0.04, 1.04))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    _legend(axes)


def _legend(axes: "Axes") -> None:
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17), ncols=3, columnspacing=1.2)
