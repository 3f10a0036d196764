"""The standard questions: which file, whether to save, and what to do when work is at stake."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from perceptron_gui.ui import preferences


def _first_folder() -> str:
    """The folder last chosen, or else Documents. After a double click, the working one is the app's own."""
    last = preferences.read("folder")
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return next(filter(os.path.isdir, (last, documents)), os.path.expanduser("~"))


def _chosen(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        preferences.write("folder", str(path.parent))
    return path


def file_to_open(parent: QWidget, title: str, filters: Sequence[str]) -> Path | None:
    """Ask for a file that exists. None if the user cancels."""
    dialog = QFileDialog(parent, title, _first_folder(), ";;".join(filters))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def folder(parent: QWidget, title: str) -> Path | None:
    """Ask for a folder, which the user may make in the dialog. None if they cancel."""
    dialog = QFileDialog(parent, title, _first_folder())
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return _chosen(dialog)


def file_to_save(parent: QWidget, title: str, name: str, kind: str, suffixes: Sequence[str]) -> Path | None:
    """A name that ends in none of the suffixes gets the first."""
    dialog = QFileDialog(parent, title, _first_folder(), f"{kind} (*{suffixes[0]})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffixes[0])
    dialog.selectFile(name)
    path = _chosen(dialog)
    if path is None or path.suffix.lower() in suffixes:
        return path
    path = path.with_name(path.name + suffixes[0])
    # The dialog has asked about replacing the name as typed, not this one.
    return file_to_save(parent, title, path.name, kind, suffixes) if os.path.exists(path) else path


def _ask(parent: QWidget, title: str, text: str, go_on: Mapping[str, str]) -> str:
    """The key of the button that was pressed, or "cancel". The first is safe and the second is not."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    roles = QMessageBox.ButtonRole.AcceptRole, QMessageBox.ButtonRole.DestructiveRole
    buttons = {key: box.addButton(name, role) for (key, name), role in zip(go_on.items(), roles, strict=True)}
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(next(iter(buttons.values())))
    box.exec()
    box.deleteLater()
    return next((key for key, button in buttons.items() if button is box.clickedButton()), "cancel")


def save_or_discard(parent: QWidget, name: str) -> str:
    """Returns save, discard or cancel."""
    return _ask(
        parent, "Unsaved changes", f"Save the changes to {name}?", {"save": "&Save", "discard": "&Discard"}
    )


def keep_both_or_replace(parent: QWidget, name: str, other_name: str) -> str:
    """Returns both, replace or cancel."""
    text = (
        f"{name} has been changed elsewhere since this work was read from it.\n\n"
        f"Keep both saves this work as {other_name}. Replace loses the other changes."
    )
    return _ask(parent, "The file has changed", text, {"both": "&Keep both", "replace": "&Replace"})


def finish_or_stop(parent: QWidget, label: str) -> str:
    """Returns finish, stop or cancel."""
    answers = {"finish": "&Finish, then quit", "stop": "&Quit without it"}
    return _ask(parent, "An export is under way", f"{label} has not finished.", answers)
