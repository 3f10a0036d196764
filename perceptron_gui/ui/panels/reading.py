"""A scene's text in the pane, for someone who goes through a lesson alone."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent

from perceptron_gui.session import edits
from perceptron_gui.session.clicker import Clicker
from perceptron_gui.session.session import Session
from perceptron_gui.session.tasks import task_done
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.slides.text_box import ScrollingText
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.actions import Actions
from perceptron_gui.ui.widgets.controls import Button
from perceptron_gui.ui.widgets.layout import Surface, column, row
from perceptron_gui.ui.widgets.prose import Paragraph, Prose


class Reading(Surface):
    """The title, the text so far, and whether the scene's task has been done."""

    def __init__(self, session: Session) -> None:
        super().__init__("paper")
        self._session = session
        self.title, self.text, self.result = (
            Prose("Question"),
            ScrollingText(session, "Scene text"),
            Prose("Result"),
        )
        self._column = column(self, 8)
        for part in (self.title, self.text, self.result):
            self._column.addWidget(part, int(part is self.text))

    def refresh(self, theme: Theme, most_height: int) -> None:
        """A text that is not alone scrolls once it is higher than that."""
        session, scene = self._session, self._session.scene
        alone = scene.layout == "text"
        side = max(18, (self.width() - 760) // 2) if alone else 18
        self._column.setContentsMargins(side, 40 if alone else 12, side - 12, 4)
        self.title.say([Paragraph(scene.title[:200], 26 if alone else 18, bold=True)], theme)
        self.title.setVisible(bool(scene.title))
        self.text.most_height = None if alone else most_height
        self.text.show_parts(session.answers.revealed(scene), theme, 19 if alone else 16)
        done = task_done(session)
        self.result.say([Paragraph(f"✓ {done}", 16, "good", True)] if done else [], theme)
        self.result.setVisible(bool(done))

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        """A text that stands alone keeps to a column in the middle."""
        if event.size().width() != event.oldSize().width():
            QTimer.singleShot(0, self, self._session.notify)


class ReadingButtons(Surface):
    """Back, Next with what it will show, and the way to the controls and back to the scene as written."""

    def __init__(self, session: Session, clicker: Clicker, actions: Actions) -> None:
        super().__init__("transport")
        self._session, self._clicker = session, clicker
        self._next, self._controls = (
            actions.button("clicker-next", "Next ›"),
            actions.button("controls", "Controls"),
        )
        self._next.setProperty("role", "primary")
        self._next.setMinimumSize(170, 34)
        self._restore = Button(
            "Restore", "The text is about the scene as it was. Put it back", self._put_back
        )
        layout = row(
            self._controls, self._restore, None, actions.button("clicker-back", "‹ Previous"), self._next
        )
        layout.setContentsMargins(12, 5, 14, 5)
        self.setLayout(layout)

    def _put_back(self) -> None:
        if scene := self._session.editor.scene_as_opened:
            edits.replace_scene(self._session, "Restore scene", scene)
            self._clicker.begin_again()

    def refresh(self, theme: Theme) -> None:
        """Say what Next does."""
        session, press = self._session, self._clicker.upcoming()
        title = (
            "The end"
            if press is None
            else "Next ›"
            if press.kind in ("scene", "text")
            else f"{press.title} ›"
        )
        self._next.setText(title)
        written = session.editor.scene_as_opened
        now = session.scene.experiment, session.view.camera
        self._restore.setVisible(written is not None and (written.experiment, written.view.camera) != now)
        self._controls.setVisible(session.scene.layout != "text")
