"""Why no line works: an average of one class that is also an average of the other."""

import functools
import operator
from fractions import Fraction

from perceptron_gui.core.analysis.separability.constraints import as_integers
from perceptron_gui.core.analysis.separability.verdict import Verdict
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.numbers.exact import sign


class Proof:
    """An average of +1 points that is also an average of −1 points: its score cannot have both signs.

    A held bias fixes the score of the origin, which then may join one of the averages.
    """

    def __init__(self, verdict: Verdict) -> None:
        if verdict.separable:
            raise InputError("These points are separable, so there is nothing to disprove.")
        self.verdict = verdict
        rows, labels = verdict.witness or [], verdict.data.y
        self.positive = [row for row in rows if labels[row] > 0]
        self.negative = [row for row in rows if labels[row] < 0]
        self.rows = {1: self.positive, -1: self.negative}
        self._totals = {
            label: sum(verdict.multipliers[row] for row in side) for label, side in self.rows.items()
        }
        self.origin = sign(self._totals[-1] - self._totals[1])
        """The class whose average takes in the origin, or 0 if neither does."""

    @functools.cached_property
    def meeting(self) -> tuple[Fraction, ...]:
        """The point in both hulls, in the lifted space if there is a lift."""
        label = -self.origin or (1 if len(self.positive) <= len(self.negative) else -1)
        rows = self.rows[label]
        shares = [self.verdict.multipliers[row] for row in rows]
        columns = list(zip(*finish(self.verdict.constraints.exact(rows)), strict=True))[1:]
        return tuple(
            Fraction(
                label * sum(map(operator.mul, shares, numbers, strict=True)), common * self._totals[label]
            )
            for numbers, common in map(as_integers, columns)
        )

    def corners(self, label: int) -> int:
        """How many points, with the origin if it joins them, make up a class's average."""
        return len(self.rows[label]) + (label == self.origin)
