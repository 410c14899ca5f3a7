"""A strategy as text: its group, its formulas and its tables."""

from collections.abc import Iterator, Sequence
from itertools import product
from textwrap import shorten

from hatmodels.constructions import Construction, Symmetric
from hatmodels.games.game import Game
from hatmodels.games.sizes import table_entries
from hatmodels.strategies.finite_fields import finite_field
from hatsolver.answers.formulas import formulas
from hatsolver.answers.strategy import Guess, Strategy
from hatsolver.wording.labels import digit_labels, guess_label
from hatsolver.wording.layout import aligned

ORBIT_COLUMNS = ("player", "sees", "guesses")
_MOST_PRINTED_ENTRIES = 400
_MOST_PRINTED_FORMULAS = 50
_MOST_PRINTED_ROWS = 200
_LONGEST_GENERATOR = 600


def strategy_lines(strategy: Strategy, as_formulas: bool = False) -> Iterator[str]:
    game = strategy.game
    small = table_entries(game, cap=_MOST_PRINTED_ENTRIES) <= _MOST_PRINTED_ENTRIES
    yield from _group_lines(strategy, with_rows=not as_formulas)
    may_help = (not small or strategy.symmetry) and game.size <= _MOST_PRINTED_FORMULAS
    if (as_formulas or may_help) and (lines := formula_lines(strategy.construction)):
        if game.color_names:
            yield "With " + ", ".join(f"{name} = {c}" for c, name in enumerate(game.color_names))
        yield from (*lines, "")
        if as_formulas or not small:
            return
    if not small or strategy.tables is None:
        yield "The tables are too large to print; --save or --json gives the whole strategy."
        return
    for v, table in enumerate(strategy.tables):
        yield from _table_lines(game, v, table)
        yield ""


def _group_lines(strategy: Strategy, with_rows: bool) -> Iterator[str]:
    """The generators, and one row for each orbit if those are few."""
    if not (isinstance(strategy.construction, Symmetric) and strategy.symmetry):
        return
    yield "Generators, as --symmetry takes them:"
    yield from (f"  {shorten(text, _LONGEST_GENERATOR)}" for text in strategy.symmetry.generators)
    yield ""
    if with_rows and sum(map(len, strategy.construction.rows.values())) <= _MOST_PRINTED_ROWS:
        yield "One row for each orbit:"
        yield from aligned([ORBIT_COLUMNS, *orbit_rows(strategy.construction)])
        yield ""
    elif with_rows:
        yield "The rows are too many to print; `hatsolver export` lists those of a saved result."


def orbit_rows(strategy: Symmetric) -> Iterator[tuple[str, str, str]]:
    """A player, the hats that they see, and a color that they name."""
    game = strategy.game
    for v, rows in strategy.rows.items():
        for *view, color in rows.tolist():
            hats = zip(game.sees[v], view, strict=True)
            seen = ", ".join(f"{game.players[u]}={game.color_name(hat)}" for u, hat in hats)
            yield game.players[v], seen or "nobody", game.color_name(color)


def formula_lines(strategy: Construction) -> list[str]:
    """Each player's formula, if all have one, below the law of each field that they use."""
    game, rules = strategy.game, formulas(strategy) or []
    return [
        f"In GF({size}), the digits of a color in the prime base are the coefficients of a "
        f"polynomial in X, and {_law(field.overflow)}."
        for size in sorted(set(game.colors))
        if rules and (field := finite_field(size))
        if any(rule.endswith(f"({field.name})") for rule in rules)
    ] + [f"Player {name} guesses {rule}" for name, rule in zip(game.players, rules, strict=False)]


def _law(coefficients: tuple[int, ...]) -> str:
    """X to the power of their number, as the polynomial with these, the highest first."""
    terms = []
    for power, factor in zip(reversed(range(len(coefficients))), coefficients, strict=True):
        unknown = {0: "", 1: "X"}.get(power, f"X^{power}")
        if factor:
            terms.append(unknown if factor == 1 and unknown else f"{factor}{unknown}")
    return f"X^{len(coefficients)} = {' + '.join(terms)}"


def _table_lines(game: Game, v: int, table: Sequence[Guess]) -> Iterator[str]:
    """The view's last digit runs along the columns, and the others down the rows."""
    if not game.guesses[v]:
        yield f"Player {game.players[v]} says nothing."
        return
    seen = [game.players[u] for u in game.sees[v]]
    heard = [game.players[u] for u in game.heard(v)]
    senses = [f"sees {', '.join(seen) or 'nobody'}"]
    if heard:
        senses.append(f"hears {', '.join(heard)}")
    cells = [guess_label(game, guess) or "-" for guess in table]
    verb = "answers" if game.answers else "guesses"
    title = f"Player {game.players[v]} {' and '.join(senses)}, and {verb}:"
    if not seen and not heard:
        yield f"{title} {cells[0]}"
        return
    owners = [*(f"{name}=" for name in seen), *(f"{name} says " for name in heard)]
    digits = zip(owners, digit_labels(game, v), strict=True)
    *down, across = ([owner + label for label in labels] for owner, labels in digits)
    rows = [["", *across]]
    for start, labels in zip(range(0, len(cells), len(across)), product(*down), strict=True):
        rows.append([", ".join(labels), *cells[start : start + len(across)]])
    yield title
    yield from aligned(rows)
