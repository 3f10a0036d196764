"""Writing and marking a class set on the command line, start-up included."""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from perceptron_gui.core.jobs import finish
from perceptron_gui.core.teaching.practice import practice_scene
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.documents import load_document
from tests.benchmarks.timing import FRAME, Row, seconds
from tests.homework.student import Student

HABITS = [{}, {"slips": 3}, {"bias": False}, {"tie": "positive"}, {"misjudges": 2}]


def command(*arguments):
    begin = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "perceptron_gui", *map(str, arguments)], check=True, capture_output=True
    )
    return time.perf_counter() - begin


def hand_in(sheets, folder):
    """Four tables in five have an error. One in three is a list of updates, and the others are full."""
    folder.mkdir()
    for number, path in enumerate(sorted(sheets.glob("*.perceptron"))):
        scene = finish(load_document(path)).scene
        student = Student(scene.data.X.tolist(), scene.data.y.tolist(), **HABITS[number % len(HABITS)])
        lines = student.work(Run(scene.experiment).steps)
        table = student.full_table(lines) if number % 3 else student.weights_table(lines, updates_only=True)
        (folder / f"{path.stem}.csv").write_text(table, "utf-8")


def rows():
    written, marked = {}, {}
    with tempfile.TemporaryDirectory() as name:
        for count in (300, 3_000):
            folder = Path(name, str(count))
            written[count] = command("homework", "--students", count, "-o", folder)
            hand_in(folder / "sheets", folder / "in")
            marked[count] = command("mark", folder, folder / "in", "-o", folder / "marks.csv")
        longer = command("homework", "--students", 300, "--updates", 12, "-o", Path(name, "longer"))
    yield Row("`homework`, 300 students", written[300], "the limit", 10, target=1)
    yield Row("the same with 12 updates", longer, "the limit", 10, target=1)
    yield Row("`homework`, 3,000 students", written[3_000], "10 × 300 students", 10 * written[300], 0.67)
    yield Row("`mark`, 300 tables", marked[300], "the limit", 3, target=1)
    yield Row("`mark`, 3,000 tables", marked[3_000], "10 × 300 tables", 10 * marked[300], 0.67)

    def find(level, seed):
        finish(practice_scene(level, seed))

    slowest = max(seconds(partial(find, level, seed), 1) for level in (1, 2, 3) for seed in range(30))
    yield Row("Slowest of 90 practice problems to find", slowest, "one frame", FRAME)
