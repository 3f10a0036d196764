"""No way of saving, exporting, quitting or being killed loses work."""

import itertools
import os
import shutil
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from perceptron_gui.cli import main
from perceptron_gui.core.jobs import finish
from perceptron_gui.files.bundled import example
from perceptron_gui.files.documents import load_document, save_document
from perceptron_gui.session import edits
from perceptron_gui.session.folder import data_folder
from perceptron_gui.ui.dialogs import choosing
from perceptron_gui.ui.dialogs.choosing import keep_both_or_replace
from perceptron_gui.ui.export.options import Options
from tests.ui.user import THREE


def scenes_in(path):
    return len(finish(load_document(path)).scenes)


def copies():
    return list(data_folder().glob("unsaved/*.perceptron"))


@pytest.fixture
def changed_elsewhere(user, tmp_path):
    """A document that is open here, one step on, and that another window has since made 26 scenes long."""
    user.file = path = tmp_path / "talk.perceptron"
    finish(save_document(path, example("xor")))
    user.key("Ctrl+O", "Right")
    finish(save_document(path, example("lesson")))
    return path


@pytest.mark.parametrize(("answer", "left"), [("both", [1, 26]), ("cancel", [26]), ("replace", [1])])
def test_quitting_never_saves_over_changes_unasked(user, changed_elsewhere, answer, left):
    user.answer, user.on_change = "save", answer
    user.window.close()
    user.settle()
    assert list(map(scenes_in, sorted(changed_elsewhere.parent.glob("talk*")))) == left
    assert user.window.isVisible() == (answer == "cancel")


def test_the_default_answer_keeps_both(user):
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().defaultButton().click())
    assert keep_both_or_replace(user.window, "a", "a (2)") == "both"


def test_a_file_that_was_only_touched_or_saved_here_asks_nothing(user, tmp_path):
    user.place(THREE)
    user.file = tmp_path / "a.perceptron"
    for count in (4, 5):
        user.click(count, 2)
        user.key("Ctrl+S")
        os.utime(user.file, (0, 0))
        assert len(finish(load_document(user.file)).scene.data) == count


def test_an_old_recovery_copy_does_not_replace_a_file_saved_since(user, changed_elsewhere):
    user.window.recovery.keep_now()
    shutil.copytree(data_folder() / "unsaved", kept := data_folder() / "kept", copy_function=shutil.copyfile)
    user.start()
    shutil.copytree(kept, data_folder() / "unsaved", dirs_exist_ok=True, copy_function=shutil.copyfile)
    user.window.files.offer_unsaved()
    user.press("Restore")
    user.on_change = "both"
    user.key("Ctrl+S")
    assert (scenes_in(changed_elsewhere), user.session.editor.path.name) == (26, "talk (2).perceptron")


@pytest.mark.parametrize("lock", ["", "4242\npython\nlab-pc-17\nanother-machine\nanother-boot\n"])
def test_no_leftover_lock_hides_a_copy(user, lock):
    (folder := data_folder() / "unsaved").mkdir(parents=True)
    finish(save_document(folder / "old.perceptron", example("xor")))
    (folder / "old.lock").write_text(lock)
    user.window.files.offer_unsaved()
    user.press("Restore")
    assert len(user.points) == 4


def test_an_edit_to_large_data_is_due_to_be_kept_within_half_a_second(user):
    edits.add_points(user.session, np.zeros((300_000, 2)), np.ones(300_000))
    user.window.recovery.keep_now()
    user.session.editor.look(user.session.view.but(snap="1"))
    edits.flip_points(user.session, np.array([0]))
    assert 0 <= user.window.recovery.findChild(QTimer).interval() <= 500


def points_in_copies():
    return sorted(len(finish(load_document(copy)).scene.data) for copy in copies())


