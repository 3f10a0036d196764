"""It must stop: the run's weights between a floor and a ceiling that meet."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from perceptron_gui.core.analysis.curves import Path
from perceptron_gui.core.analysis.novikoff import Bound, Ceiling, Obstacle, obstacle_in
from perceptron_gui.core.document.view import ARGUMENT_LINES
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.text.bound_text import most_updates, why_no_bound
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.text.why.convergence import Argument
from perceptron_gui.core.text.why.explanation import Explanation
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.run import Run
from perceptron_gui.session import analyses
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.axes import Axes, Axis, tick_text
from perceptron_gui.ui.plots.boundary import Boundary, Straight
from perceptron_gui.ui.plots.grid import grid_step, ticks
from perceptron_gui.ui.plots.picture import Mark, Picture
from perceptron_gui.ui.plots.plotter import DASHES, Pen, Plotter, Style
from perceptron_gui.ui.side_views.side_view import Exhibit, SideView, shown_box
from perceptron_gui.ui.side_views.why.answer import explained, meanwhile, only
from perceptron_gui.ui.theme import Role
from perceptron_gui.ui.widgets.controls import Button, ErrorLabel, ShownIf, TextButton

_ANGLES = 0.3  # the height of the strip for the angle, as a share of the chart above it
_MOST_SPANS = 12  # a meeting place is in view if it is at most this many runs' lengths away


@dataclass(frozen=True)
class Squeeze:
    """A mark for ‖w‖ and w·u against the updates, between their limits, with the angle to u beneath."""

    updates: Floats
    weights: Floats
    now: int
    """The update at the cursor. What is still to come is faint."""
    ceiling: Ceiling
    bound: Bound | None
    line: int
    """How many lines of the argument have been revealed."""
    names: Mapping[str, str]
    strip: tuple[float, float]
    """The heights at which the angle is 0°, and 180°."""

    def draw(self, plot: Plotter) -> None:
        """Draw the limits that have been argued for, and then the run."""
        bound, lengths = self.bound, np.asarray(np.hypot.reduce(self.weights, axis=1))
        self._draw_limits(plot)
        along = self.weights @ np.array(bound.direction) if bound else 0 * lengths
        if end := self.names["end"]:
            at = plot.view.pixels((self.updates[-1], lengths[-1]))
            plot.stroke(at, foot := (at[0], plot.view.pixels((0, 0))[1]), Pen("muted", 1, (2, 2)))
            plot.label(np.add(foot, (4, 2)), end, Style("muted", 12), 2)
        if self.line >= 3:
            self._draw_curve(
                plot, lengths, "weight", self.names["length"], np.argmax(lengths - along) if bound else -1
            )
        if bound:
            self._draw_curve(plot, along, "plus", self.names["along"])
            if self.strip[0] < self.strip[1]:
                self._draw_angle(
                    plot, np.arccos((along / np.where(lengths > 0, lengths, np.nan)).clip(-1, 1))
                )

    def _draw_limits(self, plot: Plotter) -> None:
        view, bound = plot.view, self.bound
        k = view.box[2] * np.linspace(0, 1, 60) ** 2
        roof, style = view.pixels(np.column_stack([k, self.ceiling.at(k)])), Style(size=14, maths=True)
        if bound and self.line >= 2:
            floor = view.pixels(np.column_stack([k, bound.floor.at(k)]))
            if self.line >= 3:
                room = k <= float(bound.updates)
                plot.region(np.vstack([roof[room], floor[room][::-1]]), "weight", 0.08, smooth=False)
            plot.stroke(floor[0], floor[-1], Pen("good", 2))
            name, good = self.names["floor"], replace(style, role="good")
            x = min(floor[46 if self.line >= 4 else -1, 0], view.width - plot.measure(name, good)[0] - 4)
            plot.text((x, max(0, np.interp(x, *floor.T)) + 2), name, good, (0, 0))  # it rises clear of this
        if self.line >= 3:
            plot.line(roof, Pen("minus", 2))
            plot.crowding.take_pixels(roof)
            plot.label(roof[[38, 32, 45]] - (8, 8), self.names["ceiling"], replace(style, role="minus"), 4)
        if bound and self.line >= 4:
            self._draw_meeting(plot, float(bound.updates))

    def _draw_meeting(self, plot: Plotter, updates: float) -> None:
        view, style = plot.view, Style(size=12, bold=True)
        if updates < view.box[2] and view.inside(at := view.pixels((updates, self.ceiling.at(updates)))):
            plot.stroke(at, (at[0], view.height), Pen("ink", 1, (3, 3)))
            plot.markers(at, 4.5, None, "ink")
            plot.label(at, self.names["meeting"], style, 7, first=True)
        else:
            plot.text((view.width - 4, 2), f"{self.names['meeting']} →", style, (1, 0))

    def _draw_curve(
        self, plot: Plotter, values: Floats, role: Role, name: str, named_at: int | np.intp = -1
    ) -> None:
        known = np.isfinite(values)
        pixels, past = (
            plot.view.pixels(np.column_stack([self.updates, values])[known]),
            self.updates[known] <= self.now,
        )
        for part, pen in ((pixels, Pen(role, 1, alpha=0.35)), (pixels[past], Pen(role, 1.6))):
            plot.segments(np.repeat(part, 2, axis=0)[1:-1], pen)
        plot.crowding.take_pixels(pixels)
        plot.markers(pixels[past][-1:], 3.5, Pen("paper"), role)
        if len(pixels):
            plot.label(pixels[named_at], name, Style(role, 12, bold=True), 8)

    def _draw_angle(self, plot: Plotter, angles: Floats) -> None:
        (low, high), view = self.strip, plot.view
        for height in (low, (low + high) / 2):
            y = view.pixels((0, height))[1]
            plot.line([(0, y), (view.width, y)], Pen("rule"), smooth=False)
        self._draw_curve(plot, low + (high - low) * angles / np.pi, "muted", self.names["angle"])


class ItMustStop(SideView):
    """The answer to why the perceptron converges."""

    title = "It must stop"

    def show(self, session: Session) -> Exhibit:
        """The argument on the run on screen; or, with the start weights as u, on a run from zero."""
        notation, given = session.notation, session.shows("given")
        bound = analyses.bound(session, given)
        if isinstance(bound, Obstacle) and bound not in (Obstacle.NOT_SEPARABLE, Obstacle.NO_MARGIN):
            return only(why_no_bound(bound, notation))
        return meanwhile(session, "convergence", self._exhibit(session, bound, given) if bound else None)

    def _exhibit(self, session: Session, bound: Bound | Obstacle, given: bool) -> Exhibit | None:
        run, frame, line = session.cursor.run, session.cursor.shown_frame, session.view.line
        if given := given and isinstance(bound, Bound):
            run = analyses.variant(session, "from zero", run.experiment.restarted(frame.data, start=None))
        ceiling = bound.ceiling if isinstance(bound, Bound) else analyses.ceiling(session)
        path, widest = analyses.whole_path(session, run), analyses.widest(session) if line == 1 else None
        if not (path and ceiling):
            return None
        frame = run.frame(run.reached if run.ended else int(path.steps[-1])) if given else frame

        def write(notation: Notation) -> Explanation:
            argument = Argument(frame, notation, given)
            if isinstance(bound, Obstacle):
                return argument.without_floor(ceiling, bound)
            return argument.line(line, bound, widest) if line else argument.in_brief(bound)

        picture = _chart(session, run, frame, path, ceiling, bound if isinstance(bound, Bound) else None)
        return explained(session, picture, write, ("good", "minus"))

    def on_canvas(self, session: Session) -> Iterator[Mark]:
        """The line of u."""
        bound = analyses.bound(session, session.shows("given"))
        if (
            isinstance(bound, Bound)
            and session.frame.classifier.line
            and (line := session.projection.line(np.array(bound.direction))) is not None
        ):
            yield Boundary(Straight(line), Pen("good", 2, DASHES[0]), "the line of u")

    def controls(self, session: Session, error: ErrorLabel) -> list[QWidget]:
        """Buttons that go through the argument, and a tick to have the start weights stand in for u."""

        def go(by: int) -> None:
            session.editor.look(session.view.but(line=(session.view.line + by) % (ARGUMENT_LINES + 1)))

        def text() -> str:
            line = session.view.line
            return (
                f"{line} of {ARGUMENT_LINES}: {'next' if line < ARGUMENT_LINES else 'sum up'} ›"
                if line
                else "Line by line ›"
            )

        def applies() -> bool:
            return isinstance(session.cache.slot("bound").latest, Bound) and not obstacle_in(session.frame)

        tip = "As homework often asks: take the start weights as the separator, for a run from zero"
        return [
            ShownIf(Button("‹", "The line before", partial(go, -1)), applies),
            ShownIf(TextButton("Next line", "The next line of the argument", text, partial(go, 1)), applies),
            ShownIf(
                shown_box(session, "given", "Start weights as u", tip),
                lambda: applies() or session.shows("given"),
            ),
        ]


def _chart(
    session: Session, run: Run, frame: Frame, path: Path, ceiling: Ceiling, bound: Bound | None
) -> Picture:
    start, fill = frame.stage_start, Argument(frame, session.notation).fill
    edits = [segment.step for segment in run.segments if segment.step > start.step]
    stage = path.between(start.step, min(edits, default=math.inf))
    updates = np.append(stage.updates, frame.updates) - start.updates
    order, weights = updates.argsort(kind="stable"), np.vstack([stage.weights, frame.weights])
    line, taken = session.view.line or ARGUMENT_LINES if bound else ARGUMENT_LINES, max(4, int(updates.max()))
    meeting = float(bound.updates) if bound and line == ARGUMENT_LINES else 0  # until then, look closely
    span = 1.1 * max(min(meeting, _MOST_SPANS * max(10, taken)), 1.3 * taken)
    low, high = min(0, bound.floor.at(0)) if bound else 0, 1.08 * ceiling.at(span)
    if not 1e-90 < high - low < 1e90:
        return Picture()
    slot, strip = session.cache.slot("convergence camera"), _ANGLES * (high - low) * bool(meeting)
    # During a drag the chart holds still, so that the meeting place is seen to move.
    if not (session.playback.held and slot.latest):
        slot.latest = span, low, high, strip
    span, low, high, strip = slot.latest
    ending = run.last if run.ended and not edits else frame
    ends_here = ending.outcome == "converged" and ending.updates - start.updates == updates.max()
    names = {
        "length": fill("‖{W}‖"),
        "end": f"the run ends at k = {updates.max():,}" if ends_here else "",
        "along": fill("{W}·u"),
        "angle": "angle to u",
        "floor": fill("floor {floor}") if not start.weights.any() else "floor",
        "ceiling": fill("ceiling {ceiling}") if not (start.weights.any() or frame.rule.margin) else "ceiling",
        "meeting": f"no room after {most_updates(bound, session.notation)}" if bound else "",
    }
    angles = low - 0.97 * strip, low + 0.23 * strip
    marked = [(value, tick_text(value)) for value in ticks(low, high, grid_step((high - low) / 4.5))]
    marked += [(angles[0], "0°"), (sum(angles) / 2, "90°")] * bool(strip)
    squeeze = Squeeze(
        updates[order], weights[order], frame.updates - start.updates, ceiling, bound, line, names, angles
    )
    axes = Axes(Axis("updates k", whole=True), Axis(ticks=marked), chart=True)
    return Picture((0, low - strip, span, high), [squeeze], axes, True, (2, 6, 8, 5))
