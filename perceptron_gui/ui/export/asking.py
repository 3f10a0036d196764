"""An export from the window: a few questions, a file name, then the work in the background."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from perceptron_gui.core.document.view import BESIDE, PICTURES
from perceptron_gui.core.jobs import Job
from perceptron_gui.files.solution import key_path
from perceptron_gui.session.session import Session
from perceptron_gui.ui.dialogs import choosing
from perceptron_gui.ui.dialogs.form import Form
from perceptron_gui.ui.dialogs.live_picture import LivePicture
from perceptron_gui.ui.export.figure import figure_image
from perceptron_gui.ui.export.formats import FORMATS, format_of, work_in
from perceptron_gui.ui.export.options import PARTS, Options, parse_frames, parse_size, parse_speed
from perceptron_gui.ui.slides.layouts import layout_titles
from perceptron_gui.ui.widgets.controls import Button

_FIGURES, _WRITTEN = (".png", ".svg", ".pdf"), (".md", ".tex", ".csv")


def _export(window: QWidget, session: Session, name: str, suffix: str, options: Options) -> None:
    """Typing the suffix of another format of the same kind picks that one."""
    family = next(
        (each for each in (_FIGURES, _WRITTEN) if suffix in each and name != "points" and not options.frames),
        (),
    )
    if path := choosing.file_to_save(window, "Export", name, FORMATS[suffix].title, [suffix, *family]):
        written = str(path.with_suffix("") if options.frames else path)
        if options.worksheet:
            if held := work_in(key := key_path(path)):
                return session.messages.refuse(
                    f"The key would replace {key.name}, {held}. Choose another name."
                )
            written += f", and its key to {key.name}"
        job = format_of(path).write(path, session.editor.document, options)
        task = session.worker.start(
            job, lambda _: session.messages.tell(f"Exported {written}"), f"Exporting {path.name}"
        )
        task.writes = True
    return None


def _kind(form: Form, *suffixes: str, **renamed: str) -> Callable[[], str]:
    titles = {suffix: renamed.get(suffix[1:], FORMATS[suffix].title) for suffix in suffixes}
    return form.choice("Format", "The kind of file", titles)


def _picture_fields(form: Form, session: Session, usual_size: str) -> Callable[[], Options]:
    """Add the choices for a picture, and its preview. Returns a function that reads them."""
    session.playback.pause()  # so that the picture is of the step on screen
    scene, size = session.scene, form.text("Size", "Width and height in pixels", usual_size)
    titles = {name: title for name, title in layout_titles(session).items() if name in BESIDE}
    open_now = scene.layout or (
        scene.view.layout if scene.view.layout in (*PICTURES, "argument", "proof") else None
    )
    beside = form.choice("Beside it", "What else the figure shows", {"plot": "Nothing", **titles}, open_now)
    words = {0: "The title", 1: "The title and the text", 2: "The title, the text and the answer"}
    wording = form.choice(
        "Words",
        "Those of the scene",
        {-1: "None", **dict(list(words.items())[: 2 + bool(scene.answer)])},
        int(scene.has_text),
    )
    drawn = {
        name: form.tick(title, "Untick to leave it out", name not in scene.view.omitted)
        for name, title in PARTS.items()
    }

    def leave_bare() -> None:
        for box in form.findChildren(QCheckBox):
            box.setChecked(False)
        for choice in form.findChildren(QComboBox):
            if choice.accessibleName() in ("Beside it", "Words"):
                choice.setCurrentIndex(0)

    form.rows.addRow("", Button("The bare points", "Leave out all else, as for an exam", leave_bare))

    def options() -> Options:
        return Options(
            parse_size(size()),
            picture=None
            if scene.layout == "text" or beside() == scene.view.layout == "argument"
            else beside(),
            title=wording() >= 0,
            text=wording() >= 1,
            answer=wording() >= 2,
            concealed=session.answers.concealed - {"why"}
            if wording() < 2 and beside() != "proof"
            else frozenset(),
            without=tuple(name for name, ticked in drawn.items() if not ticked()),
        )

    def draw() -> Job[QImage]:
        width, height = options().size
        return figure_image(session.scene, replace(options(), size=(960, round(960 * height / width))))

    form.next_column()
    form.rows.addRow(picture := LivePicture(form, session.worker, QSize(560, 350), draw))
    picture.redraw()
    return options


def exports(window: QWidget, session: Session) -> dict[str, Callable[[], None]]:
    """The function that begins each export."""

    def export(name: str, suffix: str, options: Options) -> None:
        QTimer.singleShot(
            0, window, partial(_export, window, session, name, suffix, options)
        )  # once the form has closed

    def figure() -> None:
        form = Form(window, "Export the figure", "Export…")
        kind, options = _kind(form, *_FIGURES), _picture_fields(form, session, "1920×1080")
        form.ask(lambda: export("figure", kind(), options()))

    def animation() -> None:
        form = Form(
            window, "Export the run", "Export…", "One frame for each update. A longer run is sampled evenly."
        )
        kind = _kind(form, ".gif", ".png", png="A folder of numbered PNG frames")
        most = form.text("Most frames", "A run with more updates is sampled", Options.most_frames)
        speed = form.text(
            "Frames a second", "Of a GIF. Left empty, the run takes about a quarter of a minute", ""
        )
        options = _picture_fields(form, session, "1280×720")

        def submit() -> None:
            timing = {"most_frames": parse_frames(most()), "speed": parse_speed(speed())}
            export("run", kind(), replace(options(), frames=kind() == ".png", **timing))  # type: ignore[arg-type]

        form.ask(submit)

    def handout() -> None:
        about = (
            "Every scene as the hall sees it, in one PDF. A question has a page before that of its answer."
        )
        form = Form(window, "Export the lecture", "Export…", about)
        size = form.choice(
            "Pages", "Their shape", {(1024, 768): "4:3, which suits paper", (1280, 720): "16:9"}
        )
        short = form.tick("Fewer pages", "Leave out the pages on which a question waits for its answer")
        form.ask(lambda: export("lecture", ".pdf", Options(size(), answer=short(), all_scenes=True)))

    def solution(worksheet: bool) -> None:
        name = "worksheet" if worksheet else "solution"
        form = Form(
            window,
            f"Export the {name}",
            "Export…",
            "The table with blanks. Its key goes to a second file, whose name ends in -key." * worksheet,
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

        session.worker.start(
            figure_image(session.scene, Options((1600, 900), concealed=session.answers.concealed - {"why"})),
            copied,
            "Drawing",
        )

    return {
        "figure": figure,
        "clipboard": copy_figure,
        "lecture": handout,
        "animation": animation,
        "solution": partial(solution, False),
        "worksheet": partial(solution, True),
        "script": partial(export, "perceptron_run", ".py", Options()),
        "points": partial(export, "points", ".csv", Options()),
    }
