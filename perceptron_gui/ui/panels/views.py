"""The choice of a side view, with its own controls."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.controls import Choice, row
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.sides.catalogue import SIDES, open_side
from perceptron_gui.ui.sides.frame import SideFrame
from perceptron_gui.ui.sides.side import Side
from perceptron_gui.ui.theme import Theme


class ViewsPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.frame = SideFrame(session)
        self._bars: dict[Side, QWidget] = {}
        titles = {name: side.title for name, side in SIDES.items()}
        choice = Choice(
            "View", "Another way to look at the run", lambda: titles, lambda: session.view.side, self._choose
        )
        for part in (self.keep(choice), self.complaint):
            self.column.addWidget(part)
        self.column.addWidget(self.frame, 1)

    def _choose(self, name: str) -> None:
        self.complaint.say("")
        self.session.look(self.session.view.but(side=name))

    def refresh(self, theme: Theme) -> None:
        side = open_side(self.session)
        if side and side not in self._bars:
            self._bars[side] = bar = QWidget()
            layout = row(*map(self.keep, side.controls(self.session, self.complaint)), spacing=4)
            layout.setContentsMargins(0, 0, 0, 0)
            bar.setLayout(layout)
            self.column.insertWidget(1, bar)
        for owner, bar in self._bars.items():
            bar.setVisible(owner is side and bool(bar.findChildren(QWidget)))
        self.frame.refresh(theme)
        super().refresh(theme)
