"""A rule applied to whole epochs: the weights wait, and then take the sum of all the points' changes."""

import math
import operator
from collections.abc import Hashable, Iterator
from fractions import Fraction

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.models.checkpoints import DECIMAL_BYTES, Checkpoints
from perceptron_gui.core.models.linear.classifier import LinearClassifier
from perceptron_gui.core.models.linear.exact_weights import moved
from perceptron_gui.core.models.linear.learner import LinearLearner
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.numbers.exact import Vector, as_decimal, as_vector, dot, exactly
from perceptron_gui.core.rules.rule import Rule, Score
from perceptron_gui.core.settings.settings import Settings

_VALUES_A_SLICE = 4096


class BatchLearner(LinearLearner):
    """Applies a rule with one update an epoch: the sum of all the points' changes.

    An update is too large to log, so the weights after it are kept, or else worked out again.
    """

    def __init__(self, data: Dataset, settings: Settings, rule: Rule, start: Vector) -> None:
        super().__init__(data, settings, rule, start)
        self._now, self._known = start, Checkpoints(start, DECIMAL_BYTES * len(start))
        self._slice = max(16, _VALUES_A_SLICE // len(start))
        self._epoch, self._done = self._sum_over_epoch(start), 0

    def _gains(self, weights: Vector, rows: slice) -> Floats:
        """The rule's gain for each of these rows, less those that it is sure to leave alone."""
        rounded = np.array(weights, dtype=np.float64)
        margins, labels, features = self.points.floats[rows] @ rounded, self.data.y[rows], self.features[rows]
        error = self.points.error_bound(np.abs(rounded)) + 2 * math.ulp(self.cutoff)
        asked = np.flatnonzero(margins <= self.cutoff + error)
        scores: list[Score] = (margins * labels)[asked].tolist()
        if self.rule.exact and any(weights):  # from zero, the floats are exact as they are
            for place in np.flatnonzero(~(margins[asked] < self.cutoff - error)).tolist():
                z = self.points.exact(rows.start + int(asked[place]))
                scores[place] = Fraction(dot(weights, z)) * int(z[0])
        gains = np.zeros(len(margins))
        gains[asked] = list(map(self.rule.gain, labels[asked].tolist(), scores, features[asked], strict=True))
        return gains

    def _slices(self) -> Iterator[slice]:
        return (slice(first, first + self._slice) for first in range(0, len(self.data), self._slice))

    def _sum_over_epoch(self, weights: Vector) -> Iterator[tuple[Vector, float]]:
        """After each slice of the points: the weights with the changes so far, and the largest gain."""
        total, largest = weights, 0.0
        for rows in self._slices():
            multiples = self._gains(weights, rows) * self.data.y[rows]
            largest = max(largest, float(np.abs(multiples).max()))
            if self.rule.exact:
                used = np.flatnonzero(multiples)
                times = [1 if each == 1 else as_decimal(each) for each in multiples[used].tolist()]
                by_row = dict(zip((used + rows.start).tolist(), times, strict=True))
                total = moved(total, self.rates, self.points, by_row)
            elif largest < self.largest_gain:
                change = np.array(self.rates, dtype=np.float64) * (multiples @ self.points.floats[rows])
                total = as_vector(np.array(total, dtype=np.float64) + change)
            yield total, largest

    def visit(self, rows: range | Ints) -> tuple[list[int], int]:
        """Take some steps of an epoch. The sum is the same in any order, so only their number matters."""
        if not self._done % self._slice:
            self._sum = next(self._epoch)
        steps = min(len(rows), self._slice - self._done % self._slice)
        self._done += steps
        if self._done < len(self.data):
            return [], steps
        total, largest = self._sum
        self.diverged = not self.rule.exact and largest >= self.largest_gain
        if updated := largest > 0 and not self.diverged:
            self._now = total
            self.rows.append(rows[steps - 1])
            self._known.add(len(self.rows), total)
        self._epoch, self._done = self._sum_over_epoch(self._now), 0
        return [steps - 1] * updated, steps

    def after(self, updates: int) -> LinearClassifier:
        """The classifier after that many updates."""
        known, weights = (updates, self._now) if updates == len(self.rows) else self._known.nearest(updates)
        for _ in range(known, updates):
            *_, (weights, _) = self._sum_over_epoch(weights)
        self._known.latest = updates, weights
        return LinearClassifier(weights, self.lift, from_floats=not self.rule.exact)

    @exactly
    def summed_changes(self, first: int, times: Ints) -> Vector:
        """From the differences between one update's weights and the next's."""
        path = [self.after(count).exact for count in range(first, first + len(times) + 1)]
        return tuple(
            dot(map(operator.sub, column[1:], column, strict=False), times.tolist())
            for column in zip(*path, strict=True)
        )

    def update_counts(self, first: int, last: int) -> Ints:
        """A point takes part in an update if its gain in that epoch is not 0."""
        counts = np.zeros(len(self.data), dtype=np.int64)
        for update in range(first, last):
            weights = self.after(update).exact
            for rows in self._slices():
                counts[rows] += self._gains(weights, rows) != 0
        return counts

    def fingerprint(self) -> Hashable | None:
        """The weights themselves, if they are exact."""
        return hash(self._now) if self.rule.exact else None
