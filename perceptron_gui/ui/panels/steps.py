"""The arithmetic of the current step, and the table of all the steps so far."""

import functools
import operator
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView

from perceptron_gui.core.numbers.formatting import EVERY_DIGIT, Precision
from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.core.text.step_table import step_cells, step_headings
from perceptron_gui.core.text.steps import model_text
from perceptron_gui.core.training.run import Run
from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.scene import wording
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.layout import Surface, named, row, tool_button
from perceptron_gui.ui.widgets.prose import Prose
from perceptron_gui.ui.widgets.table_view import TableView

_MOST_ROWS = 100_000
_SHORT = Precision(whole=5, rounded=3, entries=4)
_SPARE = (1, 3, 5, 4, 2)  # the columns to leave out of a narrow table: epoch, x, weights before, y, point


class StepsPanel(Panel):
    """The Steps tab. A click on a row of its table moves the cursor to that step."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._run, self._seen, self._skipped = session.cursor.run, 0, 0
        self._shown: object = None
        self._theme: Theme | None = None
        self._row = functools.lru_cache(maxsize=256)(lambda number: _row(self._run, number, _SHORT))
        self.prose = Prose("Arithmetic").reachable()
        self.prose.spare_height = 90
        self.grid = TableView("Steps so far", "Click a step to go to it", self._text, _SPARE)
        self.grid.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.grid.cells.in_full = lambda row, column: _row(self._run, self._skipped + row + 1, EVERY_DIGIT)[
            0
        ][column]
        self.grid.clicked.connect(self._go)
        self.grid.activated.connect(self._go)
        self.code, self._code_row = Prose("Algorithm"), Surface("code")
        hide = tool_button("✕")
        named(hide, "Hide the algorithm", "View ▸ The algorithm brings it back")
        hide.clicked.connect(lambda: session.editor.look(session.view.showing("algorithm", False)))
        self._code_row.setLayout(layout := row(self.code, hide))
        layout.setContentsMargins(8, 4, 2, 4)
        layout.setStretchFactor(self.code, 1)
        layout.setAlignment(hide, Qt.AlignmentFlag.AlignTop)
        self.column.addWidget(self._code_row)
        self.column.addWidget(self.prose)
        self.column.addWidget(self.grid, 1)

    def _text(self, row: int, column: int) -> str:
        cells = self._row(self._skipped + row + 1)[0]
        return cells[column] if column < len(cells) else ""

    def _colours(self, theme: Theme, row: int) -> tuple[QColor, QColor]:
        """Steps that changed nothing are faint, and new weights stand out."""
        updated = self._row(self._skipped + row + 1)[1]
        return theme.colour("ink" if updated else "muted"), theme.colour("weight" if updated else "muted")

    def _go(self, index: QModelIndex) -> None:
        self.session.playback.stop()
        self.session.cursor.seek(self._skipped + index.row() + 1)

    def refresh(self, theme: Theme) -> None:
        """Write out the step at the cursor. Rows after it stay, so that one can click forwards again."""
        session, step = self.session, self.session.cursor.shown_frame.step
        self.prose.say([*wording.arithmetic(session), *wording.probe(session)], theme)
        self._code_row.setVisible(session.shows("algorithm"))
        self.code.say(list(wording.algorithm(session)), theme)
        if self._shown == (shown := (session.cursor.run, step, theme)):
            return
        run, before, self._shown = session.cursor.run, (self._skipped, self._theme), shown
        same_run = run is self._run or (step == self._seen and _same_up_to(step, run, self._run))
        if run is not self._run:
            self._run, self._seen = run, 0
        if not same_run:
            self._row.cache_clear()
        self._seen, self._theme = max(self._seen, step), theme
        if not self._skipped < step <= self._skipped + _MOST_ROWS:
            self._skipped = max(0, step - _MOST_ROWS // 2)
        self.grid.colours = partial(self._colours, theme)
        self.grid.reshape(
            min(_MOST_ROWS, self._seen - self._skipped),
            step_headings(model_text(session.frame, session.notation)),
            same_cells=same_run and before == (self._skipped, theme),
        )
        self.grid.selectRow(step - self._skipped - 1) if step else self.grid.clearSelection()


def _same_up_to(step: int, one: Run, other: Run) -> bool:
    """Whether two runs differ only in edits that were made at that step or later, as during a drag."""
    earlier = [[stage for stage in run.experiment.stages if stage.step < step] for run in (one, other)]
    alike = len(earlier[0]) == len(earlier[1]) and all(map(operator.is_, *earlier, strict=True))
    return alike and one.experiment.settings is other.experiment.settings


def _row(run: Run, number: int, precision: Precision) -> tuple[tuple[str, ...], bool]:
    """A step's cells, and whether it was an update."""
    frame = run.frame(number)
    if (step := frame.last_step) is None:
        return (), False
    return step_cells(
        step, model_text(frame, notation_of(run.experiment.settings).at(precision))
    ), step.updated
