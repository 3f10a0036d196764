"""The part of a run between two edits of the points."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.models.classifier import Classifier
from perceptron_gui.core.numbers.arrays import Mask
from perceptron_gui.core.rules.ties import is_right
from perceptron_gui.core.training.split import Split
from perceptron_gui.core.training.trainer import Trainer


@dataclass(frozen=True, eq=False)
class Segment:
    """The training of one stage, and how many steps, updates and epochs came before it."""

    split: Split
    trainer: Trainer
    step: int = 0
    updates: int = 0
    epochs: int = 0

    def updates_by(self, step: int) -> int:
        """How many updates the run has made by one of its steps."""
        return self.updates + self.trainer.updates_by(step - self.step)

    def after(self, updates: int) -> Classifier:
        """The classifier after that many of the run's updates."""
        return self.trainer.after(updates - self.updates)

    def epoch_of(self, step: int) -> int:
        """The epoch, from 0, that a step of the run falls in."""
        return self.epochs + max(0, step - self.step - 1) // max(1, len(self.trainer.data))

    def wrong_held(self, classifier: Classifier) -> Mask:
        """Which of the held-out points a classifier gets wrong."""
        held = self.split.held
        return np.logical_not(is_right(classifier.margin_signs(held), held.y, self.trainer.tie))
