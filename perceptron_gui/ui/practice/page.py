"""The Practise page: a problem of its own, beside the pane that asks about it."""

import random
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.models.linear.classifier import LinearClassifier
from perceptron_gui.core.numbers.exact import as_vector
from perceptron_gui.core.numbers.formatting import counted
from perceptron_gui.core.teaching.following import Verdict
from perceptron_gui.session.practice.problems import KINDS, problem_scene
from perceptron_gui.session.practice.puzzles import BreakIt, FindWeights
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.counters import COUNTERS_HEIGHT, Counters
from perceptron_gui.ui.plots.grid import Snap
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.plots.legend import LEGEND_ROOM
from perceptron_gui.ui.plots.picture import Mark
from perceptron_gui.ui.plots.plotter import Pen
from perceptron_gui.ui.plots.pointer import Pointer
from perceptron_gui.ui.practice.drill_pane import DrillPane
from perceptron_gui.ui.practice.puzzle_pane import PuzzlePane
from perceptron_gui.ui.practice.table_pane import TablePane
from perceptron_gui.ui.scene.main_plot import MainPlot
from perceptron_gui.ui.scene.overlays import boundary
from perceptron_gui.ui.theme import LIGHT, Theme
from perceptron_gui.ui.widgets.controls import Button, Choice, ErrorLabel
from perceptron_gui.ui.widgets.layout import Surface, column, label, named, row, tool_button
from perceptron_gui.ui.widgets.progress import Progress

_PUZZLES: dict[str, type[FindWeights | BreakIt]] = {"separate": FindWeights, "break": BreakIt}
_YOURS = Pen("bad", 2, (5, 3), 0.6)


