"""A small form. It stays open, with a message, until its answers are accepted."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.widgets.controls import ErrorLabel
from perceptron_gui.ui.widgets.layout import column, label, named


class Form(QDialog):
    """A dialog of labelled fields, with a line for errors, Cancel, and a button named `verb`."""

    changed = Signal()
    """Any field has."""

    def __init__(self, parent: QWidget, title: str, verb: str, about: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(440)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.rows, self.error = QFormLayout(verticalSpacing=8), ErrorLabel()
        self._first: QWidget | None = None
        self._submit: Callable[[], object] = lambda: None
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        go = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.column = column(self, 10, (14, 14, 14, 14))
        if about:
            self.column.addWidget(label(about, wrap=True))
        self.across = QHBoxLayout()
        self.across.setSpacing(20)
        self.across.addLayout(self.rows)
        self.column.addLayout(self.across, 1)
        self.column.addWidget(self.error)
        self.column.addWidget(buttons)
        go.setDefault(True)  # this holds only once the button is in the dialog

    def next_column(self) -> None:
        """Put the rows that follow beside those so far."""
        self.rows = QFormLayout(verticalSpacing=8)
        self.across.addLayout(self.rows)

    def add(self, name: str, tip: str, widget: QWidget) -> None:
        """Add a row for a widget. The first one added gets the keyboard."""
        named(widget, name, tip)
        self._first = self._first or widget
        for signal in ("textChanged", "toggled", "currentIndexChanged"):
            if hasattr(widget, signal):
                getattr(widget, signal).connect(lambda *_: self.changed.emit())
        self.rows.addRow("" if isinstance(widget, QCheckBox) else name, widget)

    def text(self, name: str, tip: str, value: object) -> Callable[[], str]:
        """Add a field for one line of text. Returns a function that reads it."""
        self.add(name, tip, field := QLineEdit(str(value)))
        return field.text

    def paragraphs(self, name: str, tip: str, value: str, height: int = 100) -> QPlainTextEdit:
        """Add a box for several lines of text, which shows the tip while it is empty."""
        self.add(name, tip, field := QPlainTextEdit(value, tabChangesFocus=True, placeholderText=tip))
        field.setFixedHeight(height)
        return field

    def tick(self, name: str, tip: str, value: bool = False) -> Callable[[], bool]:
        """Add a tick box. Returns a function that reads it."""
        self.add(name, tip, box := QCheckBox(name))
        box.setChecked(value)
        return box.isChecked

    def choice(self, name: str, tip: str, options: Mapping[Any, str], value: Any = None) -> Callable[[], Any]:
        """Add a drop-down list of the options' titles. Returns a function that gives the chosen key."""
        self.add(name, tip, box := QComboBox())
        box.addItems(list(options.values()))
        box.setCurrentIndex(list(options).index(value) if value in options else 0)
        return lambda: list(options)[box.currentIndex()]

    def ask(self, submit: Callable[[], object]) -> None:
        """Show the form. `submit` reads the answers, and raises InputError to refuse them."""
        self._submit = submit
        (self._first or self).setFocus(Qt.FocusReason.TabFocusReason)
        self.resize(
            self.sizeHint().expandedTo(self.minimumSize())
        )  # Qt would stop at two thirds of the screen
        self.open()

    @guarded
    def accept(self) -> None:
        """Submit the answers, and close only if they are not refused."""
        if self.error.attempt(self._submit):
            super().accept()
