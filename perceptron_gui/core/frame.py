"""One moment of a run: all that any view shows there."""

from __future__ import annotations

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from perceptron_gui.core.arrays import Floats, Ints, Mask
from perceptron_gui.core.classifier import Classifier
from perceptron_gui.core.dataset import Dataset, as_points
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.experiment import Split
from perceptron_gui.core.notation import counted
from perceptron_gui.core.scope import Scope
from perceptron_gui.core.settings import Settings
from perceptron_gui.core.ties import is_right, predicted
from perceptron_gui.core.training import Training


@dataclass(frozen=True, eq=False)
class Leg:
    """The training of one stage, and how many steps, updates and epochs came before it."""

    split: Split
    training: Training
    step: int = 0
    updates: int = 0
    epochs: int = 0

    def updates_by(self, step: int) -> int:
        return self.updates + self.training.updates_by(step - self.step)

    def after(self, updates: int) -> Classifier:
        return self.training.after(updates - self.updates)

    def epoch_of(self, step: int) -> int:
        return self.epochs + max(0, step - self.step - 1) // max(1, len(self.training.data))

    def wrong_held(self, classifier: Classifier) -> Mask:
        held = self.split.held
        return np.logical_not(is_right(classifier.sides(held), held.y, self.training.tie))


@dataclass(frozen=True)
class Visit:
    """A step: the point that it looked at, and the classifier before and after."""

    data: Dataset
    row: int
    before: Classifier
    after: Classifier
    updated: bool


class Frame:
    def __init__(self, step: int, leg: Leg, stepped_in: Leg) -> None:
        """The two legs differ just after an edit, when the last step was taken among the old points."""
        self.step, self.leg, self._stepped_in = step, leg, stepped_in
        self.data: Dataset = leg.split.data
        self.settings: Settings = leg.split.given
        self.epoch = stepped_in.epoch_of(step)
        self.updates = leg.updates_by(step)

    def __repr__(self) -> str:
        return f"<Frame at step {self.step}: epoch {self.epoch}, {counted(self.updates, 'update')}>"

    @functools.cached_property
    def classifier(self) -> Classifier:
        return self.leg.after(self.updates)

    @property
    def weights(self) -> Floats:
        return self.classifier.weights.copy()

    @functools.cached_property
    def previous(self) -> Classifier | None:
        """The classifier before the latest update."""
        return self._stepped_in.after(self.updates - 1) if self.updates > self._stepped_in.updates else None

    @functools.cached_property
    def visit(self) -> Visit | None:
        if not self.step:
            return None
        leg = self._stepped_in
        row = leg.split.row(leg.training.row_at(self.step - leg.step))
        before = self.previous if self.updates > leg.updates_by(self.step - 1) else None
        return Visit(leg.split.data, row, before or self.classifier, self.classifier, before is not None)

    @functools.cached_property
    def _wrong_trained(self) -> Mask:
        training = self.leg.training
        sides = training.sides(self.updates - self.leg.updates)
        return np.logical_not(is_right(sides, training.data.y, training.tie))

    @functools.cached_property
    def wrong(self) -> Mask:
        """Which of the points, held out or not, these weights do not get right."""
        split = self.leg.split
        if not len(split.held_rows):
            return self._wrong_trained
        wrong = np.empty(len(self.data), dtype=bool)
        wrong[split.trained_rows], wrong[split.held_rows] = (
            self._wrong_trained,
            self.leg.wrong_held(self.classifier),
        )
        return wrong

    @property
    def fixed_bias(self) -> float | None:
        """The value that the bias is held at, or None if it is learned."""
        return None if self.settings.bias else float(self.leg.training.after(0).weights[0])

    @functools.cached_property
    def scope(self) -> Scope:
        """What "right" means for this run, and for any verdict shown beside it."""
        settings, held = self.settings, len(self.leg.split.held_rows) > 0
        linear = self.classifier.exact is not None
        return Scope(
            self.data.dimension, settings.active_lift, self.fixed_bias, self.leg.training.tie, held, linear
        )

    @property
    def held_rows(self) -> Ints:
        """The rows of the points that are held out for testing."""
        return self.leg.split.held_rows

    @property
    def trained_count(self) -> int:
        return len(self.leg.training.data)

    @functools.cached_property
    def wrong_count(self) -> int:
        """Among the points that are trained on."""
        return int(np.count_nonzero(self._wrong_trained))

    @property
    def accuracy(self) -> float:
        return (self.trained_count - self.wrong_count) / max(1, self.trained_count)

    @property
    def held_accuracy(self) -> float | None:
        rows = self.leg.split.held_rows
        return float(np.mean(~self.wrong[rows])) if len(rows) else None

    @property
    def outcome(self) -> str | None:
        """How the run ends, if it ends here or is known by now to cycle."""
        training, step = self.leg.training, self.step - self.leg.step
        if training.cycle and step >= training.cycle.repeat:
            return "cycling"
        return (
            training.outcome if training.ended and step == training.reached and len(training.data) else None
        )

    def predict(self, X: ArrayLike) -> Ints:
        """+1 or −1 for each row; 0 on the line, unless the tie rule names a class."""
        points = as_points(X, self.data.dimension)
        if points.shape[1] != self.data.dimension:
            raise InputError(
                f"Each point needs {counted(self.data.dimension, 'feature')}, not {points.shape[1]}."
            )
        signs = self.classifier.sides(Dataset(points, np.ones(len(points))))
        return np.array(predicted(signs, self.leg.training.tie), dtype=np.int64)
