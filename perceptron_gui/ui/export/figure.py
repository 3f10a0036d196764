"""A scene as a picture for slides and print: title, counters, plot and side view, with no controls."""

import contextlib
import math
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPoint, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from perceptron_gui.core.document.scene import Document, Scene
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.files.saving import replacing
from perceptron_gui.session.session import Session
from perceptron_gui.ui.export.options import Options
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.counters import COUNTERS_HEIGHT, Counters
from perceptron_gui.ui.plots.guard import collecting
from perceptron_gui.ui.plots.picture import Drawn, Picture
from perceptron_gui.ui.plots.plotter import Style
from perceptron_gui.ui.scene.compose import main_picture
from perceptron_gui.ui.side_views.catalogue import (
    SIDE_VIEWS,
    WHY_VIEWS,
    applicable,
    open_side_view,
    side_view_name,
)
from perceptron_gui.ui.side_views.side_view import Exhibit
from perceptron_gui.ui.theme import LIGHT
from perceptron_gui.ui.widgets.prose import Prose

_LAID_OUT_AREA = 960 * 560  # a figure of any size is this drawing, magnified


class Figure:
    """A scene laid out for export. It has its own session, so the user can go on working meanwhile."""

    def __init__(self, scene: Scene, options: Options, vector: bool = False) -> None:
        """A `vector` figure is laid out at its natural size, and any other at the size that is asked for."""
        self.session, zoom = Session(), math.sqrt(math.prod(options.size) / _LAID_OUT_AREA)
        self._theme = LIGHT.scaled(1 if vector else zoom)
        self.size = QSize(*options.size) / (zoom if vector else 1)
        width, height = self.size.width(), self.size.height()
        title, counters = (
            round(each * self._theme.scale) * (not options.plain)
            for each in (30 * bool(scene.title), COUNTERS_HEIGHT + 4)
        )
        top = title + counters
        scene = replace(scene, view=scene.view.with_picture(options.picture)) if options.picture else scene
        answering = scene.view.tab == "proof" and scene.view.why != "proof" and len(scene.data) > 0
        beside = (
            0 if options.plain else round(width * (0.5 if answering else 0.4 * (scene.view.tab == "views")))
        )
        self._words = [Prose("Above"), Prose("Below")] if answering and beside else []
        gap = round(8 * self._theme.scale)
        self._canvases: dict[str, Canvas] = {}
        for name, rect in {
            "title": QRect(0, 0, width, title),
            "counters": QRect(0, title, width, counters),
            "plot": QRect(0, top, width - beside, height - top),
            "side": (side := QRect(width - beside + 2 * gap, top, beside - 4 * gap, height - top - gap)),
        }.items():
            if not rect.isEmpty():
                self._canvases[name] = Canvas(name)
                self._canvases[name].setMinimumSize(1, 1)
                self._canvases[name].setGeometry(rect)
        self._side = side
        self.session.changed.connect(self._compose)
        self.session.messages.refused.connect(self._refuse)
        self._faults: list[BaseException] = []
        self.session.editor.open(Document((scene,)))
        if options.picture in SIDE_VIEWS and side_view_name(self.session) != options.picture:
            suitable = ", ".join([*WHY_VIEWS, *applicable(self.session)])
            self._refuse(
                f"The picture “{options.picture}” does not suit these points and this model. These "
                f"do: {suitable}."
            )

    @property
    def _parts(self) -> list[Canvas | Prose]:
        return [*self._canvases.values(), *self._words]

    def _picture(self, name: str) -> Picture:
        session, unit = self.session, self._theme.scale
        if name == "title":
            style = Style(size=18, bold=True)
            return Picture(
                marks=[
                    Drawn(lambda plot: plot.text((14 * unit, 7 * unit), session.scene.title, style, (0, 0)))
                ]
            )
        if name == "counters":
            return Picture(marks=[Counters(session.frame, session.notation)])
        if name == "side" and (side := open_side_view(session)):
            return self._between_words(side.show(session))
        return main_picture(session, inspecting=not session.frame.outcome)

    def _between_words(self, exhibit: Exhibit) -> Picture:
        """Lay out an answer's words, and give its picture the room that they leave."""
        if self._words:
            room, gap = QRect(self._side), round(6 * self._theme.scale)
            for prose, paragraphs in zip(self._words, (exhibit.above, exhibit.below), strict=True):
                prose.resize(room.width(), prose.height())
                prose.say(paragraphs, self._theme)
            above, below = self._words
            above.move(room.topLeft())
            below.move(room.left(), room.bottom() - below.height())
            room.adjust(0, above.height() + gap, 0, -below.height() - gap)
            self._canvases["side"].setGeometry(room)
        return exhibit.picture

    def _compose(self) -> None:
        with collecting(self._faults):
            for name, canvas in self._canvases.items():
                canvas.show_picture(self._picture(name), self._theme)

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
        for part in self._parts:
            part.deleteLater()

    def paint(self, device: QPaintDevice) -> None:
        """Draw the whole figure on a device. A fault raises InputError."""
        with collecting(self._faults), QPainter(device) as painter:
            painter.fillRect(QRect(QPoint(), self.size), LIGHT.colour("paper"))
            for part in self._parts:
                part.render_to(painter, part.pos().toPointF())
        self._check()

    def image(self) -> QImage:
        """The figure as an image of the size that was asked for."""
        image = QImage(self.size, QImage.Format.Format_RGB32)
        image.fill(LIGHT.colour("paper"))
        self.paint(image)
        return image

    def encoded(self, suffix: str) -> bytes:
        """The bytes of the figure's file: SVG or PDF for those suffixes, and else PNG."""
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        size = self.size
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
    with contextlib.closing(Figure(scene, options, vector=path.suffix.lower() != ".png")) as figure:
        yield from figure.settle()
        with replacing(path) as file:
            file.write(figure.encoded(path.suffix.lower()))


def figure_image(scene: Scene, options: Options) -> Job[QImage]:
    """A scene as an image, once all that it shows has been worked out."""
    with contextlib.closing(Figure(scene, options)) as figure:
        yield from figure.settle()
        return figure.image()
