"""Whole processes: the window's first frame, and the command line."""

import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.timing import Row, seconds

# Ends the process as soon as the event loop has painted a frame, and prints its memory in MB.
FIRST_FRAME = """
import os
from PySide6.QtWidgets import QApplication

def first_frame(app):
    app.processEvents()
    app.processEvents()
    import psutil
    print(psutil.Process().memory_info().rss / 1e6, flush=True)
    os._exit(0)

QApplication.exec = first_frame
"""
BARE = """
import pyqtgraph
app, plot = pyqtgraph.mkQApp(), pyqtgraph.PlotWidget()
plot.resize(1366, 768)
plot.show()
app.exec()
"""
OURS = "from perceptron_gui.cli import main; main([])"


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], check=True, capture_output=True).stdout


def rows():
    codes = [FIRST_FRAME + code for code in (OURS, BARE)]
    in_turn = [[seconds(partial(python, "-c", code), 1, warm=False) for code in codes] for _ in range(16)]
    ours, bare = map(statistics.median, zip(*in_turn[1:], strict=True))
    yield Row("Start to first frame", ours, "a bare pyqtgraph window", bare, 1 / 1.5)
    ours, bare = (float(python("-c", FIRST_FRAME + code)) for code in (OURS, BARE))
    yield Row("Memory at first frame", ours, "a bare pyqtgraph window", bare, 1 / 1.4, "MB")
    with tempfile.TemporaryDirectory() as folder:
        (table := Path(folder, "three.csv")).write_text("0,1,-1\n2,0,-1\n1,1,1\n")
        numpy = seconds(lambda: python("-c", "import numpy"), 15)
        for command, target in (
            ("train", 1 / 3),
            ("check", None),
            (f"export -o {folder}/a.md", None),
            (f"export -o {folder}/a.png", None),
        ):
            ours = seconds(lambda command=command: python("-m", "perceptron_gui", *command.split(), table), 9)
            yield Row(
                f"`{command.replace(folder + '/', '')}` on a small file",
                ours,
                "`import numpy`",
                numpy,
                target,
            )
