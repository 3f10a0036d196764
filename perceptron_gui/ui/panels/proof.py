"""Why no line works and the ways out; or, when one does, the widest line and the bound."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from perceptron_gui.core.analysis.single_edits import MAX_FIX_FEATURES, MAX_FIX_POINTS
from perceptron_gui.session import analyses
from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.panels.ways_out import WaysOut
from perceptron_gui.ui.scene import wording
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.layout import column, scroll_into_view
from perceptron_gui.ui.widgets.prose import Paragraph, Prose


class ProofPanel(Panel):
    """The evidence for the verdict, the ways out, and more that can be drawn about it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.prose, self.detail = Prose("Proof").reachable(), Prose("Inequalities").reachable()
        self._out, self._no, self._yes = WaysOut(session, self.error), QWidget(), QWidget()
        no, yes = (column(part, 5, (0, 4, 0, 0)) for part in (self._no, self._yes))
        no.addWidget(self.toggle("inequalities", "The proof as inequalities", "Show them adding up to 0 > 0"))
        no.addWidget(self.detail)
        for layout, names in ((no, ("hulls", "fixes")), (yes, ("hulls", "break+", "break-"))):
            for name in names:
                layout.addWidget(self.toggle(name))
        for part in (self.prose, self._out, self.error, self._no, self._yes):
            self.column.addWidget(part)
        self.column.addWidget(
            self.toggle("verdict", "Say if a line can do it", "Turn this off to let a class guess first")
        )
        self.column.addStretch()

    def refresh(self, theme: Theme) -> None:
        """Show the proof, or the widest line and the bound, or else why there is no verdict."""
        session = self.session
        told = wording.verdict(session)
        found = analyses.verdict(session) if told else None
        if told and not found:
            return self.prose.say([Paragraph(told.text, 14, "muted")], theme)
        blamed = found.data.X[found.witness].tolist() if found and found.witness else []
        hopeless = len(blamed) == 2 and blamed[0] == blamed[1]
        self._out.setVisible(session.frame.classifier.line is None or (len(blamed) > 0 and not hopeless))
        if not self._out.isHidden():
            self._out.refresh(theme)
        self._no.setVisible(bool(found and not found.separable))
        self._yes.setVisible(bool(found and found.separable))
        if not found:
            why = (
                ("Next reveals the answer." if session.answers.concealed else "The answer is hidden.")
                if len(session.data)
                else "Place points of both classes to ask if a line can part them."
            )
            self.prose.say([Paragraph(why, 14, "muted")], theme)
        elif found.separable:
            self.prose.say(list(wording.guarantee(session)), theme)
        else:
            self.prose.say([*wording.proof(session), *self._remarks(hopeless)], theme)
            if self.detail.isHidden() and session.shows("inequalities"):
                QTimer.singleShot(50, self, partial(scroll_into_view, self.detail))  # once it is laid out
            self.detail.setVisible(session.shows("inequalities"))
            self.detail.say(
                list(wording.inequalities(session)) if session.shows("inequalities") else [], theme
            )
        return super().refresh(theme)

    def _remarks(self, hopeless: bool) -> Iterator[Paragraph]:
        if hopeless:
            yield Paragraph(
                "No lift or other model can help: none can tell one place from itself.", 13, "muted"
            )
        elif not self.session.frame.model.linear:
            yield Paragraph("That holds for a straight line. This model's boundary can bend.", 13, "muted")
        if self.session.shows("fixes"):
            fixes = analyses.fixes(self.session)
            if fixes and not fixes.removals:
                yield Paragraph("No single flip or removal is enough.", 13, "muted")
            elif not fixes and self.session.cache.slot("fixes").ready:
                limit = f"{MAX_FIX_POINTS:,} points and {MAX_FIX_FEATURES} features"
                yield Paragraph(f"Single changes are tried for up to {limit}.", 13, "muted")
