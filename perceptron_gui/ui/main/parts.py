"""What the main window's commands and menus act on."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QWidget

from perceptron_gui.session.clicker import Clicker
from perceptron_gui.session.session import Session
from perceptron_gui.ui.main.file_actions import FileActions
from perceptron_gui.ui.scene.main_plot import MainPlot


@dataclass
class InSight:
    """Which of the window's optional parts are wanted."""

    strip: bool = True
    """The thumbnails, in a document of several scenes."""
    controls: bool = True
    """The set-up and the tabs, beside a scene's text."""


@dataclass(frozen=True)
class WindowParts:
    """The parts of the main window that commands act on. The window itself is built from the commands."""

    window: QWidget
    session: Session
    plot: MainPlot
    files: FileActions
    clicker: Clicker
    in_sight: InSight
    present: Callable[[QScreen | None], None]
    theme_name: Callable[[], str]
    choose_theme: Callable[[str], None]
    show_keys: Callable[[], None]
    next_readout: Callable[[], None]
