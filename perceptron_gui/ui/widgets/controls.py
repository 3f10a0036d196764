"""Controls that hold no state: each reads its value with `get` on refresh, and reports a change to `put`."""

import time
from collections.abc import Callable, Mapping
from typing import Any, Protocol, runtime_checkable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QSlider,
    QStyle,
    QWidget,
)

from perceptron_gui.core.errors import InputError
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.plots.pointer import NOTCH
from perceptron_gui.ui.widgets.layout import column, named, set_role


def hand_back_keys(widget: QWidget) -> None:
    """Give the keyboard back to the window, so that its keys drive the run again."""
    widget.window().setFocus()


def finish_typing(widget: QWidget) -> None:
    """Before a command runs: what has been typed counts, Enter or no Enter."""
    if isinstance(widget.window().focusWidget(), QLineEdit):
        hand_back_keys(widget)


class ErrorLabel(QLabel):
    """What was wrong with the last entry, right beside it."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("role", "error")
        self.hide()

    def say(self, text: str) -> None:
        """Show a message, or hide the label if it is empty."""
        self.setText(text)
        self.setVisible(bool(text))

    def attempt(self, action: Callable[[], object]) -> bool:
        """Do something, and show its InputError if it raises one. Returns whether it succeeded."""
        try:
            action()
        except InputError as error:
            self.say(str(error))
            return False
        self.say("")
        return True


class Field(QLineEdit):
    """A line of text that goes to `put` on Enter or on leaving it. A refusal is shown in `error`."""

    def __init__(
        self, name: str, tip: str, get: Callable[[], str], put: Callable[[str], object], error: ErrorLabel
    ) -> None:
        super().__init__(maxLength=10**6)
        named(self, name, tip)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(40)
        self.setAcceptDrops(False)
        self._get, self._put, self._complaint = get, put, error
        self.keeps_keys = False
        """Whether it keeps the keyboard after Enter, for one entry after another."""
        self.editingFinished.connect(self._left)

    def _commit(self) -> bool:
        text, changed = self.text(), self.isModified()
        self.setModified(False)
        taken = not changed or self._complaint.attempt(lambda: self._put(text))
        if not taken:
            self.setText(text)
            self.setModified(True)
        set_role(self, "" if taken else "error")
        return taken

    def _left(self) -> None:
        """A field that is not being edited always shows the value in force."""
        self._commit()
        self.setModified(False)
        set_role(self, "")
        self.refresh()

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter submits the text and Esc drops it. Either gives up the keyboard, unless it is refused."""
        if event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
            self._complaint.say("")
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return super().keyPressEvent(event)
        if self._commit():
            self.refresh()
            if event.key() == Qt.Key.Key_Escape or not self.keeps_keys:
                hand_back_keys(self)
        return None

    def refresh(self) -> None:
        """Show the value in force, unless the user has typed something else."""
        if not self.isModified() and self.text() != (text := self._get()):
            self.setText(text)
            self.setCursorPosition(0)


class NumberField(Field):
    """A field whose number the wheel and the up and down keys also change, by `nudge(notches, gesture)`."""

    def __init__(
        self,
        name: str,
        get: Callable[[], str],
        put: Callable[[str], object],
        nudge: Callable[[int, object], object],
        error: ErrorLabel,
    ) -> None:
        super().__init__(name, name, get, put, error)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._nudge, self._turned = nudge, 0
        self._gesture, self._when = object(), 0.0

    def _nudge_by(self, notches: int, keys: Qt.KeyboardModifier) -> None:
        """Nudges in quick succession are undone as one. Shift makes each ten times as large."""
        if notches and self._commit():
            now, size = time.monotonic(), 10 if keys & Qt.KeyboardModifier.ShiftModifier else 1
            self._gesture, self._when = self._gesture if now < self._when + 1 else object(), now
            self._complaint.attempt(lambda: self._nudge(notches * size, self._gesture))

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down nudge the number."""
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._nudge_by(1 if event.key() == Qt.Key.Key_Up else -1, event.modifiers())
        else:
            super().keyPressEvent(event)

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Each notch nudges the number. A trackpad's small turns add up to notches."""
        self._turned += event.angleDelta().y() or event.angleDelta().x()
        notches = int(self._turned / NOTCH)
        self._turned -= notches * NOTCH
        self._nudge_by(notches, event.modifiers())


