"""What the timeline plots. Short runs get every update; long ones get a sample."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.analysis.averaged import Averaged
from perceptron_gui.core.analysis.pocket import Pocket
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.training.run import Run
from perceptron_gui.core.training.segment import Segment

_EARLY_STEPS, _EARLY_UPDATES = 300_000, 20_000


@dataclass(frozen=True, eq=False)
class Curve:
    """A quantity along a run. Each value holds from its step until the next, and the last until `end`."""

    steps: Floats
    values: Floats
    end: int


def _curve(pairs: list[tuple[int, float]], end: int) -> Curve:
    steps, values = np.array(pairs, dtype=np.float64).reshape(-1, 2).T
    return Curve(steps, values, end)


def _affordable(segment: Segment, most: int) -> int:
    return min(most, max(24, 30_000_000 // (1 + segment.split.data.X.size)))


def _sample(total: int, most: int) -> list[int]:
    """Counts from 0 to `total`. They are unevenly spaced, since even ones can fall in step with a cycle."""
    if total <= most:
        return list(range(total + 1))
    edges = np.linspace(0, total, most + 1)
    inner = edges[:-1] + np.diff(edges) * (np.arange(most) ** 2 * 0.618034 % 1)
    return np.unique(np.append(inner.astype(np.int64), total)).tolist()


def _samples(run: Run, until: int, most: int = 400) -> list[tuple[Segment, list[int]]]:
    spans = run.spans(until)
    return [
        (segment, _sample(segment.updates_by(end) - segment.updates, _affordable(segment, most)))
        for segment, end in spans
    ]


def _step(run: Run, segment: Segment, updates: int) -> int:
    return run.step_of(segment.updates + updates) if updates else segment.step


def accuracy(run: Run, until: int) -> Job[Curve]:
    """The share of the training points that are right, from the start to step `until`."""
    loop = run.loop
    if loop and until - loop.repeat > 50 * loop.steps:
        # Too many laps to tell apart: after the first, the curve fills the band that they cover.
        lap = yield from accuracy(run, loop.repeat)
        inside = lap.values[np.searchsorted(lap.steps, loop.first, "right") - 1 :]
        steps = np.linspace(loop.repeat, until, 1500)
        return Curve(
            np.append(lap.steps, steps),
            np.append(lap.values, np.resize([inside.min(), inside.max()], 1500)),
            until,
        )
    pairs = []
    for segment, counts in _samples(run, until):
        most = segment.trainer.learner.sets_per_slice
        size = most if counts[-1] < len(counts) else min(4, most)
        for first in range(0, len(counts), size):
            batch = counts[first : first + size]
            shares = segment.trainer.right_counts(batch) / max(1, len(segment.trainer.data))
            pairs += [
                (_step(run, segment, count), share)
                for count, share in zip(batch, shares.tolist(), strict=True)
            ]
            yield None
    return _curve(pairs, until)


def held_accuracy(run: Run, until: int) -> Job[Curve]:
    """The share of the held-out points that are right, from the start to step `until`."""
    pairs = []
    for segment, counts in _samples(run, until):
        for count in counts if len(segment.split.held_rows) else ():
            pairs.append(
                (
                    _step(run, segment, count),
                    1 - float(segment.wrong_held(segment.trainer.after(count)).mean()),
                )
            )
            yield None
    return _curve(pairs, until)


def pocket_accuracy(run: Run, until: int) -> Job[Curve]:
    """The best training accuracy so far in each stage, from the start to step `until`."""
    pairs = []
    for segment, end in run.spans(until):
        yield from run.analysis(Pocket).best_step(end if end == until else end - 1)
        n = max(1, len(segment.trainer.data))
        pairs += [
            (_step(run, segment, count), right / n) for count, right in run.analysis(Pocket).records(segment)
        ]
    return _curve([pair for pair in pairs if pair[0] <= until], until)


def averaged_accuracy(run: Run, until: int) -> Job[Curve]:
    """The training accuracy of the averaged weights, from the start to step `until`."""
    pairs = []
    for step in _sample(until, _affordable(run.segments[0], 150)):
        pairs.append((step, (yield from run.analysis(Averaged).at(step)).accuracy))
        yield None
    return _curve(pairs, until)


def updates_per_epoch(run: Run, until: int) -> Job[Curve]:
    """How many updates each epoch makes, from the start to step `until`."""
    pairs: list[tuple[int, float]] = []
    for segment, end in run.spans(until):
        n = max(1, len(segment.trainer.data))
        for epoch in _sample((end - segment.step - 1) // n, 400):
            first = segment.step + epoch * n
            pairs.append((first, segment.updates_by(min(first + n, end)) - segment.updates_by(first)))
        yield None
    return _curve(pairs, until)


def loss(run: Run, until: int) -> Job[Curve]:
    """The rule's loss on the training points, from the start to step `until`."""
    pairs = []
    for segment, counts in _samples(run, until):
        for count in counts:
            pairs.append((step := _step(run, segment, count), run.frame(step).loss))
            yield None
    return _curve(pairs, until)


@dataclass(frozen=True)
class Path:
    """The weights after some of a run's steps."""

    steps: Ints
    updates: Ints
    weights: Floats

    def between(self, first: int, last: float) -> Path:
        """The part from one step to another."""
        kept = (self.steps >= first) & (self.steps <= last)
        return Path(self.steps[kept], self.updates[kept], self.weights[kept])


def weight_path(run: Run, until: int) -> Job[Path]:
    """The weights from the start to step `until`."""
    steps, updates, weights = [], [], []
    for segment, counts in _samples(run, until, 200):
        for count in sorted({*range(min(counts[-1], 20)), *counts}):  # the first updates are the largest
            steps.append(_step(run, segment, count))
            updates.append(segment.updates + count)
            weights.append(segment.trainer.learner.after(segment.trainer.first_lap(count)).weights)
            yield None
    return Path(np.array(steps), np.array(updates), np.array(weights))


def whole_path(run: Run, until: int = 0) -> Job[Path]:
    """The weights to the end of a run, or of its first loop. Of a long run: 20,000 updates, or to `until`."""
    yield from run.grow_briefly(_EARLY_STEPS, _EARLY_UPDATES)
    yield from run.grow(until)
    late = run.updates_by(run.reached) > _EARLY_UPDATES
    early = min(run.step_of(_EARLY_UPDATES) if late else run.reached, run.last_new_step, _EARLY_STEPS)
    return (yield from weight_path(run, max(early, min(until, run.reached))))


def early_weights(run: Run) -> Job[Floats]:
    """The weights that a run's arrows must have room for. Of a run that blows up, only the start."""
    weights = (yield from whole_path(run)).weights
    return weights[:1] if run.ended and run.outcome == "diverged" else weights
