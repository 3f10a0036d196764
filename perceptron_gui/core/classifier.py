"""What every model offers: a learner that takes steps, and the classifier it has become after each update."""

from __future__ import annotations

from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from perceptron_gui.core.arrays import Floats, Ints
from perceptron_gui.core.dataset import Dataset
from perceptron_gui.core.exact import Vector
from perceptron_gui.core.notation import Number, add_up, bracket, factor, show, show_rounded
from perceptron_gui.core.settings import Settings


@dataclass(frozen=True)
class Style:
    """How numbers are written out: short for the screen, or in full for a file."""

    number: Callable[[Number], str] = show
    inexact: Callable[[float], str] = show_rounded
    most: int | None = 8
    """Longer vectors and sums have their middle left out."""

    def _kept(self, count: int) -> Sequence[int]:
        return range(count) if self.most is None or count <= self.most else [*range(self.most), count - 1]

    def value(self, value: Number) -> str:
        """A model's own number: its floats are approximate, its decimals exact."""
        return self.inexact(value) if isinstance(value, float) else self.number(value)

    def vector(self, values: Sequence[Number]) -> str:
        return bracket([self.value(values[j]) for j in self._kept(len(values))], self.most)

    def weighted_sum(self, bias: Number, weights: Sequence[Number], inputs: Sequence[Number]) -> str:
        terms = [f"{self.value(weights[j])}·{factor(self.value(inputs[j]))}" for j in self._kept(len(inputs))]
        if self.most is not None and len(terms) > self.most:
            terms[-2:-1] = ["⋯"]
        return add_up([self.value(bias), *terms])


@dataclass(frozen=True)
class Part:
    """One of the four parts of a step's arithmetic."""

    title: str
    formula: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Layer:
    """One column of the neuron diagram."""

    names: Sequence[str]
    values: Sequence[Number]
    weights: Sequence[Sequence[Number]]
    """For each unit of the next column: its bias, then a weight for each unit of this one."""


class Classifier(ABC):
    """A model's state at one moment. It never changes."""

    exact: Vector | None = None
    """The unrounded weights, if the model is linear in the (perhaps lifted) features."""
    line: Vector | None = None
    """The same, if the boundary is flat in the features themselves."""
    units: Floats | None = None
    """The lines of hidden units, one a row, bias first."""

    @property
    @abstractmethod
    def weights(self) -> Floats:
        """All the model's numbers, bias first."""

    @abstractmethod
    def scores(self, X: Floats) -> Floats:
        """Float scores, good for drawing."""

    def sides(self, data: Dataset) -> Ints:
        """The sign of y·s for every point."""
        return np.array(np.sign(self.scores(data.X)) * data.y, dtype=np.int8)

    def score(self, x: Floats) -> Number:
        return float(self.scores(x[None])[0])

    def emphasis(self, data: Dataset) -> Ints | None:
        """How often each point has been a mistake, if the model is made of those counts."""
        return None

    def hidden(self, X: Floats) -> Floats | None:
        """The points as the last unit sees them, if there are hidden units."""
        return None

    @abstractmethod
    def rule(self, settings: Settings) -> tuple[str, str]:
        """How the score is worked out, and how the model learns, in a formula each."""

    @abstractmethod
    def definitions(self, data: Dataset) -> Iterator[str]:
        """Sentences that give these weights as the start, and define what the formulas leave open."""

    @abstractmethod
    def readout(self) -> tuple[str, Sequence[Number]]:
        """A heading, and the numbers to show beneath it."""

    @abstractmethod
    def layers(self, data: Dataset, x: Floats) -> list[Layer]:
        """The values that flow towards the score of `x`."""

    def explain_score(self, data: Dataset, x: Floats, style: Style) -> Part:
        last = self.layers(data, x)[-1]
        bias, *weights = last.weights[0]
        total = f"s = {style.weighted_sum(bias, weights, last.values)} = {style.value(self.score(x))}"
        return Part("Score", "", (total,))

    @abstractmethod
    def explain_update(
        self, data: Dataset, row: int, after: Classifier, settings: Settings, style: Style
    ) -> Part:
        """How this classifier became `after` on meeting that point."""


class Learner(ABC):
    """Trains on one unchanging dataset, and can recall its state after any number of updates."""

    stops_when_right: ClassVar[bool] = False
    """Whether to stop as soon as every point is right, whatever the order."""

    def __init__(self, data: Dataset, settings: Settings) -> None:
        self.data, self.settings = data, settings
        self.rows = array("I")  # the row behind each update

    @abstractmethod
    def visit(self, rows: range | Ints) -> tuple[list[int], int]:
        """Look at these rows in turn, for a few milliseconds at most.

        Returns the places in `rows` where it updated, and how many rows it got through.
        """

    @abstractmethod
    def after(self, updates: int) -> Classifier: ...

    def sides_after(self, updates: Sequence[int]) -> Ints:
        """The sign of y·s for every point, with one row for each of the rising counts of updates."""
        return np.array([self.after(count).sides(self.data) for count in updates])

    @property
    def work_to_judge(self) -> int:
        """About how many operations it takes to try one set of weights on all the points."""
        return len(self.data) * (self.data.dimension + 1)

    def fingerprint(self) -> Hashable | None:
        """Equal whenever the weights are exactly equal. None if the model cannot tell."""
        return None
