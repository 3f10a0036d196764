"""Presenting: the same pictures, large, driven by a clicker. It works on a copy of the document."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QResizeEvent, QScreen

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.numbers.formatting import in_full
from perceptron_gui.core.settings.settings import SPECS
from perceptron_gui.session import analyses, edits
from perceptron_gui.session.clicker import Clicker
from perceptron_gui.session.recovery import Recovery
from perceptron_gui.session.session import Session
from perceptron_gui.ui.dialogs.helping import show_keys
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.counters import Counters
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.plots.picture import Drawn, Picture
from perceptron_gui.ui.plots.plotter import Pen, Plotter, Style
from perceptron_gui.ui.scene import wording
from perceptron_gui.ui.scene.main_plot import MainPlot
from perceptron_gui.ui.scene.run_commands import run_commands
from perceptron_gui.ui.scene.run_table import run_table
from perceptron_gui.ui.side_views.catalogue import open_side_view
from perceptron_gui.ui.side_views.host import SideViewHost
from perceptron_gui.ui.theme import DARK, LIGHT, Theme, apply_theme, icon
from perceptron_gui.ui.widgets.actions import Actions, Command
from perceptron_gui.ui.widgets.controls import ErrorLabel, Field
from perceptron_gui.ui.widgets.layout import Surface
from perceptron_gui.ui.widgets.progress import Progress
from perceptron_gui.ui.widgets.prose import Paragraph, Prose

_TITLE = 42  # pixels high, before the scale
_SCALE_AT_768 = 1.54  # makes the weights 37 px, the arithmetic 28 px and the smallest text 18 px


class Presenter(Surface):
    """The full-screen window for a lecture. It has its own session, and emits `left` when it closes."""

    left = Signal()

    def __init__(self, prepared: Session, colours: Theme) -> None:
        super().__init__("paper")
        self.setWindowTitle("Presenting")
        self.setWindowIcon(icon("app"))
        self.setWindowModality(Qt.WindowModality.ApplicationModal)  # one document, edited in one place
        self._prepared, self._as_prepared = prepared, prepared.editor.document
        self.session = session = Session(
            prepared.editor.document, self, presenting=True, run=prepared.cursor.run
        )
        self._recovery = Recovery(session, prepared)
        self.clicker = Clicker(session)
        self._colours, self._nudge, self._message = colours, 1.0, ""
        self.theme = colours

        self.plot, self.counters = MainPlot(session), Canvas("Counters")
        self.counters.background = "panel"
        self.chrome, self.table, self.side = Canvas("Title"), Canvas("Pinned runs"), SideViewHost(session)
        self.caption, self.prose, self.status = (
            Prose("Caption"),
            Prose("Explanation", 12),
            Prose("Status", 12),
        )
        self.status.centred = True
        self._chrome: object = None
        self.eta = Field(
            session.notation.fill(SPECS["eta"].label),
            "",
            lambda: in_full(session.frame.eta),
            self._set_eta,
            ErrorLabel(),
        )
        self.blank, self.progress = Surface("blank"), Progress(session)
        self.progress.toggled.connect(self.refresh)
        self.side.canvas.setMinimumHeight(60)
        parts = (
            self.chrome,
            self.plot,
            self.counters,
            self.table,
            self.side,
            self.side.above,
            self.caption,
            self.prose,
            self.status,
        )
        for part in (*parts, self.eta, self.progress, self.blank):
            part.setParent(self)
        self.blank.hide()
        self.progress.hide()
        self.setFocusProxy(self.plot)
        self.plot.setFocus()

        self.commands = Actions(self, session, self._commands())
        self._apply_theme()
        session.changed.connect(self.refresh)
        session.messages.refused.connect(self._say)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenRemoved.connect(self._screen_gone)

    def _commands(self) -> dict[str, Command]:
        shared = run_commands(self.session, self.clicker, self.plot)
        for name in ("clicker-next", "clicker-back"):
            shared[name] = replace(shared[name], run=partial(self._click, shared[name]))
        return shared | {
            "leave": Command("Cancel long work, or leave", self._escape, ["Esc"]),
            "blank": Command(
                "Blank the screen", lambda: self.blank.setVisible(self.blank.isHidden()), ["B", "."]
            ),
            "reveal": Command("Reveal the next answer", self.clicker.reveal, ["V"]),
            "restore": Command("Restore the scene as prepared", self._restore, ["R"]),
            "eta": Command(
                "Change {rate}", lambda: self.eta.setFocus(Qt.FocusReason.ShortcutFocusReason), ["E"]
            ),
            "larger": Command("Larger", partial(self._resize_text, 1.1), ["+", "="]),
            "smaller": Command("Smaller", partial(self._resize_text, 1 / 1.1), ["-"]),
            "theme": Command("Light or dark", self._switch_theme, ["T"]),
            "scene-next": Command("Next scene", partial(self.clicker.skip, 1), ["Ctrl+PgDown"]),
            "scene-previous": Command("Previous scene", partial(self.clicker.skip, -1), ["Ctrl+PgUp"]),
            "keys": Command(
                "Keys",
                lambda: show_keys(self, self.commands.commands, self.session.notation, self.theme.scale),
                ["?", "F1"],
            ),
        }

    def _escape(self) -> None:
        if self.progress.isHidden():
            self.close()
        else:
            self.session.playback.cancel_work()

    def _click(self, command: Command) -> None:
        """On a blank screen a press only brings the picture back, so nothing is missed."""
        if self.blank.isHidden():
            command.run()
        self.blank.hide()

    def _set_eta(self, text: str) -> None:
        """A bad rate gets its message in the status line, and gives the keys back all the same."""
        try:
            rate = self.session.notation.book.rate
            edits.change_settings(self.session, f"Change {rate}", eta=SPECS["eta"].clean(text, rate))
            self.clicker.begin_again()
        except InputError as error:
            self._say(str(error))

    def _restore(self) -> None:
        scene = self._as_prepared.scenes[self.session.editor.document.current]
        edits.replace_scene(self.session, "Restore scene", scene)
        self.clicker.begin_again()

    def _say(self, message: str) -> None:
        self._message = message
        self.refresh()

    def _resize_text(self, factor: float) -> None:
        self._nudge = min(1.21, max(0.6, self._nudge * factor))
        self._apply_theme()

    def _switch_theme(self) -> None:
        self._colours = DARK if self._colours is LIGHT else LIGHT
        self._apply_theme()

    def _apply_theme(self) -> None:
        size = min(self.height() / 768, self.width() / 1024)
        self.theme = self._colours.scaled(max(0.5, _SCALE_AT_768 * size * self._nudge))
        apply_theme(self, self._colours)
        for part in (self.eta, self.progress):
            part.setStyleSheet(f"* {{ font-size: {round(13 * self.theme.scale)}px }}")
        self.session.notify()

    def show_on(self, screen: QScreen) -> None:
        """Fill this screen, and take the keyboard."""
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.showFullScreen()
        self.activateWindow()

    def _screen_gone(self, screen: QScreen) -> None:
        if self.isVisible() and self.screen() in (screen, None):
            self.show_on(QGuiApplication.primaryScreen())

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        """Scale the text and the drawing to the new size."""
        self._apply_theme()

    def _explanation(self) -> Iterator[Paragraph]:
        session, tab = self.session, self.session.view.tab
        told = wording.verdict(session)
        found = analyses.verdict(session) if told else None
        if told:
            yield told
        if tab == "proof" and open_side_view(session):  # an answer has its own words
            return
        if told and session.shows("proof"):
            yield from wording.proof(session)
        if found and not found.separable and session.shows("inequalities"):
            yield from wording.inequalities(session)
        if found and found.separable and tab == "proof":
            yield from wording.guarantee(session)
        if tab == "step" and (session.frame.step or session.scene.advance == "stage"):
            yield from wording.algorithm(session)
            yield from wording.arithmetic(session)
        yield from wording.coincidences(session)
        yield from wording.readouts(session)
        yield from wording.probe(session)

    def _draw_chrome(self, plot: Plotter) -> None:
        document, unit, width = self.session.editor.document, plot.scale, plot.view.width
        top, bottom = round(_TITLE * unit), self.plot.geometry().bottom() + 1
        plot.bars(np.array([(0, bottom)]), plot.view.corners[2:3], "panel")
        plot.segments([(x, y) for y in (top - 1, bottom) for x in (0, width)], Pen("rule"), smooth=False)
        place = f"{document.current + 1} of {len(document.scenes)}" if len(document.scenes) > 1 else ""
        right = plot.text((width - 16 * unit, top / 2), place, Style("muted", 12), (1, 0.5)).left()
        plot.text(
            (16 * unit, top / 2), document.scene.title, Style(size=21, bold=True), (0, 0.5), right - 24 * unit
        )
        beside_field = self.eta.x() - 5 * unit, self.eta.geometry().center().y()
        plot.text(beside_field, self.session.notation.book.rate, Style("muted", 14), (1, 0.5))

    def refresh(self) -> None:
        """Every part has a fixed place for a given size, so nothing jumps as the numbers change."""
        session, theme, unit = self.session, self.theme, self.theme.scale
        width, height = self.width(), self.height()
        side = open_side_view(session)
        answering = session.view.tab == "proof" and side is not None
        gap, top, foot = round(12 * unit), round(_TITLE * unit), round(90 * unit)
        share = 0.58 if answering else min(0.5, max(0.36, 312 * unit / width))
        split, bottom = width - round(share * width), height - foot
        if side:
            self.side.refresh(theme)
        self.side.above.setVisible(answering)
        if answering:  # its words take the whole width, which leaves its picture the height
            self.side.above.setGeometry(gap, top + gap // 2, width - 2 * gap, self.side.above.height())
            top += self.side.above.height() + gap
        x, column = split + gap, width - split - 2 * gap
        for whole in (self.chrome, self.blank):
            whole.setGeometry(self.rect())
        self.plot.setGeometry(0, top, split, bottom - top)
        self.counters.setGeometry(round(2 * unit), bottom + 1, width - round(24 * unit), round(57 * unit))
        self.status.setGeometry(
            round(16 * unit), bottom + round(58 * unit), width - round(116 * unit), round(31 * unit)
        )
        self.eta.setGeometry(
            width - round(74 * unit), bottom + round(60 * unit), round(62 * unit), round(25 * unit)
        )
        if (
            chrome := (session.scene.title, session.editor.document.current, session.notation, theme)
        ) != self._chrome:
            self._chrome = chrome
            self.chrome.show_picture(Picture(marks=[Drawn(self._draw_chrome)]), theme)
        self.plot.refresh(theme)
        counters = Counters(session.cursor.shown_frame, session.notation)
        self.counters.show_picture(Picture(marks=[counters]), theme)
        self.counters.setAccessibleDescription(counters.description)
        self.eta.refresh()

        y = top + gap * (not answering)
        self.caption.resize(column, self.caption.height())
        self.caption.say(
            [Paragraph(session.scene.caption[:400], 13, "muted")] * bool(session.scene.caption), theme
        )
        self.caption.move(x, y)
        y += self.caption.height() + gap * bool(session.scene.caption)
        paragraphs = list(self._explanation())
        self.side.setVisible(side is not None)
        self.table.setVisible(side is None and bool(session.cursor.pinned) and session.view.tab == "compare")
        if side:
            room = bottom - y - round((26 * len(paragraphs) + 6) * unit)
            self.side.setGeometry(x, y, column, room)
            y += room
        elif not self.table.isHidden():
            table = run_table(session, so_far=True)
            self.table.setGeometry(x, y, column, min(round(table.height * unit), bottom - y))
            self.table.show_picture(Picture(marks=[table]), theme)
            y += self.table.height() + gap // 2
        self.prose.setGeometry(x, y, column, max(0, bottom - y - 2))
        self.prose.say(paragraphs, theme)

        said = Paragraph(self._message, 14, "bad", True) if self._message else wording.ending(session)
        self.status.say([said] if said else [], theme)
        self.status.setVisible(self.progress.isHidden())
        self.progress.setGeometry(self.status.geometry())
        self._message = ""
        self.commands.refresh()

    @guarded
    def closeEvent(self, event: QCloseEvent) -> None:
        """Steps and cameras go back to how they were prepared. Edits are kept, and can be undone."""
        self.session.playback.pause()
        self.session.worker.cancel_all()
        prepared, shown = self._prepared, self.session.editor.document
        pairs = zip(self._as_prepared.scenes, shown.scenes, strict=True)
        scenes = tuple(old if new.experiment == old.experiment else new for old, new in pairs)
        prepared.editor.go_to_scene(shown.current)
        if scenes != self._as_prepared.scenes:
            prepared.editor.edit("Changes made while presenting", replace(shown, scenes=scenes))
            prepared.messages.tell("The changes made while presenting were kept. Undo takes them all back.")
        self._recovery.close()
        self.left.emit()
        self.deleteLater()
