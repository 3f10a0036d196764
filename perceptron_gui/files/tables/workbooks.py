"""Getting a workbook's sheet as tab-separated text.

calamine reads a sheet in one call, and aborts its process if a stray cell far from the rest makes the sheet
too large for the memory. So it runs in a process of its own, which can also be waited for in slices.
"""

import contextlib
import io
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from typing import IO

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.limits import MAX_FILE_BYTES, MAX_POINTS, MAX_VALUES
from perceptron_gui.files.tables.formats import ZIP, refuse

_MAX_CELLS = MAX_VALUES + 2 * MAX_POINTS  # with a label and an index
_MAX_SECONDS = 120
_DAMAGED = "The workbook could not be read: it is damaged, or it is another kind of Office file."
_TOO_LARGE = (
    f"The workbook is damaged or too large: the limit is {MAX_VALUES:,} values, "
    "and the empty cells between filled ones count."
)
_FAULTS = {
    "damaged": _DAMAGED,
    "large": _TOO_LARGE,
    "locked": "The workbook is protected by a password. Save a copy without one.",
}
_OTHER_ARCHIVES = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "Index/Document.iwa": "an Apple Numbers or Pages document",
}


def read_sheet(content: bytes) -> Job[tuple[str, str | None]]:
    """The first sheet that holds a table, and its name if another sheet is in use too."""
    if content.startswith(ZIP):
        _check_archive(content)
    try:
        with tempfile.TemporaryFile() as book, tempfile.TemporaryFile() as answer:
            book.write(content)
            book.seek(0)
            if (yield from _convert(book, answer)):
                raise InputError(_TOO_LARGE)
            answer.seek(0)
            report = json.loads(answer.readline())
            if "fault" in report:
                raise InputError(_FAULTS[report["fault"]])
            return answer.read().decode(), report["sheet"]
    except OSError as error:
        raise InputError(f"The workbook could not be read: {error.strerror or error}.") from error


def _convert(book: IO[bytes], answer: IO[bytes]) -> Job[int]:
    script = Path(__file__).with_name("sheet_to_text.py")
    deadline = time.monotonic() + _MAX_SECONDS
    with subprocess.Popen(
        [sys.executable, "-P", str(script), str(_MAX_CELLS), str(MAX_FILE_BYTES)],
        stdin=book,
        stdout=answer,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as child:
        try:
            while time.monotonic() < deadline:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    return child.wait(0.004)
                yield None
            raise InputError(f"The workbook took more than the limit of {_MAX_SECONDS} seconds to read.")
        finally:
            child.kill()


def _check_archive(content: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InputError(_DAMAGED) from None
    for part, what in _OTHER_ARCHIVES.items():
        if part in sizes:
            refuse(what)
    if "content.xml" not in sizes and not any(name.lower().startswith("xl") for name in sizes):
        refuse("a NumPy archive" if any(name.endswith(".npy") for name in sizes) else "a zip archive")
    if sum(sizes.values()) > MAX_FILE_BYTES:
        raise InputError(f"Unpacked, the workbook is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
