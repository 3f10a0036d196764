"""The points: full markers while they are few, single stamps of pixels when they are many."""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.numbers.arrays import Floats, Ints, Mask
from perceptron_gui.ui.plots.plotter import LegendEntry, Pen, Plotter, Same, Style
from perceptron_gui.ui.plots.stamps import Stamps
from perceptron_gui.ui.plots.symbols import symbol
from perceptron_gui.ui.theme import class_role

MOST_MARKERS = 1_200
MOST_VECTOR_MARKERS = 20_000
MOST_RINGED = 30  # among more points, rings would run into one another
_MOST_COUNTED = 300  # stacks are counted among this many points
_WRONG = "wrong now"
_SQUARE = np.array([(x, y) for x in (-0.7, 0, 0.7) for y in (-0.7, 0, 0.7)])


def marker_radius(count: int) -> float:
    """The radius of a marker in pixels, which is smaller the more points there are."""
    return 10 if count <= MOST_RINGED else 6 if count <= 150 else 4.5 if count <= 500 else 3.5


def draw_markers(
    plot: Plotter, pixels: Floats, label: int, radius: float | Floats, glyph: str = "", hollow: bool = False
) -> None:
    """The markers of one class: blue discs or orange squares. Large ones carry the glyph."""
    role, usual = class_role(label), float(np.min(radius, initial=10))
    outline = Pen(role if hollow else "paper", max(1.2 * hollow, usual / 5 if usual > 7 else usual / 7))
    plot.markers(
        pixels, radius, outline, "paper" if hollow else role, shape=symbol(label < 0, glyph * (usual > 7))
    )


