"""The main picture of a session. The window, the presenter and the exports all draw this."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.document.projection import AlongWeights
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.formatting import EVERY_DIGIT, Precision, bracket, equals, show
from perceptron_gui.core.text.claims import why_no_boundary
from perceptron_gui.core.text.equations import boundary_equation
from perceptron_gui.core.text.linear_text import LinearText
from perceptron_gui.core.text.network_text import hidden_symbol
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.text.steps import probed
from perceptron_gui.core.text.why.rate import rate_remark
from perceptron_gui.session import analyses
from perceptron_gui.session.cursor import ALL_PARTS
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.arrow import Update, WeightArrow
from perceptron_gui.ui.plots.axes import Axes, Axis
from perceptron_gui.ui.plots.boundary import Boundary, Equation, Shape, SideNames, Straight, Tint
from perceptron_gui.ui.plots.cloud import MOST_MARKERS, MOST_RINGED, Cloud, marker_radius
from perceptron_gui.ui.plots.grid import Grid
from perceptron_gui.ui.plots.legend import LEGEND_ROOM, Legend, Note
from perceptron_gui.ui.plots.picture import Mark, Picture, Rings
from perceptron_gui.ui.plots.plotter import Pen
from perceptron_gui.ui.plots.viewport import Margins
from perceptron_gui.ui.scene.overlays import OVERLAYS, boundary, pins, shape_of, shown_overlays
from perceptron_gui.ui.side_views.catalogue import open_side_view
from perceptron_gui.ui.theme import class_role

_BRIEF = Precision(whole=4, rounded=3, entries=4)
BARE_MARGINS: Margins = (30, 8, 8, LEGEND_ROOM)
_MOST_AVOIDED = 150
_OMITTED: dict[str, tuple[type, ...]] = {
    "tint": (Tint,),
    "line": (Equation, SideNames),
    "arrow": (WeightArrow,),
    "labels": (Equation, SideNames, Note),
}


def class_names(data: Dataset, notation: Notation) -> tuple[str, str]:
    """What each side of the boundary predicts: its label, and the class's name if it has one."""
    texts = [(notation.label(label), notation.class_name(data, label)) for label in (-1, 1)]
    minus, plus = (
        label if name == label else f"{label}: {'class ' * name.isdigit()}{name[:20]}"
        for label, name in texts
    )
    return minus, plus


def plot_axes(session: Session) -> Axes:
    """What runs across the plot, and up it. A named feature keeps its symbol, which the equation uses."""
    projection, notation, data = session.projection, session.notation, session.data
    names, symbols = notation.features(data), notation.plain_features(data.dimension)
    titles = [names[j] if names[j] == symbols[j] else f"{symbols[j]}: {names[j]}" for j in projection.axes]
    if isinstance(projection, AlongWeights):
        return Axes(Axis("distance from the boundary" if projection.length else "score"), Axis(titles[-1]))
    return Axes(Axis(titles[0]), Axis(titles[1]) if titles[1:] else Axis(ticks=()))


def main_picture(
    session: Session, extra: Sequence[Mark] = (), inspecting: bool = True, margins: Margins = BARE_MARGINS
) -> Picture:
    """All the marks on the main plot. `inspecting` lights up the point of the last step."""
    omitted = tuple(kind for name in session.view.omitted for kind in _OMITTED.get(name, ()))
    own = _marks(session, inspecting and "rings" not in session.view.omitted)
    marks = [*(mark for mark in own if not isinstance(mark, omitted)), *extra]
    marks += [Legend()] * ("labels" not in session.view.omitted)
    return Picture(session.view.camera, marks, plot_axes(session), session.view.stretch, margins)


def tersely(marks: Sequence[Mark]) -> list[Mark]:
    """The same marks, without the two labels that spell the weights out."""
    kept = (mark for mark in marks if not isinstance(mark, Equation))
    return [replace(mark, text="") if isinstance(mark, WeightArrow) else mark for mark in kept]


