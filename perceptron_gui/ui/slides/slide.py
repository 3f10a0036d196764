"""One scene, laid out for an audience: its title, text, plot, explanation and counters."""

import textwrap

import numpy as np
from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from perceptron_gui.core.text.scene_text import question_length, text_parts
from perceptron_gui.core.text.settings_text import conditions
from perceptron_gui.session.session import Session
from perceptron_gui.session.tasks import task_done
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.counters import Counters
from perceptron_gui.ui.plots.picture import Drawn, Picture
from perceptron_gui.ui.plots.plotter import Pen, Plotter, Style
from perceptron_gui.ui.scene import wording
from perceptron_gui.ui.scene.main_plot import MainPlot
from perceptron_gui.ui.scene.run_table import MOST_GROWTH, run_table
from perceptron_gui.ui.side_views.catalogue import open_side_view
from perceptron_gui.ui.side_views.host import SideViewHost
from perceptron_gui.ui.slides.explanation import explanation
from perceptron_gui.ui.slides.text_box import TextBox
from perceptron_gui.ui.theme import LIGHT, Theme
from perceptron_gui.ui.widgets.prose import Paragraph, Prose

_TITLE, _COUNTERS, _STATUS, _GAP = 42, 57, 31, 12  # pixels, before the scale
_ALONE, _IN_COLUMN, _IN_BAND = (23, 21, 19, 17, 16), (17, 16, 15), (16, 15)  # the sizes of the text
_USUAL_BAND, _MOST_BAND = 0.22, 0.3  # of the height between the title and the counters


def hall_scale(width: int, height: int) -> float:
    """At 1024×768 this makes the weights 34 px, the text 23 px or more, and the smallest label 18 px."""
    return 1.54 * min(height / 768, width / 1024)


