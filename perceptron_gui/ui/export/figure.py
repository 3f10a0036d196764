"""A scene as a picture for slides and print: title, counters, canvas and side view, with no controls."""

import contextlib
import math
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from perceptron_gui.core.document.scene import Document, Scene
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.files.saving import replacing
from perceptron_gui.session.session import Session
from perceptron_gui.ui.export.options import Options
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.counters import Readout, paint_counters
from perceptron_gui.ui.plots.guard import collecting
from perceptron_gui.ui.plots.ink import Ink
from perceptron_gui.ui.scene.compose import main_picture
from perceptron_gui.ui.side_views.catalogue import open_side_view
from perceptron_gui.ui.theme import LIGHT

_LAID_OUT_AREA = 880 * 520  # a figure of any size is this drawing, magnified


class Figure:
    """A scene laid out for export. It has its own session, so the user can go on working meanwhile."""

    def __init__(self, scene: Scene, options: Options) -> None:
        self.size, self.session, self._plain = options.size, Session(), options.plain
        self._zoom = math.sqrt(math.prod(self.size) / _LAID_OUT_AREA)
        self._width, self._height = (side / self._zoom for side in self.size)
        self._top = 0 if self._plain else 30 * bool(scene.title) + 60
        beside = 0.36 * self._width * (scene.view.tab == "views" and not self._plain)
        self._canvases = [Canvas("Figure"), *([Canvas("Side view")] if beside else [])]
        for canvas, width in zip(self._canvases, (self._width - beside, beside - 16), strict=False):
            canvas.resize(round(width), round(self._height - self._top))
        self.session.changed.connect(self._compose)
        self.session.messages.refused.connect(self._refuse)
        self._faults: list[BaseException] = []
        self.session.editor.open(Document((scene,)))

    def _compose(self) -> None:
        session = self.session
        with collecting(self._faults):
            self._canvases[0].show_picture(main_picture(session, inspecting=not session.frame.outcome), LIGHT)
            if self._canvases[1:] and (side := open_side_view(session)):
                self._canvases[1].show_picture(side.show(session)[0], LIGHT)

    def _refuse(self, message: str) -> None:
        self._faults.append(InputError(message))

    def _check(self) -> None:
        """A picture with a part missing is a failure."""
        for fault in self._faults:
            cause = f"The picture could not be drawn: {type(fault).__name__}: {fault}."
            raise InputError(str(fault) if isinstance(fault, InputError) else cause) from fault

    def settle(self) -> Job[None]:
        """Wait for the run, and for whatever else is drawn."""
        self._compose()
        yield from self.session.worker.settle()
        self._check()

    def close(self) -> None:
        """Cancel the figure's work, and delete its canvases."""
        self.session.worker.cancel_all()
        for canvas in self._canvases:
            canvas.deleteLater()

    def paint(self, device: QPaintDevice, zoom: float = 1) -> None:
        """Draw the whole figure on a device, magnified by `zoom`. A fault raises InputError."""
        with collecting(self._faults), QPainter(device) as painter:
            painter.scale(zoom, zoom)
            painter.fillRect(QRectF(0, 0, self._width, self._height), LIGHT.colour("paper"))
            ink = Ink(painter, (self._width, self._top), (0, 0, 1, 1), LIGHT, {})
            if not self._plain:
                ink.text(
                    (16, 8), self.session.scene.title, "ink", (0, 0), 18, bold=True, room=self._width - 32
                )
                paint_counters(ink, Readout(self.session.frame, self.session.notation), self._top - 60)
            left = 0
            for canvas in self._canvases:
                area = QRectF(0, 0, canvas.width(), canvas.height())
                canvas.scene().render(painter, area.translated(left, self._top), area)
                left += canvas.width() + 8
        self._check()

    def image(self) -> QImage:
        """The figure as an image of the size that was asked for."""
        image = QImage(*self.size, QImage.Format.Format_RGB32)
        image.fill(LIGHT.colour("paper"))
        self.paint(image, self._zoom)
        return image

    def encoded(self, suffix: str) -> bytes:
        """The bytes of the figure's file: SVG or PDF for those suffixes, and else PNG."""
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


def write_figure(path: Path, scene: Scene, options: Options) -> Job[None]:
    """Write a scene as one picture, in the format that the path's suffix names."""
    with contextlib.closing(Figure(scene, options)) as figure:
        yield from figure.settle()
        with replacing(path) as file:
            file.write(figure.encoded(path.suffix.lower()))


def figure_image(scene: Scene, options: Options) -> Job[QImage]:
    """A scene as an image, once all that it shows has been worked out."""
    with contextlib.closing(Figure(scene, options)) as figure:
        yield from figure.settle()
        return figure.image()
