"""Other answers that the same run holds: the best weights so far, the mean weights, the accuracy."""

from __future__ import annotations

import bisect
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from perceptron_gui.core.arrays import Floats, Ints
from perceptron_gui.core.checkpoints import DECIMAL_BYTES, Checkpoints
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.exact import ZERO, Vector, dot, exactly
from perceptron_gui.core.frame import Leg
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.models.plane import Plane
from perceptron_gui.core.rule import Perceptron
from perceptron_gui.core.ties import is_right

if TYPE_CHECKING:
    from perceptron_gui.core.run import Run


def batch_size(leg: Leg) -> int:
    """How many sets of weights to try on all the points in one slice of work."""
    return min(128, max(1, 400_000 // (1 + leg.training.learner.work_to_judge)))


def accuracy_after_each_step(run: Run) -> Floats:
    pieces = []
    for leg, until in run.spans(run.steps):
        training, total, batch = leg.training, leg.updates_by(until) - leg.updates, batch_size(leg)
        counts = np.arange(total + 1)
        right = np.concatenate(
            [training.right_counts(counts[u : u + batch]) for u in range(0, total + 1, batch)]
        )
        changes = np.concatenate([[0], training.log(0, total)[0], [until - leg.step + (leg is run.legs[-1])]])
        pieces.append(np.repeat(right / max(1, len(training.data)), np.diff(changes)))
    return np.concatenate(pieces)


class Pocket:
    """The first best step so far. An edit changes what "best" means, so each stage has its own."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._records: dict[Leg, list[tuple[int, int]]] = {}  # (updates, points right), ever better
        self._judged: Counter[Leg] = Counter()

    def records(self, leg: Leg) -> list[tuple[int, int]]:
        return self._records.setdefault(leg, [])

    def best_step(self, step: int) -> Job[int]:
        leg = self._run.leg_at(step)
        training, records = leg.training, self.records(leg)
        updates = training.updates_by(min(step - leg.step, training.cycle.repeat if training.cycle else step))
        while (first := self._judged[leg]) <= updates:
            counts = range(first, min(updates + 1, first + batch_size(leg)))
            for count, right in zip(counts, training.right_counts(counts).tolist(), strict=True):
                if not records or right > records[-1][1]:
                    records.append((count, right))
            self._judged[leg] = counts.stop
            if counts.stop <= updates:
                yield counts.stop / updates
        best = records[bisect.bisect(records, updates, key=lambda record: record[0]) - 1][0]
        return self._run.step_of(leg.updates + best) if best else leg.step


@dataclass(frozen=True)
class Mean:
    total: Plane
    """The sum of the weights, which has the same boundary as their mean and needs no division."""
    steps: int
    leg: Leg

    @property
    def weights(self) -> Floats:
        return np.array([float(Fraction(value) / self.steps) for value in self.total.exact])

    @property
    def accuracy(self) -> float:
        training = self.leg.training
        right = is_right(self.total.sides(training.data), training.data.y, training.tie)
        return int(np.count_nonzero(right)) / max(1, len(right))


class Averaged:
    """The exact mean of the weights after each step so far."""

    def __init__(self, run: Run) -> None:
        if not isinstance(run.legs[0].training.learner, Perceptron):
            raise InputError("Averaged weights belong to the linear model.")
        self._run = run
        self._start = self._plane(run.legs[0], 0)
        width = len(self._start.exact)
        self._sums = Checkpoints[Vector]((ZERO,) * width, DECIMAL_BYTES * width)

    @staticmethod
    def _plane(leg: Leg, step: int) -> Plane:
        plane = leg.after(leg.updates_by(step))
        assert isinstance(plane, Plane)
        return plane

    def at(self, step: int) -> Job[Mean]:
        """The mean after that step. A known cycle is summed once, however many laps there are."""
        run, loop = self._run, self._run.loop
        laps = max(0, (step - loop.first) // loop.steps) if loop else 0
        total = yield from self._sum(step - laps * loop.steps if loop else step)
        if loop and laps:
            entry, repeat = (yield from self._sum(loop.first)), (yield from self._sum(loop.repeat))
            total = tuple(dot(each, (1, laps, -laps)) for each in zip(total, repeat, entry, strict=True))
        return Mean(Plane(total, self._start.lift) if step else self._start, max(1, step), run.leg_at(step))

    def _sum(self, step: int) -> Job[Vector]:
        run = self._run
        done, total = self._sums.nearest(step)
        while done < step:
            leg, until = next((leg, until) for leg, until in run.spans(step) if until > done)
            most = leg.updates_by(done) + max(8, 2048 // len(total))
            full = leg.updates_by(until) > most
            until = run.step_of(most) if full else until
            done, total = until, self._extended(total, leg, done, until)
            if full:
                self._sums.add(done, total)
                yield done / step
        self._sums.latest = done, total
        return total

    @exactly
    def _extended(self, total: Vector, leg: Leg, done: int, until: int) -> Vector:
        """Each update counts once for its own step and once for every later one."""
        steps: Ints
        steps, rows = leg.training.log(
            leg.updates_by(done) - leg.updates, leg.updates_by(until) - leg.updates
        )
        times: Counter[int] = Counter()
        for row, lasts in zip(rows.tolist(), (until - leg.step + 1 - steps).tolist(), strict=True):
            times[row] += lasts
        unmoved = tuple(
            sum_ + (until - done) * w for sum_, w in zip(total, self._plane(leg, done).exact, strict=True)
        )
        assert isinstance(leg.training.learner, Perceptron)
        return leg.training.learner.ledger.moved(unmoved, times)
