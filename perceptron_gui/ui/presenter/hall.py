"""The window on the projector."""

from collections.abc import Hashable

from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QListView, QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.presenter.ink import InkLayer
from perceptron_gui.ui.presenter.screen_window import ScreenWindow
from perceptron_gui.ui.presenter.state import Lecture, Switches
from perceptron_gui.ui.side_views.catalogue import open_side_view
from perceptron_gui.ui.slides.slide import Slide, hall_scale
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.layout import Surface
from perceptron_gui.ui.widgets.progress import Progress
from perceptron_gui.ui.widgets.prose import Paragraph

_TOOLBAR_MS = 2500


class Hall(ScreenWindow):
    """The slide, with the ink over it. With no console, the speaker's controls appear here when wanted."""

    def __init__(self, session: Session, switches: Switches, lecture: Lecture) -> None:
        super().__init__(session, "Presenting")
        self._switches, self._lecture = switches, lecture
        self.alone = True
        """Whether there is no console."""
        self.picture = Surface("paper")
        """All that the console mirrors."""
        self.slide, self.ink, self._board = Slide(session), InkLayer(lecture.ink), Surface("paper")
        self.plot, self.progress, self.blank = self.slide.plot, Progress(session), Surface("blank")
        for part in (self.slide, self._board, self.ink):
            part.setParent(self.picture)
        self.picture.setParent(self)
        for cover in (self.progress, self.toolbar, self.blank):
            cover.setParent(self)
            cover.hide()
        self._hiding = QTimer(self, singleShot=True, interval=_TOOLBAR_MS)
        self._hiding.timeout.connect(self._hide_toolbar)
        self.ink.moved.connect(self._show_toolbar)
        self.progress.toggled.connect(session.notify)

    def _show_toolbar(self) -> None:
        """It comes when the pointer nears the foot of the screen, and not while the pen is writing."""
        low = self.ink.pointer is not None and self.ink.pointer.y() > 0.9 * self.height()
        if self.alone and low and not self.ink.drawing:
            self.toolbar.show()
            self._hiding.start()

    def _hide_toolbar(self) -> None:
        if self.toolbar.underMouse() or (self.alone and self._switches.tool == "edit"):
            self._hiding.start()
        else:
            self.toolbar.hide()

    def _place_picture(self, page: Hashable) -> QSize:
        """A page with ink keeps its shape on another screen, so that each stroke stays on what it marks."""
        shapes = self._lecture.shapes
        if not self._lecture.ink.get(page):
            shapes[page] = self.size()
        size = shapes[page].scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        self.picture.setGeometry(
            (self.width() - size.width()) // 2, (self.height() - size.height()) // 2, *size.toTuple()
        )
        for layer in (self.slide, self._board, self.ink):
            layer.setGeometry(self.picture.rect())
        return size

    def refresh(self, colours: Theme, message: Paragraph | None) -> None:
        """Show the slide, or what covers it."""
        switches, rect = self._switches, self.rect()
        # The plot moves when a picture comes up beside it, so each of the two has its own ink.
        slide = self.session.editor.document.current, open_side_view(self.session) is not None
        page = "board" if switches.board else slide
        size = self._place_picture(page)
        theme = colours.scaled(max(0.5, hall_scale(size.width(), size.height()) * self._lecture.zoom))
        self.blank.setGeometry(rect)
        self.plot.editable, self.slide.remark = switches.tool == "edit", "Editing" * (switches.tool == "edit")
        self.slide.refresh(theme, message)
        self.ink.refresh(theme, page, switches.tool)
        self._board.setVisible(switches.board)
        self.blank.setVisible(switches.blank)
        size = self.toolbar.sizeHint()
        self.toolbar.setGeometry(
            (rect.width() - size.width()) // 2, rect.height() - size.height() - 4, *size.toTuple()
        )
        self.progress.setGeometry(QRect(rect.width() // 2, rect.height() - 34, rect.width() // 2 - 12, 30))
        self.commands.refresh()

    def place_panel(self, panel: QWidget) -> None:
        """The scenes fill the screen. Any other panel stands in the corner that the plot leaves free."""
        if isinstance(panel, QListView):
            panel.setGeometry(self.rect())
        else:
            height = panel.sizeHint().height()
            panel.setGeometry(self.width() - 430, self.height() - height - 50, 420, height)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        """Scale the text and the drawing to the new size."""
        self.session.notify()
