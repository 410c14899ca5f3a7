"""Indexes between views and deals, for searches that change one view's guess at a time."""

import numpy as np

from hatmodels.arrays import Hats, Ints
from hatmodels.encodings.numbering import Numbering


def views_in_one_range(numbering: Numbering, hats: Hats) -> tuple[Ints, Ints]:
    """The views of all players, numbered one player after another, where all guess at once.

    Returns:
        The view's number for each of these deals and each player, and for each number the player.
    """
    players = range(numbering.game.size)
    counts = [numbering.game.view_count(v) for v in players]
    views = np.column_stack([numbering.view(v, hats) for v in players])
    return views + np.cumsum(counts) - counts, np.repeat(players, counts)


def rows_by_key(keys: Ints, count: int) -> tuple[Ints, Ints]:
    """From rows of keys below `count`: the rows' numbers key by key, and where each key's begin."""
    order = np.argsort(keys.ravel(), kind="stable")
    return order // keys.shape[1], np.searchsorted(keys.ravel()[order], np.arange(count + 1))
