"""The points as an editable table. Their order here is the order of visits."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QObject, Qt
from PySide6.QtGui import QMouseEvent

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.numbers.exact import as_decimal
from perceptron_gui.core.numbers.formatting import (
    EVERY_DIGIT,
    ON_SCREEN,
    Precision,
    bracket,
    counted,
    in_full,
)
from perceptron_gui.core.numbers.parsing import parse_number, parse_numbers
from perceptron_gui.core.text.kernel_text import count_symbol
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.session import analyses, edits
from perceptron_gui.session.selection import NO_ROWS
from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.controls import Button, ErrorLabel, Field
from perceptron_gui.ui.widgets.layout import label, row
from perceptron_gui.ui.widgets.table_view import TableView

_SHORT = Precision(whole=5, rounded=3)
_MOST_RANGES = 300  # of selected rows that are shown as such


def _label(value: float, notation: Notation) -> int:
    if value not in (-1, 0, 1):
        raise InputError(notation.fill("A label is {plus} or {minus}, not {value}.", value=in_full(value)))
    return 1 if value > 0 else -1


def probe_field(session: Session, error: ErrorLabel) -> Field:
    """A field for typing the probe's coordinates."""

    def put(text: str) -> None:
        point, needed = parse_numbers(text, "Each coordinate"), session.data.dimension
        if point and len(point) != needed:
            raise InputError(f"The probe needs {counted(needed, 'number')}, not {len(point)}.")
        session.editor.look(session.view.but(probe=point or None))
        if point:
            edits.bring_into_view(session, [point])

    tip = "Type a point to classify it without training on it. Clear the field to remove it."
    field = Field("Probe", tip, lambda: ", ".join(map(in_full, session.view.probe or ())), put, error)
    field.setPlaceholderText("a point to classify")
    return field


