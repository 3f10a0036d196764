"""A two-layer network of logistic units, in floats, trained one point at a time by backpropagation
of the cross-entropy loss."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.models.checkpoints import Checkpoints
from perceptron_gui.core.models.classifier import Classifier, Layer
from perceptron_gui.core.models.learner import Learner
from perceptron_gui.core.numbers.arrays import Floats, Ints, Mask
from perceptron_gui.core.numbers.exact import as_vector
from perceptron_gui.core.numbers.formatting import Number
from perceptron_gui.core.rules.logistic import Logistic
from perceptron_gui.core.settings.settings import Settings

_CHECKPOINT_STEPS = 64


def _logistic(value: Any) -> Any:
    return 0.5 + 0.5 * np.tanh(0.5 * value)  # this form cannot overflow


@dataclass(frozen=True)
class Scaling:
    """A network's scaling of its inputs: the hidden units learn from (x − centre) / spread."""

    centre: Floats
    spread: Floats

    @classmethod
    def fitted(cls, X: Floats) -> Scaling:
        """Standardised; and past two features shrunk further, so that a step is no longer than in a plane."""
        spread = X.std(axis=0)
        spread = np.where((np.ptp(X, axis=0) > 0) & (spread > 1e-100), spread, 1)
        return cls(X.mean(axis=0), spread * np.sqrt(max(1, X.shape[1] / 2)))

    def __call__(self, X: Floats) -> Floats:
        """The points, centred and scaled."""
        return (X - self.centre) / self.spread


class Network(Classifier):
    """The network's classifier: logistic hidden units, and an output unit whose sum is the score."""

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
        """The output unit's weights, then each hidden unit's on the unscaled features."""
        return np.concatenate([self.output, self.units.ravel()])

    def hidden(self, X: Floats) -> Floats:
        """The hidden units' outputs for each point."""
        return self._hidden(self.inputs(X))

    def _hidden(self, inputs: Floats) -> Floats:
        return _logistic(inputs @ self.inner[:, 1:].T + self.inner[:, 0])

    def scores(self, X: Floats) -> Floats:
        """The output unit's sum for each point, before the logistic function."""
        return self.scores_of_inputs(self.inputs(X))

    def scores_of_inputs(self, inputs: Floats) -> Floats:
        """The same, for points that have already been through `inputs`."""
        return self._hidden(inputs) @ self.output[1:] + self.output[0]

    def stepped(self, x: Floats, label: int, settings: Settings) -> Network:
        """After one step of gradient descent on a point whose inputs are `x`."""
        h = self._hidden(x)
        step = settings.fixed_eta * ((label > 0) - _logistic(h.dot(self.output[1:]) + self.output[0]))
        errors = step * self.output[1:] * h * (1 - h)
        one = (float(settings.bias),)
        return Network(
            self.inner + errors[:, None] * np.concatenate([one, x]),
            self.output + step * np.concatenate([one, h]),
            self.scaling,
        )

    @property
    def output_weights(self) -> Sequence[Number]:
        """The bias and weights of the output unit."""
        return self.output.tolist()

    def layers(self, x: Floats) -> list[Layer]:
        """The inputs, and the hidden units."""
        return [
            Layer(as_vector(x), self.units.tolist()),
            Layer(self.hidden(x).tolist(), [self.output_weights]),
        ]


class Backpropagation(Learner):
    """The network's learner. Every step is an update, since a smooth loss can always be made smaller."""

    stops_when_right = True

    def __init__(self, data: Dataset, settings: Settings, start: Network) -> None:
        super().__init__(data, settings, Logistic())
        self._known, self._now = Checkpoints(start, 300 + start.inner.nbytes + start.output.nbytes), start
        self._inputs = start.inputs(data.X)
        self._worst = self._inputs[:1], data.y[:1]

    def _all_right(self) -> bool:
        """Points that were far wrong lately mostly still are, which spares a pass over all of them."""
        inputs, labels = self._worst
        if (self._now.scores_of_inputs(inputs) * labels < -1e-9).any():
            return False
        margins = self._now.scores_of_inputs(self._inputs) * self.data.y
        worst = np.argpartition(margins, min(8, len(margins) - 1))[:8]
        self._worst = self._inputs[worst], self.data.y[worst]
        return bool(margins.min() > 0)

    def _step(self, network: Network, row: int) -> Network:
        return network.stepped(self._inputs[row], self.data.y.item(row), self.settings)

    def visit(self, rows: range | Ints) -> tuple[list[int], int]:
        """Update on each row until every point is right. Returns the updates' places, and how far it got."""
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
        """The network after that many updates, replayed from the nearest checkpoint."""
        known, network = self._known.nearest(updates)
        for row in self.rows[known:updates]:
            network = self._step(network, row)
        self._known.latest = updates, network
        return network

    def needs_update(self, updates: int) -> Mask:
        """The points that are wrong, since the run stops once there are none."""
        return self.margin_signs(updates) <= 0
