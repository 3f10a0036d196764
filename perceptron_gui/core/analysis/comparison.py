"""Comparing runs: which share a boundary, and how wide each one's margin is."""

import math
from collections.abc import Sequence
from fractions import Fraction

from perceptron_gui.core.models.classifier import Classifier
from perceptron_gui.core.rules.perceptron import Perceptron
from perceptron_gui.core.settings.settings import Settings
from perceptron_gui.core.training.frame import Frame


def same_boundary(one: Classifier, other: Classifier) -> bool:
    """Whether one's weights are exactly a positive multiple of the other's."""
    if not one.exact or not other.exact or one.lift != other.lift:
        return False

    def direction(classifier: Classifier) -> list[Fraction]:
        weights = [Fraction(weight) for weight in classifier.exact or ()]
        size = max(map(abs, weights)) or 1
        return [weight / size for weight in weights]

    return direction(one) == direction(other)


def groups(frames: Sequence[Frame]) -> list[list[int]]:
    """The frames, gathered by boundary."""
    found: list[list[int]] = []
    for index, frame in enumerate(frames):
        group = next((g for g in found if same_boundary(frames[g[0]].classifier, frame.classifier)), None)
        if group is None:
            found.append([index])
        else:
            group.append(index)
    return found


def differ_only_in_rate(variants: Sequence[Settings]) -> bool:
    """Whether the runs start from zero and differ only in a rate that cannot change a decision."""
    first = variants[0]
    return rate_only_scales(first) and all(settings.changed(eta=first.eta) == first for settings in variants)


def starts_from_zero(settings: Settings) -> bool:
    """Whether every start weight is 0."""
    return settings.start != "random" and not any(settings.start or ())


def rate_only_scales(settings: Settings) -> bool:
    """Whether another rate would multiply a linear run's weights, and change none of its decisions."""
    return starts_from_zero(settings) and settings.rule_type is Perceptron and not settings.active("margin")


def margin(frame: Frame) -> float | None:
    """The distance from the boundary to the nearest trained point, if the boundary is flat and parts them."""
    classifier, data = frame.classifier, frame.training_data
    if not classifier.exact or frame.wrong_count or not len(data) or not classifier.weights[1:].any():
        return None
    length = math.hypot(*classifier.weights[1:])
    nearest = (classifier.scores(data.X) * data.y).argmin()
    return abs(float(classifier.score(data.X[nearest]))) / length  # exactly 0 for a point on the line
