"""An update helps: where each point's signed score was, and where the update took it."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from perceptron_gui.core.analysis.effect import Effect
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.text.why.explanation import symbols
from perceptron_gui.core.text.why.update import why_update
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.axes import Axes, Axis
from perceptron_gui.ui.plots.cloud import draw_markers
from perceptron_gui.ui.plots.grid import grid_step
from perceptron_gui.ui.plots.picture import Picture
from perceptron_gui.ui.plots.plotter import Pen, Plotter, Style
from perceptron_gui.ui.side_views.side_view import Exhibit, SideView
from perceptron_gui.ui.side_views.why.answer import explained

_MOST_ROWS = 8


@dataclass(frozen=True)
class Shifts:
    """A mark with a row for each of some points, and an arrow from its old y·s to its new one."""

    before: Floats
    after: Floats
    labels: Ints
    culprit: int | None
    """The row of the point behind the update."""
    rise: str
    glyphs: tuple[str, str]
    margin: float

    def draw(self, plot: Plotter) -> None:
        """Shade the wrong side, and draw each point where it now stands."""
        view, rows = plot.view, -np.arange(len(self.before))
        old, new = (view.pixels(np.column_stack([values, rows])) for values in (self.before, self.after))
        zero, gap = view.pixels((0, 0))[0], 8 * plot.scale
        plot.bars(np.array([(0, 0)]), np.array([(zero, view.height)]), "bad_tint")
        plot.bars(np.array([(zero, 0)]), view.corners[2:3], "good_tint")
        plot.stroke((zero, 0), (zero, view.height), Pen("ink", 1.5))
        if self.margin:
            edge = view.pixels((self.margin, 0))[0]
            plot.stroke((edge, 22 * plot.scale), (edge, view.height), Pen("ink", 1, (4, 3)))
            plot.label((edge, view.height), "updates up to here", Style("muted", 12), 4)
        plot.text((zero - gap, 4), "wrong side", Style("bad", 12, bold=True), (1, 0))
        plot.text((zero + gap, 4), "own side", Style("good", 12, bold=True), (0, 0))
        for row, (start, end) in enumerate(zip(old, new, strict=True)):
            if abs(end[0] - start[0]) > 14 * plot.scale:
                pen = Pen("weight", 3) if row == self.culprit else Pen("muted", 1.3)
                plot.arrow(start, end - (np.sign(end[0] - start[0]) * 10 * plot.scale, 0), pen)
        for pixel in new:
            plot.occupy(pixel, 10)
        plot.markers(old, 4, Pen("muted", 1.3), "paper")
        for label, glyph in zip((-1, 1), self.glyphs, strict=True):
            draw_markers(plot, new[self.labels == label], label, 9, glyph)
        if self.culprit is not None and self.rise:
            (left, y), (right, _) = old[self.culprit], new[self.culprit]
            after = view.width - right > left  # in its own row, on the side with more room
            place = right + 2 * gap if after else left - 1.2 * gap
            plot.text((place, y), self.rise, Style("weight", 15, maths=True), (int(not after), 0.5))


def _rows(effect: Effect | None, count: int) -> tuple[list[int], int | None]:
    """The training points to show, and which is behind the update. It and its victims come first."""
    if effect is None:
        return list(range(min(count, _MOST_ROWS))), None
    step = effect.step
    culprit = [] if step.batch else np.flatnonzero(step.training_data.ids == step.data.ids[step.row]).tolist()
    victims = [] if effect.made_wrong is None else effect.made_wrong[: _MOST_ROWS // 2].tolist()
    rows = sorted(list(dict.fromkeys([*culprit, *victims, *range(min(count, _MOST_ROWS))]))[:_MOST_ROWS])
    return rows, rows.index(culprit[0]) if culprit else None


class UpdateHelps(SideView):
    """The answer to why an update helps."""

    title = "An update helps"

    def show(self, session: Session) -> Exhibit:
        """The latest update, also if some steps without one have followed it."""
        frame, run, notation = session.cursor.shown_frame, session.cursor.run, session.notation
        effect = (
            Effect.of(run.frame(run.step_of(frame.updates)))
            if frame.updates > frame.stage_start.updates
            else None
        )
        data = frame.training_data
        rows, culprit = _rows(effect, len(data))
        before, after = (
            data.y[rows] * each.scores(data.X[rows])
            for each in (effect.step.before if effect else frame.classifier, frame.classifier)
        )
        names, plain = (
            symbols(frame, notation),
            effect and frame.model.linear and effect.step.gain == effect.step.y and not frame.rule.formula,
        )
        shifts = Shifts(
            before,
            after,
            data.y[rows],
            culprit,
            "+{step}‖{X}‖²".format(**names) * bool(plain),
            notation.glyphs,
            float(frame.rule.margin),
        )
        far = (
            grid_step(float(np.clip(max(np.abs([before, after]).max(), shifts.margin) or 1, 1e-90, 1e300)))
            * 1.15
        )
        title = f"{names['ys']}, before and after" if effect else names["ys"]
        title += f", for {len(rows)} of the {len(data):,} points" * (len(rows) < len(data))
        axes = Axes(Axis(title), Axis(ticks=[(-k, data.name(row)) for k, row in enumerate(rows)]), chart=True)
        picture = Picture((-far, 0.5 - len(rows), far, 0.5), [shifts], axes, True, (0, 26, 0, 0))
        return explained(session, picture, partial(why_update, frame, effect))
