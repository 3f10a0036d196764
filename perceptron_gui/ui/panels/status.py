"""One line beneath the canvas: how the run ended, what a tool expects, or how far long work has got."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.core.text.endings import remedy_action
from perceptron_gui.session import analyses, edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.prose import Paragraph, Prose
from perceptron_gui.ui.scene import wording
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.controls import Button, row
from perceptron_gui.ui.widgets.progress import Progress


class Status(QWidget):
    """The status line, with a button for a remedy and a progress bar that appear when needed."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setFixedHeight(34)
        self._session = session
        self.prose, self._progress = Prose("Status", least_size=11), Progress(session)
        self.prose.centred = True
        self._remedy = Button("Remedy", "Make this change, and begin again", self._apply_remedy)
        layout = row(self.prose, self._remedy, self._progress)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setStretchFactor(self.prose, 1)
        layout.setStretchFactor(self._progress, 1)
        self.setLayout(layout)
        self._progress.toggled.connect(lambda: self.prose.setVisible(self._progress.isHidden()))

    def _apply_remedy(self) -> None:
        if (outlook := analyses.outlook(self._session)) and outlook.remedy:
            with self._session.messages.refusing():
                edits.apply_remedy(self._session, outlook.remedy)

    def refresh(self, theme: Theme, hint: str) -> None:
        """Show how the run ends and any remedy; or the hint, if it does not end here."""
        self.prose.say([wording.ending(self._session) or Paragraph(hint, 13, "muted")], theme)
        outlook = analyses.outlook(self._session)
        if outlook and outlook.remedy:
            self._remedy.setText(remedy_action(outlook.remedy, self._session.notation))
        self._remedy.setVisible(bool(outlook and outlook.remedy))
