import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from perceptron_gui.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "three.csv").write_text("a,b,kind\n0,1,no\n2,0,no\n4,,no\n1,1,yes\n")
    (tmp_path / "pets.csv").write_text("size,kind\n1,cat\n2,dog\n3,hen\n")

    def call(line):
        status = main(line.split())
        return status, *capsys.readouterr()

    return call


def program(*arguments, **environment):
    command = [sys.executable, "-m", "perceptron_gui", *arguments]
    kept = {
        name: value
        for name, value in os.environ.items()
        if name not in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY")
    }
    return subprocess.Popen(
        command, env=kept | environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    )


def test_train_as_json(run):
    assert json.loads(run("train three.csv --json --eta 0.1")[1]) == {
        "points": 3,
        "features": ["a", "b"],
        "positive": "yes",
        "negative": "no",
        "skipped_rows": 1,
        "notes": ["Row 4 left out for a missing value."],
        "eta": 0.1,
        "loss": 0,
        "outcome": "converged",
        "epochs": 20,
        "updates": 45,
        "steps": 63,
        "weights": [-0.5, 0.2, 0.4],
        "accuracy": 1,
    }


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("train three.csv --start=-1.5,0,2", "3 epochs, 7 updates"),
        ("train three.csv --start -1.5,0,2", "(−2.5, 1, 2)"),
        ("train three.csv --no-bias --max-epochs 5", "= (0, "),
        ("train three.csv --order 2,1,0 --tie positive", "Converged"),
        ("train --example xor --lift product", "(−1, 2, 2, −5)"),
        ("train --example xor --model kernel --kernel polynomial", "Converged"),
        ("train --example xor --model network --hidden 3", "Converged"),
        ("train --example lesson --scene 17", "(−4, 3, 2)"),
        ("train pets.csv --positive hen", "“hen” is positive"),
        ("check --example xor", "(0.5, 0.5) lies between b and c"),
        ("check --example xor --lift product", "Separable"),
        ("check three.csv --no-bias", "Not separable"),
    ],
)
def test_flags(run, line, expected):
    status, out, error = run(line)
    assert (status, error) == (0, "")
    assert expected in out


def test_check_as_json(run):
    assert json.loads(run("check three.csv --json")[1]) == {
        "separable": True,
        "weights": [-5, 2, 4],
        "witness": None,
        "margin": pytest.approx(0.05**0.5),
        "bound": 225,
        "notes": ["Row 4 left out for a missing value."],
    }
    assert json.loads(run("check --example xor --json")[1])["witness"] == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train", "Give one FILE"),
        ("train missing.csv", "missing.csv"),
        ("trian three.csv", "no command “trian”"),
        ("export --exercise 6 --worksheet -o a.pdf", "--worksheet needs"),
        ("export --exercise 6 --model kernel -o a.md", "one neuron"),
        ("missing.csv", "no file missing.csv"),
        ("train three.csv --eta 0", "greater than 0"),
        ("train three.csv --start 1,2", "needs 3 numbers"),
        ("train three.csv --hidden 3", "model network"),
        ("train three.csv --colour red", "--colour"),
        ("train pets.csv", "--positive"),
        ("train --example nor", "three-points"),
        ("export three.csv -o a.docx", ".png"),
        ("export three.csv -o three.csv", "the file being read"),
        ("export three.csv -o a.png --size 5x5", "from 100"),
        ("export three.csv -o a.png --step 64", "steps 0 to 63"),
    ],
)
def test_bad_input_is_one_message_and_status_2(run, line, cause):
    status, out, error = run(line)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error


def test_exported_documents_and_points_train_the_same(run):
    run("export three.csv --eta 0.4 -o a.perceptron")
    run("export a.perceptron -o b.csv")
    expected = json.loads(run("train three.csv --eta 0.4 --json")[1]) | {"skipped_rows": 0, "notes": []}
    assert json.loads(run("train a.perceptron --json")[1]) == expected
    assert json.loads(run("train b.csv --eta 0.4 --json")[1]) == expected
    run("export --exercise 6 --seed 12 -o c.csv")
    assert json.loads(run("train c.csv --json")[1])["updates"] == 6


@pytest.mark.parametrize(
    "flags", ["--tie positive", "--no-bias", "--eta 0.5 --start=-1,0,2", "--margin 1", "--order shuffle"]
)
def test_an_exercise_takes_any_settings(run, flags):
    assert run(f"export --exercise 6 --seed 3 {flags} -o c.perceptron") == (0, "", "")
    report = json.loads(run("train c.perceptron --json")[1])
    assert (report["updates"], report["outcome"]) == (6, "converged")


def test_an_exercise_for_a_rule_that_never_stops_says_how_long_it_runs(run):
    assert "2 epochs, which make 8 updates" in run("export --exercise 6 --rule adaline -o a.md")[1]


def test_a_worksheets_key_replaces_no_table_of_points(run, tmp_path):
    (tmp_path / "a-key.csv").write_text("x,label\n1,1\n")
    assert "replace a-key.csv" in run("export three.csv --worksheet -o a.csv")[2]
    assert not (tmp_path / "a.csv").exists()
    assert run("export three.csv --worksheet -o a.csv --force")[0] == 0
    assert "The table is right" in run("mark three.csv a-key.csv")[1]
    assert "No row of the table is filled in" in run("mark three.csv a.csv")[2]


def test_a_picture_needs_no_display(tmp_path):
    with program("export", "--example", "xor", "-o", str(tmp_path / "a.png")) as process:
        assert process.communicate() == ("", "")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_says_what_to_do():
    with program() as process:
        assert "need no display" in process.communicate()[1]
    assert process.returncode == 2


def test_python_and_train_import_no_qt_and_survive_an_old_console():
    script = "import sys; from perceptron_gui.cli import main; main(['train', '--example', 'and'])"
    script += "; assert 'PySide6' not in sys.modules"
    done = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_an_export_cleanly(tmp_path):
    (folder := tmp_path / "out").mkdir()
    with program(
        "export", "--example", "slow", "--max-frames", "400", "-o", str(folder / "a.gif")
    ) as process:
        while not os.listdir(folder) and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == "Stopped.\n"
    assert (process.returncode, os.listdir(folder)) == (130, [])


def test_a_rule_reports_its_rate_and_a_textbook_leaves_json_as_it_is(run):
    adaline = json.loads(run("train --example three-points --rule adaline --json")[1])
    assert (adaline["eta"], adaline["epochs"], "η = 0.1" in adaline["notes"][0]) == (0.1, 1000, True)
    plain, book = (
        json.loads(run(f"train --example and --json {flags}")[1])
        for flags in ("--tie positive", "--textbook threshold")
    )
    assert book == plain
    run("export --exercise 6 --seed 12 --textbook mitchell -o c.perceptron")
    assert json.loads(run("train c.perceptron --json")[1])["updates"] == 6


def test_ctrl_c_inside_a_call_from_qt_stops_the_export_too(qapp, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(
        "perceptron_gui.ui.plots.grid.Grid.draw", lambda *_: signal.raise_signal(signal.SIGINT)
    )
    (folder := tmp_path / "out").mkdir()
    assert main(["export", "--example", "slow", "-o", str(folder / "a.gif")]) == 130
    assert (capsys.readouterr().err, os.listdir(folder)) == ("Stopped.\n", [])


def test_an_ordinary_run_leaves_numpys_slow_modules_alone():
    script = (
        "import sys; from perceptron_gui.cli import main; main(['train', '--example', 'and']); "
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2]).split()
    assert {b"numpy", b"numpy.random", b"numpy.ma"} & set(loaded) == {b"numpy"}
