"""A slide that is drawn off the screen, for an export, a preview or a thumbnail."""

import contextlib
from typing import Literal

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.text.scene_text import question_length
from perceptron_gui.session.clicker import Clicker
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.guard import collecting
from perceptron_gui.ui.slides.slide import Slide, hall_scale
from perceptron_gui.ui.theme import Theme

type Moment = Literal["opening", "question", "end"]
"""As a scene opens; with all its text, but no answer; and after its last press."""


class Still:
    """A slide with a session of its own, so that the user can go on working while it is drawn."""

    def __init__(self, size: QSize, theme: Theme, figure: bool = False) -> None:
        self.size, self.theme = size, theme
        self.session = Session(presenting=not figure)
        self.clicker = Clicker(self.session)
        self.slide = slide = Slide(self.session, figure)
        slide.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        slide.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        slide.setUpdatesEnabled(False)
        slide.resize(size)
        slide.show()  # so that it is laid out
        self._faults: list[BaseException] = []
        self.session.changed.connect(self._compose)
        self.session.messages.refused.connect(self._refuse)

    @classmethod
    def for_hall(cls, size: QSize, colours: Theme) -> Still:
        """One that looks as a projector of this size would."""
        return cls(size, colours.scaled(hall_scale(size.width(), size.height())))

    def _compose(self) -> None:
        with collecting(self._faults):
            self.slide.refresh(self.theme)

    def _refuse(self, message: str) -> None:
        self._faults.append(InputError(message))

    def _check(self) -> None:
        """A picture with a part missing is a failure."""
        faults, self._faults = self._faults, []
        for fault in faults:
            cause = f"The picture could not be drawn: {type(fault).__name__}: {fault}."
            raise InputError(str(fault) if isinstance(fault, InputError) else cause) from fault

    def settle(self) -> Job[None]:
        """Wait for the run, and for whatever else is drawn."""
        self._compose()
        yield from self.session.worker.settle()
        self._check()

    def open(self, document: Document, moment: Moment = "opening") -> Job[None]:
        """Show a document's open scene as it would be presented."""
        self.session.editor.open(document.with_scene(document.scene.as_slide().at_opening()))
        if moment != "opening":
            self.session.answers.show_parts(question_length(document.scene))
        yield from self.settle()
        while moment == "end" and self.has_more():
            yield from self.press()

    def has_more(self) -> bool:
        """Whether Next would show more of this scene."""
        press = self.clicker.upcoming()
        return press is not None and press.kind not in ("scene", "extra")

    def press(self) -> Job[None]:
        """Press Next, and wait for all that comes of it. Steps without a limit go straight to their end."""
        press = self.clicker.upcoming()
        if press and press.kind == "advance" and self.session.scene.presses is None:
            self.session.cursor.finish()
        else:
            self.clicker.next()
        yield from self.settle()
        if self.session.playback.playing:
            yield from self.press()

    def paint(self, painter: QPainter) -> None:
        """Draw the whole slide. A fault raises InputError."""
        with collecting(self._faults):
            painter.fillRect(QRect(QPoint(), self.size), self.theme.colour("paper"))
            for canvas in self.slide.findChildren(Canvas):
                canvas.stop_animation()
            self.slide.render_to(painter)
        self._check()

    def image(self) -> QImage:
        """The slide as an image of its own size."""
        image = QImage(self.size, QImage.Format.Format_RGB32)
        if image.isNull():
            raise InputError("There is not enough memory for a picture of that size.")
        with QPainter(image) as painter:
            self.paint(painter)
        return image

    def close(self) -> None:
        """Cancel the slide's work, and delete it."""
        self.session.playback.stop()
        self.session.worker.cancel_all()
        self.slide.deleteLater()


def slide_image(document: Document, moment: Moment, colours: Theme) -> Job[QImage]:
    """The open scene on a projector of 1024×768."""
    with contextlib.closing(Still.for_hall(QSize(1024, 768), colours)) as still:
        yield from still.open(document, moment)
        return still.image()
