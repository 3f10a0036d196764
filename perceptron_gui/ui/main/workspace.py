"""All that stands below the header: the thumbnails, the plot, the pane and the transport."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from perceptron_gui.ui.main.parts import WindowParts
from perceptron_gui.ui.panels.pane import Pane
from perceptron_gui.ui.panels.plot_area import PlotArea
from perceptron_gui.ui.panels.reading import ReadingButtons
from perceptron_gui.ui.panels.transport import Transport
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.slides.strip import SceneStrip
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.actions import Actions
from perceptron_gui.ui.widgets.layout import column, row, tab_stops
from perceptron_gui.ui.widgets.prose import Prose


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
        self.pane = Pane(session, actions, parts.files.offer)
        self._reading_buttons = ReadingButtons(session, parts.clicker, actions)
        self._splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        for half in (self.plot_area, self.pane):
            half.setMinimumWidth(400)
            self._splitter.addWidget(half)
        (middle := row(self.strip, self._splitter, spacing=0)).setStretchFactor(self._splitter, 1)
        self._column = column(self)
        self._column.addLayout(middle, 1)
        for bar in (self.transport, self._reading_buttons):  # Next comes last, and so keeps its place
            self._column.addWidget(bar)

    def refresh(self, theme: Theme) -> None:
        """A document with a text opens for reading. One with no file also hides its thumbnails."""
        editor, in_sight = self._session.editor, self._in_sight
        if self._history is not editor.history:
            self._history = editor.history
            in_sight.controls = not any(scene.has_text for scene in editor.document.scenes)
            in_sight.strip = in_sight.controls or editor.path is not None
        scene, plotted = editor.scene, editor.scene.layout != "text"
        controls = plotted and (in_sight.controls or not scene.has_text)
        self.plot_area.palette_wanted = controls
        wanted: dict[SceneStrip | PlotArea | Transport | ReadingButtons, bool] = {
            self._reading_buttons: scene.has_text,
            self.strip: len(editor.document.scenes) > 1 and in_sight.strip,
            self.plot_area: plotted,
            self.transport: plotted and (controls or scene.advance != "none"),
        }
        if any(part.isHidden() == shown for part, shown in wanted.items()):
            for part, shown in wanted.items():
                part.setVisible(shown)
            self._share_width()
        for part in filter(wanted.get, wanted):
            part.refresh(theme)
        self.pane.refresh(theme, controls)

    def focus_next_readout(self) -> None:
        """Take the keyboard round the counters, the verdict and the words of the pane."""
        readouts = self._plot, self.plot_area.badge, self.pane.reading.text.box
        stops = [
            each
            for each in tab_stops(self)
            if each in readouts or (isinstance(each, Prose) and each.paragraphs)
        ]
        now = next((place for place, each in enumerate(stops) if each is self.window().focusWidget()), -1)
        if stops:
            stops[(now + 1) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)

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
