"""Rosenblatt's perceptron rule. Change `gain`, and the program runs what you wrote."""

from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.rules.rule import Rule, Score


class Perceptron(Rule):
    """After a mistake, add η·y·(1, x) to the weights."""

    title = "Perceptron"
    formula = None
    exact = True
    mistake_driven = True

    def gain(self, y: int, s: Score, x: Floats) -> Score:
        """y on a mistake or inside the margin, else 0."""
        if s == 0 and y in self.spared_ties:
            return 0
        return y if y * s <= self.margin else 0
