"""A scene as a picture for slides and print, with no controls."""

import contextlib
import math
import re
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from perceptron_gui.core.document.scene import Document, Scene
from perceptron_gui.core.document.view import PICTURES
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.text.scene_text import text_parts
from perceptron_gui.files.saving import replacing
from perceptron_gui.ui.export.options import PARTS, Options
from perceptron_gui.ui.side_views.catalogue import SIDE_VIEWS, WHY_VIEWS, applicable, side_view_name
from perceptron_gui.ui.slides.still import Still
from perceptron_gui.ui.theme import LIGHT, SERIF_FONTS

_LAID_OUT_AREA = 960 * 560  # a figure of any size is this drawing, magnified


def _chosen_parts(scene: Scene, options: Options) -> Scene:
    """The scene with no more in it than the figure is to show."""
    view = options.applied_to(scene.view)
    if options.picture and options.picture != "plot":
        view = view.with_layout(options.picture)
    if set(options.without or ()) == set(PARTS):  # the bare points
        view = view.but(
            shown=tuple(name for name in view.shown if name == "verdict" and options.picture == "proof"),
            probe=None,
        )
    if options.plain:
        view = view.omitting("counters")
    scene = replace(scene, title=scene.title * (options.title and not options.plain))
    if scene.layout == "text" and not options.picture:
        return replace(scene, answer=scene.answer * options.answer)
    if (
        options.plain
        or options.picture == "plot"
        or not (options.picture or view.layout in (*PICTURES, "argument"))
    ):
        view = view.showing("proof", view.asks_for("proof")).showing("widest", view.asks_for("widest"))
        view = view.with_layout("plot")
    worded = options.text or options.answer
    words = {
        "caption": scene.caption * worded,
        "text": scene.text * worded,
        "answer": scene.answer * options.answer,
    }
    return replace(scene, view=view, layout=None, task=None, **words)  # type: ignore[arg-type]


def new_figure(scene: Scene, options: Options, vector: bool = False) -> Still:
    """A `vector` figure is laid out at its natural size, and any other at the size that is asked for."""
    zoom, scene = math.sqrt(math.prod(options.size) / _LAID_OUT_AREA), _chosen_parts(scene, options)
    figure = Still(QSize(*options.size) / (zoom if vector else 1), LIGHT.scaled(1 if vector else zoom), True)
    session = figure.session
    session.editor.open(Document((scene,)))
    session.answers.parts = len(text_parts(scene))
    session.answers.conceal(options.concealed)
    if options.picture in SIDE_VIEWS and side_view_name(session) != options.picture:
        suitable = ", ".join([*WHY_VIEWS, *applicable(session)])
        figure.close()
        raise InputError(
            f"The picture “{options.picture}” does not suit these points and this model. These do: "
            f"{suitable}."
        )
    return figure


def new_buffer() -> QBuffer:
    """An empty buffer for Qt to write a file into."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


def pdf_writer(buffer: QBuffer, size: QSize) -> QPdfWriter:
    """Pages of this size in pixels, with no margins."""
    pdf = QPdfWriter(buffer)
    pdf.setResolution(96)
    pdf.setPageSize(
        QPageSize(QSizeF(size) * 0.75, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    pdf.setPageMargins(QMarginsF())
    return pdf


def _svg(figure: Still) -> bytes:
    """Each font is followed by its kind, for a reader who does not have it."""
    buffer, svg = new_buffer(), QSvgGenerator()
    svg.setOutputDevice(buffer)
    svg.setSize(figure.size)
    svg.setViewBox(QRectF(0, 0, figure.size.width(), figure.size.height()))
    svg.setTitle("Perceptron")
    svg.setDescription("")
    svg.setResolution(96)
    with QPainter(svg) as painter:
        figure.paint(painter)

    def with_fallback(font: re.Match[str]) -> str:
        names = (
            [*SERIF_FONTS, "serif"]
            if font[2].startswith(SERIF_FONTS[0])
            else [font[2], "Helvetica", "Arial", "sans-serif"]
        )
        return f'{font[1]}font-family="{", ".join(names)}"'

    return re.sub(
        r'(<[^<>]*\s)font-family="([^"]*)"', with_fallback, bytes(buffer.data().data()).decode()
    ).encode()


def encoded(figure: Still, suffix: str) -> bytes:
    """The bytes of a figure's file: SVG or PDF for those suffixes, and else PNG."""
    if suffix == ".svg":
        return _svg(figure)
    buffer = new_buffer()
    if suffix == ".pdf":
        pdf = pdf_writer(buffer, figure.size)
        with QPainter(pdf) as painter:
            figure.paint(painter)
    elif not figure.image().save(buffer, "PNG"):  # type: ignore[call-overload]
        raise InputError("There is not enough memory for a picture of that size.")
    return bytes(buffer.data().data())


def write_figure(path: Path, scene: Scene, options: Options) -> Job[None]:
    """Write a scene as one picture, in the format that the path's suffix names."""
    with contextlib.closing(new_figure(scene, options, vector=path.suffix.lower() != ".png")) as figure:
        yield from figure.settle()
        with replacing(path) as file:
            file.write(encoded(figure, path.suffix.lower()))


def figure_image(scene: Scene, options: Options) -> Job[QImage]:
    """A scene as an image, once all that it shows has been worked out."""
    with contextlib.closing(new_figure(scene, options)) as figure:
        yield from figure.settle()
        return figure.image()
