"""The linear model's classifier: weights on the features, lifted or not."""

import functools
from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.data.lifts import lifted
from perceptron_gui.core.data.signed_points import signed_points
from perceptron_gui.core.models.classifier import Classifier, Layer
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.numbers.exact import ONE, Vector, as_vector, dot, exactly
from perceptron_gui.core.numbers.formatting import Number


class LinearClassifier(Classifier):
    """A classifier with the score s = w·(1, x). The sign of a score is always decided exactly."""

    exact: Vector

    def __init__(self, exact: Vector, lift: str | None = None, from_floats: bool = False) -> None:
        """`from_floats` says that the weights came from float arithmetic, so their last digits are noise."""
        self.exact, self.lift, self.from_floats = exact, lift, from_floats
        self.line = None if lift else exact

    @functools.cached_property
    def weights(self) -> Floats:
        """The bias, and a weight for each feature."""
        weights = np.array(self.exact, dtype=np.float64) + 0.0  # adding 0 clears a minus zero
        weights.flags.writeable = False
        return weights

    @property
    def output_weights(self) -> Sequence[Number]:
        """All the weights, since there is only the one unit."""
        return self.weights.tolist() if self.from_floats else self.exact

    def scores(self, X: Floats) -> Floats:
        """Float scores, good for drawing."""
        inputs = np.column_stack(lifted(list(X.T), self.lift)) if self.lift else X
        return np.asarray(inputs @ self.weights[1:] + self.weights[0])

    def score(self, x: Floats) -> Number:
        """The score of one point, summed without rounding."""
        score = dot(self.exact, [ONE, *self.inputs(x)])
        return float(score) if self.from_floats else score

    def margin_signs(self, data: Dataset) -> Ints:
        """The exact sign of y·s for every point."""
        return signed_points(data, self.lift).margin_signs(self.exact)

    @exactly
    def inputs(self, x: Floats) -> list[Decimal]:
        """A point's features, and those that the lift adds."""
        return lifted(as_vector(x), self.lift)

    def layers(self, x: Floats) -> list[Layer]:
        """The one layer."""
        return [Layer(self.inputs(x), [self.output_weights])]
