"""A plain text, taken apart into its comments, titles, header and rows."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from hatmodels.errors import InputError
from hatmodels.graphs.graph import check_size
from hatsolver.files.lines import Line
from hatsolver.readers import tables
from hatsolver.readers.comments import check_titles, is_title, refuse_rule
from hatsolver.readers.field_values import WHOLE, spelling
from hatsolver.readers.graph_lists import LINK, is_list, names_graph
from hatsolver.readers.players import refuse_rules
from hatsolver.readers.tables import CellRow, Header

MOST_TITLES = 5
ATTRIBUTES = "{}"  # the cell that stands for networkx's attributes of an edge
NESTED = re.compile(r"\s*(?:\w+\s*:?=\s*)?(?:\w+\(|[\[({])")  # how nested lists begin

_HEADINGS = [
    *[(who, whom) for who in ("player", "name") for whom in ("sees", "sees1", "neighbors")],
    *[("seer", "seen"), ("node", "neighbors"), ("vertex", "neighbors")],
    *[("source", "target"), ("from", "to"), ("src", "dst")],
    *[(f"{word}1", f"{word}2") for word in ("node", "vertex", "player", "name")],
]
_END_COMMENT = re.compile(r"\s#(?:\s|$)")
_ATTRIBUTES = re.compile(r"""(?<=[\s,;|:])\{(['"])[^'"]*\1:.*\}\s*$""")
_HAS_PAIR = re.compile(r"^p\W|(?<![-0-9/.:])[0-9]{1,3}[ ,-]+[0-9]{1,3}$")  # as DIMACS has
_INNER_LIST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_NUMBER = re.compile(r"[-+]?[0-9]+(?:[.,][0-9]*)?(?:[eE][-+]?[0-9]+)?")


class AmbiguityError(InputError):
    """The text could mean several graphs. Each of `formats` may settle it."""

    def __init__(self, line: int, question: str, *formats: str, advice: str = "") -> None:
        super().__init__(f"line {line}: {question}?")
        self.formats, self.advice = formats, advice


@dataclass(frozen=True)
class TextBlock:
    """Lines that may hold a graph. None is empty or a comment."""

    lines: Sequence[Line]
    comments: Sequence[Line] = ()
    form: str | None = None  # where a mark, the suffix or the user tells it
    named: bool = False  # the user does

    @classmethod
    def of(cls, text: str, form: str | None = None, named: bool = False) -> "TextBlock":
        """graph6 has no space, # or %, so it stays whole."""
        lines, comments = list[Line](), list[Line]()
        for number, line in enumerate(unicodedata.normalize("NFC", text).split("\n"), start=1):
            if comment := tables.COMMENT.match(line) or ("#" in line and _END_COMMENT.search(line)):
                comments.append((number, line[comment.start() :].strip()))
                refuse_rule(*comments[-1])
                line = line[: comment.start()]
            if not tables.RULER.fullmatch(line):
                lines.append((number, line))
        if not lines:
            raise InputError("the file is empty; it should hold a graph")
        return cls(lines, comments, form, named).untitled()

    def untitled(self) -> "TextBlock":
        """The same, with the titles among the comments."""
        head = self.lines[: tables.LINES_ABOVE_HEADER]
        count = next((at for at, (_, text) in enumerate(head) if edge_header(text)), None)
        if count is None:
            count = next((at for at in range(MOST_TITLES, 0, -1) if _are_titles(self.lines, at)), 0)
        titles, lines = self.lines[:count], self.lines[count:]
        check_titles(titles, _words(lines[bool(edge_header(lines[0][1])) : 1000]) if count else ())
        return replace(self, lines=lines, comments=[*titles, *self.comments])

    def parts(self) -> list["TextBlock"]:
        """What lies between empty lines or comments, unless all lines do. A header begins one."""
        gaps = [number - above for (above, _), (number, _) in pairwise(self.lines)]
        least, top = min(gaps, default=1), self.header and self.lines[0][1]
        starts = [at for at, gap in enumerate(gaps, 1) if gap > least or self.lines[at][1] == top]
        ends = pairwise([0, *starts, len(self.lines)])
        return [TextBlock(self.lines[start:end], (), self.form, self.named) for start, end in ends]

    def is_unbroken(self) -> bool:
        """Whether only rows that are commented out lie between the lines, and none around them."""
        names, words = _words(self.lines), {n: re.findall(r"\w+", t) for n, t in self.comments}
        struck = {n for n, own in words.items() if own[1:] and names.issuperset(own[:2])}
        return struck.union(dict(self.lines)) == {*range(self.lines[0][0], self.lines[-1][0] + 1)}

    @cached_property
    def header(self) -> Header | None:
        return edge_header(self.lines[0][1])

    @cached_property
    def columns(self) -> tuple[int, ...]:
        """The two that hold an edge's players."""
        return _player_columns(self.header.headings) if self.header else (0, 1)

    @cached_property
    def rows(self) -> list[CellRow]:
        """Those below the header."""
        if header := self.header:
            return split_rows(self.lines[1:], header.separator, self.columns)
        lines = _unnested(self.lines)
        rows = split_rows(lines, tables.separator_of((n, t.partition("{")[0]) for n, t in lines))
        margin = min(list(map(bool, row.cells)).index(True) for row in rows)
        return [row._replace(cells=row.cells[margin:]) for row in rows] if margin else rows


def edge_header(text: str) -> Header | None:
    """The line as the header of an edge list."""

    def known(headings: Sequence[str], separator: str) -> int:
        columns = _player_columns(headings)
        # "From Rome to Oslo" is no header.
        return bool(columns) and (separator != " " or abs(columns[0] - columns[1]) == 1)

    return tables.header_in(text, known) if "{" not in text and not text[:1].isdigit() else None


def _player_columns(headings: Sequence[str]) -> tuple[int, ...]:
    words = [spelling(heading).replace("bour", "bor") for heading in headings]
    return next((tuple(map(words.index, pair)) for pair in _HEADINGS if {*pair} <= {*words}), ())


def split_rows(
    lines: Iterable[Line], separator: str, players: Sequence[int] = (0, 1)
) -> list[CellRow]:
    """It stops as soon as the columns of the `players` name too many."""
    rows, names = [], set[str]()
    for row in tables.rows_of(map(_without_attributes, lines), separator):
        # Rows such as 0110 belong to a matrix.
        names.update(_name(c) for at in players for c in row.cells[at : at + 1] if c.strip("01"))
        check_size(max(len(names), len(row.cells) - 1))
        cells = row.cells if "".join(row.cells).encode().isdigit() else tuple(map(_name, row.cells))
        rows += [CellRow(row.line, cells, row.text)] if any(cells) else []
    if not rows:
        raise InputError("the file holds no players")
    return rows


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def _name(cell: str) -> str:
    """A spreadsheet's 3.0 is player 3."""
    whole = WHOLE.fullmatch(cell)
    return unicodedata.normalize("NFKC", whole[1]) if whole else " ".join(cell.split())


def _words(lines: Iterable[Line]) -> set[str]:
    return {word for _, text in lines for word in re.findall(r"\w+", text[:1000])}


def _without_attributes(line: Line) -> Line:
    if "{" not in line[1] or not (found := _ATTRIBUTES.search(line[1])):
        return line
    refuse_rules(re.findall(r"""['"](\w+)['"]""", found[0]), f"line {line[0]}: an edge")
    return line[0], line[1][: found.start()] + ATTRIBUTES


def _are_titles(lines: Sequence[Line], count: int) -> bool:
    """Whether so many lines read as titles, could not be rows, and name nobody in the rows."""
    titles, body = [text.strip(' \t,;"') for _, text in lines[:count]], lines[count : count + 100]
    if not body or not all(is_title(title) and not names_graph(title) for title in titles):
        return False
    names, has_links = _words(body), any(LINK.search(t[:1000]) for _, t in lines[1:100])
    has_names = (has_links or re.search(r"[^\W\d_eE]", "".join(names))) and not is_list(body)
    for title in titles:
        words, mark = re.findall(r"\w+", title), tables.separator_of(body)
        # In a sentence, "a" and "4" are hardly players.
        named = [words[0], *(word for word in words if len(word) > 1 and not word.isdigit())]
        is_row = has_names and (len(title.split()) < 4 or title.count(mark) in (1, 2))
        is_link = LINK.search(title) and (has_links or " " not in title)
        if is_row or is_link or not names.isdisjoint(named) or _HAS_PAIR.search(title):
            return False
    return True


def _unnested(lines: Sequence[Line]) -> Sequence[Line]:
    """Nested lists, as Python, JSON and Mathematica print them: a row for each inner list."""
    if not NESTED.match(lines[0][1]):
        return lines
    text = "\n".join(text for _, text in lines)
    between = re.sub(r"^\s*\w+\s*:?=", "", _INNER_LIST.sub("\0", text))
    one_a_line = r"\s*\0[ ,;]*(?:\n\s*\0[ ,;]*)*+"
    if not re.fullmatch(rf"\s*(?:\w+\()?[\[{{]\s*\0[\0\s,;]*[\]}}][\s;)]*|{one_a_line}", between):
        return lines
    rows, index, counted = [], 0, 0
    for inner in _INNER_LIST.finditer(text):
        index, counted = index + text.count("\n", counted, inner.start()), inner.start()
        for row in inner[1].split(";"):
            rows.append((lines[index][0], " ".join(row.replace("'", '"').split())))
    return rows
