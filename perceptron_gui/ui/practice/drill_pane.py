"""The pane that asks for one step at a time, above the table of the steps so far."""

import functools
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QFormLayout, QWidget

from perceptron_gui.core.numbers.formatting import EVERY_DIGIT, Precision
from perceptron_gui.core.teaching.problem import stated_rule
from perceptron_gui.core.teaching.rounding import fewest_places
from perceptron_gui.core.text.step_table import step_cells, step_headings
from perceptron_gui.core.text.steps import model_text, step_parts
from perceptron_gui.session.practice.drill import Drill
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.practice.answering import Numbers
from perceptron_gui.ui.practice.pane import QuestionPane
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.controls import Button
from perceptron_gui.ui.widgets.layout import label, row, set_role
from perceptron_gui.ui.widgets.prose import Paragraph, Prose
from perceptron_gui.ui.widgets.table_view import TableView

_SPARE = (1, 3, 4, 5)  # the columns to leave out of a narrow table: epoch, x, y and the weights before
_KNOWN = 6  # the columns up to the weights before


class DrillPane(QuestionPane):
    """The point, and fields for the score, the decision and the weights. Only one is open at a time."""

    def __init__(self, session: Session, next_problem: Callable[[], object]) -> None:
        super().__init__(session)
        self.drill = drill = Drill(session)
        self._next_problem, self._shown = next_problem, object()
        exact = session.frame.rule.exact  # its answers need every digit, so they are all shown
        self._notation = session.notation.at(EVERY_DIGIT if exact else Precision(whole=4))
        self.point = Prose("Point").reachable()
        self._score, self._weights = (
            Numbers(["Score"], self.submit, False),
            Numbers(drill.question.weight_names, self.submit),
        )
        self._choices = {
            said: Button(f"{name} ({name[0]})", f"Press {name[0]}", partial(self._decide, said))
            for said, name in ((True, "Yes"), (False, "No"))
        }
        self._decision = QWidget()
        self._decision.setLayout(layout := row(*self._choices.values(), None))
        layout.setContentsMargins(0, 0, 0, 0)
        self._rows = {"score": self._score, "decision": self._decision, "weights": self._weights}
        form = QFormLayout(horizontalSpacing=14, verticalSpacing=6)
        form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        titles = "Point", "Score", drill.question.decision_label, "\nNew weights"
        for title, widget in zip(titles, (self.point, *self._rows.values()), strict=True):
            form.addRow(label(title, "symbol"), widget)
        form.addRow("", row(self.check, self.help, None))
        form.setRowVisible(self._decision, drill.question.asks_decision)
        self.table = TableView("Steps so far", "The steps that you have worked", self._cell, _SPARE)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self._cells = functools.lru_cache(maxsize=64)(self._row)
        self.column.addLayout(form)
        for part in (self.card, self.error, self.table):
            self.column.addWidget(part, int(part is self.table))

    def _row(self, number: int) -> tuple[str, ...]:
        frame = self.session.cursor.run.frame(number)
        assert frame.last_step
        return step_cells(frame.last_step, model_text(frame, self._notation))

    def _cell(self, row: int, column: int) -> str:
        """Of the step that is being asked for, only what has been answered."""
        cells, asked = self._cells(row + 1), self.drill.asked
        known = len(cells) if row < self.drill.steps_done else _KNOWN + (asked != "score")
        decided = asked == "weights" and column < len(cells) - 1 and cells[-2] in ("yes", "no")
        return cells[column] if column < known or decided else "?"

    def submit(self) -> None:
        """Have the open field judged. After the last step, begin another problem."""
        if (asked := self.drill.asked) is None:
            self._next_problem()
        elif asked == "decision":
            self.error.say("Press Y for yes, or N for no.")
        else:
            self.attempt(
                lambda: self.drill.answer(self._score.texts[0] if asked == "score" else self._weights.texts)
            )

    def _decide(self, updates: bool) -> None:
        self.attempt(lambda: self.drill.answer(updates))

    def show_me(self) -> None:
        """Fill in the open field."""
        self.attempt(self.drill.show_me)

    def take_keys(self) -> None:
        """After a wrong answer, the first wrong number is selected."""
        asked, reply = self.drill.asked, self.drill.reply
        wrong = reply is not None and reply.kind == "wrong"
        if asked in ("score", "weights"):
            marks = (reply.each_right or (False,)) if reply and wrong else ()
            (self._score if asked == "score" else self._weights).mark(marks)
        else:
            self.setFocus()

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Y and N answer the decision."""
        if self.drill.asked == "decision" and event.key() in (Qt.Key.Key_Y, Qt.Key.Key_N):
            self._decide(event.key() == Qt.Key.Key_Y)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submit()
        else:
            super().keyPressEvent(event)

    def _open_fields(self) -> None:
        """Those that have been answered show their right answers."""
        drill = self.drill
        score, updates, weights = drill.question.solution
        passed = [*self._rows, None].index(drill.asked)
        self._score.fill([score] * (passed > 0), "good" * (passed > 0))
        self._weights.fill(weights * (passed > 2), "good" * (passed > 2))
        for said, button in self._choices.items():
            set_role(button, "good" * (passed > 1 and said == updates))
        self.setFocus()  # or a field that closes would pass the keyboard to anything
        for name, widget in self._rows.items():
            widget.setEnabled(name == drill.asked)
        self.check.setText("Check" if drill.asked else "Another problem")
        self.help.setVisible(drill.asked is not None)

    def refresh(self, theme: Theme) -> None:
        """Show the step that is being asked for, the reply, and the table."""
        session, drill, notation = self.session, self.drill, self._notation
        number, run = drill.question.step.number, session.cursor.run
        if self._shown != (shown := (number, drill.asked)):
            self._shown = shown
            self._open_fields()
        title = f"Your turn: step {number:,}" if drill.asked else "Finished"
        rule = [
            Paragraph(sentence, 13, "muted", gap=1)
            for sentence in stated_rule(run.frame(0), notation.at(EVERY_DIGIT))
        ]
        if not (start := run.frame(0)).rule.exact:
            rule.append(
                Paragraph(
                    f"Work to {fewest_places(start.eta) + 1} decimal places or more.", 13, "muted", gap=1
                )
            )
        self.heading.say([Paragraph(title, 19, bold=True), *rule], theme)
        lines = step_parts(run.frame(number), notation)[0].lines
        self.point.say([Paragraph(line, 18, maths=True, gap=0) for line in lines], theme)
        self.card.show_reply(drill.reply, theme)
        self.table.reshape(number, step_headings(model_text(session.frame, notation)))
        self.table.selectRow(number - 1)
