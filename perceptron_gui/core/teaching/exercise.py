"""Seeded problems in small whole numbers that a student can finish by hand."""

import math
from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.document.new_scenes import scene_of
from perceptron_gui.core.document.scene import Scene
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.formatting import counted
from perceptron_gui.core.settings.checks import whole
from perceptron_gui.core.settings.settings import DEFAULTS, SPECS, Settings
from perceptron_gui.core.teaching.working import check_by_hand
from perceptron_gui.core.training.experiment import Experiment
from perceptron_gui.core.training.run import Run

MOST_UPDATES, MOST_POINTS = 30, 10
USUAL_UPDATES, USUAL_POINTS = 5, 4
GRID = np.array([(x1, x2) for x1 in range(-3, 4) for x2 in range(-3, 4)])
_TRIES = 50_000
_CAPTION = "Work this one by hand, and then step through it to check."


def drawn_points(random: np.random.RandomState, points: int) -> Dataset | None:
    """Points of the grid, labelled by a line that misses them all. None if they all fall on one side."""
    X = GRID[random.permutation(len(GRID))[:points]]
    scores = X @ random.randint(-4, 5, 2) + random.randint(-6, 6) + 0.5
    return Dataset(X, scores > 0) if scores.min() < 0 < scores.max() else None


@dataclass(frozen=True)
class Brief:
    """What is asked of an exercise: so many points, on which these settings make so many updates."""

    updates: int
    points: int
    settings: Settings

    @classmethod
    def checked(cls, updates: int | str, points: int | str, settings: Settings) -> Brief:
        """From values as they were typed. A rule that never stops gets the fewest epochs that will do."""
        check_by_hand(settings)
        count = whole(1, MOST_UPDATES)(updates, "The number of updates")
        brief = cls(count, whole(3, MOST_POINTS)(points, "The number of points"), settings)
        start = brief.sample().frame(0)  # refuses a start or an order that does not suit the points
        if start.can_settle:
            if not any(start.weights) and not start.needy_count:
                raise InputError(
                    "From weights of 0 every score is a tie, and ties are skipped. Give a start."
                )
            return brief
        an_epoch = 1 if settings.active("batch") else start.trained_count
        epochs = settings.max_epochs
        if epochs == DEFAULTS.max_epochs:
            epochs = math.ceil(count / an_epoch)
        elif epochs * an_epoch > MOST_UPDATES:
            raise InputError(f"An exercise has at most {MOST_UPDATES} updates. Lower the epoch limit.")
        return cls(epochs * an_epoch, brief.points, settings.changed(max_epochs=epochs))

    def sample(self) -> Run:
        """A run on some points of the right shape, for all that does not depend on where they lie."""
        return Run(Experiment.of(Dataset(GRID[: self.points], np.arange(self.points) % 2), self.settings))

    def run_if_met(self, data: Dataset) -> Run | None:
        """The whole run on these points, if it makes just the updates asked for and then ends."""
        run = Run(Experiment.of(data, self.settings))
        trainer = run.segments[0].trainer
        while not trainer.ended and trainer.updates_by(trainer.reached) <= self.updates:
            trainer.advance()
        if not trainer.ended or trainer.updates_by(trainer.reached) != self.updates:
            return None
        return (
            run
            if not trainer.can_settle or (trainer.outcome == "converged" and not run.last.needy_count)
            else None
        )

    @property
    def wanted(self) -> str:
        """Such as "4 points that take 5 updates"."""
        return f"{self.points} points that take {counted(self.updates, 'update')}"


def exercise_scene(
    updates: int | str, points: int | str, seed: int | str, settings: Settings = DEFAULTS
) -> Job[Scene]:
    """Points on which these settings converge in exactly that many updates. Bad input is refused at once."""
    return _search(Brief.checked(updates, points, settings), SPECS["seed"].clean(seed, "The seed"))


def _search(brief: Brief, seed: int) -> Job[Scene]:
    random = np.random.RandomState(seed)
    for _ in range(_TRIES):
        if (data := drawn_points(random, brief.points)) and brief.run_if_met(data):
            return replace(scene_of(data, brief.settings), title=f"Exercise {seed}", caption=_CAPTION)
        yield None
    raise InputError(f"No set of {brief.wanted} was found. Try another seed, or another number of updates.")
