"""The table of side views."""

from perceptron_gui.session.session import Session
from perceptron_gui.ui.side_views.hidden_space import HiddenSpace
from perceptron_gui.ui.side_views.many_runs import ManyRuns
from perceptron_gui.ui.side_views.neuron import Neuron
from perceptron_gui.ui.side_views.side_view import SideView
from perceptron_gui.ui.side_views.truth_tables import TruthTables
from perceptron_gui.ui.side_views.view_3d import View3D
from perceptron_gui.ui.side_views.weight_bars import WeightBars
from perceptron_gui.ui.side_views.weight_space import WeightSpace

SIDE_VIEWS: dict[str, SideView] = {
    "neuron": Neuron(),
    "bars": WeightBars(),
    "weights": WeightSpace(),
    "3d": View3D(),
    "hidden": HiddenSpace(),
    "many": ManyRuns(),
    "truth": TruthTables(),
}


def open_side_view(session: Session) -> SideView | None:
    """The chosen side view, or None unless the Views tab is open."""
    return SIDE_VIEWS[session.view.side] if session.view.tab == "views" else None
