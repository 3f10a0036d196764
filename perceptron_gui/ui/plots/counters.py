"""The big numbers: epoch, updates, wrong now, weights. All come from one frame."""

import functools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF

from perceptron_gui.core.numbers.formatting import EVERY_DIGIT, Precision
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.text.steps import model_text
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.ui.plots.plotter import Pen, Plotter, Style

COUNTERS_HEIGHT = 56
_GAP, _SIZES = 14, (22, 19, 17, 15, 13)
_HEADING = Style("muted", 12)


@dataclass(frozen=True)
class Counters:
    """A mark for the counters of one frame. They fill a strip, or float on a card at the top left."""

    frame: Frame
    notation: Notation
    card_ends: float | None = None
    """For a card: how far from the plot's right edge it must end."""
    with_errors: bool = True
    """Whether it says how many points are wrong."""

    def weights(self, precision: Precision) -> str:
        """The weights, with as many digits and entries as that allows."""
        return str(model_text(self.frame, self.notation.at(precision)).readout(self.frame.classifier))

    @functools.cached_property
    def cells(self) -> Sequence[tuple[str, str]]:
        """Each counter's heading and value."""
        frame = self.frame
        wrong = "Training errors" if frame.scope.training_only else "Wrong now"
        return (
            ("Epoch", f"{self.notation.epoch(frame.epoch):,}"),
            ("Updates", f"{frame.updates:,}"),
            *[(wrong, f"{frame.wrong_count:,} of {frame.trained_count:,}")] * self.with_errors,
            (model_text(frame, self.notation).readout_heading, self.weights(Precision(entries=6))),
        )

    @property
    def description(self) -> str:
        """The counters as a screen reader says them."""
        return ", ".join(" ".join(cell) for cell in self.cells)

    def tip(self) -> str:
        """What the counters mean, with every digit of the weights."""
        about = "An epoch is one pass over the points. An update is a step that changes the weights."
        about += f" They are now {self.weights(EVERY_DIGIT)}."
        if line := self.frame.classifier.line:
            name = self.notation.normal_name(len(line) - 1)
            about += f" The length of {name} is {EVERY_DIGIT.number(math.hypot(*line[1:]))}."
        return about

    def _shortenings(self, weights: str) -> Iterator[list[str]]:
        """Ever narrower ways to write the weights: fewer digits, two lines, and then fewer entries."""
        yield [weights]
        yield [self.weights(Precision(4, 3, entries=6))]
        for entries in (6, 4, 3):
            parts = self.weights(Precision(4, 3, entries=entries)).split(" ")
            yield [" ".join(parts[: (len(parts) + 1) // 2]), " ".join(parts[(len(parts) + 1) // 2 :])]

    def draw(self, plot: Plotter) -> None:
        """Each keeps its place whatever its value, until it is too long to be read there."""
        unit, inset = plot.scale, 0 if self.card_ends is None else 10 * plot.scale
        end = plot.view.width - (self.card_ends or 0) - _GAP * unit

        def width(text: str, size: float) -> float:
            return plot.measure(text, Style(size=size, bold=True))[0]

        def cell(left: float, heading: str, value: str, room: float) -> float:
            size = next((size for size in _SIZES if width(value, size) <= room), 12)
            heading = (
                heading if plot.measure(heading, _HEADING)[0] <= room + 8 * unit else heading.split("  ")[0]
            )
            plot.text((left, inset + 6 * unit), heading, _HEADING, (0, 0), room + 10 * unit)
            plot.text((left, inset + 36 * unit), value, Style(size=size, bold=True), (0, 0.5), room)
            return left + room + _GAP * unit

        count, left = f"{self.frame.trained_count:,}", inset + _GAP * unit
        usual = 0, 0, min(104 * unit, width(f"{count} of {count}", _SIZES[0]))
        for (heading, value), least in zip(self.cells[:-1], usual, strict=False):
            left = cell(
                left,
                heading,
                value,
                max(plot.measure(heading, _HEADING)[0], least, width(value, _SIZES[-1])) + 1,
            )
        heading, value = self.cells[-1]
        wanted = max(
            plot.measure(heading, _HEADING)[0], 30 * unit * math.ceil(width(value, _SIZES[0]) / 30 / unit)
        )
        room = min(end - left, wanted)
        fitting = (
            each for each in self._shortenings(value) if max(width(line, _SIZES[-1]) for line in each) <= room
        )
        lines = next(fitting, None) or list(self._shortenings(value))[-1]
        if len(lines) == 1:
            left = cell(left, heading, lines[0], room)
        else:
            for line, down in zip(lines, (30, 45), strict=True):
                plot.text(
                    (left, inset + down * unit), line, Style(size=_SIZES[-1], bold=True), (0, 0.5), room
                )
            left = cell(left, heading, "", room)
        card = QRectF(inset, inset, left - inset, COUNTERS_HEIGHT * unit)
        plot.tips.append((card, self.tip))
        if self.card_ends is not None:
            plot.crowding.cover(card)
            plot.card(card, outline=Pen("rule"))
