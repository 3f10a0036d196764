"""A message that floats over the top of the canvas, so that nothing beneath it moves."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.widgets.controls import Button, label, set_role

_READING_MS_A_LETTER = 90


class Banner(QFrame):
    """A message with buttons, shown over the top of another widget."""

    def __init__(self, over: QWidget, top: int = 10) -> None:
        super().__init__(over)
        self.setObjectName("banner")
        self._over, self._top = over, top
        self.label = label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(12, 6, 6, 6)
        self._row.addWidget(self.label, 1)
        self._buttons: list[Button] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        over.installEventFilter(self)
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
        self._place()

    def _answer(self, act: Callable[[], object]) -> None:
        self.hide()
        act()

    def _place(self) -> None:
        wanted = self.label.fontMetrics().horizontalAdvance(self.label.text()) + 40 + 84 * len(self._buttons)
        width = min(wanted, self._over.width() - 70, 760)
        self.setGeometry(
            (self._over.width() - width + 36) // 2, self._top, width, self._row.heightForWidth(width)
        )

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Place the banner again when the widget beneath it is resized."""
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False
