"""Where the program keeps its own files."""

import os
from pathlib import Path

from PySide6.QtCore import QStandardPaths


def data_folder() -> Path:
    """For preferences, unsaved work and the error log."""
    if chosen := os.environ.get("PERCEPTRON_GUI_DATA"):
        return Path(chosen)
    return Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation), "perceptron-gui"
    )
