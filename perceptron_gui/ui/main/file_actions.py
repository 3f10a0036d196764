"""Getting work in and out: new, open, save, recent files, the clipboard, and work left by a crash."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from perceptron_gui.core.document.scene import Document, Scene
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.formatting import counted
from perceptron_gui.files.bundled import example
from perceptron_gui.files.documents import SUFFIX, is_document, load_document, open_document, save_document
from perceptron_gui.files.origin import FileChangedError, Origin
from perceptron_gui.files.saving import free_name
from perceptron_gui.session import edits, scene_edits
from perceptron_gui.session.editor import Snapshot
from perceptron_gui.session.history import History
from perceptron_gui.session.recovery import Copy, Recovery, left_behind
from perceptron_gui.session.session import Session
from perceptron_gui.session.worker import Task
from perceptron_gui.ui import preferences
from perceptron_gui.ui.dialogs import choosing
from perceptron_gui.ui.widgets.banner import Banner
lazy from perceptron_gui.files.tables import TABLE_SUFFIXES, points_as_text
lazy from perceptron_gui.ui.main.table_import import import_table

_TABLES = " ".join(f"*{suffix}" for suffix in TABLE_SUFFIXES)


@dataclass(frozen=True)
class _SetAside:
    """What was open before the lesson. If it is unsaved, it has a copy in case of a crash."""

    work: Snapshot
    copy: Copy | None


class FileActions:
    """The main window's commands for files and the clipboard. They ask before losing unsaved work."""

    def __init__(self, window: QWidget, session: Session, recovery: Recovery, offer: Banner) -> None:
        self._window, self._session, self._recovery, self.offer = window, session, recovery, offer
        self._saving: Task | None = None
        self._offered: Copy | None = None
        self._lesson: History | None = None
        self._lesson_place, self._aside = 0, _SetAside(session.editor.snapshot(), None)

    def may_discard(self, retry: Callable[[], object]) -> bool:
        """Whether all work can go now. If some is to be saved first, `retry` is called afterwards."""
        if not self._may_discard_open(retry):
            return False
        if self._aside.copy:
            self._take_back()
            return self._may_discard_open(retry, "the work that you had open before the lesson")
        return True

    def _finish_saving(self) -> None:
        while self._saving in self._session.worker.tasks:  # a save may lead to another, under a new name
            self._session.worker.complete(self._saving)

    def _may_discard_open(self, retry: Callable[[], object], unnamed: str = "this work") -> bool:
        session = self._session
        self._finish_saving()
        if not session.editor.modified:
            return True
        path, unnamed = session.editor.path, "the lesson" if self.in_lesson else unnamed
        answer = choosing.save_or_discard(self._window, path.name if path else unnamed)
        if answer == "save":
            self.save(lambda: QTimer.singleShot(0, self._window, retry))
        return answer == "discard"

    def _replace(self, document: Document, origin: Origin | None = None) -> None:
        """The question comes only once there is something sound to put in the old work's place."""
        # Saving first may change the very file that was read, so that is read again.
        if self.may_discard(partial(self.open, origin.path) if origin else partial(self._replace, document)):
            self._session.editor.open(document, origin)

    def _in_notation(self, document: Document) -> Document:
        """What has no notation of its own takes the one in use."""
        return document.written_like(self._session.scene.experiment.settings)

    def new(self) -> None:
        """Begin an empty document, in the notation chosen for new ones."""
        self._replace(Document().written_like(preferences.default_settings()))

    @property
    def in_lesson(self) -> bool:
        """Whether the open document was opened as the bundled lesson."""
        return self._session.editor.history is self._lesson

    def switch_lesson(self) -> None:
        """Open the lesson where it was last left, in the notation in use; or go back to what was open."""
        self._finish_saving()
        self._leave_lesson() if self.in_lesson else self._open_lesson()

    def _open_lesson(self) -> None:
        editor = self._session.editor
        kept = editor.modified or editor.history.past or len(editor.scene.data)
        self._aside = _SetAside(editor.snapshot(), self._recovery.hand_over() if editor.modified else None)
        lesson = self._in_notation(example("lesson"))
        editor.open(replace(lesson, current=min(self._lesson_place, len(lesson.scenes) - 1)))
        self._lesson = editor.history
        self._session.notify()
        if kept:
            self._session.messages.tell("Your work is kept. Press Learn again to go back to it.")

    def _leave_lesson(self) -> None:
        if self._may_discard_open(self._leave_lesson):
            self._take_back()

    def _take_back(self) -> None:
        aside, self._aside = self._aside, replace(self._aside, copy=None)
        self._lesson_place = self._session.editor.document.current
        self._session.editor.resume(aside.work)
        if aside.copy:
            self._recovery.adopt(aside.copy)

    def choose_and_open(self) -> None:
        """Ask for a document or a table, and open it."""
        filters = f"Documents and tables (*{SUFFIX} {_TABLES})", "All files (*)"
        if path := choosing.file_to_open(self._window, "Open", filters):
            self.open(path)

    def open(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        """Open a document or a table in place of the open work. `then` is called once it is read."""

        def opened(document: Document, origin: Origin | None = None) -> None:
            preferences.remember_file(path)
            self._replace(document, origin)
            then()

        if is_document(path):
            self._session.worker.start(
                open_document(path), lambda read: opened(*read), f"Opening {path.name}"
            )
        else:
            self._read_table(path, lambda scene: opened(self._in_notation(Document((scene,)))))

    def _choose_table(self) -> Path | None:
        return choosing.file_to_open(self._window, "Open a table", (f"Tables ({_TABLES})", "All files (*)"))

    def choose_and_preview_table(self) -> None:
        """Open a table by way of the preview, even one that needs no decision."""
        if path := self._choose_table():
            self._read_table(
                path, lambda scene: self._replace(self._in_notation(Document((scene,)))), preview=True
            )

    def choose_table_for_scene(self) -> None:
        """Ask for a table, and put its points in place of the open scene."""
        if path := self._choose_table():
            self._read_table(path, partial(scene_edits.put_points, self._session, "Put in a table"))

    def _read_table(self, source: Path | str, then: Callable[[Scene], object], preview: bool = False) -> None:
        import_table(self._window, self._session.worker, source, then, preview)

    def list_recent(self, menu: QMenu) -> None:
        """Fill a menu afresh with the recent files."""
        menu.clear()
        for path in preferences.recent_files():
            menu.addAction(f"{path.name}  ({path.parent})".replace("&", "&&"), partial(self.open, path))
        if menu.isEmpty():
            menu.addAction("No recent files").setEnabled(False)

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        """Save to the document's own file, or ask for one. `then` is called once it is saved."""
        self._session.worker.complete(self._saving)  # it may be giving the document a new home
        if self._session.editor.path:
            self._save_to(self._session.editor.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        """Ask for a file, and save to it. `then` is called once it is saved."""
        name = self._session.editor.path.stem if self._session.editor.path else "playground"
        if path := choosing.file_to_save(self._window, "Save", name, "Perceptron document", [SUFFIX]):
            self._save_to(path, then)

    def _save_to(self, path: Path, then: Callable[[], object], regardless: bool = False) -> None:
        """Unless `regardless`, a file that someone else has changed is left alone, and the user is asked."""
        session = self._session
        session.worker.complete(self._saving)  # an older save must not land after this one
        document, history = session.editor.document, session.editor.history

        def write() -> Job[Origin | None]:
            try:
                return (
                    yield from save_document(path, document, None if regardless else session.editor.origin)
                )
            except FileChangedError:
                return None

        def written(origin: Origin | None) -> None:
            if origin is None:
                return self._resolve_change(path, then)
            preferences.remember_file(path)
            if session.editor.history is history:  # else another document has been opened meanwhile
                session.editor.mark_saved(document, origin)
            then()
            return None

        task = session.worker.start(write(), written, f"Saving {path.name}")
        if task in session.worker.tasks:
            self._saving = task

    def _resolve_change(self, path: Path, then: Callable[[], object]) -> None:
        other = free_name(path)
        answer = choosing.keep_both_or_replace(self._window, path.name, other.name)
        if answer != "cancel":
            self._save_to(other if answer == "both" else path, then, regardless=True)

    def copy(self) -> None:
        """Put the selected points, or else all of them, on the clipboard as a tab-separated table."""
        session = self._session
        data = session.data.taken(session.selection.rows) if len(session.selection.rows) else session.data

        def write() -> Job[str]:
            pieces = []
            for piece in points_as_text(session.notation.as_table(data), "\t", session.notation.table_labels):
                pieces.append(piece)
                yield None
            return "".join(pieces)

        def copied(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            session.messages.tell(f"Copied {counted(len(data), 'point')}.")

        session.worker.start(write(), copied, "Copying")

    def paste(self) -> None:
        """Take in the table or the file that is on the clipboard."""
        self.receive(QGuiApplication.clipboard().mimeData())

    def receive(self, content: QMimeData | None) -> None:
        """A file or some text, dropped or pasted. It is read later, so that no question holds up a drop."""
        files = [url.toLocalFile() for url in content.urls() if url.isLocalFile()] if content else []
        text = content.text() if content else ""
        if files:
            QTimer.singleShot(0, self._window, partial(self.open, Path(files[0])))
        elif text.strip():
            self._read_table(text, self._pasted)
        else:
            self._session.messages.refuse("There is no table to paste. Copy some rows of numbers first.")

    def _pasted(self, scene: Scene) -> None:
        session, new = self._session, scene.experiment.stages[0].data
        classes = session.data.classes, session.notation.as_table(session.data).classes
        if len(session.data) and new.dimension == session.data.dimension and new.classes in classes:
            edits.add_points(session, new.X, new.y)
            edits.bring_into_view(session, new.X)
            session.messages.tell(f"Added {counted(len(new), 'point')}. {scene.caption}")
        else:
            scene_edits.load_ready_made(session, "Paste points", scene)

    def offer_unsaved(self, opening: str = "Unsaved") -> None:
        """Offer back, one at a time, what crashed windows left behind."""
        self._offered = copy = left_behind()
        if copy:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(copy.file.stat().st_mtime))
            what = f"changes to {copy.origin.path.name}" if copy.origin else "work"
            answers: dict[str, Callable[[], None]] = {
                "Restore": partial(self._restore, copy),
                "Discard": partial(self._discard, copy),
                "Later": self.release_offer,
            }
            self.offer.ask(f"{opening} {what} from {when} can be restored: {copy.contents}.", answers)

    def release_offer(self) -> None:
        """Leave the unsaved work that is on offer for a later window to offer again."""
        if self._offered:
            self._offered.release()

    def _discard(self, copy: Copy) -> None:
        copy.discard()
        self.offer_unsaved("More unsaved")

    def _restore(self, copy: Copy) -> None:
        def restored(document: Document) -> None:
            if self.may_discard(lambda: None):
                self._session.editor.open(document, copy.origin, unsaved=True)
                self._recovery.adopt(copy)
            else:
                copy.release()  # and so it is offered again
            self.offer_unsaved("More unsaved")

        self._session.worker.start(load_document(copy.file), restored, "Restoring")
