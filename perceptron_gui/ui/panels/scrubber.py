"""The timeline: the accuracy curve, which is dragged to move through the run."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt

from perceptron_gui.core.analysis import curves
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.training.run import Run
from perceptron_gui.session import analyses
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.axes import Axes, Axis, tick_text
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.grid import grid_step
from perceptron_gui.ui.plots.picture import Picture
from perceptron_gui.ui.plots.plotter import DASHES
from perceptron_gui.ui.plots.pointer import Pointer
from perceptron_gui.ui.plots.timeline import Series, Timeline
from perceptron_gui.ui.scene.overlays import AVERAGED, HELD_OUT, POCKET, pin_style
from perceptron_gui.ui.theme import Role, Theme

Source = tuple[Run, Callable[[Run, int], Job[curves.Curve]], Role, tuple[float, ...], str]
_CURVES = {
    "accuracy": (curves.accuracy, "points right, by step"),
    "updates": (curves.updates_per_epoch, "updates in each epoch, by step"),
    "loss": (curves.loss, "loss, by step"),
}


class Scrubber(Canvas):
    """The timeline as a widget. A press or a drag on it moves the cursor to that step."""

    background = "panel"

    def __init__(self, session: Session) -> None:
        super().__init__("Timeline")
        self.setToolTip("Drag to move through the run")
        self.setFixedHeight(64)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setCursor(Qt.CursorShape.SplitHCursor)
        self._session = session
        self._run, self._seen, self.span = session.cursor.run, 0, 1
        self._scrubbing = False
        self.gestures.slip = 0
        self.gestures.pressed.connect(self._scrub)
        self.gestures.dragged.connect(lambda _, pointer: self._scrub(pointer))
        self.gestures.released.connect(self._release)

    def _scrub(self, pointer: Pointer) -> None:
        self._scrubbing = True
        self._session.playback.stop()
        self._session.cursor.seek(round(min(max(0, pointer.place[0]), self.span)))

    def _release(self) -> None:
        self._scrubbing = False
        self._session.notify()

    @property
    def _kind(self) -> str:
        """What is plotted. Only a single neuron has a rule, and so a loss."""
        kind = self._session.view.timeline
        return "accuracy" if kind == "loss" and not self._session.frame.model.linear else kind

    def _sources(self) -> Iterator[Source]:
        session, run = self._session, self._session.cursor.run
        main = _CURVES[self._kind][0]
        yield run, main, "ink" if session.cursor.pinned else "plus", (), ""
        for index, pinned in enumerate(session.cursor.pinned):
            yield pinned, main, *pin_style(index), ""
        if self._kind == "accuracy":
            if session.frame.settings.holdout:
                yield run, curves.held_accuracy, HELD_OUT, DASHES[0], "held out"
            if session.shows("pocket"):
                yield run, curves.pocket_accuracy, POCKET, DASHES[POCKET], "pocket"
            if session.shows("averaged") and session.frame.model.linear:
                yield run, curves.averaged_accuracy, AVERAGED, DASHES[AVERAGED], "averaged"

    def refresh(self, theme: Theme) -> None:
        """Plot the curves as far as the cursor has been, with the edits and any loop marked."""
        session, stages = self._session, self._session.scene.experiment.stages
        cursor = min(session.scene.step, session.cursor.reached)
        if session.cursor.run is not self._run:
            self._run, self._seen = session.cursor.run, 0
        self._seen = min(max(self._seen, cursor, stages[-1].step), session.cursor.reached)
        horizon = analyses.horizon(session, self._seen)
        if not self._scrubbing:  # the scale holds still under the pointer
            seen_all = self._seen == session.cursor.reached > 0 and all(
                run.ended for run in session.cursor.runs
            )
            self.span = self._seen if seen_all else horizon
        series = []
        for run, job, role, dash, name in self._sources() if self._seen else ():
            slot = f"{job.__name__} {session.cursor.runs.index(run)}"
            if curve := analyses.along_run(session, slot, run, job, horizon):
                series.append(Series(curve, role, dash, name))
        top, scale = 1.0, ("0%", "100%")
        if self._kind != "accuracy":
            highest = max(
                (each.curve.values[each.curve.steps <= self._seen].max(initial=0) for each in series),
                default=0,
            )
            top = grid_step(min(max(highest or 1, 1e-90), 1e300))
            scale = "0", tick_text(top)
        cycle = session.cursor.run.loop
        loop = (cycle.first, cycle.repeat) if cycle and self._seen >= cycle.repeat else None
        edits = [stage.step for stage in stages[1:]]
        now = getattr(session.frame, self._kind) if self._seen and self._kind != "updates" else None
        axes = Axes(Axis(whole=True), Axis(ticks=((0, scale[0]), (top, scale[1]))), chart=True)
        timeline = Timeline(series, self._seen, cursor, _CURVES[self._kind][1], loop, edits, now)
        picture = Picture((0, 0, self.span, top), [timeline], axes, True, (6, 18, 20, 3))
        if (picture, theme) != (self.picture, self.theme):
            self.show_picture(picture, theme)
