"""Short problems to practise on, at three levels, and points for the quick questions."""

from dataclasses import replace

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.document.new_scenes import scene_of
from perceptron_gui.core.document.scene import Scene
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.settings.checks import whole
from perceptron_gui.core.settings.settings import DEFAULTS, SPECS, Settings
from perceptron_gui.core.teaching.exercise import drawn_points
from perceptron_gui.core.training.experiment import Experiment
from perceptron_gui.core.training.run import Run

LEVELS = 3
_POINTS = {1: 3, 2: 4, 3: 4}
_FEWEST_UPDATES = {1: 2, 2: 3, 3: 3}
_EPOCHS = 3
_TRIES_TO_CONVERGE = 300  # a wide margin may allow no short run that converges
_PUZZLE_POINTS = 5


def practice_scene(level: int, seed: int | str, like: Settings = DEFAULTS) -> Job[Scene]:
    """A problem of 6 to 12 steps, with `like`'s textbook, notation, rule, tie rule, bias and margin.

    For the perceptron, level 1 has whole numbers and no ties, so it cannot start at zero. Level 2 has whole
    numbers and a tie after the first step, and level 3 a fractional rate and a start that is not zero.
    The other rules need a fractional rate at every level, and run for two epochs.
    """
    kept = {name: getattr(like, name) for name in like.unusual() if name in ("rule", "tie", "bias", "margin")}
    settings = DEFAULTS.written_like(like).changed(**kept)
    return _search(whole(1, LEVELS)(level, "The level"), SPECS["seed"].clean(seed, "The seed"), settings)


def _search(level: int, seed: int, like: Settings) -> Job[Scene]:
    random, tries = np.random.RandomState([seed, level]), 0
    while True:
        yield None
        if not (data := drawn_points(random, _POINTS[level])):
            continue
        settings, tries = _drawn_settings(random, level, like), tries + 1
        run = Run(Experiment.of(data, settings))
        if not run.last.can_settle or _suits(run, level, must_end=tries <= _TRIES_TO_CONVERGE):
            if run.segments[0].trainer.settled:
                settings = settings.changed(max_epochs=DEFAULTS.max_epochs)  # a limit would hint at the end
            return replace(scene_of(data, settings), title=f"Level {level}, problem {seed}")


def _drawn_settings(random: np.random.RandomState, level: int, like: Settings) -> Settings:
    start = np.zeros(3, dtype=np.int64)
    while not start[1:].any():
        start = random.randint(-2, 3, 3) * [like.bias, 1, 1]
    if not like.rule_type.mistake_driven:
        rate = 0.05 if level == LEVELS else 0.1
        return like.changed(eta=rate, start=start / 10 if level == LEVELS else None, max_epochs=2)
    if level == LEVELS:
        return like.changed(eta=random.choice([0.5, 0.2, 0.1]), start=start / 2, max_epochs=_EPOCHS)
    from_zero = level == 2 and like.tie_rule != "skip"
    return like.changed(start=None if from_zero else start, max_epochs=_EPOCHS)


def _suits(run: Run, level: int, must_end: bool) -> bool:
    ends = run.segments[0].trainer.settled and run.outcome == "converged"
    if run.updates < _FEWEST_UPDATES[level] or run.loop or (must_end and not ends):
        return False
    steps = [step for number in range(1, run.steps + 1) if (step := run.frame(number).last_step)]
    ties = [step.number for step in steps if not step.score or step.score == step.y * step.rule.margin]
    return not ties if level == 1 else level == LEVELS or max(ties, default=0) > 1


def puzzle_points(seed: int) -> Dataset:
    """Five whole-number points, two or more of each class, that some line separates but no single feature."""
    random = np.random.RandomState(SPECS["seed"].clean(seed, "The seed"))
    while True:
        if (data := drawn_points(random, _PUZZLE_POINTS)) and abs(data.y.sum()) == 1:
            plus, minus = data.X[data.y > 0], data.X[data.y < 0]
            if np.all((plus.min(axis=0) <= minus.max(axis=0)) & (minus.min(axis=0) <= plus.max(axis=0))):
                return data
