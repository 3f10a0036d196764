"""A message with buttons. It has a place of its own, so it covers nothing."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout

from perceptron_gui.ui.widgets.controls import Button
from perceptron_gui.ui.widgets.layout import label, set_role

_READING_MS_A_LETTER = 90


class Banner(QFrame):
    """A notice, an error or a question. It hides itself when it has nothing to say."""

    def __init__(
        self,
    ) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.label = label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(12, 6, 6, 6)
        self._row.addWidget(self.label, 1)
        self._buttons: list[Button] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._time_up)
        self.hide()

    def tell(self, text: str) -> None:
        """Show a notice, which goes once there has been time to read it."""
        self._show(text, "", {"OK": lambda: None})
        self._timer.start(3000 + _READING_MS_A_LETTER * len(text))

    def complain(self, text: str) -> None:
        """Show an error, which stays longer than a notice."""
        self._show(text, "error", {"OK": lambda: None})
        self._timer.start(10_000 + _READING_MS_A_LETTER * len(text))

    def withdraw_complaint(self) -> None:
        """Hide the banner if it is showing an error."""
        if self.property("role") == "error":
            self.hide()

    def ask(self, text: str, answers: Mapping[str, Callable[[], object]]) -> None:
        """Show a question with a button for each answer, until one is pressed."""
        self._show(text, "", answers)

    def _show(self, text: str, role: str, answers: Mapping[str, Callable[[], object]]) -> None:
        self._timer.stop()
        for button in self._buttons:
            button.hide()
            button.deleteLater()
        self._buttons = [Button(name, name, partial(self._answer, act)) for name, act in answers.items()]
        for button in self._buttons:
            self._row.addWidget(button)
            button.show()
        self.label.setText(text[:1000])
        set_role(self, role)
        self.show()

    def _answer(self, act: Callable[[], object]) -> None:
        self.hide()
        act()

    def _time_up(self) -> None:
        """A message stays for as long as the pointer is on it."""
        if self.underMouse():
            self._timer.start(1000)
        else:
            self.hide()
