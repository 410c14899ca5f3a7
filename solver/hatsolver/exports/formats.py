"""The formats of `export`, and the suffixes that stand for them."""

from pathlib import Path

from hatmodels.errors import InputError, quoted
from hatsolver.files.text import StrPath

FORMATS = ("csv", "markdown", "latex", "python", "lean", "svg", "dimacs", "drat", "lrat")
GAME_FORMATS = ("svg", "dimacs")
PROOF_FORMATS = ("dimacs", "drat", "lrat")
_SHORT = {"md": "markdown", "tex": "latex", "py": "python", "cnf": "dimacs"}


def choose_format(given: str | None, output: StrPath | None) -> str:
    if given is None and output is None:
        return "markdown"
    word = (Path(output or "").suffix if given is None else given).strip(" .").lower()
    if (form := _SHORT.get(word, word)) in FORMATS:
        return form
    fault = f"there is no format {quoted(word)}"
    if given is None:
        fault = f"the name {quoted(str(output))} does not tell the format"
    raise InputError(f"{fault}; --format takes {', '.join(FORMATS)}")
