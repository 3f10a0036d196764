"""Unsaved work is copied aside in the background, so that a crash loses no more than a moment of it.

Each window has its own copy and holds a lock beside it. A copy whose lock can be taken was left behind.
"""

import contextlib
import os
import uuid
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job, finish
from perceptron_gui.core.notation import counted
from perceptron_gui.core.scene import Document
from perceptron_gui.files.documents import SUFFIX, save_document
from perceptron_gui.session.folder import data_folder
from perceptron_gui.session.session import Session
from perceptron_gui.session.worker import Task

DELAY_MS = 500


class Copy:
    """One window's copy of its work, with a note of the file that the work belongs in."""

    def __init__(self, file: Path) -> None:
        self.file, self._note = file, file.with_suffix(".origin")
        self._lock = QLockFile(str(file.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # only the death of its owner frees a lock, however old

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def _noted(self) -> list[str]:
        with contextlib.suppress(OSError, ValueError):
            return [*os.fsdecode(self._note.read_bytes()).split("\n", 1), ""]
        return ["", ""]

    @property
    def contents(self) -> str:
        return self._noted()[0] or "some points"

    @property
    def origin(self) -> Path | None:
        return Path(name) if (name := self._noted()[1]) else None

    def write(self, document: Document, origin: Path | None) -> Job[None]:
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self.claim()
            scenes = len(document.scenes)
            contents = counted(scenes, "scene") if scenes > 1 else counted(len(document.scene.data), "point")
            self._note.write_bytes(os.fsencode(f"{contents}\n{origin or ''}"))
        except OSError as error:
            raise InputError(f"Could not write {self.file.parent}: {error.strerror}.") from error
        yield from save_document(self.file, document)

    def discard(self) -> None:
        for file in (self.file, self._note):
            with contextlib.suppress(OSError):
                file.unlink()
        self.release()


def left_behind() -> Copy | None:
    """Claim the newest copy that no running window owns."""
    with contextlib.suppress(OSError):
        files = sorted((data_folder() / "unsaved").glob(f"*{SUFFIX}"), key=os.path.getmtime, reverse=True)
        return next((copy for copy in map(Copy, files) if copy.claim()), None)
    return None


class Recovery(QObject):
    def __init__(self, session: Session, owner: Session | None = None) -> None:
        """The work belongs in the `owner`'s file, if the session is only a copy of that one."""
        super().__init__(session)
        self._session, self._owner = session, owner or session
        self._copy = Copy(data_folder() / "unsaved" / f"{uuid.uuid4().hex}{SUFFIX}")
        self._kept: Document | None = None
        self._writing: Task | None = None
        self._warned = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.keep)
        session.changed.connect(self._schedule)

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start(DELAY_MS + self._session.data.X.size // 100)

    def adopt(self, copy: Copy) -> None:
        """Carry on with a restored copy, so that the work is never without one."""
        self.close()
        self._copy, self._kept = copy, self._session.document

    def keep(self) -> None:
        session = self._session
        if self._writing in session.worker.tasks:
            self._schedule()
        elif not session.modified:
            if self._kept:
                self.close()
        elif self._kept is not session.document:
            self._kept = session.document
            self._writing = session.worker.start(self._write(session.document), lambda _: None)

    def keep_now(self) -> None:
        self._session.worker.cancel(self._writing)
        if self._session.modified:
            finish(self._write(self._session.document))

    def _write(self, document: Document) -> Job[None]:
        try:
            yield from self._copy.write(document, self._owner.path)
        except InputError as error:
            if not self._warned:
                self._warned = True
                self._session.refused.emit(f"Work cannot be kept in the background, so save often. {error}")

    def close(self) -> None:
        self._timer.stop()
        self._session.worker.cancel(self._writing)
        self._copy.discard()
        self._kept = None
