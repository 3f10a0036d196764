"""The big numbers: epoch, updates, wrong now, weights. All come from one frame."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from perceptron_gui.core.numbers.formatting import EVERY_DIGIT, Precision
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.text.steps import model_text
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.plots.ink import Ink, text_size
from perceptron_gui.ui.plots.prose import plain_tip
from perceptron_gui.ui.theme import LIGHT, Theme


@dataclass(frozen=True)
class Readout:
    """The counters of one frame, in one notation."""

    frame: Frame
    notation: Notation

    def weights(self, precision: Precision) -> str:
        """The weights, with as many digits and entries as that allows."""
        return str(model_text(self.frame, self.notation.at(precision)).readout(self.frame.classifier))

    @functools.cached_property
    def cells(self) -> Sequence[tuple[str, str]]:
        """Each counter's heading and value."""
        frame = self.frame
        wrong = "Training errors" if frame.scope.training_only else "Wrong now"
        return (
            ("Epoch", f"{self.notation.epoch(frame.epoch):,}"),
            ("Updates", f"{frame.updates:,}"),
            (wrong, f"{frame.wrong_count:,} of {frame.trained_count:,}"),
            (model_text(frame, self.notation).readout_heading, self.weights(Precision(entries=6))),
        )


def paint_counters(ink: Ink, readout: Readout, top: float = 0, left: float = 16) -> None:
    """Each keeps its place whatever its value, until it is too long to be read there."""

    def width(text: str, size: float) -> float:
        return text_size(text, ink.theme.font(size, True))[0]

    count = f"{readout.frame.trained_count:,}"
    wrong = min(150, max(102, 26 + width(f"{count} of {count}", 21) / ink.scale))
    for (heading, value), column in zip(readout.cells, (68, 88, wrong, None), strict=True):
        if column is None:
            room = ink.width - left - 4
            shorter = (readout.weights(Precision(entries=entries)) for entries in (5, 4, 3))
            while width(value, 14) > room and (fewer := next(shorter, None)):
                value = fewer
        else:
            room = max(column * ink.scale - 14, width(value, 14) + 1)
        size = next((size for size in (24, 21, 18, 16, 14) if width(value, size) <= room), 12)
        ink.text((left, top + 6 * ink.scale), heading, "muted", (0, 0), 12, room=room + 12)
        ink.text((left, top + 37 * ink.scale), value, "ink", (0, 0.5), size, bold=True, room=room)
        left += room + 14


class Counters(QWidget):
    """The counters as a widget."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Counters")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.cells: Sequence[tuple[str, str]] = ()
        self._readout: Readout | None = None
        self._theme = LIGHT

    def show_frame(self, frame: Frame, notation: Notation, theme: Theme) -> None:
        """Show the counters of this frame."""
        self._readout = Readout(frame, notation)
        if ((shown := self._readout.cells), theme) != (self.cells, self._theme):
            self.cells, self._theme = shown, theme
            self.setFixedHeight(round(58 * theme.scale))
            self.setAccessibleDescription(", ".join(" ".join(cell) for cell in shown))
            self.update()

    @guarded
    def event(self, event: QEvent) -> bool:
        """The tooltip has every digit of the weights."""
        if event.type() == QEvent.Type.ToolTip and self._readout:
            about = "An epoch is one pass over the points. An update is a step that changes the weights."
            about += f" They are now {self._readout.weights(EVERY_DIGIT)}."
            if line := self._readout.frame.classifier.line:
                name = self._readout.notation.normal_name(len(line) - 1)
                about += f" The length of {name} is {EVERY_DIGIT.number(math.hypot(*line[1:]))}."
            self.setToolTip(plain_tip(about))
        return super().event(event)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the counters of the frame last shown."""
        with QPainter(self) as painter:
            if self._readout:
                paint_counters(
                    Ink(painter, (self.width(), self.height()), (0, 0, 1, 1), self._theme, {}), self._readout
                )
