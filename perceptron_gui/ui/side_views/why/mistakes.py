"""The weights are a sum of mistakes: each point's share, laid end to end."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from perceptron_gui.core.data.signed_points import signed_points
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.formatting import bracket, counted
from perceptron_gui.core.rules.perceptron import Perceptron
from perceptron_gui.core.text.why.mistakes import why_mistakes
from perceptron_gui.session import analyses
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.grid import Grid
from perceptron_gui.ui.plots.picture import Picture
from perceptron_gui.ui.plots.plotter import Pen, Plotter, Style
from perceptron_gui.ui.side_views.side_view import Exhibit, SideView
from perceptron_gui.ui.side_views.why.answer import WeightPlane, box_around, explained, meanwhile, only
from perceptron_gui.ui.theme import Role, class_role
from perceptron_gui.ui.widgets.controls import Button, ErrorLabel

_MOST_ARROWS = 7


@dataclass(frozen=True)
class Chain:
    """A mark for arrows laid end to end, and the arrow from the origin to where they lead."""

    places: Floats
    names: Sequence[str]
    roles: Sequence[Role]
    total: str

    def draw(self, plot: Plotter) -> None:
        """Draw each arrow with its name."""
        pixels = plot.view.pixels(self.places)
        for start, end, name, role in zip(pixels, pixels[1:], self.names, self.roles, strict=False):
            # Each keeps a little to its right, so that one that doubles back does not hide another.
            aside = (end - start)[::-1] * (-1, 1) * 2.5 * plot.scale / (math.dist(start, end) or 1)
            plot.arrow(start + aside, end + aside, Pen(role, 2))
            plot.label(
                start + np.outer([0.5, 0.3, 0.7], end - start),
                name,
                Style(role, 13, bold=True, backing="paper"),
                5,
            )
        plot.arrow(plot.view.pixels((0, 0)), pixels[-1], Pen("weight", 3))
        plot.markers(pixels[0], 3.5, Pen("ink", 1.5), "paper")
        plot.label(pixels[-1], self.total, Style("weight", 14, maths=True, backing="paper"), 8, first=True)


class SumOfMistakes(SideView):
    """The answer to what the weights are made of."""

    title = "A sum of mistakes"

    def show(self, session: Session) -> Exhibit:
        """An arrow for each of the points with most updates, and one for all the rest."""
        frame = session.cursor.shown_frame
        if not frame.model.linear or frame.settings.rule_type is not Perceptron:
            kernel = " A kernel perceptron keeps those counts as its weights." * frame.settings.uses("kernel")
            return only(
                "Counting each point's updates gives the weights of the plain perceptron, whose "
                f"updates are all of one size.{kernel} The Points tab has the counts."
            )
        if (found := analyses.dual(session)) is None:
            return meanwhile(session, "mistakes", None)
        if found.total != frame.classifier.exact:  # the rule's own line has been edited
            return only("This rule's updates differ in size, so their counts do not give the weights.")
        data, plane = frame.training_data, WeightPlane(session)
        rows = np.sort(found.rows[np.argsort(-found.counts[found.rows], kind="stable")][:_MOST_ARROWS])
        shares = (
            signed_points(data, frame.scope.lift).floats[rows]
            * found.counts[rows, None]
            * frame.eta
            * frame.step_factor
        )
        shares[:, 0] *= frame.settings.bias
        rest = len(found.rows) - len(rows)
        places = plane.drawn(
            np.vstack(
                [np.cumsum([frame.stage_start.weights, *shares], axis=0), *[frame.weights] * bool(rest)]
            )
        )
        names = [
            *(f"{data.name(row)}, {counted(found.counts[row], 'time')}" for row in rows),
            f"{rest:,} more",
        ]
        total = bracket([plane.names[axis] for axis in plane.axes])
        chain = Chain(places, names, [*(class_role(data.y[row]) for row in rows), "muted"], total)
        picture = Picture(
            box_around(np.vstack([places, (0, 0)])),
            [Grid(), chain],
            replace(plane.chart, chart=False),
            stretch=True,
        )
        return meanwhile(session, "mistakes", explained(session, picture, partial(why_mistakes, found)))

    def controls(self, session: Session, error: ErrorLabel) -> list[QWidget]:
        """Buttons that lead to the counts as a table, and to the algorithm."""

        def algorithm() -> None:
            session.editor.look(session.view.showing("algorithm").but(tab="step"))

        return [
            Button(
                "The counts as a table",
                "Open the Points tab",
                lambda: session.editor.look(session.view.but(tab="points")),
            ),
            Button("The algorithm", "Show it in five lines, beside the steps", algorithm),
        ]
