"""Building a puzzle from the fields of a file, of the command line or of a function call."""

import math
import re
import string
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from numbers import Integral
from typing import TypeVar

from hatmodels.errors import InputError, faults_in, quoted
from hatmodels.expressions.parsing import all_of
from hatmodels.fields import flag
from hatmodels.games.goals import texts_of
from hatmodels.graphs.typed_names import check_color_names, check_name, is_range
from hatmodels.limits import MAX_PLAYERS
from hatsolver.deduction.puzzle import Puzzle, Statement
from hatsolver.deduction.reading.look import read_paints, read_wall, read_worn
from hatsolver.deduction.reading.names import NUMBER, Vocabulary, folded, tidy
from hatsolver.deduction.reading.sentences import read_claim, read_statement
from hatsolver.deduction.reading.sight import read_sight
from hatsolver.deduction.rules import as_sentence, rule_in_words
from hatsolver.deduction.wording import statement_numbered
from hatsolver.readers.field_values import check_last_item
from hatsolver.readers.fields.rule_options import from_text

T = TypeVar("T")

_MAX_COLORS = 200
_MAX_HATS_EACH = 20
_MAX_HEADS = 1000
_MAX_SENTENCES = 10_000
_MAX_NAME_LENGTH = 60
_MAX_SENTENCE_LENGTH = 500
_MAX_COUNT = 10**9  # of hats in a bag, and of rounds
_RESERVED = ("nobody", "no one", "someone", "somebody", "everyone", "everybody")
_RANGE = re.compile(
    r"(-?[0-9]{1,9}) *(?:\.{2,3}|[-\N{EN DASH}\N{HORIZONTAL ELLIPSIS}]|to) *(-?[0-9]{1,9})?"
)
_ENDLESS = re.compile(r"(-?[0-9]{1,9}) *(?:\.{2,3}|\N{HORIZONTAL ELLIPSIS})")
_ONE_NAME = re.compile(rf"(?!(?!a$){NUMBER}$)[^\W\d]\w*", re.IGNORECASE)
_USUAL_COLORS = ("black", "white", "red", "blue", "green", "yellow", "orange", "purple")


def build_puzzle(fields: Mapping[str, object]) -> Puzzle:
    if "players" not in fields:
        raise InputError('the players are missing; add players = ["A", "B", "C"]')
    players = _field(fields, "players", tuple[str, ...](), _players)
    hats_each = _field(fields, "hats_each", 1, whole_number, 1, _MAX_HATS_EACH)
    least = _endless_from(fields, hats_each)
    colors, supply = _hats(fields) if least is None else (_numbers_mentioned(fields, least), None)
    if supply is not None and sum(supply) < len(players) * hats_each:
        raise InputError(
            f"supply: {sum(supply):,} hats are too few; "
            f"the players wear {len(players) * hats_each:,}"
        )
    if (heads := math.comb(len(colors) + hats_each - 1, hats_each)) > _MAX_HEADS:
        raise InputError(
            f"hats_each: {hats_each} hats in {len(colors)} colors can be worn in {heads:,} ways; "
            f"the limit is {_MAX_HEADS:,}"
        )
    sees = _field(fields, "sees", None, read_sight, players)
    puzzle = Puzzle(players, colors, supply, sees, hats_each, endless_from=least)
    puzzle = replace(
        puzzle,
        quietly=flag(fields.get("quietly"), "quietly"),
        in_turn=flag(fields.get("in_turn"), "in_turn"),
        all_deals=flag(fields.get("all_deals"), "all_deals"),
        rounds=_field(fields, "rounds", None, whole_number, 0, _MAX_COUNT),
        title=_field(fields, "title", "", _printable, 200),
        wears=_field(fields, "wears", puzzle.wears, read_worn, puzzle),
        announcer=_field(fields, "announcer", puzzle.announcer, _name),
        behind_wall=_field(fields, "behind_wall", puzzle.behind_wall, read_wall, puzzle),
        paints=_field(fields, "paints", read_paints({}, puzzle), read_paints, puzzle),
    )
    puzzle = _with_rules(puzzle, fields.get("where", []))
    words, story = Vocabulary(puzzle), list[Statement]()
    for number, text in enumerate(sentences("story", fields.get("story", [])), 1):
        with faults_in(statement_numbered(number, text)):
            story.append(read_statement(words, text, story))
    claims = []
    for number, text in enumerate(sentences("claims", fields.get("claims", [])), 1):
        with faults_in(f"claim {number}, {quoted(text)}"):
            claims.append(read_claim(words, text))
    deal = words.deal(fields["deal"]) if "deal" in fields else None
    return replace(puzzle, story=tuple(story), claims=tuple(claims), deal=deal)


