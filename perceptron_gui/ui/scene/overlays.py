"""The optional things on the canvas. Each is a name in `view.shown` and a function that gives its marks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.analysis import comparison
from perceptron_gui.core.analysis.polygons import hull
from perceptron_gui.core.analysis.single_edits import breaking_region
from perceptron_gui.core.models.classifier import Classifier
from perceptron_gui.core.models.linear.classifier import LinearClassifier
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.exact import as_vector
from perceptron_gui.core.numbers.formatting import ON_SCREEN, show_share
from perceptron_gui.core.text.claims import boundary_noun
from perceptron_gui.core.text.settings_text import run_names
from perceptron_gui.session import analyses
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.boundary import Boundary, Curved, Pen, Shape, Straight
from perceptron_gui.ui.plots.ink import DASHES, Ink, Same
from perceptron_gui.ui.plots.picture import Area, Drawn, Mark, Note, Polyline, Rings
from perceptron_gui.ui.theme import class_role

POCKET, AVERAGED, BEST, HELD_OUT = 1, 0, 2, 3  # their colours and dashes


def shape_of(session: Session, classifier: Classifier) -> Shape | None:
    """The exact line if the model has one, else the contour of its score."""
    projection = session.projection
    if (line := projection.boundary(classifier)) is not None:
        return Straight(line)
    if not projection.editable:
        return None
    cost = (1 + int(np.count_nonzero(classifier.weights))) * (1 if classifier.exact else 2)
    return Curved(lambda places: classifier.scores(projection.full(places)), (classifier, projection), cost)


def boundary(session: Session, classifier: Classifier, pen: Pen) -> Iterator[Mark]:
    """The mark for a classifier's boundary, if the projection can show it."""
    if shape := shape_of(session, classifier):
        yield Boundary(shape, pen)


def _trained(session: Session, rows: Sequence[int]) -> Floats:
    return session.projection.flat(session.frame.training_data.X[list(rows)])


def _proof(session: Session) -> Iterator[Mark]:
    if not session.shows("verdict") or not (proof := analyses.proof(session)):
        return
    flat = session.projection.whole and not session.frame.settings.active("lift")
    for label, rows in ((1, proof.positive), (-1, proof.negative)):
        places, role = _trained(session, rows), class_role(label)
        yield Rings(places, None, 19, fill=role, fill_alpha=0.22)
        corners = hull(np.vstack([places, np.zeros((int(proof.origin == label), 2))]))
        if flat and len(corners) > 1:
            yield Polyline(corners, role, 3) if len(corners) == 2 else Area(corners, role, outline=3)
    if flat:
        place = session.projection.flat(np.array([proof.meeting], dtype=np.float64))
        yield Rings(place, "ink", 6, fill="paper", labels=[str(ON_SCREEN.vector(proof.meeting))])


def _hulls(session: Session) -> Iterator[Mark]:
    data, projection = session.frame.training_data, session.projection

    def hulls() -> dict[int, Floats]:
        return {y: hull(projection.flat(data.X.compress(data.y == y, axis=0))) for y in (-1, 1)}

    def draw(ink: Ink) -> None:
        for label, corners in ink.remember("hulls", (Same(projection), Same(data)), hulls).items():
            Area(corners, class_role(label)).draw(ink)

    yield Drawn(draw)


def _fixes(session: Session) -> Iterator[Mark]:
    if session.shows("verdict") and session.frame.model.linear and (fixes := analyses.fixes(session)):
        labels = ["flip or remove" if row in fixes.flips else "remove" for row in fixes.removals]
        yield Rings(_trained(session, fixes.removals), "good", 17, dash=(2, 1.5), labels=labels)


def _breaking(label: int) -> Callable[[Session], Iterator[Mark]]:
    def marks(session: Session) -> Iterator[Mark]:
        verdict = analyses.verdict(session)

        def draw(ink: Ink) -> None:
            assert verdict
            for corners in ink.remember(
                ("break", label), Same(verdict), lambda: breaking_region(verdict, label, ink.box)
            ):
                Area(corners, class_role(label), 0.25, 1).draw(ink)
                text = f"a {session.notation.label(label)} here breaks it"
                ink.label(ink.pixels(corners.mean(axis=0)), text, class_role(label), 0, 12, backing="paper")

        if verdict and session.projection.whole and session.view.axes == (0, 1):
            yield Drawn(draw)

    return marks


