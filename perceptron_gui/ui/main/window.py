"""The main window: it lays the panels out, and refreshes them whenever the session changes."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QResizeEvent, QScreen
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from perceptron_gui.core.document.scene import Document
from perceptron_gui.session.clicker import Clicker
from perceptron_gui.session.recovery import Recovery
from perceptron_gui.session.session import Session
from perceptron_gui.ui import preferences
from perceptron_gui.ui.dialogs import choosing
from perceptron_gui.ui.dialogs.helping import show_keys
from perceptron_gui.ui.main.commands import commands
from perceptron_gui.ui.main.file_actions import FileActions
from perceptron_gui.ui.main.menus import menus
from perceptron_gui.ui.main.parts import WindowParts
from perceptron_gui.ui.panels.sidebar import Sidebar
from perceptron_gui.ui.panels.strips import AxesStrip, SceneStrip
from perceptron_gui.ui.panels.toolbar import Badge, CounterStrip, Toolbar
from perceptron_gui.ui.panels.transport import Transport
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.presenter import Presenter
from perceptron_gui.ui.scene.main_plot import MainPlot
from perceptron_gui.ui.theme import apply_theme, icon
from perceptron_gui.ui.widgets.actions import Actions
from perceptron_gui.ui.widgets.banner import Banner
from perceptron_gui.ui.widgets.controls import column

NAME = "Perceptron playground"


def _stack(*parts: QWidget, stretching: QWidget) -> QWidget:
    stack = QWidget()
    layout = column(stack)
    for part in parts:
        layout.addWidget(part, int(part is stretching))
    return stack


class Window(QMainWindow):
    """The main window: one session, with its menus, toolbar, canvas, transport and sidebar."""

    def __init__(self, document: Document | None = None) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setWindowIcon(icon("app"))
        self.theme_name = name if (name := preferences.read("theme")) in preferences.THEMES else "system"
        self.theme = preferences.theme_called(self.theme_name)
        apply_theme(self, self.theme)
        self.session = session = Session(
            document or Document().written_like(preferences.default_settings()), self
        )
        self.clicker, self.recovery = Clicker(session), Recovery(session)
        self.presenter: Presenter | None = None
        self._complained_of: object = None
        self.plot = MainPlot(session)
        self.banner = Banner(self.plot)
        self.files = FileActions(self, session, self.recovery, Banner(self.plot, top=70))
        acted_on = WindowParts(
            self,
            session,
            self.plot,
            self.files,
            self.clicker,
            self.present,
            lambda: self.theme_name,
            self.choose_theme,
            self._show_keys,
        )
        self.commands = Actions(self, session, commands(acted_on))
        for menu in menus(acted_on, self.commands):
            self.menuBar().addMenu(menu)

        self.toolbar, self.counter_strip = Toolbar(self.commands), CounterStrip()
        self.badge = Badge(session, self.commands)
        self.scene_strip, self.axes_strip = SceneStrip(session, self.commands), AxesStrip(session)
        self.transport, self.sidebar = (
            Transport(session, self.commands),
            Sidebar(session, self.badge.button),
        )
        parts = self.scene_strip, self.counter_strip, self.axes_strip, self.plot, self.transport
        splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(_stack(*parts, stretching=self.plot))
        splitter.addWidget(self.sidebar)
        splitter.setStretchFactor(0, 1)
        self.setCentralWidget(_stack(self.toolbar, splitter, stretching=splitter))
        self.setFocusProxy(self.plot)
        self.plot.setFocus()
        room = self.screen().availableGeometry().size()
        self.setMinimumWidth(940)
        self.resize(min(1366, room.width()), min(860, room.height() - 30))
        side = 344 if self.width() < 1200 else 390
        splitter.setSizes([self.width() - side, side])

        session.changed.connect(self.refresh)
        session.messages.noticed.connect(self.banner.tell)
        session.messages.refused.connect(self._complain)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.refresh()

    def refresh(self) -> None:
        """Bring every panel, the commands and the title up to date with the session."""
        session, theme = self.session, self.theme
        self.toolbar.refresh(theme, session.notation)
        for part in (self.scene_strip, self.plot, self.sidebar):
            part.refresh(theme)
        self.counter_strip.counters.show_frame(session.cursor.shown_frame, session.notation, theme)
        self.badge.refresh()
        self.axes_strip.refresh()
        if self._complained_of is not None and self._complained_of is not session.scene.experiment:
            self._complained_of = None
            self.banner.withdraw_complaint()  # the user has moved on
        self.transport.refresh(theme, self._hint())
        self.commands.refresh()
        for name, entries in (("undo", session.editor.history.past), ("redo", session.editor.history.future)):
            self.commands.actions[name].setText(f"&{name.title()} {entries[-1].label if entries else ''}")
        title = session.editor.path.name.replace("[*]", "[*][*]") if session.editor.path else "Untitled"
        self.setWindowTitle(f"{title}[*] – {NAME}")
        self.setWindowModified(session.editor.modified)

    def _complain(self, text: str) -> None:
        self._complained_of = self.session.scene.experiment
        self.banner.complain(text)

    def _hint(self) -> str:
        if count := len(self.session.selection.rows):
            return f"{count:,} selected. Drag to move, F to flip, Delete to remove."
        return (
            self.session.notation.fill(self.plot.tool.hint)
            if len(self.session.data) or self.plot.tool_name != "points"
            else ""
        )

    def choose_theme(self, name: str) -> None:
        """Switch to one of `preferences.THEMES`, and remember it."""
        self.theme_name = name
        preferences.write("theme", name)
        self._apply_theme()

    def _apply_theme(self) -> None:
        self.theme = preferences.theme_called(self.theme_name)
        apply_theme(self, self.theme)
        self.session.notify()

    def present(self, screen: QScreen | None = None) -> None:
        """Open the presenter on this screen; by default on the one last chosen, or else the window's."""
        screens = QGuiApplication.screens()
        if screen:
            preferences.write("display", screen.name())
        screen = next((each for each in screens if each.name() == preferences.read("display")), self.screen())
        if (task := self.session.worker.visible) and not self.session.cursor.seeking:
            self.session.messages.refuse(
                f"{task.label} is under way. Let it finish, or cancel it, and then present."
            )
            return
        if self.presenter is None:
            self.session.playback.pause()
            self.presenter = Presenter(self.session)
            self.presenter.left.connect(self._back_from_presenting)
        self.presenter.show_on(screen)

    def _back_from_presenting(self) -> None:
        self.presenter = None
        self.activateWindow()

    def _show_keys(self) -> None:
        show_keys(self, self.commands.commands, self.session.notation)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        """Hide the spare buttons when the window is narrow."""
        for spare in (*self.toolbar.spare, *self.transport.spare):  # the menus have these too
            spare.setVisible(self.width() >= 1010)

    @guarded
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Accept a drag that carries files or text."""
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    @guarded
    def dropEvent(self, event: QDropEvent) -> None:
        """Open the dropped file, or read the dropped text as a table."""
        event.acceptProposedAction()
        self.files.receive(event.mimeData())

    def _exports_may_stop(self) -> bool:
        """If the user would rather wait for an export, the window closes once it has succeeded."""
        task = next((task for task in self.session.worker.tasks if task.writes), None)
        if task is None:
            return True
        answer, then = choosing.finish_or_stop(self, task.label), task.then
        if answer == "finish" and task in self.session.worker.tasks:
            task.then = lambda result: (then(result), QTimer.singleShot(0, self, self.close))
            return False
        return answer != "cancel"

    @guarded
    def closeEvent(self, event: QCloseEvent) -> None:
        """Ask about unfinished exports and unsaved work, and close only if they can go."""
        event.ignore()  # so that the work stays open if anything below goes wrong
        if self.presenter:
            self.presenter.close()
        if not self._exports_may_stop() or not self.files.may_discard(self.close):
            return
        self.session.playback.pause()
        self.session.worker.cancel_all()
        self.recovery.close()
        self.files.release_offer()
        event.accept()
