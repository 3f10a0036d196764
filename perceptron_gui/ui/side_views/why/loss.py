"""Each rule walks downhill: its loss over two of the weights, and the run's path across it."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from perceptron_gui.core.text.why.loss import why_loss
from perceptron_gui.session import analyses
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.boundary import Boundary, Straight
from perceptron_gui.ui.plots.legend import Legend
from perceptron_gui.ui.plots.picture import Mark, Picture, Polyline, Rings
from perceptron_gui.ui.plots.plotter import DASHES, Pen
from perceptron_gui.ui.side_views.side_view import Exhibit, SideView
from perceptron_gui.ui.side_views.weight_space import path_marks, relief
from perceptron_gui.ui.side_views.why.answer import WeightPlane, box_around, explained, meanwhile, only
from perceptron_gui.ui.widgets.controls import CheckBox, ErrorLabel

_FAR = 8  # a run that blows up is followed to this many times its first distance from the bottom


class WalksDownhill(SideView):
    """The answer to what a rule is trying to do."""

    title = "Downhill"

    def show(self, session: Session) -> Exhibit:
        """The other weights are held where they are now. In a bowl they take their best values."""
        frame, run = session.cursor.shown_frame, session.cursor.run
        if not frame.model.linear:
            return only("The loss can be drawn for a single neuron, which has few enough weights.")
        path, least = analyses.whole_path(session, run), analyses.least_squares_weights(session)
        if path is None or not session.cache.slot("least squares").ready:
            return meanwhile(session, "loss", None)
        plane = WeightPlane(session)
        whole = plane.drawn(path.weights)
        centre = np.zeros(2) if least is None else plane.drawn(least)
        distances = np.hypot(*(whole - centre).T)
        near = (
            distances <= _FAR * distances[:2].max()
            if run.ended and run.outcome == "diverged"
            else distances >= 0
        )
        left, bottom, right, top = box_around(np.vstack([whole[near], centre]), 0.25)
        box = left, bottom - 0.12 * (top - bottom), right, top  # with room for the legend
        others = [j for j in range(len(frame.weights)) if j not in plane.axes]
        free = [] if least is None else [j for j in others if j or frame.settings.bias]
        held = frame.weights
        held[[*plane.axes, *free]] = 0
        marks: list[Mark] = [
            *relief(session, held, plane.axes, box, free),
            Polyline(whole, Pen("weight", 1, alpha=0.2)),
            *path_marks(session, plane.drawn),
            *([] if least is None else [Rings(centre[None], "good", 5, "good", labels=["least squares"])]),
            Legend(above=4),
        ]
        exhibit = explained(
            session, Picture(box, marks, plane.chart, stretch=True), partial(why_loss, frame, least, others)
        )
        return meanwhile(session, "loss", exhibit)

    def on_canvas(self, session: Session) -> Iterator[Mark]:
        """The least-squares line."""
        least = analyses.least_squares_weights(session) if session.frame.model.linear else None
        if (
            least is not None
            and not session.frame.scope.lift
            and (line := session.projection.line(least)) is not None
        ):
            yield Boundary(Straight(line), Pen("good", 2, DASHES[0]), "least squares")

    def controls(self, session: Session, error: ErrorLabel) -> list[QWidget]:
        """A tick to plot the loss on the timeline."""

        def switch(on: bool) -> None:
            session.editor.look(session.view.but(timeline="loss" if on else "accuracy"))

        return [
            CheckBox(
                "Loss on the timeline",
                "Plot the loss against the steps",
                lambda: session.view.timeline == "loss",
                switch,
            )
        ]