class PointsPanel(Panel):
    """The Points tab: a table in which points are added, changed, reordered, flipped and deleted."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._data, self._selection, self._following = session.data, NO_ROWS, False
        self._grabbed: object = None
        self.grid = TableView(
            "Points",
            "Double-click a cell to change it. Drag a point's name to reorder. A distance is signed "
            "like the score.",
            self._text,
        )
        self._classifier, self._counts = session.frame.classifier, analyses.update_counts(session)
        self.grid.cells.in_full = partial(self._text, precision=EVERY_DIGIT)
        self.grid.cells.put = lambda *cell: self.error.attempt(lambda: self._put(*cell))
        self.grid.selectionModel().selectionChanged.connect(self._selected)
        self.grid.viewport().installEventFilter(self)
        entry = Field(
            "Add a point",
            "Its features and then its label; Enter adds it",
            lambda: "",
            self._add,
            self.error,
        )
        self._entry, entry.keeps_keys = entry, True
        probe = probe_field(session, self.error)
        self._buttons = [
            Button("Up", "Visit the selected points earlier", lambda: self._shift(-1)),
            Button("Down", "Visit the selected points later", lambda: self._shift(1)),
            Button(
                "Flip",
                "Give the selected points the other label",
                lambda: edits.flip_points(session, session.selection.rows),
            ),
            Button(
                "Delete",
                "Delete the selected points",
                lambda: edits.delete_points(session, session.selection.rows),
            ),
        ]
        self.column.addLayout(row(label("Add"), self.keep(entry), label(" Probe"), self.keep(probe)))
        self.column.addWidget(self.error)
        self.column.addWidget(self.grid)
        self.column.addLayout(row(*self._buttons, spacing=4))

    def _text(self, row: int, column: int, precision: Precision = _SHORT) -> str:
        data = self._data
        if row >= len(data) or column > data.dimension + 4:
            return ""
        if column == 0:
            return data.name(row)
        if column <= data.dimension:
            return str(
                (precision if precision is EVERY_DIGIT else ON_SCREEN).number(
                    as_decimal(data.X[row, column - 1])
                )
            )
        return self._result(row, column - data.dimension, precision)

    def _result(self, row: int, which: int, precision: Precision) -> str:
        """The label, the score, the signed distance from a flat boundary, or the updates so far."""
        classifier = self._classifier
        if which == 1:
            return self.session.notation.label(self._data.y[row])
        if which == 4:
            return "…" if self._counts is None else f"{self._counts[row]:,}"
        score, length = classifier.score(self._data.X[row]), math.hypot(*classifier.weights[1:])
        if which == 2:
            return str(precision.number(score))
        return str(precision.number(float(score) / length)) if classifier.line and length > 1e-290 else "–"

    def _put(self, row: int, column: int, text: str) -> None:
        data, value, rows = self.session.data, parse_number(text, "A cell"), np.array([row])
        if column <= data.dimension:
            point = data.X[rows]
            point[0, column - 1] = value
            edits.move_points(self.session, rows, point)
            edits.bring_into_view(self.session, point)
        elif _label(value, self.session.notation) != data.y[row]:
            edits.flip_points(self.session, rows)

    def _add(self, text: str) -> None:
        values, count = parse_numbers(text), self.session.data.dimension
        if values and len(values) != count + 1:
            raise InputError(
                self.session.notation.fill(
                    "Type {features} and then the label, {plus} or {minus}.",
                    features=counted(count, "feature"),
                )
            )
        if values:
            edits.add_points(self.session, [values[:-1]], [_label(values[-1], self.session.notation)])
            edits.bring_into_view(self.session, [values[:-1]])

    def _shift(self, by: int) -> None:
        if len(rows := self.session.selection.rows):
            edits.reorder_points(self.session, rows, max(0, rows.min() - 1) if by < 0 else rows.max() + 2)

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Dragging a row by its name moves it."""
        if isinstance(event, QMouseEvent):
            index = self.grid.indexAt(event.position().toPoint())
            if event.type() == QEvent.Type.MouseButtonPress:
                plain = event.modifiers() == Qt.KeyboardModifier.NoModifier
                self._grabbed = object() if index.column() == 0 and plain else None
            elif event.type() == QEvent.Type.MouseMove and self._grabbed and event.buttons():
                if index.isValid() and len(rows := self.session.selection.rows) == 1:
                    edits.reorder_points(
                        self.session, rows, index.row() + (index.row() > rows[0]), self._grabbed
                    )
                return True
        return False

    def _selected(self) -> None:
        if not self._following:
            chosen = self.grid.selectionModel().selection()
            spans = [np.arange(chosen.at(k).top(), chosen.at(k).bottom() + 1) for k in range(chosen.count())]
            self._selection = np.unique(np.concatenate([NO_ROWS, *spans]))
            self.session.selection.select(self._selection)

    def refresh(self, theme: Theme) -> None:
        """Show the points on screen, and select the rows that the session has selected."""
        session, cells = self.session, self.grid.cells
        self._following = True
        classifier, counts = session.cursor.shown_frame.classifier, analyses.update_counts(session)
        if classifier is not self._classifier or counts is not self._counts:
            self._classifier, self._counts = classifier, counts
            self.grid.viewport().update()
        if session.data is not self._data or not cells.headings:
            self._data = session.data
            self.error.say("")
            self._entry.setPlaceholderText(
                bracket([*session.notation.plain_features(self._data.dimension), "label"], 4)[1:-1]
            )
            results = "Label", "Score", "Signed distance", f"Updates {count_symbol(session.notation)}"
            cells.editable = range(1, self._data.dimension + 2)
            self.grid.reshape(len(self._data), ("Point", *session.notation.features(self._data), *results))
        if session.selection.rows is not self._selection:
            self._selection, selection = session.selection.rows, QItemSelection()
            breaks = np.flatnonzero(np.diff(self._selection) != 1)[:_MOST_RANGES] + 1
            for span in np.split(self._selection, breaks)[:_MOST_RANGES] if len(self._selection) else ():
                selection.select(
                    cells.index(int(span[0]), 0), cells.index(int(span[-1]), len(cells.headings) - 1)
                )
            self.grid.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            if len(self._selection):
                self.grid.scrollTo(cells.index(int(self._selection[0]), 0))
        self._following = False
        for button in self._buttons:
            button.setEnabled(len(self._selection) > 0)
        super().refresh(theme)
