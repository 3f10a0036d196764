"""What one update does to the point that caused it, and to the others."""

import functools
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from perceptron_gui.core.models.linear.classifier import LinearClassifier
from perceptron_gui.core.numbers.arrays import Ints
from perceptron_gui.core.numbers.exact import dot, sign
from perceptron_gui.core.numbers.formatting import Number
from perceptron_gui.core.rules.ties import is_right
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.step import Step

_MOST_VALUES = 400_000  # beyond this, judging every point a second time would slow each frame


@dataclass(frozen=True)
class Effect:
    """The effect of the update that led to a frame."""

    frame: Frame
    step: Step

    @classmethod
    def of(cls, frame: Frame) -> Effect | None:
        """None unless the frame's last step was an update."""
        return cls(frame, step) if (step := frame.last_step) and step.updated else None

    @functools.cached_property
    def score_after(self) -> Number:
        """The point's score under the new weights."""
        return self.step.after.score(self.step.x)

    def is_right(self, score: Number) -> bool:
        """Whether the point is right if it has this score."""
        return bool(is_right(sign(score) * self.step.y, self.step.y, self.frame.tie))

    @functools.cached_property
    def made_wrong(self) -> Ints | None:
        """The rows of the training points that were right and now are not. None for a very large set."""
        data, tie = self.step.training_data, self.frame.tie
        if data.X.size > _MOST_VALUES:
            return None
        before, after = (
            is_right(each.margin_signs(data), data.y, tie) for each in (self.step.before, self.step.after)
        )
        return np.flatnonzero(before & ~after)

    @property
    def squared_length(self) -> Decimal:
        """‖(1, x)‖² for a linear model, with x lifted, and without the 1 if the bias is fixed."""
        assert isinstance(self.step.before, LinearClassifier)
        inputs = [Decimal(int(self.frame.settings.bias)), *self.step.before.inputs(self.step.x)]
        return dot(inputs, inputs)
