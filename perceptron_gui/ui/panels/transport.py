"""Beneath the canvas: the status line, the buttons that move through the run, and the timeline."""

import bisect

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider

from perceptron_gui.core.numbers.formatting import show
from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.scrubber import Scrubber
from perceptron_gui.ui.panels.status import Status
from perceptron_gui.ui.theme import Theme, icon
from perceptron_gui.ui.widgets.actions import Actions
from perceptron_gui.ui.widgets.controls import Surface, column, label, named, row

SPEEDS = (0.5, 1, 2, 4, 8, 15, 30, 60, 200, 1000, 10_000, 100_000, 1_000_000)


class Transport(Surface):
    """The status line, the buttons that move through the run, the speed slider and the timeline."""

    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__("transport")
        self._session, self._playback = session, session.playback
        self.status, self.scrubber = Status(session), Scrubber(session)
        self.speed = QSlider(Qt.Orientation.Horizontal)
        self.speed.setRange(0, len(SPEEDS) - 1)
        self.speed.setPageStep(1)
        self.speed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.speed.setMinimumWidth(50)
        self.speed.setMaximumWidth(130)
        named(self.speed, "Speed", "Steps a second")
        self.speed.valueChanged.connect(
            lambda index: session.editor.look(session.view.but(speed=float(SPEEDS[index])))
        )
        self._rate, self._step = label(role="muted"), label(role="muted")
        self._rate.setFixedWidth(44)
        self._step.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._step.setFixedHeight(22)
        self.run = actions.button("run", "Run")
        self.run.setProperty("role", "primary")
        self.run.setFixedWidth(82)
        self._shown: object = None
        names = {
            "reset": "Reset",
            "back": "‹ Back",
            "step": "Step ›",
            "next-update": "Update »",
            "next-epoch": "Epoch »",
        }
        buttons = [actions.button(name, text) for name, text in names.items()]
        self.spare = buttons[-1:]
        finish, live = actions.button("finish", "Finish"), actions.button("live", "Live")
        layout = column(self, 2, (12, 2, 10, 8))
        layout.addLayout(top := row(self.status, self._step))
        top.setStretchFactor(self.status, 1)
        layout.addLayout(
            row(*buttons, self.run, finish, label(" "), self.speed, self._rate, None, live, spacing=4)
        )
        layout.addSpacing(2)
        layout.addWidget(self.scrubber)

    def refresh(self, theme: Theme, hint: str) -> None:
        """Show the step, the status, the timeline, the speed, and either Run or Pause."""
        session, playing = self._session, self._playback.playing
        self._step.setText(f"Step {min(session.scene.step, session.cursor.reached):,}")
        self.status.refresh(theme, hint)
        self.scrubber.refresh(theme)
        if self._shown != (shown := (playing, theme, speed := session.view.speed)):
            self._shown = shown
            self.run.setText(" Pause" if playing else " Run")
            self.run.setIcon(icon("pause" if playing else "run", theme.paper))
            self._rate.setText(
                f"{show(speed)}/s" if speed < 1000 else f"{speed / 1000:.0f}k/s" if speed < 1e6 else "max"
            )
            self.speed.blockSignals(True)
            self.speed.setValue(bisect.bisect(SPEEDS, speed) - 1)
            self.speed.blockSignals(False)
