"""Starting Qt, and meeting the unexpected calmly."""

import contextlib
import gc
import signal
import socket
import sys
import time
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QSocketNotifier, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from perceptron_gui.core.document.scene import Document
from perceptron_gui.files.origin import Origin
from perceptron_gui.session.folder import data_folder
from perceptron_gui.ui import preferences
from perceptron_gui.ui.finder import Application, open_from_finder
from perceptron_gui.ui.main.window import NAME, Window
from perceptron_gui.ui.system import ending_signals

_MOST_LOG_BYTES = 1_000_000


def application(display: bool = True) -> Application:
    """The Qt application, made if there is none yet. Without `display`, it is offscreen on Linux."""
    running = QApplication.instance()
    if isinstance(running, Application):
        return running
    # Elsewhere the native platform always works, and the offscreen one may have no fonts.
    hidden = ["-platform", "offscreen"] if not display and sys.platform == "linux" else []
    app = Application(["perceptron-gui", *hidden])
    app.setApplicationName(NAME)
    app.setStyle("Fusion")
    return app


class ErrorReporter:
    """In place of `sys.excepthook`: log it, keep the work, tell the user, and carry on."""

    def __init__(self, window: Window) -> None:
        self._window, self._last, self._when = window, "", 0.0

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """Report one uncaught exception, unless the same one was reported within three seconds."""
        text = "".join(traceback.format_exception(kind, error, trace))
        # A fault in painting would otherwise repeat with every notice of it.
        if text == self._last and time.monotonic() < self._when + 3:
            return
        self._last, self._when, log = text, time.monotonic(), data_folder() / "errors.log"
        print(text, file=sys.stderr)
        try:
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open(
                "a" if log.exists() and log.stat().st_size < _MOST_LOG_BYTES else "w",
                encoding="utf-8",
                errors="replace",
            ) as file:
                file.write(f"{time.ctime()}\n{text}\n")
            where = f" The details are in {log}."
        except OSError:
            where = ""
        QTimer.singleShot(0, self._window, lambda: self._tell(where))

    def _tell(self, where: str) -> None:
        window = self._window
        window.session.playback.stop()
        window.banner.complain(f"Something went wrong, but your work is still here and can be saved.{where}")
        window.recovery.keep()
        if window.presenter:
            window.presenter.session.playback.stop()
            window.presenter.session.messages.refuse("Something went wrong, but the lecture can go on.")


@contextlib.contextmanager
def _interruptible(app: QApplication) -> Iterator[None]:
    """Let Ctrl+C or a closed terminal end the event loop, with no timer to keep an idle window busy."""
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: reader.recv(1))
        signal.set_wakeup_fd(writer.fileno())
        for number in ending_signals():
            signal.signal(number, lambda number, _: app.exit(128 + number))
        yield
        signal.set_wakeup_fd(-1)
        notifier.setEnabled(False)


def show_error(message: str) -> None:
    """Say why the window cannot open, to someone who has no console to read."""
    application()
    box = QMessageBox(QMessageBox.Icon.Warning, NAME, message)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


def show_window(document: Document | None, origin: Origin | None, table: Path | None, present: bool) -> int:
    """Open the window on a document, which belongs in `origin`, or on a table that has yet to be read."""
    app = application()
    window = Window()
    if document:
        window.session.editor.open(document, origin)
    if origin:
        preferences.remember_file(origin.path)
    sys.excepthook = ErrorReporter(window)
    app.file_opened.connect(lambda name: open_from_finder(window, Path(name)))
    window.show()
    if table:
        window.files.open(table, window.present if present else lambda: None)
    elif present:
        window.present()
    QTimer.singleShot(0, window, window.files.offer_unsaved)
    gc.freeze()  # what start-up made lasts, and walking through it would stall the window now and then
    gc.enable()
    with _interruptible(app):
        status = app.exec()
    if status:  # interrupted: there is nobody to ask, so unsaved work is kept for next time
        if window.presenter:
            window.presenter.leave()
        window.session.worker.cancel_all()
        window.recovery.keep_now()
    return status
