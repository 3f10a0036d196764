"""One open document and all that is on screen about it. Any number of windows can show a session."""

from PySide6.QtCore import QObject, Signal

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.document.projection import Slice, project
from perceptron_gui.core.document.scene import Document, Scene
from perceptron_gui.core.document.view import View
from perceptron_gui.core.text.notation import Notation, notation_of
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.run import Run
from perceptron_gui.session.answers import Answers
from perceptron_gui.session.cache import Cache
from perceptron_gui.session.cursor import Cursor
from perceptron_gui.session.editor import Change, Editor
from perceptron_gui.session.messages import Messages
from perceptron_gui.session.playback import Playback
from perceptron_gui.session.selection import NO_ROWS, Selection
from perceptron_gui.session.worker import Worker


class Session(QObject):
    """An open document with its editor, cursor and playback. Any change comes out as `changed`."""

    changed = Signal()

    def __init__(
        self,
        document: Document | None = None,
        parent: QObject | None = None,
        presenting: bool = False,
        run: Run | None = None,
    ) -> None:
        """A session that is `presenting` keeps the scenes that it was given, one for one.

        What an earlier `run` has worked out is not worked out again.
        """
        super().__init__(parent)
        self.presenting = presenting
        self.messages, self.worker = Messages(self), Worker(self)
        self.worker.failed.connect(self.messages.refused)
        self.editor = Editor(document or Document(), self._follow)
        self.cursor = Cursor(self.editor, self.worker, self.messages, self.notify, run)
        self.playback = Playback(self, self.editor, self.cursor, self.worker, self.notify)
        self.selection, self.answers = Selection(self.data, self.notify), Answers(self.notify)
        self.cache = Cache(self.worker, self.cursor, self.notify)
        self._projection: tuple[tuple[object, ...], Slice] | None = None
        self.cursor.follow()

    def _follow(self, change: Change) -> None:
        if change is Change.SCENE:
            self.selection.rows = NO_ROWS
        if change in (Change.UNDO, Change.SCENE):
            self.playback.stop()
        if change is Change.VIEW:
            self.notify()
        else:
            self.cursor.follow()

    def notify(self) -> None:
        """Have every view read the session again."""
        self.selection.follow(self.data)
        self.cache.begin_refresh()
        self.changed.emit()

    # What nearly every view reads

    @property
    def scene(self) -> Scene:
        """The open scene."""
        return self.editor.scene

    @property
    def view(self) -> View:
        """How the scene is shown."""
        return self.editor.scene.view

    @property
    def frame(self) -> Frame:
        """The frame at the cursor."""
        return self.cursor.frame

    @property
    def data(self) -> Dataset:
        """The points on screen."""
        return self.cursor.shown_frame.data

    @property
    def notation(self) -> Notation:
        """How the scene's mathematics is written."""
        return notation_of(self.scene.experiment.settings)

    @property
    def projection(self) -> Slice:
        """How the points are laid on the plot."""
        frame, view = self.cursor.shown_frame, self.view
        key = id(frame.data), view.axes, view.depth, view.along_weights and frame.classifier
        if self._projection is None or self._projection[0] != key:
            self._projection = key, project(frame.data, view, frame.classifier)
        return self._projection[1]

    def shows(self, name: str) -> bool:
        """Whether the view asks for something, and it is not an answer that is being held back."""
        return self.view.asks_for(name) and name not in self.answers.concealed

    @property
    def shows_probe_class(self) -> bool:
        """Whether the probe is classified. If not, it is only a point to ask about."""
        return self.view.classifies_probe and "probe" not in self.answers.concealed

    @property
    def shows_proof(self) -> bool:
        """Whether a proof that no line works is to be drawn. Beside a curved model, only if asked for."""
        unasked = self.frame.model.linear and (self.view.asks_for("proof") or self.cursor.ends_in_loop)
        wanted = unasked or "proof" in self.view.shown
        return wanted and self.shows("verdict") and "proof" not in self.answers.concealed
