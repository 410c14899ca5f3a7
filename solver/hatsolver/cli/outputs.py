"""Before any command starts: can its files be written, and would they destroy nothing?"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hatmodels.errors import InputError
from hatsolver.files.writing import ensure_writable, is_stream

# The parameters of the commands, by their names.
_WRITTEN = ("save", "output", "plot")
_READ = ("name", "names", "file", "puzzle", "fix")


def check_outputs(given: Mapping[str, Any]) -> None:
    inputs = list(Path(given["store"]).glob("index.sqlite*")) if given.get("store") else []
    for value in filter(None, map(given.get, _READ)):
        inputs += value if isinstance(value, list | tuple) else [value]
    outputs = [Path(given[key]) for key in _WRITTEN if given.get(key) not in (None, "-")]
    for output in outputs:
        ensure_writable(output, inputs)
    files = [output.resolve() for output in outputs if not is_stream(output)]
    if len(set(files)) < len(files):
        raise InputError(f"cannot write {outputs[0]}: two options name it")
