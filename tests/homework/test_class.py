"""A class set, written and then marked, from the command line and from the window."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QPlainTextEdit

from perceptron_gui import Dataset, train
from perceptron_gui.cli import main
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.core.teaching.class_set import class_problems
from perceptron_gui.core.teaching.exercise import Brief
from perceptron_gui.core.teaching.sheet import Sheet
from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.documents import load_document
from perceptron_gui.files.homework.answers import check_table
from perceptron_gui.files.homework.names import named_students, numbered_students, read_students
from perceptron_gui.ui.dialogs import choosing
from perceptron_gui.ui.dialogs.homework import homework_commands
from perceptron_gui.ui.homework.class_folder import write_class_set
from perceptron_gui.ui.homework.grid import PaperGrid
from perceptron_gui.ui.homework.page import Pages
from tests.homework.student import Student, number

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")


@pytest.fixture
def run(qapp, capsys, tmp_path, monkeypatch):
    (folder := tmp_path / "here").mkdir()
    monkeypatch.chdir(folder)

    def call(line):
        status = main(line.split())
        return status, *capsys.readouterr()

    return call


def scene_in(path):
    return finish(load_document(Path(path))).scene


def rows_of(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def text_of(pdf):
    return subprocess.run(["pdftotext", "-raw", pdf, "-"], capture_output=True, encoding="utf-8").stdout


def fill_in(sheets, stem, out, **misunderstood):
    """The student's own blank table, filled in down to the end of the run."""
    scene = scene_in(f"{sheets}/{stem}.perceptron")
    student = Student(scene.data.X.tolist(), scene.data.y.tolist(), **misunderstood)
    rows = rows_of(f"{sheets}/{stem}.csv")
    for row, line in zip(rows, student.work(Run(scene.experiment).steps), strict=False):
        row["Weights before"], row["Weights after"] = (
            student.bracket(line.before),
            student.bracket(line.after),
        )
        row["Score"], row["Update?"] = number(line.score), "yes" if line.gain else "no"
    Path(out).parent.mkdir(exist_ok=True)
    with open(out, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


@pytest.mark.parametrize(
    "chosen",
    [
        {},
        {"tie": "positive", "bias": False},
        {"order": "random"},
        {"order": "random-mistake"},
        {"batch": True, "margin": 1},
        {"rule": "adaline"},
    ],
)
def test_the_problems_differ_are_of_equal_work_and_come_again(chosen):
    brief = Brief.checked(4, 4, DEFAULTS.changed(**chosen))
    runs, fewer, other = (finish(class_problems(brief, *asked)) for asked in ((40, 1), (3, 1), (3, 2)))
    assert len({(run.steps, run.updates) for run in runs}) == 1
    assert (runs[0].updates, len({run.last.data.X.tobytes() for run in runs})) == (4, 40)
    assert (
        [run.last.data for run in runs[:3]]
        == [run.last.data for run in fewer]
        != [run.last.data for run in other]
    )


def test_a_set_is_written_and_marked(run):
    assert run("homework --students 6 --updates 4 --seed 3 -o set")[0] == 0
    stems = [f"student-00{k}" for k in range(1, 7)]
    assert sorted(os.listdir("set")) == ["key.pdf", "sheets"]
    assert sorted(os.listdir("set/sheets")) == [
        f"{s}.{end}" for s in stems for end in ("csv", "pdf", "perceptron")
    ]
    fill_in("set/sheets", stems[0], "in/Student-001.CSV")
    shutil.copy("set/sheets/student-001.pdf", "in")
    fill_in("set/sheets", stems[1], "in/student-002.csv", bias=False)
    shutil.copy("set/sheets/student-003.csv", "in")
    shutil.copy("set/sheets/student-004.pdf", "in")
    for name in ("student-005.csv", "student-005.txt", "=SUM(A1).csv"):
        fill_in("set/sheets", stems[4], f"in/{name}")
    status, out, _ = run("mark set in -o marks.csv")
    assert (status, out) == (
        0,
        "Marked 2 tables into marks.csv. Not marked: 1 missing, 3 unreadable and 1 unmatched.\n",
    )
    right, wrong, blank, scanned, double, missing, stray = rows_of("marks.csv")
    assert (right["right"], right["cause"], right["errors"]) == (right["steps"], "", "0")
    assert (wrong["right"], wrong["first_wrong_step"], wrong["cause"]) == ("0", "1", "bias")
    for row, words in ((blank, "No row"), (scanned, "PDF"), (double, "several"), (missing, "No table")):
        assert (row["right"], words in row["comment"]) == ("", True)
    assert (stray["name"], stray["status"]) == ("'=SUM(A1)", "unmatched")
    assert "--force" in run("mark set/sheets in -o marks.csv")[2]
    assert "handed in" in run("mark set in -o in/student-002.csv --force")[2]
    run("mark set/sheets in -o marks.csv --force --no-bias")
    assert rows_of("marks.csv")[0]["cause"] == "bias"


def test_one_table_is_marked_as_json_or_in_sentences_without_qt(run):
    Path("p.csv").write_text("x1,x2,label\n0,1,-1\n2,0,-1\n1,1,1\n")
    Path("a.txt").write_text("0 0 -1\n0 -2 -1\n0 -1 0\n")
    status, out, _ = run("mark p.csv --max-epochs 1 --json a.txt")
    expected = {"steps": 3, "right": 0, "right_following_through": 0, "first_wrong_step": 1, "cause": "bias"}
    assert (status, json.loads(out)) == (0, expected)
    assert "The table is right" in run("mark --example three-points a.txt --max-epochs 1 --no-bias")[1]
    script = "import sys; from perceptron_gui.cli import main; assert not main(['mark', 'p.csv', 'a.txt'])"
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    subprocess.run(
        [sys.executable, "-c", script + "; assert 'PySide6' not in sys.modules"], env=environment, check=True
    )


def test_a_students_files_do_not_tell_where_the_run_ends(run):
    for updates in (2, 7):
        run(f"homework --students 1 --updates {updates} -o {updates}")
    short, long = (scene_in(f"{k}/sheets/student-001.perceptron") for k in (2, 7))
    assert (short.experiment.settings, short.step, short.caption) == (long.experiment.settings, 0, "")
    tables = [rows_of(f"{k}/sheets/student-001.csv") for k in (2, 7)]
    assert len(tables[0]) == len(tables[1]) > Run(long.experiment).steps
    assert {
        row[name] for row in tables[1] for name in ("Weights before", "Score", "Update?", "Weights after")
    } == {""}


@needs_poppler
@pytest.mark.parametrize(
    ("flags", "stated"),
    [
        ("--textbook threshold --eta 0.5", "θ − α(t − o)"),
        ("--tie positive --no-bias", "The bias stays as it is"),
        ("--rule logistic --batch", "Work 5 epochs"),
        (
            "--points 10 --updates 12 --lift quadratic --textbook hagan --start random",
            "one row for each update",
        ),
    ],
)
def test_a_sheet_is_one_page_and_the_key_has_everyone(run, flags, stated):
    Path("names.txt").write_text("Zoë <b>Ng</b>\nAl\n", "utf-8")
    assert run(f"homework --students names.txt {flags} -o set")[0] == 0
    sheet, key = text_of("set/sheets/Zoë _b_Ng__b_.pdf"), text_of("set/key.pdf")
    assert (sheet.count("\f"), "Zoë <b>Ng</b>" in sheet, "Zoë <b>Ng</b>" in key) == (1, True, True)
    assert stated.replace(" ", "") in re.sub(r"\s", "", text_of("set/sheets/Al.pdf"))
    assert len(re.findall("Converged|Finished", key)) == 2


def test_names_stay_inside_the_folder_and_apart(run):
    names = [
        "../x",
        "/etc/y",
        "=cmd",
        "CON",
        "nul.txt",
        "..",
        "Ann",
        "ann",
        "Ann (2)",
        "Zoë",
        "Zoe\u0308",
        "a\0b",
        "é" * 300,
    ]
    stems = [student.stem for student in named_students(names)]
    assert stems[:12] == [
        "x",
        "etc_y",
        "cmd",
        "CON_",
        "nul_.txt",
        "student",
        "Ann",
        "ann (2)",
        "Ann (2) (2)",
        "Zoë",
        "Zoë (2)",
        "a b",
    ]
    finish(write_class_set(Path("set"), Brief.checked(3, 4, DEFAULTS), named_students(names), 0))
    assert (os.listdir(), len(os.listdir("set/sheets"))) == (["set"], 3 * len(names))
    fill_in("set/sheets", "Zoë", "in/zoe\u0308.csv")
    run("mark set in -o marks.csv")
    assert [row["name"] for row in rows_of("marks.csv") if row["status"] != "missing"] == ["Zoë"]


def test_names_come_from_a_list_or_a_table(tmp_path):
    (tmp_path / "a.txt").write_text("Ng, Zoë\n\n  Al  B \n", "utf-16")
    (tmp_path / "a.csv").write_text('First name,Surname\nZoë,Ng\n"Al, Jr",B\n', "utf-8-sig")
    found = [[each.name for each in finish(read_students(tmp_path / name))] for name in ("a.txt", "a.csv")]
    assert found == [["Ng, Zoë", "Al B"], ["Zoë Ng", "Al, Jr B"]]


def test_a_set_replaces_nothing_and_a_cancelled_one_leaves_nothing(run):
    run("homework --students 1 -o set")
    before = Path("set/key.pdf").read_bytes()
    assert "exists already" in run("homework --students 2 -o set")[2]
    assert (Path("set/key.pdf").read_bytes(), len(os.listdir("set/sheets"))) == (before, 3)
    job, shares = write_class_set(Path("new"), Brief.checked(3, 4, DEFAULTS), numbered_students(4), 0), [0]
    while shares[-1] < 0.5:
        shares.append(next(job))
    assert os.listdir("new")
    job.close()
    assert os.listdir() == ["set"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("homework --students 0 -o a", "from 1 to 5,000"),
        ("homework --students nobody.txt -o a", "nobody.txt"),
        ("homework --students 2 --model kernel -o a", "one neuron"),
        ("homework --students 2 --tie skip -o a", "Give a start"),
        ("homework --students 2 --start 1,2 -o a", "needs 3 numbers"),
        ("homework --students 2 --margin 100 -o a", "Too few sets"),
        ("mark . .", "-o marks.csv"),
        ("mark . . -o m.csv", "no .perceptron problems"),
        ("mark . nowhere -o m.csv", "no folder nowhere"),
        ("mark . . -o m.csv --eta 0", "greater than 0"),
        ("mark --example xor .", "two files, or two folders"),
        ("mark --example xor none.csv", "none.csv"),
    ],
)
def test_bad_input_is_one_message_and_leaves_nothing(run, line, cause):
    status, out, error = run(line)
    assert (status, out, error.count("\n"), os.listdir()) == (2, "", 1, [])
    assert cause in error