def _widest(session: Session) -> Iterator[Mark]:
    if "verdict" not in session.answers.concealed and (widest := analyses.widest(session)):
        edge, middle = Pen("good", 1, DASHES[4]), Pen("good", 2, DASHES[3], label="widest")
        for line, pen in zip(widest.lines, (edge, middle, edge), strict=True):
            yield from boundary(session, LinearClassifier(line, session.frame.scope.lift), pen)
        yield Rings(_trained(session, widest.support[:200]), None, 19, fill="good", fill_alpha=0.25)


def _loop(session: Session) -> Iterator[Mark]:
    frame = session.frame
    if frame.cycle:
        count = frame.cycle.updates
        shown = min(count, 8 if frame.scope.lift else 40)
        classifiers = [frame.in_cycle(number) for number in range(shown)]
        for number, classifier in enumerate(classifiers, 1):
            pen = Pen("muted", 1.5, alpha=0.7, label=f"loop {number}" if count <= 8 else "")
            yield from boundary(session, classifier, pen)
        lineless = [str(k) for k, classifier in enumerate(classifiers, 1) if not classifier.weights[1:].any()]
        if lineless and count <= 8:
            yield Note(f"No line to draw for loop {', '.join(lineless)}", (0.5, 1), line=1)
        if shown < count:
            yield Note(f"The first {shown} of the loop's {count:,} lines", (0.5, 1), line=1)


def _pocket(session: Session) -> Iterator[Mark]:
    if best := analyses.pocket(session):
        pen = Pen(POCKET, 2, DASHES[POCKET], label=f"pocket {show_share(best.accuracy)}")
        yield from boundary(session, best.classifier, pen)


def _averaged(session: Session) -> Iterator[Mark]:
    if mean := analyses.averaged(session):
        pen = Pen(AVERAGED, 2, DASHES[AVERAGED], label=f"averaged {show_share(mean.accuracy)}")
        yield from boundary(session, mean.total, pen)


def _best(session: Session) -> Iterator[Mark]:
    if len(session.data) and (best := analyses.best_possible_line(session)):
        share = show_share(best.right / session.frame.trained_count)
        pen = Pen(
            BEST,
            2,
            DASHES[BEST],
            label=f"best {boundary_noun(session.frame.scope, session.notation)} {share}",
        )
        yield from boundary(session, LinearClassifier(as_vector(best.line)), pen)


def pin_style(index: int) -> tuple[int, tuple[float, ...]]:
    """A colour and a dash. No pin has the same pair as the pocket or the average."""
    return (0, 1, 3, 2, 5, 4)[index], DASHES[(index + 3) % len(DASHES)]


def pins(session: Session) -> Iterator[Mark]:
    """Runs that share a line get one line, with all their names."""
    step = session.scene.step - (session.cursor.shown_frame is not session.frame)
    frames = [run.frame(step) for run in session.cursor.runs]
    names = run_names([frame.settings for frame in frames], session.notation)
    for first, *others in comparison.groups(frames):
        label = " and ".join(dict.fromkeys(names[index] for index in (first, *others)))
        role, dash = pin_style(first - 1)
        pen = Pen(role, 2, dash, label=label) if first else Pen(alpha=0, label=label)
        yield from boundary(session, frames[first].classifier, pen)


@dataclass(frozen=True)
class Overlay:
    """Something optional on the canvas. Its title and tip are templates for `Notation.fill`."""

    title: str
    tip: str
    marks: Callable[[Session], Iterator[Mark]]


OVERLAYS = {
    "hulls": Overlay(
        "Convex hulls",
        "Some straight line parts the classes on the canvas exactly when their hulls do not touch",
        _hulls,
    ),
    "break+": Overlay(
        "Where a {plus} would break it", "Shade where one more {plus} point leaves no line", _breaking(1)
    ),
    "break-": Overlay(
        "Where a {minus} would break it", "Shade where one more {minus} point leaves no line", _breaking(-1)
    ),
    "loop": Overlay("The lines of the loop", "When a run cycles, show the lines that it goes round", _loop),
    "widest": Overlay(
        "The widest line", "The line with the largest margin, and the points that hold it", _widest
    ),
    "pocket": Overlay("Pocket: the best so far", "The first weights with the best accuracy so far", _pocket),
    "averaged": Overlay("Averaged weights", "The mean of the weights after each step so far", _averaged),
    "best": Overlay(
        "The best possible line", "The line that gets the most points right, found exactly", _best
    ),
    "fixes": Overlay(
        "Single changes that would help", "Points whose flip or removal would let a line work", _fixes
    ),
    "proof": Overlay("The points to blame", "Draw the proof that no line works", _proof),
}
