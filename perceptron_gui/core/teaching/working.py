"""One step worked from any weights, by asking the rule. Marking compares answers with this."""

import functools
import operator
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.models.catalogue import MODELS
from perceptron_gui.core.models.linear.learner import LinearLearner
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.exact import Vector, as_decimal, dot, exactly, sign
from perceptron_gui.core.rules.rule import Rule
from perceptron_gui.core.rules.ties import predicted
from perceptron_gui.core.settings.settings import Settings
from perceptron_gui.core.training.run import Run

FIELDS = ("row", "before", "score", "output", "updates", "gain", "change", "after")
"""The parts of a step, in the order in which they are worked out."""


@dataclass(frozen=True)
class Working:
    """The numbers of one step, with the bias first. In a student's answer, any may be missing."""

    row: int | None = None
    before: Vector | None = None
    score: Decimal | None = None
    output: int | None = None
    updates: bool | None = None
    """Whether the point asks for a change."""
    gain: Decimal | None = None
    change: Vector | None = None
    after: Vector = ()

    @functools.cached_property
    def given(self) -> list[str]:
        """The names of the fields that are there."""
        return [name for name in FIELDS if (value := getattr(self, name)) is not None and value != ()]


@dataclass(frozen=True, eq=False)
class Visit:
    """A point as the rule meets it. `inputs` is (1, x), lifted if there is a lift."""

    row: int
    y: int
    inputs: Vector
    features: Floats


@dataclass(frozen=True)
class Method:
    """How a step is worked. A misunderstanding is the right method with one part replaced."""

    rule: Rule
    tie: str
    rates: Vector
    """What each weight's change is multiplied by."""
    misjudged: int | None = None
    """The row of a point that is taken for a mistake if it is none, and the other way round."""

    def gain(self, score: Decimal, visit: Visit) -> Decimal:
        """What the rule makes of a point with this score."""
        top, bottom = score.as_integer_ratio()
        exact = top if bottom == 1 else Fraction(top, bottom)
        gain = self.rule.gain(visit.y, exact if self.rule.exact else float(score), visit.features)
        if visit.row == self.misjudged:
            gain = 0 if gain else self.rule.gain(visit.y, -visit.y, visit.features)
        return as_decimal(float(gain))

    @exactly
    def work(self, before: Vector, visit: Visit, applied: Sequence[Visit]) -> Working:
        """A step that looks at one point, and adds the changes of the `applied` ones."""
        score = dot(before, visit.inputs)
        gain, after = self.gain(score, visit), before
        output = predicted(sign(score), self.tie) * (-1 if visit.row == self.misjudged else 1)
        change = tuple(rate * gain * value for rate, value in zip(self.rates, visit.inputs, strict=True))
        for each in applied:
            added = change if each is visit else self.work(before, each, ()).change
            after = tuple(map(operator.add, after, added or (), strict=False))
        return Working(visit.row, before, score, output, bool(gain), gain, change, after)


def check_by_hand(settings: Settings) -> None:
    """Refuse a model whose steps are no table of weights."""
    if not MODELS[settings.model].linear:
        raise InputError(f"Problems to work by hand need one neuron, not the {settings.model} model.")


class Turn:
    """What one step of a run asks, whatever the weights are by then. It may lie past the run's end."""

    def __init__(self, run: Run, number: int) -> None:
        """Steps count from 1, and the run must have been grown that far, or to its end."""
        check_by_hand(run.experiment.settings)
        self.run, self.number, self.segment = run, number, run.segment_at(number - 1)
        trainer, place = self.segment.trainer, number - self.segment.step
        assert isinstance(trainer.learner, LinearLearner)
        self._learner, self.settings, self.count = trainer.learner, trainer.settings, len(trainer.data)
        if not self.count:
            raise InputError("There are no points to work on.")
        self.method = Method(self._learner.rule, trainer.tie, self._learner.rates)
        self.eta, self.batch = self._learner.eta, bool(self.settings.active("batch"))
        unordered = place > trainer.reached and self.settings.order == "random-mistake"
        self.visit = self._visit((place - 1) % self.count if unordered else trainer.row_at(place))
        self.applies = not self.batch or place % self.count == 0
        """Whether the weights may change at this step: in a batch, only at an epoch's last."""

    @exactly
    def _visit(self, trained_row: int) -> Visit:
        z = self._learner.points.exact(trained_row)
        inputs = tuple(value * z[0] + 0 for value in z)
        return Visit(
            self.segment.split.row(trained_row), int(z[0]), inputs, self._learner.features[trained_row]
        )

    @functools.cached_property
    def visits(self) -> list[Visit]:
        """All the points that are trained on."""
        return [self._visit(row) for row in range(self.count)]

    def applied(self, visit: Visit) -> list[Visit]:
        """The points whose changes are added at this step, if it looks at that one."""
        return [visit] if not self.batch else self.visits if self.applies else []

    @functools.cached_property
    def before(self) -> Vector:
        """The run's own weights as the step begins."""
        step = min(self.number - 1, self.run.reached)
        return self.segment.after(self.segment.updates_by(step)).exact or ()
