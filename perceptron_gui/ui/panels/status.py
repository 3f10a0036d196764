"""One line beneath the canvas: how the run ended, what a tool expects, or how far long work has got."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from perceptron_gui.core.explain import ending
from perceptron_gui.session.session import Session
from perceptron_gui.ui import wording
from perceptron_gui.ui.controls import Button, named, row
from perceptron_gui.ui.plots.prose import Paragraph, Prose
from perceptron_gui.ui.theme import LIGHT, Theme

_PATIENCE_MS = 150  # work that ends sooner shows no progress bar


class Status(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setFixedHeight(22)
        self._session, self._theme, self._hint = session, LIGHT, ""
        self.prose, self.bar = Prose("Status", least_size=11), QProgressBar(textVisible=False, maximum=1000)
        named(self.bar, "Progress", "How far the work has got")
        self.bar.setFixedWidth(160)
        self.cancel = Button("Cancel", "Stop this work (Esc)", session.cancel)
        self.cancel.setStyleSheet("padding: 1px 10px")
        layout = row(self.prose, self.bar, self.cancel)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._timer.timeout.connect(lambda: self._show(busy=True))
        session.worker.progressed.connect(self._progressed)

    def _progressed(self) -> None:
        if self._session.worker.visible and not self._timer.isActive():
            self._timer.start()
        elif not self._session.worker.visible and self.bar.isVisible():
            self._show(busy=False)

    def refresh(self, theme: Theme, hint: str) -> None:
        self._theme, self._hint = theme, hint
        self._show(busy=self.bar.isVisible())

    def _show(self, busy: bool) -> None:
        session, task = self._session, self._session.worker.visible if busy else None
        self.bar.setVisible(task is not None)
        self.cancel.setVisible(task is not None)
        if task:
            self.bar.setMaximum(0 if task.share is None else 1000)
            self.bar.setValue(round(1000 * min(1, task.share or 0)))
            said = Paragraph(f"{task.label}…", 13, "muted")
        elif text := ending(session.shown_frame):
            role = "good" if session.frame.outcome == "converged" else "bad"
            said = Paragraph(text + wording.outlook(session), 14, role, True)
        else:
            said = Paragraph(self._hint, 13, "muted")
        self.prose.say([said], self._theme)
