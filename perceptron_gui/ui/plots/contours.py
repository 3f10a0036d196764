"""A value that varies over the plane, as bands between its contours."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.ui.plots.plotter import Plotter

_BREAK = np.full((1, 2), np.nan)


def joined(pieces: Sequence[Any]) -> Floats:
    """Some lines or closed polygons as one array, with a row of NaN between each and the next."""
    return np.concatenate([part for piece in pieces for part in (piece, _BREAK)][:-1] or [np.empty((0, 2))])


class Contours:
    """A function of places, sampled on a grid over the plot. Its lines and bands are in pixels."""

    def __init__(self, plot: Plotter, function: Callable[[Floats], Floats], cost: int) -> None:
        """`cost` is roughly how many operations one value takes. A costly function gets a coarser grid."""
        import contourpy  # only curves need it

        view = plot.view
        samples = min(12_000, max(1_500, 1_200_000 // cost)) * (4 if plot.vector else 1)
        cell = math.sqrt(view.width * view.height / samples)
        x, y = (np.linspace(0, side, 2 + round(side / cell)) for side in (view.width, view.height))
        self.values = function(view.places(np.column_stack([np.tile(x, len(y)), np.repeat(y, len(x))])))
        self._field = contourpy.contour_generator(
            x, y, self.values.reshape(len(y), len(x)), fill_type="OuterOffset", line_type="Separate"
        )

    def lines(self, level: float) -> list[Floats]:
        """Where the function has this value."""
        return [np.asarray(line) for line in self._field.lines(level)]

    def band(self, low: float, high: float) -> Floats:
        """Where it lies between two values."""
        polygons = zip(*self._field.filled(low, high), strict=True)
        return joined(
            [
                ring
                for points, starts in polygons
                for ring in np.split(np.asarray(points), np.asarray(starts)[1:-1])
            ]
        )
