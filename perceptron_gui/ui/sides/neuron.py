"""The neuron diagram: inputs, weights, sum, threshold, output."""

from collections.abc import Sequence

import numpy as np

from perceptron_gui.core.arrays import Floats
from perceptron_gui.core.classifier import Layer
from perceptron_gui.core.exact import sign
from perceptron_gui.core.notation import Number, show, show_label, show_rounded
from perceptron_gui.core.ties import predicted
from perceptron_gui.session.session import ALL_PARTS, Session
from perceptron_gui.ui.plots.ink import Ink, polygon
from perceptron_gui.ui.plots.picture import Drawn, Picture
from perceptron_gui.ui.sides.side import Side
from perceptron_gui.ui.theme import class_role

_MOST_UNITS = 6


def _short(value: Number) -> str:
    text = show_rounded(value) if isinstance(value, float) and abs(value) < 1e-300 else show(value)
    if len(text) <= 5:
        return text
    number = float(value)
    rough = show_rounded(round(number, 2), 2 if abs(number) < 10 else 3)
    return rough if isinstance(value, float) and rough != "0" else f"≈{rough}"


class Neuron(Side):
    title = "Neuron diagram"

    def show(self, session: Session) -> tuple[Picture, str]:
        frame = session.frame
        # Once the run is over, what matters is the output of the weights that it has ended with.
        over = frame.outcome in ("converged", "stuck", "limit") and session.parts == ALL_PARTS
        if visit := frame.visit:
            data, row, classifier = visit.data, visit.row, visit.after if over else visit.before
        elif len(frame.data):
            data, row, classifier = frame.data, 0, frame.classifier
        else:
            return Picture(), "Place a point to see it flow through the neuron."
        layers, score = classifier.layers(data, data.X[row]), classifier.score(data.X[row])
        output = int(predicted(sign(score), frame.leg.training.tie))
        hidden = session.parts < 2
        picture = Picture(marks=[Drawn(lambda ink: _draw(ink, layers, None if hidden else (score, output)))])
        note = f"The inputs are those of point {data.name(row)}, whose label is {show_label(data.y[row])}."
        note += (
            " The weights are from before its update."
            if visit and visit.updated and session.parts == ALL_PARTS and not over
            else ""
        )
        if left_out := sum(max(0, len(layer.names) - _MOST_UNITS) for layer in layers):
            note += f" The sum includes {left_out:,} more units than are drawn."
        return picture, note


def _node(ink: Ink, at: Floats, text: str, role: str, radius: float = 19) -> None:
    ink.style(role, 1.5, fill="paper")
    ink.circle(at, radius)
    ink.text(at, text, role, size=12, bold=len(text) <= 3, room=3 * radius * ink.scale)


def _draw(ink: Ink, layers: Sequence[Layer], result: tuple[Number, int] | None) -> None:
    unit, deep = ink.scale, len(layers) > 1
    across = np.linspace(48 * unit, ink.width - (78 if deep else 120) * unit, len(layers) + 1)
    total = np.array([across[-1], ink.height / 2])
    columns = []
    for x, layer in zip(across, layers, strict=False):
        count = 1 + min(_MOST_UNITS, len(layer.names))
        gap = min(80 * unit, (ink.height - 8) / count)
        columns.append(
            np.column_stack([np.full(count, x), total[1] + gap * (np.arange(count) - (count - 1) / 2)])
        )
    radius = min(19, ink.height / unit / max(map(len, columns)) / 2 - 2)

    for depth, (layer, sources) in enumerate(zip(layers, columns, strict=True)):
        last = depth + 1 == len(layers)
        largest = max(abs(float(w)) for weights in layer.weights for w in weights[: len(sources)]) or 1
        for weights, target in zip(layer.weights, [total] if last else columns[depth + 1][1:], strict=False):
            for weight, source in zip(weights, sources, strict=False):
                width = 0.8 + (3 if last else 1.6) * abs(float(weight)) / largest
                ink.stroke(source, target, class_role(sign(weight)) if weight else "muted", width, alpha=0.7)
        for weight, source in zip(layer.weights[0] if last else (), sources, strict=False):
            middle = source + 0.45 * (total - source)
            ink.text(middle, _short(weight), "weight", size=12, bold=True, backing="paper")
    for depth, (layer, sources) in enumerate(zip(layers, columns, strict=True)):
        for name, value, at in zip(["", *layer.names], [1, *layer.values], sources, strict=False):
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
    ink.text(total + (0, 24 * unit), "sum", "muted", (0.5, 0), 12)
    gate = (total + out) / 2 - (2 * unit, 0) if not deep else (total + out) / 2 - (0, 34 * unit)
    ink.style("muted", 1.2, fill="paper").drawPolygon(
        polygon(gate + 13 * unit * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]))
    )
    ink.style("ink", 1.6).drawPolyline(polygon(gate + unit * np.array([(-8, 6), (0, 6), (0, -6), (8, -6)])))
    ink.text(gate - (0, 16 * unit), "threshold" if not deep else "sign", "muted", (0.5, 1), 12)
    _node(ink, out, show_label(result[1]) if result else "?", class_role(result[1]) if result else "ink")
    ink.text(out + (0, 24 * unit), "out", "muted", (0.5, 0), 12)
