"""A folder of handed-in tables, marked against a folder of problems into one CSV file."""

import difflib
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.formatting import counted, listed
from perceptron_gui.core.progress import as_part
from perceptron_gui.core.teaching.marking import Marked
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.documents import SUFFIX, load_document
from perceptron_gui.files.homework.answers import check_table
from perceptron_gui.files.homework.names import file_stem, match_key
from perceptron_gui.files.saving import write_text
from perceptron_gui.files.solution import csv_line
from perceptron_gui.files.tables import TABLE_SUFFIXES

SHEETS = "sheets"
"""The folder of a class set that holds the students' files."""
FIGURES = ("steps", "right", "right_following_through", "first_wrong_step", "cause")
_HEADINGS = ("name", "status", *FIGURES, "errors", "comment")


@dataclass(frozen=True)
class Mark:
    """One student's row. Its status is marked, missing, unreadable or unmatched."""

    name: str
    status: str
    comment: str
    figures: Sequence[object] = ()

    @classmethod
    def of(cls, name: str, marked: Marked) -> Mark:
        """The row for a table that has been marked."""
        figures = [getattr(marked, figure) for figure in (*FIGURES, "errors")]
        return cls(name, "marked", " ".join(marked.summary), figures)

    @property
    def cells(self) -> list[str]:
        """A figure that does not exist is an empty cell, never a zero."""
        figures = self.figures or [None] * (len(FIGURES) + 1)
        return [
            self.name,
            self.status,
            *("" if each is None else str(each) for each in figures),
            self.comment,
        ]


def _files(folder: Path) -> list[Path]:
    """In order of name, without hidden files and the lock files of spreadsheets."""
    try:
        found = sorted(os.scandir(folder), key=lambda entry: entry.name)
        return [Path(each) for each in found if not each.name.startswith((".", "~$")) and not each.is_dir()]
    except OSError as error:
        raise InputError(f"Could not read the folder {folder}: {error.strerror or error}.") from error


def _key(path: Path) -> str:
    return match_key(file_stem(path.stem))


def _problems(folder: Path) -> list[Path]:
    for place in (folder / SHEETS, folder) if (folder / SHEETS).is_dir() else (folder,):
        if found := [path for path in _files(place) if path.suffix.lower() == SUFFIX]:
            return found
    raise InputError(f"There are no {SUFFIX} problems in {folder}.")


def _mark(problem: Path, handed_in: Sequence[Path], adjust: Callable[[Document], Document]) -> Job[Mark]:
    """A sheet's PDF, or a blank table, may lie beside the table that was filled in."""
    name = problem.stem
    if not handed_in:
        return Mark(name, "missing", "No table with this name was handed in.")
    try:
        run = Run(adjust((yield from load_document(problem))).scene.experiment)
    except InputError as error:
        return Mark(name, "unreadable", f"The problem could not be read. {error}")
    marked, errors = {}, []
    for path in [path for path in handed_in if path.suffix.lower() in (*TABLE_SUFFIXES, ".md")] or handed_in:
        try:
            marked[path.name] = yield from check_table(run, path)
        except InputError as error:
            errors.append(f"{path.name}: {error}")
    if len(marked) == 1:
        return Mark.of(name, *marked.values())
    several = f"There are several tables, {listed(list(marked))}. Keep one." if marked else ""
    return Mark(name, "unreadable", several or " ".join(errors))


def mark_folder(
    problems: Path, answers: Path, out: Path, adjust: Callable[[Document], Document] = lambda same: same
) -> Job[list[Mark]]:
    """Write a row for each problem, and for each table that matches none. `adjust` may change settings."""
    documents, tables = _problems(problems), dict[str, list[Path]]()
    keys = [_key(problem) for problem in documents]
    for path in _files(answers):
        if path.name == out.name and os.path.realpath(path) == os.path.realpath(out):
            if _key(path) in keys:
                raise InputError(f"That would replace {path.name}, a table that was handed in.")
        elif path.suffix.lower() != SUFFIX:
            tables.setdefault(_key(path), []).append(path)
    marks: list[Mark] = []
    for problem, key in zip(documents, keys, strict=True):
        marks.append((yield from as_part(_mark(problem, tables.get(key, ()), adjust), len(marks), len(keys))))
    absent = {key: problem.stem for problem, key in zip(documents, keys, strict=True) if key not in tables}
    for key in sorted(tables.keys() - set(keys)):
        likeliest = difflib.get_close_matches(key, absent, 1, 0.55)
        hint = "".join(f" If it is {absent[each]}'s, give it that name." for each in likeliest)
        marks += [
            Mark(path.stem, "unmatched", f"No problem is named like {path.name}.{hint}")
            for path in tables[key]
        ]
    yield from write_text(out, ["".join(map(csv_line, [_HEADINGS, *(mark.cells for mark in marks)]))])
    return marks


def marks_summary(marks: Sequence[Mark], out: Path) -> str:
    """How many tables were marked, and how many were not."""
    statuses = [mark.status for mark in marks]
    others = [
        f"{statuses.count(each):,} {each}"
        for each in ("missing", "unreadable", "unmatched")
        if each in statuses
    ]
    return f"Marked {counted(statuses.count('marked'), 'table')} into {out}." + (
        f" Not marked: {listed(others)}." if others else ""
    )
