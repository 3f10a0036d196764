"""Many shuffled runs of an exact rule on the same points, all taking each step together.

One numpy call then scores a point for every run. As in a single run, floats skip the points that are well
clear of the margin, the rule is asked about the others, and the true weights are made from its answers.
"""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.jobs import Job
from perceptron_gui.core.limits import MAX_UPDATES
from perceptron_gui.core.models.linear.classifier import LinearClassifier
from perceptron_gui.core.models.linear.exact_learner import ExactLearner
from perceptron_gui.core.models.linear.exact_weights import moved
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.numbers.exact import Vector
from perceptron_gui.core.settings.settings import Settings
from perceptron_gui.core.training.orders import order_generator
from perceptron_gui.core.training.trainer import Trainer

FEWEST_RUNS = 16
"""Fewer runs than this are quicker one at a time."""
_MOST_VALUES = 10_000  # so that one run's exact weights can be added up in a slice
_MOST_STEPS = 200_000  # no result comes until all have ended, so long runs are better one at a time
_RUNS_A_SLICE = 64
_STRETCH = 16  # steps that share one error bound


@dataclass(frozen=True)
class Ending:
    """Where one of the runs ended. Its epochs leave out a final one without updates."""

    updates: int
    epochs: int
    classifier: LinearClassifier


def suits_lockstep(trainer: Trainer) -> bool:
    """Whether runs that differ from this finished one only by their seeds can go in lockstep, and gain by it.

    They gain if they are short or often update. A single run is quicker at leaping over right points.
    """
    learner, settings, steps = trainer.learner, trainer.settings, trainer.reached
    return (
        isinstance(learner, ExactLearner)
        and learner.cutoff < np.inf
        and not learner.weights.multiples
        and settings.order == "shuffle"
        and settings.start != "random"
        and not settings.holdout
        and 0 < learner.points.floats.size <= _MOST_VALUES
        and trainer.last_step < MAX_UPDATES
        and steps <= min(_MOST_STEPS, 2000 + 20 * trainer.updates_by(steps))
    )


class Lockstep:
    """A run for each of several settings that differ from a trainer's only by their seeds."""

    def __init__(self, trainer: Trainer, variants: Sequence[Settings]) -> None:
        """The `trainer` must suit lockstep. Its learner lends the points, the rates and the rule."""
        assert isinstance(trainer.learner, ExactLearner)
        self._learner = learner = trainer.learner
        self._variants, self._rounded_rule = variants, learner.rule.in_floats()
        self._changes = learner.points.floats * learner.filter.rates
        self._features = list(learner.features)
        self._ones = np.ones(learner.points.width)  # a product with these is the quickest sum of short rows
        self._error = 2 * np.spacing(learner.cutoff).item()
        # These three have a row for each run that is still going.
        self._runs: Ints = np.arange(len(variants))
        self._w: Floats = np.tile(np.array(learner.start, dtype=np.float64), (len(variants), 1))
        self._counts: Ints = np.zeros((len(variants), len(learner.data)), dtype=np.int64)

    def run(self) -> Job[dict[int, Ending]]:
        """The endings, by place among the variants. Those that are missing must be trained one at a time.

        They are the last few to end, or all that are left if the rule asks for a gain other than y or 0.
        """
        data, last_epoch = self._learner.data, self._learner.settings.max_epochs - 1
        generators, endings = [], {}
        for settings in self._variants:
            generators.append(order_generator(settings, data.dimension))
            if len(generators) % _RUNS_A_SLICE == 0:
                yield None
        for epoch in range(last_epoch + 1):
            if len(self._runs) < FEWEST_RUNS:
                break
            orders = np.tile(np.arange(len(data)), (len(self._runs), 1))
            for place, run in enumerate(self._runs.tolist()):
                generators[run].shuffle(orders[place])  # the draws of `permutation`, made in place
                if place % _RUNS_A_SLICE == 0:
                    yield None
            before = self._counts.sum(axis=1)
            if not (yield from self._epoch(orders)):
                break
            updates = self._counts.sum(axis=1)
            updated = updates > before
            going = updated & (epoch < last_epoch)
            for place in np.flatnonzero(~going).tolist():
                classifier = LinearClassifier(self._exact_weights(place), self._learner.lift)
                epochs = epoch + int(updated[place])
                endings[self._runs.item(place)] = Ending(updates.item(place), epochs, classifier)
                yield None
            self._runs, self._w, self._counts = self._runs[going], self._w[going], self._counts[going]
        return endings

    def _epoch(self, orders: Ints) -> Job[bool]:
        """Take every run through its row of `orders`. False if it had to give up."""
        points, rates = self._learner.points, self._learner.filter.rates
        for first in range(0, orders.shape[1], _STRETCH):
            sizes = np.abs(self._w).max(axis=0) + _STRETCH * rates * points.reach
            self._error += points.error_bound(sizes, _STRETCH)  # w is never rounded afresh
            for rows in np.ascontiguousarray(orders[:, first : first + _STRETCH].T):
                if not (yield from self._step(rows)):
                    return False
                yield None
        return True

    def _step(self, rows: Ints) -> Job[bool]:
        """Show each run its row. False if the rule asks for a gain other than y or 0."""
        learner = self._learner
        margins = (learner.points.floats.take(rows, axis=0) * self._w).dot(self._ones)
        places = (margins <= learner.cutoff + self._error).nonzero()[0]
        if not len(places):
            return True
        rows, margins = rows[places], margins[places]
        labels = learner.data.y[rows]
        ys, features = labels.tolist(), map(self._features.__getitem__, rows.tolist())
        gains = list(map(self._rounded_rule.gain, ys, (labels * margins).tolist(), features, strict=True))
        for index in (margins >= learner.cutoff - self._error).nonzero()[0].tolist():
            row = rows.item(index)
            weights = functools.partial(self._exact_weights, places.item(index))
            score = learner.exact_score(row, self._error, weights)
            gains[index] = learner.rule.gain(ys[index], score, self._features[row])
            yield None
        if gains != ys:
            if any(gain and gain != y for gain, y in zip(gains, ys, strict=True)):
                return False
            updated = [index for index, gain in enumerate(gains) if gain]
            places, rows = places[updated], rows[updated]
        self._w[places] = self._w.take(places, axis=0) + self._changes.take(rows, axis=0)
        self._counts[places, rows] += 1
        return True

    def _exact_weights(self, place: int) -> Vector:
        learner, rows = self._learner, self._counts[place].nonzero()[0]
        times = dict(zip(rows.tolist(), self._counts[place, rows].tolist(), strict=True))
        return moved(learner.start, learner.rates, learner.points, times)
