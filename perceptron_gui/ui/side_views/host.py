"""The widget that shows whichever side view is open."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.canvas import Canvas, Pointer
from perceptron_gui.ui.plots.picture import Note
from perceptron_gui.ui.plots.prose import Paragraph, Prose
from perceptron_gui.ui.side_views.catalogue import open_side_view
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.controls import column


class SideViewHost(QWidget):
    """A canvas with a note beneath it. It hands clicks, drags and hovering to the open side view."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.canvas, self.note = Canvas("Side view"), Prose("About the side view")
        self.canvas.setMinimumHeight(150)
        self._drag: Callable[[Pointer], None] | None = None
        self._pointed = ""
        layout = column(self, 6)
        layout.addWidget(self.canvas, 1)
        layout.addWidget(self.note)
        layout.addStretch()
        self.canvas.clicked.connect(self._click)
        self.canvas.dragged.connect(self._drag_to)
        self.canvas.released.connect(self._release)
        self.canvas.hovered.connect(self._hover)

    def _click(self, pointer: Pointer) -> None:
        if side := open_side_view(self._session):
            with self._session.messages.refusing():
                side.click(self._session, self.canvas, pointer)

    def _drag_to(self, press: Pointer, pointer: Pointer) -> None:
        if side := open_side_view(self._session):
            self._drag = self._drag or side.begin_drag(self._session, press)
            self._drag(pointer)

    def _release(self) -> None:
        self._drag = None

    def _hover(self, pointer: Pointer | None) -> None:
        side = open_side_view(self._session)
        pointed = side.hover(self._session, self.canvas, pointer) if side else ""
        if pointed != self._pointed:
            self._pointed = pointed
            self.refresh(self.canvas.theme)

    def refresh(self, theme: Theme) -> None:
        """Show the open side view's picture and note, and its line about what is under the pointer."""
        if side := open_side_view(self._session):
            picture, note = side.show(self._session)
            if self._pointed and picture.marks:
                picture = replace(
                    picture, marks=[*picture.marks, Note(self._pointed, (0, 0), "ink", bold=True)]
                )
            self.canvas.setVisible(bool(picture.marks))
            self.canvas.show_picture(picture, theme)
            self.note.say([Paragraph(note, 12, "muted")], theme)
