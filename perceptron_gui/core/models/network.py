"""A two-layer network of logistic units, in floats, trained one point at a time by backpropagation
of the cross-entropy loss."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron_gui.core.arrays import Floats, Ints
from perceptron_gui.core.checkpoints import Checkpoints
from perceptron_gui.core.classifier import Classifier, Layer, Learner, Part, Style
from perceptron_gui.core.dataset import Dataset
from perceptron_gui.core.exact import as_vector
from perceptron_gui.core.notation import Number, bracket, subscript, vector_in_full
from perceptron_gui.core.settings import Settings

_CHECKPOINT_STEPS = 64


def _logistic(value: Any) -> Any:
    return 0.5 + 0.5 * np.tanh(0.5 * value)  # this form cannot overflow


@dataclass(frozen=True)
class Scaling:
    """The hidden units learn from (x − centre) / spread."""

    centre: Floats
    spread: Floats

    @classmethod
    def fitted(cls, X: Floats) -> Scaling:
        """Standardised; and past two features shrunk further, so that a step is no longer than in a plane."""
        spread = X.std(axis=0)
        spread = np.where((np.ptp(X, axis=0) > 0) & (spread > 1e-100), spread, 1)
        return cls(X.mean(axis=0), spread * np.sqrt(max(1, X.shape[1] / 2)))

    def __call__(self, X: Floats) -> Floats:
        return (X - self.centre) / self.spread


class Network(Classifier):
    def __init__(self, inner: Floats, output: Floats, scaling: Scaling | None) -> None:
        """`inner` has a row for each hidden unit: its bias, then its weights on the scaled inputs."""
        self.inner, self.output, self.scaling = inner, output, scaling

    @classmethod
    def drawn(cls, data: Dataset, settings: Settings) -> Network:
        """Random hidden lines that pass among the points, where each has a slope to learn from.

        They come in pairs, back to back, on either side of the centre. With lines drawn one by one,
        two units miss XOR for half of all seeds.
        """
        X = data.X if len(data) else np.zeros((1, data.dimension))
        scaling = Scaling.fitted(X) if settings.scale_inputs else None
        X, hidden, random = (
            scaling(X) if scaling else X,
            settings.hidden,
            np.random.RandomState(settings.seed),
        )
        centre, spread = X.mean(axis=0), float(np.sqrt(X.var(axis=0).sum()))
        normals = random.standard_normal((hidden, data.dimension))
        normals[1::2] = -normals[:-1:2]
        normals *= 4 / (spread if spread > 1e-6 else 1) / np.linalg.norm(normals, axis=1, keepdims=True)
        biases = -random.uniform(1, 2, hidden) - normals @ centre
        return cls(
            np.column_stack([biases, normals]), np.append(0, random.uniform(-0.5, 0.5, hidden)), scaling
        )

    @functools.cached_property
    def units(self) -> Floats:  # type: ignore[override]
        """The hidden units' weights on the features as they are, with the scaling folded in."""
        if self.scaling is None:
            return self.inner
        weights = self.inner[:, 1:] / self.scaling.spread
        return np.column_stack([self.inner[:, 0] - weights @ self.scaling.centre, weights])

    def inputs(self, X: Floats) -> Floats:
        """The points as the hidden units take them in."""
        return self.scaling(X) if self.scaling else X

    @functools.cached_property
    def weights(self) -> Floats:
        return np.concatenate([self.output, self.units.ravel()])

    def hidden(self, X: Floats) -> Floats:
        return self._hidden(self.inputs(X))

    def _hidden(self, inputs: Floats) -> Floats:
        return _logistic(inputs @ self.inner[:, 1:].T + self.inner[:, 0])

    def scores(self, X: Floats) -> Floats:
        return self.scores_of_inputs(self.inputs(X))

    def scores_of_inputs(self, inputs: Floats) -> Floats:
        return self._hidden(inputs) @ self.output[1:] + self.output[0]

    def stepped(self, x: Floats, label: int, settings: Settings) -> Network:
        """After one step of gradient descent on a point whose inputs are `x`."""
        h = self._hidden(x)
        push = settings.eta * ((label > 0) - _logistic(h.dot(self.output[1:]) + self.output[0]))
        blame = push * self.output[1:] * h * (1 - h)
        one = (float(settings.bias),)
        return Network(
            self.inner + blame[:, None] * np.concatenate([one, x]),
            self.output + push * np.concatenate([one, h]),
            self.scaling,
        )

    def rule(self, settings: Settings) -> tuple[str, str]:
        score = "s = bias + v·h, where each h = σ(its own bias + its own weights·x)"
        return score, "on every step, each weight moves by η down the slope of the loss"

    def definitions(self, data: Dataset) -> Iterator[str]:
        yield "σ(t) = 1 / (1 + exp(−t)). The loss is −log σ(y·s)."
        if self.scaling:
            centre, spread = vector_in_full(self.scaling.centre), vector_in_full(self.scaling.spread)
            yield f"The hidden units learn from each feature less {centre}, divided by {spread}."
        yield f"The output unit starts at {vector_in_full(self.output)}, bias first."
        for number, unit in enumerate(self.inner, 1):
            yield f"Hidden unit {number} starts at {vector_in_full(unit)}."
        yield "The table gives the output unit's weights, then each hidden unit's on the unscaled features."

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
        self._known, self._now = Checkpoints(start, 300 + start.inner.nbytes + start.output.nbytes), start
        self._inputs = start.inputs(data.X)
        self._suspects = self._inputs[:1], data.y[:1]

    def _all_right(self) -> bool:
        """Points that were far wrong lately mostly still are, which spares a pass over all of them."""
        inputs, labels = self._suspects
        if (self._now.scores_of_inputs(inputs) * labels < -1e-9).any():
            return False
        margins = self._now.scores_of_inputs(self._inputs) * self.data.y
        worst = np.argpartition(margins, min(8, len(margins) - 1))[:8]
        self._suspects = self._inputs[worst], self.data.y[worst]
        return bool(margins.min() > 0)

    def _step(self, network: Network, row: int) -> Network:
        return network.stepped(self._inputs[row], self.data.y.item(row), self.settings)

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
