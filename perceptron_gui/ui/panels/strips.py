"""The strips above the canvas. Each appears only when it has something to offer."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from perceptron_gui.core.document.projection import box_around, project
from perceptron_gui.core.document.view import View
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.prose import Paragraph, Prose
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.actions import Actions
from perceptron_gui.ui.widgets.controls import CheckBox, Choice, Surface, label, row


class Strip(Surface):
    """A row of widgets above the canvas. None among them is the room that is left over."""

    def __init__(self, *parts: QWidget | None) -> None:
        super().__init__("strip")
        self.row = row(*parts)
        self.row.setContentsMargins(16, 5, 10, 6)
        self.setLayout(self.row)


class SceneStrip(Strip):
    """The title and caption, and the way through a document with several scenes."""

    def __init__(self, session: Session, actions: Actions) -> None:
        self._session, self.prose = session, Prose("Title and caption")
        self._place = Choice(
            "Scene",
            "Go to a scene",
            self._titles,
            lambda: session.editor.document.current,
            session.editor.go_to_scene,
        )
        self._place.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._place.setFixedWidth(62)
        self._place.view().setMinimumWidth(320)
        self._total = label(role="muted")
        self._several = [
            actions.button("clicker-back", "‹"),
            self._place,
            self._total,
            actions.button("clicker-next", "Next ›"),
        ]
        super().__init__(self.prose, *self._several)
        self.row.setStretchFactor(self.prose, 1)
        self.row.setStretchFactor(self._place, 0)

    def _titles(self) -> dict[int, str]:
        return {
            index: f"{index + 1:<8}{scene.title[:60]}"
            for index, scene in enumerate(self._session.editor.document.scenes)
        }

    def refresh(self, theme: Theme) -> None:
        """Show the scene's title, caption and number. A lone scene with no text hides the strip."""
        scene, several = self._session.scene, len(self._session.editor.document.scenes) > 1
        self.setVisible(several or bool(scene.title or scene.caption))
        for part in self._several:
            part.setVisible(several)
        title, caption = " ".join(scene.title[:120].split()), " ".join(scene.caption[:400].split())
        paragraphs = (
            Paragraph(title or "Untitled scene", 14, bold=True),
            Paragraph(caption, 12, "muted", gap=1),
        )
        self.prose.say(paragraphs[: 2 if caption else 1], theme)
        if several:
            self._place.refresh()
            self._total.setText(f"of {len(self._session.editor.document.scenes)}")


class AxesStrip(Strip):
    """Which two of several features are on the canvas."""

    def __init__(self, session: Session) -> None:
        self._session = session

        def features() -> dict[int, str]:
            return dict(enumerate(session.notation.features(session.data)))

        self._across = Choice(
            "Across",
            "The feature along the bottom",
            features,
            lambda: session.view.axes[0],
            lambda j: self._set(0, j),
        )
        self._up = Choice(
            "Up", "The feature up the side", features, lambda: session.view.axes[1], lambda j: self._set(1, j)
        )
        self._along = CheckBox(
            "Along the weights",
            "Lay the points out by their distance from the boundary, which is then exact",
            lambda: session.view.along_weights,
            lambda on: self._look(session.view.but(along_weights=on)),
        )
        super().__init__(label("Across"), self._across, label(" Up"), self._up, self._along)

    def _set(self, axis: int, feature: int) -> None:
        old = self._session.view.axes
        pair = feature, old[axis] if feature == old[1 - axis] else old[1 - axis]
        self._look(self._session.view.but(axes=pair[::-1] if axis else pair))

    def _look(self, view: View) -> None:
        frame = self._session.frame
        camera = box_around(project(frame.data, view, frame.classifier).extent)
        self._session.editor.look(view.but(camera=camera))

    def refresh(self) -> None:
        """Show the chosen axes. With the usual axes and at most two features, hide the strip."""
        session = self._session
        self.setVisible(
            session.data.dimension > 2 or session.view.along_weights or session.view.axes != (0, 1)
        )
        if not self.isHidden():
            self._across.setEnabled(not session.view.along_weights)
            for control in (self._across, self._up, self._along):
                control.refresh()
