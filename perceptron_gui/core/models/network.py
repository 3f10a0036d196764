"""A two-layer network of logistic units, in floats, trained one point at a time by backpropagation
of the cross-entropy loss."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from perceptron_gui.core.arrays import Floats, Ints
from perceptron_gui.core.checkpoints import Checkpoints
from perceptron_gui.core.classifier import Classifier, Layer, Learner, Part, Style
from perceptron_gui.core.dataset import Dataset
from perceptron_gui.core.exact import as_vector
from perceptron_gui.core.notation import Number, bracket, subscript
from perceptron_gui.core.settings import Settings

_CHECKPOINT_STEPS = 64


def _logistic(value: Any) -> Any:
    return 0.5 + 0.5 * np.tanh(0.5 * value)  # this form cannot overflow


class Network(Classifier):
    units: Floats

    def __init__(self, units: Floats, output: Floats) -> None:
        self.units, self.output = units, output

    @classmethod
    def drawn(cls, data: Dataset, hidden: int, random: np.random.RandomState) -> Network:
        """Random hidden lines that pass among the points, where each has a slope to learn from.

        They come in pairs, back to back, on either side of the centre. With lines drawn one by one,
        two units miss XOR for half of all seeds.
        """
        X = data.X if len(data) else np.zeros((1, data.dimension))
        centre, spread = X.mean(axis=0), float(np.sqrt(X.var(axis=0).sum()))
        normals = random.standard_normal((hidden, data.dimension))
        normals[1::2] = -normals[:-1:2]
        normals *= 4 / (spread if spread > 1e-6 else 1) / np.linalg.norm(normals, axis=1, keepdims=True)
        biases = -random.uniform(1, 2, hidden) - normals @ centre
        return cls(np.column_stack([biases, normals]), np.append(0, random.uniform(-0.5, 0.5, hidden)))

    @functools.cached_property
    def weights(self) -> Floats:
        return np.concatenate([self.output, self.units.ravel()])

    def hidden(self, X: Floats) -> Floats:
        return np.asarray(_logistic(X @ self.units[:, 1:].T + self.units[:, 0]))

    def scores(self, X: Floats) -> Floats:
        return np.asarray(self.hidden(X) @ self.output[1:] + self.output[0])

    def stepped(self, x: Floats, label: int, settings: Settings) -> Network:
        h = self.hidden(x)
        push = settings.eta * ((label > 0) - _logistic(h.dot(self.output[1:]) + self.output[0]))
        blame = push * self.output[1:] * h * (1 - h)
        one = (float(settings.bias),)
        return Network(
            self.units + blame[:, None] * np.concatenate([one, x]),
            self.output + push * np.concatenate([one, h]),
        )

    def rule(self, settings: Settings) -> tuple[str, str]:
        score = "s = bias + v·h, where each h = σ(its own bias + its own weights·x)"
        return score, "on every step, each weight moves by η down the slope of the loss"

    def readout(self) -> tuple[str, Sequence[Number]]:
        names = ["bias", *(subscript("v", j) for j in range(1, len(self.output)))]
        return f"Output weights  {bracket(names, 4)}", self.output.tolist()

    def layers(self, data: Dataset, x: Floats) -> list[Layer]:
        names = [subscript("h", j + 1) for j in range(len(self.units))]
        return [
            Layer(data.symbols, as_vector(x), self.units.tolist()),
            Layer(names, self.hidden(x).tolist(), [self.output.tolist()]),
        ]

    def explain_score(self, data: Dataset, x: Floats, style: Style) -> Part:
        lines = f"h = {style.vector(self.hidden(x).tolist())}", *super().explain_score(data, x, style).lines
        return Part("Score", "h = σ(each unit's score), s = bias + v·h", lines)

    def explain_update(
        self, data: Dataset, row: int, after: Classifier, settings: Settings, style: Style
    ) -> Part:
        target, output = int(data.y[row] > 0), float(_logistic(self.score(data.X[row])))
        error = f"δ = {target} − σ(s) = {style.value(target - output)}, passed back to every hidden unit"
        formula = f"v + η·δ·({int(settings.bias)}, h)"
        return Part("Update", formula, (error, f"= {style.vector(after.readout()[1])}"))


class Backpropagation(Learner):
    """Every step is an update, since a smooth loss can always be made smaller."""

    stops_when_right = True

    def __init__(self, data: Dataset, settings: Settings, start: Network) -> None:
        super().__init__(data, settings)
        self._known, self._now = Checkpoints(start, 300 + start.weights.nbytes), start
        self._suspects = data.taken(range(min(1, len(data))))

    def _all_right(self) -> bool:
        """Points that were far wrong lately mostly still are, which spares a pass over all of them."""
        if (self._now.scores(self._suspects.X) * self._suspects.y < -1e-9).any():
            return False
        margins = self._now.scores(self.data.X) * self.data.y
        self._suspects = self.data.taken(np.argpartition(margins, min(8, len(margins) - 1))[:8])
        return bool(margins.min() > 0)

    def _step(self, network: Network, row: int) -> Network:
        return network.stepped(self.data.X[row], self.data.y.item(row), self.settings)

    def visit(self, rows: range | Ints) -> tuple[list[int], int]:
        for done, row in enumerate(rows[:_CHECKPOINT_STEPS]):
            if self._all_right():
                return list(range(done)), len(rows)
            self._now = self._step(self._now, int(row))
            self.rows.append(row)
            if len(self.rows) % _CHECKPOINT_STEPS == 0:
                self._known.add(len(self.rows), self._now)
        done = min(len(rows), _CHECKPOINT_STEPS)
        return list(range(done)), done

    def after(self, updates: int) -> Network:
        known, network = self._known.nearest(updates)
        for row in self.rows[known:updates]:
            network = self._step(network, row)
        self._known.latest = updates, network
        return network
