"""Redraw the pictures in the manual from the real window: `python -m tests.pictures`. It needs pdftoppm."""

import os
import subprocess
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from perceptron_gui.cli import main
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.files.bundled import example
from perceptron_gui.ui.application import application
from perceptron_gui.ui.dialogs.preview import Preview
from perceptron_gui.ui.dialogs.scenes import SceneForm
from perceptron_gui.ui.main.window import Window
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.slides.strip import SceneStrip

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def save(widget, name, size):
    widget.showNormal()
    widget.resize(*size)
    for _ in range(3):
        finish(widget.session.worker.settle())
        widget.repaint()
        application().processEvents()
        for strip in widget.findChildren(SceneStrip):
            strip.draw_thumbnails()
    for canvas in QApplication.allWidgets():
        if isinstance(canvas, Canvas):
            canvas.stop_animation()
    widget.grab().save(str(IMAGES / name))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PERCEPTRON_GUI_DATA"] = folder
        application(display=False)
        window = Window(example("three-points"))
        window.choose_theme("light")
        window.session.cursor.seek(31)
        save(window, "window.png", (1366, 738))
        window.session.cursor.finish()
        window.commands.actions["answer convergence"].trigger()
        save(window, "why.png", (1366, 738))
        window.session.editor.open(example("xor"))
        window.session.cursor.finish()
        window.commands.actions["why"].trigger()
        save(window, "xor.png", (1366, 738))

        for name, picture in (
            ("rates", "compare.png"),
            ("xor-lifted", "lifted.png"),
            ("and", "textbook.png"),
        ):
            book = DEFAULTS.changed(textbook="threshold" if name == "and" else None)
            window.session.editor.open(example(name).written_like(book))
            window.session.cursor.seek(10) if name == "and" else window.session.cursor.finish()
            save(window, picture, (1100, 660))
        window.session.editor.open(example("lesson"))
        window.clicker.jump(5)
        save(window, "learn.png", (1100, 660))
        main(["homework", "--students", "1", "-o", str(Path(folder, "class"))])
        (sheet,) = Path(folder, "class").glob("sheets/*.pdf")
        top = "-png", "-singlefile", "-r", "100", "-H", "560"
        subprocess.run(["pdftoppm", *top, sheet, IMAGES / "sheet"], check=True)
        table = Path(folder, "gates.csv")
        table.write_text("n,A,B,out\n1,0,0,no\n2,0,1,yes\n3,1,0,yes\n4,1,1,no\n")
        window.files.open(table)
        finish(window.session.worker.settle())
        application().processEvents()
        (preview := window.findChild(Preview)).grab().save(str(IMAGES / "table-preview.png"))
        preview.reject()

        window.session.editor.open(example("lesson"))
        window.session.editor.go_to_scene(20)
        window.present()
        while window.presenter.clicker.reveal():
            pass
        save(window.presenter.hall, "presenting.png", (1024, 768))
        window.presenter.front.commands.actions["swap"].trigger()
        application().processEvents()
        window.presenter.clicker.jump(9)
        for _ in range(4):
            window.presenter.clicker.next()
        application().processEvents()
        window.presenter.hall.showNormal()
        window.presenter.hall.resize(1024, 768)
        save(window.presenter.console, "console.png", (1366, 768))
        window.presenter.leave()
        window.session.editor.go_to_scene(4)
        form = SceneForm(window, window.session)
        form.ask(form.apply)
        finish(window.session.worker.settle())
        form.grab().save(str(IMAGES / "writing.png"))
        form.reject()
        window.session.editor.open(example("three-points"))
        window.commands.actions["practise"].trigger()
        window.practising.page.begin("own")
        pane = window.practising.page.pane
        for _ in range(13):
            pane.show_me()
        pane._weights.fill(["−1", "−1", "−1"])
        pane.submit()
        save(window, "practice.png", (1366, 738))
        window.close()
        main(["export", "--example", "three-points", "--size", "720x560", "-o", str(IMAGES / "run.gif")])
