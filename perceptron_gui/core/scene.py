"""What a user makes and saves: scenes, each an experiment and a way of looking at it."""

from __future__ import annotations

import operator
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, TypeAlias

import msgspec

from perceptron_gui.core.dataset import Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.experiment import Experiment, fitted
from perceptron_gui.core.settings import DEFAULTS, Settings

MAX_PINS, MAX_RUNS = 6, 5_000
FARTHEST, NARROWEST = 1e15, 1e-12  # the camera's range; the second is relative to its distance from 0

Place: TypeAlias = Annotated[float, msgspec.Meta(ge=-FARTHEST, le=FARTHEST)]
Box: TypeAlias = tuple[float, float, float, float]
"""Left, bottom, right, top."""
Count: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
Advance: TypeAlias = Literal["stage", "update", "epoch", "run", "none"]
Shown: TypeAlias = Literal[
    "verdict", "proof", "inequalities", "hulls", "fixes", "loop", "widest", "break+", "break-",
    "pocket", "averaged", "best", "heat",
]  # fmt: skip


def usable_camera(box: Box) -> bool:
    left, bottom, right, top = box
    far = max(map(abs, box))
    return far <= FARTHEST and min(right - left, top - bottom) > max(NARROWEST * far, 1e-100)


class View(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How a scene is shown. None of it affects the run, and changing it is not an edit."""

    camera: tuple[Place, Place, Place, Place] = (-2.5, -2.0, 5.5, 3.0)
    axes: tuple[Count, Count] = (0, 1)
    along_weights: bool = False
    tool: Literal["points", "select", "spray", "line", "probe"] = "points"
    snap: Literal["auto", "1", "0.5", "off"] = "auto"
    shown: tuple[Shown, ...] = ("verdict",)
    probe: tuple[Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)], ...] | None = None
    tab: Literal["step", "history", "points", "proof", "compare", "views"] = "step"
    side: Literal["neuron", "bars", "weights", "3d", "hidden", "many", "truth"] = "neuron"
    timeline: Literal["accuracy", "updates"] = "accuracy"
    speed: Annotated[float, msgspec.Meta(ge=0.1, le=1e7)] = 8.0
    live: bool = False
    turn: tuple[Place, Place] = (33.0, 10.0)
    weight_axes: Literal["w1 w2", "bias w1", "bias w2"] = "w1 w2"
    runs: Annotated[int, msgspec.Meta(ge=2, le=MAX_RUNS)] = 200

    def but(self, **changes: Any) -> View:
        return msgspec.structs.replace(self, **changes)

    def showing(self, name: str, on: bool = True) -> View:
        return self.but(shown=tuple(sorted({*self.shown, name} if on else {*self.shown} - {name})))


@dataclass(frozen=True)
class Scene:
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
            view = view.but(axes=(0, 1), probe=None, along_weights=False)
        pins = tuple(fitted(pin, old, new) for pin in self.pins)
        caption = "Changed from the example." if self.example and self.caption else self.caption
        return replace(
            self, experiment=experiment, step=step, pins=pins, view=view, caption=caption, example=False
        )


@dataclass(frozen=True)
class Document:
    scenes: tuple[Scene, ...] = field(default_factory=lambda: (Scene(),))
    current: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.current < len(self.scenes):
            raise InputError(
                "A document needs at least one scene, and its current scene must be one of them."
            )

    @property
    def scene(self) -> Scene:
        return self.scenes[self.current]

    def with_scene(self, scene: Scene) -> Document:
        return replace(self, scenes=(*self.scenes[: self.current], scene, *self.scenes[self.current + 1 :]))


def differ(one: Document, other: Document, views: bool) -> bool:
    """Whether two documents differ in their content or, if `views` count, in a scene's step or view."""
    parts = "title", "caption", "advance", "presses", "pins", "experiment", *["step", "view"] * views
    content = operator.attrgetter(*parts)
    return list(map(content, one.scenes)) != list(map(content, other.scenes))
