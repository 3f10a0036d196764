"""Writing a class set: FOLDER/sheets, with three files for each student, and FOLDER/key.pdf."""

import contextlib
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from perceptron_gui.core.document.new_scenes import scene_of
from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.formatting import counted
from perceptron_gui.core.progress import as_part
from perceptron_gui.core.teaching.class_set import class_problems
from perceptron_gui.core.teaching.exercise import Brief
from perceptron_gui.core.teaching.sheet import Sheet
from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.core.text.settings_text import describe
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.documents import SUFFIX, document_bytes
from perceptron_gui.files.homework.marks import SHEETS
from perceptron_gui.files.homework.names import Student, match_key
from perceptron_gui.files.saving import new_draft, remove_draft, replacing
from perceptron_gui.files.solution import csv_line
from perceptron_gui.ui.homework.layout import TITLE, Key, sheet_pdf
from perceptron_gui.ui.homework.page import Pages

KEY = "key.pdf"
_SEARCH_SHARE = 0.15


def _check_free(folder: Path) -> None:
    for name in (SHEETS, KEY):
        if os.path.lexists(folder / name):
            raise InputError(f"{folder / name} exists already. Choose another folder for a new class set.")


def write_class_set(folder: Path, brief: Brief, students: Sequence[Student], seed: int) -> Job[str]:
    """Write all of a set or none of it, and never over another. Returns what there is to tell."""
    _check_free(folder)
    runs = yield from as_part(class_problems(brief, len(students), seed), 0, 1, _SEARCH_SHARE)
    work = f"{counted(runs[0].steps, 'step')} and {counted(runs[0].updates, 'update')}"
    notation = notation_of(brief.settings)
    chosen = [describe(brief.settings, name, notation) for name in brief.settings.unusual() if name != "seed"]
    about = f"Each problem takes {work}. Settings: {', '.join([*chosen, f'seed {seed}'])}."
    is_new, draft = not os.path.lexists(folder), new_draft(folder / SHEETS)
    try:
        draft.mkdir(parents=True)
        with Pages(f"{TITLE}: key") as pages:
            key = Key(pages, about)
            for done, (student, run) in enumerate(zip(students, runs, strict=True)):
                share = _SEARCH_SHARE + (1 - _SEARCH_SHARE) * done / len(runs)
                yield from as_part(_write_student(draft, student, run), share, 1)
                key.add(Sheet(run), student)
        _check_free(folder)
        with replacing(folder / KEY) as file:
            file.write(pages.content)
            draft.rename(folder / SHEETS)
    except OSError as error:
        raise InputError(f"Could not write {folder}: {error.strerror or error}.") from error
    finally:
        remove_draft(draft)
        if is_new:
            with contextlib.suppress(OSError):  # it is empty only after a failure
                folder.rmdir()
    renamed = sum(match_key(each.stem) != match_key(each.name) for each in students if each.name)
    return f"Wrote {counted(len(runs), 'sheet')} and the key to {folder}. Each problem takes {work}." + (
        f" {counted(renamed, 'name')} could not serve as a file name; the key gives each student's file."
        * bool(renamed)
    )


def _write_student(sheets: Path, student: Student, run: Run) -> Job[None]:
    sheet = Sheet(run)
    blanks = sheet.blanks()
    (sheets / f"{student.stem}.pdf").write_bytes(sheet_pdf(sheet, blanks, student))
    yield None
    table = "".join(map(csv_line, [blanks.headings, *blanks.rows]))
    (sheets / f"{student.stem}.csv").write_bytes(table.encode())
    scene = scene_of(run.last.data, run.experiment.settings)
    document = Document((replace(scene, title=student.name or student.stem),))
    (sheets / f"{student.stem}{SUFFIX}").write_bytes(b"".join(document_bytes(document)))
