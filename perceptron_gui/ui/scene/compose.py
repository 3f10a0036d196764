"""The main picture of a session. The window, the presenter and the exports all draw this."""

from collections.abc import Iterator, Sequence

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.document.projection import AlongWeights, Slice
from perceptron_gui.core.text.claims import why_no_boundary
from perceptron_gui.core.text.linear_text import LinearText
from perceptron_gui.core.text.network_text import hidden_symbol
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.text.steps import probed
from perceptron_gui.session import analyses
from perceptron_gui.session.cursor import ALL_PARTS
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.arrow import WeightArrow
from perceptron_gui.ui.plots.boundary import Boundary, Pen, Shape, SideNames, Straight, Tint
from perceptron_gui.ui.plots.cloud import MOST_MARKERS, Cloud, marker_radius
from perceptron_gui.ui.plots.grid import Grid
from perceptron_gui.ui.plots.picture import Mark, Picture, Rings, axis_names
from perceptron_gui.ui.scene.overlays import OVERLAYS, boundary, pins, shape_of
from perceptron_gui.ui.side_views.catalogue import open_side_view
from perceptron_gui.ui.theme import class_role


def class_names(data: Dataset, notation: Notation) -> tuple[str, str]:
    """What each side of the boundary predicts: its label, and the class's name if it has one."""
    texts = [(notation.label(label), notation.class_name(data, label)) for label in (-1, 1)]
    minus, plus = (label if name == label else f"{label}: {name[:20]}" for label, name in texts)
    return minus, plus


def axis_titles(session: Session) -> tuple[str, str]:
    """What runs across the plot, and up it."""
    projection, notation = session.projection, session.notation
    names = [*(notation.features(session.data)[axis] for axis in projection.axes), ""]
    if isinstance(projection, AlongWeights):
        return "distance from the boundary" if projection.length else "score", names[-2]
    return names[0], names[1]


def _projection_note(projection: Slice, ringed: bool) -> str:
    if isinstance(projection, AlongWeights):
        return "Seen edge-on, the boundary is exact"
    return "" if projection.whole else "A slice" + ": only the rings say what is wrong" * ringed


def main_picture(session: Session, extra: Sequence[Mark] = (), inspecting: bool = True) -> Picture:
    """All the marks on the main plot. `inspecting` lights up the point of the last step."""
    return Picture(session.view.camera, [*_marks(session, inspecting), *extra], axis_titles(session))


def _marks(session: Session, inspecting: bool) -> Iterator[Mark]:
    frame, projection = session.cursor.shown_frame, session.projection
    data, shape = frame.data, shape_of(session, frame.classifier)
    assert shape
    notation = session.notation
    # A proof is about all lines, so the run's own trimmings step aside for it.
    proving = session.shows("proof") and session.shows("verdict") and analyses.proof(session) is not None
    cloud, dense = _cloud(session, proving), len(data) > MOST_MARKERS
    yield Tint(shape)
    yield Grid()
    if dense:  # it would bury the lines
        yield cloud
    if side := open_side_view(session):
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
    yield SideNames(
        shape, class_names(data, notation), why_no_boundary(frame.classifier, notation) if len(data) else ""
    )
    yield axis_names(*axis_titles(session), _projection_note(projection, cloud.wrong is not None))


def _cloud(session: Session, proving: bool) -> Cloud:
    frame = session.cursor.shown_frame
    data, classifier = frame.data, frame.classifier
    # Rings would bury a large set before its first step, and would tell the class the answer to a check.
    unringed = session.cursor.parts < 3 or (
        len(data) > 30 and not frame.step and not classifier.weights.any()
    )
    wrong, held = None if unringed or proving else frame.wrong, frame.held_rows
    return Cloud(session.projection.points, data.y, wrong, held, data.letters, classifier.emphasis(data))


def _boundaries(session: Session, shape: Shape, ghost: bool) -> Iterator[Mark]:
    frame, last = session.cursor.shown_frame, session.cursor.shown_frame.last_step
    settled = last and not last.updated and (frame.outcome == "converged" or last.data is not frame.data)
    if ghost and frame.previous and not settled:
        yield from boundary(session, frame.previous, Pen("ink", 1.5, (4, 3), 0.35))
    for number, unit in enumerate([] if frame.classifier.units is None else frame.classifier.units, 1):
        if (line := session.projection.line(unit)) is not None:
            yield Boundary(
                Straight(line), Pen("weight", 1.3, (5, 3), 0.8, hidden_symbol(session.notation, number))
            )
    yield Boundary(shape)
    if session.cursor.pinned:
        yield from pins(session)


def _arrow(session: Session, shape: Straight) -> WeightArrow:
    projection, step = session.projection, session.frame.last_step
    name = session.notation.normal_name(session.data.dimension)
    name = name if projection.whole or not projection.editable else f"part of {name}"
    if not (step and step.updated and session.cursor.parts == ALL_PARTS):
        return WeightArrow(shape.line, name)
    change = LinearText(session.frame, session.notation).change_name(step)
    return WeightArrow(
        shape.line, name, projection.boundary(step.before), change, 0 if step.batch else step.y
    )


def _inspected(session: Session) -> Iterator[Mark]:
    step, radius = session.frame.last_step, 1.6 * marker_radius(len(session.data)) + 8
    if step and (step.data is session.data or session.cursor.parts < ALL_PARTS or _still_there(session)):
        yield Rings(session.projection.flat(step.data.X[[step.row]]), None, radius, "halo", 0.5)
    if session.selection.hovered is not None:
        yield Rings(session.projection.flat(session.data.X[[session.selection.hovered]]), "weight", radius)


def _still_there(session: Session) -> bool:
    """Whether the point of the last step has survived the edit that followed it."""
    step, data = session.frame.last_step, session.data
    assert step
    return bool((data.X[data.ids == step.data.ids[step.row]] == step.data.X[step.row]).all(axis=1).any())


def _probe(session: Session) -> Iterator[Mark]:
    if (probe := session.view.probe) is not None:
        x = np.array(probe)
        found = probed(session.cursor.shown_frame, session.notation, x)
        label, hidden = found.label, "probe" in session.answers.concealed
        answer = f"score {found.score}, " + (f"so {session.notation.label(label)}" if label else "a tie")
        text = f"{session.notation.up_to(4).point(probe)}: {'?' if hidden else answer}"
        role = "ink" if hidden else class_role(label)
        yield Rings(session.projection.flat(x[None]), role, 8, "paper", dash=(1.5, 0.8), labels=[text])
        yield Rings(session.projection.flat(x[None]), None, 2.5, role)
