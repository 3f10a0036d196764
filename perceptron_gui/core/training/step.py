"""One step of a run, as a record of numbers. `core.text` writes it out."""

import functools
from collections.abc import Sequence
from decimal import Decimal

from perceptron_gui.core.models.linear.classifier import LinearClassifier
from perceptron_gui.core.models.linear.learner import LinearLearner
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.exact import ONE, as_decimal, dot
from perceptron_gui.core.numbers.formatting import Number
from perceptron_gui.core.training.segment import Segment


class Step:
    """The point that a step looked at, what the rule made of it, and the classifier before and after."""

    def __init__(self, segment: Segment, number: int) -> None:
        """Steps count from 1."""
        self._segment = segment
        self._learner = learner = segment.trainer.learner
        self._trained_row = segment.trainer.row_at(number - segment.step)
        self.number, self.epoch = number, segment.epoch_of(number)
        self.data, self.row = segment.split.data, segment.split.row(self._trained_row)
        self.training_data = segment.trainer.data
        self.x: Floats = self.data.X[self.row]
        self.y: int = self.data.y.item(self.row)
        self.rule, self.eta, self.step_factor = learner.rule, learner.eta, learner.step_factor
        earlier, updates = segment.updates_by(number - 1), segment.updates_by(number)
        self.updated = updates > earlier
        self.before, self.after = segment.after(earlier), segment.after(updates)
        self.batch: bool = learner.settings.active("batch")
        """Whether the point's change waits for the end of the epoch."""

    @functools.cached_property
    def score(self) -> Number:
        """The point's score before the step."""
        return self.before.score(self.x)

    @functools.cached_property
    def gain(self) -> Number:
        """The rule's gain for the point; 0 if it asks for no change."""
        asked = self.updated or self.batch
        gain = float(self._learner.gain(self.before, self._trained_row)) if asked else 0.0
        return as_decimal(gain) if self.rule.exact else gain

    @property
    def change(self) -> Sequence[Number]:
        """η·gain·(1, x): what this point asks to add to the weights of the linear model."""
        assert isinstance(self._learner, LinearLearner)
        assert isinstance(self.before, LinearClassifier)
        gain = Decimal(str(self.gain))
        inputs = zip(self._learner.rates, [ONE, *self.before.inputs(self.x)], strict=True)
        return self._as_computed([dot([dot([rate], [gain])], [value]) for rate, value in inputs])

    @property
    def saved_up(self) -> Sequence[Number]:
        """In a batch, the sum of the epoch's changes so far. It takes as long as that many steps do."""
        segment = self._segment
        first = self.number - (self.number - segment.step - 1) % len(segment.trainer.data)
        changes = [Step(segment, number).change for number in range(first, self.number + 1)]
        ones = [1] * len(changes)
        return self._as_computed(
            [dot((Decimal(str(each)) for each in column), ones) for column in zip(*changes, strict=True)]
        )

    @property
    def applied(self) -> Sequence[Number]:
        """What the step did add to them. In a batch, that is the whole epoch's sum."""
        pairs = zip(self.after.exact or (), self.before.exact or (), strict=True)
        return self._as_computed([dot(pair, (1, -1)) for pair in pairs])

    def _as_computed(self, values: list[Decimal]) -> Sequence[Number]:
        return values if self.rule.exact else [float(value) for value in values]
