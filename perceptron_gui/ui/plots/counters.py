"""The big numbers: epoch, updates, wrong now, weights. All come from one frame."""

from collections.abc import Sequence

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from perceptron_gui.core.classifier import Style
from perceptron_gui.core.frame import Frame
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.plots.ink import Ink, text_size
from perceptron_gui.ui.theme import LIGHT, Theme

Cells = Sequence[tuple[str, str]]


def cells(frame: Frame) -> Cells:
    heading, weights = frame.classifier.readout()
    return (
        ("Epoch", f"{frame.epoch:,}"),
        ("Updates", f"{frame.updates:,}"),
        (
            "Training errors" if frame.scope.training_only else "Wrong now",
            f"{frame.wrong_count:,} of {frame.trained_count:,}",
        ),
        (heading, Style(most=6).vector(weights)),
    )


def paint_counters(ink: Ink, shown: Cells, top: float = 0, left: float = 16) -> None:
    """Each keeps its place whatever its value; a value that outgrows its column is set smaller."""
    count = shown[2][1].partition(" of ")[2]
    wrong = min(150, max(102, 26 + text_size(f"{count} of {count}", LIGHT.font(21, True))[0]))
    for (heading, value), column in zip(shown, (68, 88, wrong, None), strict=True):
        room = ink.width - left - 4 if column is None else column * ink.scale - 14
        while (
            column is None and text_size(value, ink.theme.font(14, True))[0] > room and value.count(",") > 3
        ):
            *first, last = (entry for entry in value.split(", ") if entry != "⋯")
            value = ", ".join([*first[:-1], "⋯", last])
        size = next(
            (s for s in (24, 21, 18, 16, 14) if text_size(value, ink.theme.font(s, True))[0] <= room), 12
        )
        ink.text((left, top + 6 * ink.scale), heading, "muted", (0, 0), 12, room=room + 12)
        ink.text((left, top + 37 * ink.scale), value, "ink", (0, 0.5), size, bold=True, room=room)
        left += room + 14


class Counters(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Counters")
        self.setToolTip("An epoch is one pass over the points. An update is a step that changes the weights.")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.cells: Cells = ()
        self._theme = LIGHT

    def show_frame(self, frame: Frame, theme: Theme) -> None:
        shown = cells(frame)
        if (shown, theme) != (self.cells, self._theme):
            self.cells, self._theme = shown, theme
            self.setFixedHeight(round(58 * theme.scale))
            self.setAccessibleDescription(", ".join(" ".join(cell) for cell in shown))
            self.update()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.cells:
                paint_counters(
                    Ink(painter, (self.width(), self.height()), (0, 0, 1, 1), self._theme, {}), self.cells
                )
