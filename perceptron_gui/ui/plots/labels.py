"""Finding room for labels, clear of the points, the lines and one another."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from PySide6.QtCore import QLineF, QRectF

T = TypeVar("T")

_AROUND = ((1, -1), (-1, -1), (1, 1), (-1, 1), (1.4, 0), (-1.4, 0), (0, -1.4), (0, 1.4))
_CROSSES = QLineF.IntersectionType.BoundedIntersection
_MOST_LINES = 14


class Crowding:
    """What has been drawn on a plot so far, as far as labels need to know."""

    def __init__(self, width: float, height: float) -> None:
        self._bounds = QRectF(2, 2, width - 4, height - 4)
        self.taken: list[QRectF] = []
        self.covered: list[QRectF] = []
        """What floats over the plot, and would hide a label altogether."""
        self.lines: list[QLineF] = []

    def cost(self, rect: QRectF) -> float:
        """How bad a place this is for a label; 0 if it is clear."""
        hidden = not self._bounds.contains(rect) or any(map(rect.intersects, self.covered))
        falling, rising = (
            QLineF(rect.topLeft(), rect.bottomRight()),
            QLineF(rect.topRight(), rect.bottomLeft()),
        )
        crossed = sum(
            line.intersects(falling)[0] == _CROSSES or line.intersects(rising)[0] == _CROSSES
            for line in self.lines[-_MOST_LINES:]
        )
        return 20 * hidden + 3 * sum(map(rect.intersects, self.taken)) + 2 * crossed

    def around(
        self, spots: list[list[float]], gaps: Sequence[float], width: float, height: float
    ) -> Iterator[QRectF]:
        """The places for a label of this size beside each of some pixels."""
        for gap, (x, y) in itertools.product(gaps, spots):
            for across, down in _AROUND:
                left = x + across * gap - width * (1 if across < 0 else 0 if across else 0.5)
                top = y + down * gap - height * (1 if down < 0 else 0 if down else 0.5)
                yield QRectF(max(4, min(left, self._bounds.right() - width - 2)), top, width, height)


def cheapest(options: Iterable[T], cost: Callable[[T], float]) -> T:
    """The first option that costs nothing, or else the one that costs least."""
    costed = []
    for option in options:
        costed.append((cost(option), option))
        if not costed[-1][0]:
            break
    return min(costed, key=lambda pair: pair[0])[1]
