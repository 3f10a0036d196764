"""Seeded problems in small whole numbers that a student can finish by hand."""

from dataclasses import replace

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.document.new_scenes import scene_of
from perceptron_gui.core.document.scene import Scene
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.settings.checks import whole
from perceptron_gui.core.settings.settings import DEFAULTS, SPECS, Settings
from perceptron_gui.core.training.trainer import Trainer

MOST_UPDATES, MOST_POINTS = 30, 10
_TRIES = 50_000
_GRID = np.array([(x1, x2) for x1 in range(-3, 4) for x2 in range(-3, 4)])


def exercise_scene(
    updates: int | str, points: int | str, seed: int | str, like: Settings = DEFAULTS
) -> Job[Scene]:
    """Points on which the defaults of `like`'s textbook converge in exactly that many updates."""
    return _search(
        whole(1, MOST_UPDATES)(updates, "The number of updates"),
        whole(3, MOST_POINTS)(points, "The number of points"),
        SPECS["seed"].clean(seed, "The seed"),
        DEFAULTS.written_like(like),
    )


def _search(updates: int, points: int, seed: int, defaults: Settings) -> Job[Scene]:
    random, settings = np.random.RandomState(seed), defaults.changed(max_epochs=updates + 1)
    for _ in range(_TRIES):
        X = _GRID[random.permutation(len(_GRID))[:points]]
        scores = X @ random.randint(-4, 5, 2) + random.randint(-6, 6) + 0.5
        if scores.min() < 0 < scores.max():
            trainer = Trainer(Dataset(X, scores > 0), settings)
            while not trainer.ended and trainer.updates_by(trainer.reached) <= updates:
                trainer.advance()
            if trainer.ended and trainer.updates_by(trainer.reached) == updates:
                caption = "Work this one by hand, and then step through it to check."
                return replace(scene_of(trainer.data, defaults), title=f"Exercise {seed}", caption=caption)
        yield None
    raise InputError(f"No set of {points} points that takes {updates} updates was found. Try another seed.")
