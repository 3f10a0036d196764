"""Does η matter: the run beside those at half the rate, and at twice."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from perceptron_gui.core.analysis.comparison import same_boundary
from perceptron_gui.core.analysis.curves import Path
from perceptron_gui.core.limits import MAX_MAGNITUDE
from perceptron_gui.core.numbers.exact import as_decimal
from perceptron_gui.core.numbers.formatting import ON_SCREEN, equals
from perceptron_gui.core.text.why.rate import why_rate
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.run import Run
from perceptron_gui.session import analyses
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.axes import Axes, Axis, tick_text
from perceptron_gui.ui.plots.boundary import Boundary, Straight
from perceptron_gui.ui.plots.grid import grid_step, ticks
from perceptron_gui.ui.plots.picture import Mark, Picture
from perceptron_gui.ui.plots.plotter import DASHES, Pen, Plotter, Style
from perceptron_gui.ui.side_views.side_view import Exhibit, SideView
from perceptron_gui.ui.side_views.why.answer import explained, meanwhile, only
from perceptron_gui.ui.theme import Role

_ROLES: dict[float, Role] = {0.5: 0, 1: "weight", 2: 1}  # by the multiple of the rate
_ROW = 0.07  # the height of each run's row of updates, as a share of the chart above


@dataclass(frozen=True)
class Trace:
    """A mark for the length of one run's weights, step by step, with a tick at each update beneath."""

    path: Path
    now: Frame
    role: Role
    name: str
    row: float | None
    """The height of its ticks; None if the path has only a sample of the updates."""

    def draw(self, plot: Plotter) -> None:
        """What is still to come is faint."""
        view, steps = plot.view, self.path.steps
        lengths = np.asarray(np.hypot.reduce(self.path.weights, axis=1))
        held = np.diff(self.path.updates) <= 1  # between the updates of a sample, the length is not known
        corners = np.column_stack([np.repeat(steps, 2)[1:], np.repeat(lengths, 2)[:-1]])
        corners[1::2, 1] = np.where(held, lengths[:-1], lengths[1:])
        stairs = view.pixels(corners)
        past = max(1, 2 * int(np.count_nonzero(steps <= self.now.step)) - 1)
        now = view.pixels((self.now.step, math.hypot(*self.now.weights)))
        plot.line(stairs, Pen(self.role, 1, alpha=0.5), smooth=False)
        plot.line([*stairs[:past], now], Pen(self.role, 2 if len(steps) < 100 else 1), smooth=False)
        plot.markers(now, 4, Pen("paper"), self.role)
        plot.label(now, self.name, Style(self.role, 12, bold=True, backing="paper"), 7)
        if self.row is not None:
            updates = view.pixels(np.column_stack([steps, np.full(len(steps), self.row)]))[1:][
                np.diff(self.path.updates) > 0
            ]
            plot.segments(
                updates[:, None] + np.array([(0, -4), (0, 4)]) * plot.scale, Pen(self.role, 1.5), smooth=False
            )


def _runs(session: Session) -> dict[float, Run]:
    """By the multiple of the rate that they use."""
    run, eta = session.cursor.run, session.frame.eta

    def at(factor: float) -> Run:
        experiment = replace(run.experiment, settings=run.experiment.settings.changed(eta=factor * eta))
        return analyses.variant(session, f"rate {factor}", experiment)

    return {
        factor: run if factor == 1 else at(factor) for factor in _ROLES if 0 < factor * eta <= MAX_MAGNITUDE
    }


class DoesRateMatter(SideView):
    """The answer to what the learning rate does."""

    title = "Does {rate} matter?"

    def show(self, session: Session) -> Exhibit:
        """The length of each run's weights, and where its updates fall."""
        if not session.frame.model.linear:
            return only(
                "This picture is for a single neuron. To compare rates for another model, pin them under "
                "Compare."
            )
        runs, step = _runs(session), session.cursor.shown_frame.step
        paths = {
            factor: path
            for factor, run in runs.items()
            if (path := analyses.path_so_far(session, run, f"rate path {factor}"))
        }
        if len(paths) < len(runs) or not all(run.knows(step) for run in runs.values()):
            return meanwhile(session, "rate", None)
        frames = [run.frame(step) for run in runs.values()]
        picture = _chart(session, runs, paths, frames)
        return meanwhile(session, "rate", explained(session, picture, partial(why_rate, frames)))

    def on_canvas(self, session: Session) -> Iterator[Mark]:
        """The other two runs' boundaries, where they differ from the one on show."""
        frame = session.cursor.shown_frame
        for factor, run in _runs(session).items() if frame.classifier.line else ():
            other = run.frame(frame.step)
            line = session.projection.boundary(other.classifier)
            if (
                run.knows(frame.step)
                and line is not None
                and factor != 1
                and not same_boundary(other.classifier, frame.classifier)
            ):
                yield Boundary(Straight(line), Pen(_ROLES[factor], 2, DASHES[0]), _name(session, other))


def _name(session: Session, frame: Frame) -> str:
    return f"{session.notation.book.rate} {equals(ON_SCREEN.number(as_decimal(frame.eta)))}"


def _chart(
    session: Session, runs: dict[float, Run], paths: dict[float, Path], frames: Sequence[Frame]
) -> Picture:
    span = max(8, *(frame.step for frame in frames), *(int(path.steps[-1]) for path in paths.values()))
    diverged = {factor for factor, run in runs.items() if run.ended and run.outcome == "diverged"}
    bounded = [
        weights
        for (factor, path), frame in zip(paths.items(), frames, strict=True)
        for weights in ([path.weights[:3]] if factor in diverged else [path.weights, frame.weights])
    ]
    top = 1.1 * float(np.clip(np.hypot.reduce(np.vstack(bounded), axis=1).max() or 1, 1e-90, 1e90))
    ticked = (
        all(np.diff(path.updates).max(initial=0) <= 1 for path in paths.values()) and frames[0].can_settle
    )
    traces = [
        Trace(
            path,
            frame,
            _ROLES[factor],
            _name(session, frame) + " diverges" * (factor in diverged),
            -_ROW * top * (3.5 - row) if ticked else None,
        )
        for row, ((factor, path), frame) in enumerate(zip(paths.items(), frames, strict=True))
    ]
    marked = [(value, tick_text(value)) for value in ticks(0, top, grid_step(top / 5))] + [
        (-2.5 * _ROW * top, "updates")
    ] * ticked
    axes = Axes(Axis("step", whole=True), Axis("length of the weights", ticks=marked), chart=True)
    return Picture((0, -4.2 * _ROW * top * ticked, span, top), traces, axes, True, (4, 4, 60, 2))
