"""A scene as a picture for slides and print: title, counters and canvas, with no controls."""

import contextlib
import math
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.scene import Document, Scene
from perceptron_gui.files.saving import replacing
from perceptron_gui.session.session import Session
from perceptron_gui.ui.compose import main_picture
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.counters import cells, paint_counters
from perceptron_gui.ui.plots.ink import Ink
from perceptron_gui.ui.theme import LIGHT

_LAID_OUT_AREA = 880 * 520  # a figure of any size is this drawing, magnified


class Figure:
    """It has a session of its own, so the user can go on working while it is exported."""

    def __init__(self, scene: Scene, size: tuple[int, int]) -> None:
        self.size, self.session = size, Session()
        self._zoom = math.sqrt(size[0] * size[1] / _LAID_OUT_AREA)
        self._width, self._height = (side / self._zoom for side in size)
        self._top = 30 * bool(scene.title) + 60
        self.canvas = Canvas("Figure")
        self.canvas.resize(round(self._width), round(self._height - self._top))
        self.session.changed.connect(self._compose)
        self.session.refused.connect(self._refuse)
        self._refusal = ""
        self.session.open(Document((scene,)))

    def _compose(self) -> None:
        self.canvas.show_picture(main_picture(self.session, inspecting=not self.session.frame.outcome), LIGHT)

    def _refuse(self, message: str) -> None:
        self._refusal = message

    def settle(self) -> Job[None]:
        """Wait for the run, and for whatever else is drawn."""
        self._compose()
        yield from self.session.worker.settle()
        if self._refusal:
            raise InputError(self._refusal)

    def close(self) -> None:
        self.session.worker.cancel_all()
        self.canvas.deleteLater()

    def paint(self, device: QPaintDevice, zoom: float = 1) -> None:
        with QPainter(device) as painter:
            painter.scale(zoom, zoom)
            painter.fillRect(QRectF(0, 0, self._width, self._height), LIGHT.colour("paper"))
            ink = Ink(painter, (self._width, self._top), (0, 0, 1, 1), LIGHT, {})
            if title := self.session.scene.title:
                ink.text((16, 8), title, "ink", (0, 0), 18, bold=True, room=self._width - 32)
            paint_counters(ink, cells(self.session.frame), self._top - 60)
            area = QRectF(0, 0, self.canvas.width(), self.canvas.height())
            self.canvas.scene().render(painter, area.translated(0, self._top), area)

    def image(self) -> QImage:
        image = QImage(*self.size, QImage.Format.Format_RGB32)
        image.fill(LIGHT.colour("paper"))
        self.paint(image, self._zoom)
        return image

    def encoded(self, suffix: str) -> bytes:
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        size = QSize(round(self._width), round(self._height))
        if suffix == ".svg":
            svg = QSvgGenerator()
            svg.setOutputDevice(buffer)
            svg.setSize(size)
            svg.setViewBox(QRectF(0, 0, size.width(), size.height()))
            svg.setTitle("Perceptron")
            svg.setDescription("")
            svg.setResolution(96)
            self.paint(svg)
        elif suffix == ".pdf":
            pdf = QPdfWriter(buffer)
            pdf.setResolution(96)
            pdf.setPageSize(
                QPageSize(QSizeF(size) * 0.75, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
            )
            pdf.setPageMargins(QMarginsF())
            self.paint(pdf)
        elif not self.image().save(buffer, "PNG"):  # type: ignore[call-overload]
            raise InputError("There is not enough memory for a picture of that size.")
        return bytes(buffer.data().data())


def write_figure(path: Path, scene: Scene, size: tuple[int, int]) -> Job[None]:
    with contextlib.closing(Figure(scene, size)) as figure:
        yield from figure.settle()
        with replacing(path) as file:
            file.write(figure.encoded(path.suffix.lower()))


def figure_image(scene: Scene, size: tuple[int, int]) -> Job[QImage]:
    with contextlib.closing(Figure(scene, size)) as figure:
        yield from figure.settle()
        return figure.image()
