"""The edits that a user can make. Each is one labelled, undoable change; bad input raises InputError."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from perceptron_gui.core.analysis.remedies import Remedy
from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.data.scaling import standardised
from perceptron_gui.core.document.camera import widened_to
from perceptron_gui.core.document.new_scenes import rescaled_scene
from perceptron_gui.core.document.scene import END, Scene
from perceptron_gui.core.document.view import View
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.arrays import Ints
from perceptron_gui.core.numbers.formatting import counted
from perceptron_gui.core.numbers.parsing import parse_numbers
from perceptron_gui.core.settings.settings import DEFAULTS, SPECS
from perceptron_gui.core.training.experiment import Experiment
from perceptron_gui.core.training.run import Run
from perceptron_gui.session.selection import NO_ROWS
from perceptron_gui.session.session import Session


def _rerun(session: Session, label: str, scene: Scene, gesture: object = None) -> None:
    if session.scene.experiment.stages[-1].step > session.frame.step and not session.cursor.catching_up:
        session.messages.tell("The edits made later in the run were dropped. Undo brings them back.")
    session.editor.edit_scene(label, scene, gesture)


def set_points(session: Session, label: str, data: Dataset, gesture: object = None) -> None:
    """In mid-run the weights carry over, unless Live asks for a fresh run to its end."""
    live, scene = session.view.live, session.scene
    step = 0 if live or not len(data) else session.cursor.shown_frame.step
    _rerun(
        session,
        label,
        scene.with_experiment(scene.experiment.edited(step, data), END if live else step),
        gesture,
    )


def bring_into_view(session: Session, X: ArrayLike) -> None:
    """Move the camera out, if that is what it takes to see some points that were typed or pasted."""
    session.editor.look(widened_to(session.view, session.projection.flat(np.array(X, dtype=np.float64))))


def add_points(session: Session, X: ArrayLike, y: ArrayLike, gesture: object = None) -> None:
    """Add labelled points after those on screen."""
    set_points(
        session, "Add points" if gesture or np.size(y) > 1 else "Add point", session.data.added(X, y), gesture
    )


def move_points(session: Session, rows: Ints, to: ArrayLike, gesture: object = None) -> None:
    """Give the points in these rows new coordinates."""
    set_points(session, f"Move {counted(len(rows), 'point')}", session.data.moved(rows, to), gesture)


def flip_points(session: Session, rows: Ints) -> None:
    """Give the points in these rows the other label."""
    if len(rows):
        set_points(session, f"Flip {counted(len(rows), 'point')}", session.data.flipped(rows))


def delete_points(session: Session, rows: Ints, gesture: object = None) -> None:
    """Remove the points in these rows."""
    if len(rows):
        set_points(
            session,
            "Erase points" if gesture else f"Delete {counted(len(rows), 'point')}",
            session.data.without(rows),
            gesture,
        )


def reorder_points(session: Session, rows: Ints, before: int, gesture: object = None) -> None:
    """Move these rows to just before another, which changes the order of visits."""
    others = np.delete(np.arange(len(session.data)), rows)
    order = np.insert(others, np.searchsorted(others, before), np.sort(rows))
    if (np.diff(order) < 0).any():
        set_points(session, "Reorder points", session.data.taken(order), gesture)


def rename(session: Session, features: Sequence[str], classes: Sequence[str]) -> None:
    """Names are no part of the run, so every stage takes them and the cursor stays."""
    scene = session.scene
    stages = (replace(stage, data=stage.data.renamed(features, classes)) for stage in scene.experiment.stages)
    experiment = replace(scene.experiment, stages=tuple(stages))
    if experiment != scene.experiment:
        session.editor.edit_scene("Rename", replace(scene, experiment=experiment, example=False))


def _from_example(session: Session) -> list[str]:
    """The settings that came with an example, and that the user has not changed since."""
    now = session.editor.document
    for document in [now, *(entry.document for entry in reversed(session.editor.history.past))]:
        if document.current != now.current or not len(document.scene.data):
            break
        if document.scene.example:
            theirs, ours = document.scene.experiment.settings, now.scene.experiment.settings
            return [name for name in SPECS if getattr(theirs, name) == getattr(ours, name)]
    return []


def clear(session: Session) -> None:
    """Remove the points, and with them the settings that an example brought."""
    session.playback.stop()
    defaults = DEFAULTS.written_like(session.scene.experiment.settings)
    usual = {name: getattr(defaults, name) for name in _from_example(session)}
    experiment = session.scene.experiment.restarted(Dataset([], []), **usual)
    scene = session.scene.with_experiment(experiment)
    if scene.view.tool == "erase":  # there is nothing left for it to do
        scene = replace(scene, view=scene.view.but(tool="points"))
    session.editor.edit_scene(
        "Clear",
        scene
        if len(session.editor.document.scenes) > 1 or scene.has_text
        else replace(scene, title="", caption="", example=False),
    )


def change_settings(
    session: Session,
    label: str,
    gesture: object = None,
    *,
    step: int | None = None,
    view: View | None = None,
    **changes: Any,
) -> None:
    """Train again on the points on screen. Unless a `step` is given, the cursor keeps its own, or the end."""
    scene, cursor = session.scene, session.cursor
    experiment = scene.experiment.restarted(session.data, **changes)
    if experiment.settings != scene.experiment.settings or step not in (None, scene.step):
        if step is not None:
            session.playback.stop()
        kept = END if cursor.at_an_ending or scene.view.live else scene.step
        changed = scene.with_experiment(experiment, kept if step is None else step)
        _rerun(session, label, replace(changed, view=view) if view else changed, gesture)


def set_start(session: Session, label: str, weights: Sequence[float], gesture: object = None) -> None:
    """Begin again from these weights, and show them."""
    change_settings(session, label, gesture, step=0, start=tuple(weights))


def choose_notation(session: Session, label: str, textbook: str | None, adjustments: object = "") -> None:
    """Write every scene of the document in another way. Each keeps its step."""
    editor = session.editor
    untouched = not editor.modified and not editor.path
    settings = DEFAULTS.changed(textbook=textbook, notation=adjustments)
    session.playback.stop()
    editor.edit(label, editor.document.written_like(settings))
    if untouched:  # there is still no work to ask about saving
        editor.mark_saved(editor.document, None)


def reset(session: Session) -> None:
    """Go back to step 0. After edits in mid-run, the run begins again with the points now on screen."""
    session.playback.stop()
    if len(session.scene.experiment.stages) > 1:
        _rerun(
            session, "Reset", session.scene.with_experiment(session.scene.experiment.restarted(session.data))
        )
    session.cursor.seek(0)


def rescale(session: Session, label: str, change: Callable[[Dataset], Dataset]) -> None:
    """Begin again on the changed points, and say what that does to the run."""
    old, scene = session.scene.experiment.restarted(session.data), rescaled_scene(session.scene, change)
    new = scene.experiment
    session.playback.stop()
    session.editor.edit_scene(label, scene)

    def cost(experiment: Experiment) -> Job[str]:
        run = Run(experiment)
        yield from run.grow(300_000)
        last = run.frame(run.reached)
        result = "converged" if last.outcome == "converged" else f"{last.wrong_count:,} still wrong"
        return f"{result} after {counted(last.updates, 'update')}"

    def compare() -> Job[str]:
        before, after = (yield from cost(old)), (yield from cost(new))
        return f"Scale matters, as each update adds a point to the weights. Before: {before}. Now: {after}."

    def tell(text: str) -> None:
        if session.scene.experiment is new:
            session.messages.tell(text)

    session.worker.start(compare(), tell)


def apply_remedy(session: Session, remedy: Remedy) -> None:
    """Make the change that was offered, and begin again."""
    scene = rescaled_scene(session.scene, standardised) if remedy.standardise else session.scene
    experiment = scene.experiment.restarted(scene.data, **remedy.changes)
    replace_scene(session, "Apply the remedy", scene.with_experiment(experiment))


def replace_scene(session: Session, label: str, scene: Scene) -> None:
    """Put something else in place of this scene. Undo brings the old one back."""
    session.playback.stop()
    session.selection.select(NO_ROWS)
    scene = scene.written_like(session.scene.experiment.settings)
    session.editor.edit_scene(label, scene.as_slide() if session.editor.document.scenes[1:] else scene)


def pin(session: Session) -> None:
    """Keep the current settings as a run to compare with, unless they are pinned already."""
    scene = session.scene
    if scene.experiment.settings not in scene.pins:
        session.editor.edit_scene(
            "Pin run", replace(scene, pins=(*scene.pins, scene.experiment.settings), example=False)
        )


def unpin(session: Session, index: int) -> None:
    """Remove the pinned run at this index."""
    pins = session.scene.pins
    session.editor.edit_scene("Unpin run", replace(session.scene, pins=pins[:index] + pins[index + 1 :]))


def compare_rates(session: Session, text: str) -> None:
    """The first rate becomes the current one and the others are pinned."""
    rates = dict.fromkeys(parse_numbers(text, "Each rate"))
    if len(rates) < 2:
        raise InputError("Type two or more different rates, such as 1, 0.4, 0.1.")
    first, *others = (session.scene.experiment.restarted(session.data, eta=rate) for rate in rates)
    scene = replace(session.scene.with_experiment(first), pins=tuple(other.settings for other in others))
    replace_scene(session, "Compare rates", replace(scene, view=scene.view.but(tab="compare")))
    session.cursor.finish()
