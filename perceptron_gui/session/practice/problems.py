"""The kinds of problem that can be practised, each as a scene that gives nothing away."""

from dataclasses import replace

from perceptron_gui.core.document.new_scenes import scene_of
from perceptron_gui.core.document.scene import Scene
from perceptron_gui.core.document.view import View
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.core.teaching.practice import practice_scene, puzzle_points
from perceptron_gui.core.teaching.working import check_by_hand
from perceptron_gui.core.training.run import Run

KINDS = {
    "1": "Level 1: no ties",
    "2": "Level 2: a tie",
    "3": "Level 3: a rate and a start",
    "own": "The points that I had open",
    "separate": "Quick: find weights",
    "break": "Quick: add a point to break it",
}
MOST_WEIGHTS = 8


def problem_scene(kind: str, seed: int, own: Scene) -> Scene:
    """A problem of one of the `KINDS`, in the notation and for the rule of the user's `own` scene."""
    like = own.experiment.settings
    if kind == "own":
        scene = _own_problem(own)
    elif kind in ("separate", "break"):
        scene = scene_of(puzzle_points(2 * seed + (kind == "break")), DEFAULTS.written_like(like))
        scene = replace(
            scene, title=f"Question {seed}", view=scene.view.omitting("tint", "line", "arrow", "rings")
        )
    else:
        scene = finish(practice_scene(int(kind), seed, like))
    view = View(camera=scene.view.camera, stretch=scene.view.stretch, shown=(), tab="points", snap="0.5")
    return Scene(scene.experiment, view=view.omitting(*scene.view.omitted), title=scene.title)


def _own_problem(own: Scene) -> Scene:
    if not len(own.data):
        raise InputError("You have no points open. Place some, or open a problem, and then come back.")
    check_by_hand(own.experiment.settings)
    experiment = own.experiment.restarted(own.data)
    if (count := len((run := Run(experiment)).frame(0).weights)) > MOST_WEIGHTS:
        raise InputError(f"A problem to work by hand has at most {MOST_WEIGHTS} weights, not {count:,}.")
    finish(run.grow(1))
    if not run.reached:
        raise InputError("These start weights get every point right, so the run takes no step.")
    fresh = scene_of(own.data, DEFAULTS)
    return Scene(experiment, view=fresh.view, title=own.title or "Your points")
