"""Frames in the window, and in a GIF."""

import itertools
import statistics
import tempfile
from pathlib import Path
from unittest import mock

import psutil
from matplotlib.animation import PillowWriter

from perceptron_gui.core.jobs import finish
from perceptron_gui.files.bundled import example
from perceptron_gui.session.moves import next_update
from perceptron_gui.ui.export.formats import FORMATS
from perceptron_gui.ui.export.options import Options
from tests.benchmarks.points import overlapping
from tests.benchmarks.timing import FRAME, Row, seconds
from tests.benchmarks.windows import Matplotlib, answered, app, close, settle, window_on

START = 2000


def update(window, repeats):
    """The median time of a step that is an update, which is the costly kind, with every widget repainted."""

    def step():
        window.session.cursor.go(next_update(window.session.cursor))
        window.update()

    with mock.patch.object(window.plot, "update_items", wraps=window.plot.update_items) as drawn:
        times = [(settle(window), answered(window, step))[1] for _ in range(repeats)]
    assert (
        drawn.call_count
        >= repeats
        == window.session.frame.updates - window.session.cursor.run.updates_by(START)
    )
    return statistics.median(times)


def midway(data, **settings):
    window = window_on(data, **settings)
    window.session.cursor.seek(START)
    settle(window)
    return window


def lecture():
    """Ninety minutes at eight frames a second, round and round the lesson."""
    window = window_on(overlapping(3))
    window.session.editor.open(example("lesson"))
    window.present()
    session, sizes = window.presenter.session, []
    for minute in range(90):
        for frame in range(480):
            if frame % 28 == 0:
                session.editor.go_to_scene((minute + frame // 28) % 26)
            session.cursor.seek((minute + frame) % 60)
            app.processEvents()
        sizes.append(psutil.Process().memory_info().rss / 1e6)
    window.presenter.leave()
    close(window)
    return Row("Memory after a 90-minute lecture", sizes[-1], "after one minute", sizes[0], 1 / 1.1, "MB")


def rows():
    yield lecture()
    for name, settings in {
        "lift": {"lift": "quadratic"},
        "kernel": {"model": "kernel"},
        "network": {"model": "network"},
    }.items():
        window = midway(overlapping(500), **settings)
        mine = update(window, 41)
        yield Row(f"A curved boundary, {name}, 500 points", mine, "30 frames a second", 2 * FRAME, 1)
        close(window)

    window = window_on(data := overlapping(100), max_epochs=10)
    run, peer = window.session.cursor.run, Matplotlib(data, (1280, 720))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "run.gif")

        def pillow_writer():
            with (writer := PillowWriter(fps=10)).saving(peer.figure, path, 100):
                for number in itertools.islice(range(1, run.updates), 100):
                    peer.show(run.at(run.step_of(number)))
                    writer.grab_frame()

        mine = seconds(
            lambda: finish(FORMATS[".gif"].write(path, window.session.editor.document, Options())), 1
        )
        yield Row("A 100-frame 720p GIF", mine, "`PillowWriter`", seconds(pillow_writer, 1), 2)
    close(window)
