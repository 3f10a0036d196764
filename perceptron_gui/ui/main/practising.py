"""Going over to the Practise page, and back."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QStackedLayout, QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.plotter import Same
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.actions import Command
lazy from perceptron_gui.session.practice.problems import problem_scene
lazy from perceptron_gui.ui.practice.page import PracticePage

_USABLE = (
    "practise",
    "check-table",
    "homework",
    "mark",
    "exercise",
    "generate",
    "lesson",
    "new",
    "open",
    "save",
    "quit",
    "begin",
    "theme",
    "textbook",
    "notation",
    "guide",
)


_FEW_POINTS = 10  # so many of the user's own are likely to be a problem that they want to work


def is_usable_in_practice(command: str) -> bool:
    """Whether a command is no use for finding an answer. The others are disabled meanwhile."""
    return command.startswith(_USABLE)


class Practising(QWidget):
    """Holds the window's usual contents, and the Practise page, which is built when it is first wanted."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._stack = session, QStackedLayout(self)
        self._page: PracticePage | None = None
        self._made_from: tuple[object, ...] = ()

    def stand_before(self, usual: QWidget) -> None:
        """Take the usual contents, which are built from the commands, and so after these."""
        self._stack.addWidget(usual)

    @property
    def page(self) -> PracticePage | None:
        """The Practise page, while it is on show."""
        return self._page if self._stack.currentIndex() else None

    def commands(self) -> dict[str, Command]:
        """The commands "practise" and "check-table"."""
        return {
            "practise": Command(
                "&Practise",
                self._switch,
                ["Ctrl+P"],
                "Work a problem by hand, and have each step checked",
                lambda: self.page is not None,
            ),
            "check-table": Command(
                "&Check my table…", self._check_table, tip="Mark a table that you worked for these points"
            ),
        }

    def in_front_of(self, mode: Command) -> Command:
        """A mode that the page can hide. It is not ticked meanwhile, and asking for it comes back to it."""
        is_on = mode.checked or bool
        return replace(
            mode,
            run=lambda: self._switch() if self.page and is_on() else mode.run(),
            checked=lambda: is_on() and not self.page,
        )

    def _source(self) -> tuple[object, ...]:
        session = self._session
        return session.editor.history, Same(session.scene.data), session.scene.experiment.settings

    def _open(self) -> PracticePage:
        if self._page is None:
            self._page = PracticePage(self._session)
            self._stack.addWidget(self._page)
        self._session.playback.pause()
        self._stack.setCurrentIndex(1)
        return self._page

    def _switch(self) -> None:
        """The problem is kept for the next visit, unless the points or the settings change meanwhile."""
        if self.page:
            self._stack.setCurrentIndex(0)
        else:
            page = self._open()
            stale, self._made_from = self._made_from != self._source(), self._source()
            scene = self._session.scene
            mine = 0 < len(scene.data) <= _FEW_POINTS and not (scene.example or scene.has_text)
            if stale and not page.begin("own" if mine else page.kind.replace("own", "1")):
                page.begin("1")
            assert page.pane
            page.pane.take_keys()
        self._session.notify()

    def _check_table(self) -> None:
        """For the problem that is being practised; or else for the points on screen."""
        if not (page := self.page):
            problem_scene("own", 0, self._session.scene)  # refuses points that are no problem to work
            page, self._made_from = self._open(), self._source()
            page.begin("own")
        page.check_table()
        self._session.notify()

    def takes(self, path: Path) -> bool:
        """Mark a dropped file, if a table is being checked. Returns whether it was."""
        return self.page is not None and self.page.receive(path)

    def refresh(self, theme: Theme) -> None:
        """Other points take the user back to them. Another notation sets the problem again."""
        if (page := self.page) and self._made_from != (source := self._source()):
            if self._made_from[:2] != source[:2]:
                return self._stack.setCurrentIndex(0)
            self._made_from = source
            page.rewrite()
        return page.refresh(theme) if page else None
