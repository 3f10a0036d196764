"""Weight space: each point is a constraint, the solutions are a region, and the run is a path."""

import functools
import itertools
import math
from collections.abc import Callable, Iterator, Sequence

import msgspec
import numpy as np
from PySide6.QtWidgets import QWidget

from perceptron_gui.core.analysis.many_runs import Result, RunSet
from perceptron_gui.core.analysis.polygons import clip_polygon
from perceptron_gui.core.analysis.solution_region import solutions
from perceptron_gui.core.data.signed_points import signed_points
from perceptron_gui.core.limits import MAX_MAGNITUDE
from perceptron_gui.core.numbers.arrays import Box, Floats
from perceptron_gui.core.numbers.formatting import ON_SCREEN, counted, equals
from perceptron_gui.core.settings.settings import Settings
from perceptron_gui.core.text.claims import point_noun
from perceptron_gui.session import analyses, edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.axes import Axes, Axis
from perceptron_gui.ui.plots.boundary import Boundary, Fan, Straight
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.contours import Relief
from perceptron_gui.ui.plots.grid import Grid, grid_step, multiple
from perceptron_gui.ui.plots.legend import ColourBar, Legend
from perceptron_gui.ui.plots.picture import Area, Drawn, Mark, Picture, Polyline, Rings
from perceptron_gui.ui.plots.plotter import Pen, Plotter
from perceptron_gui.ui.plots.pointer import Pointer
from perceptron_gui.ui.side_views.side_view import Exhibit, SideView, noted, shown_box
from perceptron_gui.ui.theme import class_role
from perceptron_gui.ui.widgets.controls import Choice, ErrorLabel

_AXES = {"w1 w2": [1, 2], "bias w1": [0, 1], "bias w2": [0, 2]}
_MOST_LINES = 60
_CELLS = 12  # of the heat map, on each side of 0
_HEAT_EPOCHS = 200
_SHADES = [("halo", strength / 8) for strength in range(1, 9)]


class _WeightSlice:
    """Two of the weights, with the others held where they are now, or at the start for the heat map."""

    def __init__(self, session: Session) -> None:
        self.session, self.frame, self.heated = session, session.cursor.shown_frame, session.shows("heat")
        self.heated = self.heated and self.frame.can_settle
        self.signs = np.ones(len(self.frame.weights))
        """Turns weights into the textbook's, and back: a threshold is the negative of a bias."""
        self.signs[0] = float(session.notation.bias_value(1.0))
        self.weights = (session.cursor.run.frame(0) if self.heated else self.frame).weights
        self.axes = _AXES[session.view.weight_axes] if len(self.weights) > 2 else [0, 1]
        self.held = self.weights.copy()
        self.held[self.axes] = 0
        self.z = signed_points(self.frame.data, self.frame.settings.lift).floats
        self.path = analyses.path_so_far(session, session.cursor.run)

    @functools.cached_property
    def cell(self) -> float:
        """A twelfth of the way to the edge. The heat map's is the same from any start."""
        if self.heated:
            far = (
                2
                * self.frame.eta
                * self.frame.step_factor
                * signed_points(self.frame.data, self.frame.settings.lift).reach[self.axes].max()
            )
        else:
            far = (
                1.1
                * np.abs(
                    np.vstack([self.weights, *([self.path.weights] if self.path else [])])[:, self.axes]
                ).max()
            )
        return grid_step(min(max(far or 2, 1e-90), MAX_MAGNITUDE / 3) / _CELLS)

    def drawn(self, weights: Floats) -> Floats:
        """Where some weights, or rows of them, lie in the picture."""
        return (weights * self.signs)[..., self.axes]

    def lines(self, rows: slice | list[int]) -> Floats:
        z = self.z[rows]
        return np.column_stack([z @ self.held, self.drawn(z)])

    def start_at(self, place: Floats) -> list[float]:
        weights = self.held.copy()
        weights[self.axes] = multiple(place, self.cell) * self.signs[self.axes] + 0.0
        return list(weights.tolist())

    @property
    def square(self) -> Floats:
        """Larger than any view of the plane."""
        return 60 * self.cell * np.array([(-1.0, -1), (1, -1), (1, 1), (-1, 1)])

    def region(self) -> Floats | None:
        points = signed_points(self.frame.training_data, self.frame.settings.lift)
        key = points, self.held.tolist(), self.axes, self.cell
        return self.session.cache.derive(
            "region", key, lambda: solutions(points, self.held, self.axes, self.square), cheap=True
        )

    def heat(self) -> RunSet:
        settings = self.frame.settings
        settings = settings.changed(
            start=self.held.tolist(), max_epochs=min(_HEAT_EPOCHS, settings.max_epochs)
        )

        def variants() -> list[Settings]:
            cells = sorted(
                itertools.product(range(-_CELLS, _CELLS + 1), repeat=2), key=lambda cell: math.hypot(*cell)
            )
            starts = np.tile(self.held, (len(cells), 1))
            starts[:, self.axes] = multiple(self.cell * np.array(cells), self.cell)
            return [msgspec.structs.replace(settings, start=tuple(start)) for start in starts.tolist()]

        return analyses.run_set(self.session, "heat", (settings, self.cell, self.axes), variants)


