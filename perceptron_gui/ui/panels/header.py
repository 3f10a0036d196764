"""The row along the top: examples and the lesson, the scene's title and caption, undo and presenting."""

from PySide6.QtWidgets import QSizePolicy

from perceptron_gui.session.session import Session
from perceptron_gui.ui.theme import Theme, icon
from perceptron_gui.ui.widgets.actions import Actions
from perceptron_gui.ui.widgets.controls import Choice
from perceptron_gui.ui.widgets.layout import Surface, label, row
from perceptron_gui.ui.widgets.prose import Paragraph, Prose


class Header(Surface):
    """The title, between the buttons. A document with several scenes gets a way through them too."""

    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__("header")
        self._session = session
        self._theme: Theme | None = None
        self.title, self._total = Prose("Title and caption"), label(role="muted")
        self._titled: object = None
        editor = session.editor
        self._place = Choice(
            "Scene", "Go to a scene", self._titles, lambda: editor.document.current, editor.go_to_scene
        )
        self._place.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._place.setFixedWidth(62)
        self._place.view().setMinimumWidth(320)
        self._several = [
            actions.button("clicker-back", "‹"),
            self._place,
            self._total,
            actions.button("clicker-next", "Next ›"),
        ]
        self._icons = {name: actions.button(name, "") for name in ("undo", "redo")}
        (policy := self._icons["redo"].sizePolicy()).setRetainSizeWhenHidden(True)
        self._icons["redo"].setSizePolicy(policy)
        present = actions.button("present", "Present")
        for button in (present, self._several[-1]):
            button.setProperty("role", "outlined")
        first = (
            actions.menu_button("Examples", "Ready-made points to try"),
            actions.button("lesson", "Lesson"),
        )
        layout = row(
            *first, self.title, *self._several, label(" "), *self._icons.values(), present, spacing=4
        )
        layout.setContentsMargins(10, 0, 12, 4)
        layout.setStretchFactor(self.title, 1)
        layout.setStretchFactor(self._place, 0)
        self.setLayout(layout)
        self.setMinimumHeight(42)

    def _titles(self) -> dict[int, str]:
        scenes = self._session.editor.document.scenes
        return {index: f"{index + 1:<8}{scene.title[:60]}" for index, scene in enumerate(scenes)}

    def refresh(self, theme: Theme) -> None:
        """Show the scene's title and number, and Redo while there is something to redo."""
        editor = self._session.editor
        count, title = len(editor.document.scenes), " ".join(editor.scene.title[:120].split())
        title, caption = title or "Untitled scene" * (count > 1), " ".join(editor.scene.caption[:400].split())
        # Within a scene it keeps its height, so that an edit moves nothing from under the pointer.
        self.title.spare_height, self._titled = 999 * (title == self._titled), title
        paragraphs = (
            Paragraph(title, 14, bold=True, centred=True),
            Paragraph(caption, 12, "muted", gap=0, centred=True),
        )
        self.title.say([each for each in paragraphs if each.text], theme)
        for part in self._several:
            part.setVisible(count > 1)
        if count > 1:
            self._place.refresh()
            self._total.setText(f"of {count}")
        self._icons["redo"].setVisible(bool(editor.history.future))
        if theme is not self._theme:
            self._theme = theme
            for name, button in self._icons.items():
                button.setIcon(icon(name, theme.ink, theme.edge))
