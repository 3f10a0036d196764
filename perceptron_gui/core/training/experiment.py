"""All the inputs of a run. The run itself is derived from them and never saved."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.data.lifts import LIFTS
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.limits import MAX_STEPS, check_size
from perceptron_gui.core.models.catalogue import MODELS, start_weights, weight_count
from perceptron_gui.core.settings.settings import Settings
from perceptron_gui.core.training.split import Split


@dataclass(frozen=True)
class Stage:
    """The points from one step on, until the next edit."""

    step: int
    data: Dataset


@dataclass(frozen=True)
class Experiment:
    """The settings and the points of a run, with one more stage for each edit made in mid-run."""

    settings: Settings
    stages: tuple[Stage, ...]

    def __post_init__(self) -> None:
        steps = [stage.step for stage in self.stages]
        if steps[:1] != [0] or steps != sorted(set(steps)):
            raise InputError("The stages must begin at step 0 and follow one another.")
        settings, first = self.settings, self.stages[0].data
        if settings.uses("start"):
            start_weights(
                settings.changed(start=None) if settings.start == "random" else settings, first.dimension
            )
        if not isinstance(settings.order, str) and max(settings.order) >= len(first):
            raise InputError(
                f"order names row {max(settings.order)}, but the rows are 0 to {len(first) - 1}."
            )
        if settings.holdout and not isinstance(settings.order, str):
            Split(first, settings)  # refuses an order that would visit nothing
        for stage in self.stages:
            n = len(stage.data)
            if stage.data.dimension != first.dimension:
                raise InputError("Every stage must have the same features.")
            check_size(n, weight_count(settings, first.dimension) - 1)
            if n > (most := MODELS[settings.model].most_points):
                raise InputError(f"The {settings.model} model takes at most {most:,} points, not {n:,}.")
            if n * settings.max_epochs > MAX_STEPS:
                raise InputError(
                    f"{settings.max_epochs:,} epochs of {n:,} points pass the limit of {MAX_STEPS:,} steps. "
                    f"Set max_epochs to {MAX_STEPS // n:,} or less."
                )

    @classmethod
    def of(cls, data: Dataset, settings: Settings) -> Experiment:
        """An experiment with one stage: these points from step 0 on."""
        return cls(settings, (Stage(0, data),))

    def edited(self, step: int, data: Dataset) -> Experiment:
        """With these points from `step` on. The past stays as it was."""
        if step == 0 or data.dimension != self.stages[0].data.dimension:
            return self.restarted(data)
        return Experiment(
            self.settings, (*(old for old in self.stages if old.step < step), Stage(step, data))
        )

    def restarted(self, data: Dataset, **changes: Any) -> Experiment:
        """One stage with these points, and perhaps changed settings."""
        settings = fitted(self.settings, self.stages[0].data, data)
        if "lift" in changes and isinstance(settings.start, tuple):
            settings = settings.changed(start=settings.start[: data.dimension + 1])
        return Experiment.of(data, settings.changed(**changes))


def fitted(settings: Settings, old: Dataset, new: Dataset) -> Settings:
    """The settings, less those that were about the old points and mean nothing for the new."""
    if not isinstance(settings.order, str) and not np.array_equal(old.ids, new.ids):
        settings = settings.changed(order="cyclic")
    if old.dimension != new.dimension and isinstance(settings.start, tuple):
        settings = settings.changed(start=None)
    if settings.lift and new.dimension < LIFTS[settings.lift].fewest_features:
        settings = settings.changed(lift=None)
    return settings