def _with_rules(puzzle: Puzzle, where: object) -> Puzzle:
    """Each rule is an expression, or a table with that `rule` and the `words` that people read."""
    texts, rules = [], []
    is_one = isinstance(where, str | Mapping) or not isinstance(where, Iterable)
    for given in [where] if is_one else _items(where):
        table = given if isinstance(given, Mapping) else {"rule": given, "words": ""}
        with faults_in("where"):
            if table.keys() != {"rule", "words"}:
                raise InputError('write a table as { rule = "A < B", words = "B has more." }')
            words = _printable(table["words"], _MAX_SENTENCE_LENGTH)
        texts += texts_of([table["rule"]], "where")
        part = all_of(texts[-1:], puzzle.names, "where")
        rules.append(words or as_sentence(rule_in_words(puzzle, part)))
    condition = all_of(texts, puzzle.names, "where") if texts else None
    return replace(puzzle, where=condition, rules=tuple(dict.fromkeys(rules)))


def _field(
    fields: Mapping[str, object], key: str, default: T, read: Callable[..., T], *more: object
) -> T:
    """What `read` makes of the field's value and `more`. A fault is blamed on the key."""
    with faults_in(key):
        return read(fields[key], *more) if key in fields else default


def sentences(field: str, value: object) -> list[str]:
    """A list of sentences, or a text with one on each line or between semicolons."""
    with faults_in(field):
        found = []
        for item in _items([value] if isinstance(value, str) else value):
            if not isinstance(item, str):
                raise InputError(f"expected a sentence in quotes, not {quoted(item)}")
            found += [line.strip() for line in re.split("[;\n]", item) if line.strip()]
        if len(found) > _MAX_SENTENCES:
            raise InputError(f"there are {len(found):,} sentences; the limit is {_MAX_SENTENCES:,}")
    return found


def whole_number(value: object, low: int, high: int) -> int:
    if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,18}\s*", value):
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, Integral) and not isinstance(value, bool):
        if low <= int(value) <= high:
            return int(value)
        value = value if abs(int(value)) < 10**50 else math.inf
    raise InputError(f"expected a whole number from {low} to {high:,}, not {quoted(value)}")


def _endless_from(fields: Mapping[str, object], hats_each: int) -> int | None:
    colors = fields.get("colors")
    if not (isinstance(colors, str) and (ends := _ENDLESS.fullmatch(colors.strip()))):
        return None
    if "supply" in fields or hats_each > 1:
        raise InputError("colors: numbers without an end are worn one each, and have no supply")
    return int(ends[1])


def _numbers_mentioned(fields: Mapping[str, object], least: int) -> tuple[str, ...]:
    """Enough of the endless numbers that the story and the deal can be read like any other."""
    written = re.findall(r"-?[0-9]{1,15}", f"{fields.get('story')} {fields.get('deal')}")
    numbers = {least, least + 1, least + 2, *map(int, written)}
    return tuple(str(number) for number in sorted(numbers) if number >= least)


def _is_count(value: object) -> bool:
    if isinstance(value, str):
        return bool(re.fullmatch(r"\s*[-+]?[0-9]*\.?[0-9]+\.?\s*", value[:100]))
    return not isinstance(value, Iterable)


def _players(value: object) -> tuple[str, ...]:
    if _is_count(value):
        count = whole_number(value, 1, MAX_PLAYERS)
        if count <= len(string.ascii_uppercase):
            return tuple(string.ascii_uppercase[:count])
        return tuple(f"P{number}" for number in range(1, count + 1))
    names = _names(_listed_names(value), MAX_PLAYERS, forbidden=",;")
    for name in names:
        # A list, unlike typed text, gives each name on purpose, so any will do but a gap.
        if isinstance(value, str) or is_range(name):
            check_name(name)
        if folded(name) in _RESERVED:
            raise InputError(f"{quoted(name)} has a meaning in statements, and cannot be a name")
    return names


