"""The neuron diagram: inputs, weights, sum, threshold, output."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.models.classifier import Classifier, Layer
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.numbers.exact import sign
from perceptron_gui.core.numbers.formatting import EVERY_DIGIT, ON_SCREEN, Number, Precision
from perceptron_gui.core.rules.ties import predicted
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.text.steps import model_text
from perceptron_gui.session.cursor import ALL_PARTS
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.canvas import Canvas, Pointer
from perceptron_gui.ui.plots.ink import Ink, polygon
from perceptron_gui.ui.plots.picture import Drawn, Picture
from perceptron_gui.ui.side_views.side_view import SideView
from perceptron_gui.ui.theme import class_role

_MOST_UNITS = 6


_SHORT = Precision(whole=3, rounded=2)


def _short(value: Number) -> str:
    text = str(ON_SCREEN.number(value))
    return text if len(text) <= 5 else str(_SHORT.number(value))


@dataclass(frozen=True)
class _Column:
    """One layer as it is drawn: the first few units, and the constant input that carries the bias."""

    names: Sequence[str]
    values: Sequence[Number]
    weights: Sequence[Sequence[Number]]
    bias_name: str

    @classmethod
    def of(cls, layer: Layer, names: Sequence[str], notation: Notation) -> "_Column":
        return cls(
            notation.in_order(["", *names[:_MOST_UNITS]]),
            notation.arranged([1.0, *layer.values[:_MOST_UNITS]]),
            [notation.arranged(weights[: _MOST_UNITS + 1]) for weights in layer.weights],
            notation.fill("{bias}"),
        )


def _shown(session: Session) -> tuple[Dataset, int, Classifier] | None:
    """The point that flows through the diagram, as its dataset and row, and the classifier that it meets."""
    frame = session.frame
    if (step := frame.last_step) is None:
        return (frame.data, 0, frame.classifier) if len(frame.data) else None
    # Once the run is over, what matters is the output of the weights that it has ended with.
    over = frame.outcome not in (None, "cycling") and session.cursor.parts == ALL_PARTS
    return step.data, step.row, step.before if step.updated and not over else frame.classifier


class Neuron(SideView):
    """The side view that draws the model as units and weights, with one point's values in them."""

    title = "Neuron diagram"

    def show(self, session: Session) -> tuple[Picture, str]:
        """The diagram for the last step's point, or at the start the first point, and a note naming it."""
        frame = session.frame
        if (shown := _shown(session)) is None:
            return Picture(), "Place a point to see it flow through the neuron."
        data, row, classifier = shown
        notation, score = session.notation, classifier.score(data.X[row])
        layers, names = classifier.layers(data.X[row]), model_text(frame, notation).input_names(classifier)
        columns = [_Column.of(*each, notation) for each in zip(layers, names, strict=True)]
        output = int(predicted(sign(score), frame.tie))
        result = None if session.cursor.parts < 2 else (score, output, notation.label(output))
        picture = Picture(marks=[Drawn(lambda ink: _draw(ink, columns, result))])
        note = (
            f"The inputs are those of point {data.name(row)}, whose label is {notation.label(data.y[row])}."
        )
        if classifier is not frame.classifier and session.cursor.parts == ALL_PARTS:
            note += " The weights are from before its update."
        if left_out := sum(max(0, len(layer.values) - _MOST_UNITS) for layer in layers):
            note += f" The score includes {left_out:,} more units than are drawn."
        return picture, note

    def hover(self, session: Session, canvas: Canvas, pointer: Pointer | None) -> str:
        """The sum with every digit."""
        shown = _shown(session) if pointer and session.cursor.parts >= 2 else None
        return f"score = {EVERY_DIGIT.number(shown[2].score(shown[0].X[shown[1]]))}" if shown else ""


def _node(ink: Ink, at: Floats, text: str, role: str, radius: float = 19) -> None:
    ink.style(role, 1.5, fill="paper")
    ink.circle(at, radius)
    ink.text(at, text, role, size=12, bold=len(text) <= 3, room=3 * radius * ink.scale)


def _draw(ink: Ink, layers: Sequence[_Column], result: tuple[Number, int, str] | None) -> None:
    unit, deep = ink.scale, len(layers) > 1
    across = np.linspace(48 * unit, ink.width - (78 if deep else 120) * unit, len(layers) + 1)
    total = np.array([across[-1], ink.height / 2])
    columns = []
    for x, layer in zip(across, layers, strict=False):
        count = len(layer.names)
        gap = min(80 * unit, (ink.height - 8) / count)
        columns.append(
            np.column_stack([np.full(count, x), total[1] + gap * (np.arange(count) - (count - 1) / 2)])
        )
    radius = min(19, ink.height / unit / max(map(len, columns)) / 2 - 2)

    for depth, (layer, sources) in enumerate(zip(layers, columns, strict=True)):
        last = depth + 1 == len(layers)
        largest = max(abs(float(w)) for weights in layer.weights for w in weights[: len(sources)]) or 1
        targets = [total] if last else columns[depth + 1][[bool(name) for name in layers[depth + 1].names]]
        for weights, target in zip(layer.weights, targets, strict=False):
            for weight, source in zip(weights, sources, strict=False):
                width = 0.8 + (3 if last else 1.6) * abs(float(weight)) / largest
                ink.stroke(source, target, class_role(sign(weight)) if weight else "muted", width, alpha=0.7)
        for name, weight, source in zip(layer.names, layer.weights[0] if last else (), sources, strict=False):
            middle = source + 0.45 * (total - source)
            ink.text(
                middle,
                _short(weight) if name else f"{layer.bias_name}: {_short(weight)}",
                "weight",
                size=12,
                bold=True,
                backing="paper",
            )
    for depth, (layer, sources) in enumerate(zip(layers, columns, strict=True)):
        for name, value, at in zip(layer.names, layer.values, sources, strict=False):
            _node(ink, at, _short(value), "ink" if name else "muted", radius)
            beside = len(name) <= 2 or radius < 19
            if beside:
                ink.text(
                    at - ((radius + 3) * unit, 0),
                    name,
                    "muted",
                    (1, 0.5),
                    12,
                    room=at[0] - radius * unit - 3,
                    backing="paper" if depth and name else None,
                )
            else:
                ink.text((2, at[1] + radius * unit), name, "muted", (0, 0), 12, room=130 * unit)

    out = np.array([ink.width - 21 * unit, total[1]])
    ink.arrow(total, out - (19 * unit, 0), "muted", 1.3)
    _node(ink, total, _short(result[0]) if result else "?", "ink", 21)
    ink.text(total + (0, 24 * unit), "score", "muted", (0.5, 0), 12)
    gate = (total + out) / 2 - (2 * unit, 0) if not deep else (total + out) / 2 - (0, 34 * unit)
    ink.style("muted", 1.2, fill="paper").drawPolygon(
        polygon(gate + 13 * unit * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]))
    )
    ink.style("ink", 1.6).drawPolyline(polygon(gate + unit * np.array([(-8, 6), (0, 6), (0, -6), (8, -6)])))
    ink.text(gate - (0, 16 * unit), "step", "muted", (0.5, 1), 12)
    _node(ink, out, result[2] if result else "?", class_role(result[1]) if result else "ink")
    ink.text(out + (0, 24 * unit), "out", "muted", (0.5, 0), 12)
