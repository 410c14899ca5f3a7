"""Batches in CSV and TSV: which line is the header, and the games in the rows below it."""

from collections.abc import Iterator, Sequence

from hatmodels.errors import InputError, quoted
from hatsolver.batches.outcome import Row
from hatsolver.batches.rows import HEADINGS, Defaults
from hatsolver.files.lines import Line
from hatsolver.readers import tables
from hatsolver.readers.comments import refuse_rule
from hatsolver.readers.field_values import spelling
from hatsolver.readers.fields.game_fields import by_field
from hatsolver.readers.fields.rule_fields import RULES
from hatsolver.readers.fields.sight_fields import SIGHT
from hatsolver.readers.graph_lists import bare, names_graph
from hatsolver.readers.graph_rows import edge_header
from hatsolver.readers.tables import Header


def games_header(text: str) -> Header | None:
    """The line as the header of a table of games. A comment must name two fields to count."""
    is_comment = text.lstrip().startswith("#")

    def known(headings: Sequence[str], separator: str) -> int:
        words = list(map(spelling, headings))
        names = {HEADINGS[word] for word in words if word in HEADINGS} - {"order"}
        # Without a graph it is still a header, which `table_rows` can then find fault with.
        has_graph = names & {"graph", "edges"} or words == ["name"]
        if words == ["edges"]:  # the title of one graph
            return 0
        fits = (has_graph and len(names) > is_comment) or (len(names) > 1 and not is_comment)
        return len(names) if fits and separator != " " else 0

    # "GAME__" is graph6, which only happens to spell a heading.
    header = None if names_graph(text.strip()) else tables.header_in(text, known)
    return None if header and edge_header(text) else header


def table_rows(header: Header, lines: Iterator[Line], defaults: Defaults) -> Iterator[Row]:
    """A fault of the header is raised at once, before any row is read."""
    keys = [heading or f"column {at}" for at, heading in enumerate(header.headings, start=1)]
    names = [HEADINGS.get(spelling(key)) for key in keys]
    for key in (key for key in keys if keys.count(key) > 1 and not key.lower().startswith("note")):
        raise InputError(f"{quoted(key)} is given twice")
    by_field(dict.fromkeys(keys, ""), HEADINGS, defaults.noticed)
    if {*names}.isdisjoint([*SIGHT, "name"]):
        raise InputError("the header has no column 'graph'")
    if defaults.need_colors and {*names}.isdisjoint(["colors", "supply", "rules", "deal_rule"]):
        raise InputError("the header has no column 'colors'; add one, or give -q 3 or --number")
    rows = tables.rows_of(lines, header.separator, labelled=names[0] not in SIGHT, goes_on=True)
    return _games(header, keys, rows, defaults)


def _games(
    header: Header, keys: list[str], rows: Iterator[tables.CellRow], defaults: Defaults
) -> Iterator[Row]:
    width = len(keys)
    # Then a comment only repeats them.
    has_rules = {HEADINGS.get(spelling(key)) for key in keys} & set(RULES) - {"colors"}
    for number, cells, text, fault in rows:
        if fault:
            yield Row(number, text, error=fault)
        elif not cells and not has_rules:
            refuse_rule(number, text)
        elif cells in ((), header.headings):
            continue
        elif width == 1 and header.separator == "," and '"' not in text:
            yield from defaults.rows(number, {keys[0]: bare(text)})
        elif cells[width:] and not cells[width].startswith("#"):
            fault = f"{len(cells)} cells for {width} columns"
            yield Row(number, text, error=f'{fault}; put quotes around a cell such as "K3,3"')
        else:
            yield from defaults.rows(number, dict(zip(keys, [*cells, *[""] * width], strict=False)))
