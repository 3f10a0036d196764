"""From a table in a file or on the clipboard to a scene, by way of the preview if it needs a decision."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from perceptron_gui.core.document.new_scenes import table_scene
from perceptron_gui.core.document.scene import Scene
from perceptron_gui.core.errors import InputError
from perceptron_gui.files.tables import Points, Proposal, Reading, TableReader
from perceptron_gui.session.worker import Worker
from perceptron_gui.ui.dialogs.preview import Preview


def import_table(
    window: QWidget,
    worker: Worker,
    source: Path | str,
    then: Callable[[Scene], object],
    preview: bool = False,
) -> None:
    """Read a file, or pasted text, and hand its scene to `then`. `preview` shows even a plain one."""
    name = source.name if isinstance(source, Path) else "Pasted points"
    reader = TableReader(source)

    def use(points: Points) -> None:
        then(table_scene(points.data, name, points.caption))

    def proposed(proposal: Proposal) -> None:
        if proposal.points and not (preview or proposal.needs_preview):
            use(proposal.points)
        elif proposal.rows or len(proposal.sheets) > 1:
            Preview(window, name, worker, reader, proposal, use).open()
        else:  # there is nothing to show, and no choice would help
            raise InputError(proposal.fault if name in proposal.fault else f"{name}: {proposal.fault}")

    worker.start(reader.read(Reading()), proposed, f"Reading {name}")
