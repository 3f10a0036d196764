"""The perceptron's true weights: the start, plus η times the sum of the mistakes' z, with no rounding."""

import functools
import operator
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal

from perceptron_gui.core.checkpoints import DECIMAL_BYTES, Checkpoints
from perceptron_gui.core.exact import ZERO, Vector, as_decimal, dot, exactly, places
from perceptron_gui.core.settings import Settings
from perceptron_gui.core.signed import SignedPoints

_VALUES_AN_INTERVAL = 4096  # bounds the drift of the floats, and the work of a seek


class Ledger:
    def __init__(self, points: SignedPoints, settings: Settings, start: Vector, rows: Sequence[int]) -> None:
        """`rows` is the growing log of the row behind each update."""
        self.points, self._start, self._rows = points, start, rows
        eta = as_decimal(settings.eta)
        self.rates = (eta if settings.bias else ZERO, *[eta] * (len(start) - 1))
        self.interval = max(16, _VALUES_AN_INTERVAL // len(start))
        self._known = Checkpoints(start, DECIMAL_BYTES * len(start))
        self._marks: dict[int, Decimal] = {}
        self._marked: tuple[int, Decimal] | None = None

    @exactly
    def moved(self, weights: Vector, times: Mapping[int, int]) -> Vector:
        """The weights after updating on each row that many times."""
        if not times:
            return weights
        counts = list(times.values())
        once, columns = max(counts) == 1, zip(*self.points.exact_rows(list(times)), strict=True)
        totals = [sum(column) if once else dot(column, counts) for column in columns]
        return tuple(w + rate * total for w, rate, total in zip(weights, self.rates, totals, strict=True))

    def after(self, updates: int) -> Vector:
        known, weights = self._known.nearest(updates)
        if known < updates:
            weights = self.moved(weights, Counter(self._rows[known:updates]))
        self._known.latest = updates, weights
        return weights

    def checkpoint(self) -> Vector:
        """The weights now, which are also kept for seeking."""
        self._known.add(len(self._rows), weights := self.after(len(self._rows)))
        return weights

    @functools.cached_property
    def _places(self) -> int:
        """How many decimal places hold the weights of this run, if its points are short decimals."""
        return max(places(self._start), places(self.rates) + (self.points.places or 0))

    def doubt_means_tie(self, doubt: float) -> bool:
        return self.points.doubt_means_tie(doubt, self._places)

    @exactly
    def fingerprint(self) -> int:
        """From the exact score of a far-fetched point. A few updates are quicker to add one by one."""
        now, point = len(self._rows), _far_point(self.points.width)
        if self._marked is None or now - self._marked[0] > self.interval // 4:
            mark = dot(self.after(now), point)
        else:
            rows = self._rows[self._marked[0] :]
            if new := list(set(rows).difference(self._marks)):
                scaled = list(map(operator.mul, self.rates, point))
                self._marks.update(
                    zip(new, (dot(z, scaled) for z in self.points.exact_rows(new)), strict=True)
                )
            mark = sum(map(self._marks.__getitem__, rows), self._marked[1])
        self._marked = now, mark
        return hash(mark)


@functools.cache
def _far_point(width: int) -> Vector:
    """Its coordinates must have no pattern, or small whole weights would share a score."""
    dice = random.Random(0)
    return tuple(Decimal(dice.getrandbits(60)) for _ in range(width))
