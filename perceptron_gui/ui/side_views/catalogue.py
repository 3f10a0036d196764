"""The tables of side views: the pictures, and the answers of the Why tab."""

from perceptron_gui.session.session import Session
from perceptron_gui.ui.side_views.hidden_space import HiddenSpace
from perceptron_gui.ui.side_views.many_runs import ManyRuns
from perceptron_gui.ui.side_views.neuron import Neuron
from perceptron_gui.ui.side_views.side_view import SideView
from perceptron_gui.ui.side_views.truth_tables import TruthTableEditor, TruthTableGallery
from perceptron_gui.ui.side_views.view_3d import View3D
from perceptron_gui.ui.side_views.weight_bars import WeightBars
from perceptron_gui.ui.side_views.weight_space import WeightSpace
from perceptron_gui.ui.side_views.why.bias import BiasIsAWeight
from perceptron_gui.ui.side_views.why.convergence import ItMustStop
from perceptron_gui.ui.side_views.why.loss import WalksDownhill
from perceptron_gui.ui.side_views.why.mistakes import SumOfMistakes
from perceptron_gui.ui.side_views.why.rate import DoesRateMatter
from perceptron_gui.ui.side_views.why.update import UpdateHelps

SIDE_VIEWS: dict[str, SideView] = {
    "neuron": Neuron(),
    "bars": WeightBars(),
    "weights": WeightSpace(),
    "3d": View3D(),
    "hidden": HiddenSpace(),
    "many": ManyRuns(),
    "table": TruthTableEditor(),
    "truth": TruthTableGallery(),
}
WHY_VIEWS: dict[str, SideView] = {
    "update": UpdateHelps(),
    "bias": BiasIsAWeight(),
    "convergence": ItMustStop(),
    "rate": DoesRateMatter(),
    "loss": WalksDownhill(),
    "mistakes": SumOfMistakes(),
}


def applicable(session: Session) -> dict[str, SideView]:
    """The side views that have something to show. The neuron always has."""
    return {name: side for name, side in SIDE_VIEWS.items() if side.applies(session)}


def side_view_name(session: Session) -> str:
    """That of the chosen side view; or, while that does not apply, of the neuron."""
    return session.view.side if SIDE_VIEWS[session.view.side].applies(session) else "neuron"


def open_side_view(session: Session) -> SideView | None:
    """The side view on show: a picture, or an answer of the Why tab. None if there is neither."""
    if session.view.tab == "proof":
        waiting = "why" in session.answers.concealed or not len(session.data)
        return None if waiting else WHY_VIEWS.get(session.view.why)
    return SIDE_VIEWS[side_view_name(session)] if session.view.tab == "views" else None
