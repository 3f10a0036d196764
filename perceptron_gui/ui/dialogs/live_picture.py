"""A picture in a form that follows its fields."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QLabel

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.session.worker import Task, Worker
from perceptron_gui.ui.dialogs.form import Form

_QUIET_MS = 120  # it waits for a pause in the typing


class LivePicture(QLabel):
    """Shows what `draw` makes of the form as it stands, or why it cannot."""

    def __init__(self, form: Form, worker: Worker, size: QSize, draw: Callable[[], Job[QImage]]) -> None:
        super().__init__(
            textFormat=Qt.TextFormat.PlainText, wordWrap=True, alignment=Qt.AlignmentFlag.AlignCenter
        )
        self.setObjectName("preview")
        self.setAccessibleName("Preview")
        self.setFixedSize(size + QSize(2, 2))
        self._worker, self._draw, self._size = worker, draw, size
        self._drawing: Task | None = None
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._quiet.timeout.connect(self.redraw)
        form.changed.connect(self._quiet.start)
        form.finished.connect(self._stop)

    def _stop(self) -> None:
        self._quiet.stop()
        self._worker.cancel(self._drawing)

    def redraw(self) -> None:
        """Draw it afresh, in the background."""
        self._stop()
        self._drawing = self._worker.start(self._show(), lambda _: None, at_once=0)

    def _show(self) -> Job[None]:
        try:
            image = yield from self._draw()
        except InputError as error:
            self.setText(str(error))
        else:
            ratio = self.devicePixelRatio()
            how = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            picture = QPixmap.fromImage(image.scaled(self._size * ratio, *how))
            picture.setDevicePixelRatio(ratio)
            self.setPixmap(picture)
