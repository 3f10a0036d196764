"""How far long work has got, with a button to cancel it."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.widgets.controls import Button
from perceptron_gui.ui.widgets.layout import label, named, row

_PATIENCE_MS = 150  # work that ends sooner shows no progress bar


class Progress(QWidget):
    """A progress bar with Cancel. It shows itself while there is work that the user is waiting for."""

    toggled = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._label, self._bar = label(role="muted"), QProgressBar(textVisible=False, maximum=1000)
        named(self._bar, "Progress", "How far the work has got")
        self._bar.setFixedWidth(160)
        cancel = Button("Cancel", "Stop this work (Esc)", session.playback.cancel_work)
        cancel.setStyleSheet("padding: 1px 10px")
        layout = row(self._label, None, self._bar, cancel)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        # On Windows, a coarse timer can be held up while work is under way.
        self._timer = QTimer(
            self, singleShot=True, interval=_PATIENCE_MS, timerType=Qt.TimerType.PreciseTimer
        )
        self._timer.timeout.connect(self._show)
        session.worker.progressed.connect(self._progressed)
        self.hide()

    def _progressed(self) -> None:
        if not self._session.worker.visible:
            self._show()
        elif not self._timer.isActive():
            self._timer.start()

    def _show(self) -> None:
        if task := self._session.worker.visible:
            self._label.setText(f"{task.label}…")
            self._bar.setMaximum(0 if task.share is None else 1000)
            self._bar.setValue(round(1000 * min(1, task.share or 0)))
        if self.isHidden() == (task is not None):
            self.setVisible(task is not None)
            self.toggled.emit()