def test_work_that_waits_behind_the_lesson_keeps_its_own_copy(user):
    user.place(THREE)
    user.press("Learn")
    user.key("Ctrl+PgDown")
    user.click(7, 1)
    user.window.recovery.keep_now()
    assert (points_in_copies(), user.questions) == ([3, 13], 0)
    user.press("Learn")
    assert (points_in_copies(), user.points, user.questions) == ([3], THREE, 1)
    assert user.window.close()
    assert (copies(), user.questions) == ([], 2)


@pytest.mark.parametrize("way_out", ["Ctrl+N", "Ctrl+Q"])
@pytest.mark.parametrize("lesson_saved", [False, True])
def test_work_that_waits_behind_the_lesson_is_asked_about(user, tmp_path, way_out, lesson_saved):
    user.place(THREE)
    user.press("Learn")
    if lesson_saved:
        user.file = tmp_path / "lecture.perceptron"
        user.key("Ctrl+S")
    user.answer, user.file = "save", tmp_path / "mine.perceptron"
    user.key(way_out)
    user.settle()
    assert (len(finish(load_document(user.file)).scene.data), user.questions) == (3, 1)
    assert user.window.isVisible() == (way_out == "Ctrl+N")


def test_saving_a_changed_lesson_on_the_way_out_still_leaves_it(user, tmp_path):
    user.place(THREE)
    user.press("Learn")
    user.key("Ctrl+PgDown")
    user.click(7, 1)
    user.answer, user.file = "save", tmp_path / "lecture.perceptron"
    user.press("Learn")
    user.settle()
    assert (scenes_in(user.file), user.points) == (26, THREE)


def test_undo_and_a_half_worked_problem_survive_the_lesson(user):
    user.place(THREE)
    user.press("Clear")
    user.press("Practise")
    problem = user.window.practising.page.pane
    user.press("Learn")
    assert user.message == "Your work is kept. Press Learn again to go back to it."
    user.press("Learn")
    assert user.message == ""
    user.press("Practise")
    assert user.window.practising.page.pane is problem
    user.press("Practise")
    user.key("Ctrl+Z")
    assert user.points == THREE


def test_learn_comes_back_to_the_lesson_from_practice(user):
    user.press("Learn")
    user.key("Ctrl+PgDown", times=2)
    user.press("Practise")
    assert not user.find("Learn").isChecked()
    user.press("Learn")
    assert (user.window.practising.page, user.session.editor.document.current) == (None, 2)


def test_each_question_about_saving_names_its_work(user, monkeypatch):
    user.place(THREE)
    user.press("Learn")
    user.key("Ctrl+PgDown")
    user.click(7, 1)
    asked = []
    monkeypatch.setattr(choosing, "save_or_discard", lambda _, name: asked.append(name) or "discard")
    user.key("Ctrl+N")
    assert asked == ["the lesson", "the work that you had open before the lesson"]


def test_logging_off_keeps_the_work(user, qapp):
    user.place(THREE)
    qapp.commitDataRequest.emit(None)
    assert len(finish(load_document(copies()[0])).scene.data) == 3


