"""The standard questions: which file, and whether to save."""

import os
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from perceptron_gui.ui import preferences


def _chosen(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        preferences.write("folder", str(path.parent))
    return path


def file_to_open(parent: QWidget, title: str, filters: Sequence[str]) -> Path | None:
    dialog = QFileDialog(parent, title, preferences.read("folder"), ";;".join(filters))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def file_to_save(parent: QWidget, title: str, name: str, kind: str, suffixes: Sequence[str]) -> Path | None:
    """A name that ends in none of the suffixes gets the first."""
    dialog = QFileDialog(parent, title, preferences.read("folder"), f"{kind} (*{suffixes[0]})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffixes[0])
    dialog.selectFile(name)
    path = _chosen(dialog)
    if path is None or path.suffix.lower() in suffixes:
        return path
    path = path.with_name(path.name + suffixes[0])
    # The dialog has asked about replacing the name as typed, not this one.
    return file_to_save(parent, title, path.name, kind, suffixes) if os.path.exists(path) else path


def save_or_discard(parent: QWidget, name: str) -> str:
    """Returns save, discard or cancel."""
    button = QMessageBox.StandardButton
    box = QMessageBox(
        QMessageBox.Icon.NoIcon, "Unsaved changes", f"Save the changes to {name}?", parent=parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setStandardButtons(button.Save | button.Discard | button.Cancel)
    box.setDefaultButton(button.Save)
    answer = box.exec()
    box.deleteLater()
    return {button.Save.value: "save", button.Discard.value: "discard"}.get(answer, "cancel")