def _write_title(plot: Plotter, title: str, room: float, middle: float) -> None:
    """As large as fits on one line; or else on two."""
    for size in (21, 19, 17, 15):
        if plot.measure(title, style := Style(size=size, bold=True))[0] <= room:
            plot.text((16 * plot.scale, middle), title, style, (0, 0.5), room)
            return
    first, *rest = textwrap.wrap(title[:300], len(title[:300]) // 2 + 8) or [""]
    for line, down in ((first, 1), (" ".join(rest), 0)):
        plot.text((16 * plot.scale, middle), line, Style(size=14, bold=True), (0, down), room)


class Slide(QWidget):
    """A session as the hall sees it. Every part has a fixed place, so nothing jumps as numbers change.

    A `figure` stands alone: it has no number, and no words but those that its layout asks for.
    """

    def __init__(self, session: Session, figure: bool = False) -> None:
        super().__init__()
        self._session, self._figure, self.theme = session, figure, LIGHT
        self._drawn: object = None
        self.remark = ""
        """A few words for the title bar, such as the tool that is in hand."""
        self._bars, self.counters, self.table = Canvas("Title"), Canvas("Counters"), Canvas("Pinned runs")
        self.plot, self.side, self.text = MainPlot(session), SideViewHost(session), TextBox(session)
        self.caption, self.prose, self.status = (
            Prose("Caption"),
            Prose("Explanation", 12),
            Prose("Status", 12),
        )
        self.plot.editable, self.counters.background, self.status.centred = False, "panel", True
        self._parts: list[Canvas | Prose | TextBox | SideViewHost] = [
            self._bars, self.plot, self.counters, self.table, self.side, self.side.above,
            self.text, self.caption, self.prose, self.status,
        ]  # fmt: skip
        self._placed: set[QWidget] = set()
        for part in (*self._parts, self.side.canvas):
            part.setMinimumSize(1, 1)
        for part in self._parts:
            part.setParent(self)

    def _put(self, part: QWidget, place: QRect) -> None:
        part.setGeometry(place)
        self._placed.add(part)

    def _px(self, pixels: float) -> int:
        return round(pixels * self.theme.scale)

    def refresh(self, theme: Theme, message: Paragraph | None = None) -> None:
        """Show the session. A `message` stands in the status line."""
        scene, self.theme, self._placed = self._session.scene, theme, set()
        self.text.take(text_parts(scene))
        counted = scene.layout != "text" and "counters" not in scene.view.omitted
        top = self._px(_TITLE) * bool(scene.title or not self._figure)
        status = self._px(_STATUS) * (counted or not self._figure)
        body = QRect(0, top, self.width(), self.height() - top - status - self._px(_COUNTERS) * counted)
        self._show_bars(body, counted)
        if scene.layout == "text":
            self._show_text_alone(body)
        else:
            self._show_plot(body)
        if counted:
            counters = Counters(self._session.cursor.shown_frame, self._session.notation)
            self._put(
                self.counters,
                QRect(self._px(2), body.bottom() + 2, self.width() - self._px(24), self._px(_COUNTERS) - 1),
            )
            self.counters.show_picture(Picture(marks=[counters]), theme)
            self.counters.setAccessibleDescription(counters.description)
        if status:
            self._put(
                self.status, QRect(self._px(16), self.height() - status, self.width() - self._px(28), status)
            )
            self.status.say([message] if message else self._status(counted), theme)
        for part in self._parts:
            part.setVisible(part in self._placed)

    def _status(self, counted: bool) -> list[Paragraph]:
        """How the task or the run has ended; until then, the rate and any unusual settings."""
        session = self._session
        if done := task_done(session):
            return [Paragraph(f"✓ {done}", 14, "good", True)]
        if not counted:
            return []
        return [
            wording.ending(session) or Paragraph(conditions(session.frame, session.notation), 13, "muted")
        ]

    def _show_bars(self, body: QRect, counted: bool) -> None:
        document = self._session.editor.document
        place = f"{document.current + 1} of {len(document.scenes)}" * (len(document.scenes) > 1)
        title, remark, theme = document.scene.title, self.remark, self.theme

        def draw(plot: Plotter) -> None:
            unit, width, top, foot = plot.scale, plot.view.width, body.top(), body.bottom() + 1
            if counted:
                plot.bars(np.array([(0, foot)]), plot.view.corners[2:3], "panel")
            rules = [top - 1] * bool(top) + [foot] * counted
            plot.segments([(x, y) for y in rules for x in (0, width)], Pen("rule"), smooth=False)
            if top:
                style = Style("weight" if remark else "muted", 12, bold=bool(remark))
                room = (
                    plot.text((width - 16 * unit, top / 2), remark or place, style, (1, 0.5)).left()
                    - 28 * unit
                )
                _write_title(plot, title, room, top / 2)

        self._put(self._bars, self.rect())
        if self._drawn != (drawn := (title, place, remark, body, counted, theme)):
            self._drawn = drawn
            self._bars.show_picture(Picture(marks=[Drawn(draw)]), theme)

    def _show_text_alone(self, body: QRect) -> None:
        room = body.adjusted(self._px(40), self._px(24), -self._px(40), 0)
        room.setTop(self._show_caption(room))
        size = self.text.size_to_fit(self.theme, _ALONE, room.width(), room.height())
        spare = room.height() - self.text.room_needed(self.theme, size, room.width())
        self._put(self.text, room.adjusted(0, max(0, spare // 3), 0, 0))
        self.text.lay_out(self.theme, size, self._session.answers.parts)

    def _show_caption(self, room: QRect) -> int:
        """Returns where the room below it begins."""
        if not (caption := self._session.scene.caption):
            return room.top()
        self.caption.resize(room.width(), self.caption.height())
        self.caption.say([Paragraph(caption[:400], 13, "muted")], self.theme)
        self._put(self.caption, QRect(room.topLeft(), self.caption.size()))
        return room.top() + self.caption.height() + self._px(_GAP)

    def _show_plot(self, body: QRect) -> None:
        """The text stands beside the plot; or above it, if something else needs that place."""
        session, theme, gap = self._session, self.theme, self._px(_GAP)
        view, side = session.view, open_side_view(session)
        answering = view.tab == "proof" and side is not None
        beside = side is not None or view.layout in ("arithmetic", "proof", "runs")
        paragraphs = list(explanation(session)) if not self._figure or (beside and not side) else []
        if side:
            self.side.hinting = self.plot.editable
            self.side.refresh(theme)
        room = QRect(body)
        if beside:
            room.setTop(
                self._show_band(body.adjusted(self._px(16), gap // 2, -gap, 0), answering) or body.top()
            )
        share = 0.58 if answering else min(0.5, max(0.5 if side else 0.36, 312 * theme.scale / body.width()))
        wanted = beside or self.text.parts or session.scene.caption or not self._figure
        split = body.width() - round(share * body.width()) * bool(wanted)
        self._put(self.plot, QRect(0, room.top(), split, room.height()))
        self.plot.terse = side is not None and not self._figure
        self.plot.refresh(theme, inspecting=not (self._figure and session.frame.outcome))
        if not wanted:
            return
        room.adjust(split + gap, gap * (room.top() == body.top()), -gap, -2)
        room.setTop(self._show_caption(room))
        if not beside and self.text.parts:
            later = view.classifies_probe or bool(view.shown)  # what those will say needs room too
            self._put(self.text, place := room.adjusted(0, 0, 0, -self._px(80) * later))
            size = self.text.size_to_fit(theme, _IN_COLUMN, place.width(), place.height())
            room.setTop(room.top() + self.text.lay_out(theme, size, session.answers.parts))
        if side:
            self._put(self.side, room.adjusted(0, 0, 0, -self._px(26 * len(paragraphs) + 4)))
            room.setTop(self.side.geometry().bottom() + 1)
        elif view.tab == "compare" and (session.cursor.pinned or self._figure):
            table = run_table(session, so_far=True)
            height = self._px(table.height * (1 if paragraphs else MOST_GROWTH))
            self._put(self.table, QRect(room.x(), room.y(), room.width(), min(height, room.height())))
            self.table.show_picture(Picture(marks=[table]), theme)
            room.setTop(self.table.geometry().bottom() + gap // 2)
        self._put(self.prose, room if room.height() > 0 else QRect(room.x(), room.y(), room.width(), 0))
        self.prose.say(paragraphs, theme)

    def _show_band(self, room: QRect, answering: bool) -> int | None:
        """The words across the top. Returns where they end, if there are any.

        Unless they are short, they take turns: the text, a Why answer's words, and the scene's answer.
        """
        session, theme, text, words = self._session, self.theme, self.text, self.side.above
        count, question, top = session.answers.parts, question_length(session.scene), room.top()
        words.resize(room.width(), words.height())
        words_height = (words.height() + self._px(_GAP) // 2) * answering
        if text.parts and (count > question or self._figure or not answering):
            most = room.height() * _MOST_BAND * (1.6 if self._figure else 1)
            both_fit = text.room_needed(theme, _IN_BAND[0], room.width()) <= room.height() * _USUAL_BAND
            split = 0 if self._figure or (both_fit and not answering) else question
            size = text.size_to_fit(theme, _IN_BAND, room.width(), most, split)
            height = text.room_needed(theme, size, room.width(), split)
            height = min(height, max(round(most), *text.heights(theme, size, room.width())))
            self._put(text, QRect(room.x(), top, room.width(), height))
            text.lay_out(theme, size, count, split * (count > split))
            top += height if self._figure else max(height, words_height)
        if answering and (self._figure or count <= question):
            self._put(words, QRect(room.x(), top, room.width(), words.height()))
            top += words_height
        return top if top > room.top() else None

    def render_to(self, painter: QPainter) -> None:
        """Paint the slide on any device, as vectors where that can keep them."""
        for part in self._parts:
            if part in self._placed:
                part.render_to(painter, part.pos().toPointF())
