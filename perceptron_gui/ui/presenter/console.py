"""The speaker's window: the live picture, the notes, what comes next and a clock."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QListView, QSizePolicy, QWidget

from perceptron_gui.core.text.scene_text import TextPart, text_parts
from perceptron_gui.session.clicker import Clicker
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.presenter.mirror import Mirror
from perceptron_gui.ui.presenter.screen_window import ScreenWindow
from perceptron_gui.ui.presenter.state import Lecture, Switches
from perceptron_gui.ui.slides.strip import SceneStrip
from perceptron_gui.ui.slides.text_box import ScrollingText
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.layout import column, label, named, row, tool_button
from perceptron_gui.ui.widgets.prose import Paragraph, Prose


class Console(ScreenWindow):
    """What the speaker sees on the laptop, while the hall sees the slide."""

    def __init__(
        self, session: Session, clicker: Clicker, switches: Switches, lecture: Lecture, picture: QWidget
    ) -> None:
        super().__init__(session, "Speaker's view")
        self._clicker, self._switches, self._lecture = clicker, switches, lecture
        self.mirror, self.strip = Mirror(picture), SceneStrip(session, clicker.jump, across=True)
        self.clock, self._time = tool_button(), label(role="muted")
        self.clock.setObjectName("clock")
        self.clock.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        named(self.clock, "Time so far", "How long you have been speaking. Click to count from now")
        self.clock.clicked.connect(self._restart_clock)
        self.coming, self.notes = Prose("What comes next"), ScrollingText(session, "Notes")
        self._side = QWidget()
        self._beside = column(self._side, 8)
        self._beside.addLayout(row(self.clock, None, self._time))
        self._beside.addWidget(self.coming)
        self._beside.addWidget(self.notes, 1)
        self._side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        across = row(self.mirror, self._side, spacing=16)
        across.setStretch(0, 3)
        across.setStretch(1, 2)
        whole = column(self, 6, (12, 10, 14, 0))
        whole.addLayout(across, 1)
        whole.addLayout(row(None, self.toolbar, None))
        whole.addWidget(self.strip)
        self._ticking = QTimer(self, interval=1000)
        self._ticking.timeout.connect(self._show_time)
        self._ticking.start()

    def _restart_clock(self) -> None:
        self._lecture.began = time.monotonic()
        self._show_time()

    def _show_time(self) -> None:
        minutes, seconds = divmod(int(time.monotonic() - self._lecture.began), 60)
        self.clock.setText(f"{minutes}:{seconds:02}")
        self._time.setText(time.strftime("The time is %H:%M"))

    def _announcement(self) -> Paragraph:
        if self._switches.blank or self._switches.board:
            cover = "The screen is blank" if self._switches.blank else "The board is up"
            return Paragraph(f"{cover}. Next brings the slide back.", 16, "bad", True)
        if (press := self._clicker.upcoming()) is None:
            return Paragraph("This is the end.", 16, "muted", True)
        coming = (
            f"Next scene: {press.title[:120]}"
            if press.kind == "scene"
            else f"Coming up: {press.title.lower()}"
        )
        return Paragraph(coming, 16, "weight", True)

    def refresh(self, theme: Theme) -> None:
        """Show the notes, and below them the text that the hall has yet to see."""
        session = self.session
        self.coming.say([self._announcement()], theme)
        to_come = text_parts(session.scene)[session.answers.parts :]
        notes = [TextPart(session.scene.notes or "*This scene has no notes.*")]
        self.notes.show_parts(
            [*notes, *[TextPart("**Still to be shown**")] * bool(to_come), *to_come], theme, 16
        )
        self.strip.refresh(theme)
        self.mirror.update()
        self._show_time()
        self.commands.refresh()

    def place_panel(self, panel: QWidget) -> None:
        """The scenes fill the screen. Any other panel stands below the notes."""
        if isinstance(panel, QListView):
            panel.setGeometry(self.rect())
        elif self._beside.indexOf(panel) < 0:
            self._beside.addWidget(panel)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        """Have a panel placed again."""
        self.session.notify()
