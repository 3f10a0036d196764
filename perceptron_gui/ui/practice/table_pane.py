"""Check my table: a table that was worked elsewhere, marked row by row."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QPlainTextEdit

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.formatting import counted
from perceptron_gui.core.teaching.following import Verdict
from perceptron_gui.core.teaching.marking import Marked, MarkedRow
from perceptron_gui.core.text.settings_text import conditions
from perceptron_gui.files.homework.answers import check_table
from perceptron_gui.session.practice.reply import Reply
from perceptron_gui.session.session import Session
from perceptron_gui.session.worker import Task
from perceptron_gui.ui.dialogs import choosing
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.practice.answering import ReplyCard
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.controls import Button
from perceptron_gui.ui.widgets.layout import named, row
from perceptron_gui.ui.widgets.prose import Paragraph, Prose
from perceptron_gui.ui.widgets.table_view import TableView

_QUIET_MS = 400  # it waits for a pause in the typing
_MARKS = {
    Verdict.RIGHT: ("✓ right", "good"),
    Verdict.FOLLOWS: ("follows on", "weight"),
    Verdict.WRONG: ("✕", "bad"),
}


class TablePane(Panel):
    """A box to paste into, the result in sentences, and the student's rows with a mark each."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._marked: Marked | None = None
        self._marking: Task | None = None
        self.chosen: MarkedRow | None = None
        """The row whose line is on the plot."""
        self.heading, self.card, self.detail = Prose("Question"), ReplyCard(), Prose("This row")
        names = ", ".join(
            session.notation.in_order(session.notation.weight_names(len(session.frame.weights)))
        )
        tip = (
            f"Paste or type your table: a worksheet's columns, or a line of weights ({names}) for each "
            "step or update"
        )
        self.box = QPlainTextEdit(placeholderText=tip, tabChangesFocus=True)
        named(self.box, "Your table", tip)
        self.box.setFixedHeight(104)
        self.box.setAcceptDrops(False)  # so that a dropped file reaches the window
        self.table = TableView("Marked table", "Click a row to see its line", self._cell, spare=(2,))
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.selectionModel().currentRowChanged.connect(self._choose)
        self.column.setContentsMargins(20, 16, 18, 6)
        self.column.addLayout(
            top := row(self.heading, Button("Open a file…", "CSV, text or a workbook", self._open))
        )
        top.setStretchFactor(self.heading, 1)
        for part in (self.box, self.error, self.card, self.table, self.detail):
            self.column.addWidget(part, int(part is self.table))
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._quiet.timeout.connect(lambda: self.mark(self.box.toPlainText()))
        self.box.textChanged.connect(self._quiet.start)

    def take_keys(self) -> None:
        """The box."""
        self.box.setFocus()

    def _open(self) -> None:
        if path := choosing.file_to_open(self, "Open your table", ["All files (*)"]):
            self.mark(path)

    def mark(self, source: Path | str) -> None:
        """Mark a file or some text, in place of the last."""

        def marking() -> Job[tuple[Marked | None, str]]:
            try:
                return (yield from check_table(self.session.cursor.run, source)), ""
            except InputError as error:
                return None, str(error) * bool(str(source).strip())

        if isinstance(source, Path):
            self.box.clear()
            self.box.setPlaceholderText(f"Marking {source.name}. Paste here to check another table.")
        self._quiet.stop()
        self.session.worker.cancel(self._marking)
        self._marking = self.session.worker.start(marking(), lambda found: self._take(*found), "Marking")

    def _take(self, marked: Marked | None, complaint: str) -> None:
        self._marked, self.chosen = marked, None
        self.error.say(complaint)
        self.table.reshape(0, [])
        if marked:
            self.table.reshape(len(marked.rows), [*marked.headings, "Mark"])
            wrong = (place for place, each in enumerate(marked.rows) if each.diagnosis)
            self.table.selectRow(next(wrong, len(marked.rows) - 1))
        self.session.notify()

    def _choose(self, index: QModelIndex) -> None:
        if self._marked and index.isValid():
            self.chosen = self._marked.rows[index.row()]
            self.session.cursor.seek(self.chosen.step)
            self.session.notify()

    def _cell(self, row: int, column: int) -> str:
        assert self._marked
        each = self._marked.rows[row]
        mark = f"{_MARKS[each.verdict][0]} {each.diagnosis.cause if each.diagnosis else ''}"
        return [*each.cells, mark.strip()][column] + " ✕" * (column == each.wrong_column)

    def _colours(self, theme: Theme, row: int) -> tuple[QColor, QColor]:
        assert self._marked
        verdict = self._marked.rows[row].verdict
        return theme.colour("bad" if verdict is Verdict.WRONG else "ink"), theme.colour(_MARKS[verdict][1])

    def refresh(self, theme: Theme) -> None:
        """Show the result, and the cause of the chosen row if it is not the first that is wrong."""
        marked, chosen = self._marked, self.chosen
        about = (
            f"{counted(len(self.session.data), 'point')}; "
            f"{conditions(self.session.frame, self.session.notation)}"
        )
        self.heading.say(
            [Paragraph("Check my table", 19, bold=True), Paragraph(about, 13, "muted", gap=3)], theme
        )
        reply = None
        if marked:
            headline, *rest = marked.summary
            reply = Reply(
                "wrong" if marked.first_wrong_step else "right",
                headline,
                "".join(f"\n{each}" for each in rest),
            )
        self.card.show_reply(reply, theme)
        later = marked and chosen and chosen.diagnosis and chosen.step != marked.first_wrong_step
        self.detail.say(
            [Paragraph(f"Step {chosen.step}: {chosen.diagnosis}", 14, "bad")] if later and chosen else [],
            theme,
        )
        self.table.colours = partial(self._colours, theme)
