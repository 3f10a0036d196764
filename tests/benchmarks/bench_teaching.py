"""Lecturing and practising: a press in the window, and whole jobs at a usual size and at ten times that."""

import tempfile
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from perceptron_gui.cli import main
from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.core.training.experiment import Experiment
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.bundled import example
from perceptron_gui.files.documents import save_document
from perceptron_gui.files.homework.answers import check_table
from perceptron_gui.files.solution import write_solution
from tests.benchmarks.points import overlapping
from tests.benchmarks.timing import FRAME, Row, seconds
from tests.benchmarks.windows import answered, app, close, settle, window_on


def in_the_hall():
    """With the speaker's view open, since that paints the slide a second time."""
    window = window_on(overlapping(3))
    window.session.editor.open(example("lesson"))
    window.present()
    presenter = window.presenter
    presenter.hall.commands.actions["swap"].trigger()
    app.processEvents()
    for each, size in ((presenter.hall, (1024, 768)), (presenter.console, (1366, 768))):
        each.showNormal()
        each.resize(*size)
    presses = []
    while presenter.clicker.upcoming():
        settle(presenter)
        presses.append(answered(presenter, presenter.clicker.next))
    presenter.clicker.jump(9)
    settle(presenter)
    moves = [
        answered(presenter, lambda k=k: QTest.mouseMove(presenter.hall.ink, QPoint(50 + 5 * k, 300)))
        for k in range(60)
    ]
    presenter.leave()
    close(window)
    yield Row("A press of the lesson on two screens, median", np.median(presses), "one frame", FRAME, 1)
    yield Row("the same, slowest", max(presses), "a stall", 0.05, 1)
    yield Row("The pointer on two screens, 95th percentile", np.percentile(moves, 95), "one frame", FRAME, 1)


def practising():
    window = window_on(overlapping(3))
    window.commands.actions["practise"].trigger()
    page, times = window.practising.page, []
    for seed in range(5):
        page.seed = seed
        page.begin("3")
        while page.pane.drill.asked:
            times.append(answered(page, page.pane.show_me))
    close(window)
    yield Row("An answer in Practise, 95th percentile", np.percentile(times, 95), "one frame", FRAME, 1)


def handout(folder, copies):
    finish(save_document(talk := folder / "talk.perceptron", Document(example("lesson").scenes * copies)))
    return seconds(
        lambda: main(["export", str(talk), "--all-scenes", "-o", str(folder / "a.pdf")]), 1, copies == 1
    )


def table(folder, points):
    run = Run(Experiment.of(overlapping(points, seed=5), DEFAULTS.changed(max_epochs=10)))
    finish(write_solution(key := folder / "key.csv", run, ""))
    return seconds(lambda: finish(check_table(run, key)), 3)


def rows():
    yield from in_the_hall()
    yield from practising()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        usual = handout(folder, 1)
        yield Row("`--all-scenes`, 260 scenes", handout(folder, 10), "10 × the lesson", 10 * usual, 1 / 1.5)
        usual = table(folder, 20)
        yield Row(
            "Checking a table of 2,000 steps", table(folder, 200), "10 × 200 steps", 10 * usual, 1 / 1.5
        )
