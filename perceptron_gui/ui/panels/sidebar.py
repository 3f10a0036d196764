"""The right-hand column: the set-up, and tabs that cost nothing until they are opened."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QTabBar, QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.compare import ComparePanel
from perceptron_gui.ui.panels.history import HistoryPanel
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.panels.points import PointsPanel
from perceptron_gui.ui.panels.proof import ProofPanel
from perceptron_gui.ui.panels.setup import Setup
from perceptron_gui.ui.panels.step import StepPanel
from perceptron_gui.ui.panels.views import ViewsPanel
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.controls import column

TABS: dict[str, tuple[str, str, type[Panel]]] = {
    "step": ("Step", "The arithmetic of this step", StepPanel),
    "history": ("Updates", "Every update so far", HistoryPanel),
    "points": ("Points", "The points as a table", PointsPanel),
    "proof": ("Proof", "Why a line can or cannot work", ProofPanel),
    "compare": ("Compare", "Pinned runs, the pocket and the average", ComparePanel),
    "views": ("Views", "Neuron, weight space, 3-D, many runs, truth tables", ViewsPanel),
}


class Sidebar(QWidget):
    """The set-up, above a row of tabs. Each tab's panel is built when it is first opened."""

    def __init__(self, session: Session, badge: QWidget) -> None:
        super().__init__()
        self._session, self._badge, self._notation = session, badge, session.notation
        self.setup = Setup(session, badge)
        self.tabs = QTabBar(drawBase=False, usesScrollButtons=False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setAccessibleName("Side panel")
        for index, (title, tip, _) in enumerate(TABS.values()):
            self.tabs.addTab(title)
            self.tabs.setTabToolTip(index, tip)
        self.tabs.currentChanged.connect(self._chosen)
        self.pages: dict[str, Panel] = {}
        self._areas: dict[str, QScrollArea] = {}
        self._column = column(self)
        self._column.addWidget(self.setup)
        self._column.addWidget(self.tabs)

    def _chosen(self, index: int) -> None:
        self._session.editor.look(self._session.view.but(tab=list(TABS)[index]))

    def _rebuild(self) -> None:
        """The labels of the controls have symbols in them, so a new notation gets new controls."""
        old, self.setup = self.setup, Setup(self._session, self._badge, self.setup.more.isChecked())
        self._column.replaceWidget(old, self.setup)
        for widget in (old, *self._areas.values()):
            widget.hide()
            widget.deleteLater()
        self.pages, self._areas = {}, {}

    def refresh(self, theme: Theme) -> None:
        """Show the open tab, and bring it and the set-up up to date."""
        if self._notation != self._session.notation:
            self._notation = self._session.notation
            self._rebuild()
        name = self._session.view.tab
        if name not in self.pages:
            self.pages[name] = TABS[name][2](self._session)
            self._areas[name] = area = QScrollArea(widgetResizable=True)
            area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            area.setWidget(self.pages[name])
            self._column.addWidget(area, 1)
        for other, area in self._areas.items():
            area.setVisible(other == name)
        self.tabs.blockSignals(True)
        self.tabs.setCurrentIndex(list(TABS).index(name))
        self.tabs.blockSignals(False)
        self.setup.refresh(theme)
        self.pages[name].refresh(theme)
