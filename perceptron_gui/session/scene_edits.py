"""The edits that add, move and remove whole scenes, or bring new points into one."""

from dataclasses import replace

from perceptron_gui.core.document.scene import DIRECTIONS, WORDS, Scene, document_of
from perceptron_gui.session.edits import replace_scene
from perceptron_gui.session.selection import NO_ROWS
from perceptron_gui.session.session import Session


def put_points(session: Session, label: str, scene: Scene) -> None:
    """Put a scene's points, settings and view in the open one. What was written for that one stays."""
    old = session.scene
    if old.has_text or old.notes:
        scene = replace(scene, **{name: getattr(old, name) for name in (*WORDS, *DIRECTIONS)}, example=False)
        scene = replace(scene, layout="plot") if old.layout == "text" else scene
    replace_scene(session, label, scene)


def load_ready_made(session: Session, label: str, scene: Scene) -> None:
    """Bring in an example or other new points. A file, or a set of scenes, keeps all that it has."""
    old, editor = session.scene, session.editor
    untouched = not editor.modified and not editor.path
    prepared = editor.path or editor.document.scenes[1:] or old.has_text
    in_use = (len(session.data) and not old.example) or old.layout == "text"
    if prepared and in_use and not session.presenting:
        insert_scene(session, label, scene)
        session.messages.tell("The new points have a scene of their own, after the one that you had open.")
        return
    put_points(session, label, scene)
    if untouched and session.scene.example:  # browsing is not work, so it leads to no question about saving
        editor.mark_saved(editor.document, None)
    elif len(old.data) and not old.example:
        session.messages.tell("Undo brings back the points that you had.")


def insert_scene(session: Session, label: str, scene: Scene) -> None:
    """Put a scene after the open one, and open it."""
    scenes, place = session.editor.document.scenes, session.editor.document.current + 1
    scene = scene.written_like(session.scene.experiment.settings)
    _set_scenes(session, label, [*scenes[:place], scene, *scenes[place:]], place)


def delete_scene(session: Session) -> None:
    """Remove the open scene. If it is the only one, an empty scene takes its place."""
    scenes, place = list(session.editor.document.scenes), session.editor.document.current
    del scenes[place]
    scenes = scenes or [Scene().written_like(session.scene.experiment.settings)]
    _set_scenes(session, "Delete scene", scenes, min(place, len(scenes) - 1))


def move_scene(session: Session, place: int, gesture: object = None) -> None:
    """Move the open scene to another place, unless that is past either end."""
    scenes = list(session.editor.document.scenes)
    if 0 <= place < len(scenes):
        scenes.insert(place, scenes.pop(session.editor.document.current))
        _set_scenes(session, "Move scene", scenes, place, gesture)


def choose_layout(session: Session, layout: str) -> None:
    """Give the scene one of `LAYOUTS`, and open the tab that shows it."""
    scene = session.scene
    session.editor.edit_scene(
        "Change the layout", replace(scene, layout=layout, view=scene.view.with_layout(layout))
    )


def open_as_now(session: Session) -> None:
    """Have the scene open, when presented, at the step and with the tab that are on screen."""
    scene = session.scene
    layout = "text" if scene.layout == "text" else None
    session.editor.edit_scene("Set the opening", replace(scene, first_step=None, layout=layout).as_slide())
    session.messages.tell(f"This scene now opens at step {session.frame.step:,}, as it is on screen.")


def _set_scenes(
    session: Session, label: str, scenes: list[Scene], current: int, gesture: object = None
) -> None:
    session.playback.stop()
    session.selection.select(NO_ROWS)
    session.editor.edit(label, document_of(scenes, current), gesture)
