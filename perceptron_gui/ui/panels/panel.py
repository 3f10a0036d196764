"""A column of controls that follow the session."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.scene.overlays import OVERLAYS
from perceptron_gui.ui.side_views.side_view import shown_box
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.controls import CheckBox, Control, ErrorLabel
from perceptron_gui.ui.widgets.layout import Surface, column


class Panel(Surface):
    """A column of controls. It is built in the session's notation, and is built anew if that changes."""

    def __init__(self, session: Session) -> None:
        super().__init__("paper")
        self.session = session
        self.error = ErrorLabel()
        self.column = column(self, 6, (18, 10, 14, 6))
        self._controls: list[Control] = []

    def keep[C: QWidget](self, widget: C) -> C:
        """Have a control refreshed along with the panel."""
        if isinstance(widget, Control):
            self._controls.append(widget)
        return widget

    def toggle(self, name: str, title: str = "", tip: str = "") -> CheckBox:
        """A tick for an overlay, or for another of the names in `view.shown`."""
        return self.keep(
            shown_box(self.session, name, title or OVERLAYS[name].title, tip or OVERLAYS[name].tip)
        )

    def refresh(self, theme: Theme) -> None:
        """Have each kept control read its value again."""
        for control in self._controls:
            control.refresh()