def test_the_window_writes_a_set_and_marks_it(user, tmp_path, monkeypatch):
    folders = iter([tmp_path / "set", tmp_path / "set", tmp_path / "in"])
    monkeypatch.setattr(choosing, "folder", lambda *_: next(folders))
    user.load("three-points")
    session = user.session
    experiment = session.scene.experiment.restarted(session.data, tie="positive")
    session.editor.open(session.editor.document.with_scene(session.scene.with_experiment(experiment)))
    commands = homework_commands(user.window, session)
    commands["homework"].run()
    user.settle()
    user.find("Students", QPlainTextEdit).setPlainText("Ann\nBo")
    user.type("Updates", "99", enter=False)
    user.press("Choose a folder…")
    assert "from 1 to 30" in user.dialog.error.text()
    user.type("Updates", "3", enter=False)
    user.press("Use this scene's settings")
    user.press("Choose a folder…")
    assert "Wrote 2 sheets" in user.message
    fill_in(tmp_path / "set/sheets", "Ann", tmp_path / "in/Ann.csv", tie="positive")
    user.file = tmp_path / "marks.csv"
    commands["mark"].run()
    user.settle()
    assert "Marked 1 table" in user.message
    assert scene_in(tmp_path / "set/sheets/Ann.perceptron").experiment.settings.tie == "positive"
    assert [(row["status"], row["cause"]) for row in rows_of(user.file)] == [("marked", ""), ("missing", "")]


