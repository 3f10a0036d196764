"""The Export menu: a few questions, a file name, then the work in the background."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from perceptron_gui.session.session import Session
from perceptron_gui.ui.dialogs import choosing
from perceptron_gui.ui.dialogs.form import Form
from perceptron_gui.ui.export.figure import figure_image
from perceptron_gui.ui.export.formats import FORMATS, format_of
from perceptron_gui.ui.export.options import Options, parse_frames, parse_size
from perceptron_gui.ui.widgets.actions import Command

_FIGURES, _WRITTEN = (".png", ".svg", ".pdf"), (".md", ".tex", ".csv")


def _export(window: QWidget, session: Session, name: str, suffix: str, options: Options) -> None:
    """Typing the suffix of another format of the same kind picks that one."""
    family = next(
        (each for each in (_FIGURES, _WRITTEN) if suffix in each and name != "points" and not options.frames),
        (),
    )
    if path := choosing.file_to_save(window, "Export", name, FORMATS[suffix].title, [suffix, *family]):
        written = path.with_suffix("") if options.frames else path
        job = format_of(path).write(path, session.editor.document, options)
        task = session.worker.start(
            job, lambda _: session.messages.tell(f"Exported {written}"), f"Exporting {path.name}"
        )
        task.writes = True


def _kind(form: Form, *suffixes: str, **renamed: str) -> Callable[[], str]:
    titles = {suffix: renamed.get(suffix[1:], FORMATS[suffix].title) for suffix in suffixes}
    return form.choice("Format", "The kind of file", titles)


def export_commands(window: QWidget, session: Session) -> dict[str, Command]:
    """The commands of the Export menu, by name."""

    def export(name: str, suffix: str, options: Options) -> None:
        QTimer.singleShot(
            0, window, partial(_export, window, session, name, suffix, options)
        )  # once the form has closed

    def figure() -> None:
        form = Form(window, "Export the figure", "Export…")
        kind, size = (
            _kind(form, *_FIGURES),
            form.text("Size", "Width and height in pixels", "1920×1080"),
        )
        plain = form.tick("The plot alone", "Leave out the title, the counters and the picture beside it")
        form.ask(lambda: export("figure", kind(), Options(parse_size(size()), plain=plain())))

    def animation() -> None:
        form = Form(
            window, "Export the run", "Export…", "One frame for each update. A longer run is sampled evenly."
        )
        kind = _kind(form, ".gif", ".png", png="A folder of numbered PNG frames")
        size = form.text("Size", "Width and height in pixels", "1280×720")
        most = form.text("Most frames", "A run with more updates is sampled", Options.most_frames)
        form.ask(
            lambda: export(
                "run", kind(), Options(parse_size(size()), parse_frames(most()), frames=kind() == ".png")
            )
        )

    def solution(worksheet: bool) -> None:
        name = "worksheet" if worksheet else "solution"
        form = Form(
            window, f"Export the {name}", "Export…", "The table with blanks, followed by its key." * worksheet
        )
        kind = _kind(form, *_WRITTEN)
        only = form.tick("Updates only", "Leave out the steps that change nothing")
        form.ask(
            lambda: export(name, kind(), Options(solution=True, updates_only=only(), worksheet=worksheet))
        )

    def copy_figure() -> None:
        def copied(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            session.messages.tell("Copied the figure.")

        session.worker.start(figure_image(session.scene, Options((1600, 900))), copied, "Drawing")

    listed: dict[str, tuple[str, Callable[[], None], list[str]]] = {
        "figure": ("&Figure…", figure, ["Ctrl+E"]),
        "clipboard": ("&Copy the figure", copy_figure, ["Ctrl+Shift+C"]),
        "animation": ("&Animation…", animation, []),
        "solution": ("Worked &solution…", partial(solution, False), []),
        "worksheet": ("&Worksheet…", partial(solution, True), []),
        "script": ("P&ython script…", partial(export, "perceptron_run", ".py", Options()), []),
        "points": ("&Points as CSV…", partial(export, "points", ".csv", Options()), []),
    }
    return {
        f"export {name}": Command(*entry, enabled=lambda: len(session.data) > 0)
        for name, entry in listed.items()
    }
