"""What the desktop around the window does: its file dialogs, and the Mac's way of opening a file."""

import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QDialog, QFileDialog

from perceptron_gui.files.bundled import example_files
from perceptron_gui.ui import preferences
from perceptron_gui.ui.dialogs import choosing
from perceptron_gui.ui.finder import open_from_finder
from tests.ui.user import THREE, XOR


@pytest.mark.parametrize(
    ("last", "expected"), [(None, "Documents"), ("Week 2", "Week 2"), ("Gone", "Documents")]
)
def test_saving_begins_in_the_last_folder_or_in_documents(qapp, tmp_path, monkeypatch, last, expected):
    for name in ("Documents", "Week 2", "Installed"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "Installed")
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(tmp_path / "Documents"))
    monkeypatch.setattr(QFileDialog, "exec", lambda _: True)
    if last:
        preferences.write("folder", str(tmp_path / last))
    chosen = choosing.file_to_save(None, "Save", "playground", "Document", [".perceptron"])
    assert chosen == Path(tmp_path, expected, "playground.perceptron")


ON_A_MAC = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from perceptron_gui.cli import main
from perceptron_gui.core.jobs import finish
from perceptron_gui.files.bundled import example_files
from perceptron_gui.ui.application import application
from perceptron_gui.ui.main.window import Window

def double_click():
    window = next(each for each in app.topLevelWidgets() if isinstance(each, Window))
    for name in (str(example_files()["xor"]), sys.argv[1]):
        app.sendEvent(app, QFileOpenEvent(name))
        finish(window.session.worker.settle())
        print(window.session.editor.path.name)
    app.quit()

app = application()
QTimer.singleShot(0, double_click)
sys.exit(main())
"""


def test_the_finder_opens_a_file_but_the_command_line_is_not_opened_twice():
    command = [sys.executable, "-c", ON_A_MAC, example_files()["and"]]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
    assert (done.returncode, done.stdout.split()) == (0, [example_files()["xor"].name] * 2), done.stderr


def test_a_file_from_the_finder_ends_the_lecture_and_asks_about_unsaved_work(user):
    user.place(THREE)
    user.present()
    open_from_finder(user.window, example_files()["xor"])
    user.settle()
    assert (user.window.presenter, user.questions, user.points) == (None, 1, XOR)


def test_a_file_from_the_finder_leaves_the_work_under_a_dialog(user):
    user.place(THREE)
    QDialog(user.window).open()
    open_from_finder(user.window, example_files()["xor"])
    user.settle()
    assert user.points == THREE
    assert "Close the dialog" in user.message