def relief(
    session: Session, held: Floats, axes: list[int], box: Box, free: Sequence[int] = ()
) -> Iterator[Mark]:
    """The loss over a box of two weights, as the textbook draws them: a threshold is minus a bias."""
    flip = np.array([float(session.notation.bias_value(1.0)) if axis == 0 else 1 for axis in axes])
    left, bottom, right, top = (np.reshape(box, (2, 2)) * flip).ravel().tolist()
    if found := analyses.surface(session, held, axes, (left, bottom, right, top), list(free)):
        yield Relief(
            found.values,
            np.reshape(found.box, (2, 2)) * flip,
            "loss, from a sample" if found.sampled else "loss",
        )


class WeightSpace(SideView):
    """The side view with two of the weights as its axes, where each point is a line."""

    title = "Weight space"
    links_points = True

    def applies(self, session: Session) -> bool:
        """To a single neuron, once there are points."""
        return session.frame.model.linear and len(session.data) > 0

    def show(self, session: Session) -> Exhibit:
        """The points' lines, the solution region, the run's path and any heat map, with a note."""
        plane = _WeightSlice(session)
        names, edge = session.notation.weight_names(len(plane.weights)), (_CELLS + 0.5) * plane.cell
        across, up = (names[axis] for axis in plane.axes)
        region, marks = plane.region(), list[Mark]()
        others = [j for j in range(len(names)) if j not in plane.axes]
        held = " and ".join(
            f"{names[j]} {equals(ON_SCREEN.number(plane.weights[j] * plane.signs[j]))}" for j in others[:2]
        )
        note = f"The lines are drawn for {held}{', and so on' * (len(others) > 2)}. " if others else ""
        if plane.heated:
            run_set = plane.heat()
            marks.append(Drawn(lambda plot: _draw_heat(plot, plane, run_set.results)))
            if not all(result.converged for result in run_set.results):
                note += f"Grey: not converged in {counted(run_set.variants[0].max_epochs, 'epoch')}. "
        elif session.shows("heat"):
            note += "This rule always runs to its limit, so it has no heat map. "
        elif region is not None:
            point = point_noun(plane.frame.scope)
            note += (
                f"Green weights get every {point} right. "
                if len(region)
                else f"No region in view gets every {point} right. "
            )
        if session.shows("loss") and not plane.heated:
            marks += relief(session, plane.held, plane.axes, (-2 * edge, -2 * edge, 2 * edge, 2 * edge))
        marks += [
            Grid(),
            *([] if region is None else [Area(region * plane.signs[plane.axes], "good", 0.3, 1)]),
            *_constraints(plane),
            *path_marks(session, plane.drawn),
            Legend(),
        ]
        return noted(
            Picture(
                (-edge, -edge, edge, edge),
                marks,
                Axes(Axis(across), Axis(up)),
                margins=(0, 0, 0, 42 * (plane.heated or session.shows("loss"))),
            ),
            note,
            "Click to start from there.",
        )

    def click(self, session: Session, canvas: Canvas, pointer: Pointer) -> None:
        """Begin the run again from the clicked weights."""
        edits.set_start(session, "Set start weights", _WeightSlice(session).start_at(pointer.place))

    def hover(self, session: Session, canvas: Canvas, pointer: Pointer | None) -> str:
        """The weights under the pointer, and on the heat map their run. It lights up a near line's point."""
        if pointer is None:
            session.selection.hover(None)
            return ""
        plane = _WeightSlice(session)
        lines = plane.lines(slice(_MOST_LINES))
        gaps, lengths = np.abs(lines[:, 0] + lines[:, 1:] @ pointer.place), np.hypot(*lines[:, 1:].T)
        near = np.flatnonzero(gaps * canvas.view.zoom[0] < 6 * lengths)
        session.selection.hover(int(near[(gaps[near] / lengths[near]).argmin()]) if len(near) else None)
        start = plane.start_at(pointer.place)
        written = str(session.notation.up_to(4).weights(start))
        for result in plane.heat().results if plane.heated else ():
            if result.settings.start == tuple(start):
                taken = f"{counted(result.updates, 'update')}, {counted(result.epochs, 'epoch')}"
                return f"From {written}: {taken if result.converged else 'not converged'}"
        return written

    def controls(self, session: Session, error: ErrorLabel) -> list[QWidget]:
        """A choice of the two weights on the axes, and a tick for the heat map."""
        names = session.notation.weight_names(3)
        options = {key: f"{names[across]} and {names[up]}" for key, (across, up) in _AXES.items()}
        return [
            Choice(
                "Weights on the axes",
                "Which two weights to show",
                lambda: (
                    options
                    if len(session.frame.classifier.weights) > 2
                    else {session.view.weight_axes: options["bias w1"]}
                ),
                lambda: session.view.weight_axes,
                lambda axes: session.editor.look(session.view.but(weight_axes=axes)),
            ),
            shown_box(session, "loss", "Loss", "Shade the weights by the rule's loss"),
            shown_box(
                session,
                "heat",
                "Heat map of starts",
                "Colour each start by how many updates it needs to converge",
            ),
        ]


