"""The 16 truth tables of two inputs, to pick from."""

import functools
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.core.document.new_scenes import scene_of
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.core.teaching.truth_tables import TruthTable, truth_tables
from perceptron_gui.session import edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.canvas import Canvas, Pointer
from perceptron_gui.ui.plots.cloud import markers
from perceptron_gui.ui.plots.ink import Ink
from perceptron_gui.ui.plots.picture import Drawn, Picture
from perceptron_gui.ui.side_views.side_view import SideView

tables = functools.cache(truth_tables)


def load_table(session: Session, table: TruthTable) -> None:
    """Load a truth table's four points as an example, and keep the tab, side view and overlays."""
    scene, view = scene_of(table.data, DEFAULTS), session.view
    view = scene.view.but(tab=view.tab, side=view.side, shown=view.shown)
    edits.load_ready_made(
        session, f"Load {table.name}", replace(scene, view=view, title=table.name, example=True)
    )


def _at(pointer: Pointer | None) -> TruthTable | None:
    if pointer is None:
        return None
    column, row = pointer.place.clip(0, 3.999).astype(int)
    return tables()[4 * (3 - row) + column]


class TruthTables(SideView):
    """The side view that is a gallery of the 16 truth tables."""

    title = "The 16 truth tables"

    def show(self, session: Session) -> tuple[Picture, str]:
        """A card for each table. If the verdict is on show, those that no line separates are marked."""
        told, data = session.shows("verdict"), session.data

        def draw(ink: Ink) -> None:
            size = np.array([ink.width, ink.height]) / 4
            for number, table in enumerate(tables()):
                corner = size * (number % 4, number // 4)
                fill = "bad_tint" if told and not table.separable else "panel"
                card = QRectF(*(corner + 2), *(size - 4))
                ink.style("ink" if table.data == data else None, 1.5, fill=fill).drawRoundedRect(card, 6, 6)
                side = min(0.45 * size[0], size[1] - 42 * ink.scale)
                middle = corner + size / 2 - (0, 8 * ink.scale)
                markers(ink, middle + side * (table.data.X - 0.5) * (1, -1), table.data.y.tolist(), [5] * 4)
                name = table.name.replace("AND NOT ", "∧ ¬").replace("OR NOT ", "∨ ¬")
                name = f"✕ {name}" if fill == "bad_tint" else name
                ink.text(
                    (middle[0], card.bottom() - 1),
                    name,
                    "bad" if fill == "bad_tint" else "ink",
                    (0.5, 1),
                    12,
                    room=size[0],
                )

        count = sum(table.separable for table in tables())
        note = f"A line can learn {count} of the 16. " if told else ""
        return Picture((0, 0, 4, 4), [Drawn(draw)], stretch=True), note + "Click one to load it."

    def click(self, session: Session, canvas: Canvas, pointer: Pointer) -> None:
        """Load the table under the pointer."""
        if table := _at(pointer):
            load_table(session, table)
