"""Three features in 3-D, projected with numpy, since OpenGL is not always there."""

from collections.abc import Callable

import numpy as np
from PySide6.QtWidgets import QWidget

from perceptron_gui.core.analysis.polygons import cut
from perceptron_gui.core.data.lifts import lifted
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.canvas import Pointer
from perceptron_gui.ui.plots.cloud import Cloud
from perceptron_gui.ui.plots.ink import Ink
from perceptron_gui.ui.plots.picture import Area, Drawn, Mark, Picture, Polyline
from perceptron_gui.ui.side_views.side_view import SideView
from perceptron_gui.ui.theme import class_role
from perceptron_gui.ui.widgets.controls import Button, ErrorLabel

MOST_POINTS = 600
_FILL = 0.72  # of the cube, which runs from −1 to 1


def plane_in_cube(bias: float, normal: Floats) -> Floats:
    """The corners of the part of a plane that lies inside the cube."""
    size = np.abs(normal).max()
    if not size or abs(bias) > 3 * size:
        return np.empty((0, 3))
    bias, normal = bias / size, normal / size
    _, first, second = np.linalg.svd(normal[None])[2]
    centre = -bias * normal / (normal @ normal)
    corners = [
        (centre + 4 * (a * first + b * second)).tolist() for a, b in ((1, 0), (0, 1), (-1, 0), (0, -1))
    ]
    for axis in range(3):
        for side in (-1, 1):
            corners = cut(corners, [1 + side * corner[axis] for corner in corners])
    return np.array(corners).reshape(-1, 3)


def _turn(session: Session, around: float, above: float) -> None:
    session.editor.look(session.view.but(turn=((around + 180) % 360 - 180, max(-89.0, min(89.0, above)))))


class View3D(SideView):
    """The side view for three features, or two and a lift that adds one, where the boundary is a plane."""

    title = "3-D"

    def show(self, session: Session) -> tuple[Picture, str]:
        """The points, and a linear model's plane, from the view's angle; or what the view needs."""
        frame = session.cursor.shown_frame
        data, lift = frame.data, frame.settings.active("lift")
        names = session.notation.lifted(session.notation.features(data), lift)
        if len(names) != 3 or not len(data):
            return (
                Picture(),
                session.notation.fill(
                    "This view needs three features, or two and a lift that adds one, such as {x1}·{x2}."
                ),
            )
        rows = np.arange(0, len(data), -(-len(data) // MOST_POINTS))
        points = np.column_stack(lifted(list(data.X[rows].T), lift))
        low, high = points.min(axis=0), points.max(axis=0)
        low[2], high[2] = min(low[2], 0), max(high[2], 0)  # the floor is at height 0
        centre, half = (low + high) / 2, np.where(high - low > 1e-100, high - low, 2) / 2 / _FILL
        points, floor = (points - centre) / half, -centre[2] / half[2]

        around, above = np.radians(session.view.turn)
        right = np.array([np.cos(around), np.sin(around), 0])
        towards = np.array([np.sin(around) * np.cos(above), -np.cos(around) * np.cos(above), np.sin(above)])
        screen = np.column_stack([right, np.cross(towards, right)])
        ground = np.array([(-1, -1, floor), (1, -1, floor), (1, 1, floor), (-1, 1, floor)])
        marks: list[Mark] = [Area(ground @ screen, "muted", 0.07, 0.7)]
        for point, label in zip(points, data.y[rows].tolist(), strict=True) if len(rows) <= 120 else ():
            marks.append(
                Polyline(np.array([point, (*point[:2], floor)]) @ screen, class_role(label), 1.3, 0.6)
            )

        behind, corners = np.zeros(len(rows), dtype=bool), np.empty((0, 3))
        if frame.classifier.exact:
            weights = frame.weights
            bias, normal = weights[0] + weights[1:] @ centre, weights[1:] * half
            behind, corners = (
                (points @ normal + bias) * np.sign(normal @ towards) < 0,
                plane_in_cube(bias, normal),
            )
        nearest_last = np.argsort(points @ towards)
        for layer in (behind, ~behind):
            order = nearest_last[layer[nearest_last]]
            letters = [data.letters[row] for row in order] if data.letters else ()
            wrong = frame.wrong[rows[order]] if frame.step else None
            size = 8 if len(rows) <= 30 else 4.5
            marks.append(
                Cloud(points[order] @ screen, data.y[rows[order]], wrong, names=letters, most_radius=size)
            )
            if layer is behind and len(corners):
                marks.append(Area(corners @ screen, "weight", 0.22))

        def axes(ink: Ink) -> None:
            for name, tip in zip(names, (ground[1], ground[3], np.array([-1, -1, 1.1])), strict=True):
                ink.arrow(ink.pixels(ground[0] @ screen), ink.pixels(tip @ screen), "muted", 1)
                ink.label(ink.pixels(tip @ screen), name[:16], "muted", 3, 12)

        marks.insert(1, Drawn(axes))
        sampled = f" {len(rows):,} of the points are drawn." if len(rows) < len(data) else ""
        rising = f"Each point rises by {names[2]}. Up here the boundary is flat. " if lift else ""
        return Picture(
            (-1.6, -1.5, 1.6, 1.6), marks
        ), f"{rising}Drag to turn. Each axis has its own scale.{sampled}"

    def begin_drag(self, session: Session, press: Pointer) -> Callable[[Pointer], None]:
        """A drag turns the view, by half a degree for each pixel."""
        around, above = session.view.turn

        def drag(pointer: Pointer) -> None:
            across, down = (0.5 * (pointer.pixel - press.pixel)).tolist()
            _turn(session, around - across, above + down)

        return drag

    def controls(self, session: Session, error: ErrorLabel) -> list[QWidget]:
        """Four buttons that turn the view."""

        def by(around: float, above: float) -> Callable[[], None]:
            return lambda: _turn(session, session.view.turn[0] + around, session.view.turn[1] + above)

        turns = {"Left": (15, 0), "Right": (-15, 0), "Higher": (0, 10), "Lower": (0, -10)}
        return [Button(name, "Look from further that way", by(*turn)) for name, turn in turns.items()]
