"""What a scene's slide shows beside the plot, for the pane. It holds back all that the slide does."""

from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.picture import Picture
from perceptron_gui.ui.scene.run_table import run_table
from perceptron_gui.ui.side_views.catalogue import open_side_view
from perceptron_gui.ui.side_views.host import SideViewHost
from perceptron_gui.ui.slides.explanation import explanation
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.prose import Prose


class ExplanationPanel(Panel):
    """The side view, the table of runs so far, and the words. It stands below a scene's text."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.host, self.table, self.prose = (
            SideViewHost(session),
            Canvas("Pinned runs"),
            Prose("Explanation").reachable(),
        )
        self.host.canvas.setMinimumHeight(120)
        self.column.setContentsMargins(18, 0, 14, 4)
        for part in (self.host, self.table, self.prose):
            self.column.addWidget(part, 99 * (part is self.host))
        self.column.addStretch(1)

    def refresh(self, theme: Theme) -> None:
        """Show whichever of them the scene calls for."""
        session = self.session
        self.host.setVisible(open_side_view(session) is not None)
        self.host.refresh(theme)
        self.table.setVisible(compared := session.view.tab == "compare" and bool(session.cursor.pinned))
        if compared:
            table = run_table(session, so_far=True)
            self.table.setFixedHeight(table.height)
            self.table.show_picture(Picture(marks=[table]), theme)
        self.prose.say(list(explanation(session)), theme)
