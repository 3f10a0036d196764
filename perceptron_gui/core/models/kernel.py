"""The kernel perceptron, in floats: the score of x is a sum over past mistakes, each weighted by its
kernel value at x."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence

import numpy as np

from perceptron_gui.core.arrays import Floats, Ints
from perceptron_gui.core.classifier import Classifier, Layer, Learner, Part, Style
from perceptron_gui.core.dataset import Dataset
from perceptron_gui.core.models.kernel_sums import (
    TINY,
    is_clear,
    kernel_matrix,
    rbf_exponents,
    small_rbf_sums,
)
from perceptron_gui.core.notation import Number, in_full, show_label
from perceptron_gui.core.settings import Settings
from perceptron_gui.core.ties import calls_for_update

_UPDATES_A_SLICE = 64


class KernelSum(Classifier):
    def __init__(self, points: Dataset, counts: Ints, settings: Settings) -> None:
        """`counts` says how often each of the points has been a mistake."""
        self.points, self.counts, self.settings = points, counts, settings
        self.votes: Floats = (counts * points.y).astype(np.float64)
        self.bias = float(self.votes.sum()) if settings.bias else 0.0
        self.support = np.flatnonzero(counts)

    @functools.cached_property
    def weights(self) -> Floats:
        return self.settings.eta * np.concatenate([[self.bias], self.votes]) + 0.0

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
        if not len(self.support):
            return np.zeros(len(X))
        totals, sizes = self.sums(X)
        totals += self.bias
        unclear = ~is_clear(totals, sizes)
        totals[unclear] = self.small_sums(X[unclear])
        return np.sign(totals) * np.maximum(self.settings.eta * np.abs(totals), TINY)

    def emphasis(self, data: Dataset) -> Ints:
        size = int(data.ids.max(initial=0)) + 1
        return np.bincount(self.points.ids, self.counts, size)[data.ids].astype(np.int64)

    def rule(self, settings: Settings) -> tuple[str, str]:
        rbf = f"exp(−{in_full(settings.gamma)}·distance²)"
        kernel = rbf if settings.kernel == "rbf" else f"(1 + p·x) to the power {settings.degree}"
        return (
            f"s = bias + Σ α·y·K(p, x) over the points p, with K = {kernel}",
            "on a mistake, that point's α ← α + η" + " and bias ← bias + η·y" * settings.bias,
        )

    def definitions(self, data: Dataset) -> Iterator[str]:
        yield "The bias and every α start at 0. The weights are the bias, and then α·y for each point."

    def readout(self) -> tuple[str, Sequence[Number]]:
        return "Weights  (bias, α·y of each point)", self.weights.tolist()

    def layers(self, data: Dataset, x: Floats) -> list[Layer]:
        K = kernel_matrix(self.points.X[self.support], x[None], self.settings)[:, 0]
        values = (np.maximum(K, TINY) if self.settings.kernel == "rbf" else K).tolist()
        names = [f"K({self.points.name(row)}, x)" for row in self.support.tolist()]
        return [Layer(names, values, [self.weights[np.append(0, self.support + 1)].tolist()])]

    def explain_score(self, data: Dataset, x: Floats, style: Style) -> Part:
        return Part("Score", "bias + Σ α·y·K(past mistake, x)", super().explain_score(data, x, style).lines)

    def explain_update(
        self, data: Dataset, row: int, after: Classifier, settings: Settings, style: Style
    ) -> Part:
        moved = f"α·y of {data.name(row)}{' and the bias' if settings.bias else ''}"
        change = f"Add {style.number(settings.eta)}·({show_label(data.y[row])}) to {moved}"
        return Part("Update", "α + η", (change, f"= {style.vector(after.readout()[1])}"))


class KernelPerceptron(Learner):
    def __init__(self, data: Dataset, settings: Settings, carried: Classifier | None) -> None:
        super().__init__(data, settings)
        self._points, self._start = data, np.zeros(len(data), dtype=np.int64)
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
                self._start[rows[key(old.points, row)]] += old.counts[row]
            else:
                gone.append(row)
        self._points = self.data.followed_by(old.points.taken(gone))
        self._start = np.concatenate([self._start, old.counts[gone]])

    def visit(self, rows: range | Ints) -> tuple[list[int], int]:
        order, y, at = np.asarray(rows), self.data.y, 0
        updates: list[int] = []
        for _ in range(_UPDATES_A_SLICE):
            margins = (self._totals + self._bias) * y
            clear = is_clear(margins, self._sizes)
            passed = (clear & (margins > 0))[order[at:]].tobytes().find(0)
            if passed < 0:
                return updates, len(order)
            row, at = int(order[at + passed]), at + passed + 1
            if not clear[row]:
                score = KernelSum(self._points, self._now, self.settings).small_sums(self.data.X[[row]])[0]
                if not calls_for_update(np.sign(score) * y[row], y[row], self.settings.tie):
                    continue
            if not self._filled[row]:
                self._gram[row] = kernel_matrix(self.data.X[row : row + 1], self.data.X, self.settings)[0]
                self._filled[row] = True
            self._totals += y[row] * self._gram[row]
            self._sizes += np.abs(self._gram[row])
            self._bias += int(y[row]) * self.settings.bias
            self.rows.append(row)
            self._now[row] += 1
            updates.append(at - 1)
        return updates, at

    def _counts(self, updates: int, size: int) -> Ints:
        return np.bincount(np.array(self.rows[:updates], dtype=np.intp), minlength=size)

    def after(self, updates: int) -> KernelSum:
        return KernelSum(self._points, self._start + self._counts(updates, len(self._points)), self.settings)

    def sides_after(self, updates: Sequence[int]) -> Ints:
        counts = np.array([self._counts(count, len(self.data)) for count in updates], dtype=np.float64)
        used = np.flatnonzero(counts[-1])
        counts, K = counts[:, used], self._gram[used]
        votes = counts * self.data.y[used]
        totals, sizes, bias = self._first
        biases = bias + votes.sum(axis=1, keepdims=True) * self.settings.bias
        totals = totals + votes @ K + biases
        unclear = ~is_clear(totals, sizes + counts @ np.abs(K))
        for index in np.flatnonzero(unclear.any(axis=1)).tolist():
            totals[index, unclear[index]] = self.after(updates[index]).small_sums(self.data.X[unclear[index]])
        return np.array(np.sign(totals) * self.data.y, dtype=np.int8)

    @property
    def work_to_judge(self) -> int:
        """Where the kernel dies away between the points, scores may have to be summed afresh."""
        far_apart = len(self.rows) > 0 and np.median(np.abs(self._gram[self.rows[0]])) < 1e-100
        return len(self.data) * (len(self.data) // 4 if far_apart else self.data.dimension + 1)
