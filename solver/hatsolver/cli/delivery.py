"""Waiting for an answer, saving it and printing it."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import typer

import hatsolver
from hatmodels.answers.verdicts import Verdict
from hatsolver.answers.frontier import Frontier
from hatsolver.answers.interruption import Interrupted
from hatsolver.answers.result import HatNumber, Result
from hatsolver.cli.lines import show
from hatsolver.cli.printing.progress import ProgressLine
from hatsolver.cli.signals import interruptions
from hatsolver.cli.status import ExitStatus
from hatsolver.saving.results import Answer, to_json


def deliver(
    search: Callable[[], Answer],
    name: str,
    save: Path | None,
    as_json: bool,
    as_formulas: bool = False,
) -> NoReturn:
    """Save first, in case nobody reads the output, and print even if saving fails."""
    status = None
    try:
        with ProgressLine():
            answer = search()
    except Interrupted as interruption:
        answer, status = interruption.answer, ExitStatus.INTERRUPTED
    with interruptions.held():
        try:
            if save:
                hatsolver.save(answer, save)
        finally:
            if as_json:
                print(json.dumps(to_json(answer)))
            else:
                from hatsolver.wording.answers import answer_lines

                show(answer_lines(answer, as_formulas), name)
                if not _is_settled(answer):
                    from hatsolver.small_graphs.wording import hint_lines

                    show(hint_lines(answer))
    raise typer.Exit(
        status or (ExitStatus.ANSWERED if _is_settled(answer) else ExitStatus.UNDECIDED)
    )


def _is_settled(answer: Answer) -> bool:
    if isinstance(answer, Frontier):
        return answer.complete
    if isinstance(answer, Result):
        return answer.verdict is not Verdict.UNKNOWN
    return answer.exact if isinstance(answer, HatNumber) else answer.optimal
