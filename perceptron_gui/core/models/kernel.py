"""The kernel perceptron, in floats: the score of x is a sum over past mistakes, each weighted by its
likeness to x."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence

import numpy as np

from perceptron_gui.core.arrays import Floats, Ints
from perceptron_gui.core.classifier import Classifier, Layer, Learner, Part, Style
from perceptron_gui.core.dataset import Dataset
from perceptron_gui.core.notation import Number, show_label
from perceptron_gui.core.settings import Settings
from perceptron_gui.core.ties import calls_for_update

_CANCELLED = 1e-11  # terms that cancel to within this share of their size are a tie, as on paper
_UPDATES_A_SLICE = 64


def likeness(centres: Floats, X: Floats, settings: Settings) -> Floats:
    """K(centre, x), with one row a centre."""
    if settings.kernel == "polynomial":
        return np.asarray((1 + centres @ X.T) ** settings.degree)
    same = X[0] == X[-1]  # across a slice of the canvas, all but two features stay the same
    exponent = np.zeros((len(centres), len(X)))
    if same.any():
        same &= (X[0] == X).all(axis=0)
        exponent -= np.square(centres[:, same] - X[0, same]).sum(axis=1, keepdims=True)
    for feature in np.flatnonzero(~same).tolist():
        gap = np.subtract.outer(centres[:, feature], X[:, feature])
        gap *= gap
        exponent -= gap
    exponent *= settings.gamma
    return np.exp(exponent, out=exponent)


def _tidied(totals: Floats, sizes: Floats) -> Floats:
    return np.where(np.abs(totals) > _CANCELLED * sizes, totals, 0.0)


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
        batch = max(16, 32_768 // max(1, len(votes)))
        for first in range(0, len(X), batch):
            K = likeness(centres, X[first : first + batch], self.settings)
            totals[first : first + batch], sizes[first : first + batch] = votes @ K, np.abs(votes) @ np.abs(K)
        return totals, sizes

    def scores(self, X: Floats) -> Floats:
        totals, sizes = self.sums(X)
        unscaled = _tidied(totals + self.bias, sizes)
        # Far from every point a score is tiny, and η must not round it to a tie.
        return np.sign(unscaled) * np.maximum(self.settings.eta * np.abs(unscaled), math.ulp(0))

    def emphasis(self, data: Dataset) -> Ints:
        size = int(data.ids.max(initial=0)) + 1
        return np.bincount(self.points.ids, self.counts, size)[data.ids].astype(np.int64)

    def rule(self, settings: Settings) -> tuple[str, str]:
        kernel = "exp(−g·distance²)" if settings.kernel == "rbf" else "(1 + p·x) to the degree"
        return (
            f"s = bias + Σ α·y·K(p, x) over the points p, with K = {kernel}",
            "on a mistake, that point's α ← α + η",
        )

    def readout(self) -> tuple[str, Sequence[Number]]:
        return "Weights  (bias, α·y of each point)", self.weights.tolist()

    def layers(self, data: Dataset, x: Floats) -> list[Layer]:
        values = likeness(self.points.X[self.support], x[None], self.settings)[:, 0].tolist()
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

    def _sides(self, totals: Floats, sizes: Floats, bias: float) -> Ints:
        return np.array(np.sign(_tidied(totals + bias, sizes)) * self.data.y, dtype=np.int8)

    def visit(self, rows: range | Ints) -> tuple[list[int], int]:
        order, y, at = np.asarray(rows), self.data.y, 0
        updates: list[int] = []
        while len(updates) < _UPDATES_A_SLICE:
            calls = calls_for_update(self._sides(self._totals, self._sizes, self._bias), y, self.settings.tie)
            passed = calls[order[at:]].tobytes().find(1)
            if passed < 0:
                return updates, len(order)
            row = int(order[at + passed])
            if not self._filled[row]:
                self._gram[row] = likeness(self.data.X[row : row + 1], self.data.X, self.settings)[0]
                self._filled[row] = True
            self._totals += y[row] * self._gram[row]
            self._sizes += np.abs(self._gram[row])
            self._bias += int(y[row]) * self.settings.bias
            self.rows.append(row)
            updates.append(at + passed)
            at += passed + 1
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
        return self._sides(totals + votes @ K + biases, sizes + counts @ np.abs(K), 0.0)
