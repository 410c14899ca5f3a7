"""A strategy's tables, as CSV and as the blocks of a document."""

import csv
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, product
from math import prod
from types import SimpleNamespace
from typing import Literal

from hatmodels.constructions import Construction
from hatmodels.errors import TooLargeError
from hatmodels.games.game import Game
from hatmodels.games.sizes import table_entries
from hatmodels.words import big, one_line
from hatsolver.answers.strategy import Guess, Strategy
from hatsolver.exports.documents import Block, Prose, Table
from hatsolver.files.spreadsheets import safe_cell
from hatsolver.wording.labels import digit_labels, digit_titles, guess_label
from hatsolver.wording.strategies import formula_lines

_MOST_COLUMNS = 16


def as_csv(strategy: Strategy) -> Iterator[str]:
    """A row for each player and view, with a column for each hat."""
    game, tables = strategy.game, _tables(strategy)
    cell = cache(lambda text: safe_cell(one_line(text)))
    titles = [f"hat of {name}" for name in game.players]
    titles += [f"said by {game.players[u]}" for u in game.heard(game.size - 1)]
    # Without quotes, the row of such a player would be a comment.
    quotes_all = any(name.lstrip().startswith(("#", "%", "//")) for name in game.players)
    quoting: Literal[0, 1] = csv.QUOTE_ALL if quotes_all else csv.QUOTE_MINIMAL
    # `writerow` returns what `write` does, which here is the line.
    writer = csv.writer(SimpleNamespace(write=str), lineterminator="\n", quoting=quoting)
    yield writer.writerow(["player", "view", *map(cell, titles), "guess"])
    for v, table in enumerate(tables):
        columns = [*game.sees[v], *(game.size + u for u in game.heard(v))]
        known = [""] * len(titles)
        for view, labels in enumerate(product(*digit_labels(game, v))):
            for column, label in zip(columns, labels, strict=True):
                known[column] = cell(label)
            guess = cell(guess_label(game, table[view]))
            yield writer.writerow([cell(game.players[v]), view, *known, guess])


def _tables(strategy: Strategy) -> list[list[Guess]]:
    if strategy.tables is None:
        entries = big(table_entries(strategy.game))
        hint = "--format python gives the construction"
        raise TooLargeError(f"the tables would have {entries} entries; {hint}")
    return strategy.tables


def formula_blocks(strategy: Construction) -> list[Block]:
    """Each player's formula, if all have one."""
    game, lines = strategy.game, formula_lines(strategy)
    meaning = "Write hat[v] for the color of player v's hat, counted from 0"
    meaning += f" in the order {', '.join(game.color_names)}" if game.color_names else ""
    meaning += ", and said[v] for v's guess." if game.in_turn else "."
    return [f"{line.removesuffix('.')}." for line in lines and [meaning, *lines]]


def player_blocks(strategy: Strategy) -> Iterator[Block]:
    for v, table in enumerate(_tables(strategy)):
        yield from table_blocks(strategy.game, v, table)


def table_blocks(game: Game, v: int, table: Sequence[Guess]) -> list[Block]:
    """The view's last digits run along the columns, as many as fit on a page."""
    titles, labels = digit_titles(game, v), digit_labels(game, v)
    heading = Prose("### Player {}", game.players[v])
    cells = (guess_label(game, guess) or "-" for guess in table)
    if not titles:
        return [heading, f"Sees nobody, and always says: {next(cells)}."]
    down = len(titles)
    while down > (len(titles) + 1) // 2 and prod(map(len, labels[down - 1 :])) <= _MOST_COLUMNS:
        down -= 1
    across = [",".join(each) or "guess" for each in product(*labels[down:])]
    columns = f" Along the columns: {', '.join(titles[down:])}." * (down < len(titles))
    rows = ([*keys, *islice(cells, len(across))] for keys in product(*labels[:down]))
    return [heading, f"A cell is a guess.{columns}", Table([*titles[:down], *across], down, rows)]
