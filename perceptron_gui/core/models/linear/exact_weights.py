"""The true weights of an exact rule: the start, plus η times the sum of the logged updates, unrounded."""

import functools
import itertools
import operator
import random
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal

from perceptron_gui.core.data.signed_points import SignedPoints
from perceptron_gui.core.models.checkpoints import DECIMAL_BYTES, Checkpoints
from perceptron_gui.core.numbers.exact import Vector, as_decimal, dot, exactly, places
from perceptron_gui.core.rules.rule import Score

_VALUES_AN_INTERVAL = 4096  # bounds the drift of the floats, and the work of a seek
_WHOLE_SPEED_UP, _WHOLE_INTERVAL = 32, 1024  # whole numbers add up so much faster that it can be longer


class ExactWeights:
    """The unrounded weights after any number of updates, worked out from their log.

    An update adds η·gain·(1, x). As nearly every gain is y, only the others are logged beside the rows.
    """

    def __init__(self, points: SignedPoints, rates: Vector, start: Vector, rows: Sequence[int]) -> None:
        """`rows` is the growing log of the row behind each update."""
        self.points, self.rates, self._start, self.rows = points, rates, start, rows
        self.multiples: dict[int, Decimal] = {}
        """gain / y for the updates, counted from 0, where that is not 1."""
        self.interval = self._decimal_interval = max(16, _VALUES_AN_INTERVAL // len(start))
        """How many updates lie between two checkpoints."""
        if self.interval < _WHOLE_INTERVAL and points.whole_scale:
            self.interval = min(_WHOLE_INTERVAL, _WHOLE_SPEED_UP * self.interval)
        self._known = Checkpoints(start, DECIMAL_BYTES * len(start))
        self._marks: dict[int, int] = {}
        self._marked = 0, 0  # the count of updates at the latest fingerprint, and that fingerprint

    def set_gain(self, gain: Score) -> None:
        """Record the gain of the latest update."""
        self.multiples[len(self.rows) - 1] = as_decimal(float(gain) * self.points.data.y.item(self.rows[-1]))

    @exactly
    def moved(self, weights: Vector, first: int, last: int, times: Sequence[int] | None = None) -> Vector:
        """Weights with the updates from `first` to `last` added: each once, or else so many `times`."""
        rows = self.rows[first:last]
        if times is None and not self.multiples:
            return moved(weights, self.rates, self.points, Counter(rows))
        totals: dict[int, Decimal | int] = {}
        for update, row, count in zip(itertools.count(first), rows, times or itertools.repeat(1)):
            totals[row] = totals.get(row, 0) + count * self.multiples.get(update, 1)
        return moved(weights, self.rates, self.points, totals)

    def after(self, updates: int) -> Vector:
        """The weights after that many updates."""
        known, weights = self._known.nearest(updates)
        if known < updates:
            weights = self.moved(weights, known, updates)
        self._known.latest = updates, weights
        return weights

    def checkpoint(self) -> Vector:
        """The weights now, which are also kept for seeking."""
        self._known.add(len(self.rows), weights := self.after(len(self.rows)))
        return weights

    @functools.cached_property
    def _places(self) -> int:
        """How many decimal places hold the weights of this run, if its points are short decimals."""
        return max(places(self._start), places(self.rates) + (self.points.places or 0))

    def unclear_means_tie(self, error_bound: float, level: float) -> bool:
        """Whether a y·s within the error bound of a level must equal it."""
        digits = max(self._places, places([as_decimal(level)])) if level else self._places
        return not self.multiples and self.points.unclear_means_tie(error_bound, digits)

    def fingerprint(self) -> int:
        """The hash of the exact score of a far-fetched point.

        Python hashes a number to its remainder by a prime, so a few updates can be added up as hashes.
        """
        now, (since, mark) = len(self.rows), self._marked
        if not since or self.multiples or now - since > self._decimal_interval // 4:
            mark = hash(dot(self.after(now), _far_point(self.points.width)))
        else:
            try:
                mark += sum(map(self._marks.__getitem__, self.rows[since:]))
            except KeyError:
                mark += self._learn_marks(self.rows[since:])
        self._marked = now, mark % sys.hash_info.modulus
        return self._marked[1]

    @exactly
    def _learn_marks(self, rows: Sequence[int]) -> int:
        """What updates on these rows add to the fingerprint. Each row's share is kept."""
        new = list(set(rows).difference(self._marks))
        scaled = list(map(operator.mul, self.rates, _far_point(self.points.width), strict=False))
        self._marks.update(zip(new, (hash(dot(z, scaled)) for z in self.points.exact_rows(new)), strict=True))
        return sum(map(self._marks.__getitem__, rows))


@exactly
def moved(weights: Vector, rates: Vector, points: SignedPoints, times: Mapping[int, Decimal | int]) -> Vector:
    """The weights after adding each row's z so many times, at these rates."""
    if not times:
        return weights
    return tuple(w + rate * total for w, rate, total in zip(weights, rates, points.total(times), strict=True))


@functools.cache
def _far_point(width: int) -> Vector:
    """Its coordinates must have no pattern, or small whole weights would share a score."""
    dice = random.Random(0)
    return tuple(Decimal(dice.getrandbits(60)) for _ in range(width))