def after_update(w, x, y, bias=True):
    return [w[0] + y * bias, w[1] + y * x[0], w[2] + y * x[1]]


def is_mistake(w, x, y):
    return y * (w[0] + w[1] * x[0] + w[2] * x[1]) <= 0


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("slip", [0, 1])
def test_a_sheet_of_random_mistakes_can_be_worked_from_its_page_alone(run, slip, named):
    assert run("homework --students 8 --points 6 --order random-mistake -o set")[0] == 0
    tails = set()
    for sheet in Path("set/sheets").glob("*.csv"):
        data, rows = scene_in(sheet.with_suffix(".perceptron")).data, rows_of(sheet)
        assert [bool(row["Look from"] and not row["Point"]) for row in rows] == [True] * 28
        tails.add("".join(row["Look from"] for row in rows[5:]))
        w, lines = [0, 0, 0], ["Point;Weights after"]
        for step, row in enumerate(rows):
            first = "abcdef".index(row["Look from"])
            due = [k % 6 for k in range(first, first + 6) if is_mistake(w, data.X[k % 6], data.y[k % 6])]
            if due:
                w = after_update(w, data.X[due[0]], data.y[due[0]], bias=step > 0 or not slip)
                lines.append(f"{'abcdef'[due[0]] * named};({w[0]:g}, {w[1]:g}, {w[2]:g})")
        marked = finish(
            check_table(Run(scene_in(sheet.with_suffix(".perceptron")).experiment), "\n".join(lines))
        )
        assert (marked.errors, marked.right_following_through) == (slip, 5 - slip)
    assert len(tails) == 8


