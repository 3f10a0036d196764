"""A table whose cells are worked out only when they are on screen, so a million rows cost nothing."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QTableView,
)

from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.plots.plotter import text_size
from perceptron_gui.ui.theme import LIGHT, plain_tip
from perceptron_gui.ui.widgets.layout import named

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_NARROWEST, _WIDEST = 100, 300  # pixels


class Cells(QAbstractTableModel):
    """A table's model that stores no cells, and asks `text(row, column)` for each."""

    def __init__(self, text: Callable[[int, int], str]) -> None:
        super().__init__()
        self._text = text
        self.rows, self.headings = 0, list[str]()
        self.in_full: Callable[[int, int], str] | None = None
        """Gives a cell's text with no number rounded, for its tooltip and for editing."""
        self.put: Callable[[int, int, str], bool] | None = None
        """Takes what was typed into a cell."""
        self.editable = range(0)
        """The columns that can be typed into."""

    def reshape(self, rows: int, headings: Sequence[str]) -> None:
        """Rows come and go at the end, which keeps the scroll position and an open editor."""
        if list(headings) != self.headings:
            self.beginResetModel()
            self.rows, self.headings = rows, list(headings)
            self.endResetModel()
        elif rows > self.rows:
            self.beginInsertRows(ROOT, self.rows, rows - 1)
            self.rows = rows
            self.endInsertRows()
        elif rows < self.rows:
            self.beginRemoveRows(ROOT, rows, self.rows - 1)
            self.rows = rows
            self.endRemoveRows()

    def rowCount(self, parent: Index = ROOT) -> int:
        """The number of rows last given to `reshape`."""
        return self.rows

    def columnCount(self, parent: Index = ROOT) -> int:
        """The number of headings."""
        return len(self.headings)

    @guarded
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        """A column's heading. Rows have none."""
        across = orientation == Qt.Orientation.Horizontal and section < len(self.headings)
        return self.headings[section] if across and role == Qt.ItemDataRole.DisplayRole else None

    @guarded
    def data(self, index: Index, role: int = 0) -> Any:
        """A cell's text; or, for editing and for its tooltip, every digit of it."""
        if role == Qt.ItemDataRole.ToolTipRole and self.in_full:
            return plain_tip(self.in_full(index.row(), index.column()))
        text = self.in_full if self.in_full and role == Qt.ItemDataRole.EditRole else self._text
        return text(index.row(), index.column()) if role in _TEXT_ROLES else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        """Every cell can be selected. Those of some columns can be edited."""
        return _EDITABLE if index.column() in self.editable else _FIXED

    @guarded
    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        """Hand what was typed to `put`. Returns whether it was taken."""
        return self.put is not None and self.put(index.row(), index.column(), str(value))


_TEXT_ROLES = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.EditRole.value
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable


class TableView(QTableView):
    """A table of plain text that is selected by rows, with `Cells` as its model."""

    def __init__(
        self, name: str, tip: str, text: Callable[[int, int], str], spare: Sequence[int] = ()
    ) -> None:
        """`spare` lists the columns that a narrow table may leave out, the least needed first."""
        super().__init__(wordWrap=False, showGrid=False)
        self.colours: Callable[[int], tuple[QColor, QColor]] | None = None
        """Gives the colours of a row's text, and of that in its last cell."""
        self._spare, self._needed = spare, list[int]()
        self.setTabKeyNavigation(False)
        self.setMinimumHeight(76)
        named(self, name, tip)
        self.cells = Cells(text)
        self.cells.setParent(self)
        self.setModel(self.cells)
        self._text = text
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(24)
        self.horizontalHeader().setMinimumSectionSize(20)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def reshape(self, rows: int, headings: Sequence[str], same_cells: bool = False) -> None:
        """Show that many rows under these headings. Unless they are the same, the cells are read again."""
        afresh = list(headings) != self.cells.headings or rows < self.cells.rows
        self.cells.reshape(rows, headings)
        if afresh:
            self._needed = [self.fontMetrics().horizontalAdvance(each) + 8 for each in headings]
            self._share_width()
        if afresh or not same_cells:
            self.viewport().update()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own painting asks the model seven questions a cell, which in Python takes most of a frame."""
        height, font, palette = self.verticalHeader().defaultSectionSize(), LIGHT.font(), self.palette()
        spans = [
            (j, self.columnViewportPosition(j), self.columnWidth(j)) for j in range(len(self.cells.headings))
        ]
        spans = [(j, x, width) for j, x, width in spans if width and -width < x < self.width()]
        first, plain = self.rowAt(event.rect().top()), (palette.text().color(),) * 2
        last = min(self.cells.rows - 1, first + event.rect().height() // height + 1)
        with QPainter(self.viewport()) as painter:
            painter.setFont(font)
            for row in range(first, last + 1) if first >= 0 else ():
                top, colours = self.rowViewportPosition(row), self.colours(row) if self.colours else plain
                if self.selectionModel().isSelected(self.cells.createIndex(row, 0)):
                    painter.fillRect(0, top, self.width(), height, palette.highlight())
                painter.setPen(colours[0])
                for column, x, width in spans:
                    text = self._text(row, column)
                    if (needed := text_size(text, font)[0] + 10) > width:
                        self._widen(column, round(needed) + 1)
                        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width - 8)
                    if column == len(self.cells.headings) - 1:
                        painter.setPen(colours[1])
                    painter.drawText(x + 5, top + 17, text)
            if self.hasFocus():
                painter.setPen(plain[0])
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(0, 0, -1, -1))

    def _widen(self, column: int, width: int) -> None:
        """Widen a column for a cell that is being cut short. None narrows again, so they hold still."""
        if column < len(self._needed) and self._needed[column] < min(width, _WIDEST):
            self._needed[column] = min(width, _WIDEST)
            QTimer.singleShot(0, self, self._share_width)

    def _share_width(self) -> None:
        kept, room = dict(enumerate(self._needed)), self.width() - 14
        for column in self._spare:
            if sum(kept.values()) > room:
                kept.pop(column, None)
        if self._spare and kept and (excess := sum(kept.values()) - room) > 0:
            last = max(kept)  # so that its numbers end in an ellipsis, and not at the window's edge
            kept[last] = max(_NARROWEST, kept[last] - excess)
        extra = max(0, room - sum(kept.values())) // max(1, len(kept))
        for column in range(len(self._needed)):
            self.setColumnHidden(column, column not in kept)
            if column in kept:
                self.setColumnWidth(column, kept[column] + extra)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        """Share the new width among the columns, and keep the current row in sight."""
        super().resizeEvent(event)
        self._share_width()
        if self._spare:
            self.scrollTo(self.currentIndex().siblingAtColumn(0))
