"""Files of links: the command line's a-b and a:b, and arrows."""

import re
from collections.abc import Sequence

from hatmodels.errors import InputError, quoted
from hatmodels.graphs.graph import SightGraph
from hatmodels.graphs.graph_text import Links
from hatsolver.files.lines import Line
from hatsolver.readers.graph_lists import LINK
from hatsolver.readers.graph_rows import AmbiguityError, TextBlock
from hatsolver.readers.players import checked_names
from hatsolver.readers.tables import CellRow

_CELLS = re.compile(r"\w+ ?[-:<>]+ ?\w+\s+[0-9.]+|.*\w\t+\w.*")  # a weight, or a tab
_QUOTED_NAME = re.compile(r'"[^"]*[-:,;][^"]*" *[-:<]|[-:>] *"[^"]*[-:,;][^"]*"')


def read_link_lines(block: TextBlock) -> list[SightGraph]:
    """Each line has links, or one player alone."""
    (line, first), *rest = block.lines
    linked = " ".join(text for _, text in block.lines[:1000] if LINK.search(text))
    for number, text in () if block.named else block.lines[:1000]:
        name = text.strip(" \t,;")
        is_row = re.search(r"[,;\t|]", name) or {*name.split()} & {*linked.split()}
        if not linked or (is_row and name not in linked) or _CELLS.fullmatch(name):
            raise InputError(f"line {number}: expected nothing but links, such as a-b, or one name")
    graph = checked_names(links := Links(), rows := read_links(block.lines, links))
    if block.named or not rest:
        return [graph]
    is_apart = first[1:].isalpha() and first not in linked and LINK.search(rest[0][1])
    if is_apart or (": " in first and not any(": " in text for _, text in rest)):
        question = f"is {quoted(first)} a title, or part of the graph"
        raise AmbiguityError(line, question, "links", advice="A title needs a # before it")
    joined = {row.line for row in rows if row.cells[1:]}
    mixed = joined & {row.line for row in rows if row.cells[0] and not row.cells[1:]}
    if 2 * len(mixed) > len(joined):
        question = "are these links beside players who see nobody, or the cells of a table"
        raise AmbiguityError(min(mixed), question, "links", advice="A table needs a header")
    return [graph]


def read_links(lines: Sequence[Line], links: Links) -> list[CellRow]:
    """Add the links of any number of lines to `links`, and return the names in each chain."""
    rows = []
    for number, text in lines:
        if '"' in text and _QUOTED_NAME.search(re.sub(r'"[^"\-:,;]*"', "", text)):
            raise InputError(f"line {number}: a name in a link cannot hold - : , or ;")
        plain = re.sub("<->|--|\N{EN DASH}", " - ", text).replace("->", ": ").replace('"', "")
        links.add_chains(f"line {number}", plain := " ".join(plain.replace(";", ",").split()))
        chains = (map(str.strip, re.split("[-:]", item)) for item in plain.split(","))
        rows += [CellRow(number, tuple(names), text) for names in chains]
    return rows
