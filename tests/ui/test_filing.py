"""Documents, tables, the clipboard and crashes."""

import errno
import os
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from perceptron_gui.core.jobs import finish
from perceptron_gui.files.documents import load_document
from perceptron_gui.session import edits
from perceptron_gui.session.folder import data_folder
from perceptron_gui.ui.application import ErrorReporter
from tests.ui.user import LEFT, PLAIN, THREE, XOR


def test_a_saved_document_reopens_at_the_same_step_and_view(user, tmp_path):
    user.place(THREE)
    user.key("Right", times=15)
    user.click(3, 2)
    user.key("Right")
    user.wheel((1, 1), 2)
    user.tab("Why")
    assert user.window.isWindowModified()
    user.file = tmp_path / "tonight.perceptron"
    user.key("Ctrl+S")
    assert not user.window.isWindowModified()
    before = user.session.editor.document, user.counters
    user.start()
    user.menu("File", "Open recent", "tonight")
    assert (user.session.editor.document, user.counters) == before


def test_work_is_never_discarded_unasked(user, tmp_path):
    user.place(THREE)
    user.answer = "cancel"
    user.key("Ctrl+N")
    user.press("Learn")
    assert user.questions == 1  # the work waits behind the lesson
    assert not user.window.close()
    user.answer, user.file = "save", None  # and then no file is chosen
    user.key("Ctrl+N")
    assert (user.points, user.questions) == (THREE, 3)
    user.file = tmp_path / "kept.perceptron"
    user.key("Ctrl+N")
    assert user.points == []
    user.key("Ctrl+O")
    assert user.points == THREE


def test_a_full_disk_leaves_the_old_file_and_the_work(user, tmp_path, monkeypatch):
    user.place(THREE)
    user.file = tmp_path / "work" / "a.perceptron"
    user.file.parent.mkdir()
    user.key("Ctrl+S")
    old = user.file.read_bytes()
    user.click(4, 2)

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    user.answer = "save"
    user.key("Ctrl+N")
    assert "No space left" in user.message
    assert (user.file.read_bytes(), os.listdir(user.file.parent), len(user.points)) == (
        old,
        ["a.perceptron"],
        4,
    )


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.perceptron", '{"format": "perceptron", "vers', "damaged"),
        ("new.perceptron", '{"format": "perceptron", "version": 9, "slides": []}', "newer version"),
        ("empty.csv", "", "empty"),
    ],
)
def test_a_bad_file_gets_a_message_and_leaves_the_work(user, tmp_path, name, content, cause):
    user.place(THREE)
    user.file = tmp_path / name
    user.file.write_text(content)
    user.key("Ctrl+O")
    assert cause in user.message
    assert (user.points, user.questions) == (THREE, 0)


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # Qt 6.12 deprecates the only form that 6.11 has
def test_a_dropped_plain_table_opens_at_once(user, tmp_path):
    (path := tmp_path / "xor.csv").write_bytes(b"\xef\xbb\xbf0,0,no\r\n0,1,yes\r\n1,0,yes\r\n1,1,no\r\n")
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(path)])
    at = QPointF(300, 300)
    QApplication.sendEvent(
        user.window, QDragEnterEvent(at.toPoint(), Qt.DropAction.CopyAction, content, LEFT, PLAIN)
    )
    QApplication.sendEvent(user.window, QDropEvent(at, Qt.DropAction.CopyAction, content, LEFT, PLAIN))
    user.settle()
    assert user.points == XOR
    assert "The label is column 3" in user.read("Title and caption")
    assert user.session.data.classes == ("no", "yes")


def test_a_table_with_three_classes_is_previewed(user, tmp_path):
    user.file = tmp_path / "pets.csv"
    user.file.write_text(
        "kind;height;mass\ncat;0,3;4\ndog;0,6;20\nhen;0,4;2\ndog;0,5;\ncat;0,2;3\ndog;0,7;30\n"
    )
    user.key("Ctrl+O")
    user.pick("Positive class", "dog")
    user.pick("Negative class", "cat")
    user.press("Open")
    assert user.points == [(0.3, 4, -1), (0.6, 20, 1), (0.2, 3, -1), (0.7, 30, 1)]
    assert "row 5 left out" in user.read("Title and caption").lower()


def test_points_go_through_the_clipboard(user):
    user.place(XOR)
    user.key("Ctrl+C", "Ctrl+N", "Ctrl+V")
    assert user.points == XOR
    user.key("Ctrl+V")
    assert user.points == XOR + XOR


