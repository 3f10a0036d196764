"""Files that are opened from the Mac's Finder or Dock. They arrive as events, and not as arguments."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from perceptron_gui.ui.main.window import Window
from perceptron_gui.ui.plots.guard import guarded


class Application(QApplication):
    """The Qt application, with a signal for each file that the system asks it to open."""

    file_opened = Signal(str)

    @guarded
    def event(self, event: QEvent) -> bool:
        """Pass a file on, unless it is from the command line: macOS echoes those, and the script too."""
        if isinstance(event, QFileOpenEvent) and event.file() not in sys.argv:
            self.file_opened.emit(event.file())
            return True
        return super().event(event)


def open_from_finder(window: Window, path: Path) -> None:
    """Open a file as File > Open does. A lecture ends first, and a dialog keeps the work that it is about."""
    if QApplication.activeModalWidget():
        window.session.messages.refuse(f"Close the dialog, and then open {path.name} again.")
        return
    if window.presenter:
        window.presenter.leave()
    window.files.open(path)
