"""Text and ruled tables on the A4 pages of a PDF file. Lengths are in 96ths of an inch."""

import functools
from collections.abc import Sequence
from types import TracebackType
from typing import Self

from PySide6.QtCore import QBuffer, QIODevice, QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPageSize, QPainter, QPdfWriter, QPen

from perceptron_gui.core.errors import InputError

AREA = QRectF(48, 40, 698, 1040)
"""The part of the page that is printed on."""
INK, MUTED, FAINT, SHADE = (QColor(name) for name in ("#000000", "#555555", "#b8b8b8", "#eeeeee"))
_PADDING = 5
_WRAPPED = Qt.TextFlag.TextWordWrap.value


@functools.cache
def _font(size: int) -> tuple[QFont, QFontMetricsF]:
    """There is no bold, since each further typeface costs a file as much time as all its drawing."""
    font = QFont()
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # so that widths hold at any zoom
    return font, QFontMetricsF(font)


@functools.lru_cache(maxsize=4096)
def text_width(text: str, size: int) -> float:
    """The width of one line."""
    return _font(size)[1].horizontalAdvance(text)


def text_height(text: str, width: float, size: int) -> float:
    """The height of a paragraph that is wrapped to a width."""
    return _font(size)[1].boundingRect(QRectF(0, 0, width, 1e4), _WRAPPED, text).height()


def column_widths(headings: Sequence[str], rows: Sequence[Sequence[str]], size: int) -> list[float]:
    """The least width of each column of a table."""
    return [
        2 * _PADDING + max(text_width(cell, size) for cell in cells)
        for cells in zip(headings, *rows, strict=True)
    ]


class Pages:
    """A PDF file that is drawn in memory, inside a `with` block. All text is drawn as it stands."""

    def __init__(self, title: str) -> None:
        self._buffer = QBuffer()
        self._buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        self._writer = QPdfWriter(self._buffer)
        self._writer.setResolution(96)
        self._writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        self._writer.setPageMargins(QMarginsF())
        self._writer.setTitle(title)
        self.painter = QPainter()

    def __enter__(self) -> Self:
        if not self.painter.begin(self._writer):
            raise InputError("The PDF could not be drawn.")
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self.painter.end()

    @property
    def content(self) -> bytes:
        """The file, once the `with` block has ended."""
        return bytes(self._buffer.data().data())

    def turn(self) -> None:
        """Begin a new page."""
        self._writer.newPage()

    def _use(self, size: int, colour: QColor) -> None:
        self.painter.setFont(_font(size)[0])
        self.painter.setPen(colour)

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: int,
        colour: QColor = INK,
        width: float = 1e4,
    ) -> None:
        """One line, from its left end and its middle height. It is cut short if it passes the width."""
        self._use(size, colour)
        if text_width(text, size) > width:
            text = _font(size)[1].elidedText(text, Qt.TextElideMode.ElideRight, width)
        self.painter.drawText(QPointF(x, y + 0.36 * size), text)

    def paragraph(self, x: float, y: float, width: float, text: str, size: int) -> float:
        """Wrapped text, from its top left corner. Returns where it ends."""
        self._use(size, INK)
        height = text_height(text, width, size)
        self.painter.drawText(QRectF(x, y, width, height + size), _WRAPPED, text)
        return y + height

    def lines(self, lines: Sequence[QLineF], colour: QColor, width: float) -> None:
        """Straight lines."""
        self.painter.setPen(QPen(colour, width))
        self.painter.drawLines(lines)

    def table(
        self,
        corner: QPointF,
        headings: Sequence[str],
        rows: Sequence[Sequence[str]],
        widths: Sequence[float],
        row_height: float,
        size: int,
    ) -> float:
        """A ruled table with its cells centred. Returns where it ends."""
        edges = [corner.x() + sum(widths[:j]) for j in range(len(widths) + 1)]
        levels = [corner.y() + k * row_height for k in range(len(rows) + 2)]
        self.painter.fillRect(QRectF(edges[0], levels[0], sum(widths), row_height), SHADE)
        self.lines([QLineF(edges[0], y, edges[-1], y) for y in levels], FAINT, 0.7)
        self.lines([QLineF(x, levels[0], x, levels[-1]) for x in edges], FAINT, 0.7)
        self._use(size, INK)
        for top, cells in zip(levels, [headings, *rows], strict=False):
            base = top + row_height / 2 + 0.36 * size
            for left, width, cell in zip(edges, widths, cells, strict=False):
                if cell:
                    self.painter.drawText(QPointF(left + (width - text_width(cell, size)) / 2, base), cell)
        return levels[-1]
