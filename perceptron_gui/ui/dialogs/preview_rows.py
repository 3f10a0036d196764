"""The first rows of a table in the preview, under each column's number and role."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from perceptron_gui.files.tables import Proposal
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.widgets.layout import named
from perceptron_gui.ui.widgets.table_view import ROOT, Index

_TEXT, _COLOUR = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.ForegroundRole.value
_FONT = Qt.ItemDataRole.FontRole.value
_MOST_LETTERS = 200
_MOST_FITTED = 100  # columns
_NARROWEST, _WIDEST = 92, 260


class _RowsModel(QAbstractTableModel):
    def __init__(self, parent: QTableView, proposal: Proposal, faded: QColor) -> None:
        super().__init__(parent)
        self._faded, self._rows, self._header = faded, proposal.rows, proposal.reading.header
        table, label = proposal.table, proposal.reading.label
        roles = dict.fromkeys(proposal.features, "feature") | ({int(label): "label"} if label else {})
        width = len(table.columns) if table else max((len(row.cells) for row in self._rows), default=0)
        unused = "ignored" if proposal.reading.features is not None else ""
        self.headings = [f"{number}  {roles.get(number, unused)}" for number in range(1, width + 1)]
        self._used_rows = set(table.row_numbers[: len(self._rows)]) if table else None
        if self._used_rows and proposal.points:
            self._used_rows -= set(proposal.points.skipped[: len(self._rows)])
        self._used_columns = roles if unused else None
        self._bold = QFont()
        self._bold.setWeight(QFont.Weight.DemiBold)

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.headings)

    def text(self, row: int, column: int) -> str:
        """A cell as written, on one line."""
        return " ".join("".join(self._rows[row].cells[column : column + 1])[:_MOST_LETTERS].split())

    @guarded
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role != _TEXT:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.headings[section] if section < len(self.headings) else None
        return str(self._rows[section].number) if section < len(self._rows) else None

    @guarded
    def data(self, index: Index, role: int = 0) -> Any:
        if role == _TEXT:
            return self.text(index.row(), index.column())
        if role not in (_COLOUR, _FONT):
            return None
        number = self._rows[index.row()].number
        if role == _FONT:
            return self._bold if number == self._header else None
        row_used = self._used_rows is None or number in self._used_rows or number == self._header
        column_used = self._used_columns is None or index.column() + 1 in self._used_columns
        return None if row_used and column_used else self._faded


class PreviewRows(QTableView):
    """Rows as written, with their numbers in the file. What does not become part of a point is faded."""

    def __init__(self, faded: QColor) -> None:
        super().__init__(wordWrap=False)
        named(self, "First rows", "The start of the table. What is faded is not used")
        self._faded = faded
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(24)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def show_proposal(self, proposal: Proposal) -> None:
        """Show these rows in place of the last, and keep the scroll position."""
        bars = {bar: bar.value() for bar in (self.horizontalScrollBar(), self.verticalScrollBar())}
        old, model = self.model(), _RowsModel(self, proposal, self._faded)
        self.setModel(model)
        if old:
            old.deleteLater()
        # Qt's own fitting would ask the model about every cell, which takes too long in a wide table.
        header = [i for i, row in enumerate(proposal.rows) if row.number == proposal.reading.header]
        rows, metrics = [*header, *range(len(proposal.rows))[-2:]], self.fontMetrics()
        for j in range(min(len(model.headings), _MOST_FITTED)):
            longest = max((model.text(i, j) for i in rows), key=len, default="")
            self.setColumnWidth(
                j, min(max(metrics.horizontalAdvance(longest) * 6 // 5 + 12, _NARROWEST), _WIDEST)
            )
        self.updateGeometries()
        for bar, value in bars.items():
            bar.setValue(value)
