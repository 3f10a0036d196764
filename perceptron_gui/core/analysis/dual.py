"""The dual view: how many updates each point has caused, and the weights made again from those counts."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.data.signed_points import signed_points
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.arrays import Ints
from perceptron_gui.core.numbers.exact import ZERO, Vector, as_decimal, dot
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.run import Run
from perceptron_gui.core.training.segment import Segment

_UPDATES_A_SLICE, _VALUES_A_SLICE, _EXACT_VALUES_A_SLICE = 50_000, 100_000, 1_500


class UpdateCounts:
    """How many updates each point of a run has taken part in. It goes on from the last answer."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._known: dict[tuple[Segment, str], tuple[int, Ints]] = {}

    def by(self, step: int) -> Job[Ints]:
        """For each of the points at that step, with 0 for those held out."""
        spans = self._run.spans(step)
        counts = np.zeros(
            1 + max(int(segment.split.data.ids.max(initial=0)) for segment, _ in spans), np.int64
        )
        for segment, until in spans:
            counts[segment.trainer.data.ids] += yield from self.in_stage(segment, until)
        return counts[spans[-1][0].split.data.ids]

    def in_stage(self, segment: Segment, step: int) -> Job[Ints]:
        """For each training point of a stage, from its beginning to that step."""
        trainer = segment.trainer
        updates = trainer.updates_by(step - segment.step)
        counts = yield from self._count(segment, "now", within := trainer.first_lap(updates))
        if trainer.cycle and updates > within:
            entry, lap = trainer.updates_by(trainer.cycle.first), trainer.cycle.updates
            before, after = (
                (yield from self._count(segment, "entry", entry)),
                (yield from self._count(segment, "exit", entry + lap)),
            )
            counts = counts + (updates - within) // lap * (after - before)
        return counts

    def _count(self, segment: Segment, place: str, updates: int) -> Job[Ints]:
        trainer = segment.trainer
        size = (
            1 + _VALUES_A_SLICE // (2_000 + trainer.learner.cost_of_scoring)
            if trainer.settings.active("batch")
            else _UPDATES_A_SLICE
        )
        done, counts = self._known.get((segment, place), (0, np.zeros(len(trainer.data), np.int64)))
        while done != updates:
            goal = max(done - size, min(done + size, updates))
            counts = counts + (1 if goal > done else -1) * trainer.learner.update_counts(
                min(done, goal), max(done, goal)
            )
            self._known[segment, place] = (done := goal), counts
            yield None
        return counts


@dataclass(frozen=True)
class DualSum:
    """start + η·Σ α·y·(1, x), over the training points of a stage."""

    frame: Frame
    counts: Ints
    """α, for each of those points."""
    total: Vector

    @property
    def rows(self) -> Ints:
        """The points that have caused an update."""
        return np.flatnonzero(self.counts)


def dual_sum(run: Run, frame: Frame) -> Job[DualSum]:
    """The sum for a linear model, worked out exactly from the counts alone."""
    counts = yield from run.analysis(UpdateCounts).in_stage(run.segment_at(frame.step), frame.step)
    points, rows = signed_points(frame.training_data, frame.scope.lift), np.flatnonzero(counts).tolist()
    sums: Vector = (ZERO,) * points.width
    for first in range(0, len(rows), size := 1 + _EXACT_VALUES_A_SLICE // points.width):
        some = rows[first : first + size]
        sums = tuple(
            dot(column, [1, *counts[some].tolist()])
            for column in zip(sums, *points.exact_rows(some), strict=True)
        )
        yield None
    rate = dot([as_decimal(frame.eta)], [frame.step_factor])
    rates = [rate if frame.settings.bias else ZERO, *[rate] * (points.width - 1)]
    parts = zip(frame.stage_start.classifier.exact or (), sums, rates, strict=True)
    return DualSum(frame, counts, tuple(dot((start, total), (1, each)) for start, total, each in parts))
