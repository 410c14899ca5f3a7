"""An argument as a list of steps, and as indented text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hatmodels.errors import faults_in
from hatsolver.deduction.arguing.stages import Imagined
from hatsolver.deduction.reading.fields import whole_number

_CUT = "[--depth 2 gives the cases]"
_DEEPEST = 100
_DEFAULT_LINES = 80


@dataclass(frozen=True, eq=False)
class ArgumentStep:
    """One sentence of an argument, and what a picture of it shows.

    Attributes:
        text: The sentence. A general fact begins with its number, by which later steps cite it.
        moment: The place in the history, from 0, of the statement or answers that it is about.
        hats: The deal that it imagines, or None if it is about the real one.
        answer: A player, and whether they would be sure in the imagined deal.
        crosses: The rows that it is the first to rule out.
        reasons: The cases that it sums up. They have no reasons of their own.
    """

    text: str
    moment: int | None = None
    hats: Imagined | None = None
    answer: tuple[int, bool] | None = None
    crosses: Iterable[int] = ()
    reasons: Sequence["ArgumentStep"] = ()


def read_depth(depth: object) -> int | None:
    with faults_in("the depth of explanations"):
        return None if depth is None else whole_number(depth, 1, _DEEPEST)


def outline(steps: Sequence[ArgumentStep], depth: int | None = None) -> str:
    """A line for each step, above its reasons. By default only a long argument omits those."""
    lines = [line for step in steps for line in (step.text, *(f"  {r.text}" for r in step.reasons))]
    if depth == 1 or (depth is None and len(lines) > _DEFAULT_LINES):
        lines = [f"{step.text} {_CUT}" if step.reasons else step.text for step in steps]
    return "\n".join(lines)
