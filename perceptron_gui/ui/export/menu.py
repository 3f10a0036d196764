"""The commands of the Export menu."""

from functools import partial

from PySide6.QtWidgets import QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.widgets.actions import Command
lazy from perceptron_gui.ui.export.asking import exports

_TITLES = {
    "figure": "&Figure…",
    "clipboard": "&Copy the figure",
    "lecture": "The whole &lecture as PDF…",
    "animation": "&Animation…",
    "solution": "Worked &solution…",
    "worksheet": "&Worksheet…",
    "script": "P&ython script…",
    "points": "&Points as CSV…",
}
_KEYS = {"figure": ["Ctrl+E"], "clipboard": ["Ctrl+Shift+C"]}


def _has_something(session: Session, export: str) -> bool:
    if export == "lecture":
        return any(scene.has_text or len(scene.data) for scene in session.editor.document.scenes)
    return len(session.data) > 0 or (session.scene.has_text and export in ("figure", "clipboard"))


def export_commands(window: QWidget, session: Session) -> dict[str, Command]:
    """A command for each export, which is enabled while there is something for it to write."""

    def begin(name: str) -> None:
        exports(window, session)[name]()

    return {
        f"export {name}": Command(
            title, partial(begin, name), _KEYS.get(name, []), enabled=partial(_has_something, session, name)
        )
        for name, title in _TITLES.items()
    }
