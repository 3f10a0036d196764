"""Every other feature at a usual size and at ten times that. It may cost 15 times as much."""

import contextlib
import io
import tempfile
from pathlib import Path

from perceptron_gui import Dataset, separability, train
from perceptron_gui.cli import main
from perceptron_gui.core.document.new_scenes import scene_of
from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.files.documents import load_document, save_document
from perceptron_gui.files.tables import points_as_text
from perceptron_gui.session import edits
from tests.benchmarks.points import overlapping, separable
from tests.benchmarks.timing import Row, seconds
from tests.benchmarks.windows import close, settle, window_on


def fresh(data):
    return Dataset(data.X, data.y)


def in_python(data, folder):
    document, path = Document((scene_of(data, DEFAULTS),)), folder / "a.perceptron"
    apart = separable(len(data), data.dimension)
    return {
        "save and autosave": lambda: finish(save_document(path, document)),
        "open a document": lambda: finish(load_document(path)),
        "margin and bound": lambda: ((verdict := separability(fresh(apart))).margin, verdict.bound),
        "quadratic lift, 3 epochs": lambda: train(fresh(data), lift="quadratic", max_epochs=3).weights,
        "averaged, 3 epochs": lambda: train(fresh(data), max_epochs=3).averaged,
    }


def on_the_command_line(data, folder):
    (table := folder / "a.csv").write_text("".join(points_as_text(data)))

    def command(*words):
        with contextlib.redirect_stdout(io.StringIO()):
            assert main([words[0], str(table), "--max-epochs", "3", *map(str, words[1:])]) == 0

    exports = {
        f"`export` {kind}": lambda kind=kind: command("export", "--force", "-o", folder / f"b.{kind}")
        for kind in ("png", "svg", "pdf", "csv")
    }
    return {"`train`": lambda: command("train"), "`check`": lambda: command("check"), **exports}


def in_the_window(data, folder):
    def opened(act, **settings):
        window = window_on(fresh(data), max_epochs=3, **settings)
        try:
            return seconds(lambda: (act(window.session), settle(window)), 1, warm=False)
        finally:
            close(window)

    def side(name):
        return lambda session: (
            session.editor.look(session.view.but(tab="views", side=name, runs=10)),
            session.cursor.finish(),
        )

    return {
        "three pinned runs": lambda: opened(lambda session: edits.compare_rates(session, "1, 0.4, 0.1")),
        "weight space": lambda: opened(side("weights")),
        "3-D": lambda: opened(side("3d"), lift="product"),
        "ten runs": lambda: opened(side("many")),
    }


def rows():
    with tempfile.TemporaryDirectory() as folder:
        for group in (in_python, on_the_command_line, in_the_window):
            small, large = (
                group(overlapping(count, seed=11), Path(tempfile.mkdtemp(dir=folder)))
                for count in (5000, 50_000)
            )
            for name in small:
                usual, tenfold = (
                    job() if group is in_the_window else seconds(job, 1) for job in (small[name], large[name])
                )
                where = group.__name__.replace("_", " ").replace("python", "Python")
                yield Row(
                    f"{name}, {where}, 50,000 points", tenfold, "10 × 5,000 points", 10 * usual, 1 / 1.5
                )
