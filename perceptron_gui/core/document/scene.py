"""What a user makes and saves: scenes, each an experiment and a way of looking at it."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.document.view import LAYOUTS, View, usable_camera
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.settings.settings import DEFAULTS, Settings
from perceptron_gui.core.training.experiment import Experiment, fitted

MAX_PINS = 6
MAX_TEXT = 4_000  # characters, in each of a scene's text, answer and notes
END = 2**53
"""A step that stands for the end of a run, or the first repeat of its cycle, wherever that may be."""

type Advance = Literal["stage", "update", "epoch", "run", "none"]
type Task = Literal["separate", "break"]
WORDS = ("title", "caption", "text", "answer", "notes")
DIRECTIONS = ("advance", "presses", "first_step", "layout", "task")
"""The fields of a scene that say how it is presented."""


@dataclass(frozen=True)
class Scene:
    """An experiment at one step, with its pinned runs, its view, its text and what the clicker does."""

    experiment: Experiment = field(default_factory=lambda: Experiment.of(Dataset([], []), DEFAULTS))
    step: int = 0
    pins: tuple[Settings, ...] = ()
    view: View = field(default_factory=View)
    title: str = ""
    caption: str = ""
    """Plain text."""
    text: str = ""
    """With emphasis, lists and formulas, in parts that are revealed in turn. So is the answer, at the end."""
    answer: str = ""
    notes: str = ""
    """For the speaker alone."""
    task: Task | None = None
    """For the reader: find weights that separate the points, or change them so that no line can."""
    first_step: int | None = None
    """The step that it opens at when presented. Until one is chosen, that is wherever the cursor is."""
    layout: str | None = None
    """One of `LAYOUTS`. Until one is chosen, the open tab decides."""
    advance: Advance = "stage"
    presses: int | None = 3
    """How many steps, updates or epochs the clicker gives before it moves on; None for all of them."""

    example: bool = False
    """An unchanged example. Its caption goes when it is edited, as it may no longer be true."""

    def __post_init__(self) -> None:
        dimension, view = self.experiment.stages[0].data.dimension, self.view
        if len(self.pins) > MAX_PINS:
            raise InputError(f"At most {MAX_PINS} runs can be pinned.")
        if max(map(len, (self.text, self.answer, self.notes))) > MAX_TEXT:
            raise InputError(f"A scene's text, answer and notes each hold at most {MAX_TEXT:,} characters.")
        if self.layout not in (None, *LAYOUTS):
            raise InputError(f"A layout is one of {', '.join(LAYOUTS)}, not “{str(self.layout)[:40]}”.")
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

    @property
    def has_text(self) -> bool:
        """Whether there is something to read or to do, beyond a title and a caption."""
        return bool(self.text or self.answer or self.task or self.layout == "text")

    def as_slide(self) -> Scene:
        """The scene with a first step and a layout. Any that was not chosen is the one on screen."""
        if self.first_step is not None and self.layout:
            return self
        first_step = self.step if self.first_step is None else self.first_step
        return replace(self, first_step=first_step, layout=self.layout or self.view.layout)

    def at_opening(self) -> Scene:
        """The scene at its chosen first step, with the tab of its chosen layout open."""
        view = self.view.with_layout(self.layout) if self.layout else self.view
        return replace(self, step=self.step if self.first_step is None else self.first_step, view=view)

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


def document_of(scenes: Sequence[Scene], current: int = 0) -> Document:
    """A document of these scenes. Several make a lecture, in which each has its first step and layout."""
    return Document(tuple(scene.as_slide() if scenes[1:] else scene for scene in scenes), current)


_content = operator.attrgetter(*WORDS, *DIRECTIONS, "pins", "experiment")


def scenes_differ(one: Scene, other: Scene, views: bool) -> bool:
    """Whether two scenes differ in their content or, if `views` count, in how they would be presented."""
    if one is other:
        return False
    if _content(one) != _content(other):
        return True
    return views and _presented(one) != _presented(other)


def _presented(scene: Scene) -> tuple[int, View]:
    if scene.layout:  # the pictures and answers that were looked at meanwhile do not count
        scene = replace(scene, view=scene.view.but(side="neuron", why="proof", line=0))
    opening = scene.at_opening()
    return opening.step, opening.view


def differ(one: Document, other: Document, views: bool) -> bool:
    """Whether two documents differ in the number of their scenes, or in any one of them."""
    pairs = zip(one.scenes, other.scenes, strict=False)
    return len(one.scenes) != len(other.scenes) or any(scenes_differ(*pair, views) for pair in pairs)
