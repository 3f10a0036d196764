"""The averaged perceptron: the mean of the weights after each step."""

import operator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.models.checkpoints import DECIMAL_BYTES, Checkpoints
from perceptron_gui.core.models.linear.classifier import LinearClassifier
from perceptron_gui.core.models.linear.learner import LinearLearner
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.exact import ZERO, Vector, dot, exactly
from perceptron_gui.core.rules.ties import is_right
from perceptron_gui.core.training.run import Run
from perceptron_gui.core.training.segment import Segment


@dataclass(frozen=True)
class Mean:
    """The mean of the weights over some steps, kept exactly as a sum and a count."""

    total: LinearClassifier
    """The sum of the weights, which has the same boundary as their mean and needs no division."""
    steps: int
    segment: Segment

    @property
    def weights(self) -> Floats:
        """The mean weights as floats, bias first."""
        return np.array([float(Fraction(value) / self.steps) for value in self.total.exact])

    @property
    def accuracy(self) -> float:
        """The share of the training points that the mean weights get right."""
        trainer = self.segment.trainer
        right = is_right(self.total.margin_signs(trainer.data), trainer.data.y, trainer.tie)
        return int(np.count_nonzero(right)) / max(1, len(right))


class Averaged:
    """The exact mean of the weights after each step so far."""

    def __init__(self, run: Run) -> None:
        if not run.frame(0).model.linear:
            raise InputError("Averaged weights belong to the linear model.")
        self._run = run
        self._start = self._classifier(run.segments[0], 0)
        width = len(self._start.exact)
        self._sums = Checkpoints[Vector]((ZERO,) * width, DECIMAL_BYTES * width)

    @staticmethod
    def _classifier(segment: Segment, step: int) -> LinearClassifier:
        classifier = segment.after(segment.updates_by(step))
        assert isinstance(classifier, LinearClassifier)
        return classifier

    def at(self, step: int) -> Job[Mean]:
        """The mean after that step. A known cycle is summed once, however many laps there are."""
        run, loop = self._run, self._run.loop
        laps = max(0, (step - loop.first) // loop.steps) if loop else 0
        total = yield from self._sum(step - laps * loop.steps if loop else step)
        if loop and laps:
            entry, repeat = (yield from self._sum(loop.first)), (yield from self._sum(loop.repeat))
            total = tuple(dot(each, (1, laps, -laps)) for each in zip(total, repeat, entry, strict=True))
        return Mean(
            LinearClassifier(total, self._start.lift) if step else self._start,
            max(1, step),
            run.segment_at(step),
        )

    def _sum(self, step: int) -> Job[Vector]:
        run = self._run
        done, total = self._sums.nearest(step)
        while done < step:
            segment, until = next((segment, until) for segment, until in run.spans(step) if until > done)
            most = segment.updates_by(done) + max(8, 2048 // len(total))
            full = segment.updates_by(until) > most
            until = run.step_of(most) if full else until
            done, total = until, self._extended(total, segment, done, until)
            if full:
                self._sums.add(done, total)
                yield done / step
        self._sums.latest = done, total
        return total

    @exactly
    def _extended(self, total: Vector, segment: Segment, done: int, until: int) -> Vector:
        """Each update counts once for its own step and once for every later one."""
        trainer, unmoved = segment.trainer, self._classifier(segment, done).exact
        first, last = (trainer.updates_by(step - segment.step) for step in (done, until))
        lasting = until - segment.step + 1 - trainer.log(first, last)[0]
        assert isinstance(trainer.learner, LinearLearner)
        total = tuple(so_far + (until - done) * w for so_far, w in zip(total, unmoved, strict=True))
        while len(lasting):  # in a cycle that an edit has ended, the log holds only the first lap
            begin = trainer.first_lap(first)
            count = min(len(lasting), len(trainer.learner.rows) - begin)
            total = tuple(
                map(operator.add, total, trainer.learner.summed_changes(begin, lasting[:count]), strict=True)
            )
            first, lasting = first + count, lasting[count:]
        return total
