"""Paragraphs of plain text that change on every step, painted directly because labels are slow to lay out."""

import functools
import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.plots.ink import Role
from perceptron_gui.ui.theme import LIGHT, Theme

_WRAP = Qt.TextFlag.TextWordWrap
_KEPT_TOGETHER = re.compile(r"(?<= )([=≈+−a]) ")  # a line may break before these, but not after


@dataclass(frozen=True)
class Paragraph:
    """Some plain text, with its size, colour and spacing."""

    text: str
    size: float = 13
    role: Role = "ink"
    bold: bool = False
    gap: float = 6
    """Above it."""
    in_full: Callable[[], str] | None = field(default=None, compare=False)
    """Gives the same text with no number rounded."""


def plain_tip(text: str) -> str:
    """A tooltip that Qt cannot mistake for markup."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


@functools.lru_cache(maxsize=512)
def _height(text: str, font: QFont, width: int) -> float:
    return QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 1e5), _WRAP, text).height()


class Prose(QWidget):
    """A widget that shows paragraphs one below another, wrapped to its width."""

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
        """The text of all the paragraphs, one a line."""
        return "\n".join(paragraph.text for paragraph in self.paragraphs)

    def say(self, paragraphs: Sequence[Paragraph], theme: Theme) -> None:
        """Show these paragraphs in place of the last."""
        changed = (paragraphs, theme) != (self.paragraphs, self._theme)
        self.paragraphs, self._theme = paragraphs, theme  # even the same text may have other digits behind it
        if changed:
            self.setAccessibleDescription(self.text)
            self._lay_out()
            self.update()

    def _place(self, shrink: float, skip: int = 0) -> float:
        self._placed, top = [], 0.0
        for paragraph in self.paragraphs[skip:]:
            font = self._theme.font(max(self._least or 0, paragraph.size * shrink), paragraph.bold)
            top += paragraph.gap * self._theme.scale * shrink**2 * bool(self._placed)
            paragraph = replace(paragraph, text=_KEPT_TOGETHER.sub("\\1\u00a0", paragraph.text))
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
    def event(self, event: QEvent) -> bool:
        """Pointing at a paragraph shows every digit of its rounded numbers."""
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().event(event)
        shown = self.paragraphs[len(self.paragraphs) - len(self._placed) :]
        under = (
            each
            for (rect, *_), each in zip(self._placed, shown, strict=True)
            if self.centred or rect.contains(event.pos())
        )
        paragraph = next(under, None)
        text = paragraph.in_full() if paragraph and paragraph.in_full else ""
        QToolTip.showText(
            event.globalPos(), "" if paragraph and text == paragraph.text else plain_tip(text), self
        )
        return True

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        """Wrap the paragraphs again for the new size."""
        self._lay_out()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint each paragraph where it was laid out."""
        with QPainter(self) as painter:
            if self.centred and self._placed:
                painter.translate(0, max(0, self.height() - self._placed[-1][0].bottom()) // 2)
            for rect, font, paragraph in self._placed:
                painter.setFont(font)
                painter.setPen(self._theme.colour(paragraph.role))
                painter.drawText(rect, _WRAP, paragraph.text)
