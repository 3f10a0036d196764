"""The first rows of a table that needs a decision: which label, which features, which classes."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QWidget

from perceptron_gui.core.notation import counted
from perceptron_gui.files.tables import Choice, Table
from perceptron_gui.ui.dialogs.form import Form
from perceptron_gui.ui.panels.grid import Grid


class Preview(Form):
    def __init__(self, parent: QWidget, name: str, table: Table, then: Callable[[Choice], object]) -> None:
        super().__init__(parent, f"{name}: {counted(table.rows, 'row')}", "Open", table.question or "")
        self.resize(760, 580)
        self._table, self._classes = table, list[str]()
        rows = table.preview
        grid = Grid(
            "First rows",
            "The start of the table, as written",
            lambda i, j: rows[i][j] if j < len(rows[i]) else "",
        )
        grid.horizontalHeader().setDefaultSectionSize(110)
        grid.reshape(len(rows), table.names)
        self.column.insertWidget(1, grid, 1)
        self.label, self.plus, self.minus = QComboBox(), QComboBox(), QComboBox()
        self.features = QListWidget()
        self.features.setMaximumHeight(130)
        self.add("Label", "The column that holds the classes", self.label)
        self.add("Class +1", "The class to call +1", self.plus)
        self.add("Class −1", "The class to call −1", self.minus)
        self.add("Features", "The columns of numbers to learn from", self.features)
        self.label.addItems(table.names)
        self.label.setCurrentIndex(table.suggest().label)
        self.label.currentIndexChanged.connect(self._suggest)
        self._suggest(self.label.currentIndex())
        self._submit = lambda: then(self._choice())

    def _suggest(self, column: int) -> None:
        table, choice = self._table, self._table.suggest(column)
        self._classes = list(dict.fromkeys([*table.classes(column), choice.positive]))
        for box, names in ((self.plus, self._classes), (self.minus, [*self._classes, "all the others"])):
            box.clear()
            box.addItems(names)
        self.plus.setCurrentIndex(self._classes.index(choice.positive))
        self.minus.setCurrentIndex([*self._classes, None].index(choice.negative))
        self.features.clear()
        for j, name in enumerate(table.names):
            item = QListWidgetItem(name if table.numeric[j] else f"{name}  (not all numbers)", self.features)
            item.setCheckState(Qt.CheckState.Checked if j in choice.features else Qt.CheckState.Unchecked)
            item.setHidden(j == column)

    def _choice(self) -> Choice:
        ticked = [
            j + 1
            for j in range(self.features.count())
            if self.features.item(j).checkState() == Qt.CheckState.Checked
        ]
        minus = [*self._classes, None][self.minus.currentIndex()]
        return self._table.choose(
            self.label.currentIndex() + 1, ticked, self._classes[self.plus.currentIndex()], minus
        )
