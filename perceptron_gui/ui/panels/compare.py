"""Pinned runs, and other read-outs of the current one."""

from perceptron_gui.core.text.settings_text import run_names
from perceptron_gui.session import edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.picture import Picture
from perceptron_gui.ui.scene import wording
from perceptron_gui.ui.scene.run_table import run_table
from perceptron_gui.ui.theme import Theme, plain_tip
from perceptron_gui.ui.widgets.controls import Button, Choice, Field
from perceptron_gui.ui.widgets.layout import label, row
from perceptron_gui.ui.widgets.prose import Paragraph, Prose


class ComparePanel(Panel):
    """The Compare tab: the pinned runs, and ticks for the pocket, the average and the best line."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table, self.remarks, self.shares = Canvas("Pinned runs"), Prose("Remarks"), Prose("Accuracies")
        pin = Button("Pin this run", "Keep this run on show while you change the settings", self._pin)
        rates = Field(
            "Rates to compare",
            session.notation.fill("Several values of {rate}"),
            lambda: "",
            lambda text: edits.compare_rates(session, text) if text.strip() else None,
            self.error,
        )
        rates.setPlaceholderText("or rates: 1, 0.4, 0.1")
        self._unpin = self.keep(
            Choice(
                "Unpin",
                "Remove a pinned run",
                self._pins,
                lambda: None,
                lambda index: edits.unpin(session, index),
            )
        )
        self._unpin.setPlaceholderText("Unpin…")
        self.column.addLayout(row(pin, self.keep(rates)))
        self._heading = label("How each run ends", "heading")
        for part in (
            self.error,
            self._heading,
            self.table,
            self.remarks,
            self._unpin,
            label("For noisy data", "muted"),
        ):
            self.column.addWidget(part)
        for name in ("pocket", "averaged", "best"):
            self.column.addWidget(self.toggle(name))
        self.column.addWidget(self.shares)
        self.column.addStretch()

    def _pin(self) -> None:
        self.error.attempt(lambda: edits.pin(self.session))

    def _pins(self) -> dict[int, str]:
        scene = self.session.scene
        return dict(enumerate(run_names([scene.experiment.settings, *scene.pins], self.session.notation)[1:]))

    def refresh(self, theme: Theme) -> None:
        """Show how each run ends, which runs share a line, and the accuracies."""
        session = self.session
        for part in (self._heading, self.table, self._unpin):
            part.setVisible(bool(session.scene.pins))
        remarks = list(wording.coincidences(session))
        if session.scene.pins:
            table = run_table(session)
            if self.table.picture.marks != [table] or self.table.theme != theme:
                self.table.setFixedHeight(table.height)
                self.table.show_picture(Picture(marks=[table]), theme)
                endings = "; ".join(f"{each.name}: {each.weights_in_full}" for each in table.rows)
                self.table.setToolTip(plain_tip(endings))
                self.table.setAccessibleDescription(
                    "; ".join(f"{each.name}: {', '.join(each.figures)}" for each in table.rows)
                )
        if session.scene.experiment.settings in session.scene.pins:
            remarks.append(
                Paragraph(
                    session.notation.fill("Now change {rate}, the start, the order or the rule."), 13, "muted"
                )
            )
        self.remarks.say(remarks, theme)
        self.shares.say(list(wording.readouts(session)), theme)
        super().refresh(theme)
