"""Rosenblatt's rule.

    for each point x with label y, over and over:
        if y·s ≤ 0, where s = w·(1, x):     a mistake
            w ← w + η·y·(1, x)

`Perceptron.visit` is that loop, with z written for y·(1, x). The scanner skips the points that are
plainly right, using floats; the ledger keeps the true weights, in exact decimals.
"""

from collections.abc import Hashable, Sequence

import numpy as np

from perceptron_gui.core.arrays import Ints
from perceptron_gui.core.classifier import Learner
from perceptron_gui.core.dataset import Dataset
from perceptron_gui.core.exact import Vector, dot, sign
from perceptron_gui.core.ledger import Ledger
from perceptron_gui.core.models.plane import Plane
from perceptron_gui.core.scanner import Scanner
from perceptron_gui.core.settings import Settings
from perceptron_gui.core.signed import clear_signs, signed_points
from perceptron_gui.core.ties import calls_for_update


class Perceptron(Learner):
    def __init__(self, data: Dataset, settings: Settings, start: Vector) -> None:
        super().__init__(data, settings)
        self.points = signed_points(data, settings.lift)
        self.ledger = Ledger(self.points, settings, start, self.rows)
        self.scanner = Scanner(self.ledger)

    def visit(self, rows: range | Ints) -> tuple[list[int], int]:
        z, w, eta = self.scanner.begin(rows)
        updates = []
        for i, plainly_wrong in self.scanner.suspects(z):
            if plainly_wrong or self.is_mistake(int(rows[i])):
                w += z[i] if eta is None else eta * z[i]
                self.rows.append(rows[i])
                updates.append(i)
        return updates, self.scanner.reached

    def is_mistake(self, row: int) -> bool:
        """The exact decision, for a score so near 0 that floats cannot tell its sign."""
        if self.rows and self.ledger.doubt_means_tie(self.scanner.doubt):
            side = 0
        else:
            side = sign(dot(self.ledger.after(len(self.rows)), self.points.exact(row)))
        return bool(calls_for_update(side, self.data.y.item(row), self.settings.tie))

    def after(self, updates: int) -> Plane:
        return Plane(self.ledger.after(updates), self.settings.lift)

    def sides_after(self, updates: Sequence[int]) -> Ints:
        """Counts that are close together are judged in one product of matrices."""
        first, last = updates[0], updates[-1]
        if len(updates) < 3 or last - first > self.ledger.interval:
            return super().sides_after(updates)
        moves = self.points.floats[np.array(self.rows[first:last], dtype=np.intp)] * self.scanner.rates
        path = np.vstack([self.after(first).weights, moves]).cumsum(axis=0)[np.subtract(updates, first)]
        doubt = self.scanner.doubt_from(path[0])
        sides = clear_signs(path @ self.points.floats.T, doubt)
        if not sides.all() and not self.ledger.doubt_means_tie(doubt):
            for index in np.flatnonzero(~sides.all(axis=1)).tolist():
                sides[index] = self.points.sides(self.ledger.after(updates[index]))
        return sides

    def fingerprint(self) -> Hashable:
        return self.ledger.fingerprint()