def _marks(session: Session, inspecting: bool) -> Iterator[Mark]:
    frame, projection, notation = session.cursor.shown_frame, session.projection, session.notation
    data, shape, overlays = frame.data, shape_of(session, frame.classifier), shown_overlays(session)
    assert shape
    # A proof and a loop are about many lines, so the trimmings of the one step make way for them.
    stepping = not (_proving(session) or session.cursor.ends_in_loop)
    cloud, dense = _cloud(session, stepping), len(data) > MOST_MARKERS

    yield Tint(shape)
    yield Grid(upright_only=data.dimension == 1 and projection.editable)
    if dense:  # it would bury the lines
        yield cloud
    if side := open_side_view(session):
        yield from side.on_canvas(session)
    if inspecting:
        yield from _inspected(session, stepping)
    if "line" not in session.view.omitted:
        yield from _boundaries(session, shape, stepping)
    for name in overlays:
        yield from OVERLAYS[name].marks(session)
    if isinstance(shape, Straight) and frame.classifier.line and stepping and len(data):
        yield _arrow(session, shape)
        yield from () if "arrow" in session.view.omitted else _bias_change(session)
    if not dense:
        yield cloud
    yield from _probe(session)
    yield SideNames(
        shape, class_names(data, notation), why_no_boundary(frame.classifier, notation) if len(data) else ""
    )
    yield from map(Note, _caveats(session, cloud.wrong is not None))


def _proving(session: Session) -> bool:
    """Whether a proof is on the plot. Its words name the points, so they keep their letters."""
    return len(session.data) > 0 and session.shows_proof and analyses.proof(session) is not None


def _caveats(session: Session, ringed: bool) -> Iterator[str]:
    projection, notation = session.projection, session.notation
    if notation.names_classes(session.data) and not session.cursor.shown_frame.classifier.weights.any():
        yield from reversed(class_names(session.data, notation))  # there are no sides yet to carry the names
    if isinstance(projection, AlongWeights):
        yield "Seen edge-on, the boundary is exact"
    elif not projection.whole and len(session.data):
        yield "Only two features are drawn" + ": trust the rings, not the sides" * ringed
    if session.view.stretch and session.data.dimension > 1:
        yield (
            "Unequal axes: angles are not true, so no arrow is drawn"
            if session.frame.classifier.line
            else "Unequal axes"
        )


def _cloud(session: Session, stepping: bool) -> Cloud:
    frame = session.cursor.shown_frame
    data, classifier = frame.data, frame.classifier
    # Rings would bury a large set before its first step, and would tell the class the answer to a check.
    unringed = session.cursor.parts < 3 or (
        len(data) > MOST_RINGED and not frame.step and not classifier.weights.any()
    )
    omitted = session.view.omitted
    wrong = frame.wrong if (stepping or frame.step) and not unringed and "rings" not in omitted else None
    return Cloud(
        session.projection.points,
        data.y,
        wrong,
        frame.held_rows,
        () if "labels" in omitted and not _proving(session) else data.letters,
        classifier.emphasis(data),
        glyphs=session.notation.glyphs,
    )


def _boundaries(session: Session, shape: Shape, stepping: bool) -> Iterator[Mark]:
    frame, notation = session.cursor.shown_frame, session.notation
    if stepping and frame.last_step and frame.last_step.updated:
        yield from boundary(
            session, frame.last_step.before, Pen("ink", 1.5, (4, 3), 0.4), meaning="the line before"
        )
    for number, unit in enumerate([] if frame.classifier.units is None else frame.classifier.units, 1):
        if (line := session.projection.line(unit)) is not None:
            yield Boundary(Straight(line), Pen("weight", 1.3, (5, 3), 0.8), hidden_symbol(notation, number))
    yield Boundary(shape)
    if frame.classifier.exact and session.projection.editable:
        write = partial(boundary_equation, frame.classifier, frame.data.dimension)
        yield Equation(shape, write(notation.at(_BRIEF)), lambda: write(notation.at(EVERY_DIGIT)))
    if session.cursor.pinned:
        yield from pins(session)


