"""Truth tables: the one on the plot, with outputs to flip, and the 16 of two inputs, to pick from."""

import functools
import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.document.new_scenes import truth_table_scene
from perceptron_gui.core.numbers.formatting import show
from perceptron_gui.core.teaching.truth_tables import TruthTable, is_truth_table, truth_tables
from perceptron_gui.session import edits, scene_edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.cloud import draw_markers
from perceptron_gui.ui.plots.picture import Drawn, Picture
from perceptron_gui.ui.plots.plotter import Pen, Plotter, Style
from perceptron_gui.ui.plots.pointer import Pointer
from perceptron_gui.ui.side_views.side_view import Exhibit, SideView, noted
from perceptron_gui.ui.theme import class_role

tables = functools.cache(truth_tables)


def load_table(session: Session, table: TruthTable) -> None:
    """Load a truth table's four points as an example, and keep the tab, side view and overlays."""
    scene, view = truth_table_scene(table.data), session.view
    view = scene.view.but(tab=view.tab, side=view.side, shown=view.shown)
    scene_edits.load_ready_made(
        session, f"Load {table.name}", replace(scene, view=view, title=table.name, example=True)
    )


class TruthTableEditor(SideView):
    """The side view that lists the points as a truth table, where a click flips an output."""

    title = "Truth table"

    def applies(self, session: Session) -> bool:
        """To points that are every row of 0s and 1s."""
        return is_truth_table(session.data)

    def show(self, session: Session) -> Exhibit:
        """A row for each point: its inputs, the output that is wanted, and the one that the model gives."""
        frame, notation = session.cursor.shown_frame, session.notation
        data, rows = frame.data, self._rows(session.data)
        headings = [
            "point",
            *notation.features(data),
            "wanted",
            "now" * (modelled := "line" not in session.view.omitted),
        ]

        def draw(plot: Plotter) -> None:
            view, given = plot.view, frame.predict(data.X)
            width, height = np.abs(view.zoom).tolist()
            size = min(16, round(height / plot.scale / 1.7))
            for column, heading in enumerate(headings):
                plot.text(view.pixels((column + 0.5, 0.5)), heading, Style("muted", 12), room=width)
            for number, row in enumerate(rows):
                at, label = (
                    view.pixels(np.array([(column + 0.5, -number - 0.5) for column in range(len(headings))])),
                    data.y[row],
                )
                plot.line(
                    view.pixels(np.array([(0, -number), (len(headings), -number)])), Pen("rule"), smooth=False
                )
                for middle, text in zip(at, (data.name(row), *map(show, data.X[row].tolist())), strict=False):
                    plot.text(middle, text, Style(size=size))
                half = np.array([min(0.4 * width, 34 * plot.scale), 0.38 * height])
                plot.card(QRectF(*(at[-2] - half), *(2 * half)), class_role(label))
                plot.text(at[-2], notation.label(label), Style("paper", size, bold=True))
                mark, role = ("✕", "bad") if frame.wrong[row] else ("✓", "good")
                plot.text(at[-1], f"{notation.label(given[row])} {mark}" * modelled, Style(role, size))

        camera = 0, -max(len(rows), 6), len(headings), 1
        return noted(Picture(camera, [Drawn(draw)], stretch=True), "", "Click a wanted output to flip it.")

    @staticmethod
    def _rows(data: Dataset) -> list[int]:
        """In counting order, whatever the order of visits."""
        return sorted(range(len(data)), key=lambda row: data.X[row].tolist())

    def click(self, session: Session, canvas: Canvas, pointer: Pointer) -> None:
        """Flip the output of the row under the pointer."""
        if 0 <= (number := math.floor(-pointer.place[1])) < len(session.data):
            edits.flip_points(session, np.array([self._rows(session.data)[number]]))


class TruthTableGallery(SideView):
    """The side view that is a gallery of the 16 truth tables."""

    title = "All 16 tables"

    def applies(self, session: Session) -> bool:
        """Beside one of them, or when it is asked for."""
        return session.view.side == "truth" or (session.data.dimension == 2 and is_truth_table(session.data))

    def show(self, session: Session) -> Exhibit:
        """A card for each table. If the verdict is on show, those that no line separates are marked."""
        told, data = session.shows("verdict"), session.data

        def draw(plot: Plotter) -> None:
            size, pixels = plot.view.corners[2] / 4, []
            for number, table in enumerate(tables()):
                corner, hard = size * (number % 4, number // 4), told and not table.separable
                card = QRectF(*(corner + 2), *(size - 4))
                plot.card(
                    card, "bad_tint" if hard else "panel", Pen("ink", 1.5) if table.data == data else None
                )
                side, middle = (
                    min(0.4 * size[0], size[1] - 46 * plot.scale),
                    corner + size / 2 - (0, 8 * plot.scale),
                )
                pixels.append(middle + side * (table.data.X - 0.5) * (1, -1))
                name = "✕ " * hard + table.name.replace("AND NOT ", "∧ ¬").replace("OR NOT ", "∨ ¬")
                plot.text(
                    (middle[0], card.bottom() - 2),
                    name,
                    Style("bad" if hard else "ink", 12),
                    (0.5, 1),
                    size[0],
                )
            labels = np.concatenate([table.data.y for table in tables()])
            for label in (-1, 1):
                draw_markers(plot, np.vstack(pixels)[labels == label], label, 6)

        count = sum(table.separable for table in tables())
        note = f"A line can learn {count} of the 16. " if told else ""
        return noted(Picture((0, 0, 4, 4), [Drawn(draw)], stretch=True), note, "Click one to load it.")

    def click(self, session: Session, canvas: Canvas, pointer: Pointer) -> None:
        """Load the table under the pointer."""
        column, row = pointer.place.clip(0, 3.999).astype(int)
        load_table(session, tables()[4 * (3 - row) + column])
