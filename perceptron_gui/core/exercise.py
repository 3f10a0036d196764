"""Seeded problems in small whole numbers that a student can finish by hand."""

from dataclasses import replace

import numpy as np

from perceptron_gui.core.dataset import Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.projection import scene_of
from perceptron_gui.core.scene import Scene
from perceptron_gui.core.settings import DEFAULTS, SPECS, whole
from perceptron_gui.core.training import Training

MOST_UPDATES, MOST_POINTS = 30, 10
_TRIES = 50_000
_GRID = np.array([(x1, x2) for x1 in range(-3, 4) for x2 in range(-3, 4)])


def exercise_scene(updates: int | str, points: int | str, seed: int | str) -> Job[Scene]:
    """Points on which the default settings converge in exactly that many updates."""
    return _search(
        whole(1, MOST_UPDATES)(updates, "The number of updates"),
        whole(3, MOST_POINTS)(points, "The number of points"),
        SPECS["seed"].clean(seed, "The seed"),
    )


def _search(updates: int, points: int, seed: int) -> Job[Scene]:
    random, settings = np.random.RandomState(seed), DEFAULTS.changed(max_epochs=updates + 1)
    for _ in range(_TRIES):
        X = _GRID[random.permutation(len(_GRID))[:points]]
        scores = X @ random.randint(-4, 5, 2) + random.randint(-6, 6) + 0.5
        if scores.min() < 0 < scores.max():
            training = Training(Dataset(X, scores > 0), settings)
            while not training.ended and training.updates_by(training.reached) <= updates:
                training.advance()
            if training.ended and training.updates_by(training.reached) == updates:
                caption = "Start from zero with η = 1, take the points in turn, and update at a score of 0."
                return replace(scene_of(training.data, DEFAULTS), title=f"Exercise {seed}", caption=caption)
        yield None
    raise InputError(f"No set of {points} points that takes {updates} updates was found. Try another seed.")
