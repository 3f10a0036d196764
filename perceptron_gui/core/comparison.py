"""Telling runs apart, and saying when they cannot be."""

import math
from collections.abc import Sequence
from fractions import Fraction

from perceptron_gui.core.classifier import Classifier
from perceptron_gui.core.frame import Frame
from perceptron_gui.core.many import depends_on_seed
from perceptron_gui.core.notation import show, show_vector
from perceptron_gui.core.settings import SPECS, Settings


def describe(settings: Settings, name: str) -> str:
    value, spec = getattr(settings, name), SPECS[name]
    match name, value:
        case "eta", _:
            return f"η = {show(value)}"
        case "start", tuple():
            return f"start {show_vector(value, 4)}"
        case "order", tuple():
            return "listed order"
        case "order", "cyclic":
            return "points in turn"
        case "bias", _:
            return "bias learned" if value else "bias fixed"
        case "scale_inputs", _:
            return "inputs scaled" if value else "inputs unscaled"
        case "start", _:
            return f"{spec.choices[value].lower()} start"
        case "tie", _:
            return f"score 0 {spec.choices[value]}"
        case "lift", _:
            return f"{value or 'no'} lift"
    return spec.choices[value].lower() if value in spec.choices else f"{spec.label.lower()} {show(value)}"


def labels(variants: Sequence[Settings]) -> list[str]:
    """A name for each run, made of the settings in which they differ."""
    differing = [name for name in SPECS if len({getattr(settings, name) for settings in variants}) > 1] or [
        "eta"
    ]

    def label(settings: Settings) -> str:
        used = [
            name
            for name in differing
            if settings.uses(name) and (name != "seed" or depends_on_seed(settings))
        ]
        return ", ".join(describe(settings, name) for name in used or ["eta"])

    return list(map(label, variants))


def same_boundary(one: Classifier, other: Classifier) -> bool:
    """Whether one's weights are exactly a positive multiple of the other's."""
    if not one.exact or not other.exact or getattr(one, "lift", None) != getattr(other, "lift", None):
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


def coincidences(frames: Sequence[Frame]) -> str:
    """Which runs share a line, and why."""
    names, sentences = labels([frame.settings for frame in frames]), []
    for group in groups(frames):
        first, *others = (frames[index].settings for index in group)
        if all(settings == first for settings in others):
            continue
        from_zero = first.start != "random" and not any(first.start or ())
        if from_zero and all(settings.changed(eta=first.eta) == first for settings in others):
            why = "from zero, η only scales the weights, so every mistake is the same"
        else:
            why = "their weights are multiples of one another"
        together = " and ".join(dict.fromkeys(names[index] for index in group))
        sentences.append(f"One line serves {together}: {why}.")
    return " ".join(sentences)


def margin(frame: Frame) -> float | None:
    """The distance from the boundary to the nearest trained point, if the boundary is flat and parts them."""
    classifier, data = frame.classifier, frame.leg.training.data
    if not classifier.exact or frame.wrong_count or not len(data) or not classifier.weights[1:].any():
        return None
    length = math.hypot(*classifier.weights[1:])
    return max(0.0, float((classifier.scores(data.X) * data.y).min())) / length
