"""Writing a scene, beside a picture of what the hall will see."""

import contextlib
from dataclasses import replace

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFormLayout, QWidget

from perceptron_gui.core.document.scene import END, Scene
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.limits import MAX_STEPS
from perceptron_gui.core.settings.checks import whole
from perceptron_gui.core.text.scene_text import text_parts
from perceptron_gui.session.session import Session
from perceptron_gui.ui.dialogs.form import Form
from perceptron_gui.ui.theme import LIGHT
from perceptron_gui.ui.widgets.layout import label
from perceptron_gui.ui.widgets.pills import Pills
lazy from perceptron_gui.ui.dialogs.live_picture import LivePicture
lazy from perceptron_gui.ui.slides.layouts import layout_titles
lazy from perceptron_gui.ui.slides.still import Moment, slide_image

_ADVANCES = {
    "stage": "A step, in four parts beside the arithmetic",
    "update": "One update",
    "epoch": "One epoch",
    "run": "The whole run",
    "none": "No steps",
}
_TASKS = {
    None: "None",
    "separate": "Find weights that separate the points",
    "break": "Leave no line that works",
}
_MOMENTS = {
    "opening": ("As it opens", "Before the first press"),
    "question": ("With all its text", "Before any step or answer"),
    "end": ("At its end", "After the last press"),
}
_HELP = (
    "**bold**, *italic*, “- ” for a list, $w_1 x_1$ or $$a displayed formula$$. A line of --- waits "
    "for a press. "
    "{{rate}}, {{bias}}, {{score}} and {{update}} follow the textbook."
)


class SceneForm(Form):
    """The words of a scene on the left; on the right, its slide and how it is presented."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Write this scene", "Apply")
        self._session, self._moment = session, "question"
        self._scene = scene = session.scene.as_slide()
        self.rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)
        self._title = self.text("Title", "Often the question that the scene answers", scene.title)
        self._text = self.paragraphs("Text", "What the hall reads first", scene.text, 180)
        self.rows.addRow(label(_HELP, "muted", wrap=True))
        self._answer = self.paragraphs("Answer", "Held back until the scene's last press", scene.answer)
        self._notes = self.paragraphs("Speaker's notes", "Only you see these", scene.notes)
        self._caption = self.text("Caption", "A line of plain text", scene.caption) if scene.caption else str
        self._text.setMinimumWidth(400)
        self.next_column()
        self._picture = LivePicture(self, session.worker, QSize(496, 372), self._draw)
        self._moments = Pills(lambda: _MOMENTS, lambda: self._moment, self._show_moment)
        self.rows.addRow(self._picture)
        self.rows.addRow(self._moments)
        self._layout = self.choice(
            "Layout", "What the hall sees with the text", layout_titles(session), scene.layout
        )
        first = "end" if scene.first_step == END else scene.first_step
        self._first_step = self.text("Opens at step", "A number, or end", first)
        self._advance = self.choice(
            "Next shows", "What each press does after the text", _ADVANCES, scene.advance
        )
        tip = "How many steps, updates or epochs come before the answers. Leave it empty for all of them."
        self._presses = self.text("How many", tip, scene.presses or "")
        self._task = self.choice("Task", "The app says so when it has been done", _TASKS, scene.task)
        self._verdict = self.tick(
            "Reveal if a line can do it", "One more press gives the verdict", "verdict" in scene.view.shown
        )
        self.changed.connect(self._show_what_applies)
        self._show_what_applies()
        self._as_opened = self._written()
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)
        self.rejected.connect(self._keep_for_redo)
        self._show_moment(self._moment)

    def _show_what_applies(self) -> None:
        """Text alone has no steps."""
        for row in range(3, self.rows.rowCount()):
            self.rows.setRowVisible(row, self._layout() != "text")

    def _written(self) -> Scene:
        """The scene as the fields have it."""
        scene, first, presses = self._scene, self._first_step().strip().lower(), self._presses().strip()
        return replace(
            scene,
            title=self._title().strip(),
            caption=self._caption().strip(),
            text=self._text.toPlainText().strip(),
            answer=self._answer.toPlainText().strip(),
            notes=self._notes.toPlainText().strip(),
            layout=self._layout(),
            first_step=END if first == "end" else whole(0, MAX_STEPS)(first or 0, "The first step"),
            advance=self._advance(),
            presses=whole(1, 10_000)(presses, "“How many”") if presses else None,
            task=self._task(),
            view=scene.view.showing("verdict", self._verdict()),
            example=False,
        )

    def _draw(self) -> Job[QImage]:
        moment: Moment = self._moment  # type: ignore[assignment]
        return slide_image(self._session.editor.document.with_scene(self._written()), moment, LIGHT)

    def _show_moment(self, moment: str) -> None:
        self._moment = moment
        self._moments.refresh()
        self._picture.redraw()

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        """The picture shows the words that are being typed."""
        if new in (self._text, self._answer):
            self._show_moment("question" if new is self._text else "end")

    def apply(self) -> None:
        """Make the one edit, and show the scene at its opening with all of its words."""
        session, scene = self._session, self._written().at_opening()
        session.editor.edit_scene("Write the scene", scene)
        session.answers.show_parts(len(text_parts(scene)))

    def _keep_for_redo(self) -> None:
        """A slip of the Esc key must not lose a page of writing."""
        with contextlib.suppress(InputError):
            if self._written() != self._as_opened:
                self.apply()
                self._session.editor.undo()
                self._session.messages.tell("The scene is as it was. Redo brings back what you wrote.")


def edit_scene(parent: QWidget, session: Session) -> None:
    """Open the form for the scene's words and for how it is presented."""
    session.playback.pause()
    form = SceneForm(parent, session)
    form.ask(form.apply)
