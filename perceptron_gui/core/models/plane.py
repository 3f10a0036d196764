"""The perceptron's classifier: exact weights on the features, lifted or not."""

import functools
from collections.abc import Iterator, Sequence
from decimal import Decimal

import numpy as np

from perceptron_gui.core.arrays import Floats, Ints
from perceptron_gui.core.classifier import Classifier, Layer, Part, Style
from perceptron_gui.core.dataset import Dataset
from perceptron_gui.core.exact import ONE, Vector, as_decimal, as_vector, dot, exactly
from perceptron_gui.core.lifts import lifted, lifted_names
from perceptron_gui.core.notation import Number, bracket, show_label, subscript, vector_in_full
from perceptron_gui.core.settings import Settings
from perceptron_gui.core.signed import signed_points


def weight_names(count: int) -> list[str]:
    return ["bias", *(subscript("w", j) for j in range(1, count))]


class Plane(Classifier):
    exact: Vector

    def __init__(self, exact: Vector, lift: str | None = None) -> None:
        self.exact, self.lift = exact, lift
        self.line = None if lift else exact

    @functools.cached_property
    def weights(self) -> Floats:
        weights = np.array(self.exact, dtype=np.float64) + 0.0  # adding 0 clears a minus zero
        weights.flags.writeable = False
        return weights

    def scores(self, X: Floats) -> Floats:
        inputs = np.column_stack(lifted(list(X.T), self.lift)) if self.lift else X
        return np.asarray(inputs @ self.weights[1:] + self.weights[0])

    def sides(self, data: Dataset) -> Ints:
        return signed_points(data, self.lift).sides(self.exact)

    @exactly
    def _inputs(self, x: Floats) -> list[Decimal]:
        return lifted(as_vector(x), self.lift)

    def score(self, x: Floats) -> Decimal:
        return dot(self.exact, [ONE, *self._inputs(x)])

    def rule(self, settings: Settings) -> tuple[str, str]:
        terms = [f"{subscript('w', j)}·{subscript('x', j)}" for j in range(1, len(self.exact))]
        score = " + ".join(["bias", *(terms if len(terms) < 4 else [terms[0], "⋯", terms[-1]])])
        return f"s = {score}", f"on a mistake, w ← w + η·y·({int(settings.bias)}, x)"

    def definitions(self, data: Dataset) -> Iterator[str]:
        plain = [subscript("x", j + 1) for j in range(data.dimension)]
        if list(data.symbols) != plain:
            yield f"The features are {bracket(plain)} = {bracket(data.symbols)}."
        for j, feature in enumerate(lifted_names(plain, self.lift)[data.dimension :], data.dimension + 1):
            yield f"The lift adds {subscript('x', j)} = {feature}."
        yield f"The weights start at {vector_in_full(self.exact)}, bias first."

    def readout(self) -> tuple[str, Sequence[Number]]:
        return f"Weights  {bracket(weight_names(len(self.exact)), 4)}", self.exact

    def layers(self, data: Dataset, x: Floats) -> list[Layer]:
        return [Layer(lifted_names(data.symbols, self.lift), self._inputs(x), [self.exact])]

    def explain_update(
        self, data: Dataset, row: int, after: Classifier, settings: Settings, style: Style
    ) -> Part:
        one = int(settings.bias)
        names = lifted_names([subscript("x", j + 1) for j in range(data.dimension)], self.lift)
        rate = f"{style.number(as_decimal(settings.eta))}·({show_label(data.y[row])})"
        inputs = style.vector([Decimal(one), *self._inputs(data.X[row])])
        lines = f"{style.vector(self.exact)} + {rate}·{inputs}", f"= {style.vector(after.readout()[1])}"
        return Part("Update", f"w + η·y·{bracket([str(one), *names], 5)}", lines)