class PracticePage(QWidget):
    """It has a session of its own, so the user's document is as they left it when they go back."""

    def __init__(self, owner: Session) -> None:
        super().__init__()
        self._owner, self._theme = owner, LIGHT
        self.session = session = Session(parent=self)
        self.kind, self.seed = "1", random.randrange(1, 10_000)
        self.pane: DrillPane | PuzzlePane | TablePane | None = None
        self._waiting: DrillPane | None = None  # while a table is being checked
        self.plot, self._area = MainPlot(session), QScrollArea(widgetResizable=True)
        self.plot.editable = False
        self.plot.gestures.clicked.connect(self._clicked)
        for part in (self.plot, self._area):
            part.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._kinds = Choice(
            "Kind of problem", "What to practise", lambda: KINDS, lambda: self.kind, self.begin
        )
        self._kinds.setFixedWidth(240)
        self._kinds.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._new = Button("New problem", "Another of the same kind", self.next_problem)
        self._checking = tool_button("Check my table", checkable=True)
        named(self._checking, "Check my table", "Paste a table that you worked for this problem elsewhere")
        self._checking.clicked.connect(self.check_table)
        self._tally, self.error = label(role="symbol"), ErrorLabel()
        self._tally.setAccessibleName("Tally")
        foot = Surface("transport")
        foot.setLayout(
            buttons := row(
                self._kinds,
                self._new,
                self._checking,
                self.error,
                None,
                Progress(session),
                Progress(owner),
                self._tally,
                spacing=10,
            )
        )
        buttons.setContentsMargins(14, 10, 18, 10)
        buttons.setStretchFactor(self.error, 9)
        (halves := row(self.plot, Surface("rule"), self._area, spacing=0)).setStretch(0, 1)
        halves.setStretch(2, 1)
        whole = column(self)
        whole.addLayout(halves, 1)
        self.messages = row()
        """Where the window's banner stands."""
        whole.addLayout(self.messages)
        whole.addWidget(foot)
        session.changed.connect(self._show)

    def begin(self, kind: str) -> bool:
        """Set a problem of one of the `KINDS`. If there can be none, say why, and keep the last."""
        return self.error.attempt(lambda: self._begin(kind))

    def _begin(self, kind: str) -> None:
        scene, session = problem_scene(kind, self.seed, self._owner.scene), self.session
        self.kind, self.pane = kind, None
        self._drop_waiting()
        session.worker.cancel_all()
        session.editor.open(Document((scene,)))
        self._put(
            PuzzlePane(session, _PUZZLES[kind](session))
            if kind in _PUZZLES
            else DrillPane(session, self.next_problem)
        )
        self._owner.notify()  # the window shows the problem's title

    def rewrite(self) -> None:
        """Set the problem again in a new notation. The steps so far stand, if they come out the same."""
        old = self.pane
        if self.begin(self.kind) and isinstance(old, DrillPane) and isinstance(self.pane, DrillPane):
            self.pane.drill.take_over(old.drill)
            self.pane.take_keys()

    def next_problem(self) -> None:
        """Another of the same kind; or, after the user's own points, one of the first level."""
        self.seed += 1
        self.begin("1" if self.kind == "own" else self.kind)

    def _drop_waiting(self) -> None:
        if self._waiting:
            self._waiting.deleteLater()
        self._waiting = None

    def _put(self, pane: DrillPane | PuzzlePane | TablePane) -> None:
        """The old pane may be in the middle of handling the key that led here."""
        if (old := self._area.takeWidget()) and old is not self._waiting:
            old.deleteLater()
        self.pane = pane
        self._area.setWidget(pane)
        self.session.notify()
        pane.take_keys()

    def check_table(self, wanted: bool = True) -> None:
        """Go over to checking a table for this problem, or back to the step that was being worked."""
        if wanted and isinstance(self.pane, DrillPane):
            self._waiting, self.pane = self.pane, None
            self.session.cursor.seek(0)
            self._put(TablePane(self.session))
        elif not wanted and (drill := self._waiting):
            self._waiting = self.pane = None
            self.session.worker.cancel_all()
            drill.drill.show_step()
            self._put(drill)

    def receive(self, path: Path) -> bool:
        """Mark a file, if a table is being checked. Returns whether it was."""
        if isinstance(self.pane, TablePane):
            self.pane.mark(path)
        return isinstance(self.pane, TablePane)

    @guarded
    def focusInEvent(self, event: QFocusEvent) -> None:
        """After a command, the keyboard goes back to the question."""
        if self.pane:
            self.pane.take_keys()

    def _clicked(self, pointer: Pointer) -> None:
        if isinstance(pane := self.pane, PuzzlePane) and isinstance(puzzle := pane.puzzle, BreakIt):
            place = Snap(self.session.view.snap, self.plot.view)(pointer.place)
            pane.attempt(lambda: puzzle.place(place, -1 if pointer.right or pointer.shift else 1))

    def _students_line(self) -> Iterator[Mark]:
        pane, weights = self.pane, tuple[float, ...]()
        if isinstance(pane, DrillPane):
            weights = pane.drill.wrong_weights
        elif isinstance(pane, TablePane) and pane.chosen and pane.chosen.verdict is not Verdict.RIGHT:
            weights = pane.chosen.weights
        if weights:
            theirs = LinearClassifier(as_vector(weights), self.session.frame.scope.lift)
            yield from boundary(self.session, theirs, _YOURS, "your line")

    def refresh(self, theme: Theme) -> None:
        """Follow the window's theme."""
        if theme != self._theme:
            self._theme = theme
            self._show()

    def _show(self) -> None:
        session, pane = self.session, self.pane
        if pane is None:
            return
        counters = Counters(session.cursor.shown_frame, session.notation, 10, with_errors=False)
        floating = [*self._students_line(), *[counters] * (not isinstance(pane, PuzzlePane))]
        self.plot.refresh(self._theme, floating, (30, COUNTERS_HEIGHT + 14, 8, LEGEND_ROOM))
        pane.refresh(self._theme)
        self._kinds.refresh()
        self._checking.setChecked(isinstance(pane, TablePane))
        self._checking.setVisible(not isinstance(pane, PuzzlePane))
        drill = pane.drill if isinstance(pane, DrillPane) else None
        tally = (
            f"{drill.first_tries:,} of {counted(drill.steps_done, 'step')} right at the first try"
            if drill and drill.steps_done
            else ""
        )
        self._tally.setText(tally)
