"""The kernel perceptron, in floats: the score of x is a sum over past mistakes, each weighted by its
kernel value at x."""

import functools
import math
from array import array
from collections.abc import Sequence

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.models.classifier import Classifier, Layer
from perceptron_gui.core.models.kernel_sums import (
    TINY,
    is_clear,
    kernel_matrix,
    rbf_exponents,
    small_rbf_sums,
)
from perceptron_gui.core.models.learner import Learner
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.settings.settings import Settings

_UPDATES_A_SLICE = 64


class KernelSum(Classifier):
    """The kernel perceptron's classifier.

    s = η·(bias + Σ vote·K(point, x)), where a point's vote is the sum of its gains so far.
    """

    def __init__(self, points: Dataset, votes: Floats, settings: Settings) -> None:
        self.points, self.votes, self.settings = points, votes, settings
        self.eta = settings.fixed_eta
        self.bias = float(votes.sum()) if settings.bias else 0.0
        self.support = np.flatnonzero(votes)

    @functools.cached_property
    def weights(self) -> Floats:
        """The bias, and then α·y for each point."""
        return self.eta * np.concatenate([[self.bias], self.votes]) + 0.0

    def sums(self, X: Floats) -> tuple[Floats, Floats]:
        """Each score without its bias and before η, and the size of the terms that went into it."""
        votes, centres = self.votes[self.support], self.points.X[self.support]
        totals, sizes = np.zeros(len(X)), np.zeros(len(X))
        for part in self._batches(len(X)):
            K = kernel_matrix(centres, X[part], self.settings)
            totals[part], sizes[part] = votes @ K, np.abs(votes) @ np.abs(K)
        return totals, sizes

    def small_sums(self, X: Floats) -> Floats:
        """The scores before η of points whose plain sums have no clear sign."""
        sums = np.zeros(len(X))
        if self.settings.kernel == "rbf":  # a polynomial cannot underflow, so its sums have cancelled
            votes, centres = self.votes[self.support], self.points.X[self.support]
            for part in self._batches(len(X)):
                sums[part] = small_rbf_sums(
                    self.bias, votes, rbf_exponents(centres, X[part], self.settings.gamma)
                )
        return sums

    def _batches(self, count: int) -> list[slice]:
        size = max(16, 32_768 // max(1, len(self.support)))
        return [slice(first, first + size) for first in range(0, count, size)]

    def scores(self, X: Floats) -> Floats:
        """Float scores, whose signs are right even where they underflow."""
        if not len(self.support):
            return np.zeros(len(X))
        totals, sizes = self.sums(X)
        totals += self.bias
        unclear = ~is_clear(totals, sizes)
        totals[unclear] = self.small_sums(X[unclear])
        return np.sign(totals) * np.maximum(self.eta * np.abs(totals), TINY)

    def emphasis(self, data: Dataset) -> Ints:
        """How often each point has been a mistake."""
        size = int(data.ids.max(initial=0)) + 1
        return np.bincount(self.points.ids, np.abs(self.votes), size)[data.ids].astype(np.int64)

    def layers(self, x: Floats) -> list[Layer]:
        """One layer, with the kernel value of each past mistake."""
        K = kernel_matrix(self.points.X[self.support], x[None], self.settings)[:, 0]
        values = (np.maximum(K, TINY) if self.settings.kernel == "rbf" else K).tolist()
        return [Layer(values, [self.weights[np.append(0, self.support + 1)].tolist()])]


class KernelPerceptron(Learner):
    """The perceptron rule in its dual form: a point's gain is added to its own vote."""

    def __init__(self, data: Dataset, settings: Settings, carried: Classifier | None) -> None:
        super().__init__(data, settings, settings.make_rule())
        self._points, self._start, self._gains = data, np.zeros(len(data)), array("d")
        if isinstance(carried, KernelSum):
            self._carry(carried)
        start = self.after(0)
        self._first = (*start.sums(data.X), start.bias)
        self._totals, self._sizes, self._bias = self._first[0].copy(), self._first[1].copy(), start.bias
        self._gram = np.empty((len(data), len(data)))  # filled, and so paid for, one mistake at a time
        self._filled = np.zeros(len(data), dtype=bool)
        self._now = self._start.copy()

    def _carry(self, old: KernelSum) -> None:
        """Past mistakes keep their say: on the same point if it is still there, else where it was."""

        def key(points: Dataset, row: int) -> tuple[int, int, bytes]:
            return int(points.ids[row]), int(points.y[row]), points.X[row].tobytes()

        rows = {key(self.data, row): row for row in range(len(self.data))}
        gone = []
        for row in old.support.tolist():
            if key(old.points, row) in rows:
                self._start[rows[key(old.points, row)]] += old.votes[row]
            else:
                gone.append(row)
        self._points = self.data.followed_by(old.points.taken(gone))
        self._start = np.concatenate([self._start, old.votes[gone]])

    def visit(self, rows: range | Ints) -> tuple[list[int], int]:
        """Look at these rows in turn. Returns the places of the updates, and how far it got."""
        order, X, y, at = np.asarray(rows), self.data.X, self.data.y, 0
        eta, cutoff = self.eta, self.cutoff / self.eta
        updates: list[int] = []
        for _ in range(_UPDATES_A_SLICE):
            margins = (self._totals + self._bias) * y
            clear = is_clear(margins, self._sizes)
            passed = (clear & (margins > cutoff))[order[at:]].tobytes().find(0)
            if passed < 0:
                return updates, len(order)
            row, at = order.item(at + passed), at + passed + 1
            label = y.item(row)
            if clear[row]:
                total = label * margins.item(row)
            else:
                total = KernelSum(self._points, self._now, self.settings).small_sums(X[[row]]).item()
            score = total and math.copysign(max(eta * abs(total), TINY), total)
            if not (gain := float(self.rule.gain(label, score, X[row]))):
                continue
            if not self._filled[row]:
                self._gram[row] = kernel_matrix(X[row : row + 1], X, self.settings)[0]
                self._filled[row] = True
            change = gain * self._gram[row]
            self._totals += change
            self._sizes += np.abs(change)
            self._bias += gain * self.settings.bias
            self._now[row] += gain
            self.rows.append(row)
            self._gains.append(gain)
            updates.append(at - 1)
        return updates, at

    def _votes(self, updates: int, size: int) -> Floats:
        rows = np.array(self.rows[:updates], dtype=np.intp)
        return np.bincount(rows, np.array(self._gains[:updates]), size).astype(np.float64)

    def after(self, updates: int) -> KernelSum:
        """The classifier after that many updates."""
        return KernelSum(self._points, self._start + self._votes(updates, len(self._points)), self.settings)

    def margin_signs_after(self, updates: Sequence[int]) -> Ints:
        """The sign of y·s for every point, with one row for each of the rising counts of updates."""
        votes = np.array([self._votes(count, len(self.data)) for count in updates])
        used = np.flatnonzero(votes.any(axis=0))
        votes, K = votes[:, used], self._gram[used]
        totals, sizes, bias = self._first
        biases = bias + votes.sum(axis=1, keepdims=True) * self.settings.bias
        totals = totals + votes @ K + biases
        unclear = ~is_clear(totals, sizes + np.abs(votes) @ np.abs(K))
        for index in np.flatnonzero(unclear.any(axis=1)).tolist():
            totals[index, unclear[index]] = self.after(updates[index]).small_sums(self.data.X[unclear[index]])
        return np.array(np.sign(totals) * self.data.y, dtype=np.int8)

    @property
    def cost_of_scoring(self) -> int:
        """Where the kernel dies away between the points, scores may have to be summed afresh."""
        far_apart = len(self.rows) > 0 and np.median(np.abs(self._gram[self.rows[0]])) < 1e-100
        return len(self.data) * (len(self.data) // 4 if far_apart else self.data.dimension + 1)
