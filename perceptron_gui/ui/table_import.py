"""From a table in a file or on the clipboard to a scene, by way of the preview if it needs a decision."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.projection import table_scene
from perceptron_gui.core.scene import Scene
from perceptron_gui.files.tables import Choice, Selection, Table, load_table, parse_table
from perceptron_gui.session.worker import Worker
from perceptron_gui.ui.dialogs.preview import Preview

T = TypeVar("T")


def _naming(job: Job[T], name: str) -> Job[T]:
    try:
        return (yield from job)
    except InputError as error:
        raise InputError(str(error) if name in str(error) else f"{name}: {error}") from None


def import_table(
    window: QWidget, worker: Worker, source: Path | str, then: Callable[[Scene], object]
) -> None:
    """Read a file, or pasted text, and hand its scene to `then`."""
    name = source.name if isinstance(source, Path) else "Pasted points"
    job = load_table(source) if isinstance(source, Path) else parse_table(source)

    def selected(selection: Selection) -> None:
        then(table_scene(selection.data, name, selection.summary))

    def loaded(table: Table) -> None:
        def select(choice: Choice) -> None:
            worker.start(_naming(table.select(choice), name), selected, f"Reading {name}")

        if table.question:
            Preview(window, name, table, select).open()
        else:
            select(table.suggest())

    worker.start(_naming(job, name), loaded, f"Reading {name}")
