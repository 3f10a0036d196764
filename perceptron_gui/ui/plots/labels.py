"""Finding room for labels, clear of the points, the lines and one another."""

import itertools
import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.core.numbers.arrays import Floats

_AROUND = ((1, -1), (-1, -1), (1, 1), (-1, 1), (1.4, 0), (-1.4, 0), (0, -1.4), (0, 1.4))
_LINE, _SOLID, HIDDEN = 3, 4, 60  # what it costs to put a label on each
_BUSY = 0.2  # the mean cost from which a label that is not needed is better left out
_CELL = 4  # pixels, before the theme's scale


class Crowding:
    """A coarse map of what has been drawn on a plot so far."""

    def __init__(self, width: float, height: float, scale: float) -> None:
        self._width, self._height, self._cell = width, height, _CELL * scale
        self._costs = np.zeros((int(height / self._cell) + 3, int(width / self._cell) + 3), dtype=np.int32)
        self._costs[[0, -1]] = self._costs[:, [0, -1]] = HIDDEN  # a border stands for all that is outside
        self._last = np.array(self._costs.shape[::-1]) - 1
        self.covered: list[QRectF] = []
        """What floats over the plot, and would hide a label altogether."""

    def _span(self, left: float, top: float, width: float, height: float) -> tuple[slice, slice]:
        x, y, cell = left / self._cell + 1.5, top / self._cell + 1.5, self._cell
        return slice(max(0, int(y)), max(0, int(y + height / cell))), slice(
            max(0, int(x)), max(0, int(x + width / cell))
        )

    def _cells(self, pixels: Floats) -> tuple[np.ndarray, np.ndarray]:
        cells = np.minimum(np.maximum(pixels / self._cell + 1, 0), self._last).astype(np.intp)
        return cells[..., 1], cells[..., 0]

    def take(self, left: float, top: float, width: float, height: float) -> None:
        """Note a rectangle that labels should keep off."""
        self._costs[self._span(left, top, width, height)] += _SOLID

    def take_pixels(self, pixels: Floats) -> None:
        """Note some pixels that labels should keep off."""
        self._costs[self._cells(pixels)] += _SOLID

    def cover(self, rect: QRectF) -> None:
        """Note something that floats over the plot."""
        self.covered.append(rect)
        self._costs[self._span(rect.x(), rect.y(), rect.width(), rect.height())] += HIDDEN

    def cross(self, start: Floats, end: Floats) -> None:
        """Note a line that labels had better not lie on."""
        count = 2 + int(min(math.dist(start, end), 2 * (self._width + self._height)) / self._cell)
        self._costs[self._cells(start + np.arange(count)[:, None] * ((end - start) / (count - 1)))] += _LINE

    def costs(self, pixels: Floats) -> Floats:
        """What it would cost to cover each of some pixels."""
        return np.asarray(self._costs[self._cells(pixels)])

    def clearest(self, spots: list[list[float]], across: float, down: float) -> list[float] | None:
        """The first of the clearest pixels for a label that reaches so far each way. None if all are busy."""
        areas = [self._costs[self._span(x - across, y - down, 2 * across, 2 * down)] for x, y in spots]
        costs = [area.sum() / area.size if area.size else math.inf for area in areas]
        return spots[costs.index(min(costs))] if min(costs, default=math.inf) < _BUSY else None

    def beside(
        self, spots: list[list[float]], gaps: Sequence[float], width: float, height: float
    ) -> tuple[float, float]:
        """The middle of the first clear place for a label beside one of some pixels, or of the clearest."""
        best = math.inf, 0.0, 0.0
        near = itertools.product(gaps[:3], spots, _AROUND)
        # Further off, only a label in line with its pixel is seen to belong to it.
        for gap, (x, y), (across, down) in itertools.chain(
            near, itertools.product(gaps[3:], spots, _AROUND[4:])
        ):
            left = x + across * gap - width * (1 if across < 0 else 0 if across else 0.5)
            top = y + down * gap - height * (1 if down < 0 else 0 if down else 0.5)
            left, top = (
                max(4, min(left, self._width - width - 4)),
                max(3, min(top, self._height - height - 3)),
            )
            if (cost := int(self._costs[self._span(left, top, width, height)].sum())) < best[0]:
                best = cost, left + width / 2, top + height / 2
            if not cost:
                break
        return best[1:]
