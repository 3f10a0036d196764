"""Counting the points on the positive side of each of many planes, without trying every pair.

The points are halved again and again, as in a k-d tree. A plane that misses the box around a group has the
whole group on one side. With few features that settles nearly every pair; with many it settles few.
"""

import numpy as np

from perceptron_gui.core.numbers.arrays import Floats, Ints

_LEAF = 255  # points, so that a count fits in a byte
_PLANES_AT_ONCE = 256  # their scores on a leaf stay in the processor's cache


def count_positive(z: Floats, weights: Floats, error: float) -> Ints:
    """For each row w of `weights`: how many z·w are above `error`, and how many are at least −`error`.

    The answer has a row for each of those counts. `error` must bound the rounding error of a z·w.
    """
    counts = np.zeros((2, len(weights)), dtype=np.int64)
    if len(z) <= _LEAF:
        for first in range(0, len(weights), _PLANES_AT_ONCE):
            some = slice(first, first + _PLANES_AT_ONCE)
            scores = z @ weights[some].T
            for row, passed in zip(counts, (scores > error, scores >= -error), strict=True):
                row[some] = passed.view(np.uint8).sum(axis=0, dtype=np.uint8)
        return counts
    low, high, sizes = z.min(axis=0), z.max(axis=0), np.abs(weights)
    middle, spread = weights @ ((low + high) / 2), sizes @ ((high - low) / 2) + 3 * error
    counts[:, middle > spread] = len(z)
    if len(crossing := np.flatnonzero(np.abs(middle) <= spread)):
        column = int(np.argmax((high - low) * sizes[:_PLANES_AT_ONCE].sum(axis=0)))
        half = _LEAF * max(1, round(len(z) / (2 * _LEAF)))
        z, weights = z.take(z[:, column].argpartition(half), axis=0), weights.take(crossing, axis=0)
        counts[:, crossing] = sum(count_positive(part, weights, error) for part in (z[:half], z[half:]))
    return counts
