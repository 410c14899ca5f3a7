"""The rows of a batch: from a file or a pipe, from the atlas of graphs, or from Python objects."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

from hatmodels.errors import InputError, faults_in
from hatmodels.limits import MAX_FILE_BYTES
from hatsolver.batches.outcome import Row
from hatsolver.batches.rows import Defaults
from hatsolver.batches.tables import games_header, table_rows
from hatsolver.files.lines import Line, numbered_lines
from hatsolver.files.syntax import json_fault, without_repeats
from hatsolver.files.text import StrPath, source_name
from hatsolver.readers.comments import check_titles, is_title, refuse_rule
from hatsolver.readers.formats import JSON_LIST, cleaned, contents, format_named, format_of
from hatsolver.readers.graph_lists import bare, is_list, names_graph
from hatsolver.readers.graph_rows import MOST_TITLES, TextBlock, edge_header
from hatsolver.readers.tables import COMMENT, LINES_ABOVE_HEADER, Header
from hatsolver.saving import graph6

LARGEST_IN_ATLAS = 7

_LINES_OF_HEAD = LINES_ABOVE_HEADER + MOST_TITLES
# graph6 may begin with a brace, but never has a quotation mark or a space.
_JSON_OBJECT = re.compile(r"""\s*\{\s*["' ]""")
_WHOLE_OBJECT = re.compile(rf"{_JSON_OBJECT.pattern}.*\}}[\s,]*$")
_JSON_VALUE = re.compile(r"[^\s,]")  # where the next one begins
_NO_GRAPH = re.compile(r"\s#.*|^(>>\w+<<|```[a-z]{0,7})\s*$")
_NO_COLORS = "give the colors, such as -q 3 or -q 2..5, or ask for hat numbers with --number"

_JSON = json.JSONDecoder(object_pairs_hook=without_repeats)


def file_rows(path: StrPath, defaults: Defaults, input_format: str | None = None) -> Iterator[Row]:
    """Lists, tables of games and JSON Lines are streamed. Any other file is read as by `solve`.

    The first lines tell which it is. A fault of the whole file is an InputError.
    """
    named, name, lines = format_named(input_format), source_name(path), numbered_lines(path)
    # Waiting for a header that will not come would hold up the first answers.
    streams = (path == "-" or not Path(path).is_file()) and not defaults.need_colors
    head, header = _head(lines, streams, named)
    below = list(islice(lines, 1 if header else 0))  # GML and DOT can begin like a header
    rest, content = chain(below, lines), [text for _, text in head if _bare(text)]
    with faults_in(name):
        form = format_of("\n".join(text for _, text in head + below), str(path), named)
    may_be_list = form in (None, "graph6")
    if not (content or header):
        rows: Iterator[Row] = iter([])
    elif form == "json" and _are_json_lines(content):
        rows = _listed(chain(head, rest), defaults)
    elif form == "json" or re.match(JSON_LIST, "\n".join(content)):
        rows = _whole_file(_uncommented(chain(head, rest)), path, named, defaults)
    elif may_be_list and header:
        with faults_in(name):
            _check_above_header(head[:-1])
        with faults_in(f"{name}, line {head[-1][0]}"):
            rows = table_rows(header, rest, defaults)
    elif may_be_list and (start := _start_of_list(head, form)):
        if defaults.need_colors:
            raise InputError(f"{name} has no header such as graph,colors, so {_NO_COLORS}")
        rows = _listed(_without_increments(chain(head[start - 1 :], rest)), defaults)
    else:
        rows = _whole_file(chain(head, rest), path, named, defaults)
    if (first := next(rows, None)) is None:
        raise InputError(f"{name} has no games")
    yield from chain([first], rows)


def _head(
    lines: Iterator[Line], streams: bool, named: str | None
) -> tuple[list[Line], Header | None]:
    """The first lines, up to one that tells the kind of file, and the header if that is one."""
    head, count = [], 0
    for number, text in lines:
        head.append((number, text))
        if _WHOLE_OBJECT.match(text) or (not COMMENT.match(text) and edge_header(text)):
            break
        if header := games_header(text):
            return head, header
        if not (graph := _bare(text)):
            continue
        count += 1
        may_start = streams and (count > 1 or named or names_graph(graph))
        if count >= _LINES_OF_HEAD or (may_start and _start_of_list(head, named)):
            break
    return head, None


def _are_json_lines(texts: Sequence[str]) -> bool:
    """Whether the last line is a whole object, and no part of a value that began above it."""
    is_inside = any(text.rstrip().endswith(("[", "{", ",", ":")) for text in texts[-2:-1])
    return any(map(_WHOLE_OBJECT.match, texts[-1:])) and not is_inside


def _start_of_list(head: list[Line], form: str | None) -> int | None:
    """The line of the first graph, if there is one a line below any titles."""
    with suppress(InputError):
        block = TextBlock.of(cleaned("\n".join(text for _, text in head)))
        if form or (is_list(block.lines) and not block.header):
            return block.lines[0][0]
    return None


def _whole_file(
    lines: Iterable[Line], path: StrPath, named: str | None, defaults: Defaults
) -> Iterator[Row]:
    """It may hold several graphs or games."""
    text = _joined(lines, source_name(path))
    with faults_in(source_name(path)):
        form = format_of(text := cleaned(text), str(path), named)
        if form == "json":
            found: Iterable[tuple[int, Any]] = _json_values(text)
        else:
            found = enumerate(contents(text, form, named=bool(named)), start=1)
        for number, item in found:
            yield from defaults.rows(number, item)


def _joined(lines: Iterable[Line], name: str) -> str:
    texts, size = [], 0
    for _, text in lines:
        texts.append(text)
        if (size := size + len(text) + 1) > MAX_FILE_BYTES:
            raise InputError(f"{name}: the file is larger than the limit of 1 GB")
    return "\n".join(texts)


def _uncommented(lines: Iterable[Line]) -> Iterator[Line]:
    for number, text in lines:
        if is_comment := COMMENT.match(text):
            refuse_rule(number, text)
        yield number, "" if is_comment else text


def _check_above_header(lines: Iterable[Line]) -> None:
    """Titles are passed over, but no graph and no rule."""
    for number, text in _uncommented(lines):
        check_titles([(number, text)])
        if names_graph(_bare(text)) and not is_title(text):
            raise InputError(f"line {number}: a graph above the header; put a # before a title")


def atlas_rows(players: int, defaults: Defaults) -> Iterator[Row]:
    """All connected graphs of up to so many vertices, in the order of Read and Wilson's atlas."""
    if not 1 <= players <= LARGEST_IN_ATLAS:
        raise InputError(
            f"the atlas has graphs of 1 to {LARGEST_IN_ATLAS} vertices; "
            "for larger ones, pipe in the output of nauty's geng -c"
        )
    if defaults.need_colors:
        raise InputError(_NO_COLORS)
    import networkx as nx

    atlas = nx.graph_atlas_g()
    return object_rows([g for g in atlas if 0 < len(g) <= players and nx.is_connected(g)], defaults)


def object_rows(items: Iterable[Any], defaults: Defaults) -> Iterator[Row]:
    """Each is a Game, a networkx graph, a graph's name, or a mapping with the fields of a row."""
    for number, item in enumerate(items, start=1):
        yield from defaults.rows(number, item)


def _without_increments(lines: Iterable[Line]) -> Iterator[Line]:
    """Each line of incremental sparse6 becomes graph6. One that cannot is left to be refused."""
    previous = ""
    for number, line in lines:
        text = line.strip()
        is_increment = previous and re.match(";(?!;)", text)
        with suppress(InputError):
            text = graph6.following(previous, text) if is_increment else text
        previous = text if is_increment or text.startswith((":", ">>sparse6<<:")) else ""
        yield number, text


def _listed(lines: Iterable[Line], defaults: Defaults) -> Iterator[Row]:
    """Graphs or JSON objects, one a line."""
    for number, text in _uncommented(lines):
        if _JSON_OBJECT.match(text):
            try:
                item = _JSON.decode(text.strip().rstrip(","))
            except (ValueError, RecursionError) as error:
                yield Row(number, text.strip(), error=f"not valid JSON: {json_fault(error)}")
            else:
                yield from defaults.rows(number, item)
        elif graph := _bare(text):
            yield from defaults.rows(number, graph)


def _json_values(text: str) -> Iterator[tuple[int, Any]]:
    """The items of a list, or objects that follow each other, with the lines where they begin."""
    if text.lstrip().startswith("[") and text.rstrip().endswith("]"):
        text = text.replace("[", " ", 1).rstrip()[:-1]
    number, start, end = 1, 0, 0
    while value := _JSON_VALUE.search(text, end):
        number, start = number + text.count("\n", start, value.start()), value.start()
        try:
            item, end = _JSON.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            line = getattr(error, "lineno", number)
            raise InputError(f"line {line}: not valid JSON: {json_fault(error)}") from None
        yield number, item


def _bare(text: str) -> str:
    """The line without its comment, and without a spreadsheet's quotes and empty cells."""
    return "" if COMMENT.match(text) else bare(_NO_GRAPH.sub("", text))
