"""The neuron diagram: inputs, weights, sum, threshold, output."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QRectF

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
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.picture import Drawn, Picture
from perceptron_gui.ui.plots.plotter import Pen, Plotter, Style
from perceptron_gui.ui.plots.pointer import Pointer
from perceptron_gui.ui.side_views.side_view import Exhibit, SideView, noted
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
    def of(cls, layer: Layer, names: Sequence[str], notation: Notation) -> _Column:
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

    title = "Neuron"

    def applies(self, session: Session) -> bool:
        """Always."""
        return True

    def show(self, session: Session) -> Exhibit:
        """The diagram for the last step's point, or at the start the first point, and a note naming it."""
        frame = session.frame
        if (shown := _shown(session)) is None:
            return noted(Picture(), "Place a point to see it flow through the neuron.")
        data, row, classifier = shown
        notation, score = session.notation, classifier.score(data.X[row])
        layers, names = classifier.layers(data.X[row]), model_text(frame, notation).input_names(classifier)
        columns = [_Column.of(*each, notation) for each in zip(layers, names, strict=True)]
        output = int(predicted(sign(score), frame.tie))
        result = None if session.cursor.parts < 2 else (score, output, notation.label(output))
        picture = Picture(marks=[Drawn(lambda plot: _draw(plot, columns, result))])
        note = (
            f"The inputs are those of point {data.name(row)}, whose label is {notation.label(data.y[row])}."
        )
        if classifier is not frame.classifier and session.cursor.parts == ALL_PARTS:
            note += " The weights are from before its update."
        if left_out := sum(max(0, len(layer.values) - _MOST_UNITS) for layer in layers):
            note += f" The score includes {left_out:,} more units than are drawn."
        return noted(picture, note)

    def hover(self, session: Session, canvas: Canvas, pointer: Pointer | None) -> str:
        """The sum with every digit."""
        shown = _shown(session) if pointer and session.cursor.parts >= 2 else None
        return f"score = {EVERY_DIGIT.number(shown[2].score(shown[0].X[shown[1]]))}" if shown else ""


def _node(plot: Plotter, at: Floats, text: str, role: str, radius: float) -> None:
    """A circle, which widens for a long number."""
    style = Style(role, 15 if radius > 20 and len(text) <= 4 else 12, bold=len(text) <= 4)
    half = np.maximum(radius * plot.scale, (plot.measure(text, style)[0] / 2 + 5 * plot.scale, 0))
    plot.card(QRectF(*(at - half), *(2 * half)), outline=Pen(role, 1.5), radius=radius)
    plot.text(at, text, style)


def _draw(plot: Plotter, layers: Sequence[_Column], result: tuple[Number, int, str] | None) -> None:
    unit, width, height, small = plot.scale, plot.view.width, plot.view.height, Style("muted", 12)
    longest = max(plot.measure(name, small)[0] for name in layers[0].names)
    left = min(longest, 0.2 * width) + 36 * unit
    across = np.linspace(left, width - max(0.3 * width, 118 * unit), len(layers) + 1)
    total, columns = np.array([across[-1], height / 2]), []
    for x, layer in zip(across, layers, strict=False):
        count = len(layer.names)
        gap = min(110 * unit, (height - 8) / count)
        columns.append(
            np.column_stack([np.full(count, x), total[1] + gap * (np.arange(count) - (count - 1) / 2)])
        )
    radius = min(25, width / unit / 18, height / unit / max(map(len, columns)) / 2 - 2)
    for depth, (layer, sources) in enumerate(zip(layers, columns, strict=True)):
        last = depth + 1 == len(layers)
        targets = [total] if last else columns[depth + 1][[bool(name) for name in layers[depth + 1].names]]
        _draw_weights(plot, layer, sources, targets, labelled=last)
    for depth, (layer, sources) in enumerate(zip(layers, columns, strict=True)):
        for name, value, at in zip(layer.names, layer.values, sources, strict=False):
            _node(plot, at, _short(value), "ink" if name else "muted", radius)
            end = at - ((radius + 7) * unit, 0)
            plot.text(end, name, replace(small, backing="paper" if depth else None), (1, 0.5), end[0])
    _draw_output(plot, total, max(radius, 19), result)


def _draw_weights(
    plot: Plotter, layer: _Column, sources: Floats, targets: Iterable[Floats], labelled: bool
) -> None:
    largest = max(abs(float(w)) for weights in layer.weights for w in weights[: len(sources)]) or 1
    for weights, target in zip(layer.weights, targets, strict=False):
        for name, weight, source in zip(layer.names, weights, sources, strict=False):
            width = round(0.8 + (3.5 if labelled else 1.6) * abs(float(weight)) / largest, 1)
            plot.line(
                [source, target], Pen(class_role(sign(weight)) if weight else "muted", width, alpha=0.7)
            )
            if labelled:
                text = _short(weight) if name else f"{layer.bias_name}: {_short(weight)}"
                plot.text(
                    source + 0.45 * (target - source), text, Style("weight", 13, bold=True, backing="paper")
                )


def _draw_output(plot: Plotter, total: Floats, radius: float, result: tuple[Number, int, str] | None) -> None:
    """The sum, the step function, and the class that comes out."""
    unit, small = plot.scale, Style("muted", 12)
    out = np.array([plot.view.width - (radius + 3) * unit, total[1]])
    gate, below = (total + out) / 2, np.array([0, (radius + 4) * unit])
    plot.arrow(total, out - (radius * unit, 0), Pen("muted", 1.3))
    _node(plot, total, _short(result[0]) if result else "?", "ink", radius)
    plot.card(
        QRectF(gate[0] - 13 * unit, gate[1] - 13 * unit, 26 * unit, 26 * unit),
        outline=Pen("muted", 1.2),
        radius=3,
    )
    plot.line(gate + unit * np.array([(-8, 6), (0, 6), (0, -6), (8, -6)]), Pen("ink", 1.6))
    _node(plot, out, result[2] if result else "?", class_role(result[1]) if result else "ink", radius)
    for at, name in ((total, "score"), (gate, "step"), (out, "output")):
        plot.text(at + below, name, small, (0.5, 0))
