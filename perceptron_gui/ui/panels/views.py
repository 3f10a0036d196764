"""The choice of a side view, with its own controls."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.side_views.catalogue import SIDE_VIEWS, open_side_view
from perceptron_gui.ui.side_views.host import SideViewHost
from perceptron_gui.ui.side_views.side_view import SideView
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.controls import Choice, row


class ViewsPanel(Panel):
    """The Views tab: a list of the side views, and the chosen one with its controls."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.host = SideViewHost(session)
        self._bars: dict[SideView, QWidget] = {}
        titles = {name: side.title for name, side in SIDE_VIEWS.items()}
        choice = Choice(
            "View", "Another way to look at the run", lambda: titles, lambda: session.view.side, self._choose
        )
        for part in (self.keep(choice), self.error):
            self.column.addWidget(part)
        self.column.addWidget(self.host, 1)

    def _choose(self, name: str) -> None:
        self.error.say("")
        self.session.editor.look(self.session.view.but(side=name))

    def refresh(self, theme: Theme) -> None:
        """Draw the open side view, and show its controls, which are built when first needed."""
        side = open_side_view(self.session)
        if side and side not in self._bars:
            self._bars[side] = bar = QWidget()
            layout = row(*map(self.keep, side.controls(self.session, self.error)), spacing=4)
            layout.setContentsMargins(0, 0, 0, 0)
            bar.setLayout(layout)
            self.column.insertWidget(1, bar)
        for owner, bar in self._bars.items():
            bar.setVisible(owner is side and bool(bar.findChildren(QWidget)))
        self.host.refresh(theme)
        super().refresh(theme)
