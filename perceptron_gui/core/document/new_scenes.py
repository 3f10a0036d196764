"""Scenes made from points, with the camera on them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.data.scaling import standardised
from perceptron_gui.core.document.camera import fitted_to
from perceptron_gui.core.document.projection import Slice, project
from perceptron_gui.core.document.scene import Scene
from perceptron_gui.core.document.view import View
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.settings.settings import DEFAULTS, Settings
from perceptron_gui.core.training.experiment import Experiment
from perceptron_gui.core.training.run import Run

_UNEQUAL_SCALES, STANDARDISED = "The features differ greatly in scale.", "The features were standardised."


def scene_of(data: Dataset, settings: Settings) -> Scene:
    """A fresh scene that looks at these points."""
    view = fitted_to(
        View(speed=float(min(1e5, max(8, len(data) // 2)))), Slice(data, (0, 1)).points, np.empty((0, 2))
    )
    if data.dimension > 2:
        view = view.but(tab="views", side="3d" if data.dimension == 3 else "bars")
    return Scene(Experiment.of(data, settings), view=view)


def blank_scene(features: int) -> Scene:
    """A scene with no points yet, for placing points of that many features by hand."""
    scene = scene_of(Dataset(np.empty((0, features)), []), DEFAULTS)
    return replace(scene, view=scene.view.but(depth=0.0 if features == 3 else None))


def truth_table_scene(data: Dataset) -> Scene:
    """A scene for a truth table, with the table open and room for the run's arrows."""
    scene = scene_of(data, DEFAULTS)
    return replace(scene, view=scene.view.but(camera=(-1.3, -1.3, 2.6, 2.6), tab="views", side="table"))


def rescaled_scene(scene: Scene, change: Callable[[Dataset], Dataset]) -> Scene:
    """The scene begun again on changed points, with the camera on them."""
    if not len(scene.data):
        raise InputError("There are no points yet.")
    experiment = scene.experiment.restarted(change(scene.data))
    first = Run(experiment).frame(0)
    view = fitted_to(
        scene.view.but(probe=None, depth=None), project(first.data, scene.view, first.classifier).extent
    )
    scene = replace(scene.with_experiment(experiment), view=view)
    if change is not standardised or STANDARDISED in scene.caption:
        return scene
    return replace(
        scene, caption=f"{scene.caption.replace(_UNEQUAL_SCALES, '').strip()} {STANDARDISED}".strip()
    )


def table_scene(data: Dataset, name: str, summary: str) -> Scene:
    """A scene for a table that has been read, titled with its name."""
    title = name.encode("utf-8", "replace").decode()  # a file's name may be bytes that are no text
    caption = f"{summary} {_UNEQUAL_SCALES}" if _scales_differ(data) else summary
    return replace(scene_of(data, DEFAULTS), title=title, caption=caption)


def _scales_differ(data: Dataset) -> bool:
    spreads = data.X[:: 1 + len(data) // 1000].std(axis=0)
    return bool(spreads.max() > 50 * spreads[spreads > 0].min(initial=np.inf))
