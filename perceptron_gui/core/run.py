"""A run: a pure function of an experiment, worked out as far as it is asked for."""

from __future__ import annotations

import bisect
import functools
import math
import operator
from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from perceptron_gui.core.arrays import Floats, Ints
from perceptron_gui.core.dataset import Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.experiment import Experiment, Split, fitted
from perceptron_gui.core.frame import Frame, Leg
from perceptron_gui.core.jobs import Job, finish
from perceptron_gui.core.notation import counted
from perceptron_gui.core.readouts import Averaged, Pocket, accuracy_after_each_step
from perceptron_gui.core.settings import DEFAULTS
from perceptron_gui.core.training import Cycle, Training


def train(data: Dataset, **settings: Any) -> Run:
    """Train to the end. The keywords are the settings: eta, start, order, tie, bias, max_epochs, seed…

    >>> run = train(Dataset([[0, 1], [2, 0], [1, 1]], [-1, -1, 1]), eta=0.1)
    >>> run.updates, run.weights
    (45, array([-0.5,  0.2,  0.4]))
    """
    if not isinstance(data, Dataset):
        raise InputError("train needs a Dataset, such as Dataset([[0, 1], [2, 0]], [-1, 1]).")
    if not len(data):
        raise InputError("There are no points to train on.")
    run = Run(Experiment.of(data, DEFAULTS.asked(**settings)))
    finish(run.grow())
    return run


class Run:
    def __init__(self, experiment: Experiment, earlier: Run | None = None) -> None:
        """Stages that an `earlier` run has in common with this one are not worked out again."""
        self.experiment = experiment
        self.legs: list[Leg] = []
        if earlier and earlier.experiment.settings == experiment.settings:
            for leg, old, new in zip(
                earlier.legs, earlier.experiment.stages, experiment.stages, strict=False
            ):
                if old.step != new.step or old.data is not new.data:
                    break
                self.legs.append(leg)
        if not self.legs:
            split = Split(experiment.stages[0].data, experiment.settings)
            self.legs.append(Leg(split, Training(split.trained, split.settings)))
        self._begin_due_stages()

    def __repr__(self) -> str:
        return f"<Run: {self.outcome}, {counted(self.updates, 'update')}, {counted(self.epochs, 'epoch')}>"

    def _begin_due_stages(self) -> None:
        stages = self.experiment.stages
        while len(self.legs) < len(stages):
            leg, stage = self.legs[-1], stages[len(self.legs)]
            step = min(stage.step, leg.step + leg.training.reached)
            if step < stage.step and not leg.training.ended:
                return
            settings = self.experiment.settings
            for earlier in stages[: len(self.legs)]:
                settings = fitted(settings, earlier.data, stage.data)
            split = Split(stage.data, settings, leg.split)
            updates = leg.updates_by(step)
            training = Training(split.trained, split.settings, leg.after(updates), len(self.legs))
            self.legs.append(Leg(split, training, step, updates, leg.epoch_of(step) + (step > leg.step)))

    @property
    def reached(self) -> int:
        """How far the run has been worked out."""
        return self.legs[-1].step + self.legs[-1].training.reached

    @property
    def ended(self) -> bool:
        return self.legs[-1].training.ended

    @property
    def loop(self) -> Cycle | None:
        """The cycle that the run ends in, if one has been found, in the run's own steps."""
        leg, cycle = self.legs[-1], self.legs[-1].training.cycle
        return replace(cycle, first=leg.step + cycle.first) if cycle else None

    @property
    def telling_end(self) -> int:
        """The step after which nothing new happens: a cycle's first repeat, else the last reached."""
        return self.loop.repeat if self.loop else self.reached

    def knows(self, step: float) -> bool:
        """Whether all is known about that step, including whether it is the last."""
        return self.ended or self.reached > step

    def grow(self, step: float = math.inf) -> Job[None]:
        while not self.knows(step):
            leg = self.legs[-1]
            leg.training.advance()
            self._begin_due_stages()
            yield self.reached / max(1, min(step, leg.step + leg.training.last_step))

    def leg_at(self, step: int) -> Leg:
        return self.legs[max(0, bisect.bisect(self.legs, step, key=lambda leg: leg.step) - 1)]

    def spans(self, until: int) -> list[tuple[Leg, int]]:
        """Each leg that has begun by that step, and the step that it lasts until."""
        legs = [leg for leg in self.legs if leg.step <= until]
        return list(zip(legs, [*(leg.step for leg in legs[1:]), until], strict=True))

    def updates_by(self, step: int) -> int:
        return self.leg_at(step).updates_by(step)

    def step_of(self, update: int) -> int:
        """The step that makes that update, counting updates from 1."""
        leg = self.legs[bisect.bisect_left(self.legs, update, key=lambda leg: leg.updates) - 1]
        return leg.step + int(leg.training.log(update - leg.updates - 1, update - leg.updates)[0][0])

    def at(self, step: int) -> Frame:
        """The state after that many steps; `at(0)` is the start."""
        try:
            step = operator.index(step)
        except TypeError:
            raise InputError(f"A step is a whole number, not {step!r}.") from None
        finish(self.grow(step))
        if not 0 <= step <= self.reached:
            raise InputError(f"There is no step {step:,}: this run has steps 0 to {self.steps:,}.")
        return self.frame(step)

    def frame(self, step: int) -> Frame:
        """The state after that step, or the nearest that has been worked out. It does no training."""
        step = min(step, self.reached)
        return Frame(step, self.leg_at(step), self.leg_at(step - 1))

    @functools.cached_property
    def last(self) -> Frame:
        finish(self.grow())
        return self.at(self.reached)

    @property
    def outcome(self) -> str | None:
        """converged, stuck, cycling or limit."""
        return self.last.outcome

    @property
    def steps(self) -> int:
        return self.last.step

    @property
    def updates(self) -> int:
        return self.last.updates

    @property
    def epochs(self) -> int:
        """The finished epochs, less a final one without updates."""
        leg = self.last.leg
        finished, more = divmod(self.steps - leg.step, n := max(1, len(leg.training.data)))
        quiet = finished > 0 and not more and leg.updates_by(self.steps - n) == self.updates
        return leg.epochs + finished - quiet

    @property
    def weights(self) -> Floats:
        return self.last.weights

    @property
    def accuracy(self) -> float:
        return self.last.accuracy

    @property
    def accuracies(self) -> Floats:
        """The accuracy at the start and after every step."""
        return accuracy_after_each_step(self)

    def predict(self, X: ArrayLike) -> Ints:
        return self.last.predict(X)

    @functools.cached_property
    def means(self) -> Averaged:
        return Averaged(self)

    @functools.cached_property
    def bests(self) -> Pocket:
        return Pocket(self)

    @property
    def averaged(self) -> Floats:
        """The mean of the weights after each step."""
        return finish(self.means.at(self.steps)).weights

    @functools.cached_property
    def pocket(self) -> Frame:
        """The first step with the best accuracy."""
        return self.at(finish(self.bests.best_step(self.steps)))
