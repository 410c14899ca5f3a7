"""Finding a puzzle by name or path, and reading its TOML."""

import os
import re
from importlib.resources import files
from pathlib import Path

from hatmodels.errors import InputError, did_you_mean, faults_in, quoted
from hatsolver.files.syntax import parse_toml
from hatsolver.files.text import StrPath, read_text
from hatsolver.readers.field_values import refuse_swallowed_keys

CLASSIC = "three-hats"
BAGS = "bags"  # a script, since it asks about many puzzles

_SETTING = ("title", "players", "supply", "colors", "sees", "hats_each", "where", "story")
_LOOK = ("wears", "announcer", "behind_wall", "paints")
_KEYS = (*_SETTING, *_LOOK, "deal", "all_deals", "claims", "in_turn", "quietly", "rounds")
_MAX_CHARACTERS = 1_000_000
_EXAMPLES = files("hatsolver.deduction.examples")


def example_names() -> list[str]:
    found = (entry.name for entry in _EXAMPLES.iterdir())
    return sorted(name.removesuffix(".toml") for name in found if name.endswith(".toml"))


def read_fields(source: StrPath) -> dict[str, object]:
    """The fields of an example or a file. A name wins over a file: `./wall` is the file."""
    if isinstance(source, str):
        names = [*example_names(), BAGS]
        if source == BAGS:
            raise InputError(f"{BAGS!r} compares many puzzles; run 'hatsolver deduce {BAGS}' alone")
        if source in names:
            return _parse((_EXAMPLES / f"{source}.toml").read_text(encoding="utf-8"))
        if re.fullmatch(r"\w[\w -]{0,99}", source) and not Path(source).exists():
            hint = did_you_mean(source, names) or f"; the examples are {', '.join(names)}"
            raise InputError(f"there is no example or file called {quoted(source)}{hint}")
    text = read_text(source)
    with faults_in(os.fspath(source)):
        return _parse(text)


def _parse(text: str) -> dict[str, object]:
    if len(text) > _MAX_CHARACTERS:
        raise InputError(f"the file is longer than the limit of {_MAX_CHARACTERS:,} characters")
    fields: dict[str, object] = {}
    for written, value in parse_toml(text).items():
        key = re.sub("[- ]", "_", written.lower()).replace("colours", "colors")
        if key not in _KEYS:
            hint = did_you_mean(key, _KEYS) or f"; the keys are {', '.join(_KEYS)}"
            raise InputError(f"unknown key {quoted(written)}{hint}")
        if key in fields:
            raise InputError(f"the key {key!r} comes twice")
        refuse_swallowed_keys(key, value, set(_KEYS) - {"announcer"})  # a fair name for a player
        fields[key] = value
    return fields
