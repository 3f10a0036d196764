"""The foot of the pane: how the run ended, what the pointer can do, or how far long work has got."""

from perceptron_gui.core.text.endings import remedy_action
from perceptron_gui.core.text.why.rate import rate_remark
from perceptron_gui.session import analyses, edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.scene import wording
from perceptron_gui.ui.scene.tools import TOOLS
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.actions import Actions
from perceptron_gui.ui.widgets.controls import Button
from perceptron_gui.ui.widgets.layout import Surface, row
from perceptron_gui.ui.widgets.progress import Progress
from perceptron_gui.ui.widgets.prose import Paragraph, Prose


class Status(Surface):
    """The status line, with buttons for a remedy or the proof, and a progress bar, each when needed."""

    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__("status")
        self._session = session
        self.hinting = True
        """Whether it says what the pointer can do, when it has nothing else to say."""
        self.prose, self._progress = Prose("Status").reachable(), Progress(session)
        self._remedy = Button("Remedy", "Make this change, and begin again", self._apply_remedy)
        self._why = actions.button("why", "Why?")
        self._why.setProperty("role", "outlined")
        layout = row(self.prose, self._remedy, self._why, self._progress)
        layout.setContentsMargins(18, 4, 14, 4)
        layout.setStretchFactor(self.prose, 1)
        layout.setStretchFactor(self._progress, 1)
        self.setLayout(layout)
        self.setMinimumHeight(32)
        self._progress.toggled.connect(self._make_room)

    def _make_room(self) -> None:
        self.prose.setVisible(self._progress.isHidden())
        self.setVisible(bool(self.prose.paragraphs) or not self._progress.isHidden())

    def _apply_remedy(self) -> None:
        if (outlook := analyses.outlook(self._session)) and outlook.remedy:
            with self._session.messages.refusing():
                edits.apply_remedy(self._session, outlook.remedy)

    def _hint(self) -> str:
        session = self._session
        if count := len(session.selection.rows):
            return f"{count:,} selected. Drag to move, F to flip, Delete to remove."
        if not session.projection.editable:
            return "Drag to pan, and scroll to zoom."
        if session.view.tool == "points" and session.data.dimension == 3:
            return "A new point gets its third feature from the field above the plot."
        if session.view.tool == "points" and len(session.data) and session.frame.classifier.line:
            return session.notation.fill("Right-click for {minus}. Drag points, the line or the arrow's tip.")
        return session.notation.fill(TOOLS[session.view.tool].hint)

    def refresh(self, theme: Theme) -> None:
        """Show how the run ends and any remedy; or a hint, if it does not end here."""
        session, outlook = self._session, analyses.outlook(self._session)
        scaled = rate_remark(session.frame, session.notation) if analyses.rate_just_left(session) else None
        said = [
            each
            for each in (wording.ending(session), scaled and Paragraph(scaled, 13, "weight", gap=2))
            if each
        ]
        self.prose.say(said or [Paragraph(self._hint(), 12, "muted")] * self.hinting, theme)
        self._make_room()
        if outlook and outlook.remedy:
            self._remedy.setText(remedy_action(outlook.remedy, session.notation))
        self._remedy.setVisible(bool(outlook and outlook.remedy))
        self._why.setVisible(
            bool(outlook and not (outlook.remedy or outlook.separable)) and session.view.tab != "proof"
        )
