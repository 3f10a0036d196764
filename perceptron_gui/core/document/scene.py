"""What a user makes and saves: scenes, each an experiment and a way of looking at it."""

from __future__ import annotations

import operator
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.document.view import View, usable_camera
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.settings.settings import DEFAULTS, Settings
from perceptron_gui.core.training.experiment import Experiment, fitted

MAX_PINS = 6
END = 2**53
"""A step that stands for the end of a run, or the first repeat of its cycle, wherever that may be."""

Advance: TypeAlias = Literal["stage", "update", "epoch", "run", "none"]


@dataclass(frozen=True)
class Scene:
    """An experiment at one step, with its pinned runs, its view, its text and what the clicker does."""

    experiment: Experiment = field(default_factory=lambda: Experiment.of(Dataset([], []), DEFAULTS))
    step: int = 0
    pins: tuple[Settings, ...] = ()
    view: View = field(default_factory=View)
    title: str = ""
    caption: str = ""
    advance: Advance = "stage"
    presses: int | None = 3
    """How many steps, updates or epochs the clicker gives before it moves on; None for all of them."""

    example: bool = False
    """An unchanged example. Its caption goes when it is edited, as it may no longer be true."""

    def __post_init__(self) -> None:
        dimension, view = self.experiment.stages[0].data.dimension, self.view
        if len(self.pins) > MAX_PINS:
            raise InputError(f"At most {MAX_PINS} runs can be pinned.")
        if not usable_camera(view.camera):
            raise InputError("The camera must be left, bottom, right, top, with some room between them.")
        if view.axes[0] == view.axes[1] or max(view.axes) >= max(2, dimension):
            raise InputError("The axes must be two different features.")
        if view.probe is not None and len(view.probe) != dimension:
            raise InputError(f"The probe needs one number a feature: {dimension}, not {len(view.probe)}.")

    @property
    def data(self) -> Dataset:
        """The points at the scene's step."""
        return next(stage.data for stage in reversed(self.experiment.stages) if stage.step <= self.step)

    def with_experiment(self, experiment: Experiment, step: int = 0) -> Scene:
        """Pins and the view keep all that still makes sense for the new points."""
        old, new, view = self.experiment.stages[0].data, experiment.stages[0].data, self.view
        if old.dimension != new.dimension:
            view = view.but(axes=(0, 1), probe=None, along_weights=False, depth=None)
        pins = tuple(fitted(pin, old, new) for pin in self.pins)
        caption = "Changed from the example." if self.example and self.caption else self.caption
        return replace(
            self, experiment=experiment, step=step, pins=pins, view=view, caption=caption, example=False
        )

    def written_like(self, settings: Settings) -> Scene:
        """The scene in the textbook and notation of some other settings."""
        own = self.experiment.settings
        if (own.textbook, own.notation) == (settings.textbook, settings.notation):
            return self
        experiment = replace(self.experiment, settings=own.written_like(settings))
        return replace(
            self, experiment=experiment, pins=tuple(pin.written_like(settings) for pin in self.pins)
        )


@dataclass(frozen=True)
class Document:
    """The scenes of one file, and which of them is open."""

    scenes: tuple[Scene, ...] = field(default_factory=lambda: (Scene(),))
    current: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.current < len(self.scenes):
            raise InputError(
                "A document needs at least one scene, and its current scene must be one of them."
            )

    @property
    def scene(self) -> Scene:
        """The open scene."""
        return self.scenes[self.current]

    def with_scene(self, scene: Scene) -> Document:
        """The document with this scene in place of the open one."""
        return replace(self, scenes=(*self.scenes[: self.current], scene, *self.scenes[self.current + 1 :]))

    def written_like(self, settings: Settings) -> Document:
        """All the scenes in the textbook and notation of some settings."""
        return replace(self, scenes=tuple(scene.written_like(settings) for scene in self.scenes))


def differ(one: Document, other: Document, views: bool) -> bool:
    """Whether two documents differ in their content or, if `views` count, in a scene's step or view."""
    parts = "title", "caption", "advance", "presses", "pins", "experiment", *["step", "view"] * views
    content = operator.attrgetter(*parts)
    return list(map(content, one.scenes)) != list(map(content, other.scenes))
