"""How a model's formulas and arithmetic are written. Each model has a subclass; `steps.py` picks it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from perceptron_gui.core.models.classifier import Classifier
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.formatting import MINUS, OMITTED, TIMES, Written, equals
from perceptron_gui.core.rules.ties import predicted
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.step import Step


@dataclass(frozen=True)
class Part:
    """One of the four parts of a step's arithmetic."""

    title: str
    formula: str
    lines: tuple[str, ...]
    result: str = ""
    """A last line that deserves to stand out."""


class ModelText(ABC):
    """The texts of the model that a frame belongs to, in one notation."""

    step_cost = "O(features)"
    """How the work of one step grows."""
    shows_gain = False
    """Whether a step writes out the rule's own formula for the gain."""

    def __init__(self, frame: Frame, notation: Notation) -> None:
        self.frame, self.settings, self.notation = frame, frame.settings, notation
        self.fill, self.number = notation.fill, notation.precision.number

    @property
    @abstractmethod
    def score_formula(self) -> str:
        """The right-hand side of s = …"""

    @property
    def update_condition(self) -> str:
        """When the model updates, such as "on a mistake"."""
        return "on a mistake"

    @property
    @abstractmethod
    def update_clauses(self) -> list[str]:
        """What an update does, in clauses that may each have a line."""

    @abstractmethod
    def definitions(self) -> Iterator[str]:
        """Sentences that give the frame's weights as the start, and define what the formulas leave open."""

    @property
    @abstractmethod
    def readout_heading(self) -> str:
        """The heading above `readout`."""

    @abstractmethod
    def input_names(self, classifier: Classifier) -> list[Sequence[str]]:
        """The names of the values in each of the classifier's layers."""

    @abstractmethod
    def update_part(self, step: Step) -> Part:
        """How the step changed the weights."""

    def readout(self, classifier: Classifier) -> Written:
        """The weights that are kept in plain view."""
        return self.notation.weights(classifier.output_weights)

    def all_weights(self, classifier: Classifier) -> Written:
        """Every number in the classifier."""
        return self.readout(classifier)

    def score_line(self, classifier: Classifier, x: Floats) -> str:
        """The sum that gives a point's score, with its numbers."""
        layer = classifier.layers(x)[-1]
        bias, *weights = layer.weights[0]
        operands, terms = [self.number(self.notation.bias_value(bias))], []
        for j in self.notation.precision.kept(len(weights)):
            if j is None:
                terms.append(OMITTED)
            else:
                weight, value = self.number(weights[j]), self.number(layer.values[j])
                operands += [weight, value]
                terms.append(f"{weight.text}{TIMES}{value.factor}")
        total, result = self.notation.with_bias(terms, operands[0].text), self.number(classifier.score(x))
        return self.fill("{s} = {total} {result}", total=total, result=equals(result, *operands))

    def score_part(self, step: Step) -> Part:
        """How the step's score was worked out."""
        return Part("Score", self.score_formula, (self.score_line(step.before, step.x),))

    @property
    def writes_error(self) -> bool:
        """Whether the textbook's label less output is the rule. It is not for ties or inside a margin."""
        plain = not self.frame.rule.formula and not self.frame.rule.margin
        return plain and self.notation.book.update == "error" and bool(predicted(0, self.frame.tie))

    @property
    def target_symbol(self) -> str:
        """The letter for what the rule aims at. A 0/1 target beside labels of ±1 gets one of its own."""
        own = self.frame.rule.targets == (0, 1) and self.notation.book.signed_labels
        return self.notation.spare("t") if own else self.notation.book.target

    def target(self, label: int) -> str:
        """What the rule aims at for a point with this label."""
        targets = self.frame.rule.targets
        return f"{targets[label > 0]:{'+' if targets[0] < 0 else ''}}".replace("-", MINUS)

    @property
    def has_own_targets(self) -> bool:
        """Whether the rule's formula aims at other numbers than the textbook's labels."""
        return self.shows_gain and self.target(-1) != self.notation.label(-1)