CRASHING = """
import sys
from perceptron_gui.session import edits
from perceptron_gui.ui.application import application
from perceptron_gui.ui.main.window import Window

app, window = application(), Window()
edits.add_points(window.session, [[float(sys.argv[1]), 0]], [1])
app.exec()
"""


def test_work_from_two_killed_windows_is_offered_back(user, qtbot):
    others = [subprocess.Popen([sys.executable, "-c", CRASHING, x]) for x in ("1", "2")]
    try:
        qtbot.waitUntil(lambda: len(list(data_folder().glob("unsaved/*.perceptron"))) == 2, timeout=60_000)
        user.window.files.offer_unsaved()
        assert not user.window.files.offer.isVisible()  # their owners are still alive
    finally:
        for other in others:
            other.kill()
            other.wait()
    user.window.files.offer_unsaved()
    restored = []
    for _ in others:
        user.press("Restore")
        restored += user.points
        assert user.window.isWindowModified()
    assert sorted(restored) == [(1, 0, 1), (2, 0, 1)]
    user.leave()
    assert not list(data_folder().glob("unsaved/*"))


def test_damaged_preferences_and_an_unwritable_home_cost_no_work(user, qtbot, tmp_path, monkeypatch):
    data_folder().mkdir(exist_ok=True)
    (data_folder() / "preferences.ini").write_bytes(
        b"[General]\ntheme=@Variant(\\0\\0\\xff\nrecent=1,2\n\xff\x00["
    )
    user.start()
    (tmp_path / "wall").touch()
    monkeypatch.setenv("PERCEPTRON_GUI_DATA", str(tmp_path / "wall" / "inside"))
    user.start()
    user.menu("View", "Theme", "Dark")
    user.place(THREE)
    qtbot.waitUntil(lambda: "save often" in user.message)
    user.file = tmp_path / "a.perceptron"
    user.key("Ctrl+S")
    assert user.file.exists()


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_logged_and_the_work_kept(user, monkeypatch):
    user.place(THREE)
    monkeypatch.setattr(sys, "excepthook", ErrorReporter(user.window))
    monkeypatch.setattr("perceptron_gui.ui.plots.grid.Grid.draw", lambda *_: 1 / 0)
    user.key("Right")
    assert "your work is still here" in user.message
    assert (data_folder() / "errors.log").read_text().count("ZeroDivisionError") == 1
    assert list(data_folder().glob("unsaved/*.perceptron"))


def test_saving_during_a_long_save_as_goes_to_the_new_file(user, tmp_path):
    user.place(THREE)
    user.file = original = tmp_path / "original.perceptron"
    user.key("Ctrl+S")
    before, user.file = original.read_bytes(), tmp_path / "copy.perceptron"
    edits.add_points(user.session, np.ones((200_000, 2)), np.ones(200_000))
    user.window.files.save_as()
    edits.delete_points(user.session, np.arange(4, 200_003))
    user.key("Ctrl+S")
    assert (original.read_bytes(), len(finish(load_document(user.file)).scene.data)) == (before, 4)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_table_whose_name_is_no_text_can_be_saved(user, tmp_path):
    user.file = tmp_path / os.fsdecode(b"caf\xe9.csv")
    user.file.write_text("0,1,-1\n2,0,1\n")
    user.key("Ctrl+O")
    user.file = tmp_path / "a.perceptron"
    user.key("Ctrl+S")
    assert finish(load_document(user.file)).scene.title == "caf?.csv"


@pytest.mark.parametrize("entry", [("Examples", "AND"), ("Examples", "All 16", "NOR")])
def test_an_example_never_costs_a_file_its_points(user, tmp_path, entry):
    user.place(THREE)
    user.file = tmp_path / "mine.perceptron"
    user.key("Ctrl+S")
    user.menu("File", *entry)
    user.menu("File", *entry)
    user.key("Ctrl+S")
    assert [len(scene.data) for scene in finish(load_document(user.file)).scenes] == [3, 4]


def test_a_caption_stays_true_through_renaming_and_standardising(user, tmp_path):
    user.file = tmp_path / "marks.csv"
    user.file.write_text("hours,salary,result\n1,9000,fail\n3,100,pass\n2,50000,pass\n")
    user.key("Ctrl+O")
    assert user.read("Title and caption").endswith("“result”. The features differ greatly in scale.")
    user.menu("Edit", "Standardise")
    assert user.read("Title and caption").endswith("“result”. The features were standardised.")
