"""A value that varies over the plane, as bands between its contours."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
lazy import contourpy

from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.formatting import measurement
from perceptron_gui.ui.plots.legend import ColourBar
from perceptron_gui.ui.plots.plotter import LegendEntry, Pen, Plotter, Same
from perceptron_gui.ui.plots.symbols import symbol

_HEIGHTS = [("halo", 0.02 + 0.085 * level) for level in range(9)]
_BREAK = np.full((1, 2), np.nan)


def joined(pieces: Sequence[Any]) -> Floats:
    """Some lines or closed polygons as one array, with a row of NaN between each and the next."""
    return np.concatenate([part for piece in pieces for part in (piece, _BREAK)][:-1] or [np.empty((0, 2))])


class Contours:
    """Values on an even grid between two pixels. Its lines and bands are in pixels too."""

    def __init__(self, values: Floats, first: Floats, last: Floats) -> None:
        x, y = (np.linspace(*ends) for ends in zip(first, last, values.shape[::-1], strict=True))
        self.values = values
        self._field = contourpy.contour_generator(x, y, values, fill_type="OuterOffset", line_type="Separate")

    @classmethod
    def over(cls, plot: Plotter, function: Callable[[Floats], Floats], cost: int) -> Contours:
        """Of a function of places, over the whole plot. The higher its `cost`, the coarser the grid."""
        view = plot.view
        samples = min(12_000, max(1_500, 1_200_000 // cost)) * (4 if plot.vector else 1)
        cell = math.sqrt(view.width * view.height / samples)
        x, y = (np.linspace(0, side, 2 + round(side / cell)) for side in (view.width, view.height))
        values = function(view.places(np.column_stack([np.tile(x, len(y)), np.repeat(y, len(x))])))
        return cls(values.reshape(len(y), len(x)), view.corners[0], view.corners[2])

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


@dataclass(frozen=True)
class Relief:
    """A mark that shades a loss by its height, with contours and a colour bar."""

    values: Floats
    corners: Floats
    """The places of the first value and of the last."""
    title: str

    def draw(self, plot: Plotter) -> None:
        """The levels are evenly spaced in the square root, which gives a bowl even rings."""
        low, high = float(self.values.min()), float(self.values.max())
        if not (math.isfinite(high) and high - low > 1e-9 * high):
            return
        low *= low > 0.1 * high  # the grid may miss the very bottom, so a low least value is not quoted
        levels = low + (high - low) * np.linspace(0, 1, len(_HEIGHTS) + 1) ** 2

        def trace() -> tuple[list[Floats], Floats, Floats]:
            field = Contours(self.values, *plot.view.pixels(self.corners))
            bands = [field.band(*pair) for pair in itertools.pairwise([-math.inf, *levels[1:-1], math.inf])]
            return (
                bands,
                joined([line for level in levels[1:-1] for line in field.lines(level)]),
                field.band(-1, 1e-12 * high),
            )

        bands, lines, lowest = plot.remember("relief", Same(self.values), trace)
        for band, shade in zip(bands, _HEIGHTS, strict=True):
            plot.region(band, *shade, smooth=False)
        plot.line(lines, Pen("muted", 1 / plot.scale, alpha=0.45))
        ends = (str(measurement(value, 3)) for value in (low, high))
        ColourBar(self.title, _HEIGHTS, *ends).draw(plot)
        if np.count_nonzero(self.values == 0) > 3:
            plot.region(lowest, "good", 0.35)
            plot.legend.append(
                LegendEntry("no loss", lambda at: plot.markers(at, 6, None, "good", 0.35, symbol(True)))
            )
