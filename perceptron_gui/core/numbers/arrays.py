"""Names for the kinds of array that the core passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Ints = NDArray[np.integer[Any]]
type Mask = NDArray[np.bool_]
type Box = tuple[float, float, float, float]
"""Left, bottom, right, top."""
