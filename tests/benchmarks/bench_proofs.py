"""The verdict and its relatives, beside scipy, scikit-learn and the length of a frame."""

import itertools
import time

import numpy as np
from scipy.optimize import linprog
from scipy.spatial import ConvexHull
from sklearn.svm import SVC

from perceptron_gui.core.analysis.best_line import best_line
from perceptron_gui.core.analysis.max_margin import max_margin_line
from perceptron_gui.core.analysis.novikoff import novikoff
from perceptron_gui.core.analysis.polygons import hull
from perceptron_gui.core.analysis.separability.verdict import decide
from perceptron_gui.core.analysis.single_edits import breaking_region
from perceptron_gui.core.api import separability
from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.jobs import finish
from tests.benchmarks.timing import FRAME, Row, seconds
from tests.core.analysis.pencil import cloud

SLICE = 0.02


def plain_linprog(data):
    z = np.column_stack([data.y, data.X * data.y[:, None]])
    return linprog(np.zeros(z.shape[1]), A_ub=-z, b_ub=-np.ones(len(z)), bounds=(None, None))


def once(action):
    begin = time.perf_counter()
    action()
    return time.perf_counter() - begin


def beside_linprog(what, data, target=None):
    ours = seconds(lambda: separability(data), repeats=3)
    return Row(f"verdict, {what}", ours, "scipy linprog", once(lambda: plain_linprog(data)), target)


def drag(data):
    """The frame times as a point that the answer rests on circles about, so that old answers go stale."""
    verdict = separability(data)
    widest, bound = finish(max_margin_line(verdict)), None
    row = widest.support[0] if widest else verdict.witness[0]
    times = []
    for angle in np.linspace(0, 12, 200):
        moved = data.moved([row], [data.X[row] + 0.02 * np.array([np.sin(angle), 1 - np.cos(angle)])])
        begin = time.perf_counter()
        verdict = finish(decide(moved, previous=verdict))
        widest = finish(max_margin_line(verdict, widest))
        bound = finish(novikoff(verdict, previous=bound))
        times.append(time.perf_counter() - begin)
    return times


def longest_slice(data):
    def everything():
        verdict = yield from decide(data)
        yield from max_margin_line(verdict)
        yield from novikoff(verdict)

    # Processor time, so that a pause made by another program is not counted.
    ticks = [time.thread_time(), *(time.thread_time() for _ in everything()), time.thread_time()]
    return max(after - before for before, after in itertools.pairwise(ticks))


def badly_scaled():
    for count in (1000, 10_000):
        data, sizes = cloud(21, count, 60), 10 ** np.random.RandomState(22).uniform(-9, 9, 60)
        for what, X in {"of sizes 1e-9 to 1e9": data.X * sizes, "near 1e6": data.X + 1e6}.items():
            verdict = separability(Dataset(X, data.y))
            ours = seconds(lambda verdict=verdict: finish(max_margin_line(verdict)), 3)
            yield Row(f"widest line, {count:,} points, 60 features {what}", ours, "a second", 1, 1)


def rows():
    for what, data in (("separable", cloud(0, 1000, 2)), ("overlapping", cloud(0, 1000, 2, noise=1))):
        slow = float(np.percentile(drag(data), 95))
        yield Row(f"verdict, widest line and bound in a drag, 1,000 {what} points", slow, "a frame", FRAME, 4)

    large = cloud(1, 100_000, 2)
    grid = np.random.RandomState(2).randint(0, 10, (100_000, 2))
    for what, data in {
        "separable": large,
        "overlapping": cloud(1, 100_000, 2, noise=1),
        "sorted": large.taken(np.argsort(large.y)),
        "tied": Dataset(grid, grid.sum(axis=1) > 9),
        "badly scaled": Dataset(large.X * (1e6, 1e-6), large.y),
    }.items():
        yield beside_linprog(f"100,000 {what} points", data, 2)
    yield beside_linprog("60 features, 2,000 separable points", cloud(3, 2000, 60))
    yield beside_linprog("60 features, 2,000 overlapping points", cloud(3, 2000, 60, noise=8))

    wide = cloud(4, 500, 59, noise=8)
    for what, data in {
        "1,000,000 points": cloud(4, 1_000_000, 2),
        "60 features, one a rounded sum": Dataset(np.c_[wide.X, wide.X[:, 0] + wide.X[:, 1]], wide.y),
    }.items():
        yield Row(f"longest slice, {what}", longest_slice(data), "a stall", SLICE, 1)

    data = cloud(5, 1000, 2)
    verdict = separability(data)
    ours = seconds(lambda: finish(max_margin_line(verdict)))
    theirs = seconds(lambda: SVC(kernel="linear", C=1e9).fit(data.X, data.y), repeats=1)
    yield Row("widest line, 1,000 points", ours, "scikit-learn SVC", theirs)
    yield from badly_scaled()
    ours = seconds(lambda: breaking_region(verdict, 1, (-4, -4, 4, 4)))
    yield Row("breaking region, 1,000 points", ours, "a frame", FRAME, 4)
    theirs = seconds(lambda: ConvexHull(large.X))
    yield Row("hull, 100,000 points", seconds(lambda: hull(large.X)), "scipy ConvexHull", theirs, 1)
    noisy = cloud(6, 1000, 2, noise=1)
    yield Row("best line, 1,000 points", seconds(lambda: finish(best_line(noisy)), 1), "a second", 1, 1)
