"""A run's record from start to end: its accuracy and its loss."""

import numpy as np

from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.training.run import Run


def accuracy_after_each_step(run: Run) -> Floats:
    """The share of training points that are right, at the start and after every step."""
    pieces = []
    for segment, until in run.spans(run.steps):
        trainer, total, batch = (
            segment.trainer,
            segment.updates_by(until) - segment.updates,
            segment.trainer.learner.sets_at_once,
        )
        counts = np.arange(total + 1)
        right = np.concatenate(
            [trainer.right_counts(counts[u : u + batch]) for u in range(0, total + 1, batch)]
        )
        changes = np.concatenate(
            [[0], trainer.log(0, total)[0], [until - segment.step + (segment is run.segments[-1])]]
        )
        pieces.append(np.repeat(right / max(1, len(trainer.data)), np.diff(changes)))
    return np.concatenate(pieces)


def loss_after_each_epoch(run: Run) -> Floats:
    """The rule's loss at the start and after every epoch, the last one too if it was cut short."""
    steps = [0]
    for segment, until in run.spans(run.steps):
        n = max(1, len(segment.trainer.data))
        steps += [min(step, until) for step in range(segment.step + n, until + n, n)]
    return np.array([run.frame(step).loss for step in steps])
