"""A puzzle and the questions about it, from a file with options on top."""

import os
from collections.abc import Mapping

from hatmodels.errors import faults_in
from hatsolver.deduction.puzzle import Puzzle
from hatsolver.deduction.reading.fields import build_puzzle, sentences
from hatsolver.deduction.reading.puzzle_file import CLASSIC, read_fields
from hatsolver.deduction.reading.sight import players_implied
from hatsolver.files.text import StrPath

_QUESTIONS = ("deal", "all_deals", "claims")
_CHANGES_OF_SETTING = ("players", "supply", "colors", "sees", "hats_each", "where", "say")


def read_request(source: StrPath | None, options: Mapping[str, object]) -> Puzzle:
    """Options that are not None replace the file's fields, and `say` continues its story.

    The file's own questions are asked only if the options change no field and ask nothing.
    """
    given = {key: value for key, value in options.items() if value is not None}
    fields = read_fields(CLASSIC if source is None else source)
    changed = any(key in given for key in _CHANGES_OF_SETTING)
    replaced = list(_QUESTIONS) if changed or given.keys() & _QUESTIONS else []
    if given.keys() & {"supply", "colors"}:
        replaced += ["supply", "colors", "paints"]
    # The file's look may not fit the changed puzzle.
    if given.keys() & {"supply", "colors", "hats_each"}:
        replaced.append("wears")
    if given.keys() & {"players", "sees"}:
        replaced.append("behind_wall")
    fields = {key: value for key, value in fields.items() if key not in replaced}
    if source is None and changed:
        del fields["title"]
        with faults_in("sees"):
            fields["players"] = players_implied(given.get("sees")) or fields["players"]
    with faults_in("" if source is None else os.fspath(source)):
        story = sentences("story", fields.get("story", [])) + sentences("say", given.get("say", []))
        return build_puzzle({**fields, **given, "story": story})
