"""The formulas and arithmetic of the linear model, for any rule."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from perceptron_gui.core.models.classifier import Classifier
from perceptron_gui.core.models.linear.classifier import LinearClassifier
from perceptron_gui.core.numbers.exact import as_decimal
from perceptron_gui.core.numbers.formatting import (
    AS_DATA,
    EVERY_DIGIT,
    MINUS,
    OMITTED,
    TIMES,
    Number,
    Written,
    bracket,
    equals,
    subscript,
)
from perceptron_gui.core.text.model_text import ModelText, Part
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.step import Step


class LinearText(ModelText):
    """The linear model's texts. An update is rate × gain × inputs, in one vector or with the bias apart."""

    def __init__(self, frame: Frame, notation: Notation) -> None:
        super().__init__(frame, notation)
        self.shows_gain = frame.rule.formula is not None
        self._count = len(frame.classifier.weights)
        self._batch: bool = frame.settings.active("batch")

    @property
    def score_formula(self) -> str:
        """The weighted sum, with its middle left out if it is long."""
        book, count = self.notation.book, self._count
        places = range(1, count) if count < 5 else (1, None, count - 1)
        terms = [
            f"{subscript(book.weights, j)}·{subscript(book.inputs, j)}" if j else OMITTED for j in places
        ]
        return self.notation.with_bias(terms, self.fill("{bias}"))

    @property
    def update_condition(self) -> str:
        """When a point asks for a change."""
        rule = self.frame.rule
        if not rule.mistake_driven:
            return "for every point"
        return self.fill("if {sign}·{s} ≤ {value}", value=self._margin) if rule.margin else "on a mistake"

    @property
    def _margin(self) -> str:
        value, symbol = EVERY_DIGIT.number(self.frame.rule.margin), self.notation.book.margin
        return str(value) if symbol == "margin" else f"{symbol} = {value}"

    @property
    def gain_formula(self) -> str:
        """The rule's own formula for its gain, in symbols."""
        return self.fill(self.frame.rule.formula or "", y=self.target_symbol)

    def _gain_symbols(self) -> list[str]:
        if self.shows_gain:
            return [f"({self.gain_formula})"]
        if self.writes_error:
            return [self.notation.book.error or self.fill("({y} − {output})")]
        return [*["2"] * (self.frame.step_factor - 1), self.fill("{sign}")]

    @property
    def _x_has_one(self) -> bool:
        """Books that write the error, with the bias first, count the constant input as part of x."""
        return self.notation.bias_first and self.notation.book.update == "error" and self.settings.bias

    def _writes_rate(self, eta: float) -> bool:
        return eta != 1 or self.notation.book.unit_rate == "written"

    def _changes(self, gain: list[str], eta: float) -> list[tuple[str, str, str]]:
        """For each part of the weights that moves: its symbol, + or −, and its change in symbols."""
        notation = self.notation

        def product(*inputs: str) -> str:
            factors = [*[notation.book.rate] * self._writes_rate(eta), *gain, *inputs]
            bare = notation.book.update == "error" and gain[0].startswith("(") and inputs in ((), (x,))
            return ("" if bare else "·").join(factors)

        w, x = notation.book.weights, notation.book.inputs
        if notation.bias_first:
            return [(w, "+", product(x if self._x_has_one else f"({int(self.settings.bias)}, {x})"))]
        bias = self.fill("{bias}"), MINUS if notation.has_threshold else "+", product()
        return [(w, "+", product(x)), *[bias] * self.settings.bias]

    @property
    def update_clauses(self) -> list[str]:
        """The assignments, or in a batch what is saved up for them."""
        changes = self._changes(self._gain_symbols(), self.frame.eta)
        total = "Σ " * self._batch
        first, *others = (f"{part} ← {part} {sign} {total}{change}" for part, sign, change in changes)
        clauses = [first, *(f"and {other}" for other in others)]
        if self.writes_error and self.notation.book.error:
            clauses.append(self.fill("with {error} = {y} − {output}", error=self.notation.book.error))
        if self._x_has_one:
            clauses.append(self.fill("with {x0} = 1"))
        return clauses + ["summed over an epoch and applied at its end"] * self._batch

    @property
    def weights_formula(self) -> str:
        """The updated weights alone, in brief."""
        return " ".join(self._changes(self._gain_symbols(), self.frame.eta)[0])

    def definitions(self) -> Iterator[str]:
        """The features, the targets and the start."""
        notation, data, rule = self.notation, self.frame.data, self.frame.rule
        plain = notation.plain_features(data.dimension)
        if not data.has_plain_features:
            yield f"The features are {bracket(plain)} = {bracket(data.features)}."
        added = notation.lifted(plain, self.frame.scope.lift)[data.dimension :]
        for j, feature in enumerate(added, data.dimension + 1):
            yield f"The lift adds {subscript(notation.book.inputs, j)} = {feature}."
        yield from self.gain_definitions()
        if self.shows_gain and rule.loss_name:
            yield f"The loss is {rule.loss_name}."
        start = notation.at(AS_DATA).weights(self.frame.classifier.exact or ())
        yield f"The weights start at {self._names} = {start}."

    def gain_definitions(self) -> Iterator[str]:
        """Sentences that define what the formula for the gain leaves open."""
        notation, rule = self.notation, self.frame.rule
        if "σ" in (rule.formula or ""):
            yield self.fill("σ({s}) = 1 / (1 + exp(−{s})).")
        if self.has_own_targets:
            positive, negative = (f"{self.target(y)} for class {notation.label(y)}" for y in (1, -1))
            yield f"The target {self.target_symbol} is {positive}, and {negative}."

    @property
    def _names(self) -> str:
        return bracket(self.notation.in_order(self.notation.weight_names(self._count)), 4)

    @property
    def readout_heading(self) -> str:
        """The names of the weights."""
        return f"Weights  {self._names}"

    def input_names(self, classifier: Classifier) -> list[Sequence[str]]:
        """The features, and those that the lift adds."""
        return [self.notation.lifted(self.notation.features(self.frame.data), classifier.lift)]

    def gain_line(self, step: Step) -> str:
        """The rule's formula with this step's numbers, and the gain that the rule gave."""
        assert isinstance(step.before, LinearClassifier)
        formula, target = step.rule.formula or "", Written(self.target(step.y).removeprefix("+"))
        score, x = self.number(step.score), self.notation.precision.vector(step.before.inputs(step.x))
        y = target.text if formula.startswith("{y}") else target.factor
        numbers = formula.replace("({s})", "({bare})").format(y=y, s=score.factor, bare=score.text, x=x.text)
        operands = [written for name, written in (("{s}", score), ("{x}", x)) if name in formula]
        return f"{numbers} {equals(self.number(step.gain), *operands)}"

    def _gain_factors(self, step: Step) -> tuple[list[str], list[Written]]:
        """The gain in symbols and in numbers. The textbook's form is used only if the rule gave that."""
        notation, gain = self.notation, self.number(step.gain)
        doubling = [Written("2")] * (step.step_factor - 1)
        if self.shows_gain:
            return self._gain_symbols(), [gain]
        if step.gain != step.y:
            return [*["2"] * len(doubling), "gain"], [*doubling, gain]
        if not self.writes_error:
            return self._gain_symbols(), [*doubling, Written("+1") if step.y > 0 else gain]
        label, output = (Written(notation.label(y).removeprefix("+")) for y in (step.y, -step.y))
        error = self.number(step.y * step.step_factor)
        return self._gain_symbols(), [
            error if notation.book.error else Written(f"({label} − {output.factor})")
        ]

    def _worked_changes(self, step: Step) -> tuple[list[tuple[str, str, str]], list[str], list[Written]]:
        """The changes in symbols, each one's product in numbers, and all the numbers in those products."""
        assert isinstance(step.before, LinearClassifier)
        symbols, gain = self._gain_factors(step)
        factors = [*[self.number(as_decimal(step.eta))] * self._writes_rate(step.eta), *gain]
        one = [Decimal(int(self.settings.bias))] * self.notation.bias_first
        inputs = self.notation.precision.vector([*one, *step.before.inputs(step.x)])
        scale = TIMES.join(factor.factor for factor in factors)
        return self._changes(symbols, step.eta), [f"{scale}{TIMES}{inputs.text}", scale], [*factors, inputs]

    def _split(self, weights: Sequence[Number]) -> list[Written]:
        """Weights as the parts that `_changes` lists."""
        if self.notation.bias_first:
            return [self.notation.weights(weights)]
        return [
            self.notation.precision.vector(weights[1:]),
            self.number(self.notation.bias_value(weights[0])),
        ]

    def update_part(self, step: Step) -> Part:
        """The update with its numbers."""
        if step.batch:
            return self._batch_part(step)
        changes, products, operands = self._worked_changes(step)
        before = self._split(step.before.output_weights)
        result = equals(self.readout(step.after), *before, *operands)
        lines = tuple(
            f"{part}: " * (not self.notation.bias_first) + f"{old.text} {sign} {product}"
            for (part, sign, _), old, product in zip(changes, before, products, strict=False)
        )
        formula = " and ".join(" ".join(change) for change in changes)
        return Part("Update", formula, lines, self._named(result))

    def _named(self, result: str) -> str:
        return result if self.notation.bias_first else f"{self.fill('{all_weights}')} {result}"

    def _batch_part(self, step: Step) -> Part:
        formula, lines = "", []
        if step.gain:
            changes, products, operands = self._worked_changes(step)
            signs = [MINUS * (sign == MINUS) for _, sign, _ in changes]
            formula = ", ".join(sign + change for sign, (*_, change) in zip(signs, changes, strict=True))
            numbers = ", ".join(sign + product for sign, product in zip(signs, products, strict=False))
            if not self.notation.bias_first:
                held = ", 0" * (not self.settings.bias)
                formula, numbers = f"({formula}{held})", f"({numbers}{held})"
            lines.append(f"{numbers} {equals(self.notation.weights(step.change), *operands)}")
        if not step.updated:
            lines += (
                [f"The sum so far is {self.notation.weights(step.saved_up)}"] if step.data.lettered else []
            )
            return Part("Save for the end of the epoch", formula, tuple(lines))
        before, total = self.readout(step.before), self.notation.weights(step.applied)
        lines += ["The epoch's sum is added:", f"{before.text} + {total.text}"]
        return Part(
            "Update", formula, tuple(lines), self._named(equals(self.readout(step.after), before, total))
        )

    def change_name(self, step: Step) -> str:
        """A short name for what a step added to the features' weights."""
        if step.batch or self.shows_gain or step.gain != step.y:
            return "change"
        rate = self.notation.book.rate * self._writes_rate(step.eta)
        doubled = "2" * (step.step_factor - 1)
        return f"{'+' if step.y > 0 else MINUS}{doubled}{rate}{self.notation.book.inputs}"
