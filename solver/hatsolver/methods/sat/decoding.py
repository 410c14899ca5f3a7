"""The strategy that a solver's assignment stands for."""

import numpy as np

from hatmodels.arrays import Flags
from hatmodels.constructions import Tables
from hatmodels.constructions.base import colors_of
from hatmodels.encodings.numbering import Numbering


def decoded(numbering: Numbering, values: Flags) -> Tables:
    """Each view gets its true colors, the lowest first if there are too many."""
    game, tables = numbering.game, []
    for v in range(game.size):
        chosen = values[numbering.table(v)[:, : game.choices(v)]]
        tables.append(colors_of(chosen, game.useful_guesses(v)).astype(np.int32))
    return Tables(game, tuple(tables))
