"""Unsaved work is copied aside in the background, so that a crash loses no more than a moment of it.

Each window has its own copy and holds a lock beside it. A copy whose lock can be taken was left behind.
"""

import contextlib
import os
import uuid
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer
from PySide6.QtGui import QGuiApplication

from perceptron_gui.core.document.scene import Document, differ
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job, finish
from perceptron_gui.core.numbers.formatting import counted
from perceptron_gui.files.documents import SUFFIX, save_document
from perceptron_gui.files.origin import Origin
from perceptron_gui.files.saving import remove_old_drafts
from perceptron_gui.session.folder import data_folder
from perceptron_gui.session.session import Session
from perceptron_gui.session.worker import Task

DELAY_MS = 500
_LONGEST_DELAY_MS = 5_000


class Copy:
    """One window's copy of its work, with a note of the file that the work belongs in."""

    def __init__(self, file: Path) -> None:
        self.file, self._note = file, file.with_suffix(".origin")
        self._lock = QLockFile(str(file.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # age alone frees no lock

    def claim(self) -> bool:
        """Take the lock, unless a running window holds it.

        What a lock file says is no guide, as it may be empty or from another computer. The system itself
        refuses to remove one whose owner is alive.
        """
        lock = self._lock
        return lock.isLocked() or lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0))

    def release(self) -> None:
        """Give up the lock and leave the copy, so that it can be offered again."""
        self._lock.unlock()

    def _noted(self) -> tuple[str, str, str]:
        """What the copy holds, the digest of the file that it belongs in, and that file's name."""
        with contextlib.suppress(OSError, ValueError):
            first, _, name = os.fsdecode(self._note.read_bytes()).partition("\n")
            contents, _, digest = first.partition("\t")
            return contents, digest, name
        return "", "", ""

    @property
    def contents(self) -> str:
        """What the copy holds, in words such as "12 points" or "3 scenes"."""
        return self._noted()[0] or "some points"

    @property
    def origin(self) -> Origin | None:
        """The file that the work belongs in, if it has one."""
        _, digest, name = self._noted()
        return Origin(Path(name), digest) if name else None

    def write(self, document: Document, origin: Origin | None) -> Job[None]:
        """Take the lock, and write the note and then the document."""
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self.claim()
            if origin != self.origin:  # that work was saved or given up, and must not pass for this file's
                self.file.unlink(missing_ok=True)
            scenes = len(document.scenes)
            contents = counted(scenes, "scene") if scenes > 1 else counted(len(document.scene.data), "point")
            home = f"\t{origin.digest}\n{origin.path}" if origin else ""
            self._note.write_bytes(os.fsencode(contents + home))
        except OSError as error:
            raise InputError(f"Could not write {self.file.parent}: {error.strerror}.") from error
        yield from save_document(self.file, document)

    def discard(self) -> None:
        """Delete the copy and its note, and give up the lock."""
        remove_old_drafts(self.file)
        for file in (self.file, self._note):
            with contextlib.suppress(OSError):
                file.unlink()
        self.release()


def _new_copy() -> Copy:
    return Copy(data_folder() / "unsaved" / f"{uuid.uuid4().hex}{SUFFIX}")


def left_behind() -> Copy | None:
    """Claim the newest copy that no running window owns, and clear away those that were never finished."""
    folder = data_folder() / "unsaved"
    with contextlib.suppress(OSError):
        for note in folder.glob("*.origin"):
            if not (copy := Copy(note.with_suffix(SUFFIX))).file.exists() and copy.claim():
                copy.discard()
        files = sorted(folder.glob(f"*{SUFFIX}"), key=os.path.getmtime, reverse=True)
        return next((copy for copy in map(Copy, files) if copy.claim()), None)
    return None


class Recovery(QObject):
    """Keeps a copy of a session's unsaved work, written shortly after each change."""

    def __init__(self, session: Session, owner: Session | None = None) -> None:
        """The work belongs in the `owner`'s file, if the session is only a copy of that one."""
        super().__init__(session)
        self._session, self._owner = session, owner or session
        self._copy = _new_copy()
        self._kept: Document | None = None
        self._writing: Task | None = None
        self._warned = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.keep)
        session.changed.connect(self._schedule)
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.commitDataRequest.connect(self.keep_now)  # the user is logging off

    def _schedule(self) -> None:
        """An edit is kept at once. Large data is not written out again for every move of the cursor."""
        session, kept = self._session, self._kept
        edited = kept is None or differ(kept, session.editor.document, views=False)
        delay = DELAY_MS if edited else min(DELAY_MS + session.data.X.size // 100, _LONGEST_DELAY_MS)
        if not self._timer.isActive() or delay < self._timer.remainingTime():
            self._timer.start(delay)

    def adopt(self, copy: Copy) -> None:
        """Carry on with a restored copy, so that the work is never without one."""
        self.close()
        self._copy, self._kept = copy, self._session.editor.document

    def hand_over(self) -> Copy:
        """An up-to-date copy of the open work, to `adopt` later. Other work gets a copy of its own."""
        self.keep_now()
        copy, self._copy, self._kept = self._copy, _new_copy(), None
        return copy

    def keep(self) -> None:
        """Bring the copy up to date in the background, or delete it if nothing is unsaved."""
        session = self._session
        if self._writing in session.worker.tasks:
            self._schedule()
        elif not session.editor.modified:
            if self._kept:
                self.close()
        elif self._kept is not session.editor.document:
            self._kept = session.editor.document
            self._writing = session.worker.start(self._write(session.editor.document), lambda _: None)

    def keep_now(self) -> None:
        """Write any unsaved work to the copy before returning."""
        self._session.worker.cancel(self._writing)
        if self._session.editor.modified:
            self._kept = self._session.editor.document
            finish(self._write(self._kept))

    def _write(self, document: Document) -> Job[None]:
        try:
            yield from self._copy.write(document, self._owner.editor.origin)
        except InputError as error:
            if not self._warned:
                self._warned = True
                self._session.messages.refuse(
                    f"Work cannot be kept in the background, so save often. {error}"
                )

    def close(self) -> None:
        """Stop any writing, and delete the copy."""
        self._timer.stop()
        self._session.worker.cancel(self._writing)
        self._copy.discard()
        self._kept = None
