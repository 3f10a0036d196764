"""The points as a network's last unit sees them."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.core.text.claims import point_noun
from perceptron_gui.core.text.network_text import hidden_symbol
from perceptron_gui.session import edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.boundary import Boundary, Straight, Tint
from perceptron_gui.ui.plots.cloud import Cloud
from perceptron_gui.ui.plots.grid import Grid
from perceptron_gui.ui.plots.picture import Picture, axis_names
from perceptron_gui.ui.side_views.side_view import SideView
from perceptron_gui.ui.widgets.controls import Button, ErrorLabel


class HiddenSpace(SideView):
    """The side view that plots each point at the outputs of a network's two hidden units."""

    title = "Hidden space"

    def show(self, session: Session) -> tuple[Picture, str]:
        """The points in hidden space, with the output unit's line; or what the view needs."""
        frame = session.cursor.shown_frame
        data, units = frame.data, frame.classifier.units
        if units is None or len(units) != 2 or (places := frame.classifier.hidden(data.X)) is None:
            return Picture(), "A network with two hidden units has a hidden space that can be drawn."
        line = Straight(frame.classifier.weights[:3])
        cloud = Cloud(places, data.y, frame.wrong, frame.held_rows, data.letters)
        names = hidden_symbol(session.notation, 1), hidden_symbol(session.notation, 2)
        marks = Tint(line), Grid(), Boundary(line), cloud, axis_names(*names)
        note = "Each point sits at its two hidden outputs. The last unit is a perceptron in this space"
        right = len(data) and not frame.wrong_count
        parted = f", and here its line gets every {point_noun(frame.scope)} right." if right else "."
        return Picture((-0.25, -0.25, 1.25, 1.25), marks, names), note + parted

    def controls(self, session: Session, error: ErrorLabel) -> list[QWidget]:
        """A button that switches to a network with two hidden units."""

        def switch() -> None:
            error.attempt(lambda: edits.change_settings(session, "Change model", model="network", hidden=2))

        return [
            Button("Use two hidden units", "Train a network with two hidden units on these points", switch)
        ]
