"""Three features in 3-D, real or lifted, where the boundary is a plane."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from perceptron_gui.core.analysis.separability.proof import Proof
from perceptron_gui.core.data.lifts import lifted
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.teaching.truth_tables import is_truth_table
from perceptron_gui.core.text.proof_text import ProofText
from perceptron_gui.session import analyses
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.cloud import Cloud
from perceptron_gui.ui.plots.picture import Picture
from perceptron_gui.ui.plots.plotter import Pen
from perceptron_gui.ui.plots.pointer import Pointer
from perceptron_gui.ui.plots.space import CAMERA, USUAL_TURN, Cube, Space, Turn
from perceptron_gui.ui.side_views.side_view import Exhibit, SideView, noted
from perceptron_gui.ui.theme import class_role

MOST_POINTS = 600


class Turnable(SideView):
    """A side view in three dimensions, which a drag turns."""

    usual_turn = USUAL_TURN

    def turn(self, session: Session) -> Turn:
        """The angles that it is seen from."""
        return session.view.turn or self.usual_turn

    def turn_by(self, session: Session, around: float, above: float) -> None:
        """Turn the view by some degrees."""
        self._turn_to(session, self.turn(session)[0] + around, self.turn(session)[1] + above)

    def _turn_to(self, session: Session, around: float, above: float) -> None:
        session.editor.look(session.view.but(turn=((around + 180) % 360 - 180, max(-89.0, min(89.0, above)))))

    def begin_drag(self, session: Session, press: Pointer) -> Callable[[Pointer], None]:
        """A drag turns the view, by half a degree for each pixel."""
        around, above = self.turn(session)

        def drag(pointer: Pointer) -> None:
            across, down = (0.5 * (pointer.pixel - press.pixel)).tolist()
            self._turn_to(session, around - across, above + down)

        return drag


def sample(session: Session, most: int = MOST_POINTS) -> Cloud:
    """The points in all their features, lifted ones too; or evenly spaced ones among many."""
    frame = session.cursor.shown_frame
    data, rows = frame.data, np.arange(0, len(frame.data), -(-len(frame.data) // most))
    points = np.column_stack(lifted(list(data.X[rows].T), frame.scope.lift))
    wrong = (
        frame.wrong[rows]
        if (frame.step or frame.classifier.weights.any()) and session.cursor.parts >= 3
        else None
    )
    return Cloud(points, data.y[rows], wrong, names=data.letters, glyphs=session.notation.glyphs)


def _titles(session: Session) -> list[str]:
    return session.notation.lifted(session.notation.features(session.data), session.frame.scope.lift)


class View3D(Turnable):
    """The side view for three features, or two and a lift that adds one."""

    title = "3-D"

    def applies(self, session: Session) -> bool:
        """To points with three features in all."""
        return len(session.data) > 0 and session.data.dimension <= 3 and len(_titles(session)) == 3

    def entrance(self, session: Session) -> object:
        """Lifted points rise from the plane."""
        return session.frame.scope.lift

    def turn(self, session: Session) -> Turn:
        """Until the user turns it, the view looks along the plane that the run ends on, or one that works."""
        verdict = None if session.view.turn else analyses.verdict(session)

        def reveal() -> Job[Turn]:
            assert verdict
            assert verdict.weights
            points, largest = sample(session).places, max(map(abs, verdict.weights)) or 1
            weights = np.array([float(w / largest) for w in verdict.weights])
            yield from run.grow_briefly(10_000, 2_000)
            if run.ended and run.outcome == "converged" and run.last.classifier.exact:
                weights = run.last.weights
            return Cube(points).revealing_turn(points, weights)

        run = session.cursor.run
        found = (
            session.cache.derive("turn", (verdict, run), reveal, cheap=True)
            if verdict and verdict.weights
            else None
        )
        return found or super().turn(session)

    def show(self, session: Session) -> Exhibit:
        """The points and a linear model's plane; or, in its place, the proof that no plane works."""
        frame, cloud, titles = session.cursor.shown_frame, sample(session), _titles(session)
        proof = analyses.proof(session) if session.shows_proof else None
        corners = frame.data.dimension == 3 and is_truth_table(frame.data)
        lines = [
            *_edges(cloud.places if corners else cloud.places[:0]),
            *(_hulls(session, proof) if proof else ()),
        ]
        space = Space(
            Cube(cloud.places),
            replace(cloud, wrong=None) if proof else cloud,
            self.turn(session),
            titles,
            frame.weights if frame.classifier.exact else None,
            lines,
            [(np.array(proof.meeting, dtype=np.float64), "")] if proof else [],
            stalks=not corners,
        )
        if proof:
            note = " ".join(sentence for sentence, _ in ProofText(proof, session.notation).sentences)
        else:
            note = (
                f"Each point rises by {titles[2]}. Up here the boundary is flat." if frame.scope.lift else ""
            )
        sampled = f" {len(cloud.labels):,} of the points are drawn." * (len(cloud.labels) < len(frame.data))
        return noted(Picture(CAMERA, [space]), f"{note}{sampled}", "Drag to turn.")


def _edges(corners: Floats) -> Iterator[tuple[Floats, Pen]]:
    """Those of the cube that a truth table of three inputs makes."""
    if pairs := [pair for pair in itertools.combinations(corners, 2) if np.abs(pair[0] - pair[1]).sum() == 1]:
        yield np.array(pairs), Pen("muted", 1.2, alpha=0.6)


def _hulls(session: Session, proof: Proof) -> Iterator[tuple[Floats, Pen]]:
    """The segments between the points to blame, for each class."""
    frame = session.frame
    for label, rows in proof.rows.items():
        points = np.column_stack(lifted(list(frame.training_data.X[rows].T), frame.scope.lift))
        points = np.vstack([points, np.zeros((int(proof.origin == label), 3))])
        if pairs := list(itertools.combinations(points, 2)):
            yield np.array(pairs), Pen(class_role(label), 3)
