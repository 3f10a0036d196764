"""The open side view, with its own controls."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.side_views.catalogue import open_side_view
from perceptron_gui.ui.side_views.side_view import SideView
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.controls import Choice, Field, Slider
from perceptron_gui.ui.widgets.layout import row
lazy from perceptron_gui.ui.side_views.host import SideViewHost


class ViewsPanel(Panel):
    """The open side view, with its controls. It is the Pictures tab, and a part of Why."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.host = SideViewHost(session)
        self.host.above.reachable()
        self._bars: dict[SideView, QWidget] = {}
        self.column.addWidget(self.host, 1)
        self.column.addWidget(self.error)

    def refresh(self, theme: Theme) -> None:
        """Draw the open side view, and show its controls, which are built when first needed."""
        side = open_side_view(self.session)
        if side and side not in self._bars:
            self._bars[side] = bar = QWidget()
            controls = side.controls(self.session, self.error)
            layout = row(
                *map(self.keep, controls),
                *[None] * (not any(isinstance(each, Field | Choice | Slider) for each in controls)),
                spacing=6,
            )
            layout.setContentsMargins(0, 0, 0, 0)
            bar.setLayout(layout)
            self.column.insertWidget(0, bar)
        for owner, bar in self._bars.items():
            bar.setVisible(owner is side and bar.findChild(QWidget) is not None)
        self.host.refresh(theme)
        super().refresh(theme)
