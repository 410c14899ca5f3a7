"""The array types in use, and an index into an array."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Places = NDArray[np.uint32]  # unsigned, so that a compiled loop need not test an index for its sign
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Hats = Mapping[int, Ints]  # player -> that player's hat in each of many deals

NO_GUESS = -1
