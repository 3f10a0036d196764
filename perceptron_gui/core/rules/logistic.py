"""The logistic unit: logistic regression by gradient descent."""

import math

import numpy as np

from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.rules.rule import Rule, Score


def sigmoid(s: Score) -> float:
    """1 / (1 + exp(−s)), in a form that cannot overflow."""
    return 1 / (1 + math.exp(-s)) if s >= 0 else math.exp(s) / (1 + math.exp(s))


class Logistic(Rule):
    """Read σ(s) as the chance of the positive class, and pull it towards 0 or 1."""

    title = "Logistic unit"
    formula = "{y} − σ({s})"
    loss_name = "the summed cross-entropy"
    targets = (0, 1)
    curvature = 0.25

    def gain(self, y: int, s: Score, x: Floats) -> Score:
        """The error of the chance."""
        target = 1 if y > 0 else 0
        return target - sigmoid(s)

    def loss(self, y: Ints, s: Floats) -> Floats:
        """The cross-entropy, −log σ(y·s)."""
        return np.logaddexp(0, -y * s)
