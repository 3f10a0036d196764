"""Widgets for a scene's text, its answer and its notes."""

import itertools
import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from perceptron_gui.core.text.scene_text import TextPart, symbols_of, with_symbols
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.plots.plotter import Same
from perceptron_gui.ui.theme import LIGHT, Theme
from perceptron_gui.ui.widgets.layout import read_as
lazy from perceptron_gui.ui.widgets.rich_text import SetText, set_text

_GAP, _BAR = 0.6, 0.7  # in ems: between parts, and before the words of an answer


class TextBox(QWidget):
    """Paints the parts that are out. Where not all of them fit, the earliest make way."""

    def __init__(self, session: Session, name: str = "Scene text") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._session, self._theme, self._size = session, LIGHT, 15.0
        self._source: object = None
        self.parts: list[TextPart] = []
        """All the parts, revealed or not, with the textbook's symbols filled in."""
        self._placed: list[tuple[TextPart, SetText, float]] = []

    def take(self, parts: Sequence[TextPart]) -> None:
        """Hold these parts in place of the last."""
        session = self._session
        if self._source != (source := (parts, Same(session.scene.experiment))):
            symbols = symbols_of(session.frame, session.notation) if parts else {}
            self._source = source
            self.parts = [TextPart(with_symbols(each.source, symbols), each.is_answer) for each in parts]

    @property
    def text(self) -> str:
        """The source of the parts that are in sight."""
        return "\n".join(part.source for part, *_ in self._placed)

    def _set(self, part: TextPart, theme: Theme, size: float, width: int) -> SetText:
        return set_text(part.source, theme, size, width - round(_BAR * size * theme.scale) * part.is_answer)

    def heights(self, theme: Theme, size: float, width: int) -> list[int]:
        """The room that each part takes at this size, with the gap below it."""
        gap = _GAP * size * theme.scale
        return [math.ceil(self._set(part, theme, size, width).height + gap) for part in self.parts]

    def room_needed(self, theme: Theme, size: float, width: int, split: int = 0) -> int:
        """The height of all the parts, if those from `split` on take the place of those before."""
        heights = self.heights(theme, size, width)
        return max(sum(heights[:split]), sum(heights[split:]))

    def size_to_fit(
        self, theme: Theme, sizes: Sequence[float], width: int, height: float, split: int = 0
    ) -> float:
        """The largest size at which all the parts fit; failing that, at which each one does."""
        whole = (size for size in sizes if self.room_needed(theme, size, width, split) <= height)
        smaller = [sizes[-1] * 0.87**k for k in range(8)]
        each = (size for size in smaller if max(self.heights(theme, size, width)) <= height)
        return next(itertools.chain(whole, each), smaller[-1])

    def first_in_sight(self, count: int) -> int:
        """The earliest part that there is room for, once so many have been revealed."""
        heights = self.heights(self._theme, self._size, self.width())[:count]
        fitting = (first for first in range(len(heights)) if sum(heights[first:]) <= self.height())
        return next(fitting, max(0, len(heights) - 1))

    def lay_out(self, theme: Theme, size: float, count: int, skip: int = 0) -> int:
        """Set so many parts, less the first few, in the box as it is. Returns the height used."""
        self._theme, self._size = theme, size
        heights, placed, top = self.heights(theme, size, self.width()), [], 0
        for part, height in list(zip(self.parts, heights, strict=True))[
            max(skip, self.first_in_sight(count)) : count
        ]:
            placed.append((part, self._set(part, theme, size, self.width()), float(top)))
            top += height
        if [(id(text), top) for _, text, top in placed] != [(id(text), top) for _, text, top in self._placed]:
            self._placed = placed
            read_as(self, self.text)
            self.update()
        return top

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint each part where it was laid out."""
        with QPainter(self) as painter:
            self.render_to(painter, QPointF())

    def render_to(self, painter: QPainter, corner: QPointF) -> None:
        """Paint the parts on any device. An answer has a bar beside it."""
        em = self._size * self._theme.scale
        for part, text, top in self._placed:
            if part.is_answer:
                bar = QRectF(0, top + 0.1 * em, 0.2 * em, text.height - 0.1 * em)
                painter.fillRect(bar.translated(corner), self._theme.colour("good"))
            painter.setPen(self._theme.colour("ink"))
            text.draw(painter, corner + QPointF(round(_BAR * em) * part.is_answer, top))


class ScrollingText(QScrollArea):
    """A text at reading size, which scrolls if it must."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self.box = TextBox(session, name)
        self.most_height: int | None = None
        """If given, it is only as high as its text, up to this."""
        self._shown: tuple[Theme, float] = LIGHT, 15
        self.setWidget(self.box)
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # for a screen reader
        self.box.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_parts(self, parts: Sequence[TextPart], theme: Theme, size: float) -> None:
        """Show these parts. If they go on from those before, the newest comes into sight."""
        before, self._shown = self.box.parts, (theme, size)
        self.box.take(parts)
        heights = self._lay_out()
        if self.box.parts != before:
            grown = bool(before) and self.box.parts[: len(before)] == before
            bar = self.verticalScrollBar()
            QTimer.singleShot(
                0, self, partial(bar.setValue, sum(heights[:-1]) * grown)
            )  # once it is laid out

    def sizeHint(self) -> QSize:
        """Small: a layout gives it what there is to spare."""
        return QSize(100, 20)

    def _lay_out(self) -> list[int]:
        width = max(60, self.width() - 14)  # the scroll bar's room is kept, so that no line breaks anew
        heights = self.box.heights(*self._shown, width)
        self.box.resize(width, sum(heights))
        self.box.lay_out(*self._shown, len(heights))
        height = min(sum(heights), self.most_height or 0)
        self.setMinimumHeight(height)
        self.setMaximumHeight(height if self.most_height else 100_000)
        return heights

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        """Break the lines again for the new width."""
        self._lay_out()
        super().resizeEvent(event)
