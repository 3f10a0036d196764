"""A long `train` says early that it cannot succeed, and Ctrl+C prints the run so far."""

import json
import signal

import numpy as np
import pytest

from perceptron_gui import Dataset, train
from perceptron_gui.cli import main
from perceptron_gui.core.training.trainer import Trainer

X = np.random.RandomState(0).normal(size=(40, 2))
OVERLAPPING, SEPARABLE = Dataset(X, [1, -1] * 20), Dataset(X, X[:, 0] > 0.1)
WARNING = "No line can do it, so this run can never converge. Ctrl+C stops it and prints the run so far.\n"


@pytest.fixture
def run(capsys, tmp_path):
    def call(data, flags):
        np.savetxt(table := tmp_path / "points.csv", np.column_stack([data.X, data.y]), "%.17g", ",")
        return main(["train", str(table), *flags.split()]), *capsys.readouterr()

    return call


@pytest.mark.parametrize(
    ("data", "flags", "said"),
    [
        (OVERLAPPING, "", WARNING),
        (OVERLAPPING, "--rule adaline", ""),
        (OVERLAPPING, "--model kernel", ""),
        (SEPARABLE, "--margin 500", ""),
    ],
)
def test_only_a_hopeless_search_for_a_line_gets_the_warning(run, monkeypatch, data, flags, said):
    monkeypatch.setattr("perceptron_gui.cli.reports._PATIENCE", 0)
    status, out, err = run(data, f"--json --max-epochs 300 {flags}")
    assert (status, err, json.loads(out)["points"]) == (0, said, 40)


@pytest.fixture
def ctrl_c_in_the_fifth_slice(monkeypatch):
    slices, advance = iter(range(1, 10**6)), Trainer.advance

    def interrupted(self):
        if next(slices) == 5:
            signal.raise_signal(signal.SIGINT)
        advance(self)

    monkeypatch.setattr(Trainer, "advance", interrupted)


@pytest.mark.usefixtures("ctrl_c_in_the_fifth_slice")
@pytest.mark.parametrize(("flags", "chosen"), [("", {}), ("--rule adaline", {"rule": "adaline"})])
def test_ctrl_c_prints_the_run_so_far_as_json(run, flags, chosen):
    status, out, err = run(OVERLAPPING, f"--json {flags}")
    assert (status, err) == (130, "Stopped.\n")
    report, frame = json.loads(out), train(OVERLAPPING, max_epochs=9, **chosen).at(200)
    assert (report["outcome"], report["epochs"], report["steps"]) == ("interrupted", 5, 200)
    assert (report["updates"], report["weights"]) == (frame.updates, frame.weights.tolist())


@pytest.mark.usefixtures("ctrl_c_in_the_fifth_slice")
def test_ctrl_c_prints_the_run_so_far_as_text(run):
    status, out, _ = run(OVERLAPPING, "")
    assert status == 130
    assert "Interrupted: this is the run so far.\n5 epochs, " in out
    assert "Weights" in out
