"""An exact rule, applied one point at a time."""

import math
from collections.abc import Callable, Hashable
from fractions import Fraction

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.models.linear.classifier import LinearClassifier
from perceptron_gui.core.models.linear.exact_weights import ExactWeights
from perceptron_gui.core.models.linear.float_filter import FloatFilter
from perceptron_gui.core.models.linear.online_learner import OnlineLearner
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.numbers.exact import ZERO, Vector, dot
from perceptron_gui.core.rules.rule import Rule, Score
from perceptron_gui.core.settings.settings import Settings


class ExactLearner(OnlineLearner):
    """Asks the rule for each gain and logs it. The true weights are made from that log, with no rounding.

    A filter in floats skips the points that the rule is sure to leave alone.
    """

    def __init__(self, data: Dataset, settings: Settings, rule: Rule, start: Vector) -> None:
        super().__init__(data, settings, rule, start)
        self.weights = ExactWeights(self.points, self.rates, start, self.rows)
        self._rounded_rule = rule.in_floats()
        self.filter = FloatFilter(self.weights, self.cutoff)
        self.stretch = self.weights.interval

    def visit(self, rows: range | Ints) -> tuple[list[int], int]:
        """Look at these rows in turn. Returns the places of the updates, and how far it got."""
        z, updates = self.filter.begin(rows), []
        w, rates = self.filter.w, None if self.filter.unit_rates else self.filter.rates
        skip_above, sure_below = self.cutoff + self.filter.error, self.cutoff - self.filter.error
        numbers, labels = rows if isinstance(rows, range) else rows.data, self.data.y.data
        gain_of, features, log = self._rounded_rule.gain, self.features, self.rows.append
        for first, block in self.filter.blocks(z):
            margins, rescore = block.dot(w), block.dot
            for place, margin in enumerate(margins.data, first):  # y·s, read live from the array
                if margin <= skip_above:
                    y = labels[row := numbers[place]]
                    if margin < sure_below:
                        gain = gain_of(y, y * margin, features[row])
                    else:
                        gain = self.rule.gain(y, self._score_now(row), features[row])
                    if gain:
                        log(row)
                        updates.append(place)
                        if gain != y:
                            self.weights.set_gain(gain)
                            self.filter.expire()
                            return updates, place + 1
                        w += z[place] if rates is None else rates * z[place]  # only the filter's copy
                        rescore(w, margins)
        return updates, self.filter.reached

    def _score_now(self, row: int) -> Score:
        if not self.rows and not any(self.start):
            return 0
        return self.exact_score(row, self.filter.error, lambda: self.weights.after(len(self.rows)))

    def exact_score(self, row: int, error: float, weights: Callable[[], Vector]) -> Score:
        """For a y·s that floats put within `error` of the margin. The `weights` are made only if needed."""
        y = self.data.y.item(row)
        if self.cutoff < math.inf and self.weights.unclear_means_tie(error, self.cutoff):
            return y * self.rule.margin or 0
        return Fraction(dot(weights(), self.points.exact(row))) * y

    def after(self, updates: int) -> LinearClassifier:
        """The classifier after that many updates."""
        return LinearClassifier(self.weights.after(updates), self.lift)

    def summed_changes(self, first: int, times: Ints) -> Vector:
        """Exact, like the weights."""
        return self.weights.moved((ZERO,) * len(self.start), first, first + len(times), times.tolist())

    def _float_path(self, first: int, last: int) -> tuple[Floats, float]:
        if self.weights.multiples:  # the filter's error bound allows only for gains of ±1
            path = np.array([self.after(count).weights for count in range(first, last + 1)])
            return path, self.points.error_bound(np.abs(path).max(axis=0))
        moves = self.points.floats[np.array(self.rows[first:last], dtype=np.intp)] * self.filter.rates
        path = np.vstack([self.after(first).weights, moves]).cumsum(axis=0)
        return path, self.filter.error_from(path[0])

    def _unclear_means_tie(self, error: float) -> bool:
        return self.weights.unclear_means_tie(error, 0)

    def fingerprint(self) -> Hashable:
        """Equal whenever the weights are exactly equal."""
        return self.weights.fingerprint()
