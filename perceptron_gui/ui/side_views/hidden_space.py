"""The points as a network's last unit sees them."""

from perceptron_gui.core.text.claims import point_noun
from perceptron_gui.core.text.network_text import hidden_symbol
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.axes import Axes, Axis
from perceptron_gui.ui.plots.boundary import Boundary, Straight, Tint
from perceptron_gui.ui.plots.cloud import Cloud
from perceptron_gui.ui.plots.grid import Grid
from perceptron_gui.ui.plots.picture import Picture
from perceptron_gui.ui.side_views.side_view import Exhibit, SideView, noted


class HiddenSpace(SideView):
    """The side view that plots each point at the outputs of a network's two hidden units."""

    title = "Hidden space"

    def applies(self, session: Session) -> bool:
        """To a network with two hidden units."""
        units = session.frame.classifier.units
        return units is not None and len(units) == 2

    def show(self, session: Session) -> Exhibit:
        """The points in hidden space, with the output unit's line."""
        frame, notation = session.cursor.shown_frame, session.notation
        data, line = frame.data, Straight(frame.classifier.weights[:3])
        places = frame.classifier.hidden(data.X)
        assert places is not None
        cloud = Cloud(places, data.y, frame.wrong, frame.held_rows, data.letters, glyphs=notation.glyphs)
        axes = Axes(Axis(hidden_symbol(notation, 1)), Axis(hidden_symbol(notation, 2)))
        note = "Each point sits at its two hidden outputs. The last unit is a perceptron in this space"
        right = len(data) and not frame.wrong_count
        parted = f", and here its line gets every {point_noun(frame.scope)} right." if right else "."
        marks = Tint(line), Grid(), Boundary(line), cloud
        return noted(Picture((-0.2, -0.2, 1.2, 1.2), marks, axes), note + parted)