@pytest.mark.parametrize("order", ["shuffle", "random"])
def test_a_long_drawn_order_is_listed_past_the_end_of_the_run(order):
    for each in finish(class_problems(Brief.checked(14, 10, DEFAULTS.changed(order=order)), 3, 0)):
        listed = re.sub(
            "[^a-j]", "", re.search("this order: (.*?)[.]", " ".join(Sheet(each).problem().text))[1]
        )
        assert 28 <= each.steps < len(listed)
        w, lines, data = [0, 0, 0], [], each.last.data
        for row in map("abcdefghij".index, listed):
            if is_mistake(w, data.X[row], data.y[row]):
                w = after_update(w, data.X[row], data.y[row])
                lines.append(" ".join(f"{v:g}" for v in w))
        assert (len(lines), finish(check_table(each, "\n".join(lines))).right) == (14, each.steps)


@pytest.mark.parametrize(
    "flags",
    [
        "--points 10 --updates 30 --order shuffle",
        "--points 10 --updates 29 --order random --textbook mitchell",
        "--points 7 --updates 28 --order random-mistake --textbook threshold",
        "--order random-mistake --rule logistic",
        "--order random-mistake --holdout 0.25 --points 8",
        "--points 6 --updates 8 --batch",
        "--points 6 --updates 8 --batch --rule adaline --eta 0.01",
    ],
)
def test_any_settings_give_a_sheet_whose_key_is_marked_right(run, flags):
    assert run(f"homework --students 1 {flags} -o set")[::2] == (0, "")
    problem = Run(scene_in("set/sheets/student-001.perceptron").experiment)
    finish(problem.grow())
    key, blank = Sheet(problem).key(), rows_of("set/sheets/student-001.csv")
    assert ([*blank[0]][:3], len(blank) >= len(key.rows)) == ([*key.headings][:3], True)
    marked = finish(check_table(problem, "\n".join(map("\t".join, [blank[0], *key.rows]))))
    assert marked.first_wrong_step is None


@pytest.mark.parametrize(
    ("line", "right", "above"),
    [((-3, 1, 0), True, True), ((-0.5, 1, 0), False, True), ((-0.5, 0, 1), True, False)],
)
def test_the_keys_line_strikes_out_no_name(qapp, monkeypatch, line, right, above):
    data, written = Dataset([[0, 0]], [-1]), {}
    monkeypatch.setattr(Pages, "write", lambda _, x, y, text, size: written.update({text: (x, y)}))
    with Pages("") as pages:
        grid = PaperGrid(pages, QRectF(-76, -76, 152, 152))
        grid.draw_points(data, notation_of(DEFAULTS), train(data, start=line).at(0).classifier)
    assert (written["a"][0] > 0, written["a"][1] < 0) == (right, above)
