"""The right half of the window: the set-up, the tabs, and any messages."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QScrollArea, QStackedLayout, QTabBar, QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.compare import ComparePanel
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.panels.points import PointsPanel
from perceptron_gui.ui.panels.reading import Reading
from perceptron_gui.ui.panels.settings import SettingsPanel
from perceptron_gui.ui.panels.setup import Setup
from perceptron_gui.ui.panels.status import Status
from perceptron_gui.ui.panels.steps import StepsPanel
from perceptron_gui.ui.panels.views import ViewsPanel
from perceptron_gui.ui.panels.why import WhyPanel
from perceptron_gui.ui.side_views.catalogue import applicable, open_side_view, side_view_name
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.actions import Actions
from perceptron_gui.ui.widgets.controls import Choice
from perceptron_gui.ui.widgets.layout import Surface, column, row
lazy from perceptron_gui.ui.panels.explanation import ExplanationPanel

TABS: dict[str, tuple[str, str, type[Panel]]] = {
    "step": ("Steps", "The arithmetic of this step, and every step so far", StepsPanel),
    "proof": ("Why", "Whether a line can work, and why the rule finds one", WhyPanel),
    "points": ("Points", "The points as a table", PointsPanel),
    "compare": ("Compare", "Pinned runs, the pocket and the average", ComparePanel),
    "views": ("Pictures", "The neuron, weight space, 3-D, many runs and truth tables", ViewsPanel),
}
_SETTINGS, _EXPLANATION = "settings", "explanation"


class Pane(QWidget):
    """The set-up, above a row of tabs or the other settings. Each page is built when it is first opened."""

    def __init__(self, session: Session, actions: Actions, offer: QWidget) -> None:
        super().__init__()
        self._session, self._notation, self._tab = session, session.notation, session.view.tab
        self.setup = self._new_setup()
        self.tabs = QTabBar(drawBase=False, usesScrollButtons=False, expanding=False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setAccessibleName("Tabs")
        for index, (title, tip, _) in enumerate(TABS.values()):
            self.tabs.addTab(title)
            self.tabs.setTabToolTip(index, tip)
        self.tabs.currentChanged.connect(self._chosen)
        self.pages: dict[str, Panel] = {}
        self._areas: dict[str, QScrollArea] = {}
        self.status, self._stack = Status(session, actions), QStackedLayout()
        self._picture = Choice(
            "Picture",
            "The pictures that suit these points and this model",
            self._pictures,
            lambda: side_view_name(session),
            lambda name: session.editor.look(session.view.but(side=name)),
        )
        self._picture.setMaximumWidth(150)
        self._picture.setProperty("role", "flat")
        self._picture.view().setMinimumWidth(170)
        self._tab_row = Surface("strip")
        self._tab_row.setLayout(tab_row := row(self.tabs, self._picture, None, spacing=0))
        tab_row.setContentsMargins(10, 0, 8, 0)
        self._column = column(self)
        self.reading = Reading(session)
        self._page = QWidget()
        self._page.setLayout(self._stack)
        for part in (
            self.reading,
            self.setup,
            self._tab_row,
            self._page,
            offer,
            self.status,
        ):
            self._column.addWidget(part, int(part is self._page))
        self.messages = row()
        """Where the window's banner stands."""
        self._column.insertLayout(self._column.indexOf(self.status), self.messages)

    def _new_setup(self) -> Setup:
        setup = Setup(self._session)
        setup.more.toggled.connect(lambda: self._session.notify())
        return setup

    def _chosen(self, index: int) -> None:
        self._session.editor.look(self._session.view.but(tab=list(TABS)[index]))

    def _rebuild(self) -> None:
        """The labels of the controls have symbols in them, so a new notation gets new controls."""
        old, self.setup = self.setup, self._new_setup()
        self._column.replaceWidget(old, self.setup)
        for widget in (old, *self._areas.values()):
            self._stack.removeWidget(widget)
            widget.hide()
            widget.deleteLater()
        self.pages, self._areas = {}, {}

    def _open(self, name: str) -> Panel:
        if name not in self.pages:
            session = self._session
            self.pages[name] = (
                SettingsPanel(session, self.setup.more.toggle)
                if name == _SETTINGS
                else ExplanationPanel(session)
                if name == _EXPLANATION
                else TABS[name][2](session)
            )
            self._areas[name] = area = QScrollArea(widgetResizable=True)
            area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            area.setWidget(self.pages[name])
            self._stack.addWidget(area)
        self._stack.setCurrentWidget(self._areas[name])
        return self.pages[name]

    def _pictures(self) -> dict[str, str]:
        return {name: side.title for name, side in applicable(self._session).items()}

    def _show_text(self, theme: Theme, controls: bool) -> None:
        scene, alone = self._session.scene, self._session.scene.layout == "text"
        shown = {
            self.reading: scene.has_text,
            self.setup: controls,
            self._tab_row: controls,
            self._page: not alone,
        }
        for part, wanted in shown.items():
            part.setVisible(wanted)
        self.status.hinting = controls
        self._column.setStretchFactor(self.reading, int(alone))
        if scene.has_text:
            crowded = controls or open_side_view(self._session) is not None
            self.reading.refresh(theme, round(self.height() * (0.24 if crowded else 0.45)))

    def refresh(self, theme: Theme, controls: bool) -> None:
        """Show the scene's text and the open page. Without the `controls`, that is what its slide shows."""
        session, tab = self._session, self._session.view.tab
        if self._notation != session.notation:
            self._notation = session.notation
            self._rebuild()
        unfolded = self.setup.more.isChecked() and tab == self._tab and controls
        with QSignalBlocker(self.tabs), QSignalBlocker(self.setup.more):
            self.tabs.setCurrentIndex(list(TABS).index(tab))
            self.setup.more.setChecked(unfolded)
        self._tab = tab
        self.tabs.setVisible(not unfolded)
        self._picture.setVisible(tab == "views" and not unfolded)
        if tab == "views":
            self._picture.refresh()
        self._show_text(theme, controls)
        page = self._open(_SETTINGS if unfolded else tab if controls else _EXPLANATION)
        for part in (self.setup, page, self.status):
            part.refresh(theme)
