"""Players, colors, heads and numbers as people write them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from hatmodels.errors import InputError, did_you_mean, faults_in, quoted
from hatmodels.words import NUMBER_WORDS
from hatsolver.deduction.puzzle import Deal, Puzzle
from hatsolver.deduction.wording import called

_TEENS = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
_NUMBERS = {word: value for value, word in enumerate([*NUMBER_WORDS, *_TEENS.split()])}
_NUMBERS |= {"zero": 0, "a": 1, "an": 1}
NUMBER = rf"(?:[0-9]{{1,18}}|{'|'.join(_NUMBERS)})"
_STAINS = {"mud": "muddy", "dirt": "dirty", "soot": "sooty"}


def tidy(text: str) -> str:
    """The text with single spaces and plain apostrophes."""
    plain = unicodedata.normalize("NFC", text).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return " ".join(plain.split())


def folded(text: str) -> str:
    return tidy(text).casefold()


def number(text: str) -> int:
    """The value of a text that matches `NUMBER`."""
    return int(text) if text.isdigit() else _NUMBERS.get(text.casefold(), 0)


class NameIndex:
    """The names of the players or the colors, looked up in any letter case.

    `aliases` maps other words to names. One counts if that name exists and it is no name itself.
    """

    def __init__(
        self, kind: str, names: Sequence[str], aliases: Mapping[str, str] | None = None
    ) -> None:
        self.kind, self.names = kind, names
        self._places = {folded(name): place for place, name in enumerate(names)}
        for alias, name in (aliases or {}).items():
            if name in self:
                self._places.setdefault(folded(alias), self.find(name))

    def __contains__(self, text: str) -> bool:
        return folded(text) in self._places

    def find(self, text: str) -> int:
        if text in self:
            return self._places[folded(text)]
        hint = did_you_mean(text.strip(), self.names, f"{self.kind}s")
        raise InputError(f"unknown {self.kind} {quoted(text.strip())}{hint}")


class Vocabulary:
    """Reads the words of one puzzle."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.players = NameIndex("player", puzzle.players, {called("I"): "I"})
        self.colors = NameIndex("color", puzzle.colors, _STAINS)

    def is_color(self, text: str) -> bool:
        return text in self.colors or _without_noun(text) in self.colors

    def color(self, text: str) -> int:
        if (least := self.puzzle.endless_from) is not None and not self.is_color(text):
            raise InputError(f"{quoted(text.strip())} is no whole number from {least} up")
        return self.colors.find(text if text in self.colors else _without_noun(text))

    def head(self, text: str) -> int:
        each = self.puzzle.hats_each
        parts = text.split("+")
        if len(parts) != each:
            form = "one color" if each == 1 else f"{each} colors, as in {self.puzzle.head_names[0]}"
            raise InputError(f"{quoted(text.strip())} should be {form}")
        hats = tuple(sorted(map(self.color, parts)))
        if hats not in self.puzzle.heads:
            raise InputError(f"the supply has too few hats for {quoted(text.strip())}")
        return self.puzzle.heads.index(hats)

    def heads(self, text: str) -> list[int]:
        """`black,white,black`, or with counts: `black=2,white` or `two black and a white`."""
        heads: list[int] = []
        for item in split_list(text, self.colors):
            count, name = self._with_count(item)
            if len(heads) + count > len(self.puzzle.players):
                raise InputError(f"there are only {len(self.puzzle.players):,} players")
            if count or name not in self.colors:
                heads += [self.head(name)] * count
        return heads

    def deal(self, given: object) -> Deal:
        """From a text, a list, or a table of counts. It may still break the puzzle's `where`."""
        if isinstance(given, Mapping):
            given = [f"{hat}={count}" for hat, count in given.items()]
        text = ",".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
        puzzle = self.puzzle
        with faults_in(f"the deal {quoted(text)}"):
            deal = tuple(self.heads(text))
            if len(deal) != len(puzzle.players):
                raise InputError(
                    f"it has hats for {len(deal):,} of the {len(puzzle.players):,} players"
                )
            for color, worn in puzzle.hats_on(deal).items():
                if puzzle.supply is not None and worn > puzzle.supply[color]:
                    raise InputError(
                        f"it has {worn:,} {puzzle.colors[color]} hats, "
                        f"but the supply has {puzzle.supply[color]:,}"
                    )
        return deal

    def _with_count(self, item: str) -> tuple[int, str]:
        if item not in self.colors:
            if match := re.fullmatch(r"([^=]+)= ?([0-9]{1,18})", item):
                return int(match[2]), match[1]
            if match := re.fullmatch(rf"({NUMBER}) ([^+].*)", item, re.IGNORECASE):
                if match[1] in self.colors and match[2] in self.colors:
                    raise InputError(
                        f"{quoted(item)} could be two hats or a count; put a comma between hats, "
                        "and write a count as COLOR=COUNT"
                    )
                return number(match[1]), match[2]
        return 1, item


def split_list(text: str, names: NameIndex) -> list[str]:
    """The items between commas, semicolons and `and`. A name may itself hold an `and`."""
    items: list[str] = []
    for part in map(str.strip, re.split("[,;]", tidy(text))):
        items += [part] if part in names else re.split(r"(?i)(?:^| )and ", part)
    return [item for item in items if item]


def _without_noun(text: str) -> str:
    return re.sub(r"(?i) hats?$", "", text.strip())
