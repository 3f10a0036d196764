"""Writing a file all at once or not at all."""

import contextlib
import os
import shutil
import time
import uuid
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.files.reading import HELD_OR_FORBIDDEN

_ABANDONED_SECONDS = 3600


def _draft_prefix(target: Path) -> str:
    return f".perceptron-{zlib.crc32(os.fsencode(target.name)):08x}-"


def remove_draft(draft: Path) -> None:
    """Delete a draft, be it a file or a folder, if it exists."""
    shutil.rmtree(draft, ignore_errors=True)
    with contextlib.suppress(OSError):
        draft.unlink()


def remove_old_drafts(target: Path) -> None:
    """Delete what killed programs left in a folder: this file's drafts, and any untouched for an hour.

    Should another program be writing this very file, it fails with a message and keeps its work.
    """
    with contextlib.suppress(OSError):
        for draft in target.parent.glob(".perceptron-????????-????????.part"):
            idle = time.time() - draft.lstat().st_mtime
            if draft.name.startswith(_draft_prefix(target)) or idle > _ABANDONED_SECONDS:
                remove_draft(draft)


def new_draft(target: Path) -> Path:
    """A hidden name beside `target`, to write under until the work is whole."""
    remove_old_drafts(target)
    return target.with_name(f"{_draft_prefix(target)}{uuid.uuid4().hex[:8]}.part")


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole and on the disk.

    A failure, a cancelled job or a kill leaves whatever was at `path` as it was.
    """
    target = Path(os.path.realpath(path))  # write through a link, and keep the link
    draft = None
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"Could not write {path}: it is a folder or a device, not a file.")
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"Could not write {path}: the file is read-only.")
        with (draft := new_draft(target)).open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):  # there may be no old file, or no modes on this kind of disk
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        cause = error.strerror or error
        if (
            isinstance(error, PermissionError) and draft and os.path.exists(draft)
        ):  # the folder took the draft
            cause = f"{HELD_OR_FORBIDDEN}. Close it there, or choose another name"
        raise InputError(f"Could not write {path}: {cause}.") from error
    finally:
        if draft:
            remove_draft(draft)


def write_pieces(file: BinaryIO, pieces: Iterable[bytes]) -> Job[None]:
    """Write to an open file, pausing after each piece."""
    for number, piece in enumerate(pieces, 1):
        file.write(piece)
        if number % 16 == 0:  # else the whole wait for the disk would come at once, at the end
            os.fsync(file.fileno())
        yield None


def write_text(path: Path, pieces: Iterable[str]) -> Job[None]:
    """Write a UTF-8 text file, pausing after each piece."""
    with replacing(path) as file:
        yield from write_pieces(file, (piece.encode("utf-8", "replace") for piece in pieces))


def free_name(path: Path) -> Path:
    """The first of "talk (2).perceptron", "talk (3).perceptron" and so on that is not taken."""
    number = 2
    while os.path.lexists(free := path.with_stem(f"{path.stem} ({number})")):
        number += 1
    return free
