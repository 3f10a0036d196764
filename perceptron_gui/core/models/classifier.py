"""A model's state at one moment, in numbers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.numbers.exact import Vector
from perceptron_gui.core.numbers.formatting import Number


@dataclass(frozen=True)
class Layer:
    """The values in one layer, and the weights that lead from them to the next."""

    values: Sequence[Number]
    weights: Sequence[Sequence[Number]]
    """For each unit of the next layer: its bias, then a weight for each value."""


class Classifier(ABC):
    """A model's weights at one moment, and the scores that they give.

    It never changes. Its numbers are Decimals if they are exact, and floats if they are not.
    """

    exact: Vector | None = None
    """The unrounded weights, if the model is linear in the (perhaps lifted) features."""
    line: Vector | None = None
    """The same, if the boundary is flat in the features themselves."""
    lift: str | None = None
    units: Floats | None = None
    """The lines of hidden units, one a row, bias first."""

    @property
    @abstractmethod
    def weights(self) -> Floats:
        """All the model's numbers as floats, bias first."""

    @property
    def output_weights(self) -> Sequence[Number]:
        """The bias and weights of the unit that gives the score."""
        return self.weights.tolist()

    @abstractmethod
    def scores(self, X: Floats) -> Floats:
        """Float scores, good for drawing."""

    def score(self, x: Floats) -> Number:
        """The score of one point, as exactly as the model knows it."""
        return float(self.scores(x[None])[0])

    def margin_signs(self, data: Dataset) -> Ints:
        """The sign of y·s for every point."""
        return np.array(np.sign(self.scores(data.X)) * data.y, dtype=np.int8)

    def emphasis(self, data: Dataset) -> Ints | None:
        """How often each point has been a mistake, if the model is made of those counts."""
        return None

    def hidden(self, X: Floats) -> Floats | None:
        """The points as the last unit sees them, if there are hidden units."""
        return None

    @abstractmethod
    def layers(self, x: Floats) -> list[Layer]:
        """The values that flow towards the score of `x`."""
