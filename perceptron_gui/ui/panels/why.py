"""The Why tab: a row of questions, and the answer to the chosen one."""

from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.panels.views import ViewsPanel
from perceptron_gui.ui.side_views.catalogue import WHY_VIEWS, open_side_view
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.pills import Pills
lazy from perceptron_gui.ui.panels.proof import ProofPanel


class WhyPanel(Panel):
    """The first question has the evidence for the verdict. Each of the others has a side view."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        titles = {"proof": "Any line?"} | {
            name: session.notation.fill(view.title) for name, view in WHY_VIEWS.items()
        }
        options = {name: (title, "Show this answer") for name, title in titles.items()}
        self.proof, self.answer = ProofPanel(session), ViewsPanel(session)
        self.column.setContentsMargins(18, 6, 14, 6)
        self.column.addWidget(
            self.keep(
                Pills(
                    lambda: options,
                    lambda: session.view.why,
                    lambda name: session.editor.look(session.view.but(why=name)),
                )
            )
        )
        for page in (self.proof, self.answer):
            page.column.setContentsMargins(0, 0, 0, 0)
            self.column.addWidget(page, 1)

    def refresh(self, theme: Theme) -> None:
        """Show the chosen answer. With no points, the first says to place some."""
        shown = self.answer if open_side_view(self.session) else self.proof
        for page in (self.proof, self.answer):
            page.setVisible(page is shown)
        shown.refresh(theme)
        super().refresh(theme)
