"""A file can give one strategy as tables, a construction, formulas and a group. All must agree."""

import numpy as np

from hatmodels.arrays import Ints
from hatmodels.constructions import Construction, Symmetric, Tables
from hatmodels.errors import TooLargeError
from hatmodels.games.dealing import every_view, views_that_occur
from hatmodels.games.groups import Group
from hatmodels.records import read_record
from hatsolver.answers.formulas import MOST_FORMULA_PLAYERS, formulas, is_affine_recipe
from hatsolver.answers.symmetries import Symmetries, parse_symmetry
from hatsolver.certificates.strategies import SavedStrategy
from hatsolver.check.rejection import Rejected, require

STRATEGY_FIELDS = {"tables", "construction", "formulas", "symmetry"}
_BLOCK_CELLS = 1 << 20


def check_forms(saved: SavedStrategy) -> None:
    """Raises Rejected unless all make the same guesses. The recipe must have been checked."""
    if saved.tables is not None and saved.recipe is not None:
        _check_tables(saved.tables, saved.recipe)
    if (claimed := saved.data.get("formulas")) is not None:
        if saved.game.size > MOST_FORMULA_PLAYERS:
            raise TooLargeError(f"formulas are for up to {MOST_FORMULA_PLAYERS} players")
        by_recipe = saved.recipe is not None and is_affine_recipe(saved.recipe)
        due = formulas(saved.chosen(as_tables=not by_recipe))
        require(claimed == due, "the formulas are not those of the strategy")
    if (claimed := saved.data.get("symmetry")) is not None:
        _check_symmetry(saved, read_record(Symmetries, claimed, "symmetry."))


def _check_symmetry(saved: SavedStrategy, claimed: Symmetries) -> None:
    """The group has its order. It is the construction's, or else it must keep the tables."""
    game, recipe = saved.game, saved.recipe
    if isinstance(recipe, Symmetric) and Symmetries.of(recipe.group) == claimed:
        return
    generators = tuple(parse_symmetry(text, game) for text in claimed.generators)
    order = Group(game, generators).order
    require(order == claimed.order, f"the group has {order:,} elements, not {claimed.order:,}")
    if (tables := saved.tables) is None:
        raise Rejected("the symmetry is not that of the construction")
    for symmetry in generators:
        for v, w in enumerate(symmetry.players):
            hats = every_view(game, (*game.sees[v], v))
            moved = {symmetry.players[u]: np.array(symmetry.colors[u])[hats[u]] for u in hats}
            ours, theirs = (
                (tables.guess(u, own, (), len(own[u])) == own[u][:, None]).any(axis=1)
                for u, own in ((v, hats), (w, moved))
            )
            kept = (ours == theirs) | ~views_that_occur(game, v).repeat(game.colors[v])
            require(kept.all(), f"a generator changes the table of player {game.players[v]}")


def _check_tables(tables: Tables, recipe: Construction) -> None:
    """The recipe gives these very tables.

    It is asked for a block of views at a time, since it may name far more colors than they do.
    """
    game = tables.game
    if isinstance(recipe, Symmetric):
        recipe = recipe.tabulate()  # which is far quicker
    for v, table in enumerate(tables.entries):
        rows = max(1, _BLOCK_CELLS // (1 + game.useful_guesses(v) + len(game.sees[v])))
        for start in range(0, len(table), rows):
            given = table[start : start + rows]
            due = recipe.on_views(v, np.arange(start, start + len(given)))
            same = _name_the_same(given, due, max(game.choices(v), 1))
            require(same, f"the table of player {game.players[v]} is not the construction's")


def _name_the_same(given: Ints, due: Ints, colors: int) -> bool:
    """Whether each row of the two has the same colors, whatever their order and padding."""

    def numbered(rows: Ints) -> Ints:
        return np.unique(np.nonzero(rows >= 0)[0] * colors + rows[rows >= 0])

    return np.array_equal(given, due) or np.array_equal(numbered(given), numbered(due))
