"""From a key press to the repainted window on an X server, beside matplotlib with blitting.

It runs itself again under `xvfb-run`, so it needs Linux with Xvfb.
"""

import json
import os
import statistics
import subprocess
import sys
import time

from tests.benchmarks.timing import Row

SIZES, START, PRESSES = (100, 10_000, 100_000), 2000, 150


def pressed(widget):
    """The time until the X server has the new picture. Both programs are driven in this way."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from tests.benchmarks.windows import app

    begin = time.perf_counter()
    QTest.keyClick(widget, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    app.sync()
    return time.perf_counter() - begin


def measure(count):
    from tests.benchmarks.blitting import Blitting
    from tests.benchmarks.points import overlapping
    from tests.benchmarks.windows import close, settle, window_on

    window = window_on(data := overlapping(count))
    window.session.cursor.seek(START)
    settle(window)
    run, first = window.session.cursor.run, window.session.frame.updates
    frames = [run.at(step) for step in range(START, START + 4000) if run.at(step).last_step.updated][
        : PRESSES + 1
    ]
    peer, ours, theirs = Blitting(data, [frame.weights for frame in frames]), [], []
    for _ in range(5):  # in turn, so that both meet the same load
        for widget, times in ((window.plot, ours), (peer, theirs)):
            widget.window().raise_()
            widget.window().activateWindow()
            for _ in range(10):
                time.sleep(0.01)
                settle(window)
            times += [pressed(widget) for _ in range(PRESSES // 5)]
    assert window.session.frame.updates - first == peer.shown == PRESSES
    peer.close()
    close(window)
    return statistics.median(ours), statistics.median(theirs)


def rows():
    command = ["xvfb-run", "-a", "-s", "-screen 0 1400x900x24", sys.executable, "-m", __name__]
    times = json.loads(subprocess.check_output(command, env=os.environ | {"QT_QPA_PLATFORM": "xcb"}))
    for count, (ours, theirs) in zip(SIZES, times, strict=True):
        yield Row(f"An update, whole window, {count:,} points", ours, "matplotlib, blitting", theirs, 3)


if __name__ == "__main__":
    print(json.dumps([measure(count) for count in SIZES]))
