"""What a learning rule is.

Every rule looks at a point x with label y = ±1 and score s = w·(1, x), and then makes the update

    w ← w + η·gain·(1, x)

Rules differ only in their gain. The learners, the stopping test, the written arithmetic and the exported
script all ask the rule for it.
"""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import ClassVar

import numpy as np

from perceptron_gui.core.numbers.arrays import Floats, Ints

type Score = float | Fraction
"""A fraction where floats could not be trusted with the decision."""


class Rule(ABC):
    """A learning rule. A new one needs a `title`, a `formula` and a `gain`; the rest has safe defaults."""

    title: ClassVar[str]
    formula: ClassVar[str | None]
    """The gain as it is written, in terms of {y}, {s} and {x}. None leaves that to the textbook."""
    loss_name: ClassVar[str] = ""
    """What the sum of `loss` over the points is called."""
    targets: ClassVar[tuple[int, int]] = (-1, 1)
    """What {y} stands for in the formula, for the negative and the positive class."""
    exact: ClassVar[bool] = False
    """Whether to keep the weights in exact decimals. That suits gains that are short decimals."""
    mistake_driven: ClassVar[bool] = False
    """Whether it updates at every y·s below the margin, and at none above.

    Such a run can end by itself, and floats may skip the points that are well above the margin.
    """
    curvature: ClassVar[float] = 0.0
    """The steepest slope of the gain against s. If it is above 0, the default rate is a stable one."""

    def __init__(self, margin: Score = 0.0, spared_ties: tuple[int, ...] = ()) -> None:
        """`spared_ties` are the labels whose points may lie on the line without an update."""
        self.margin, self.spared_ties = margin, spared_ties

    def in_floats(self) -> Rule:
        """The same rule with its margin rounded, which is quicker for scores that are well clear of it."""
        return type(self)(float(self.margin), self.spared_ties)

    @abstractmethod
    def gain(self, y: int, s: Score, x: Floats) -> Score:
        """How many times η·(1, x) to add to the weights; 0 for no update."""

    def loss(self, y: Ints, s: Floats) -> Floats:
        """What the rule tries to lower, for each of many points. By default, its shortfall in margin."""
        return np.maximum(0, float(self.margin) - y * s)
