"""Undo and redo, as lists of whole documents that share their parts. No edit needs an inverse."""

from dataclasses import dataclass, replace

from perceptron_gui.core.document.scene import Document

MAX_ENTRIES = 1_000
MAX_BYTES = 600_000_000


@dataclass(frozen=True)
class Entry:
    """One edit that can be undone or redone."""

    label: str
    document: Document
    """The other side of the edit."""
    whole: bool
    """Whether it reaches past the points, settings and text of one scene."""
    size: int


def _within_scene(before: Document, after: Document) -> bool:
    others = zip(before.scenes, after.scenes, strict=False)
    return (
        (before.current, len(before.scenes), before.scene.view)
        == (after.current, len(after.scenes), after.scene.view)
        and before.scene.experiment.stages[0].data.dimension
        == after.scene.experiment.stages[0].data.dimension
        and all(old is new or number == before.current for number, (old, new) in enumerate(others))
    )


class History:
    """The edits that can be undone, in `past`, and those that can be redone, in `future`."""

    def __init__(self) -> None:
        self.past: list[Entry] = []
        self.future: list[Entry] = []
        self._gesture: object = None

    def record(self, label: str, before: Document, after: Document, gesture: object = None) -> None:
        """Edits in a row with the same `gesture`, such as the moves of one drag, make one entry."""
        self.future.clear()
        if gesture is None or gesture is not self._gesture:
            old = before.scene.experiment.stages[-1].data
            size = (
                0
                if old is after.scene.experiment.stages[-1].data
                else old.X.nbytes + old.y.nbytes + old.ids.nbytes
            )
            self.past.append(Entry(label, before, not _within_scene(before, after), size))
            while len(self.past) > MAX_ENTRIES or sum(entry.size for entry in self.past[:-1]) > MAX_BYTES:
                del self.past[0]
        self._gesture = gesture

    def undo(self, now: Document) -> Document:
        """The document before the latest edit, or `now` if there is nothing to undo."""
        return self._cross(self.past, self.future, now)

    def redo(self, now: Document) -> Document:
        """The document with the last undone edit made again, or `now` if there is none."""
        return self._cross(self.future, self.past, now)

    def _cross(self, source: list[Entry], other: list[Entry], now: Document) -> Document:
        if not source:
            return now
        entry, self._gesture = source.pop(), None
        then = entry.document
        if entry.whole:
            other.append(replace(entry, document=now))
            return then
        # Only the edited scene goes back, and its camera stays where the user has since put it.
        now = replace(now, current=then.current)
        other.append(replace(entry, document=now))

        return now.with_scene(replace(then.scene, view=now.scene.view))