HANGING_UP = """
import os, signal, sys
from perceptron_gui.cli import main
from perceptron_gui.session import edits
from perceptron_gui.ui.main.file_actions import FileActions

def work(files):
    edits.add_points(files._session, [[7, 7]], [1])
    os.kill(os.getpid(), signal.SIGHUP)

signal.signal(signal.SIGHUP, signal.SIG_DFL)
FileActions.offer_unsaved = work
sys.exit(main([]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_a_closed_terminal_keeps_the_work():
    assert subprocess.run([sys.executable, "-c", HANGING_UP], timeout=60).returncode == 128 + signal.SIGHUP
    assert finish(load_document(copies()[0])).scene.data.X.tolist() == [[7, 7]]


@pytest.mark.parametrize("answer", ["finish", "stop", "cancel"])
def test_quitting_asks_about_a_running_export(user, qtbot, tmp_path, answer):
    from perceptron_gui.ui.export.asking import _export

    user.load("or")
    user.file, user.on_export = tmp_path / "run.gif", answer
    _export(user.window, user.session, "run", ".gif", Options((640, 360)))
    user.window.close()
    user.settle()
    assert (user.file.exists(), user.window.isVisible()) == (answer != "stop", answer == "cancel")


KILLED = """
import os, pathlib, sys
from perceptron_gui.files.bundled import example
from perceptron_gui.files.documents import save_document
next(job := save_document(pathlib.Path(sys.argv[1]), example("xor")))
os._exit(9)
"""


def test_drafts_left_by_a_kill_are_cleared_away(tmp_path):
    for name in ("a", "b"):
        subprocess.run([sys.executable, "-c", KILLED, tmp_path / f"{name}.perceptron"])
    finish(save_document(tmp_path / "a.perceptron", example("xor")))
    (other,) = tmp_path.glob("*.part")  # which could still be in use
    os.utime(other, (long_ago := time.time() - 7200, long_ago))
    finish(save_document(tmp_path / "c.perceptron", example("xor")))
    assert not list(tmp_path.glob("*.part"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--example xor -o lesson.perceptron", "a document"),
        ("--example xor -o points.csv", "a table of points"),
        ("--example xor --solution -o points.csv", "a table of points"),
        ("lesson.perceptron --eta 2 -o lesson.perceptron", "the file being read"),
        ("points.csv --features a -o points.csv", "the file being read"),
    ],
)
def test_export_replaces_work_only_when_forced(tmp_path, monkeypatch, capsys, line, cause):
    monkeypatch.chdir(tmp_path)
    finish(save_document(tmp_path / "lesson.perceptron", example("lesson")))
    (tmp_path / "points.csv").write_text("a,b,label\n0,1,-1\n2,0,-1\n1,1,1\n")
    before = (out := tmp_path / line.split()[-1]).read_bytes()
    assert main(["export", *line.split()]) == 2
    assert f"{cause}. Choose another OUT, or add --force." in capsys.readouterr().err
    assert out.read_bytes() == before
    assert main(["export", *line.split(), "--force"]) == 0
    assert out.read_bytes() != before


@pytest.mark.parametrize("line", ["-o a.svg", "-o a.md", "--solution -o a.csv", "--worksheet -o a.csv"])
def test_figures_and_solutions_can_be_made_again(qapp, tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    assert [main(["export", "--example", name, *line.split()]) for name in ("xor", "or")] == [0, 0]


def test_a_backup_opens_as_a_document_and_is_not_saved_over(user, tmp_path, capsys):
    finish(save_document(backup := tmp_path / "talk.perceptron.bak", example("lesson")))
    user.file = backup
    user.key("Ctrl+O")
    assert (len(user.session.editor.document.scenes), user.session.editor.path) == (26, None)
    assert main(["train", str(backup), "--scene", "12"]) == 0
    assert "45 updates" in capsys.readouterr().out


@pytest.mark.parametrize("launcher", ["perceptron-playground", "pythonw"])
def test_with_no_console_a_damaged_file_gets_a_message_box(qapp, tmp_path, monkeypatch, launcher):
    (path := tmp_path / "a.perceptron").write_text("{")
    said = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: said.append(box.text()))
    monkeypatch.setattr(sys, "argv", [launcher, str(path)])
    if launcher == "pythonw":
        monkeypatch.setattr(sys, "stderr", None)
    assert main() == 2
    assert "a.perceptron is damaged" in said[0]


def test_cancel_means_the_latest_work_whichever_has_its_turn(user):
    worker = user.session.worker
    first, second = (worker.start((None for _ in itertools.count()), print, name) for name in "ab")
    turns = worker.settle()
    for _ in range(3):
        next(turns)
        assert worker.visible is second
    user.session.playback.cancel_work()
    assert worker.visible is first
    worker.cancel_all()
