"""Getting a workbook's sheet as tab-separated text.

calamine reads a sheet in one call, and aborts its process if the sheet is too large for the memory.
So it runs in a process of its own, which can also be waited for in slices.
"""

import contextlib
import io
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.limits import MAX_FILE_BYTES, MAX_POINTS, MAX_VALUES
from perceptron_gui.files.tables.formats import CONVERT_FLAG, ZIP, refuse
from perceptron_gui.files.tables.messages import listed, quoted

_MAX_CELLS = MAX_VALUES + 2 * MAX_POINTS  # with a label and an index
_MAX_SECONDS = 120
_DAMAGED = "The workbook could not be read: it is damaged, or it is another kind of Office file."
_NO_READER = "The reader of workbooks did not start. Install the app again, or save the sheet as CSV."
_TOO_LARGE = (
    f"The workbook is damaged or too large: the limit is {MAX_VALUES:,} values, "
    "and the empty cells between filled ones count. Delete any stray cell far from the table."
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


class Sheet(NamedTuple):
    """One sheet as text, or the error that it gave, and the names of all the visible sheets."""

    text: str
    name: str | None
    names: list[str]
    alone: bool  # the other sheets are empty
    error: InputError | None


def read_sheet(content: bytes, wanted: str | int | None) -> Job[Sheet]:
    """The sheet of this name or number from 1, or else the first that holds a table."""
    if content.startswith(ZIP):
        _check_archive(content)
    request = {"wanted": wanted, "max_cells": _MAX_CELLS, "max_letters": MAX_FILE_BYTES}
    facts: dict[str, Any] = {"name": None, "names": [], "alone": False, "fault": "large"}
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            folder = Path(name)
            (folder / "book").write_bytes(content)
            (folder / "request.json").write_text(json.dumps(request, default=int))
            yield from _convert(folder)
            if not (folder / "report").exists():
                raise InputError(_NO_READER)
            for line in (folder / "report").read_bytes().splitlines():
                facts |= json.loads(line)
            text = "" if facts["fault"] else (folder / "sheet.tsv").read_bytes().decode()
    except OSError as error:
        raise InputError(f"The workbook could not be read: {error.strerror or error}.") from error
    fault, names = facts.pop("fault"), facts["names"]
    if fault == "absent":
        advice = f"--sheet takes {listed(names)}, or numbers from 1 to {len(names)}."
        raise InputError(f"There is no sheet {quoted(str(wanted))}. {advice}" if names else _DAMAGED)
    return Sheet(text, error=InputError(_FAULTS[fault]) if fault else None, **facts)


def _convert(folder: Path) -> Job[None]:
    # A frozen app has no Python to run a script with, so it runs itself with a flag.
    script = str(Path(__file__).with_name("sheet_to_text.py"))
    arguments = [CONVERT_FLAG] if getattr(sys, "frozen", False) else ["-P", script]
    deadline = time.monotonic() + _MAX_SECONDS
    with subprocess.Popen(
        [sys.executable, *arguments, str(folder)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # each thread would count against the memory limit
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as child:
        try:
            while time.monotonic() < deadline:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    child.wait(0.004)
                    return
                yield None
            raise InputError(f"The workbook took more than the limit of {_MAX_SECONDS} seconds to read.")
        finally:
            child.kill()


def _check_archive(content: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
    except zipfile.BadZipFile, NotImplementedError, ValueError:
        raise InputError(_DAMAGED) from None
    for part, what in _OTHER_ARCHIVES.items():
        if part in sizes:
            refuse(what)
    if "content.xml" not in sizes and not any(name.lower().startswith("xl") for name in sizes):
        refuse("a NumPy archive" if any(name.endswith(".npy") for name in sizes) else "a zip archive")
    if sum(sizes.values()) > MAX_FILE_BYTES:
        raise InputError(f"Unpacked, the workbook is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
