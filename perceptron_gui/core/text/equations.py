"""A linear model's boundary as an equation."""

from collections.abc import Sequence
from fractions import Fraction

from perceptron_gui.core.models.classifier import Classifier
from perceptron_gui.core.numbers.formatting import MINUS, Number, Written, add_up, equals
from perceptron_gui.core.text.notation import Notation

_MOST_FEATURES, _MOST_TERMS = 3, 6


def _sum(weights: Sequence[Number], names: Sequence[str], notation: Notation) -> Written:
    """Each weight before its name, as on a blackboard: with no 1 written, and no term of 0."""
    terms, rounded = [], False
    for weight, name in zip(weights, names, strict=True):
        if weight:
            number = notation.precision.number(weight)
            size, rounded = number.text.removeprefix(MINUS), rounded or number.rounded
            if name:
                size = "" if size == "1" else size if size.replace(".", "").isdigit() else f"({size})"
            terms.append(MINUS * (weight < 0) + size + (f"({name})" if " " in name else name))
    return Written(add_up(terms) or "0", rounded)


def boundary_equation(classifier: Classifier, dimension: int, notation: Notation) -> str:
    """Where the score is 0, such as 2x₁ + x₂ − 3 = 0. A long sum, or another model's, is left unwritten."""
    weights = classifier.exact
    if weights is None or dimension > _MOST_FEATURES or len(weights) > _MOST_TERMS:
        return "score = 0"
    names = notation.lifted(notation.plain_features(dimension), classifier.lift)
    if notation.has_threshold:
        left = _sum(weights[1:], names, notation)
        return f"{left.text} {equals(notation.precision.number(notation.bias_value(weights[0])), left)}"
    left = _sum([*weights[1:], weights[0]], [*names, ""], notation)
    return f"{left.text} {equals(Written('0'), left)}"


def solved_equation(classifier: Classifier, notation: Notation) -> str | None:
    """A line in the plane solved for x₂, or for x₁ if it is upright. None for any other boundary."""
    if not classifier.line or len(classifier.line) > 3 or not any(classifier.line[1:]):
        return None
    bias, *weights = map(Fraction, classifier.line)
    names, last = notation.plain_features(len(weights)), len(weights) - 1 if weights[-1] else 0
    right = _sum(
        [-weight / weights[last] for weight in (*weights[:last], bias)], [*names[:last], ""], notation
    )
    return f"{names[last]} {equals(right)}"
