"""A lecture under way. It works on a copy of the document, and shares it out between the screens."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen

from perceptron_gui.core.document.scene import Document, Scene
from perceptron_gui.session import edits
from perceptron_gui.session.clicker import Clicker
from perceptron_gui.session.recovery import Recovery
from perceptron_gui.session.session import Session
from perceptron_gui.ui import preferences
from perceptron_gui.ui.dialogs.helping import show_keys
from perceptron_gui.ui.presenter.console import Console
from perceptron_gui.ui.presenter.hall import Hall
from perceptron_gui.ui.presenter.keys import MOUSE, Keys
from perceptron_gui.ui.presenter.state import Lecture, Switches
from perceptron_gui.ui.presenter.what_if import WhatIf
from perceptron_gui.ui.slides.strip import SceneStrip
from perceptron_gui.ui.theme import DARK, LIGHT, Theme, apply_theme
from perceptron_gui.ui.widgets.actions import Command
from perceptron_gui.ui.widgets.formula import typeset
from perceptron_gui.ui.widgets.prose import Paragraph

_MESSAGE_MS = 6000


class Presenter(QObject):
    """Owns the hall's window and the speaker's console. It emits `left` when the lecture is left."""

    left = Signal()

    def __init__(self, prepared: Session, colours: Theme, lecture: Lecture, laptop: QScreen) -> None:
        super().__init__(prepared)
        self._prepared, self._colours, self._lecture, self._laptop = prepared, colours, lecture, laptop.name()
        document = prepared.editor.document
        self._slides = tuple(scene.as_slide().at_opening() for scene in document.scenes)
        self.session = session = Session(
            Document(self._slides, document.current), self, presenting=True, run=prepared.cursor.run
        )
        self._recovery, self.clicker, self.switches = (
            Recovery(session, prepared),
            Clicker(session),
            Switches(),
        )
        if any("$" in scene.text + scene.answer + scene.notes for scene in document.scenes):
            typeset("x", colours.ink, False)  # loads the typesetter now, and not in mid-sentence
        self._message: Paragraph | None = None
        self._scene, self._rehearsing, self._over = document.current, False, False
        self._panels: dict[str, WhatIf | SceneStrip] = {}
        self.hall = Hall(session, self.switches, lecture)
        self.console: Console | None = None
        self._keys = Keys(session, self.clicker, self.switches, self.hall)
        self._commands = self._keys.commands(self._own_commands(), self._forget_message)
        self._adopt(self.hall)
        self.hall.ink.pressed.connect(self._hint_at_editing)
        self._forgetting = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._forgetting.timeout.connect(self._forget_message)
        self._arranging = QTimer(self, singleShot=True, interval=0)  # once Qt has finished with the screen
        self._arranging.timeout.connect(self.arrange)
        if bookmark := lecture.take_up(document):
            self.clicker.resume(bookmark)
        session.changed.connect(self.refresh)
        session.messages.refused.connect(lambda text: self._say(text, "bad"))
        session.messages.noticed.connect(lambda text: self._say(text, "weight"))
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenRemoved.connect(self._screens_changed)
        application.screenAdded.connect(self._screens_changed)

    def _own_commands(self) -> dict[str, Command]:
        return {
            "eta": Command("Change {rate}", self._ask_for_rate, ["E"]),
            "restore": Command("Restore the scene as prepared", self._restore, ["R"]),
            "swap": Command("Swap the screens; on one screen, show the notes", self._swap, ["S"]),
            "larger": Command("Larger", partial(self._zoom, 1.1), ["+", "="]),
            "smaller": Command("Smaller", partial(self._zoom, 1 / 1.1), ["-"]),
            "theme": Command("Light or dark", self._switch_theme, ["T"]),
            "keys": Command(
                "Keys",
                lambda: show_keys(self.front, self._commands, self.session.notation, MOUSE),
                ["?", "F1"],
            ),
            "escape": Command("Close a panel, cancel long work, or leave", self._escape, ["Esc"]),
            "leave": Command("Leave the lecture", self.leave),
        }

    def _escape(self) -> None:
        if not self.hall.progress.isHidden():
            self.session.playback.cancel_work()
        elif not self._keys.put_away():
            self.leave()

    def _ask_for_rate(self) -> None:
        self.switches.panel = "what-if"
        self.refresh()
        self._panels["what-if"].setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _adopt(self, window: Hall | Console) -> None:
        window.take_commands(self._commands)
        window.closed.connect(self.leave)
        apply_theme(window, self._colours)

    # The screens

    @property
    def front(self) -> Hall | Console:
        """The window that the speaker works in."""
        return self.console if self.console and not self.hall.alone else self.hall

    def _screens(self) -> tuple[QScreen, QScreen]:
        """The hall's screen and the speaker's. The hall's is the one last chosen, or else not the laptop."""
        screens, chosen = QGuiApplication.screens(), preferences.read("display")
        hall = max(screens, key=lambda each: (each.name() == chosen, each.name() != self._laptop))
        return hall, max(screens, key=lambda each: (each is not hall, each.name() == self._laptop))

    def _screens_changed(self, _: QScreen) -> None:
        self._rehearsing = False
        self._arranging.start()

    def arrange(self) -> None:
        """Put the slide on the hall's screen, and the console on another if there is one."""
        if self._over or not QGuiApplication.screens():
            return
        hall, speaker = self._screens()
        self.hall.alone = hall is speaker and not self._rehearsing
        self.hall.fill(hall)
        if not self.hall.alone and self.console is None:
            self.console = Console(
                self.session, self.clicker, self.switches, self._lecture, self.hall.picture
            )
            self._adopt(self.console)
        if self.console:
            self.console.hide() if self.hall.alone else self.console.fill(speaker)
        self.front.activateWindow()
        self.front.setFocus()
        self.session.notify()

    def _swap(self) -> None:
        """Exchange the two screens. On a single one, show or hide the console, to rehearse with."""
        hall, speaker = self._screens()
        if hall is speaker:
            self._rehearsing = not self._rehearsing
        else:
            preferences.write("display", speaker.name())
        self._arranging.start()

    # What is on show

    def _say(self, text: str, role: str) -> None:
        self._message = Paragraph(text, 14, role, True)
        self._forgetting.start()
        self.refresh()

    def _hint_at_editing(self) -> None:
        if self.session.scene.task and self.switches.tool == "pointer":
            self._say("Press D to edit with the mouse.", "weight")

    def _forget_message(self) -> None:
        """Give the status line back to the slide."""
        if self._message:
            self._message = None
            self.refresh()

    def _zoom(self, factor: float) -> None:
        """Make all that is on the slide larger or smaller, within limits."""
        self._lecture.zoom = min(1.21, max(0.6, self._lecture.zoom * factor))

    def _switch_theme(self) -> None:
        """From light to dark, or back."""
        self._colours = DARK if self._colours is LIGHT else LIGHT
        for window in filter(None, (self.hall, self.console)):
            apply_theme(window, self._colours)

    def _restore(self) -> None:
        """Put the open scene back as it was prepared."""
        edits.replace_scene(self.session, "Restore scene", self._slides[self.session.editor.document.current])
        self.clicker.begin_again()

    def _close_panel(self) -> None:
        self.switches.panel = None
        self.front.setFocus()
        self.session.notify()

    def _jump(self, index: int) -> None:
        self.switches.panel = None
        self.clicker.jump(index)

    def _panel(self, name: str) -> WhatIf | SceneStrip:
        """A panel is built when it is first opened, and lives in the speaker's window."""
        if name not in self._panels:
            session = self.session
            self._panels[name] = (
                WhatIf(session, self._restore, self._close_panel)
                if name == "what-if"
                else SceneStrip(session, self._jump, grid=True)
            )
        if self._panels[name].window() is not self.front:
            self._panels[name].setParent(self.front)
        return self._panels[name]

    def refresh(self) -> None:
        """Show the session in both windows. A new scene switches editing off."""
        switches, current = self.switches, self.session.editor.document.current
        if self._over:
            return
        if self._scene != current and switches.tool == "edit":
            switches.tool = "pointer"
        self._scene = current
        self.hall.refresh(self._colours, self._message)
        if self.console and not self.hall.alone:
            self.console.refresh(self._colours)
        if switches.panel:
            (panel := self._panel(switches.panel)).show()
            panel.refresh(self._colours)
            self.front.place_panel(panel)
        for name, panel in self._panels.items():
            panel.setVisible(name == switches.panel)

    # Leaving

    def _as_left(self, prepared: Scene, slide: Scene, shown: Scene) -> Scene:
        changed = (shown.experiment, shown.pins) != (slide.experiment, slide.pins)
        return replace(shown, first_step=prepared.first_step, layout=prepared.layout) if changed else prepared

    def leave(self) -> None:
        """The window goes on from this scene and step. Edits are kept, and can be undone."""
        if self._over:
            return
        self._over, session, prepared = True, self.session, self._prepared
        session.playback.stop()
        session.worker.cancel_all()
        shown, before = session.editor.document, prepared.editor.document.scenes
        scenes = tuple(map(self._as_left, before, self._slides, shown.scenes, strict=True))
        prepared.editor.go_to_scene(shown.current)
        if scenes != before:
            prepared.editor.edit("Changes made while presenting", replace(shown, scenes=scenes))
            prepared.messages.tell("The changes made while presenting were kept. Undo takes them all back.")
        prepared.editor.note_step(shown.scene.step)
        prepared.cursor.follow()
        prepared.answers.show_parts(session.answers.parts)
        self._lecture.bookmark, self._lecture.left_as = self.clicker.bookmark(), prepared.editor.document
        self._recovery.close()
        self.left.emit()
        for window in filter(None, (self.console, self.hall)):
            window.hide()
            window.deleteLater()
        self.deleteLater()
