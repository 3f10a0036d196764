"""What the hall's window and the speaker's have in common."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QScreen

from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.theme import icon
from perceptron_gui.ui.widgets.actions import Actions, Command
from perceptron_gui.ui.widgets.layout import Surface, row

_BUTTONS = {
    "clicker-back": "‹",
    "clicker-next": "Next ›",
    "pointer": "Pointer",
    "pen": "Pen",
    "rub-out": "Rub out",
    "board": "Board",
    "edit": "Edit",
    "what-if": "What if",
    "scenes": "Scenes",
    "blank": "Blank",
    "swap": "Swap",
    "keys": "Keys",
    "leave": "Leave",
}


class ScreenWindow(Surface):
    """A window that fills one screen, and has all the presenter's keys. It emits `closed` as it closes."""

    closed = Signal()

    def __init__(self, session: Session, title: str) -> None:
        super().__init__("paper")
        self.session = session
        self.setWindowTitle(title)
        self.setWindowIcon(icon("app"))
        self.toolbar = Surface("palette")

    def take_commands(self, commands: Mapping[str, Command]) -> None:
        """Bind the keys, and fill the toolbar."""
        self.commands = Actions(self, self.session, commands)
        buttons = [self.commands.button(name, text) for name, text in _BUTTONS.items()]
        for button in buttons:  # each has a key of its own, and none must take Space from the run
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = row(*buttons, spacing=2)
        layout.setContentsMargins(6, 3, 6, 3)
        self.toolbar.setLayout(layout)

    def fill(self, screen: QScreen) -> None:
        """Fill this screen. On Wayland, moving a window that is on show is a fatal error."""
        self.hide()
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.destroy()
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.showFullScreen()

    @guarded
    def closeEvent(self, event: QCloseEvent) -> None:
        """Tell the presenter."""
        self.closed.emit()
