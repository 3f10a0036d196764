"""From an input to the repainted window, and the longest stall during long jobs."""

import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from perceptron_gui.core.jobs import finish
from perceptron_gui.files.documents import save_document
from perceptron_gui.files.tables import points_as_text
from perceptron_gui.session import edits
from perceptron_gui.ui.export.formats import FORMATS
from perceptron_gui.ui.export.options import Options
from perceptron_gui.ui.side_views.catalogue import WHY_VIEWS
from tests.benchmarks.points import awkward, overlapping, separable
from tests.benchmarks.timing import FRAME, Row
from tests.benchmarks.windows import answered, app, close, window_on

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
PAGES = {
    "Steps": {"tab": "step"},
    "Points": {"tab": "points"},
    "Proof": {"tab": "proof", "why": "proof"},
    "Compare": {"tab": "compare", "shown": ("verdict", "pocket", "averaged")},
    **{name: {"tab": "views", "side": name} for name in ("neuron", "bars", "weights", "3d", "many")},
    **{name: {"tab": "proof", "why": name} for name in WHY_VIEWS},
}


def gestures(window):
    plot, session = window.plot, window.session
    viewport, timeline = plot.viewport(), window.workspace.transport.scrubber.viewport()
    session.cursor.seek(2 * len(session.data))
    while session.cursor.seeking:
        app.processEvents()
    for k in range(12):
        yield lambda k=k: QTest.mouseClick(timeline, LEFT, PLAIN, QPoint(60 + 17 * k, 30))
    for k in range(12):
        yield lambda k=k: QTest.mouseClick(viewport, LEFT, PLAIN, QPoint(70 + 30 * k, 90))
    before = session.data.X.copy()
    QTest.mousePress(viewport, LEFT, PLAIN, plot.position(session.projection.points[-1]).toPoint())
    for k in range(12):
        yield lambda k=k: QTest.mouseMove(viewport, QPoint(90 + 10 * k, 130))
    QTest.mouseRelease(viewport, LEFT, PLAIN, QPoint(200, 130))
    assert not np.array_equal(before, session.data.X), "the drag missed its point"
    yield from [session.editor.undo] * 12
    for factor in [0.9] * 6 + [1.1] * 6:
        yield lambda factor=factor: plot.zoom(factor)


def response(data, view, drag_only=False, **settings):
    window = window_on(data, {"tab": "step"}, **settings)
    window.session.editor.look(window.session.view.but(**view))
    times = [answered(window, action) for action in gestures(window)]
    close(window)
    return float(np.percentile(times[24:36] if drag_only else times, 95))


def stall(window, begin, limit=3):
    """The longest that the window goes without looking at its input."""
    marks = [time.perf_counter()]
    begin()
    while len(marks) < 3 or (
        any(task.wanted for task in window.session.worker.tasks) and marks[-1] < marks[0] + limit
    ):
        marks.append(time.perf_counter())
        app.processEvents()
    window.session.worker.cancel_all()
    return max(later - earlier for earlier, later in itertools.pairwise([*marks, time.perf_counter()]))


def long_jobs(window, folder):
    session = window.session

    def look(**view):
        return lambda: session.editor.look(session.view.but(**view))

    def export(suffix):
        return lambda: session.worker.start(
            FORMATS[suffix].write(folder / f"out{suffix}", session.editor.document, Options()), id
        )

    (folder / "in.csv").write_text("".join(points_as_text(session.data)))
    finish(save_document(folder / "in.perceptron", session.editor.document))
    return {
        "training": session.cursor.finish,
        "pocket and average": look(**PAGES["Compare"]),
        "proof": look(**PAGES["Proof"]),
        "many runs": look(**PAGES["many"]),
        "heat map": look(**PAGES["weights"], shown=("heat",)),
        **{name: look(**PAGES[name]) for name in WHY_VIEWS},
        "pins": lambda: edits.compare_rates(session, "1, 0.4, 0.1"),
        "saving": export(".perceptron"),
        "writing CSV": export(".csv"),
        "opening a document": lambda: (
            session.editor.mark_saved(session.editor.document, None),
            window.files.open(folder / "in.perceptron"),
        ),
        "opening CSV": lambda: window.files.open(folder / "in.csv"),
        "GIF": export(".gif"),
    }


def rows():
    for count in (1000, 100_000):
        times = {
            page: response(overlapping(count), view, lift="product" if page == "3d" else None)
            for page, view in PAGES.items()
        }
        worst = max(times, key=times.get)
        what = f"Click, drag, undo, zoom, scrub: 95th percentile, {count:,} points"
        yield Row(f"{what}, Steps tab", times["Steps"], "one frame", FRAME, 1)
        yield Row(
            f"the same, slowest of {len(PAGES)} side views ({worst})", times[worst], "one frame", FRAME, 1
        )
    times = {name: response(separable(1000), PAGES[name], drag_only=True) for name in WHY_VIEWS}
    worst = max(times, key=times.get)
    yield Row(
        f"A drag among 1,000 separable points, slowest answer ({worst})", times[worst], "one frame", FRAME, 1
    )
    yield Row(
        "Click, drag, undo, zoom, scrub: 1,000 separable points, widest line",
        response(separable(1000), PAGES["Proof"]),
        "one frame",
        FRAME,
        1,
    )
    for name, data in awkward(10_000).items():
        yield Row(f"the same, 10,000 points, {name}", response(data, PAGES["Steps"]), "one frame", FRAME, 1)
    doubled = os.environ | {"QT_SCALE_FACTOR": "2"}
    taken = float(
        subprocess.check_output([sys.executable, "-m", "tests.benchmarks.bench_response"], env=doubled)
    )
    yield Row("the same, 100,000 points, pixel ratio 2", taken, "one frame", FRAME, 1)
    for count in (1000, 100_000, 1_000_000):
        window = window_on(overlapping(count), max_epochs=20)
        with tempfile.TemporaryDirectory() as folder:
            stalls = {name: stall(window, begin) for name, begin in long_jobs(window, Path(folder)).items()}
        close(window)
        worst = max(stalls, key=stalls.get)
        yield Row(
            f"Longest stall in {len(stalls)} long jobs, {count:,} points ({worst})",
            stalls[worst],
            "the limit",
            0.05,
            1,
        )


if __name__ == "__main__":
    print(response(overlapping(100_000), PAGES["Steps"]))
