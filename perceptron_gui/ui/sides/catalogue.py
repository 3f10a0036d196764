"""The table of side views."""

from perceptron_gui.session.session import Session
from perceptron_gui.ui.sides.bars import WeightBars
from perceptron_gui.ui.sides.hidden import HiddenSpace
from perceptron_gui.ui.sides.many import ManyRuns
from perceptron_gui.ui.sides.neuron import Neuron
from perceptron_gui.ui.sides.side import Side
from perceptron_gui.ui.sides.solid import Solid
from perceptron_gui.ui.sides.truth import TruthTables
from perceptron_gui.ui.sides.weight_space import WeightSpace

SIDES: dict[str, Side] = {
    "neuron": Neuron(),
    "bars": WeightBars(),
    "weights": WeightSpace(),
    "3d": Solid(),
    "hidden": HiddenSpace(),
    "many": ManyRuns(),
    "truth": TruthTables(),
}


def open_side(session: Session) -> Side | None:
    return SIDES[session.view.side] if session.view.tab == "views" else None
