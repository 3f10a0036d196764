"""Writing a file all at once or not at all."""

import contextlib
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole and on the disk.

    A failure, a cancelled job or a kill leaves whatever was at `path` as it was.
    """
    target = Path(os.path.realpath(path))  # write through a link, and keep the link
    draft = target.with_name(f".{uuid.uuid4().hex[:12]}.part")
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"Could not write {path}: it is a folder or a device, not a file.")
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"Could not write {path}: the file is read-only.")
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):  # there may be no old file, or no modes on this kind of disk
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Could not write {path}: {error.strerror or error}.") from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_text(path: Path, pieces: Iterable[str]) -> Job[None]:
    """Write UTF-8 text, pausing after each piece."""
    with replacing(path) as file:
        for number, piece in enumerate(pieces, 1):
            file.write(piece.encode("utf-8", "replace"))
            if number % 16 == 0:  # else the whole wait for the disk would come at once, at the end
                os.fsync(file.fileno())
            yield None
