"""Widrow and Hoff's Adaline, also called the delta rule or least mean squares."""

from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.rules.rule import Rule, Score


class Adaline(Rule):
    """Pull every point's score towards its label, whether it is a mistake or not."""

    title = "Adaline"
    formula = "{y} − {s}"
    loss_name = "half the sum of the squared errors"
    curvature = 1.0

    def gain(self, y: int, s: Score, x: Floats) -> Score:
        """The error of the score."""
        return y - s

    def loss(self, y: Ints, s: Floats) -> Floats:
        """Half the squared error."""
        return (y - s) ** 2 / 2
