"""Rosenblatt's rule.

    for each point x with label y, over and over:
        if y·s ≤ 0, where s = w·(1, x):     a mistake
            w ← w + η·y·(1, x)

`Perceptron.visit` is that loop. It writes z for y·(1, x), and lets numpy pass over the points that
are plainly right. The floats are only a guide: the true weights are the start plus η times the sum
of the mistakes' z, added up in exact decimals whenever they are needed.
"""

import bisect
import functools
import operator
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from decimal import Decimal

import numpy as np

from perceptron_gui.core.arrays import Floats, Ints
from perceptron_gui.core.classifier import Learner
from perceptron_gui.core.dataset import Dataset
from perceptron_gui.core.exact import ZERO, Vector, as_decimal, dot, exactly, places, sign
from perceptron_gui.core.models.plane import Plane
from perceptron_gui.core.settings import Settings
from perceptron_gui.core.signed import clear_signs, signed_points
from perceptron_gui.core.ties import calls_for_update

_VALUES_BETWEEN_CHECKPOINTS = 4096  # bounds the drift of the floats, and the work of a seek


class Perceptron(Learner):
    _doubt: float  # a float score nearer to 0 than this has an unknown sign
    _room: int  # how many more updates that bound holds for
    _ahead: int  # how many points to score at once

    def visit(self, rows: range | Ints) -> tuple[list[int], int]:
        if not self._room:
            self._checkpoint()
        floats = self.points.floats
        z = floats[rows.start : rows.stop] if isinstance(rows, range) else floats.take(rows, axis=0)
        w, doubt, rates, remember = self._w, self._doubt, self._rates, self.rows.append
        above, below = np.array(doubt), -doubt
        updates: list[int] = []
        at, end, ahead, room = 0, len(z), self._ahead, self._room

        while at < end and room:
            margins = z[at : at + ahead].dot(w)  # y·s of the next few points
            passed = (margins <= above).tobytes().find(1)  # how many of them are plainly right
            if passed < 0:
                at, ahead = at + ahead, min(4 * ahead, 16384)
                continue
            at += passed
            if margins[passed] < below or self._is_mistake(int(rows[at])):
                w += z[at] if rates is None else rates * z[at]  # the update
                remember(rows[at])
                updates.append(at)
                room -= 1
            at, ahead = at + 1, 48 + 2 * passed

        self._ahead, self._room = ahead, room
        return updates, min(at, end)

    def _is_mistake(self, row: int) -> bool:
        """The exact decision, for a score so near 0 that floats cannot tell its sign."""
        self._close_calls += 1
        if self._close_calls > 2 and self.points.doubt_means_tie(self._doubt, self._weight_places()):
            side = 0
        else:
            side = sign(dot(self._exact_after(len(self.rows)), self.points.exact(row)))
        return bool(calls_for_update(side, self.data.y.item(row), self.settings.tie))

    def __init__(self, data: Dataset, settings: Settings, start: Vector) -> None:
        super().__init__(data, settings)
        self.points = signed_points(data, settings.lift)
        eta = as_decimal(settings.eta)
        self._exact_rates = (eta if settings.bias else ZERO, *[eta] * (len(start) - 1))
        self._float_rates: Floats = np.full(len(start), settings.eta)
        self._float_rates[0] *= settings.bias
        self._rates = None if settings.eta == 1 and settings.bias else self._float_rates
        self._interval = max(16, _VALUES_BETWEEN_CHECKPOINTS // len(start))
        self._checkpoints, self._latest = [(0, start)], (0, start)
        self._ahead, self._close_calls, self._places = 128, 0, -1
        self._marks: dict[int, Decimal] = {}
        self._marked = 0
        self._mark: Decimal | None = None
        self._checkpoint()

    def _checkpoint(self) -> None:
        """Keep the exact weights, and round the floats afresh from them."""
        exact = self._exact_after(len(self.rows))
        if self.rows:
            self._checkpoints.append((len(self.rows), exact))
        self._w, self._room = np.array(exact, dtype=np.float64), self._interval
        self._doubt = self._doubt_from(self._w)

    def _doubt_from(self, w: Floats) -> float:
        """The error bound on a score until one interval of updates after `w`."""
        return self.points.doubt(
            np.abs(w) + self._interval * self.settings.eta * self.points.reach, self._interval
        )

    def _weight_places(self) -> int:
        """How many decimal places hold the weights of this run, if its points are short decimals."""
        if self._places < 0:
            moves = places(self._exact_rates) + (self.points.places or 0)
            self._places = max(places(self._checkpoints[0][1]), moves)
        return self._places

    @exactly
    def moved(self, weights: Vector, times: Mapping[int, int]) -> Vector:
        """The weights after updating on each row that many times."""
        if not times:
            return weights
        columns = zip(*self.points.exact_rows(list(times)), strict=True)
        counts = list(times.values())
        once = max(counts) == 1
        totals = [sum(column) if once else dot(column, counts) for column in columns]
        return tuple(
            w + rate * total for w, rate, total in zip(weights, self._exact_rates, totals, strict=True)
        )

    def _exact_after(self, updates: int) -> Vector:
        known, weights = self._checkpoints[bisect.bisect(self._checkpoints, updates, key=lambda c: c[0]) - 1]
        if known <= self._latest[0] <= updates:
            known, weights = self._latest
        if known < updates:
            weights = self.moved(weights, Counter(self.rows[known:updates]))
        self._latest = updates, weights
        return weights

    def after(self, updates: int) -> Plane:
        return Plane(self._exact_after(updates), self.settings.lift)

    def sides_after(self, updates: Sequence[int]) -> Ints:
        first, last = updates[0], updates[-1]
        if len(updates) < 3 or last - first > self._interval:
            return super().sides_after(updates)
        path = self.path(first, last)[np.subtract(updates, first)]
        doubt = self._doubt_from(path[0])
        sides = clear_signs(path @ self.points.floats.T, doubt)
        if not sides.all() and not self.points.doubt_means_tie(doubt, self._weight_places()):
            for index in np.flatnonzero(~sides.all(axis=1)).tolist():
                sides[index] = self.points.sides(self._exact_after(updates[index]))
        return sides

    def path(self, first: int, last: int) -> Floats:
        """The weights after each count of updates from `first` to `last`, in floats."""
        moves = self.points.floats[np.array(self.rows[first:last], dtype=np.intp)] * self._float_rates
        return np.vstack([self.after(first).weights, moves]).cumsum(axis=0)

    @exactly
    def fingerprint(self) -> Hashable:
        """The exact score of one far-fetched point. A few updates are quicker to add to it one by one."""
        rows, self._marked = self.rows[self._marked :], len(self.rows)
        if self._mark is None or len(rows) > self._interval // 4:
            self._mark = dot(self._exact_after(len(self.rows)), _far_point(self.points.width))
        else:
            if new := list(set(rows).difference(self._marks)):
                probe = list(map(operator.mul, self._exact_rates, _far_point(self.points.width)))
                self._marks.update(
                    zip(new, (dot(z, probe) for z in self.points.exact_rows(new)), strict=True)
                )
            self._mark = sum(map(self._marks.__getitem__, rows), self._mark)
        return hash(self._mark)


@functools.cache
def _far_point(width: int) -> Vector:
    return tuple(Decimal(pow(5, j + 40, 2**61 - 1)) for j in range(width))
