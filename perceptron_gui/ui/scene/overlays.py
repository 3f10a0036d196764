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
from perceptron_gui.ui.plots.boundary import Boundary, Curved, Shape, Straight
from perceptron_gui.ui.plots.legend import Note
from perceptron_gui.ui.plots.picture import Area, Drawn, Mark, Polyline, Rings
from perceptron_gui.ui.plots.plotter import DASHES, Pen, Plotter, Same, Style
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
    some = projection.data.X[:: 1 + len(projection.data) // 200]
    shade_to = 0 if classifier.exact else float(np.abs(classifier.scores(some)).max(initial=0))
    return Curved(
        lambda places: classifier.scores(projection.full(places)), (classifier, projection), cost, shade_to
    )


def boundary(
    session: Session, classifier: Classifier, pen: Pen, label: str = "", meaning: str = ""
) -> Iterator[Mark]:
    """The mark for a classifier's boundary, if the projection can show it."""
    if shape := shape_of(session, classifier):
        yield Boundary(shape, pen, label, meaning)


def _trained(session: Session, rows: Sequence[int]) -> Floats:
    return session.projection.flat(session.frame.training_data.X[list(rows)])


def _proof(session: Session) -> Iterator[Mark]:
    if not (proof := analyses.proof(session)):
        return
    flat = session.projection.whole and not session.frame.settings.active("lift")
    for label, rows in ((1, proof.positive), (-1, proof.negative)):
        places, role = _trained(session, rows), class_role(label)
        yield Rings(places, None, 19, fill=role, fill_alpha=0.22)
        corners = hull(np.vstack([places, np.zeros((int(proof.origin == label), 2))]))
        if flat and len(corners) > 1:
            yield Polyline(corners, Pen(role, 3)) if len(corners) == 2 else Area(corners, role, outline=3)
    if flat:
        place = session.projection.flat(np.array([proof.meeting], dtype=np.float64))
        both = session.notation.fill("{plus} and {minus} at once")
        where = "" if session.presenting else f"{ON_SCREEN.vector(proof.meeting)}: "  # large type has no room
        yield Rings(place, "ink", 6, fill="paper", labels=[where + both])


def _hulls(session: Session) -> Iterator[Mark]:
    data, projection = session.frame.training_data, session.projection

    def hulls() -> dict[int, Floats]:
        return {y: hull(projection.flat(data.X.compress(data.y == y, axis=0))) for y in (-1, 1)}

    def draw(plot: Plotter) -> None:
        for label, corners in plot.remember("hulls", (Same(projection), Same(data)), hulls).items():
            Area(corners, class_role(label)).draw(plot)

    yield Drawn(draw)


def _fixes(session: Session) -> Iterator[Mark]:
    if session.shows("verdict") and session.frame.model.linear and (fixes := analyses.fixes(session)):
        labels = ["flip or remove" if row in fixes.flips else "remove" for row in fixes.removals]
        yield Rings(_trained(session, fixes.removals), "good", 17, dash=(2, 1.5), labels=labels)


def _breaking(label: int) -> Callable[[Session], Iterator[Mark]]:
    def marks(session: Session) -> Iterator[Mark]:
        verdict = analyses.verdict(session)

        def draw(plot: Plotter) -> None:
            assert verdict
            for corners in plot.remember(
                ("break", label), Same(verdict), lambda: breaking_region(verdict, label, plot.view.box)
            ):
                Area(corners, class_role(label), 0.25, 1).draw(plot)
                text = f"a {session.notation.label(label)} here breaks it"
                style = Style(class_role(label), 12, bold=True, backing="paper")
                plot.label(plot.view.pixels(corners.mean(axis=0)), text, style, 0)

        if verdict and session.projection.whole and session.view.axes == (0, 1):
            yield Drawn(draw)

    return marks


def _widest(session: Session) -> Iterator[Mark]:
    if "verdict" not in session.answers.concealed and (widest := analyses.widest(session)):
        edge, middle = (Pen("good", 1, DASHES[4]), ""), (Pen("good", 2, DASHES[3]), "widest")
        for line, look in zip(widest.lines, (edge, middle, edge), strict=True):
            yield from boundary(session, LinearClassifier(line, session.frame.scope.lift), *look)
        yield Rings(_trained(session, widest.support[:200]), None, 19, fill="good", fill_alpha=0.25)


def _loop(session: Session) -> Iterator[Mark]:
    frame = session.frame
    if frame.cycle:
        count, first = frame.cycle.updates, frame.in_cycle(0)
        shown = min(count, 8 if frame.scope.lift else 40)
        # The last update of the loop leads back to its first weights.
        classifiers = [
            *(frame.in_cycle(number) for number in range(1, shown)),
            *[first] * (shown == count > 0),
        ]
        pen, lineless = Pen("weight", 2, alpha=0.75), []
        for number, classifier in enumerate(classifiers, frame.updates_before_cycle + 1):
            label = f"update {number}"
            yield from boundary(
                session,
                classifier,
                pen,
                label * (count <= 6 and not frame.scope.lift),
                "the lines of the loop",
            )
            lineless += [] if classifier.weights[1:].any() else [str(number)]
        if lineless and count <= 8:
            yield Note(f"update {' or '.join(lineless)} leaves no line")
        if shown < count:
            yield Note(f"only {len(classifiers)} of its {count:,} are drawn")


def _pen(series: int) -> Pen:
    return Pen(series, 2, DASHES[series])


def _pocket(session: Session) -> Iterator[Mark]:
    if best := analyses.pocket(session):
        yield from boundary(session, best.classifier, _pen(POCKET), f"pocket {show_share(best.accuracy)}")


def _averaged(session: Session) -> Iterator[Mark]:
    if mean := analyses.averaged(session):
        yield from boundary(session, mean.total, _pen(AVERAGED), f"averaged {show_share(mean.accuracy)}")


def _best(session: Session) -> Iterator[Mark]:
    if len(session.data) and (best := analyses.best_possible_line(session)):
        share = show_share(best.right / session.frame.trained_count)
        label = f"best {boundary_noun(session.frame.scope, session.notation)} {share}"
        yield from boundary(session, LinearClassifier(as_vector(best.line)), _pen(BEST), label)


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
        yield from boundary(
            session, frames[first].classifier, Pen(role, 2, dash) if first else Pen(alpha=0), label
        )


@dataclass(frozen=True)
class Overlay:
    """Something optional on the canvas. Its title and tip are templates for `Notation.fill`."""

    title: str
    tip: str
    marks: Callable[[Session], Iterator[Mark]]


OVERLAYS = {
    "hulls": Overlay(
        "Convex hulls",
        "Some straight line parts the classes on the plot exactly when their hulls do not touch",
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


def shown_overlays(session: Session) -> list[str]:
    """Those that the view asks for. A run that ends in a loop brings its lines, and the proof."""
    names = set(filter(session.shows, OVERLAYS)) if len(session.data) else set()
    if session.cursor.ends_in_loop:
        names |= {"loop"} if session.projection.whole else set()
    names = names | {"proof"} if session.shows_proof else names - {"proof"}
    if not (session.frame.model.linear or "widest" in session.view.shown):
        names -= {"widest"}
    return [name for name in OVERLAYS if name in names]
