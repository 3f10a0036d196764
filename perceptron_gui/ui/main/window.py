"""The main window: it lays the panels out, and refreshes them whenever the session changes."""

from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QScreen
from PySide6.QtWidgets import QMainWindow, QWidget

from perceptron_gui.core.document.scene import Document
from perceptron_gui.files.documents import is_document
from perceptron_gui.session.clicker import Clicker
from perceptron_gui.session.recovery import Recovery
from perceptron_gui.session.session import Session
from perceptron_gui.ui import preferences
from perceptron_gui.ui.dialogs import choosing
from perceptron_gui.ui.dialogs.helping import show_keys
from perceptron_gui.ui.main.commands import commands
from perceptron_gui.ui.main.file_actions import FileActions
from perceptron_gui.ui.main.menus import menus
from perceptron_gui.ui.main.parts import InSight, WindowParts
from perceptron_gui.ui.main.practising import Practising, is_usable_in_practice
from perceptron_gui.ui.main.workspace import Workspace
from perceptron_gui.ui.panels.header import Header
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.presenter.state import Lecture
from perceptron_gui.ui.scene.main_plot import MainPlot
from perceptron_gui.ui.theme import apply_theme, icon
from perceptron_gui.ui.widgets.actions import Actions
from perceptron_gui.ui.widgets.banner import Banner
from perceptron_gui.ui.widgets.layout import column, tab_stops
lazy from perceptron_gui.ui.presenter.presenter import Presenter

NAME = "Perceptron playground"


_CATCH_UP_MS = 250


class Window(QMainWindow):
    """The main window: one session, with its menus, header, plot, pane and transport."""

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
        self._lecture = Lecture(session.editor.history)
        self._restricted: bool | None = None
        self._complained_of: object = None
        self._scene_shown: object = None
        self._history_shown = session.editor.history
        self.plot = MainPlot(session)
        self.banner = Banner()
        self.files = FileActions(self, session, self.recovery, Banner())
        acted_on = WindowParts(
            self,
            session,
            self.plot,
            self.files,
            self.clicker,
            InSight(),
            self.present,
            lambda: self.theme_name,
            self.choose_theme,
            self._show_keys,
            lambda: self.workspace.focus_next_readout(),
        )
        self.practising = Practising(session)
        declared = commands(acted_on) | self.practising.commands()
        declared["lesson"] = self.practising.in_front_of(declared["lesson"])
        self.commands = Actions(self, session, declared)
        for menu in menus(acted_on, self.commands):
            self.menuBar().addMenu(menu)

        self.header, self.workspace = Header(session, self.commands), Workspace(acted_on, self.commands)
        self.pane = self.workspace.pane
        self.practising.stand_before(self.workspace)
        self.setCentralWidget(whole := QWidget())
        layout = column(whole)
        layout.addWidget(self.header)
        layout.addWidget(self.practising, 1)
        self._catching_up = QTimer(self, singleShot=True, interval=_CATCH_UP_MS)
        self._catching_up.timeout.connect(self._show_session)
        room = self.screen().availableGeometry().size()
        self.setMinimumWidth(940)
        self.resize(min(1366, room.width()), min(860, room.height() - 30))
        session.changed.connect(self.refresh)
        session.messages.noticed.connect(self.banner.tell)
        session.messages.refused.connect(self._complain)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.refresh()

    def refresh(self) -> None:
        """Show the session. After a change of settings, the old picture stays a moment for the new run."""
        if self.session.cursor.catching_up and self._scene_shown == self._scene_key():
            self.pane.setup.refresh(self.theme)
            if not self._catching_up.isActive():
                self._catching_up.start()
        else:
            self._show_session()

    def _scene_key(self) -> object:
        session = self.session
        return session.editor.history, session.data.dimension, session.view, session.notation

    def _show_session(self) -> None:
        session, theme = self.session, self.theme
        self._catching_up.stop()
        self._scene_shown = None if session.cursor.catching_up else self._scene_key()
        self.practising.refresh(theme)
        page = self.practising.page
        if self._restricted != (page is not None):
            self._restricted = page is not None
            self.commands.restrict(is_usable_in_practice if page else None)
            (page or self.pane).messages.addWidget(self.banner)
        self.header.practice_title = page.session.scene.title if page else None
        for part in (self.header, self.workspace):
            part.refresh(theme)
        if self.focusProxy() is not (
            home := page or (self.pane if session.scene.layout == "text" else self.plot)
        ):
            self.setFocusProxy(home)  # where the keyboard rests between commands
            home.setFocus()
        if self._complained_of is not None and self._complained_of is not session.scene.experiment:
            self._complained_of = None
            self.banner.withdraw_complaint()  # the user has moved on
        if self._history_shown is not session.editor.history:
            self._history_shown = session.editor.history
            self.banner.hide()  # it was about another document
        self.commands.refresh()
        for name, entries in (("undo", session.editor.history.past), ("redo", session.editor.history.future)):
            self.commands.actions[name].setText(f"&{name.title()} {entries[-1].label if entries else ''}")
        unnamed = "The lesson" if self.files.in_lesson else "Untitled"
        title = session.editor.path.name.replace("[*]", "[*][*]") if session.editor.path else unnamed
        self.setWindowTitle(f"{title}[*] – {NAME}")
        self.setWindowModified(session.editor.modified)

    def _complain(self, text: str) -> None:
        self._complained_of = self.session.scene.experiment
        self.banner.complain(text)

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
        """Present on this screen; by default on the one last chosen, or else on another than the window's."""
        if screen:
            preferences.write("display", screen.name())
        if (task := self.session.worker.visible) and not self.session.cursor.seeking:
            self.session.messages.refuse(
                f"{task.label} is under way. Let it finish, or cancel it, and then present."
            )
        elif self.presenter is None:
            self.session.playback.pause()
            if self._lecture.history is not self.session.editor.history or not self._lecture.bookmark:
                self._lecture = Lecture(self.session.editor.history)
            self.presenter = Presenter(self.session, self.theme, self._lecture, self.screen())
            self.presenter.left.connect(self._back_from_presenting)
            self.presenter.arrange()
            self.hide()  # one document is edited in one place

    def _back_from_presenting(self) -> None:
        self.presenter = None
        self.show()
        self.activateWindow()

    def _show_keys(self) -> None:
        show_keys(self, self.commands.commands, self.session.notation)

    @guarded
    def focusNextPrevChild(self, onward: bool) -> bool:
        """Tab goes in reading order, though pages are built only when they are first opened."""
        stops, now = tab_stops(self), self.focusWidget()
        place = stops.index(now) if now in stops else -onward
        stops[(place + (1 if onward else -1)) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)
        return True

    @guarded
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Accept a drag that carries files or text."""
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    @guarded
    def dropEvent(self, event: QDropEvent) -> None:
        """Open the dropped file, or read the dropped text as a table."""
        event.acceptProposedAction()
        files = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not (files and not is_document(files[0]) and self.practising.takes(files[0])):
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
            self.presenter.leave()
        if not self._exports_may_stop() or not self.files.may_discard(self.close):
            return
        self.session.playback.pause()
        self.session.worker.cancel_all()
        self.recovery.close()
        self.files.release_offer()
        event.accept()
