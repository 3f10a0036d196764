"""The commands of the Scenes menu."""

from collections.abc import Callable
from functools import partial

from perceptron_gui.core.document.scene import Scene
from perceptron_gui.session import scene_edits
from perceptron_gui.ui.dialogs.scenes import edit_scene
from perceptron_gui.ui.main.parts import WindowParts
from perceptron_gui.ui.widgets.actions import Command


def scene_commands(parts: WindowParts) -> dict[str, Command]:
    """Presenting, and writing, moving and moving among the scenes."""
    session, editor = parts.session, parts.session.editor
    write = partial(edit_scene, parts.window, session)

    def several() -> bool:
        return len(editor.document.scenes) > 1

    def by(places: int, act: Callable[[int], object]) -> Callable[[], object]:
        return lambda: act(editor.document.current + places)

    def add_text() -> None:
        scene_edits.insert_scene(session, "Add scene", Scene(layout="text"))
        write()

    def switch(name: str, text: str, tip: str, enabled: Callable[[], bool]) -> Command:
        def flip() -> None:
            setattr(parts.in_sight, name, not getattr(parts.in_sight, name))
            session.notify()

        return Command(text, flip, (), tip, lambda: getattr(parts.in_sight, name), enabled)

    move = partial(scene_edits.move_scene, session)
    return {
        "present": Command(
            "&Present", partial(parts.present, None), ["F5"], "Full screen, for a projector and a clicker"
        ),
        "scene-edit": Command("&Write this scene…", write, ["Ctrl+T"]),
        "scene-opening": Command("Open this scene as it is &now", partial(scene_edits.open_as_now, session)),
        "scene-add": Command(
            "&Add a scene with a plot",
            lambda: scene_edits.insert_scene(session, "Add scene", Scene()),
            ["Ctrl+M"],
        ),
        "scene-add-text": Command("Add a scene of te&xt alone…", add_text, ["Ctrl+Shift+M"]),
        "scene-duplicate": Command(
            "&Duplicate this scene",
            lambda: scene_edits.insert_scene(session, "Duplicate scene", session.scene),
            ["Ctrl+D"],
        ),
        "scene-table": Command("Put a table in this scene…", parts.files.choose_table_for_scene),
        "scene-earlier": Command("Move &earlier", by(-1, move), enabled=several),
        "scene-later": Command("Move &later", by(1, move), enabled=several),
        "scene-delete": Command(
            "Delete this scene", partial(scene_edits.delete_scene, session), enabled=several
        ),
        "scene-next": Command("Next scene", by(1, editor.go_to_scene), ["Ctrl+PgDown"], enabled=several),
        "scene-previous": Command(
            "Previous scene", by(-1, editor.go_to_scene), ["Ctrl+PgUp"], enabled=several
        ),
        "strip": switch("strip", "T&humbnails", "Show or hide all the scenes", several),
        "controls": switch(
            "controls",
            "&Controls beside the text",
            "Show or hide the rate, the start and the tabs",
            lambda: session.scene.has_text,
        ),
    }
