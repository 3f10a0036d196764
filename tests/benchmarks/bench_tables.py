"""Opening a large CSV file, beside `numpy.loadtxt`."""

import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np

from perceptron_gui import Dataset, read_table
from tests.benchmarks.timing import Row, seconds
from tests.benchmarks.windows import app, close, window_on


def write(path, count):
    X = np.random.RandomState(0).normal(size=(count, 4))
    table = np.column_stack([X, np.sign(X[:, 0])])
    np.savetxt(path, table, fmt=["%.6f"] * 4 + ["%d"], delimiter=",", header="a,b,c,d,label", comments="")
    return path


def peak_megabytes(action):
    tracemalloc.start()
    action()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def longest_stall(path):
    """The longest that the window goes without looking at its input, until the points or the preview show."""
    window = window_on(Dataset([[0, 0], [1, 1]], [0, 1]))
    steps, idle = [partial(window.files.open, path)], 0
    longest = 0.0
    while idle < 5:
        begin = time.perf_counter()
        (steps.pop() if steps else app.processEvents)()
        longest = max(longest, time.perf_counter() - begin)
        idle += window.session.worker.visible is None
    close(window)
    return longest


def rows():
    with tempfile.TemporaryDirectory() as folder:
        plain = write(Path(folder, "plain.csv"), 100_000)
        german = Path(folder, "german.csv")
        german.write_text(plain.read_text().replace(",", ";").replace(".", ","))
        small, large = write(Path(folder, "small.csv"), 10_000), write(Path(folder, "large.csv"), 1_000_000)

        theirs = seconds(partial(np.loadtxt, plain, delimiter=",", skiprows=1))
        ours = seconds(partial(read_table, plain))
        yield Row("Open a CSV of 100,000 rows", ours, "numpy.loadtxt", theirs, target=0.4)
        commas = seconds(partial(read_table, german))
        yield Row("The same with decimal commas", commas, "numpy.loadtxt, plain file", theirs, target=0.3)
        million = seconds(partial(read_table, large), repeats=1)
        yield Row("Open a CSV of 1,000,000 rows", million, "10 × our 100,000 rows", 10 * ours, target=0.7)
        less, more = (peak_megabytes(partial(read_table, path)) for path in (small, plain))
        yield Row("Memory for 100,000 rows", more, "10 × our 10,000 rows", 10 * less, target=0.7, unit="MB")

        asking = Path(folder, "asking.csv")
        asking.write_text(plain.read_text() + "0,0,0,0,7\n")
        for what, path in (("100,000 rows", plain), ("100,000 rows to the preview", asking)):
            yield Row(f"Longest stall, {what}", longest_stall(path), "the limit", 0.05, target=1)