class Slider(QSlider):
    """A slider over whole numbers that gives `put` each one, with a gesture that lasts for one drag."""

    def __init__(
        self,
        name: str,
        tip: str,
        get: Callable[[], tuple[int, int, int]],
        put: Callable[[int, object], object],
    ) -> None:
        """`get` gives the least value, the value in force and the greatest."""
        super().__init__(Qt.Orientation.Horizontal)
        named(self, name, tip)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumSize(50, 22)
        self._get, self._put, self._gesture = get, put, object()
        self.actionTriggered.connect(self._moved)

    def _moved(self) -> None:
        self._put(self.sliderPosition(), self._gesture if self.isSliderDown() else None)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The handle comes to the pointer, so that a drag can begin anywhere along the groove."""
        finish_typing(self)
        self._gesture, before = object(), self.value()
        self.setValue(
            QStyle.sliderValueFromPosition(
                self.minimum(), self.maximum(), round(event.position().x()) - 7, self.width() - 14
            )
        )
        super().mousePressEvent(event)
        if self.value() != before:
            self._put(self.value(), self._gesture)

    def refresh(self) -> None:
        """Show the value in force, unless the handle is being dragged."""
        if not self.isSliderDown():
            least, value, greatest = self._get()
            self.setRange(least, greatest)
            self.setValue(value)


class Choice(QComboBox):
    """A drop-down list of the titles in `options`. `get` and `put` deal in their keys."""

    def __init__(
        self,
        name: str,
        tip: str,
        options: Callable[[], Mapping[Any, str]],
        get: Callable[[], Any],
        put: Callable[[Any], object],
    ) -> None:
        super().__init__(maxVisibleItems=16)
        named(self, name, tip)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._options, self._get, self._put = options, get, put
        self._shown: Mapping[Any, str] = {}
        self.activated.connect(self._chosen)

    def _chosen(self, index: int) -> None:
        self._put(list(self._shown)[index])
        self.refresh()

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Leave the wheel to the panel behind."""
        event.ignore()  # scrolling past must not change a setting

    def refresh(self) -> None:
        """List the options afresh if they have changed, and select the value in force."""
        if (options := self._options()) != self._shown:
            self._shown = options
            self.clear()
            self.addItems(list(options.values()))
        value = self._get()
        self.setCurrentIndex(list(options).index(value) if value in options else -1)


class CheckBox(QCheckBox):
    """A tick box that reads its state with `get`, and reports a click to `put`."""

    def __init__(self, name: str, tip: str, get: Callable[[], bool], put: Callable[[bool], object]) -> None:
        super().__init__(name)
        named(self, name, tip)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._get, self._put = get, put
        self.clicked.connect(self._ticked)

    def _ticked(self) -> None:
        self._put(self.isChecked())
        self.refresh()

    def refresh(self) -> None:
        """Show the state in force."""
        self.setChecked(self._get())


class Button(QPushButton):
    """A push button that calls `act`, once what has been typed is taken in."""

    def __init__(self, name: str, tip: str, act: Callable[[], object]) -> None:
        super().__init__(name, autoDefault=False)
        named(self, name, tip)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._act = act
        self.clicked.connect(self._press)

    def _press(self) -> None:
        finish_typing(self)
        self._act()


class TextButton(Button):
    """A push button whose text is read with `get`."""

    def __init__(self, name: str, tip: str, get: Callable[[], str], act: Callable[[], object]) -> None:
        super().__init__(name, tip, act)
        self._get = get

    def refresh(self) -> None:
        """Show the text in force."""
        self.setText(self._get())


@runtime_checkable
class Control(Protocol):
    """A widget that reads its own value."""

    def refresh(self) -> None:
        """Show the value in force."""


class ShownIf(QWidget):
    """Holds a widget that is in sight only while a condition holds."""

    def __init__(self, widget: QWidget, condition: Callable[[], bool]) -> None:
        super().__init__()
        self._widget, self._condition = widget, condition
        column(self).addWidget(widget)

    def refresh(self) -> None:
        """Show or hide it, and have it read its value."""
        self.setVisible(self._condition())
        if isinstance(self._widget, Control):
            self._widget.refresh()
