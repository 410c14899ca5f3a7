"""A simpler certificate than the saved one, if a short search finds one that passes the check."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from hatmodels.answers.refutation import Proof, Step
from hatmodels.answers.verdicts import Evidence, Verdict
from hatmodels.errors import InputError, TooLargeError
from hatmodels.games.game import Game
from hatsolver.answers.result import HatNumber, Result
from hatsolver.answers.strategy import Strategy
from hatsolver.check.refutations import check_loss, evidence_of
from hatsolver.check.rejection import Rejected
from hatsolver.check.step import LossStep
from hatsolver.check.windows.old_steps import UnaryWindow
from hatsolver.check.windows.window import Window
from hatsolver.exports.saved import Claim
from hatsolver.files.writing import write_text
from hatsolver.methods.sat.cadical import Cadical
from hatsolver.saving.refutations import beside
from hatsolver.saving.results import to_json
from hatsolver.scheduling.context import Context
from hatsolver.scheduling.queue import finish
from hatsolver.scheduling.searches import Loss
from hatsolver.search.deciding import decide
from hatsolver.search.table import SEARCHES

_GREATEST = (1, 2, 3, 4, 6, 8, 12, 20, 50)  # of a window's costs or multipliers, to try in turn
_MOST_CLAUSES, _MOST_CONFLICTS = 100_000, 10_000  # for each try


def simplified(claim: Claim, file: Path | None, output: Path | None) -> tuple[Claim, Path | None]:
    """The same claim with the simplest certificate that a reader can be given, and its file.

    SAT proofs that no `file` holds yet are saved beside the `output`. Without one, none are made.
    """
    if claim.loss is None:
        return claim, file
    game, step = _, given = claim.loss
    with suppress(Rejected, InputError, TooLargeError):
        simpler = _simplest(game, given, may_solve=output is not None)
        if simpler != given and (output or not simpler.proofs()):
            check_loss(game, simpler)
            step = simpler
    claim = replace(claim, loss=(game, step))
    if output is None or not step.proofs() or (step is given and file):
        return claim, file
    loss = Result(game, Verdict.LOSE, evidence_of(step), refutation=step)
    win = None
    if strategy := claim.win:
        win = Result(strategy.game, Verdict.WIN, Evidence.CERTIFICATE, strategy=Strategy(strategy))
    answer = HatNumber(claim.low, claim.high, win, loss) if claim.any_colors else loss
    content = json.dumps(to_json(answer, beside(output)))
    file = output.with_name(f"{output.stem}.{sha256(content.encode()).hexdigest()[:12]}.json")
    write_text(file, content)
    return claim, file


def _simplest(game: Game, step: Step, may_solve: bool) -> Step:
    """By the rules that take no search, if they need fewer steps or spare a SAT proof."""
    assert isinstance(step, LossStep)
    found = finish(decide(game, Context(without=frozenset({*SEARCHES, "theorem"}))))
    if isinstance(found, Loss) and (quick := found.refutation) and _length(quick) < _length(step):
        return quick
    if isinstance(step, Window | UnaryWindow) and may_solve:
        window = step.translated(game) if isinstance(step, UnaryWindow) else step
        proved = (_proved(game, each) for each in _with_smaller_numbers(window))
        return next(filter(None, proved), step)
    if games := step.games_left(game):
        # A part that shows more than one lost deal may be needed for that.
        parts = (
            _simplest(other, part, may_solve) if not part.details.get("hidden") else part
            for other, part in zip(games, step.parts, strict=True)
        )
        return replace(step, parts=tuple(parts))
    return step


def _length(step: Step) -> tuple[bool, int]:
    return bool(step.proofs()), sum(1 for _ in step.walk())


def _with_smaller_numbers(step: Window) -> Iterator[Window]:
    """The step's multipliers or else its costs, scaled down and rounded."""
    amounts = [each.amount for each in step.multipliers] or [each.costs[-1] for each in step.lines]
    greatest = max(amounts, default=0)
    for ratio in (Fraction(top, greatest) for top in _GREATEST if top < greatest):
        if step.multipliers:
            scaled = (replace(own, amount=round(own.amount * ratio)) for own in step.multipliers)
            yield replace(
                step,
                multipliers=tuple(own for own in scaled if own.amount),
                penalty=step.penalty and round(step.penalty * ratio),
                unit=max(round(step.unit * ratio), 1),
            )
        else:
            costs = ((own, tuple(round(cost * ratio) for cost in own.costs)) for own in step.lines)
            lines = tuple(replace(own, costs=rounded) for own, rounded in costs if rounded[-1])
            yield replace(step, lines=lines)


def _proved(game: Game, step: Window) -> Window | None:
    """With a new SAT proof, if there is a short one."""
    with suppress(Rejected, TooLargeError):
        if not step.needs_window(game):
            return replace(step, proof=None)
        if len(clauses := step.clauses(game)) <= _MOST_CLAUSES:
            with Cadical(clauses, prove=True) as solver, TemporaryDirectory() as folder:
                if solver.step(_MOST_CONFLICTS) is False:
                    with solver.proof(Path(folder)).open() as proof:
                        return replace(step, proof=Proof(proof.read()))
    return None
