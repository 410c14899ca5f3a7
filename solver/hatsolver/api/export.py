"""`export`: a result or a game in the format of another program."""

import os
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any, BinaryIO, overload

from hatmodels.errors import InputError, quoted
from hatmodels.games.game import Game
from hatsolver.answers.result import HatNumber, Result
from hatsolver.answers.score import Score
from hatsolver.exports.dispatch import pieces
from hatsolver.exports.family import Family, is_family, read_family
from hatsolver.exports.formats import choose_format
from hatsolver.exports.saved import Saved
from hatsolver.files.syntax import parse_json
from hatsolver.files.text import StrPath, read_text
from hatsolver.files.writing import ensure_writable, is_stream, replacing
from hatsolver.saving import results
from hatsolver.saving.refutations import held

Exportable = Game | Result | HatNumber | Score | StrPath | Mapping[str, Any] | Saved | Family


@overload
def export(
    source: Exportable, *, format: str | None = None, step: str | None = None, native: bool = False
) -> str: ...
@overload
def export(
    source: Exportable,
    output: StrPath | BinaryIO,
    *,
    format: str | None = None,
    step: str | None = None,
    native: bool = False,
) -> None: ...
def export(
    source: Exportable,
    output: StrPath | BinaryIO | None = None,
    *,
    format: str | None = None,
    step: str | None = None,
    native: bool = False,
) -> str | None:
    """Write a result or a game in another format. What is written has passed its check.

    Args:
        source: A result, its JSON object or its file; or a Game. For Markdown, LaTeX and Lean,
            also a store or the JSON Lines of a batch.
        output: A file's name, or a binary file that is open for writing. If a paper rests on a SAT
            proof that no file holds yet, that certificate is saved beside it.
        format: For a strategy, "csv", "markdown", "latex" or "python". For a game, "svg" or
            "dimacs". For a clausal step of a refutation, "dimacs", and for its proof "drat" or
            "lrat". For a win, a loss or a hat number, "lean". By default it follows from the
            output's suffix, or else is "markdown".
        step: Which clausal step, such as "1.2"; or "game" for the clauses of the game itself.
        native: Let a Lean proof use `native_decide` for long clausal proofs. It then trusts
            Lean's compiler too.

    Returns:
        The text, if there is no `output`.

    Raises:
        InputError: The source has nothing in this format or fails its check, or the output cannot
            be written.
        TooLargeError: The work would pass a limit, or Lean has no lemma for one of the steps.

    >>> export(Game("K2", colors=2), format="dimacs").splitlines()[-1]
    '9 0'
    """
    path = output if isinstance(output, str | os.PathLike) else None
    if path is not None and isinstance(source, str | os.PathLike):
        ensure_writable(path, [source])
    form, target = choose_format(format, path), None if path is None else Path(path)
    target = None if target and is_stream(target) else target
    text = pieces(_loaded(source), form, step, native, target)
    if output is None:
        return "".join(text)
    with (
        replacing(output) if isinstance(output, str | os.PathLike) else nullcontext(output) as file
    ):
        file.writelines(map(str.encode, text))
    return None


def _loaded(source: Exportable) -> Game | Saved | Family:
    if isinstance(source, Game | Saved | Family):
        return source
    if isinstance(source, Result | HatNumber | Score):
        return Saved(results.to_json(source, held), Path(), "the result")
    if isinstance(source, Mapping):
        return Saved(source, Path(), "the result")
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"expected a result, a Game or a file's name, not {quoted(source)}")
    name = os.fspath(source)
    text = None if Path(name).is_dir() else read_text(name)
    if text is None or is_family(text):
        return read_family(name, text)
    return Saved.of_file(parse_json(text, name), name)
