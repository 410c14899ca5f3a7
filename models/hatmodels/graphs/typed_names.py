"""Text that stands where a name should, but was meant as something else.

Any text can be a name, so a slip would silently give another game: `3 red,2 blue` has two
items, and is no game of two colors that never run out.
"""

import re
from collections import Counter
from collections.abc import Sequence

from hatmodels.errors import InputError, quoted
from hatmodels.words import NUMBER_WORDS

HOW_TO_GIVE_CHANCES = "in a strategy game, give each color its own, as red=0.7,blue=0.3"

_RANGE = re.compile(
    r"\.\.|\N{HORIZONTAL ELLIPSIS}|^etc\.?$"
    r"|^-?\d+ *(?:\+|(?:[-\N{EN DASH}\N{MINUS SIGN}]|to) *(?:-?\d+|n|inf)?)$",
    re.I,
)
_CHANCE = re.compile(r"\d *(?:%|percent)|\d */ *\d|(?<![\d.])0?\.\d|[^\W\d]0\.\d")
_VALUE = re.compile(r"=|[:@*\N{MULTIPLICATION SIGN}] *[-\d]")
_WORD_BREAK = re.compile(r"[\s()\[\]]+|(?<=\w)-(?=\d)")
_COUNT = re.compile(rf"x?[\d.]+x?|{'|'.join(NUMBER_WORDS[1:])}", re.I)


def is_range(text: str) -> bool:
    """Whether this is written like `2..5`, `2-5` or `2+`, or leaves items out by `...`."""
    return bool(_RANGE.search(text.strip()))


def check_name(name: str) -> None:
    """Raises InputError if this is a range, a name with a value, or a piece cut from brackets."""
    if is_range(name):
        raise InputError(f"{quoted(name)} looks like a range; give a number, or every name")
    if _VALUE.search(name):
        raise InputError(f"{quoted(name)} looks like a name with a value; give the name alone")
    if any(name.count(left) != name.count(right) for left, right in ("()", "[]", "{}")):
        raise InputError(f"{quoted(name)} has a stray bracket; write the list without brackets")


def check_color_names(names: Sequence[str]) -> None:
    """Raises InputError as `check_name` does, and if a color comes with a chance or a count.

    >>> check_color_names(["color 1", "color 2"])
    >>> check_color_names(["3 red", "2 blue"])
    Traceback (most recent call last):
    hatmodels.errors.InputError: '3 red' looks like a count of hats; ...
    """
    split = [[word for word in _WORD_BREAK.split(name) if word] for name in names]
    stems = [tuple(word for word in words if not _COUNT.fullmatch(word)) for words in split]
    # A number is part of a name if it tells that name from another.
    uses = Counter(stems)
    for name, words, stem in zip(names, split, stems, strict=True):
        if _CHANCE.search(name):
            raise InputError(f"{quoted(name)} looks like a chance; {HOW_TO_GIVE_CHANCES}")
        check_name(name)
        if len(words) > max(1, len(stem)) and (not stem or uses[stem] == 1):
            raise InputError(
                f"{quoted(name)} looks like a count of hats; a bag of hats is a supply, written "
                "as black=3,white=2"
            )
