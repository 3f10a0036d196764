"""Where each command stands in the menu bar."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from perceptron_gui.ui.dialogs import making
from perceptron_gui.ui.main.parts import WindowParts
from perceptron_gui.ui.scene.tools import TOOLS
from perceptron_gui.ui.widgets.actions import Actions


def _list_displays(parts: WindowParts, menu: QMenu) -> None:
    menu.clear()
    for screen in QGuiApplication.screens():
        size = screen.size()
        menu.addAction(f"{screen.name()} ({size.width()}×{size.height()})", partial(parts.present, screen))


def menus(parts: WindowParts, actions: Actions) -> list[QMenu]:
    """The menus of the menu bar, in order."""
    menu = actions.menu

    def family(prefix: str) -> list[str]:
        return [name for name in actions.commands if name.startswith(prefix + " ")]

    recent, examples, displays = menu("Open &recent", []), menu("E&xamples", []), menu("Present &on", [])
    recent.aboutToShow.connect(partial(parts.files.list_recent, recent))
    examples.aboutToShow.connect(partial(making.list_examples, examples, parts.session, actions))
    displays.aboutToShow.connect(partial(_list_displays, parts, displays))
    export, snap = menu("&Export", family("export")), menu("S&nap", family("snap"))
    edit = ["undo", "redo", None, "copy", "paste", "select-all", "flip", "delete", "clear", None]
    moves = [
        "step",
        "back",
        "next-update",
        "previous-update",
        "next-epoch",
        "previous-epoch",
        "finish",
        "start",
    ]
    view: list[str | QMenu | None] = [
        "fit",
        "zoom-in",
        "zoom-out",
        menu("&Pan", family("pan")),
        "stretch",
        menu("Turn the &3-D picture", family("turn")),
        None,
        "verdict",
        "why",
        menu("Why it wor&ks", family("answer")),
        "algorithm",
        menu("S&how on the plot", family("show")),
        menu("Parts of the plot", family("draw")),
        "accuracy",
        "per-epoch",
        "loss",
    ]
    scene = [
        *("scene-edit", "scene-opening", "scene-table", None),
        *(
            "scene-add",
            "scene-add-text",
            "scene-duplicate",
            "scene-earlier",
            "scene-later",
            "scene-delete",
            None,
        ),
        *("scene-next", "scene-previous", "strip", "controls"),
    ]
    return [
        menu(
            "&File",
            [
                "new",
                menu("Begin by &hand", family("begin")),
                "open",
                "open-table",
                recent,
                examples,
                "lesson",
                None,
                "save",
                "save-as",
                export,
                None,
                "quit",
            ],
        ),
        menu(
            "&Edit",
            [
                *edit,
                "rename",
                "centre",
                "standardise",
                None,
                "plus",
                "minus",
                *list(TOOLS)[1:],
                "probe",
                "swap-sides",
                snap,
            ],
        ),
        menu(
            "&Run",
            [
                "run",
                *moves,
                "reset",
                menu("S&peed", family("speed")),
                "live",
                None,
                "clicker-next",
                "clicker-back",
            ],
        ),
        menu(
            "&View", [*view, None, "readout", menu("T&abs", family("tab")), menu("&Theme", family("theme"))]
        ),
        menu("&Textbook", [*family("textbook"), None, "notation", "notation-default"]),
        menu("&Scenes", ["present", displays, None, *scene]),
        menu("E&xercises", ["practise", "check-table", None, "exercise", "homework", "mark"]),
        menu("&Help", ["guide", "keys"]),
    ]
