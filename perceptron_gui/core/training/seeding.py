"""Seeded generators, made quickly, since a histogram of many runs needs thousands."""

from typing import Any

import numpy as np
from numpy.random.bit_generator import ISeedSequence
from numpy.typing import DTypeLike, NDArray


class _Placeholder(ISeedSequence):
    """Stands in for the system's entropy, which numpy would mix only for the seed to replace it."""

    def generate_state(self, n_words: int, dtype: DTypeLike = np.uint32) -> NDArray[Any]:
        return np.ones(n_words, dtype)


def random_state(seed: int | list[int]) -> np.random.RandomState:
    """The same as `numpy.random.RandomState(seed)`."""
    random = np.random.RandomState(np.random.MT19937(_Placeholder()))  # type: ignore[arg-type]
    random.seed(seed)
    return random
