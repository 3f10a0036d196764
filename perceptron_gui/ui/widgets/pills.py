"""Small buttons in rows that wrap: pills to choose among, and chips to remove."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.theme import plain_tip
from perceptron_gui.ui.widgets.controls import finish_typing
from perceptron_gui.ui.widgets.layout import named, tool_button

_GAP = 4


class _Buttons(QWidget):
    """A button for each key of `options`, which gives its text and tooltip. A click hands `put` the key."""

    role = ""

    def __init__(
        self, options: Callable[[], Mapping[str, tuple[str, str]]], put: Callable[[str], object]
    ) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._options, self._put = options, put
        self._shown: Mapping[str, tuple[str, str]] | None = None
        self._buttons: dict[str, QToolButton] = {}

    def refresh(self) -> None:
        """Show the options that there are now."""
        if (options := self._options()) == self._shown:
            return
        self._shown = options
        for key, button in self._buttons.items():
            button.setVisible(key in options)
        for key, (text, tip) in options.items():
            if key not in self._buttons:
                self._buttons[key] = button = tool_button(checkable=self.role == "pill")
                button.setProperty("role", self.role)
                button.setParent(self)
                button.clicked.connect(partial(self._clicked, key))
                button.show()
            self._buttons[key].setText(text.replace("&", "&&") + "  ✕" * (self.role == "chip"))
            named(self._buttons[key], text, plain_tip(tip))
        self.setVisible(bool(options))
        self._wrap()

    def _clicked(self, key: str, _: bool = False) -> None:
        finish_typing(self)
        self._put(key)
        self.refresh()

    def _wrap(self) -> None:
        x = y = bottom = 0
        for button in (self._buttons[key] for key in self._shown or ()):
            size = button.sizeHint().boundedTo(QSize(self.width(), 99))
            if x and x + size.width() > self.width():
                x, y = 0, bottom + _GAP
            button.setGeometry(x, y, size.width(), size.height())
            x, bottom = x + size.width() + _GAP, y + size.height()
        self.setFixedHeight(bottom)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        """Wrap the buttons again for the new width."""
        self._wrap()


class Chips(_Buttons):
    """Things that a click removes."""

    role = "chip"


class Pills(_Buttons):
    """Things of which one is chosen."""

    role = "pill"

    def __init__(
        self,
        options: Callable[[], Mapping[str, tuple[str, str]]],
        get: Callable[[], str],
        put: Callable[[str], object],
    ) -> None:
        super().__init__(options, put)
        self._get = get

    def refresh(self) -> None:
        """Show the options that there are now, and mark the chosen one."""
        super().refresh()
        chosen = self._get()
        for key, button in self._buttons.items():
            button.setChecked(key == chosen)
