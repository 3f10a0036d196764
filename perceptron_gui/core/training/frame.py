"""One moment of a run: all that any view shows there."""

import functools

import numpy as np
from numpy.typing import ArrayLike

from perceptron_gui.core.data.dataset import Dataset, as_points
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.models.catalogue import MODELS
from perceptron_gui.core.models.classifier import Classifier
from perceptron_gui.core.numbers.arrays import Floats, Ints, Mask
from perceptron_gui.core.numbers.formatting import counted
from perceptron_gui.core.rules.ties import is_right, predicted
from perceptron_gui.core.settings.settings import Settings
from perceptron_gui.core.training.scope import Scope
from perceptron_gui.core.training.segment import Segment
from perceptron_gui.core.training.step import Step
from perceptron_gui.core.training.trainer import Cycle


class Frame:
    """The state of a run after some step. What is costly is worked out only when it is asked for."""

    def __init__(self, step: int, segment: Segment, stepped_in: Segment) -> None:
        """The two segments differ just after an edit, when the last step was taken among the old points."""
        self._segment, self._stepped_in, self._trainer = segment, stepped_in, segment.trainer
        self.step, self.epoch, self.updates = step, stepped_in.epoch_of(step), segment.updates_by(step)
        self.data: Dataset = segment.split.data
        self.training_data: Dataset = segment.trainer.data
        """The points less those that are held out."""
        self.settings: Settings = segment.split.given
        self.model, self.tie = MODELS[self.settings.model], segment.trainer.tie
        learner = segment.trainer.learner
        self.rule, self.eta, self.step_factor = learner.rule, learner.eta, learner.step_factor
        self.can_settle = segment.trainer.can_settle
        """Whether the run can end by itself, before its limit."""

    @classmethod
    def opening(cls, segment: Segment) -> Frame:
        """The frame that a segment begins with, before any step of its own."""
        return cls(segment.step, segment, segment)

    @property
    def stage_start(self) -> Frame:
        """The frame at which these points took over: the start, or the latest edit."""
        return Frame.opening(self._segment)

    @property
    def stage_key(self) -> object:
        """The same for all frames of one run between two edits."""
        return self._segment

    def __repr__(self) -> str:
        return f"<Frame at step {self.step}: epoch {self.epoch}, {counted(self.updates, 'update')}>"

    @functools.cached_property
    def classifier(self) -> Classifier:
        """The model as it stands after this step."""
        return self._segment.after(self.updates)

    @property
    def weights(self) -> Floats:
        """A copy of all the model's numbers as floats, bias first."""
        return self.classifier.weights.copy()

    @functools.cached_property
    def previous(self) -> Classifier | None:
        """The classifier before the latest update."""
        return self._stepped_in.after(self.updates - 1) if self.updates > self._stepped_in.updates else None

    @functools.cached_property
    def last_step(self) -> Step | None:
        """The step that led here; None at the start."""
        return Step(self._stepped_in, self.step) if self.step > self._stepped_in.step else None

    @functools.cached_property
    def _wrong_trained(self) -> Mask:
        signs = self._trainer.margin_signs(self.updates - self._segment.updates)
        return np.logical_not(is_right(signs, self.training_data.y, self.tie))

    @functools.cached_property
    def wrong(self) -> Mask:
        """Which of the points, held out or not, these weights do not get right."""
        split = self._segment.split
        if not len(split.held_rows):
            return self._wrong_trained
        wrong = np.empty(len(self.data), dtype=bool)
        wrong[split.trained_rows], wrong[split.held_rows] = (
            self._wrong_trained,
            self._segment.wrong_held(self.classifier),
        )
        return wrong

    @property
    def fixed_bias(self) -> float | None:
        """The value that the bias is held at, or None if it is learned."""
        return None if self.settings.bias else float(self._trainer.after(0).weights[0])

    @functools.cached_property
    def scope(self) -> Scope:
        """What "right" means for this run, and for any verdict shown beside it."""
        settings, held = self.settings, len(self._segment.split.held_rows) > 0
        return Scope(
            self.data.dimension, settings.active("lift"), self.fixed_bias, self.tie, held, self.model.linear
        )

    @property
    def held_rows(self) -> Ints:
        """The rows of the points that are held out for testing."""
        return self._segment.split.held_rows

    @property
    def trained_count(self) -> int:
        """How many points are trained on."""
        return len(self.training_data)

    @functools.cached_property
    def wrong_count(self) -> int:
        """Among the points that are trained on."""
        return int(np.count_nonzero(self._wrong_trained))

    @property
    def accuracy(self) -> float:
        """The share of the training points that these weights get right."""
        return (self.trained_count - self.wrong_count) / max(1, self.trained_count)

    @property
    def held_accuracy(self) -> float | None:
        """The share of the held-out points that they get right, or None if none are held out."""
        rows = self._segment.split.held_rows
        return float(np.mean(~self.wrong[rows])) if len(rows) else None

    @functools.cached_property
    def loss(self) -> float:
        """The rule's own loss, summed over the points that are trained on."""
        data = self.training_data
        return float(self.rule.loss(data.y, self.classifier.scores(data.X)).sum())

    @functools.cached_property
    def needy_count(self) -> int:
        """How many points the rule would update on."""
        return int(np.count_nonzero(self._trainer.needs_update(self.updates - self._segment.updates)))

    @property
    def stable_rates(self) -> float:
        """Any rate below this is sure not to diverge on these points."""
        return self._trainer.learner.stable_rates

    @property
    def outcome(self) -> str | None:
        """How the run ends, if it ends here or is known by now to cycle."""
        trainer = self._trainer
        if self.cycle:
            return "cycling"
        ends_here = trainer.ended and self.step - self._segment.step == trainer.reached
        return trainer.outcome if ends_here and len(trainer.data) else None

    @property
    def out_of_updates(self) -> bool:
        """Whether it was the limit on updates, and not that on epochs, that ended the run."""
        trainer = self._trainer
        return self.outcome is not None and not trainer.settled and trainer.reached < trainer.last_step

    @property
    def cycle(self) -> Cycle | None:
        """The loop that the run has been round by now, in steps since the stage began."""
        cycle = self._trainer.cycle
        return cycle if cycle and self.step - self._segment.step >= cycle.repeat else None

    @property
    def closes_loop(self) -> bool:
        """Whether this is the step at which the run first comes back to where it has been."""
        return self.cycle is not None and self.step - self._segment.step == self.cycle.repeat

    @property
    def updates_before_cycle(self) -> int:
        """How many updates the run made before it entered the `cycle`."""
        assert self.cycle
        return self._segment.updates + self._trainer.updates_by(self.cycle.first)

    def in_cycle(self, updates: int) -> Classifier:
        """The classifier that many updates into the `cycle`."""
        return self._trainer.learner.after(self.updates_before_cycle - self._segment.updates + updates)

    def predict(self, X: ArrayLike) -> Ints:
        """+1 or −1 for each row; 0 on the line, unless the tie rule names a class."""
        points = as_points(X, self.data.dimension)
        if points.shape[1] != self.data.dimension:
            raise InputError(
                f"Each point needs {counted(self.data.dimension, 'feature')}, not {points.shape[1]}."
            )
        signs = self.classifier.margin_signs(Dataset(points, np.ones(len(points))))
        return np.array(predicted(signs, self.tie), dtype=np.int64)