def _hats(fields: Mapping[str, object]) -> tuple[tuple[str, ...], tuple[int, ...] | None]:
    colors = _field(fields, "colors", None, _colors)
    if "supply" not in fields:
        if colors is None:
            raise InputError(
                "the hats are missing; add supply = { black = 3, white = 2 }, "
                'or colors = ["red", "blue"] for hats without limit'
            )
        return colors, None
    bag = from_text("supply", bag) if isinstance(bag := fields["supply"], str) else bag
    with faults_in("supply"):
        if not isinstance(bag, Mapping):
            raise InputError(f"expected colors with counts, such as black=3, not {quoted(bag)}")
        named = _color_names(list(bag))
        if colors is not None and set(map(folded, colors)) != set(map(folded, named)):
            raise InputError("its colors differ from those in 'colors'; give only one of the two")
        return named, tuple(_field(bag, name, 0, whole_number, 0, _MAX_COUNT) for name in bag)


def _colors(value: object) -> tuple[str, ...]:
    if not _is_count(value):
        return _color_names(_with_ranges(value))
    count = whole_number(value, 1, _MAX_COLORS)
    if count <= len(_USUAL_COLORS):
        return _USUAL_COLORS[:count]
    return tuple(f"c{number}" for number in range(1, count + 1))


def _color_names(items: list[object]) -> tuple[str, ...]:
    check_color_names([item.strip()[:_MAX_NAME_LENGTH] for item in items if isinstance(item, str)])
    return _names(items, _MAX_COLORS, forbidden=",;+")


def _with_ranges(value: object) -> list[object]:
    """The names, where `1..10` and `1-10` stand for the numbers from 1 to 10."""
    names: list[object] = []
    is_one_range = isinstance(value, str) and _RANGE.fullmatch(value.strip())
    for item in [value] if is_one_range else _listed_names(value):
        if not (isinstance(item, str) and (ends := _RANGE.fullmatch(item.strip()))):
            names.append(item)
            continue
        if not ends[2]:
            raise InputError(f"{quoted(item)} has no end; give a range such as 1..10, or 1.. alone")
        numbers = range(int(ends[1]), int(ends[2]) + 1)
        if not 1 <= len(numbers) <= _MAX_COLORS - len(names):
            raise InputError(f"{quoted(item)} must go upward, to at most {_MAX_COLORS} colors")
        names += numbers
    return names


def _listed_names(value: object) -> list[object]:
    """In a text, names that were not parted by commas must not become one name."""
    items = _items(value)
    if isinstance(value, str):
        if re.fullmatch(r"\s*[1-9][0-9]{0,2},0[0-9]{2}(,[0-9]{3})*\s*", value):
            raise InputError(f"write the number {quoted(value)} without commas")
        check_last_item(list(map(str, items)))
        if len(items) == 1 and (not _ONE_NAME.fullmatch(name := str(items[0]).strip())):
            raise InputError(f"{quoted(name)} is neither a number in digits nor names with commas")
    return items


def _items(value: object) -> list[object]:
    if isinstance(value, str):
        return [item for item in re.split("[,;]", value) if item.strip()]
    if isinstance(value, Iterable) and not isinstance(value, Mapping):
        return list(value)
    raise InputError(f"expected a list, not {quoted(value)}")


def _names(items: list[object], most: int, forbidden: str) -> tuple[str, ...]:
    if not 1 <= len(items) <= most:
        raise InputError(f"expected from 1 to {most:,} names, not {len(items):,}")
    names: dict[str, str] = {}
    for item in items:
        name = _name(item)
        if mark := next((mark for mark in forbidden if mark in name), None):
            raise InputError(f"the name {quoted(name)} cannot contain {mark!r}")
        if folded(name) in names:
            raise InputError(f"{quoted(name)} comes twice (letter case makes no difference)")
        names[folded(name)] = name
    return tuple(names.values())


def _name(value: object) -> str:
    if not (name := _printable(value, _MAX_NAME_LENGTH)):
        raise InputError("a name is empty")
    return name


def _printable(value: object, longest: int) -> str:
    if isinstance(value, bool) or not isinstance(value, str | Integral):
        raise InputError(f"expected a text in quotes, not {quoted(value)}")
    text = tidy(str(value))
    if len(text) > longest:
        raise InputError(f"{quoted(text)} is longer than the limit of {longest} characters")
    if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", text):
        raise InputError(f"{quoted(text)} contains a character that cannot be printed")
    return text
