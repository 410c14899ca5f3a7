"""An exact solver for hat guessing games.

The names in `__all__` are the public interface. Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hatmodels.showing import Drawn, Form

if TYPE_CHECKING:
    from hatmodels.answers.verdicts import Verdict as Verdict
    from hatmodels.errors import InputError as InputError
    from hatmodels.errors import InternalError as InternalError
    from hatmodels.games.game import Game as Game
    from hatsolver import build as build
    from hatsolver.answers.frontier import Frontier as Frontier
    from hatsolver.answers.result import HatNumber as HatNumber
    from hatsolver.answers.result import Result as Result
    from hatsolver.answers.score import Score as Score
    from hatsolver.answers.strategy import Strategy as Strategy
    from hatsolver.api.batch import batch as batch
    from hatsolver.api.census import census as census
    from hatsolver.api.compare import compare as compare
    from hatsolver.api.deduce import deduce as deduce
    from hatsolver.api.export import export as export
    from hatsolver.api.load import load as load
    from hatsolver.api.maximal import maximal as maximal
    from hatsolver.api.number import number as number
    from hatsolver.api.optimize import optimize as optimize
    from hatsolver.api.play import play as play
    from hatsolver.api.save import save as save
    from hatsolver.api.solve import solve as solve
    from hatsolver.api.split import split as split
    from hatsolver.api.verify import verify as verify
    from hatsolver.batches.outcome import Outcome as Outcome
    from hatsolver.comparisons.comparison import Comparison as Comparison

# Each name is loaded on first use, so that the command starts quickly. A function's module is
# named like it, in `api`.
_MODULE_OF = {
    "Comparison": "hatsolver.comparisons.comparison",
    "Frontier": "hatsolver.answers.frontier",
    "Game": "hatmodels.games.game",
    "HatNumber": "hatsolver.answers.result",
    "InputError": "hatmodels.errors",
    "InternalError": "hatmodels.errors",
    "Outcome": "hatsolver.batches.outcome",
    "Result": "hatsolver.answers.result",
    "Score": "hatsolver.answers.score",
    "Strategy": "hatsolver.answers.strategy",
    "Verdict": "hatmodels.answers.verdicts",
}
COMMANDS = "solve number census verify optimize compare batch split export deduce play".split()  # noqa: SIM905
_FUNCTIONS = [*COMMANDS, "load", "maximal", "save"]


def __getattr__(name: str) -> object:
    if name not in __dir__():
        raise AttributeError(f"module 'hatsolver' has no attribute {name!r}")
    if name == "build":
        return import_module("hatsolver.build")
    return getattr(import_module(_MODULE_OF.get(name, f"hatsolver.api.{name}")), name)


def __dir__() -> list[str]:
    return sorted([*_MODULE_OF, *_FUNCTIONS, "build"])


if not TYPE_CHECKING:  # a type checker goes by the imports above
    __all__ = __dir__()


def _shown(form: Form, thing: Any) -> str:
    from hatsolver.api.showing import as_html, as_text

    return as_html(thing) if form == "html" else as_text(thing)


Drawn.shown = _shown
