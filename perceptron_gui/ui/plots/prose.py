"""Paragraphs of plain text that change on every step, painted directly because labels are slow to lay out."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.plots.ink import Role
from perceptron_gui.ui.theme import LIGHT, Theme

_WRAP = Qt.TextFlag.TextWordWrap


@dataclass(frozen=True)
class Paragraph:
    text: str
    size: float = 13
    role: Role = "ink"
    bold: bool = False
    gap: float = 6
    """Above it."""


@functools.lru_cache(maxsize=512)
def _height(text: str, font: QFont, width: int) -> float:
    return QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 1e5), _WRAP, text).height()


class Prose(QWidget):
    def __init__(self, name: str, least_size: float | None = None) -> None:
        """It grows to hold its text; or, given a `least_size`, it shrinks the text to fit its room."""
        super().__init__()
        self.setAccessibleName(name)
        self.paragraphs: Sequence[Paragraph] = ()
        self._theme, self._least = LIGHT, least_size
        self._placed: list[tuple[QRectF, QFont, Paragraph]] = []
        self.overflows = False
        self.steady = False
        """Keep a little spare height, which saves laying out the panel anew for each text."""
        self.centred = False
        """Stand in the middle of the height, and not at the top."""
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Ignored, policy.Expanding if least_size else policy.Fixed)

    @property
    def text(self) -> str:
        return "\n".join(paragraph.text for paragraph in self.paragraphs)

    def say(self, paragraphs: Sequence[Paragraph], theme: Theme) -> None:
        if (paragraphs, theme) != (self.paragraphs, self._theme):
            self.paragraphs, self._theme = paragraphs, theme
            self.setAccessibleDescription(self.text)
            self._lay_out()
            self.update()

    def _place(self, shrink: float, skip: int = 0) -> float:
        self._placed, top = [], 0.0
        for paragraph in self.paragraphs[skip:]:
            font = self._theme.font(max(self._least or 0, paragraph.size * shrink), paragraph.bold)
            top += paragraph.gap * self._theme.scale * shrink**2 * bool(self._placed)
            paragraph = replace(
                paragraph, text=paragraph.text.replace("…·", "…\u2060·")
            )  # keeps products whole
            height = _height(paragraph.text, font, self.width())
            self._placed.append((QRectF(0, top, self.width(), height), font, paragraph))
            top += height
        return top

    def _lay_out(self) -> None:
        if self._least is None:
            height = round(self._place(1)) + 1
            if not self.steady or not 0 <= self.height() - height <= 80:
                self.setFixedHeight(height)
        else:
            self.overflows = all(
                self._place(shrink) > self.height() for shrink in (1, 0.9, 0.8, 0.72, 0.64, 0.5)
            )
            for skip in range(1, len(self.paragraphs)) if self.overflows else ():  # the last is the newest
                if self._place(0.5, skip) <= self.height():
                    break

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.centred and self._placed:
                painter.translate(0, max(0, self.height() - self._placed[-1][0].bottom()) // 2)
            for rect, font, paragraph in self._placed:
                painter.setFont(font)
                painter.setPen(self._theme.colour(paragraph.role))
                painter.drawText(rect, _WRAP, paragraph.text)
