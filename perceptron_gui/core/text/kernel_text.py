"""The formulas and arithmetic of the kernel perceptron."""

from collections.abc import Iterator, Sequence

from perceptron_gui.core.models.classifier import Classifier
from perceptron_gui.core.models.kernel import KernelSum
from perceptron_gui.core.numbers.exact import as_decimal
from perceptron_gui.core.numbers.formatting import MINUS, bracket, equals, in_full
from perceptron_gui.core.text.model_text import ModelText, Part
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.training.step import Step


def count_symbol(notation: Notation) -> str:
    """The letter for how many updates a point has caused."""
    return notation.spare("α", "c")


class KernelText(ModelText):
    """The kernel perceptron's texts. Its score sums over the points, each with a count of mistakes, α."""

    step_cost = "O(past mistakes × features)"

    def _with_count(self, template: str, **values: object) -> str:
        letters = {"count": count_symbol(self.notation), "p": self.notation.spare("p", "q")}
        return self.fill(template, **letters, **values)

    @property
    def score_formula(self) -> str:
        """The sum over the points."""
        return self.notation.with_bias(
            [self._with_count("Σ {count}·{sign}·K({p}, {x})")], self.fill("{bias}")
        )

    @property
    def update_clauses(self) -> list[str]:
        """The point's count and the bias move."""
        sign = MINUS if self.notation.has_threshold else "+"
        clauses = ["that point's {count} ← {count} + {rate}", "and {bias} ← {bias} {way} {rate}·{sign}"]
        return [self._with_count(clause, way=sign) for clause in clauses[: 1 + self.settings.bias]]

    def definitions(self) -> Iterator[str]:
        """The kernel, and the start."""
        kernel = self._with_count(
            "exp(−{gamma}×distance²)"
            if self.settings.kernel == "rbf"
            else "(1 + {p}·{x}) to the power {degree}",
            gamma=in_full(self.settings.gamma),
            degree=self.settings.degree,
        )
        yield self._with_count("The sum is over the points {p}, and K = {kernel}.", kernel=kernel)
        yield self._with_count(
            "The {bias_word} and every {count} start at 0. The weights are {names}.", names=self._names
        )

    @property
    def _names(self) -> str:
        return bracket(
            self.notation.in_order([self.fill("{bias}"), self._with_count("{count}·{sign} of each point")])
        )

    @property
    def readout_heading(self) -> str:
        """What the weights are."""
        return f"Weights  {self._names}"

    def input_names(self, classifier: Classifier) -> list[Sequence[str]]:
        """A kernel value for each past mistake."""
        assert isinstance(classifier, KernelSum)
        names = map(classifier.points.name, classifier.support.tolist())
        return [[self.fill("K({name}, {x})", name=name) for name in names]]

    def update_part(self, step: Step) -> Part:
        """The point's own weight moves, and the bias with it."""
        bias = ", and take it from the threshold" if self.notation.has_threshold else " and the bias"
        line = self._with_count(
            "Add {eta}×{gain} to {count}·{sign} of {name}" + bias * self.settings.bias,
            eta=self.number(as_decimal(step.eta)),
            gain=self.number(step.gain).factor,
            name=step.data.name(step.row),
        )
        return Part("Update", self._with_count("{count} + {rate}"), (line,), equals(self.readout(step.after)))
