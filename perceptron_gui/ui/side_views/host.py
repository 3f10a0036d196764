"""The widget that shows whichever side view is open."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPointF
from PySide6.QtGui import QHideEvent, QPainter
from PySide6.QtWidgets import QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.plots.picture import Picture, Readout
from perceptron_gui.ui.plots.pointer import Pointer
from perceptron_gui.ui.side_views.catalogue import open_side_view
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.layout import column
from perceptron_gui.ui.widgets.prose import Prose

_ENTRANCE_MS = 900


class SideViewHost(QWidget):
    """A canvas with words above and below it. It hands clicks, drags and hovering to the open side view."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.above, self.canvas, self.note = (
            Prose("Answer"),
            Canvas("Side view"),
            Prose("About the side view"),
        )
        self.canvas.setMinimumHeight(170)
        self.hinting = True
        """Whether it says what the mouse can do."""
        self._drag: Callable[[Pointer], None] | None = None
        self._pointed: Readout | None = None
        self._entrance: object = None
        self._picture = Picture()
        self.note.spare_height = self.above.spare_height = 24
        self._column = layout = column(self, 6)
        layout.addWidget(self.above)
        layout.addWidget(self.canvas, 1)
        layout.addWidget(self.note)
        self.canvas.gestures.clicked.connect(self._click)
        self.canvas.gestures.dragged.connect(self._drag_to)
        self.canvas.gestures.released.connect(self._release)
        self.canvas.gestures.hovered.connect(self._hover)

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
        if pointed or self._pointed:
            self._pointed = Readout(pointer.pixel, [pointed]) if pointer and pointed else None
            self._show(self.canvas.theme)

    def _show(self, theme: Theme, animate: bool = False) -> None:
        marks = [*self._picture.marks, *filter(None, [self._pointed])]
        self.canvas.show_picture(replace(self._picture, marks=marks), theme, _ENTRANCE_MS * animate)

    def refresh(self, theme: Theme) -> None:
        """Show the open side view's picture and words, and its line about what is under the pointer."""
        if side := open_side_view(self._session):
            exhibit = side.show(self._session)
            self._picture = exhibit.picture
            before, self._entrance = self._entrance, side.entrance(self._session)
            self._show(theme, self._entrance not in (None, before))
            below = list(exhibit.below)
            if self.hinting and exhibit.hint:
                below[-1] = replace(below[-1], text=f"{below[-1].text} {exhibit.hint}".strip())
            for prose, paragraphs in (
                (self.above, exhibit.above),
                (self.note, [each for each in below if each.text]),
            ):
                prose.say(paragraphs, theme)
                prose.setVisible(bool(paragraphs))

    def render_to(self, painter: QPainter, corner: QPointF) -> None:
        """Paint the picture and the words below it on any device."""
        self._column.activate()
        for part in (self.canvas, self.note):
            if not part.isHidden():
                part.render_to(painter, corner + part.pos().toPointF())

    @guarded
    def hideEvent(self, event: QHideEvent) -> None:
        """Have the picture make its entrance again when it is next opened."""
        self._entrance = None
