"""The weights that get every point right, on a plane through weight space. Floats do for drawing."""

import numpy as np

from perceptron_gui.core.analysis.polygons import clip_polygon
from perceptron_gui.core.data.signed_points import SignedPoints
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.arrays import Floats

_VALUES_A_SLICE = 20_000


def solutions(points: SignedPoints, held: Floats, axes: list[int], within: Floats) -> Job[Floats]:
    """A convex polygon in the two weights of `axes`, with the others as `held`; empty if it has no area.

    It is cut by the most broken constraint until none is, which takes few cuts however many the points.
    """
    corners, size = within, 1 + _VALUES_A_SLICE // points.width
    for first in range(0, len(points.floats), size):
        z = points.floats[first : first + size]
        lines = np.array([z @ held, *z.T[axes]])
        if (~lines[1:].any(axis=0) & (lines[0] <= 0)).any():
            return within[:0]
        while lines.size:
            least = (corners @ lines[1:]).min(axis=0) + lines[0]
            worst = int(least.argmin())
            corners, least[worst] = clip_polygon(corners, lines[:, worst].tolist()), 0
            if len(corners) < 3:
                return within[:0]
            lines = lines[:, least < 0]
        if first + size < len(points.floats):
            yield first / len(points.floats)
    x, y = (corners - corners[0]).T / np.abs(within).max()
    return corners if abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) > 1e-13 else within[:0]
