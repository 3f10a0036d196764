"""A whole lecture as one vector PDF: a handout, and a backup to present from."""

import contextlib
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter

from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.jobs import Job
from perceptron_gui.files.saving import replacing
from perceptron_gui.ui.export.figure import new_buffer, pdf_writer
from perceptron_gui.ui.export.options import Options
from perceptron_gui.ui.slides.still import Still
from perceptron_gui.ui.theme import LIGHT

_MOST_STEP_PAGES = 12  # in one scene


def _needs_page(still: Still, pages: Sequence[str], questions: bool) -> bool:
    """Whether the next press would answer the scene's question, or take away words that no page has yet."""
    press, session, text = still.clicker.upcoming(), still.session, still.slide.text
    assert press
    if press.kind == "advance":
        worked = session.view.tab == "step" and session.frame.step > 0 and len(pages) < _MOST_STEP_PAGES
        return (questions and not pages) or worked
    if press.kind in ("answer", "text"):
        shown = session.answers.parts
        crowded_out = text.first_in_sight(shown + 1) > text.first_in_sight(shown) and text.text not in pages
        return (press.kind == "answer" and questions and not pages) or (
            press.reveals_text and (text.isHidden() or crowded_out)
        )
    return press.kind == "line"


def write_handout(path: Path, document: Document, options: Options) -> Job[None]:
    """Each scene is pressed through as in the hall. A question has a page before that of its answer."""
    size = QSize(*options.size) * math.sqrt(1024 * 768 / math.prod(options.size))
    scenes = tuple(replace(scene, view=options.applied_to(scene.view)) for scene in document.scenes)
    buffer = new_buffer()
    pdf = pdf_writer(buffer, size)
    pdf.setTitle(scenes[0].title)
    with contextlib.closing(Still.for_hall(size, LIGHT)) as still, QPainter(pdf) as painter:
        for index in range(len(scenes)):
            yield from still.open(Document(scenes, index))
            pages: list[str] = []  # the text that each shows
            more = True
            while more:
                if not (more := still.has_more()) or _needs_page(still, pages, not options.answer):
                    if index or pages:
                        pdf.newPage()
                    still.paint(painter)
                    pages.append(still.slide.text.text)
                    yield index / len(scenes)
                if more:
                    yield from still.press()
    with replacing(path) as file:
        file.write(buffer.data().data())
