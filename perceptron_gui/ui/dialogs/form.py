"""A small form. It stays open, with a message, until its answers are accepted."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from perceptron_gui.ui.controls import Complaint, column, label, named
from perceptron_gui.ui.plots.guard import guarded


class Form(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str, about: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(440)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.rows, self.complaint = QFormLayout(), Complaint()
        self._submit: Callable[[], object] = lambda: None
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        go = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.column = column(self, 10, (14, 14, 14, 14))
        if about:
            self.column.addWidget(label(about, wrap=True))
        self.column.addLayout(self.rows)
        self.column.addWidget(self.complaint)
        self.column.addWidget(buttons)
        go.setDefault(True)  # this holds only once the button is in the dialog

    def add(self, name: str, tip: str, widget: QWidget) -> None:
        named(widget, name, tip)
        if not self.rows.rowCount():
            self._first = widget
        self.rows.addRow("" if isinstance(widget, QCheckBox) else name, widget)

    def text(self, name: str, tip: str, value: object) -> Callable[[], str]:
        self.add(name, tip, field := QLineEdit(str(value)))
        return field.text

    def paragraph(self, name: str, tip: str, value: str) -> Callable[[], str]:
        self.add(name, tip, field := QPlainTextEdit(value, tabChangesFocus=True))
        field.setMaximumHeight(90)
        return field.toPlainText

    def tick(self, name: str, tip: str, value: bool = False) -> Callable[[], bool]:
        self.add(name, tip, box := QCheckBox(name))
        box.setChecked(value)
        return box.isChecked

    def choice(self, name: str, tip: str, options: Mapping[Any, str], value: Any = None) -> Callable[[], Any]:
        self.add(name, tip, box := QComboBox())
        box.addItems(list(options.values()))
        box.setCurrentIndex(list(options).index(value) if value in options else 0)
        return lambda: list(options)[box.currentIndex()]

    def ask(self, submit: Callable[[], object]) -> None:
        """Show the form. `submit` reads the answers, and raises InputError to refuse them."""
        self._submit = submit
        self._first.setFocus(Qt.FocusReason.TabFocusReason)
        self.open()

    @guarded
    def accept(self) -> None:
        if self.complaint.attempt(self._submit):
            super().accept()
