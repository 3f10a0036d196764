"""The controls for answering a student's "what if" in place."""

from collections.abc import Callable
from functools import partial

from perceptron_gui.session import scene_edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.panels.points import probe_field
from perceptron_gui.ui.panels.settings import SettingsForm
from perceptron_gui.ui.panels.setup import Setup
from perceptron_gui.ui.slides.layouts import layout_titles
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.controls import Button, Choice
from perceptron_gui.ui.widgets.layout import row


class WhatIf(Panel):
    """The rate, the start, the order, the rule, a probe, and what stands beside the plot."""

    def __init__(self, session: Session, restore: Callable[[], object], close: Callable[[], object]) -> None:
        super().__init__(session)
        self.setObjectName("palette")
        self.setup, self._settings = Setup(session), SettingsForm(session, ("order", "model", "rule", "lift"))
        self.setup.more.hide()
        self.setFocusProxy(self.setup.rate)
        self.setup.column.setContentsMargins(0, 0, 0, 0)
        self._settings.column.setContentsMargins(0, 0, 0, 0)
        beside = Choice(
            "Show",
            "The proof, the arithmetic or another picture",
            partial(layout_titles, session),
            lambda: session.scene.layout,
            self._show,
        )
        self._settings.form.addRow("Probe", self.keep(probe_field(session, self.error)))
        self._settings.form.addRow("Show", self.keep(beside))
        for part in (self.setup, self._settings, self.error):
            self.column.addWidget(part)
        self.column.addLayout(
            row(
                Button("Restore the scene", "Put it back as it was prepared (R)", restore),
                None,
                Button("Done", "Put these controls away (Q)", close),
            )
        )
        self.column.setContentsMargins(12, 10, 12, 10)

    def _show(self, layout: str) -> None:
        """What is asked for is not held back."""
        answers = self.session.answers
        answers.concealed -= {"why", "verdict", "proof"} if layout == "proof" else {"why"}
        scene_edits.choose_layout(self.session, layout)

    def refresh(self, theme: Theme) -> None:
        """Show the settings in force."""
        self.setup.refresh(theme)
        self._settings.refresh(theme)
        super().refresh(theme)
