"""The updates so far, as a table to click on."""

import functools

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView

from perceptron_gui.core.classifier import Style
from perceptron_gui.core.run import Run
from perceptron_gui.session.session import Session
from perceptron_gui.ui.controls import label
from perceptron_gui.ui.panels.grid import Grid
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.theme import Theme

_MOST_ROWS = 100_000


class HistoryPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._run, self._seen, self._skipped = session.run, 0, 0
        self._shown: object = None
        self._row = functools.lru_cache(maxsize=256)(_row)
        self.grid = Grid("Past updates", "Click an update to go back to it", self._text)
        self.grid.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.grid.horizontalHeader().setDefaultSectionSize(52)
        self.grid.clicked.connect(self._go)
        self.grid.activated.connect(self._go)
        self.column.addWidget(self.grid)
        self.column.addWidget(label("Click an update to go back to it.", "muted"))

    def _text(self, row: int, column: int) -> str:
        return self._row(self._run, self._skipped + row + 1)[column]

    def _go(self, index: QModelIndex) -> None:
        self.session.interrupted.emit()
        self.session.seek(self._run.step_of(self._skipped + index.row() + 1))

    def refresh(self, theme: Theme) -> None:
        """Rows after the cursor stay, so that one can click forwards again."""
        updates = self.session.frame.updates
        if self._shown == (shown := (self.session.run, updates)):
            return
        self._shown = shown
        if self.session.run is not self._run:
            self._run, self._seen = self.session.run, 0
            self._row.cache_clear()
        self._seen = max(self._seen, updates)
        if not self._skipped < updates <= self._skipped + _MOST_ROWS:
            self._skipped = max(0, updates - _MOST_ROWS // 2)
        self.grid.reshape(
            min(_MOST_ROWS, self._seen - self._skipped), ("No.", "Epoch", "Point", "Weights after")
        )
        self.grid.selectRow(updates - self._skipped - 1) if updates else self.grid.clearSelection()


def _row(run: Run, update: int) -> tuple[str, ...]:
    frame = run.frame(run.step_of(update))
    visit = frame.visit
    assert visit
    return (
        str(update),
        str(frame.epoch),
        visit.data.name(visit.row),
        Style(most=5).vector(visit.after.readout()[1]),
    )
