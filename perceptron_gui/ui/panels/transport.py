"""The row along the bottom: the buttons that move through the run, the speed and the timeline."""

from PySide6.QtWidgets import QToolButton

from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.scrubber import Scrubber
from perceptron_gui.ui.theme import Theme, icon
from perceptron_gui.ui.widgets.actions import Actions
from perceptron_gui.ui.widgets.layout import Surface, row

SPEEDS = (0.5, 1, 2, 4, 8, 15, 30, 60, 200, 1000, 10_000, 100_000, 1_000_000)


def speed_text(speed: float) -> str:
    """A number of steps a second, in words."""
    return "Full speed" if speed >= SPEEDS[-1] else f"{speed:,.6g} a second"


class Transport(Surface):
    """Reset, Back, Run and Step, the speed, and the timeline in the room that they leave."""

    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__("transport")
        self._session, self.scrubber = session, Scrubber(session)
        self._shown: object = None
        self.run, step = actions.button("run", "Run"), actions.button("step", "Step ›")
        self.run.setProperty("role", "primary")
        self.run.setFixedSize(92, 36)
        step.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        step.setMenu(actions.menu("Go on", ["next-update", "next-epoch", "finish"]))
        self._speed = actions.menu_button("Speed", "How many steps a second Run takes")
        self._speed.setProperty("role", "link")
        self._speed.setMinimumWidth(self.fontMetrics().horizontalAdvance(speed_text(200)) + 34)
        layout = row(
            actions.button("reset", "Reset"),
            actions.button("back", "‹ Back"),
            self.run,
            step,
            self._speed,
            self.scrubber,
        )
        layout.setContentsMargins(12, 2, 10, 1)
        layout.setStretchFactor(self.scrubber, 1)
        self.setLayout(layout)

    def refresh(self, theme: Theme) -> None:
        """Show the timeline, the speed, and either Run or Pause."""
        playing, speed = self._session.playback.playing, self._session.view.speed
        self.scrubber.refresh(theme)
        if self._shown != (shown := (playing, theme, speed)):
            self._shown = shown
            self.run.setText(" Pause" if playing else " Run")
            self.run.setIcon(icon("pause" if playing else "run", theme.paper))
            self._speed.setText(speed_text(speed))
