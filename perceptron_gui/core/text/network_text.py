"""The formulas and arithmetic of the two-layer network."""

from collections.abc import Iterator, Sequence

from perceptron_gui.core.models.classifier import Classifier
from perceptron_gui.core.models.network import Network
from perceptron_gui.core.numbers.formatting import AS_DATA, Written, bracket, equals, subscript
from perceptron_gui.core.text.model_text import ModelText, Part
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.training.step import Step


class NetworkText(ModelText):
    """The network's texts. The hidden units' outputs are h, and the output unit's weights on them are v."""

    step_cost = "O(hidden units × features)"

    def _with_units(self, template: str, **values: object) -> str:
        return self.fill(template, h=hidden_symbol(self.notation), v=self.notation.spare("v", "u"), **values)

    @property
    def score_formula(self) -> str:
        """The output unit's sum."""
        total = self.notation.with_bias([self._with_units("{v}·{h}")], self.fill("{bias}"))
        return self._with_units("{total}, with {h} = σ(each hidden unit's score)", total=total)

    @property
    def update_condition(self) -> str:
        """A smooth loss can always be made smaller."""
        return "on every step"

    @property
    def update_clauses(self) -> list[str]:
        """Gradient descent."""
        return [self.fill("each weight moves by {rate} down the slope of the loss")]

    def definitions(self) -> Iterator[str]:
        """The loss, the scaling and the start of every unit."""
        network, full = self.frame.classifier, self.notation.at(AS_DATA)
        assert isinstance(network, Network)
        yield self.fill("σ({s}) = 1 / (1 + exp(−{s})). The loss is −log σ({sign}·{s}).")
        if network.scaling:
            centre, spread = full.point(network.scaling.centre), full.point(network.scaling.spread)
            yield f"The hidden units learn from each feature less {centre}, divided by {spread}."
        place = self.fill("{bias_word} first" if full.bias_first else "{bias_word} last")
        yield f"The output unit starts at {full.weights(network.output_weights)}, {place}."
        for number, unit in enumerate(network.inner.tolist(), 1):
            yield f"Hidden unit {number} starts at {full.weights(unit)}."
        yield "The table gives the output unit's weights, then each hidden unit's on the unscaled features."

    @property
    def readout_heading(self) -> str:
        """The names of the output unit's weights."""
        names = self.notation.weight_names(self.settings.hidden + 1, self._with_units("{v}"))
        return f"Output weights  {bracket(self.notation.in_order(names), 4)}"

    def all_weights(self, classifier: Classifier) -> Written:
        """The output unit's weights, and then each hidden unit's."""
        assert classifier.units is not None
        units = [classifier.output_weights, *classifier.units.tolist()]
        return self.notation.precision.vector([w for unit in units for w in self.notation.arranged(unit)])

    def input_names(self, classifier: Classifier) -> list[Sequence[str]]:
        """The features, and the hidden units."""
        hidden = [hidden_symbol(self.notation, j + 1) for j in range(self.settings.hidden)]
        return [self.notation.features(self.frame.data), hidden]

    def score_part(self, step: Step) -> Part:
        """The hidden units' outputs, and then the sum."""
        hidden = self.notation.precision.vector(step.before.layers(step.x)[-1].values)
        lines = f"{hidden_symbol(self.notation)} {equals(hidden)}", self.score_line(step.before, step.x)
        return Part("Score", self.score_formula, lines)

    def update_part(self, step: Step) -> Part:
        """The output's error, and the output unit's new weights."""
        line = self.fill(
            "δ = {target} − σ({s}) {error}, passed back to every hidden unit;",
            target=self.target(step.y),
            error=equals(self.number(step.gain)),
        )
        inputs = f"({int(self.settings.bias)}, {{h}})" if self.notation.bias_first else "{h}"
        formula = self._with_units("{v} + {rate}·δ·" + inputs)
        return Part("Update", formula, (line,), f"output weights {equals(self.readout(step.after))}")


def hidden_symbol(notation: Notation, unit: int | None = None) -> str:
    """The name of the hidden units' outputs, or of one of them."""
    letter = notation.spare("h", "z")
    return letter if unit is None else subscript(letter, unit)
