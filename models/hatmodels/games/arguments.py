"""The arguments of `Game`, checked and put into one form."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from math import lcm
from numbers import Integral, Real
from typing import Any

from hatmodels.errors import InputError, quoted
from hatmodels.graphs.typed_names import check_color_names
from hatmodels.limits import MAX_COLORS

_FINEST_CHANCE = 10**9
_MOST_ANSWERS = 10_000


def flag(value: object, what: str) -> bool:
    """A rule's switch. Text is refused, since "no" would be true."""
    if isinstance(value, str):
        raise InputError(f"{what} must be True or False, not {quoted(value)}")
    return bool(value)


def _by_name(given: Mapping[Any, Any], what: str) -> dict[str, Any]:
    """The same mapping with text for keys, of which 0 and "0" are one."""
    by_name = {str(name): value for name, value in given.items()}
    if len(by_name) < len(given):
        twice = Counter(map(str, given)).most_common(1)[0][0]
        raise InputError(f"{what}: {quoted(twice)} is given twice")
    return by_name


def _count(value: object, what: str, least: int = 1) -> int:
    """A whole number within the limits. `what` names it in a message."""
    if isinstance(value, bool) or not isinstance(value, int | Integral):
        raise InputError(f"{what}: {quoted(value)} is not a whole number")
    if not least <= int(value) <= MAX_COLORS:
        raise InputError(f"{what} must be from {least} to {MAX_COLORS:,}, not {quoted(value)}")
    return int(value)


def per_player(
    players: tuple[str, ...], given: object, what: str, least: int = 1
) -> tuple[int, ...]:
    """One count a player, from one for all, a list, or a mapping by name."""
    if isinstance(given, Mapping):
        by_name = _by_name(given, what)
        if strays := sorted(by_name.keys() ^ set(players)):
            fault = "has no count" if strays[0] in players else "is not a player"
            raise InputError(f"{what}: {quoted(strays[0])} {fault}")
        given = [by_name[name] for name in players]
    if isinstance(given, str) or not isinstance(given, Iterable):
        return (_count(given, what, least),) * len(players)
    values = list(given)
    if len(values) != len(players):
        raise InputError(
            f"{what}: {len(values)} counts for {len(players)} players; give one, or one a player"
        )
    return tuple(
        _count(value, f"{what} of player {name}", least)
        for name, value in zip(players, values, strict=True)
    )


def palette(
    players: tuple[str, ...], colors: Any, names: Sequence[str] | None, supply: Any
) -> tuple[tuple[int, ...], tuple[str, ...] | None, tuple[int, ...] | None]:
    """The color counts, the color names and the supply, which must agree with each other."""
    if isinstance(names, str):
        raise InputError(f"color_names must be a list, not {quoted(names)}")
    if isinstance(colors, list | tuple) and colors and all(isinstance(c, str) for c in colors):
        if names is not None and list(names) != list(colors):
            raise InputError("colors and color_names give different names")
        if len(colors) == len(players) and all(re.fullmatch("[1-9][0-9]*", c) for c in colors):
            raise InputError(
                f"colors {quoted(colors)} could be names, or one count a player; give counts as "
                "numbers, and such names as color_names"
            )
        check_color_names(colors)
        names, colors = colors, len(colors)
    if isinstance(supply, Mapping):
        by_name = _by_name(supply, "supply")
        check_color_names([] if names else list(by_name))
        if names is not None and set(names) != set(by_name):
            raise InputError("the supply and the colors name different colors")
        names = names or list(by_name)
        supply = [by_name[name] for name in names]
    bag = None
    if supply is not None:
        if not isinstance(supply, Iterable):
            raise InputError(f"the supply needs one count a color, not {quoted(supply)}")
        bag = tuple(_count(hats, "hats in the supply", least=0) for hats in supply)
        colors = len(bag) if colors is None else colors
    if colors is None:
        raise InputError("the game needs colors, such as -q 3, or a supply")
    counts = per_player(players, colors, "colors")
    if bag is not None and set(counts) != {len(bag)}:
        raise InputError(f"the supply has {len(bag)} colors, so each player must have {len(bag)}")
    if names is not None:
        if len(names) < max(counts) or not all(isinstance(name, str) and name for name in names):
            raise InputError(f"each of the {max(counts)} colors needs a name")
        if len(set(names)) != len(names):
            twice = Counter(names).most_common(1)[0][0]
            raise InputError(f"two colors are called {quoted(twice)}")
    return counts, None if names is None else tuple(names), bag


def answer_names(given: object) -> tuple[str, ...] | None:
    """From a count, a range or a list. Numbers are their own names."""
    if given is None:
        return None
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        given = range(_count(given, "answers"))
    names = tuple(map(str, listed := list(islice(given, _MOST_ANSWERS + 1))))
    if not 1 <= len(names) <= _MOST_ANSWERS:
        raise InputError(f"there must be from 1 to {_MOST_ANSWERS:,} answers")
    for each in listed:
        if each == "" or isinstance(each, bool) or not isinstance(each, str | Integral):
            raise InputError(f"answers: {quoted(each)} is neither a name nor a whole number")
    if len(set(names)) != len(names):
        raise InputError(f"two answers are called {quoted(Counter(names).most_common(1)[0][0])}")
    return names


def chances_of(colors: Any, chances: Any) -> tuple[Any, tuple[Fraction, ...] | None]:
    """The colors without their chances, and those as fractions that add up to 1."""
    if isinstance(colors, Mapping) and any(map(_looks_like_chance, colors.values())):
        if chances is not None:
            raise InputError("the chances are given twice")
        colors, chances = list(_by_name(colors, "colors")), list(colors.values())
    if chances is None:
        return colors, None
    if isinstance(chances, str | Mapping) or not isinstance(chances, Iterable):
        raise InputError(f"chances must be a list, with one for each color, not {quoted(chances)}")
    exact = tuple(map(chance, chances))
    if lcm(*(each.denominator for each in exact)) > _FINEST_CHANCE:
        raise InputError(f"the chances need a common denominator of at most {_FINEST_CHANCE:,}")
    if sum(exact) != 1:
        raise InputError(f"the chances add up to {sum(exact)}, not 1; a third is written 1/3")
    return len(exact) if colors is None else colors, exact


def chance(given: object) -> Fraction:
    """A number between 0 and 1, or text such as "0.7", "7/10" or "70%"."""
    text = str(given).replace(" ", "")
    if isinstance(given, float) and 0 < given < 1:  # so that 1 / 3 is a third
        near = Fraction(given).limit_denominator(10**6)
        text = str(near) if abs(near - Fraction(given)) < 1e-15 else text
    if re.fullmatch(r"[0-9]{0,9}\.?[0-9]{1,18}%?|[0-9]{1,18}/[1-9][0-9]{0,17}", text):
        exact = Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        if 0 < exact < 1:
            return exact
    raise InputError(f"{quoted(given)} is no chance above 0 and below 1, such as 0.7 or 7/10")


def _looks_like_chance(value: object) -> bool:
    if isinstance(value, str):
        return bool(re.search("[./%]", value))
    return not isinstance(value, Integral) and isinstance(value, Real) and 0 < float(value) < 1