def _constraints(plane: _WeightSlice) -> Iterator[Mark]:
    data, step = plane.frame.data, plane.session.frame.last_step
    lit = plane.session.selection.hovered
    if lit is None and step and step.data is data:
        lit = step.row
    lines = plane.lines(slice(_MOST_LINES))
    for row, name in enumerate(data.letters if len(data) <= 8 else ()):
        yield Boundary(Straight(lines[row]), Pen(class_role(data.y[row]), 1.2), name)
    for label in (-1, 1) if len(data) > 8 or not data.letters else ():
        yield Fan(list(lines[data.y[:_MOST_LINES] == label]), class_role(label), 0.35)
    if lit is not None:
        line, role = plane.lines([lit])[0], class_role(data.y[lit])
        yield Area(clip_polygon(plane.square, line.tolist()), role, 0.1, 0)
        yield Boundary(Straight(line), Pen(role, 3))


def path_marks(session: Session, drawn: Callable[[Floats], Floats]) -> Iterator[Mark]:
    """The run so far, from its start to its latest update. `drawn` gives the places of some weights."""
    frame, now = session.cursor.shown_frame, drawn(session.cursor.shown_frame.weights)
    if path := analyses.path_so_far(session, session.cursor.run):
        yield Polyline(
            np.vstack([drawn(path.between(0, frame.step).weights), now]), Pen("weight", 1.2, alpha=0.6)
        )
    if frame.previous:
        before = drawn(frame.previous.weights)
        yield Drawn(
            lambda plot: plot.arrow(plot.view.pixels(before), plot.view.pixels(now), Pen("weight", 2.5))
        )
    yield Rings(drawn(session.cursor.run.frame(0).weights[None]), "ink", 4, "paper", labels=["start"])
    yield Rings(now[None], None, 4.5, "weight", meaning="now")


def _draw_heat(plot: Plotter, plane: _WeightSlice, results: list[Result]) -> None:
    counts = [result.updates for result in results if result.converged]
    least, most = min(counts, default=0), max(counts, default=0)
    cells = np.zeros(
        (2 * _CELLS + 1, 2 * _CELLS + 1), dtype=np.uint8
    )  # 0 for a start that is yet to be tried
    for result in results:
        start = result.settings.start
        assert isinstance(start, tuple)
        across, up = (round(value / plane.cell) for value in plane.drawn(np.array(start)).tolist())
        shade = len(_SHADES) * (result.updates - least) // (most - least + 1)
        cells[_CELLS - up, _CELLS + across] = 2 + shade if result.converged else 1
    colours = [plot.theme.colour(*shade) for shade in [("paper", 0.0), ("muted", 0.3), *_SHADES]]
    plot.raster(cells, colours, plot.view.pixels((_CELLS + 0.5) * plane.cell * np.array([(-1, 1), (1, -1)])))
    if counts:
        ColourBar("updates from each start", _SHADES, f"{least:,}", f"{most:,}").draw(plot)
