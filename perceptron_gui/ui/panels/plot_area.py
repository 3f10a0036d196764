"""The main plot with what floats on it: the counters, the verdict's badge and the palette."""

import textwrap

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QSizePolicy, QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.feature_strip import FeatureStrip
from perceptron_gui.ui.plots.counters import COUNTERS_HEIGHT, Counters
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.plots.legend import LEGEND_ROOM
from perceptron_gui.ui.scene import wording
from perceptron_gui.ui.scene.compose import BARE_MARGINS
from perceptron_gui.ui.scene.main_plot import MainPlot
from perceptron_gui.ui.theme import Theme, icon
from perceptron_gui.ui.widgets.actions import Actions
from perceptron_gui.ui.widgets.layout import Surface, column, read_as, set_role

_INSET = 10


class PlotArea(QWidget):
    """The left half of the window. Points with many features get a strip above the plot, to choose two."""

    def __init__(self, session: Session, plot: MainPlot, actions: Actions) -> None:
        super().__init__()
        self._session, self._plot, self._strip = session, plot, FeatureStrip(session)
        self._shown: object = None
        self.badge = actions.button("why", "")
        self.badge.setObjectName("badge")
        self.badge.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self._palette, self.palette_wanted = Surface("palette"), True
        self._classes = {name: actions.button(name, " ") for name in ("plus", "minus")}
        texts = {"spray": "Spray", "erase": "Erase", "clear": "Clear", "fit": "Fit"}
        buttons = column(self._palette, 1, (4, 4, 4, 4))
        for button in [
            *self._classes.values(),
            *(actions.button(name, text) for name, text in texts.items()),
        ]:
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            buttons.addWidget(button)
            if button not in self._classes.values():
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        plot.floating = [self.badge, self._palette]
        for widget in plot.floating:
            widget.setParent(plot)
        layout = column(self)
        layout.addWidget(self._strip)
        layout.addWidget(plot, 1)
        plot.installEventFilter(self)

    def _place(self) -> None:
        for widget in self._plot.floating:
            widget.resize(widget.sizeHint())
        width, height = self._plot.width() - _INSET, self._plot.height()
        self.badge.move(width - self.badge.width(), _INSET)
        self._palette.move(width - self._palette.width(), height - self._palette.height() - 28)

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keep the badge and the palette in their corners."""
        if event.type() == QEvent.Type.Resize:
            self._place()
            QTimer.singleShot(0, self, self._session.notify)  # the badge may wrap in another way
        return False

    def refresh(self, theme: Theme) -> None:
        """Draw the plot, with its camera clear of all that floats on it."""
        session, told = self._session, wording.verdict(self._session)
        self._strip.refresh()
        self._palette.setVisible(self.palette_wanted)
        if self._shown != (shown := (theme, session.notation, told, narrow := self._plot.width() < 660)):
            self._shown = shown
            for label, (name, button) in zip((1, -1), self._classes.items(), strict=True):
                button.setText(session.notation.label(label))
                button.setIcon(icon(name, getattr(theme, name)))
            self.badge.setVisible(told is not None)
            if told:
                lines = min(3, 1 + len(told.text) // (16 if narrow else 26))
                self.badge.setText(textwrap.fill(told.text, len(told.text) // lines + 4))
                set_role(self.badge, str(told.role))
                read_as(self.badge, told.text.lstrip("✓✕ "))
            self._place()
        counters = Counters(
            session.cursor.shown_frame, session.notation, (self.badge.width() + _INSET) * bool(told) + _INSET
        )
        margins = (
            BARE_MARGINS[0],
            COUNTERS_HEIGHT + _INSET + 4,
            self._palette.width() * self.palette_wanted + _INSET + 2,
            LEGEND_ROOM,
        )
        self._plot.refresh(theme, [counters] * ("counters" not in session.view.omitted), margins)
        read_as(self._plot, counters.description)
