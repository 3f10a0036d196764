"""The learning rules, one file each. Start reading at `perceptron.py`."""

from perceptron_gui.core.rules.adaline import Adaline
from perceptron_gui.core.rules.logistic import Logistic
from perceptron_gui.core.rules.perceptron import Perceptron
from perceptron_gui.core.rules.rule import Rule

RULES: dict[str, type[Rule]] = {"perceptron": Perceptron, "adaline": Adaline, "logistic": Logistic}
