"""What every reader of TOML and of JSON has in common."""

import json
import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from hatmodels import fields
from hatmodels.errors import InputError, TooLargeError, quoted
from hatmodels.graphs.graph import check_size
from hatmodels.limits import MAX_NESTING
from hatsolver.files.text import StrPath, read_text

# tomllib takes quadratic time on a key such as a.a.a.a, and huge numbers do not print.
_OUTSIZED = {
    f"keys are nested more than {MAX_NESTING} deep": rf"\.(?: *+[\w\"'-]++ *+\.){{{MAX_NESTING}}}",
    "a number has too many digits": r"(?<!\w)[0-9][0-9a-fA-Fxo_]{200}",
}
_BEGINS_LIST = re.compile(r"^([^=\n]{1,200})= *\[|\[([^][,\n]{1,200}),", re.M)
_MAX_DEPTH = 4 * MAX_NESTING  # a step of a construction takes three levels of JSON


def read_json(path: StrPath) -> Mapping[str, Any]:
    """The JSON object in a file, as `parse_json` reads it."""
    return parse_json(read_text(path), path)


def parse_json(text: str, path: StrPath, first_line: int = 1) -> Mapping[str, Any]:
    """One JSON object. Raises InputError, naming `path`, if it is malformed or repeats a key."""
    try:
        data = json.loads(text, object_pairs_hook=without_repeats)
        _refuse_deep_nesting([data])
    except MemoryError:
        raise TooLargeError(f"{path} does not fit in memory") from None
    except json.JSONDecodeError as error:
        place = f"{path}, line {first_line + error.lineno - 1}, column {error.colno}"
        raise InputError(f"{place}: not valid JSON: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: {json_fault(error)}") from None
    return fields.mapping(data, f"the content of {path}")


def json_fault(error: ValueError | RecursionError) -> str:
    """What a decoder of JSON raised, in words."""
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg} at column {error.colno}"
    if isinstance(error, RecursionError):
        return "the JSON is nested too deeply"
    return str(error) if isinstance(error, InputError) else "the JSON has a number that is too long"


def _refuse_deep_nesting(items: Collection[object], depth: int = 0) -> None:
    """What json can just read may still be too deep to quote in a message."""
    if depth >= _MAX_DEPTH:
        raise RecursionError
    for item in () if {list, dict}.isdisjoint(map(type, items)) else items:
        if isinstance(item, list | dict):
            _refuse_deep_nesting(item.values() if isinstance(item, dict) else item, depth + 1)


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An `object_pairs_hook`. Programs differ on which value of a repeated key counts."""
    if len(data := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"the key {quoted(key)} comes twice in one object")
    return data


def parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    _refuse_outsized(text)
    try:
        return tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " "))
    except RecursionError:
        raise InputError(f"brackets are nested more than {MAX_NESTING} deep") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"not valid TOML: {_with_its_line(str(error), text)}") from None


def _with_its_line(complaint: str, text: str) -> str:
    where = re.search(r"\(at line ([0-9]+), column [0-9]+\)$", complaint)
    if not where:
        return complaint[:200]
    line = text.split("\n")[int(where[1]) - 1].strip()
    # A key without quotes may have only the letters a to z, digits, "_" and "-".
    if not line.isascii() or re.search(r"\w \w.*[]=]", line):
        advice = 'use straight quotes (") around texts, and around keys with accents or spaces'
        return f"{complaint[-200:]} in {quoted(line)}; {advice}"
    return f"{complaint[-200:]} in {quoted(line)}"


def _refuse_outsized(text: str) -> None:
    """What would take tomllib many seconds to read."""
    for fault, pattern in _OUTSIZED.items():
        if found := re.search(pattern, text):
            line = text.count("\n", 0, found.start()) + 1
            raise InputError(f"line {line}: {fault}")
    names = set()
    for found in _BEGINS_LIST.finditer(text):
        names.add(found[1] or found[2])
        check_size(len(names) // 4)  # a name may be spelt in a few ways
