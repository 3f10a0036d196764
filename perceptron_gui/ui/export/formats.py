"""Every export format, by suffix. Qt is imported only for those that are pictures."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.documents import SUFFIX, is_document, save_document
from perceptron_gui.files.saving import write_text
from perceptron_gui.files.script import write_script
from perceptron_gui.files.solution import is_solution, write_solution
from perceptron_gui.files.tables import TABLE_SUFFIXES, points_as_text
from perceptron_gui.ui.export.options import Options
lazy from perceptron_gui.ui.export.animation import write_frames, write_gif
lazy from perceptron_gui.ui.export.figure import write_figure
lazy from perceptron_gui.ui.export.handout import write_handout


def _figure(path: Path, document: Document, options: Options) -> Job[None]:
    return write_figure(path, document.scene, options)


def _pdf(path: Path, document: Document, options: Options) -> Job[None]:
    return (write_handout if options.all_scenes else _figure)(path, document, options)


def _png(path: Path, document: Document, options: Options) -> Job[None]:
    if options.frames:
        return write_frames(path.with_suffix(""), document.scene, options)
    return _figure(path, document, options)


def _gif(path: Path, document: Document, options: Options) -> Job[None]:
    return write_gif(path, document.scene, options)


def _solution(path: Path, document: Document, options: Options) -> Job[None]:
    run, title = Run(document.scene.experiment), document.scene.title
    return write_solution(path, run, title, updates_only=options.updates_only, worksheet=options.worksheet)


def _csv(path: Path, document: Document, options: Options) -> Job[None]:
    if options.solution or options.updates_only or options.worksheet:
        return _solution(path, document, options)
    notation = notation_of(document.scene.experiment.settings)
    return write_text(
        path, points_as_text(notation.as_table(document.scene.data), ",", notation.table_labels)
    )


@dataclass(frozen=True)
class Format:
    """One kind of exported file, and the job that writes it."""

    title: str
    write: Callable[[Path, Document, Options], Job[object]]
    takes: tuple[str, ...] = ()
    """The flags that mean something for it."""

    @property
    def drawn(self) -> bool:
        """Whether it is a picture, and so needs Qt."""
        return "size" in self.takes


_PICTURE, _WORKED = (
    ("size", "plain", "picture", "text", "answer", "without"),
    ("solution", "updates_only", "worksheet"),
)
FORMATS = {
    ".png": Format("PNG picture", _png, (*_PICTURE, "step", "frames", "max_frames")),
    ".svg": Format("SVG drawing", _figure, (*_PICTURE, "step")),
    ".pdf": Format("PDF drawing", _pdf, (*_PICTURE, "step", "all_scenes")),
    ".gif": Format("Looping GIF", _gif, (*_PICTURE, "max_frames", "speed")),
    ".md": Format("Markdown", _solution, _WORKED),
    ".tex": Format("LaTeX", _solution, _WORKED),
    ".csv": Format("CSV", _csv, (*_WORKED, "step")),
    ".py": Format(
        "Python script", lambda path, document, _: write_script(path, Run(document.scene.experiment))
    ),
    SUFFIX: Format("Perceptron document", lambda path, document, _: save_document(path, document), ("step",)),
}


def format_of(path: Path) -> Format:
    """The format that a path's suffix names. An unknown suffix raises InputError."""
    if path.suffix.lower() not in FORMATS:
        raise InputError(
            f"The name {path.name} must end in one of {' '.join(FORMATS)}, which picks the format."
        )
    return FORMATS[path.suffix.lower()]


def work_in(path: Path) -> str | None:
    """What a file holds that an export could not make again: "a document", "a table of points" or None."""
    target = Path(os.path.realpath(path))
    if not os.path.isfile(target) or not os.path.getsize(target):
        return None
    if is_document(target):
        return "a document"
    return (
        "a table of points" if target.suffix.lower() in TABLE_SUFFIXES and not is_solution(target) else None
    )
