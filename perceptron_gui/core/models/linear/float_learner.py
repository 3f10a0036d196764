"""A rule applied one point at a time, in floats."""

import math
import operator
from array import array
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.models.checkpoints import Checkpoints
from perceptron_gui.core.models.linear.classifier import LinearClassifier
from perceptron_gui.core.models.linear.online_learner import OnlineLearner
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.numbers.exact import Vector, as_vector
from perceptron_gui.core.rules.rule import Rule
from perceptron_gui.core.settings.settings import Settings

_STEPS_A_SLICE, _VALUES_A_SLICE = 1024, 32_768
_WIDEST_FOR_LISTS = 10


def _arithmetic(width: int) -> tuple[Callable[..., Any], Callable[..., float], Callable[..., Any]]:
    """How to hold vectors, take w·x, and take w + gain·change. On a few numbers, lists beat numpy."""
    if width > _WIDEST_FOR_LISTS:
        return np.asarray, lambda w, x: float(w.dot(x)), lambda w, gain, change: w + float(gain) * change
    return (
        np.ndarray.tolist,
        math.sumprod,
        lambda w, gain, change: [*map(operator.add, w, map(float(gain).__mul__, change))],  # noqa: B912
    )


class FloatLearner(OnlineLearner):
    """Asks the rule for each gain and logs it. Past weights are added up again from that log."""

    def __init__(self, data: Dataset, settings: Settings, rule: Rule, start: Vector) -> None:
        super().__init__(data, settings, rule, start)
        self._gains = array("d")
        self._rates: Floats = np.array(self.rates, dtype=np.float64)
        self._now: Floats = np.array(start, dtype=np.float64)
        self._known = Checkpoints(self._now, 120 + self._now.nbytes)
        self._slice = self.stretch = min(_STEPS_A_SLICE, _VALUES_A_SLICE // len(start))

    def _inputs(self, rows: range | Ints | Sequence[int]) -> Floats:
        """(1, x) for each row."""
        z = self.points.floats.take(np.asarray(rows, dtype=np.intp), axis=0)
        return z * z[:, :1]

    def visit(self, rows: range | Ints) -> tuple[list[int], int]:
        """Look at these rows in turn. Returns the places of the updates, and how far it got."""
        chosen = np.asarray(rows[: self._slice])
        inputs, (as_rows, score_of, moved) = self._inputs(chosen), _arithmetic(len(self.start))
        w, changes = as_rows(self._now), as_rows(inputs * self._rates)
        points = zip(self.data.y[chosen].tolist(), as_rows(inputs), inputs[:, 1:], changes, strict=True)
        gain_of, largest = self.rule.in_floats().gain, self.largest_gain
        updates, gains = [], []
        for place, (y, one_and_x, x, change) in enumerate(points):
            if gain := gain_of(y, score_of(w, one_and_x), x):
                if not -largest < gain < largest:
                    self.diverged = True
                    break
                w = moved(w, gain, change)
                gains.append(gain)
                updates.append(place)
        self._now = np.array(w, dtype=np.float64)
        self._gains.extend(map(float, gains))
        self.rows.extend(chosen[updates].tolist())
        if len(self.rows) >= self._known.last + self._slice // 4:
            self._known.add(len(self.rows), self._now)
        return updates, len(chosen)

    def _changes(self, first: int, last: int) -> Floats:
        return self._inputs(self.rows[first:last]) * self._rates * np.array(self._gains[first:last])[:, None]

    def _path(self, first: int, last: int) -> Floats:
        """The weights after each count of updates from `first` to `last`, bit for bit as they were."""
        known, w = self._known.nearest(first)
        path = np.vstack([w, self._changes(known, last)]).cumsum(axis=0)[first - known :]
        self._known.latest = last, path[-1].copy()
        return path

    def after(self, updates: int) -> LinearClassifier:
        """The classifier after that many updates."""
        weights = as_vector(self._path(updates, updates)[0]) if updates else self.start
        return LinearClassifier(weights, self.lift, from_floats=True)

    def summed_changes(self, first: int, times: Ints) -> Vector:
        """In floats, like the weights."""
        return as_vector(times @ self._changes(first, first + len(times)))

    def _float_path(self, first: int, last: int) -> tuple[Floats, float]:
        path = self._path(first, last)
        return path, self.points.error_bound(np.abs(path).max(axis=0))
