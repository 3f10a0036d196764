"""A textbook's way of writing labels, weights, epochs and symbols."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from perceptron_gui.core.data.dataset import PLAIN_CLASSES, Dataset
from perceptron_gui.core.data.lifts import added_features
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.exact import as_vector
from perceptron_gui.core.numbers.formatting import (
    EVERY_DIGIT,
    MINUS,
    ON_SCREEN,
    Number,
    Precision,
    Written,
    add_up,
    bracket,
    measurement,
    subscript,
)
from perceptron_gui.core.settings.settings import Settings
from perceptron_gui.core.settings.textbooks import Textbook


@dataclass(frozen=True)
class Notation:
    """Writes labels, weights, epochs and symbols as one textbook does.

    Inside the program labels are ±1, the bias comes first and epochs count from 0. This translates.
    """

    book: Textbook
    precision: Precision = ON_SCREEN

    def at(self, precision: Precision) -> Notation:
        """The same, with more or fewer digits."""
        return replace(self, precision=precision)

    def up_to(self, entries: int) -> Notation:
        """The same, with the middle of longer vectors left out."""
        return self.at(replace(self.precision, entries=entries))

    # Symbols

    @functools.cached_property
    def symbols(self) -> dict[str, str]:
        """What each name in a template stands for."""
        book = self.book
        bias = book.threshold if self.has_threshold else book.bias
        return {
            "w": book.weights,
            "bias": bias,
            "bias_word": "threshold" if self.has_threshold else "bias",
            "all_weights": book.weights if self.bias_first else bracket([book.weights, bias]),
            "rate": book.rate,
            "x": book.inputs,
            **{f"x{j}": subscript(book.inputs, j) for j in range(3)},
            "y": book.target,
            "sign": book.target if book.signed_labels else f"(2{book.target} {MINUS} 1)",
            "output": book.output,
            "s": book.score,
            "margin": book.margin,
            "Margin": "Margin" if book.margin == "margin" else f"Margin {book.margin}",
            "plus": self.label(1),
            "minus": self.label(-1),
        }

    def fill(self, template: str, **values: object) -> str:
        """A template with the symbols, and any other values, put in. Users' text goes in as a value.

        >>> Notation(Textbook(rate="α", labels="0/1")).fill("Change {rate} for {n} of class {minus}", n=3)
        'Change α for 3 of class 0'
        """
        return template.format_map(self.symbols | values if values else self.symbols)

    def spare(self, *letters: str) -> str:
        """The first of these letters that the textbook has no use for."""
        taken = set(self.book.symbols.values())
        return next((letter for letter in letters if letter not in taken), f"{letters[0]}′")

    # Labels and epochs

    def label(self, label: int) -> str:
        """A label or a prediction, where 0 is neither class."""
        negative, positive = (f"{MINUS}1", "+1") if self.book.signed_labels else ("0", "1")
        return positive if label > 0 else negative if label < 0 else "tie"

    @property
    def glyphs(self) -> tuple[str, str]:
        """The one character that a marker of each class carries, the negative first."""
        return self.label(-1)[0], self.label(1)[0]

    def class_name(self, data: Dataset, label: int) -> str:
        """The name that the user gave a class, or else its label."""
        name = data.classes[label > 0]
        return name if self.names_classes(data) and name != PLAIN_CLASSES[label > 0] else self.label(label)

    def names_classes(self, data: Dataset) -> bool:
        """Whether the classes have names that say more than their labels do."""
        return data.classes not in (PLAIN_CLASSES, (self.label(-1), self.label(1)))

    def epoch(self, epoch: int) -> int:
        """The number of an epoch that the program counts from 0."""
        return epoch + int(self.book.first_epoch)

    # Features

    def plain_features(self, count: int) -> list[str]:
        """x₁, x₂ and so on."""
        return [subscript(self.book.inputs, j + 1) for j in range(count)]

    def features(self, data: Dataset) -> Sequence[str]:
        """The names that the user gave the features, or else the plain ones."""
        return self.plain_features(data.dimension) if data.has_plain_features else data.features

    @staticmethod
    def lifted(names: Sequence[str], lift: str | None) -> list[str]:
        """The names of some features, and of those that a lift makes from them."""

        def product(i: int, j: int) -> str:
            return f"{names[i]}²" if i == j else f"{names[i]}·{names[j]}"

        added = added_features(lift, len(names))
        return [*names, *(" + ".join(product(*pair) for pair in feature) for feature in added)]

    def measurement(self, value: Number, digits: int = 4) -> Written:
        """A figure such as a margin or a loss: a few digits, unless every digit is asked for."""
        return self.precision.number(value) if self.precision is EVERY_DIGIT else measurement(value, digits)

    def point(self, x: Floats | Sequence[float]) -> Written:
        """A point's coordinates."""
        return self.precision.vector(as_vector(x))

    @property
    def table_labels(self) -> tuple[str, str]:
        """The two labels as a table holds them."""
        return PLAIN_CLASSES if self.book.signed_labels else ("0", "1")

    def as_table(self, data: Dataset) -> Dataset:
        """The points under the names that a table in this notation gives their features and classes."""
        features = [f"{self.book.inputs}{j + 1}" for j in range(data.dimension)]
        classes = self.table_labels if data.classes == PLAIN_CLASSES else data.classes
        return data.renamed(features if data.has_plain_features else data.features, classes)

    # Weights

    @property
    def bias_first(self) -> bool:
        """Whether the bias is the first of the weights. If not, it stands apart, after them."""
        return self.book.bias_place == "first"

    @property
    def has_threshold(self) -> bool:
        """Whether the bias is written as a threshold, which is its negative."""
        return self.book.bias_place == "threshold"

    def in_order[T](self, items: Sequence[T]) -> list[T]:
        """Anything that there is one of for each weight, from bias first into the textbook's order."""
        return list(items) if self.bias_first else [*items[1:], items[0]]

    def bias_value(self, bias: Number) -> Number:
        """The bias as it is written: itself, or the threshold. The same call turns it back."""
        if not self.has_threshold:
            return bias
        return bias.copy_negate() if isinstance(bias, Decimal) else -bias + 0

    def arranged(self, weights: Sequence[Number]) -> list[Number]:
        """Weights, from bias first into the textbook's order and sign."""
        return self.in_order([self.bias_value(weights[0]), *weights[1:]])

    def from_arranged(self, values: Sequence[float]) -> list[float]:
        """The inverse of `arranged`, for weights that a user has typed."""
        bias, *others = values if self.bias_first else (values[-1], *values[:-1])
        return [float(self.bias_value(bias)), *others]

    def weights(self, weights: Sequence[Number]) -> Written:
        """Weights that are given bias first, as the textbook writes them."""
        return self.precision.vector(self.arranged(weights))

    def weight_names(self, count: int, letter: str = "") -> list[str]:
        """The names of that many weights, bias first."""
        return [self.symbols["bias"], *(subscript(letter or self.book.weights, j) for j in range(1, count))]

    def normal_name(self, features: int) -> str:
        """The name of the features' weights without the bias, which the arrow on the plot shows."""
        if not self.bias_first:
            return self.book.weights
        return bracket(names, 3) if len(names := self.weight_names(features + 1)[1:]) > 1 else names[0]

    def with_bias(self, terms: Sequence[str], bias: str) -> str:
        """A sum of terms and a bias, where the bias is the text of its written value."""
        if self.has_threshold:
            return f"{add_up(terms) or '0'} {MINUS} {Written(bias).factor}"
        return add_up(self.in_order([bias, *terms]))


def notation_of(settings: Settings) -> Notation:
    """The notation that some settings ask for."""
    return _notation(settings.book)


_notation = functools.lru_cache(maxsize=32)(Notation)
