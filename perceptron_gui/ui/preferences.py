"""The few things that outlast a window. Damaged or unwritable preferences cost only themselves."""

from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QGuiApplication

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.settings.settings import DEFAULTS, Settings
from perceptron_gui.session.folder import data_folder
from perceptron_gui.ui.theme import DARK, LIGHT, Theme

THEMES = {"system": "As the system", "light": "Light", "dark": "Dark"}
_MOST_RECENT = 10


def _store() -> QSettings:
    return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def read(name: str) -> str:
    """A preference's text, or an empty string if it is missing or damaged."""
    value = _store().value(name)
    return value if isinstance(value, str) else ""


def write(name: str, value: str) -> None:
    """Store a preference for later windows."""
    _store().setValue(name, value)


def theme_called(name: str) -> Theme:
    """The theme for a name in `THEMES`. "system" is light or dark as the desktop is."""
    dark_system = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return DARK if name == "dark" or (name == "system" and dark_system) else LIGHT


def recent_files() -> list[Path]:
    """The files last opened or saved, newest first."""
    return [Path(line) for line in read("recent").split("\n") if line and "\0" not in line]


def remember_file(path: Path) -> None:
    """Put a file at the top of the recent ones."""
    files = dict.fromkeys([path.absolute(), *recent_files()])
    write("recent", "\n".join(map(str, list(files)[:_MOST_RECENT])))


def default_settings() -> Settings:
    """The defaults, in the textbook and notation that the user wants new documents in."""
    try:
        return DEFAULTS.changed(textbook=read("textbook") or None, notation=read("notation"))
    except InputError:
        return DEFAULTS


def remember_notation(settings: Settings) -> None:
    """Write new documents like these settings from now on."""
    write("textbook", settings.textbook or "")
    write("notation", settings.notation)
