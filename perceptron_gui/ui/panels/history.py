"""The updates so far, as a table to click on."""

import functools
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView

from perceptron_gui.core.numbers.formatting import EVERY_DIGIT, Precision
from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.core.text.steps import model_text
from perceptron_gui.core.training.run import Run
from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.controls import label
from perceptron_gui.ui.widgets.table_view import TableView

_MOST_ROWS = 100_000
_SHORT = Precision(entries=5)


class HistoryPanel(Panel):
    """The Updates tab: a row for each update so far. A click on one moves the cursor to it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._run, self._seen, self._skipped = session.cursor.run, 0, 0
        self._shown: object = None
        self._row = functools.lru_cache(maxsize=256)(_row)
        self.grid = TableView("Past updates", "Click an update to go back to it", self._text)
        self.grid.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.grid.horizontalHeader().setDefaultSectionSize(52)
        self.grid.cells.in_full = partial(self._text, precision=EVERY_DIGIT)
        self.grid.clicked.connect(self._go)
        self.grid.activated.connect(self._go)
        self.column.addWidget(self.grid)
        self.column.addWidget(label("Click an update to go back to it.", "muted"))

    def _text(self, row: int, column: int, precision: Precision = _SHORT) -> str:
        return self._row(self._run, self._skipped + row + 1, precision)[column]

    def _go(self, index: QModelIndex) -> None:
        self.session.playback.stop()
        self.session.cursor.seek(self._run.step_of(self._skipped + index.row() + 1))

    def refresh(self, theme: Theme) -> None:
        """Rows after the cursor stay, so that one can click forwards again."""
        updates = self.session.frame.updates
        if self._shown == (shown := (self.session.cursor.run, updates)):
            return
        self._shown = shown
        if self.session.cursor.run is not self._run:
            self._run, self._seen = self.session.cursor.run, 0
            self._row.cache_clear()
        self._seen = max(self._seen, updates)
        if not self._skipped < updates <= self._skipped + _MOST_ROWS:
            self._skipped = max(0, updates - _MOST_ROWS // 2)
        self.grid.reshape(
            min(_MOST_ROWS, self._seen - self._skipped), ("No.", "Epoch", "Point", "Weights after")
        )
        self.grid.selectRow(updates - self._skipped - 1) if updates else self.grid.clearSelection()


def _row(run: Run, update: int, precision: Precision) -> tuple[str, ...]:
    frame, notation = run.frame(run.step_of(update)), notation_of(run.experiment.settings).at(precision)
    step = frame.last_step
    assert step
    point = "all" if step.batch else step.data.name(step.row)
    return (
        str(update),
        str(notation.epoch(step.epoch)),
        point,
        str(model_text(frame, notation).readout(step.after)),
    )
