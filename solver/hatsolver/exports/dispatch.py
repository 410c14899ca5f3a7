"""Which writer a source and a format go to."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from hatmodels.errors import InputError, faults_in
from hatmodels.games.game import Game
from hatsolver.answers.strategy import Strategy
from hatsolver.certificates.kinds import Kind, kind_of
from hatsolver.exports import clauses
from hatsolver.exports.documents import as_markdown
from hatsolver.exports.family import Family
from hatsolver.exports.formats import GAME_FORMATS, PROOF_FORMATS
from hatsolver.exports.saved import Claim, Saved, checking
from hatsolver.exports.script import script
from hatsolver.exports.svg import as_svg
from hatsolver.exports.tables import as_csv


def pieces(
    source: Game | Saved | Family, form: str, step: str | None, native: bool, output: Path | None
) -> Iterator[str]:
    """The text, a little at a time. Whatever is wrong is raised before the first piece.

    A paper may put its certificate beside the `output`, if that is a file.
    """
    if step is not None and form not in PROOF_FORMATS:
        raise InputError(f"--step picks clauses or their proof; it does not go with {form}")
    if native and form != "lean":
        raise InputError(f"--native is for Lean proofs; it does not go with {form}")
    if isinstance(source, Game):
        if form not in GAME_FORMATS or step not in (None, "game"):
            raise InputError(
                f"a game alone exports as svg or dimacs. For {form if step is None else 'a step'}, "
                "solve it first: hatsolver solve GAME --save FILE, then hatsolver export FILE"
            )
        return as_svg(source) if form == "svg" else clauses.game_as_dimacs(source)
    with faults_in(source.name):
        claims = source.members if isinstance(source, Family) else [_needed(source, form, step)]
        if form == "lean":
            from hatsolver.exports.lean.document import document

            text = iter([document(*claims, native=native)])
        elif form in ("markdown", "latex"):
            text = _as_paper(source, claims, form, output)
        elif claims[1:]:
            raise InputError(f"a family of results exports as markdown, latex or lean, not {form}")
        elif form in PROOF_FORMATS:
            text = _of_refutation(claims[0], form, step)
        else:
            text = as_svg(claims[0].game) if form == "svg" else _of_strategy(claims[0], form)
        return chain([next(text)], text)


def _needed(saved: Saved, form: str, step: str | None) -> Claim:
    """The part that a format takes. A clausal step is checked once it is picked."""
    if kind_of(saved.data) is Kind.FRONTIER:
        raise InputError("a list of maximal games has no export; solve and save one of them")
    if form == "svg":
        return Claim(saved.end("low_result").game)
    if form in PROOF_FORMATS:
        return Claim(saved.end("high_result").game, loss=None if step == "game" else saved.loss())
    if form == "python" and kind_of(saved.data) is Kind.SCORE:  # which must then be a win
        saved = replace(saved, data={name: saved.data.get(name) for name in ("game", "strategy")})
    if claim := (saved.end("low_result") if form in ("csv", "python") else saved).checked():
        return claim
    raise InputError("it claims no verdict, so there is nothing to prove; try svg or dimacs")


def _as_paper(
    source: Saved | Family, claims: list[Claim], form: str, output: Path | None
) -> Iterator[str]:
    from hatsolver.exports.latex import as_latex
    from hatsolver.exports.paper.theorems import of_family, of_result

    if isinstance(source, Family) and claims[1:]:
        blocks = of_family(source)
    else:
        blocks = of_result(claims[0], source.file, output)
    return as_latex(blocks) if form == "latex" else as_markdown(blocks)


def _of_strategy(claim: Claim, form: str) -> Iterator[str]:
    if claim.win is None:
        raise InputError(
            "there is no strategy to export; "
            "without one, --format takes svg and dimacs, and for a proof drat and lrat"
        )
    return script(claim.win) if form == "python" else as_csv(Strategy(claim.win))


def _of_refutation(claim: Claim, form: str, step: str | None) -> Iterator[str]:
    with checking("the refutation"):
        listed = clauses.clausal_steps(*claim.loss) if claim.loss and step != "game" else ()
        steps = {found.number: found for found in listed}
    if form == "dimacs" and not steps and step in (None, "game"):
        return clauses.game_as_dimacs(claim.loss[0] if claim.loss else claim.game)
    if not steps:
        raise InputError(
            "there is no clausal proof to export; for a game that loses, "
            "'hatsolver solve GAME --engine sat --save FILE' makes one"
        )
    number = next(iter(steps)) if step is None and len(steps) == 1 else str(step)
    if number not in steps:
        raise InputError(f"pick a clausal step with --step; there are {', '.join(steps)[:200]}")
    found = steps[number]
    if form == "dimacs":
        return clauses.step_as_dimacs(found)
    return (clauses.as_drat if form == "drat" else clauses.as_lrat)(found, found.checked_proof())
