"""A table whose cells are worked out only when they are on screen, so a million rows cost nothing."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.plots.plotter import text_size
from perceptron_gui.ui.theme import LIGHT, plain_tip
from perceptron_gui.ui.widgets.controls import named

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_WIDEST = 300  # pixels


class Cells(QAbstractTableModel):
    """A table's model that stores no cells, and asks `text(row, column)` for each."""

    def __init__(self, text: Callable[[int, int], str]) -> None:
        super().__init__()
        self._text = text
        self.rows, self.headings = 0, list[str]()
        self.in_full: Callable[[int, int], str] | None = None
        """Gives a cell's tooltip, with no number rounded."""
        self.put: Callable[[int, int, str], bool] | None = None
        """Takes what was typed into a cell after the first column. None makes the table read-only."""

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
        """A cell's text, to show or to edit; or its tooltip, with every digit."""
        if role == Qt.ItemDataRole.ToolTipRole and self.in_full:
            return plain_tip(self.in_full(index.row(), index.column()))
        return self._text(index.row(), index.column()) if role in _TEXT_ROLES else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        """Every cell can be selected. With a `put`, those after the first column can be edited."""
        return _EDITABLE if self.put and index.column() else _FIXED

    @guarded
    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        """Hand what was typed to `put`. Returns whether it was taken."""
        return self.put is not None and self.put(index.row(), index.column(), str(value))


_TEXT_ROLES = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.EditRole.value
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable


class _Plain(QStyledItemDelegate):
    """Qt's own delegate asks the model seven questions a cell, which in Python takes most of a frame."""

    def __init__(self, grid: "TableView", text: Callable[[int, int], str]) -> None:
        super().__init__(grid)
        self._grid, self._text, self._font = grid, text, LIGHT.font()
        self.drawn: dict[tuple[int, int], str] = {}

    @guarded
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, state, palette = option.rect, option.state, option.palette
        if state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, palette.highlight())
        cell, colour = (index.row(), index.column()), self._grid.colour
        painter.setPen(colour(*cell) if colour else palette.text().color())
        if state & QStyle.StateFlag.State_HasFocus:
            painter.drawRect(rect.adjusted(0, 0, -1, -1))
        text = self.drawn[cell] = self._text(*cell)
        if (width := text_size(text, self._font)[0] + 10) > rect.width():
            self._grid.needs(cell[1], round(width) + 1)
            text = option.fontMetrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width() - 8)
        painter.drawText(rect.adjusted(5, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)


class TableView(QTableView):
    """A table of plain text that is selected by rows, with `Cells` as its model."""

    def __init__(
        self, name: str, tip: str, text: Callable[[int, int], str], spare: Sequence[int] = ()
    ) -> None:
        """`spare` lists the columns that a narrow table may leave out, the least needed first."""
        super().__init__(wordWrap=False, showGrid=False)
        self.colour: Callable[[int, int], QColor] | None = None
        """Gives the colour of a cell's text."""
        self._spare, self._needed = spare, list[int]()
        self.setTabKeyNavigation(False)
        self.setMinimumHeight(76)
        named(self, name, tip)
        self.cells = Cells(text)
        self.cells.setParent(self)
        self.setModel(self.cells)
        self._text, self._plain = text, _Plain(self, text)
        self.setItemDelegate(self._plain)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(24)
        self.horizontalHeader().setMinimumSectionSize(20)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def reshape(self, rows: int, headings: Sequence[str]) -> None:
        """Only the cells whose text has changed are painted again."""
        afresh = list(headings) != self.cells.headings or rows < self.cells.rows
        self.cells.reshape(rows, headings)
        if afresh:
            self._needed = [self.fontMetrics().horizontalAdvance(each) + 8 for each in headings]
            self._share_width()
        top, seen = self.rowAt(0), self.viewport().height() // self.verticalHeader().defaultSectionSize() + 2
        drawn = self._plain.drawn
        for row, column in list(drawn):
            if not (top <= row < min(rows, top + seen) and column < len(headings)):
                del drawn[row, column]
            elif drawn[row, column] != self._text(row, column):
                self.update(self.cells.index(row, column))

    def needs(self, column: int, width: int) -> None:
        """Widen a column for a cell that is being cut short. None narrows again, so they hold still."""
        if column < len(self._needed) and self._needed[column] < min(width, _WIDEST):
            self._needed[column] = min(width, _WIDEST)
            QTimer.singleShot(0, self, self._share_width)

    def _share_width(self) -> None:
        kept, room = dict(enumerate(self._needed)), self.width() - 14
        for column in self._spare:
            if sum(kept.values()) > room:
                kept.pop(column, None)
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
