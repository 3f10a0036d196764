"""The row along the top: Examples, Learn and Practise; the scene's title; undo and Present."""

from perceptron_gui.session.session import Session
from perceptron_gui.ui.theme import Theme, icon
from perceptron_gui.ui.widgets.actions import Actions
from perceptron_gui.ui.widgets.layout import Surface, keep_room, label, row
from perceptron_gui.ui.widgets.prose import Paragraph, Prose


class Header(Surface):
    """The title, between the buttons. A document with several scenes gets a way through them too."""

    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__("header")
        self._session = session
        self._theme: Theme | None = None
        self.title, self._place = Prose("Title and caption"), actions.button("strip", "1 of 1")
        self._titled: object = None
        self.practice_title: str | None = None
        """Stands in place of all that is about the document, while a problem is being practised."""
        self._turning = [actions.button("clicker-back", "‹"), actions.button("clicker-next", "Next ›")]
        self._icons = {name: actions.button(name, "") for name in ("undo", "redo")}
        for button in self._icons.values():
            keep_room(button)
        present = actions.button("present", "Present")
        for button in (present, self._turning[-1]):
            button.setProperty("role", "outlined")
        first = (
            actions.menu_button("Examples", "Ready-made points to try"),
            actions.button("lesson", "Learn"),
            actions.button("practise", "Practise"),
        )
        layout = row(
            *first,
            self.title,
            self._place,
            *self._turning,
            label(" "),
            *self._icons.values(),
            present,
            spacing=4,
        )
        layout.setContentsMargins(10, 0, 12, 4)
        layout.setStretchFactor(self.title, 1)
        self.setLayout(layout)
        self.setMinimumHeight(42)

    def refresh(self, theme: Theme) -> None:
        """Show the scene's title and number, and Undo and Redo while they have something to do."""
        editor = self._session.editor
        count, title = len(editor.document.scenes), " ".join(editor.scene.title[:120].split())
        title, caption = title or "Untitled scene" * (count > 1), " ".join(editor.scene.caption[:400].split())
        reading = editor.scene.has_text
        if self.practice_title is not None:
            count, title, caption, reading = 1, self.practice_title[:120], "", False
        # Within a scene it keeps its height, so that an edit moves nothing from under the pointer.
        self.title.spare_height, self._titled = 999 * (title == self._titled), title
        paragraphs = (
            Paragraph(title * (not reading), 14, bold=True, centred=True),
            Paragraph(caption, 12, "muted", gap=0, centred=True),
        )
        self.title.say([each for each in paragraphs if each.text], theme)
        for part in self._turning:  # a scene with a text has them below it
            part.setVisible(count > 1 and not reading)
        self._place.setVisible(count > 1)
        self._place.setText(f"Scene {editor.document.current + 1} of {count}")
        self._icons["undo"].setVisible(bool(editor.history.past))
        self._icons["redo"].setVisible(bool(editor.history.future))
        if theme is not self._theme:
            self._theme = theme
            for name, button in self._icons.items():
                button.setIcon(icon(name, theme.ink, theme.edge))
