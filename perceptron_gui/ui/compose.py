"""The main picture of a session. The window, the presenter and the exports all draw this."""

from collections.abc import Iterator, Sequence

import numpy as np

from perceptron_gui.core.dataset import PLAIN_CLASSES, Dataset
from perceptron_gui.core.explain import probed, why_no_boundary
from perceptron_gui.core.notation import show_label, show_vector, subscript
from perceptron_gui.session import findings
from perceptron_gui.session.session import ALL_PARTS, Session
from perceptron_gui.ui.overlays import OVERLAYS, boundary, pins, shape_of
from perceptron_gui.ui.plots.arrow import WeightArrow
from perceptron_gui.ui.plots.boundary import Boundary, Pen, Shape, SideNames, Straight, Tint
from perceptron_gui.ui.plots.cloud import MOST_MARKERS, Cloud, marker_radius
from perceptron_gui.ui.plots.grid import Grid
from perceptron_gui.ui.plots.picture import Mark, Picture, Rings, axis_names
from perceptron_gui.ui.sides.catalogue import open_side
from perceptron_gui.ui.theme import class_role


def class_names(data: Dataset) -> tuple[str, str]:
    minus, plus = (
        show_label(label)
        if data.classes[label > 0] == PLAIN_CLASSES[label > 0]
        else f"{show_label(label)}: {data.classes[label > 0][:20]}"
        for label in (-1, 1)
    )
    return minus, plus


def main_picture(session: Session, extra: Sequence[Mark] = (), inspecting: bool = True) -> Picture:
    return Picture(session.view.camera, [*_marks(session, inspecting), *extra], session.projection.labels)


def _marks(session: Session, inspecting: bool) -> Iterator[Mark]:
    frame, projection = session.shown_frame, session.projection
    data, shape = frame.data, shape_of(session, frame.classifier)
    assert shape
    # A proof is about all lines, so the run's own trimmings step aside for it.
    proving = session.shows("proof") and session.shows("verdict") and findings.proof(session) is not None
    cloud, dense = _cloud(session, proving), len(data) > MOST_MARKERS
    yield Tint(shape)
    yield Grid()
    if dense:  # it would bury the lines
        yield cloud
    if side := open_side(session):
        yield from side.on_canvas(session)
    if inspecting:
        yield from _inspected(session)
    yield from _boundaries(session, shape, ghost=not proving)
    for name, overlay in OVERLAYS.items():
        if session.shows(name) and len(data):
            yield from overlay.marks(session)
    if isinstance(shape, Straight) and frame.classifier.line and not proving:
        yield _arrow(session, shape)
    if not dense:
        yield cloud
    yield from _probe(session)
    yield SideNames(shape, class_names(data), why_no_boundary(frame.classifier) if len(data) else "")
    yield axis_names(*projection.labels, projection.note)


def _cloud(session: Session, proving: bool) -> Cloud:
    frame = session.shown_frame
    data, classifier = frame.data, frame.classifier
    # Rings would bury a large set before its first step, and would tell the class the answer to a check.
    unringed = session.parts < 3 or (len(data) > 30 and not frame.step and not classifier.weights.any())
    wrong, held = None if unringed or proving else frame.wrong, frame.leg.split.held_rows
    return Cloud(session.projection.points, data.y, wrong, held, data.letters, classifier.emphasis(data))


def _boundaries(session: Session, shape: Shape, ghost: bool) -> Iterator[Mark]:
    frame, last = session.shown_frame, session.shown_frame.visit
    settled = last and not last.updated and (frame.outcome == "converged" or last.data is not frame.data)
    if ghost and frame.previous and not settled:
        yield from boundary(session, frame.previous, Pen("ink", 1.5, (4, 3), 0.35))
    for number, unit in enumerate([] if frame.classifier.units is None else frame.classifier.units, 1):
        if (line := session.projection.line(unit)) is not None:
            yield Boundary(Straight(line), Pen("weight", 1.3, (5, 3), 0.8, subscript("h", number)))
    yield Boundary(shape)
    if session.pinned:
        yield from pins(session)


def _arrow(session: Session, shape: Straight) -> WeightArrow:
    projection, visit = session.projection, session.frame.visit
    whole = projection.whole or not projection.editable
    if visit and visit.updated and session.parts == ALL_PARTS:
        return WeightArrow(shape.line, projection.boundary(visit.before), int(visit.data.y[visit.row]), whole)
    return WeightArrow(shape.line, whole=whole)


def _inspected(session: Session) -> Iterator[Mark]:
    visit, radius = session.frame.visit, 1.6 * marker_radius(len(session.data)) + 8
    if visit and (visit.data is session.data or session.parts < ALL_PARTS or _still_there(session)):
        yield Rings(session.projection.flat(visit.data.X[[visit.row]]), None, radius, "halo", 0.5)
    if session.hovered is not None:
        yield Rings(session.projection.flat(session.data.X[[session.hovered]]), "weight", radius)


def _still_there(session: Session) -> bool:
    """Whether the point of the last step has survived the edit that followed it."""
    visit, data = session.frame.visit, session.data
    assert visit
    return bool((data.X[data.ids == visit.data.ids[visit.row]] == visit.data.X[visit.row]).all(axis=1).any())


def _probe(session: Session) -> Iterator[Mark]:
    if (probe := session.view.probe) is not None:
        x = np.array(probe)
        label, working = probed(session.shown_frame, x)
        answer = f"score {working.rpartition(' = ')[2]}, " + (f"so {show_label(label)}" if label else "a tie")
        hidden = "probe" in session.concealed
        text = f"{show_vector(probe, 4)}: {'?' if hidden else answer}"
        role = "ink" if hidden else class_role(label)
        yield Rings(session.projection.flat(x[None]), role, 8, "paper", dash=(1.5, 0.8), labels=[text])
        yield Rings(session.projection.flat(x[None]), None, 2.5, role)
