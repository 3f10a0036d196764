"""Pinned runs, and other read-outs of the current one."""

from perceptron_gui.core import comparison
from perceptron_gui.session import edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui import wording
from perceptron_gui.ui.controls import Button, Choice, Field, label, row
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.picture import Picture
from perceptron_gui.ui.plots.prose import Paragraph, Prose
from perceptron_gui.ui.standings import standings
from perceptron_gui.ui.theme import Theme


class ComparePanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table, self.remarks, self.shares = Canvas("Pinned runs"), Prose("Remarks"), Prose("Accuracies")
        self.table.setToolTip("How each run ends")
        pin = Button("Pin this run", "Keep this run on show while you change the settings", self._pin)
        rates = Field(
            "Rates to compare",
            "Several values of η",
            lambda: "",
            lambda text: edits.compare_rates(session, text) if text.strip() else None,
            self.complaint,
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
        for part in (self.complaint, self.table, self.remarks, self._unpin, label("For noisy data", "muted")):
            self.column.addWidget(part)
        for name in ("pocket", "averaged", "best"):
            self.column.addWidget(self.toggle(name))
        self.column.addWidget(self.shares)
        self.column.addStretch()

    def _pin(self) -> None:
        self.complaint.attempt(lambda: edits.pin(self.session))

    def _pins(self) -> dict[int, str]:
        scene = self.session.scene
        return dict(enumerate(comparison.labels([scene.experiment.settings, *scene.pins])[1:]))

    def refresh(self, theme: Theme) -> None:
        session = self.session
        for part in (self.table, self._unpin):
            part.setVisible(bool(session.scene.pins))
        remarks = list(wording.coincidences(session))
        if session.scene.pins:
            table = standings(session)
            if self.table.picture.marks != [table] or self.table.theme != theme:
                self.table.setFixedHeight(table.height)
                self.table.show_picture(Picture(marks=[table]), theme)
                self.table.setAccessibleDescription(
                    "; ".join(f"{each.name}: {', '.join(each.figures)}" for each in table.rows)
                )
        if session.scene.experiment.settings in session.scene.pins:
            remarks.append(Paragraph("Now change η, the start, the order or the tie rule.", 13, "muted"))
        self.remarks.say(remarks, theme)
        self.shares.say(list(wording.readouts(session)), theme)
        super().refresh(theme)
