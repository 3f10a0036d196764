"""The open document: its edits, their undo, and whether it has been saved."""

import enum
import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from perceptron_gui.core.document.scene import WORDS, Document, Scene, differ
from perceptron_gui.core.document.view import View
from perceptron_gui.files.origin import Origin
from perceptron_gui.session.history import History


class Change(enum.Enum):
    """What has happened to the document."""

    VIEW = enum.auto()
    """Only how it is shown, or where it is saved."""
    EDIT = enum.auto()
    UNDO = enum.auto()
    """An undo or a redo."""
    SCENE = enum.auto()
    """Another scene or document has been opened."""


@dataclass(frozen=True)
class Snapshot:
    """All that an editor knows of one document, for going back to it after another."""

    document: Document
    history: History
    origin: Origin | None
    opened: Document
    saved: Document | None


class Editor:
    """Holds the one current document, and reports each change to `on_change`."""

    def __init__(self, document: Document, on_change: Callable[[Change], object]) -> None:
        self.document, self.history, self._on_change = document, History(), on_change
        self.origin: Origin | None = None
        """The file that the document belongs in."""
        self.opened = document
        """The document as it was when it was opened."""
        self._saved: Document | None = document

    @property
    def scene(self) -> Scene:
        """The open scene."""
        return self.document.scene

    @property
    def path(self) -> Path | None:
        """Where the document is saved, if anywhere."""
        return self.origin.path if self.origin else None

    @property
    def modified(self) -> bool:
        """In a file of one's own the step and the view are part of the work; elsewhere only edits are."""
        return self._saved is None or differ(self._saved, self.document, views=self.origin is not None)

    def _become(self, document: Document, change: Change) -> None:
        self.document = document
        self._on_change(change)

    def open(self, document: Document, origin: Origin | None = None, unsaved: bool = False) -> None:
        """Begin on another document, with nothing to undo."""
        self.resume(Snapshot(document, History(), origin, document, None if unsaved else document))

    def snapshot(self) -> Snapshot:
        """The open document with its undo and its file, to `resume` later."""
        return Snapshot(self.document, self.history, self.origin, self.opened, self._saved)

    def resume(self, work: Snapshot) -> None:
        """Go on with a document from where it was left."""
        self.history, self.origin, self.opened, self._saved = (
            work.history,
            work.origin,
            work.opened,
            work.saved,
        )
        self._become(work.document, Change.SCENE)

    def mark_saved(self, document: Document, origin: Origin | None) -> None:
        """Note that this state of the document is safe in that file."""
        self._saved, self.origin = document, origin
        self._on_change(Change.VIEW)

    def edit(self, label: str, document: Document, gesture: object = None) -> None:
        """An undoable change. Edits in a row with the same `gesture` are undone together."""
        if document != self.document:
            self.history.record(label, self.document, document, gesture)
            self._become(document, Change.EDIT)

    def edit_scene(self, label: str, scene: Scene, gesture: object = None) -> None:
        """An undoable change to the open scene."""
        self.edit(label, self.document.with_scene(scene), gesture)

    def undo(self) -> None:
        """Take back the latest edit."""
        self._become(self.history.undo(self.document), Change.UNDO)

    def redo(self) -> None:
        """Make the edit that was last undone."""
        self._become(self.history.redo(self.document), Change.UNDO)

    def look(self, view: View) -> None:
        """Show the scene in another way. That is no edit."""
        if view != self.scene.view:
            self._become(self.document.with_scene(replace(self.scene, view=view)), Change.VIEW)

    def note_step(self, step: int) -> None:
        """Record where the cursor has moved to. The cursor reports that change itself."""
        if step != self.scene.step:
            self.document = self.document.with_scene(replace(self.scene, step=step))

    def go_to_scene(self, index: int, at_opening: bool = False) -> None:
        """Open a scene as it was left, or else at its first step and in its layout."""
        if 0 <= index < len(self.document.scenes) and (at_opening or index != self.document.current):
            document = replace(self.document, current=index)
            self._become(
                document.with_scene(document.scene.at_opening()) if at_opening else document, Change.SCENE
            )

    @property
    def scene_as_opened(self) -> Scene | None:
        """The open scene before any edit, if the document had a scene with these words when it was opened."""
        words = operator.attrgetter(*WORDS)
        alike = [scene for scene in self.opened.scenes if words(scene) == words(self.scene)]
        return alike[0].written_like(self.scene.experiment.settings) if len(alike) == 1 else None