@dataclass(frozen=True)
class Cloud:
    """A mark for labelled points. Wrong ones are ringed or outlined, and `emphasis` makes some larger."""

    places: Floats
    labels: Ints
    wrong: Mask | None = None
    hollow: Ints | None = None
    """Rows."""
    names: Sequence[str] = ()
    emphasis: Ints | None = None
    most_radius: float = 10
    glyphs: tuple[str, str] = ("", "")
    """What the markers of the negative and the positive class carry."""

    def taken(self, rows: Ints, places: Floats) -> Cloud:
        """Only these rows of the cloud, with the whole of it moved to other places."""
        wrong, names = (
            None if self.wrong is None else self.wrong[rows],
            [self.names[row] for row in rows if self.names],
        )
        return Cloud(
            places[rows],
            self.labels[rows],
            wrong,
            None,
            names,
            None,
            min(self.most_radius, marker_radius(len(places))),
            self.glyphs,
        )

    def draw(self, plot: Plotter) -> None:
        """Draw the points in sight as markers, with their names or counts; or as stamps if too many."""
        most = MOST_VECTOR_MARKERS if plot.vector else MOST_MARKERS
        if len(self.places) <= most or self.emphasis is not None:
            self._draw_rows(
                plot, np.flatnonzero(plot.view.inside(plot.view.pixels(self.places), -20 * plot.scale))
            )
        else:
            key = Same(self.places), Same(self.labels), Same(self.hollow)
            stamps = plot.remember(
                "stamps", key, lambda: Stamps(plot.view, self.places, self.labels, self.hollow)
            )
            if stamps.count <= most:
                self._draw_rows(plot, stamps.rows)
            else:
                stamps.draw(plot, self.wrong)
                if self.wrong is not None and self.wrong.any():
                    plot.legend.append(LegendEntry(_WRONG, lambda at: plot.markers(at, 2.5, None, "ink")))
        if self.hollow is not None and len(self.hollow):
            plot.legend.append(LegendEntry("held out", lambda at: draw_markers(plot, at, 1, 5, hollow=True)))

    def _draw_rows(self, plot: Plotter, rows: Ints) -> None:
        pixels, labels = plot.view.pixels(self.places[rows]), self.labels[rows]
        radii = np.full(len(rows), radius := float(min(self.most_radius, marker_radius(len(rows)))))
        if varied := self.emphasis is not None and bool(self.emphasis.any()):
            assert self.emphasis is not None
            shares = self.emphasis[rows] / max(4, int(self.emphasis.max()))
            radii = (2 * radii * (0.75 + np.sqrt(shares))).round() / 2
            plot.legend.append(LegendEntry("larger points had more mistakes"))
        stacks = plot.remember(
            ("stacks", id(self.places)), Same(self.places), lambda: _stacks(self.places[rows])
        )
        fanned = pixels.copy()
        for stack in stacks:
            if len(stack) > 1:  # so that both classes show
                fanned[stack] += np.outer(
                    np.linspace(-0.4, 0.4, len(stack)) * radii[stack] * plot.scale, (1, -1)
                )
        held = (
            np.isin(rows, self.hollow)
            if self.hollow is not None and len(self.hollow)
            else np.zeros(len(rows), bool)
        )
        close = _overlapping(pixels, 1.7 * radius * plot.scale)
        radii[close] *= 0.5  # so that a line between them can be seen
        for hollow, small in itertools.product({False, bool(held.any())}, {False, bool(close.any())}):
            for label, glyph in zip((-1, 1), self.glyphs, strict=True):
                if (these := (labels == label) & (held == hollow) & (close == small)).any():
                    size = radii[these] if varied else float(radii[these][0])
                    draw_markers(plot, fanned[these], label, size, glyph, hollow)
        if self.wrong is not None and (wrong := self.wrong[rows]).any():
            _mark_wrong(
                plot,
                pixels[wrong],
                labels[wrong],
                radii[wrong],
                radius > marker_radius(MOST_RINGED + 1),
            )
        if len(rows) > 60:
            plot.crowding.take_pixels(pixels[:, None] + radius * plot.scale * _SQUARE)
        for first, *others in stacks if len(rows) <= 60 else ():
            plot.occupy(pixels[first], 1.25 * radii[first])
            if self.names or others:
                named = self.names and len(others) < 3
                text = (
                    ", ".join(self.names[rows[index]] for index in (first, *others))
                    if named
                    else f"×{1 + len(others)}"
                )
                plot.label(
                    pixels[first], text, Style(size=14, bold=True), 1.25 * radii[first] + 1, first=True
                )


def _overlapping(pixels: Floats, reach: float) -> Mask:
    """Among a few points, those that have another within reach but not at the same place."""
    if len(pixels) > MOST_RINGED:
        return np.zeros(len(pixels), dtype=bool)
    distances = np.linalg.norm(pixels[:, None] - pixels, axis=2)
    return np.asarray(((distances > 0) & (distances < reach)).any(axis=1))


def _stacks(places: Floats) -> list[list[int]]:
    """The points that share each place, as long as there are few enough to tell."""
    stacks = defaultdict(list)
    for index, place in enumerate(places.tolist() if len(places) <= _MOST_COUNTED else ()):
        stacks[tuple(place)].append(index)
    return list(stacks.values())


def _mark_wrong(plot: Plotter, pixels: Floats, labels: Ints, radii: Floats, few: bool) -> None:
    """A ring round each of a few points. In a cloud, a dark edge that reaches no neighbour."""

    def outline(pixels: Floats, label: int, radii: Floats) -> None:
        size = radii[0] if len(radii) and (radii == radii[0]).all() else radii
        plot.markers(
            pixels,
            1.55 * size + 1.5 if few else size + 1,
            Pen("ink", 1.7),
            shape=symbol(label < 0 and not few),
        )

    def sample(at: Floats) -> None:
        if not few:
            draw_markers(plot, at, 1, 4)
        outline(at, 1, np.array([3.0 if few else 4.0]))

    for label in (-1, 1):
        outline(pixels[labels == label], label, radii[labels == label])
    plot.legend.append(LegendEntry(_WRONG, sample))
