"""Very many points, put straight into an image with numpy. The cost hardly depends on their number."""

import functools
import math

import numpy as np
from PySide6.QtGui import QColor

from perceptron_gui.core.numbers.arrays import Floats, Ints, Mask
from perceptron_gui.ui.plots.plotter import Plotter, Same
from perceptron_gui.ui.plots.viewport import Viewport

_CHUNK = 32_768  # stays in the processor's cache
_MINUS, _PLUS, _WRONG = 1, 2, 4


class Stamps:
    """The points as one image, for one camera, with a few pixels for each."""

    def __init__(self, view: Viewport, places: Floats, labels: Ints, hollow: Ints | None) -> None:
        self._labels, self._hollow = labels, hollow
        # A border of one pixel all round catches the points that are out of sight.
        self._shape = math.ceil(view.height) + 2, 4 * math.ceil((view.width + 2) / 4)
        self._cells = np.empty(len(places), dtype=np.intp)
        self._visible = np.empty(len(places), dtype=bool)
        (height, width), (left, _, _, top) = self._shape, view.box
        for first in range(0, len(places), _CHUNK):
            part = slice(first, first + _CHUNK)
            x = ((places[part, 0] - left) * view.zoom[0] + 1).clip(0, width - 1).astype(np.intp)
            y = ((places[part, 1] - top) * view.zoom[1] + 1).clip(0, height - 1).astype(np.intp)
            self._visible[part] = seen = (x > 0) & (x < width - 1) & (y > 0) & (y < height - 1)
            self._cells[part] = (y * width + x) * seen
        self.count = int(np.count_nonzero(self._visible))
        self._radius = round((2 if self.count < 20_000 else 1 if self.count < 200_000 else 0) * view.scale)

    @functools.cached_property
    def rows(self) -> Ints:
        """The points in sight."""
        return np.flatnonzero(self._visible)

    def _spread(self, cells: Ints, radius: int, round_: bool = False) -> Mask:
        """A square, or a diamond, at each of the cells."""
        hit = np.zeros(self._shape[0] * self._shape[1], dtype=bool)
        hit[cells] = True
        hit[0] = False
        for _ in range(radius):
            before = hit.copy()
            hit[1:] |= before[:-1]
            hit[:-1] |= before[1:]
            before = before if round_ else hit.copy()
            hit[self._shape[1] :] |= before[: -self._shape[1]]
            hit[: -self._shape[1]] |= before[self._shape[1] :]
        return hit

    @functools.cached_property
    def _classes(self) -> Ints:
        codes = np.zeros(self._shape[0] * self._shape[1], dtype=np.uint8)
        for label, code in ((-1, _MINUS), (1, _PLUS)):
            radius = self._radius + (label > 0 and self._radius > 1)
            hit = self._spread(self._cells.compress(self._labels == label), radius, round_=label > 0)
            if self._hollow is not None and len(self._hollow) and radius:
                hit &= ~self._spread(
                    self._cells[self._hollow[self._labels[self._hollow] == label]], radius - 1, label > 0
                )
            codes |= hit.view(np.uint8) * np.uint8(code)
        return codes

    @functools.cached_property
    def _used(self) -> tuple[slice, slice]:
        """The rows and columns of the image that have points in them, with room for their marks."""
        taken, room = self._classes.reshape(self._shape), 2
        y, x = (np.flatnonzero(taken.max(axis=axis)).tolist() or [0] for axis in (1, 0))
        return slice(max(0, y[0] - room), y[-1] + room + 1), slice(max(0, x[0] - room), x[-1] + room + 1)

    def _codes(self, wrong: Mask | None) -> Ints:
        """Wrong points get a dark centre, as rings would hide the rest."""
        codes = self._classes
        if wrong is not None and wrong.any():
            cells = self._cells.compress(wrong)
            few = len(cells) < 200
            dark = self._spread(cells, self._radius + 1 if few else max(0, self._radius - 1))
            if few:
                dark &= ~self._spread(cells, self._radius)
            codes = codes | dark.view(np.uint8) * np.uint8(_WRONG)
        return np.ascontiguousarray(codes.reshape(self._shape)[self._used])

    def draw(self, plot: Plotter, wrong: Mask | None) -> None:
        """Draw the image of the points, with the wrong ones marked in a dark colour."""
        codes = plot.remember("stamped", (Same(self), Same(wrong)), lambda: self._codes(wrong))
        minus, plus, ink = (plot.theme.colour(role) for role in ("minus", "plus", "ink"))
        colours = [
            QColor(0, 0, 0, 0),
            minus,
            plus,
            _mixed(minus, plus),
            ink,
            _mixed(minus, ink),
            _mixed(plus, ink),
            ink,
        ]
        corner = np.array([self._used[1].start - 1, self._used[0].start - 1])
        plot.raster(codes, colours, [corner, corner + codes.shape[::-1]])


def _mixed(one: QColor, other: QColor) -> QColor:
    return QColor(
        (one.red() + other.red()) // 2, (one.green() + other.green()) // 2, (one.blue() + other.blue()) // 2
    )
