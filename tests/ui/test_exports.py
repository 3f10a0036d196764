import os
import random
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtWidgets import QApplication

from perceptron_gui import Dataset, InputError, read_table, train
from perceptron_gui.cli import main
from perceptron_gui.core.document.new_scenes import scene_of
from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.document.view import PICTURES
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.files.bundled import example
from perceptron_gui.ui.export.figure import figure_image
from perceptron_gui.ui.export.formats import FORMATS
from perceptron_gui.ui.export.options import Options
from perceptron_gui.ui.scene.overlays import OVERLAYS
from tests.ui.user import THREE

SMALL = Options(size=(640, 360))


def export(path, name="three-points", options=SMALL, **changes):
    finish(FORMATS[path.suffix].write(path, Document((replace(example(name).scene, **changes),)), options))
    return path


def test_from_the_window(user, tmp_path):
    user.place(THREE)
    user.key("End")
    user.file = tmp_path / "figure.png"
    user.menu("File", "Export", "Figure")
    user.type("Size", "2000 x 1000", enter=False)
    user.press("Export…")
    with Image.open(user.file) as image:
        assert image.size == (2000, 1000)
    user.menu("File", "Export", "Copy the figure")
    assert QApplication.clipboard().image().width() == 1600
    user.file = tmp_path / "points.csv"
    user.menu("File", "Export", "Points")
    assert read_table(user.file) == user.session.data
    user.file = tmp_path / "nowhere" / "sheet.md"
    user.menu("File", "Export", "Worksheet")
    user.press("Export…")
    assert "Could not write" in user.message
    user.menu("Exercises", "New exercise")
    user.type("Updates", "7", enter=False)
    user.press("Make it")
    assert train(user.session.data).updates == 7


@pytest.mark.parametrize("name", ["three-points", "moons", "pocket"])
def test_drawings_are_vectors_and_titles_stay_text(qapp, tmp_path, name):
    title = "<b>50%_a&b</b> =1+1"
    svg = ElementTree.parse(export(tmp_path / "a.svg", name, step=20, title=title))
    assert title in [text.strip() for text in svg.getroot().itertext()]
    assert not svg.findall(".//{*}image")
    pdf = export(tmp_path / "a.pdf", name, step=20).read_bytes()
    assert pdf.startswith(b"%PDF")
    assert b"/Subtype /Image" not in pdf


def test_a_gif_loops_through_the_same_frames_as_the_folder(qapp, tmp_path):
    export(tmp_path / "run.png", "or", replace(SMALL, frames=True))
    files = sorted((tmp_path / "run").iterdir())
    with Image.open(export(tmp_path / "run.gif", "or")) as gif:
        assert (gif.info["loop"], gif.n_frames, len(files)) == (0, 11, 11)  # the start, 9 updates, the end
        for frame, file in zip(ImageSequence.Iterator(gif), files, strict=True):
            with Image.open(file) as png:
                difference = np.abs(np.asarray(frame.convert("RGB"), int) - np.asarray(png.convert("RGB")))
            assert difference.mean() < 1.5


def test_a_long_run_is_sampled(qapp, tmp_path):
    with Image.open(export(tmp_path / "run.gif", "slow", replace(SMALL, most_frames=12))) as gif:
        assert gif.n_frames == 12


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_bad_path_is_reported(qapp, tmp_path, suffix):
    with pytest.raises(InputError, match="Could not write"):
        export(tmp_path / "nowhere" / f"a{suffix}")


@pytest.mark.parametrize("frames", [False, True])
def test_closing_during_an_export_leaves_nothing(user, tmp_path, frames):
    user.load("slow")
    (folder := tmp_path / "out").mkdir()
    path = folder / ("run.png" if frames else "run.gif")
    job = FORMATS[path.suffix].write(path, user.session.editor.document, Options(frames=frames))
    task = user.session.worker.start(job, print, "Exporting")
    while not os.listdir(folder):
        next(task.job)
    user.leave()
    assert not os.listdir(folder)


@pytest.mark.parametrize("suffix", [".png", ".svg", ".pdf", ".gif"])
@pytest.mark.parametrize("broken", ["ui.plots.grid.Grid.draw", "ui.scene.main_plot.main_picture"])
def test_a_failed_drawing_fails_the_export(qapp, tmp_path, monkeypatch, capsys, suffix, broken):
    monkeypatch.setattr(f"perceptron_gui.{broken}", lambda *_, **__: 1 / 0)
    assert main(["export", "--example", "xor", "-o", str(tmp_path / f"a{suffix}")]) == 2
    assert capsys.readouterr().err.startswith("The picture could not be drawn: ZeroDivisionError")
    assert not list(tmp_path.glob("*a*.*"))


@pytest.mark.parametrize("seed", range(4))
def test_every_overlay_and_view_draws_at_extreme_scales(qapp, seed):
    dice = random.Random(seed)
    for side in PICTURES * 3:
        X = [[dice.choice([0, 1, -1, 1e-300, 1e-12, 1e12, 5e-324]) for _ in range(2)] for _ in range(5)]
        settings = DEFAULTS.changed(
            bias=dice.random() < 0.5,
            max_epochs=3,
            eta=dice.choice([1, 1e12, 1e-300]),
            lift=dice.choice([None, None, "product"]),
            rule=dice.choice(["perceptron", "perceptron", "adaline"]),
            model=dice.choice(["linear"] * 4 + ["kernel", "network"]),
        )
        scene = scene_of(Dataset(X, [dice.choice([-1, 1]) for _ in X]), settings)
        view = scene.view.but(shown=("verdict", "loss", *OVERLAYS), runs=3).with_layout(side)
        assert finish(figure_image(replace(scene, view=view, step=7), SMALL)).width() == 640
