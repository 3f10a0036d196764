"""Every export format, by suffix. Qt is imported only for those that are pictures."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.run import Run
from perceptron_gui.core.scene import Document
from perceptron_gui.core.settings import whole
from perceptron_gui.files.documents import SUFFIX, save_document
from perceptron_gui.files.saving import write_text
from perceptron_gui.files.script import write_script
from perceptron_gui.files.solution import write_solution
from perceptron_gui.files.tables import points_as_text

MOST_FRAMES = 2_000


@dataclass(frozen=True)
class Options:
    size: tuple[int, int] = (1280, 720)
    most_frames: int = 100
    frames: bool = False
    """For PNG: the whole run, in a folder of numbered pictures."""
    solution: bool = False
    """For CSV: the worked solution in place of the points."""
    updates_only: bool = False
    worksheet: bool = False


def parse_size(text: str) -> tuple[int, int]:
    sides = re.split(r"\s*[x×X]\s*", text.strip())
    if len(sides) != 2:
        raise InputError(f"A size is a width and a height, such as 1280x720, not “{text[:40]}”.")
    width, height = (whole(100, 10_000)(side, "Each side of a picture") for side in sides)
    if not 0.5 <= width / height <= 4:
        raise InputError("A picture can be from half as wide as it is high to four times as wide.")
    return width, height


def parse_frames(text: str) -> int:
    return int(whole(3, MOST_FRAMES)(text, "The number of frames"))


def _figure(path: Path, document: Document, options: Options) -> Job[None]:
    from perceptron_gui.ui.export.figure import write_figure

    return write_figure(path, document.scene, options.size)


def _png(path: Path, document: Document, options: Options) -> Job[None]:
    from perceptron_gui.ui.export.animation import write_frames

    if options.frames:
        return write_frames(path.with_suffix(""), document.scene, options.size, options.most_frames)
    return _figure(path, document, options)


def _gif(path: Path, document: Document, options: Options) -> Job[None]:
    from perceptron_gui.ui.export.animation import write_gif

    return write_gif(path, document.scene, options.size, options.most_frames)


def _solution(path: Path, document: Document, options: Options) -> Job[None]:
    run, title = Run(document.scene.experiment), document.scene.title
    return write_solution(path, run, title, updates_only=options.updates_only, worksheet=options.worksheet)


def _csv(path: Path, document: Document, options: Options) -> Job[None]:
    if options.solution or options.updates_only or options.worksheet:
        return _solution(path, document, options)
    return write_text(path, points_as_text(document.scene.data))


@dataclass(frozen=True)
class Format:
    title: str
    write: Callable[[Path, Document, Options], Job[None]]
    drawn: bool = False


FORMATS = {
    ".png": Format("PNG picture", _png, drawn=True),
    ".svg": Format("SVG drawing", _figure, drawn=True),
    ".pdf": Format("PDF drawing", _figure, drawn=True),
    ".gif": Format("Looping GIF", _gif, drawn=True),
    ".md": Format("Markdown", _solution),
    ".tex": Format("LaTeX", _solution),
    ".csv": Format("CSV", _csv),
    ".py": Format(
        "Python script", lambda path, document, _: write_script(path, Run(document.scene.experiment))
    ),
    SUFFIX: Format("Perceptron document", lambda path, document, _: save_document(path, document)),
}


def format_of(path: Path) -> Format:
    if path.suffix.lower() not in FORMATS:
        raise InputError(
            f"The name {path.name} must end in one of {' '.join(FORMATS)}, which picks the format."
        )
    return FORMATS[path.suffix.lower()]
