"""The bias is a weight: the points at height 1, and a plane through the origin."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QWidget

from perceptron_gui.core.limits import MAX_MAGNITUDE
from perceptron_gui.core.text.why.bias import why_bias
from perceptron_gui.session import analyses, edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.grid import grid_step
from perceptron_gui.ui.plots.legend import Legend, Note
from perceptron_gui.ui.plots.picture import Mark, Picture
from perceptron_gui.ui.plots.space import Cube, Space
from perceptron_gui.ui.side_views.side_view import Exhibit
from perceptron_gui.ui.side_views.view_3d import Turnable, sample
from perceptron_gui.ui.side_views.why.answer import explained
from perceptron_gui.ui.widgets.controls import CheckBox, ErrorLabel, Slider
from perceptron_gui.ui.widgets.layout import label

_MOST_POINTS = 100
_STOPS = 40  # of the slider, on each side of 0


def _is_drawn(session: Session) -> bool:
    return bool(session.frame.classifier.line) and session.data.dimension <= 2 and len(session.data) > 0


class BiasIsAWeight(Turnable):
    """The answer to what the bias does."""

    title = "The {bias_word}"
    usual_turn = -22.0, 24.0

    def show(self, session: Session) -> Exhibit:
        """The points on a sheet, the plane where the score is 0, and the line where the two meet."""
        frame, notation = session.cursor.shown_frame, session.notation
        verdict = analyses.verdict(session) if session.shows("verdict") else None
        write = partial(why_bias, frame, verdict.separable if verdict else None)
        if not _is_drawn(session):
            return explained(session, Picture(), write)
        cloud, level = sample(session, _MOST_POINTS), float(notation.bias_value(1.0))
        flat = np.pad(cloud.places, ((0, 0), (0, 2 - frame.data.dimension)))
        cloud = replace(cloud, places=np.column_stack([flat, np.full(len(flat), level)]))
        reach = np.vstack([cloud.places, np.zeros(3)])
        room = 0.25 * np.ptp(reach, axis=0) * (1, 1, 0)
        titles = [*notation.plain_features(frame.data.dimension), ""][:2] + ["height"]
        plane = np.array(
            [0, *np.pad(frame.weights[1:], (0, 2 - frame.data.dimension)), frame.weights[0] * level]
        )
        cube = Cube(np.vstack([reach - room, reach + room]), tall=0.45)
        space = Space(
            cube,
            cloud,
            self.turn(session),
            titles,
            plane,
            spots=[(np.zeros(3), "origin")],
            stalks=False,
            level=level,
        )
        sampled: list[Mark] = (
            [Note(f"{len(flat)} of the points are drawn"), Legend(above=0)]
            if len(flat) < len(frame.data)
            else []
        )
        return explained(session, Picture((-1.5, -0.98, 1.5, 1), [space, *sampled]), write)

    def controls(self, session: Session, error: ErrorLabel) -> list[QWidget]:
        """A slider for the bias, which sets the start weights, and a switch to go without it."""
        fill = session.notation.fill

        def unit() -> float:
            """One stop of the slider. Its ends take the line past every point."""
            reach = (
                np.abs(session.data.X[:5000] @ session.frame.weights[1:]).max() if _is_drawn(session) else 0
            )
            return grid_step(float(np.clip(1.2 * reach or 4, 1e-90, MAX_MAGNITUDE / 3)) / _STOPS)

        def stops() -> tuple[int, int, int]:
            bias = float(session.notation.bias_value(session.frame.weights[0])) if _is_drawn(session) else 0
            return -_STOPS, round(np.clip(bias / unit(), -_STOPS, _STOPS)), _STOPS

        def slide(stop: int, gesture: object) -> None:
            if _is_drawn(session):
                bias = float(session.notation.bias_value(float(f"{stop * unit():.12g}")))
                start = bias, *session.frame.weights[1:].tolist()
                error.attempt(lambda: edits.set_start(session, "Slide the line", start, gesture))

        def switch(without: bool) -> None:
            start = session.cursor.run.frame(0).weights.tolist()
            changes: dict[str, Any] = (
                {"start": (0.0, *start[1:])} if without and start[0] and session.frame.model.linear else {}
            )
            error.attempt(
                lambda: edits.change_settings(
                    session, fill("Switch the {bias_word}"), bias=not without, **changes
                )
            )

        return [
            label(fill("Start {bias}"), "symbol"),
            Slider(
                fill("Slide the {bias_word}"),
                "This sets the start weights, as dragging the line does",
                stops,
                slide,
            ),
            CheckBox(
                fill("No {bias_word}"),
                fill("Fix the {bias_word} at 0, and see what is lost"),
                lambda: session.frame.fixed_bias == 0,
                switch,
            ),
        ]
