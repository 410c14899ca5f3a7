"""The blocks of a document, and how Markdown and HTML write them. A `str` is never markup."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape

from hatmodels.games.game import Game
from hatmodels.words import one_line


class Prose:
    """Our own Markdown, with *emphasis*, `code` and $TeX$. Each {} stands for one of the values.

    Whatever comes from a user goes into a value, where it stays text. Its `style` is the start of
    a heading, or the indent of a formula or a command that has a line of its own.
    """

    def __init__(self, markup: str, *values: "Text") -> None:
        self.style = re.findall("^(?:#+ |    |)", markup)[0]
        self.markup, self.values = markup.removeprefix(self.style), values


class Code(str):
    """Text in which each character counts, such as a command, a hash or a graph6."""


Text = str | Prose


@dataclass(frozen=True)
class Table:
    """Its first `keys` columns, at least one, say what a row is about."""

    header: Sequence[Text]
    keys: int
    rows: Iterable[Sequence[Text]]


@dataclass(frozen=True)
class Figure:
    """A sight graph. Markdown has no pictures, so no text may depend on one."""

    game: Game
    caption: Text
    shaded: tuple[int, ...] = ()


Block = Text | Table | Figure


def style_of(text: Text) -> str:
    return text.style if isinstance(text, Prose) else ""


def rendered(text: Text, markup: Callable[[str], str], plain: Callable[[str], str]) -> str:
    if isinstance(text, str):
        return plain(text)
    first, *rest = map(markup, text.markup.split("{}", len(text.values)))
    values = (rendered(value, markup, plain) for value in text.values)
    return first + "".join(value + after for value, after in zip(values, rest, strict=True))


def as_markdown(blocks: Iterable[Block]) -> Iterator[str]:
    text = cache(lambda text: rendered(text, str, _markdown))
    for number, block in enumerate(each for each in blocks if not isinstance(each, Figure)):
        yield "\n" if number else ""
        if isinstance(block, Table):
            yield f"| {' | '.join(map(text, block.header))} |\n"
            yield f"|{' --- |' * len(block.header)}\n"
            yield from (f"| {' | '.join(map(text, row))} |\n" for row in block.rows)
        else:
            style = style_of(block)
            yield f"{style}{rendered(block, str, one_line if style.isspace() else _markdown)}\n"


def as_html(blocks: Iterable[Block]) -> Iterator[str]:
    """For a notebook, so without a head, with small headings, and only what tables need."""

    def element(tag: str, text: Text) -> str:
        return f"<{tag}>{escape(rendered(text, str, one_line))}</{tag}>"

    for block in blocks:
        if isinstance(block, Table):
            yield f"<table><tr>{''.join(element('th', cell) for cell in block.header)}</tr>"
            for row in block.rows:
                tags = ["th"] * block.keys + ["td"] * (len(row) - block.keys)
                yield f"<tr>{''.join(map(element, tags, row))}</tr>"
            yield "</table>"
        elif not isinstance(block, Figure):
            yield element("h4" if style_of(block) else "p", block)


def _markdown(text: str) -> str:
    """Escape what Markdown would read as markup, or turn into a link."""
    return re.sub(r"[\\`*_\[\]<>|&~$#@]|:(?=//)|(?<=www)\.", r"\\\g<0>", one_line(text))