def _arrow(session: Session, shape: Straight) -> WeightArrow:
    projection, notation, frame = session.projection, session.notation, session.cursor.shown_frame
    assert frame.classifier.line
    axes = sorted(projection.axes) if projection.editable else range(frame.data.dimension)
    weights, names = (
        [frame.classifier.line[j + 1] for j in axes],
        notation.weight_names(frame.data.dimension + 1),
    )
    whole = len(axes) == frame.data.dimension
    name = notation.normal_name(len(axes)) if whole else bracket([names[j + 1] for j in axes])

    def text(precision: Precision) -> str:
        return f"{name} {equals(precision.vector(weights) if weights[1:] else precision.number(weights[0]))}"

    ahead = analyses.weights_ahead(session)
    return WeightArrow(
        shape.line,
        "" if "labels" in session.view.omitted else text(_BRIEF) if projection.editable else name,
        partial(text, EVERY_DIGIT),
        np.empty((0, 2)) if ahead is None else projection.arrows(ahead),
        projection.points[: len(frame.data) * (len(frame.data) <= _MOST_AVOIDED)],
        _update(session),
        _at_old_rate(session, shape),
        from_origin=projection.editable,
    )


def _at_old_rate(session: Session, shape: Straight) -> tuple[Floats, str] | None:
    """Just after a change of rate that only scales the weights: the arrow as it was."""
    old, frame = analyses.rate_just_left(session), session.frame
    if old and rate_remark(frame, session.notation) and 1e-3 < old / frame.eta < 1e3:
        return shape.line[1:] * old / frame.eta, f"with {session.notation.book.rate} = {show(old)}"
    return None


def _update(session: Session) -> Update | None:
    projection, step = session.projection, session.frame.last_step
    if not (step and step.updated and session.cursor.parts == ALL_PARTS and projection.editable):
        return None
    before = projection.arrows(step.before.weights[None])[0]
    labelled = "labels" not in session.view.omitted
    name = LinearText(session.frame, session.notation).change_name(step) * labelled
    if step.batch or not labelled:
        return Update(before, name)
    return Update(before, name, step.y, projection.flat(step.x[None])[0], session.notation.book.inputs)


def _bias_change(session: Session) -> Iterator[Mark]:
    """The arrows leave out the bias, which moves the line too."""
    step, notation = session.frame.last_step, session.notation.at(_BRIEF)
    if step and _update(session) and session.frame.settings.bias and len(session.data) <= MOST_RINGED:
        old, new = (
            notation.precision.number(notation.bias_value(each.output_weights[0]))
            for each in (step.before, step.after)
        )
        yield Note(notation.fill("{bias}: {old} → {new}", old=old, new=new))
        if not (step.batch or step.x.any()):
            yield Note(notation.fill("{x} is 0, so only the {bias_word} changes"))


def _inspected(session: Session, stepping: bool) -> Iterator[Mark]:
    step, radius = session.frame.last_step, 1.6 * marker_radius(len(session.data)) + 8
    if (
        stepping
        and step
        and (step.data is session.data or session.cursor.parts < ALL_PARTS or _still_there(session))
    ):
        yield Rings(session.projection.flat(step.x[None]), None, radius, "halo", 0.55, meaning="this step")
    if session.selection.hovered is not None:
        yield Rings(session.projection.flat(session.data.X[[session.selection.hovered]]), "weight", radius)


def _still_there(session: Session) -> bool:
    """Whether the point of the last step has survived the edit that followed it."""
    step, data = session.frame.last_step, session.data
    assert step
    return bool((data.X[data.ids == step.data.ids[step.row]] == step.x).all(axis=1).any())


def _probe(session: Session) -> Iterator[Mark]:
    if (probe := session.view.probe) is not None:
        x = np.array(probe)
        found = probed(session.cursor.shown_frame, session.notation, x)
        label, hidden = found.label, not session.shows_probe_class
        answer = f"score {found.score}, " + (f"so {session.notation.label(label)}" if label else "a tie")
        text = f"{session.notation.up_to(4).point(probe)}: {'?' if hidden else answer}"
        role = "ink" if hidden else class_role(label)
        yield Rings(session.projection.flat(x[None]), role, 8, "paper", dash=(1.5, 0.8), labels=[text])
        yield Rings(session.projection.flat(x[None]), None, 2.5, role)
