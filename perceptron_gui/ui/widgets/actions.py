"""Commands are declared once, as data. Menus, buttons, keys and the key sheet all come from them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QTabBar,
    QToolButton,
    QWidget,
)

from perceptron_gui.core.text.notation import Notation
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.widgets.controls import finish_typing
from perceptron_gui.ui.widgets.layout import named, tool_button

Key = str | QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    """Something that a user can ask for. Its text and tip are templates for `Notation.fill`."""

    text: str
    run: Callable[[], object]
    keys: Sequence[Key] = ()
    tip: str = ""
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None

    @property
    def plain(self) -> str:
        """The text without a menu's & and closing ellipsis."""
        return self.text.replace("&", "").removesuffix("…")

    @property
    def sequences(self) -> list[QKeySequence]:
        """Every key sequence that runs it on this platform, each once."""
        found = [
            [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            for key in self.keys
        ]
        return list({each.toString(): each for group in found for each in group}.values())

    @property
    def key_text(self) -> str:
        """Its first key as this platform writes it, or an empty string if it has none."""
        return next((each.toString(QKeySequence.SequenceFormat.NativeText) for each in self.sequences), "")


_ALONG = {Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End}
_OWN_KEYS: dict[type[QWidget], set[Qt.Key]] = {
    QAbstractButton: {Qt.Key.Key_Space},
    QComboBox: {Qt.Key.Key_Space},
    QAbstractSlider: _ALONG,
    QTabBar: _ALONG,
    QAbstractItemView: _ALONG,
    QLineEdit: {Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter},
}


class Actions(QObject):
    """A window's commands as Qt actions, and the buttons and menus that are made from them."""

    def __init__(self, window: QWidget, session: Session, commands: Mapping[str, Command]) -> None:
        super().__init__(window)
        self._window, self._session, self.commands = window, session, commands
        self.actions: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self._buttons: list[tuple[str, QToolButton]] = []
        self._notation: Notation | None = None
        self._states: dict[str, tuple[bool, bool]] = {}
        for name, command in commands.items():
            self.actions[name] = action = QAction(command.text, self, checkable=command.checked is not None)
            action.setShortcuts(command.sequences)
            action.triggered.connect(partial(self._triggered, name))
            window.addAction(action)  # so that its keys work with no menu bar in sight
        self._live = {
            name: command for name, command in commands.items() if command.checked or command.enabled
        }
        self._only: Callable[[str], bool] | None = None
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def _triggered(self, name: str, _: bool = False) -> None:
        self.do(self.commands[name].run)

    def do(self, run: Callable[[], object]) -> None:
        """Run a command, once what has been typed is taken in. Bad input becomes a message."""
        finish_typing(self._window)
        with self._session.messages.refusing():
            run()
        self._states.clear()  # Qt flips a tick when it is clicked, whatever came of the click
        self.refresh()

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and new.window() is self._window:
            new.installEventFilter(self)

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A control that has the keyboard keeps the keys that work it."""
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        if own := any(isinstance(watched, kind) and event.key() in keys for kind, keys in _OWN_KEYS.items()):
            event.accept()
        return own

    def button(self, name: str, text: str) -> QToolButton:
        """A button for the command of this name. With no text, it shows only an icon."""
        command = self.commands[name]
        button = tool_button(text, checkable=command.checked is not None)
        button.setToolButtonStyle(
            Qt.ToolButtonStyle.ToolButtonTextBesideIcon if text else Qt.ToolButtonStyle.ToolButtonIconOnly
        )
        button.clicked.connect(partial(self._triggered, name))
        self._buttons.append((name, button))
        self._name(name, button)
        return button

    def menu(self, title: str, entries: Sequence[str | QMenu | None]) -> QMenu:
        """Entries are the names of commands, submenus, or None for a line."""
        self.menus[title.replace("&", "")] = menu = QMenu(title, self._window)
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            else:
                menu.addAction(self.actions[entry] if isinstance(entry, str) else entry.menuAction())
        return menu

    def menu_button(self, title: str, tip: str) -> QToolButton:
        """A button that opens the menu of this title, which `menu` must have made already."""
        button = tool_button(title)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setMenu(self.menus[title])
        named(button, title, tip)
        return button

    def _name(self, name: str, button: QToolButton) -> None:
        command, fill = self.commands[name], self._session.notation.fill
        keys = f" ({command.key_text})" if command.keys else ""
        named(button, fill(command.plain), fill(command.tip or command.plain) + keys)

    def restrict(self, only: Callable[[str], bool] | None) -> None:
        """Disable all the commands but those whose names pass a test; or, with None, lift that."""
        self._only = only
        self._update(self.commands)

    def refresh(self) -> None:
        """Bring the texts, ticks and enabled states up to date."""
        if self._notation != self._session.notation:
            self._notation = self._session.notation
            for name, action in self.actions.items():
                action.setText(self._notation.fill(self.commands[name].text))
            for name, button in self._buttons:
                self._name(name, button)
        self._update(self._live)

    def _update(self, commands: Mapping[str, Command]) -> None:
        for name, command in commands.items():
            usable = (not self._only or self._only(name)) and (not command.enabled or command.enabled())
            state = bool(command.checked and command.checked()), usable
            if self._states.get(name) != state:
                self._states[name] = state
                holders: list[QAction | QToolButton] = [
                    button for owner, button in self._buttons if owner == name
                ]
                for holder in [self.actions[name], *holders]:
                    holder.setChecked(state[0])
                    holder.setEnabled(state[1])
