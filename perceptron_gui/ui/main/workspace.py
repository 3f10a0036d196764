"""All that stands below the header: the thumbnails, the plot, the pane and the transport."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from perceptron_gui.ui.main.parts import WindowParts
from perceptron_gui.ui.panels.pane import Pane
from perceptron_gui.ui.panels.plot_area import PlotArea
from perceptron_gui.ui.panels.transport import Transport
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.slides.strip import SceneStrip
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.actions import Actions
from perceptron_gui.ui.widgets.layout import column, row


class Workspace(QWidget):
    """Shows those of its parts that the scene and the user call for."""

    def __init__(self, parts: WindowParts, actions: Actions) -> None:
        super().__init__()
        self._session = session = parts.session
        self._plot, self._in_sight, self._history = parts.plot, parts.in_sight, object()
        self.strip, self.transport = (
            SceneStrip(session, session.editor.go_to_scene),
            Transport(session, actions),
        )
        self.plot_area = PlotArea(session, parts.plot, actions)
        self.pane = Pane(session, parts.clicker, actions, parts.files.offer)
        self._splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        for half in (self.plot_area, self.pane):
            half.setMinimumWidth(400)
            self._splitter.addWidget(half)
        (middle := row(self.strip, self._splitter, spacing=0)).setStretchFactor(self._splitter, 1)
        self._column = column(self)
        self._column.addLayout(middle, 1)
        self._column.addWidget(self.transport)
        self.setFocusProxy(parts.plot)

    def refresh(self, theme: Theme) -> None:
        """A document with a text opens for reading. One with no file also hides its thumbnails."""
        editor, in_sight = self._session.editor, self._in_sight
        if self._history is not editor.history:
            self._history = editor.history
            in_sight.controls = not any(scene.has_text for scene in editor.document.scenes)
            in_sight.strip = in_sight.controls or editor.path is not None
        plotted = editor.scene.layout != "text"
        wanted: dict[SceneStrip | PlotArea | Transport, bool] = {
            self.strip: len(editor.document.scenes) > 1 and in_sight.strip,
            self.plot_area: plotted,
            self.transport: plotted,
        }
        if any(part.isHidden() == shown for part, shown in wanted.items()):
            had_keys = self.window().focusWidget() in (self._plot, self.pane)
            self.setFocusProxy(self._plot if plotted else self.pane)
            for part, shown in wanted.items():
                part.setVisible(shown)
            if had_keys:
                self.setFocus()
            self._share_width()
        for part in filter(wanted.get, wanted):
            part.refresh(theme)
        self.pane.refresh(theme, in_sight.controls)

    def _share_width(self) -> None:
        """Equally; but on a small screen, the pane gives way to a square plot."""
        width = self.width() - self.strip.width() * (not self.strip.isHidden())
        plot_width = max(width // 2, min(width - 450, 610))
        self._column.activate()
        self._splitter.setSizes([plot_width, width - plot_width])

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        """Share out the new width."""
        self._share_width()
