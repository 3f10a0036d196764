"""The `homework` and `mark` commands."""

import argparse
import json
import os
import re
from pathlib import Path

from perceptron_gui.cli.source import Source, adjusted, asked_settings, read_source
from perceptron_gui.cli.table_flags import given_table_flags
from perceptron_gui.cli.terminal import stopped_between_slices, with_progress
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.settings.settings import DEFAULTS, SPECS
from perceptron_gui.core.teaching.exercise import USUAL_POINTS, USUAL_UPDATES, Brief
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.homework.answers import check_table
from perceptron_gui.files.homework.marks import FIGURES, mark_folder, marks_summary
from perceptron_gui.files.homework.names import numbered_students, read_students
from perceptron_gui.ui.system import check_system
lazy from perceptron_gui.ui.application import application
lazy from perceptron_gui.ui.homework.class_folder import write_class_set


def homework(options: argparse.Namespace) -> str:
    """Write a class set, and return what there is to tell."""
    settings = DEFAULTS.asked(**asked_settings(options))
    brief = Brief.checked(options.updates or USUAL_UPDATES, options.points or USUAL_POINTS, settings)
    if re.fullmatch(r"[-+]?[\d.]+", options.students):
        students = numbered_students(options.students)
    else:
        students = with_progress(read_students(Path(options.students)), "Reading")
    check_system(display=False)
    application(display=False)
    job = write_class_set(Path(options.output), brief, students, settings.seed)
    return with_progress(stopped_between_slices(job), "Writing the class set")


def mark(options: argparse.Namespace) -> str:
    """Mark one table or a folder of them, and return the report."""
    folders = options.file is not None and os.path.isdir(options.file), os.path.isdir(options.answers)
    if all(folders):
        return _mark_folder(options)
    if any(folders) and os.path.exists(options.answers) and os.path.exists(options.file or options.answers):
        raise InputError("PROBLEM and ANSWERS must be two files, or two folders.")
    if any(folders):
        raise InputError(f"There is no folder {options.file if folders[1] else options.answers}.")
    if options.output or options.force:
        raise InputError("-o and --force apply only to two folders.")
    source = read_source(options)
    marked = with_progress(
        check_table(Run(source.document.scene.experiment), Path(options.answers)), "Marking"
    )
    if options.json:
        return json.dumps({figure: getattr(marked, figure) for figure in FIGURES})
    return "\n".join(filter(None, [source.summary, *marked.summary]))


def _mark_folder(options: argparse.Namespace) -> str:
    if (
        flags := given_table_flags(options)
        + ["--example"] * bool(options.example)
        + ["--json"] * options.json
    ):
        raise InputError(f"{flags[0]} does not apply to two folders.")
    if not options.output or Path(options.output).suffix.lower() != ".csv":
        raise InputError("Two folders need a CSV file for their marks, such as -o marks.csv.")
    out = Path(options.output)
    if os.path.lexists(out) and not options.force:
        raise InputError(
            f"That would replace {out.name}, which may have been edited. Choose another, or add --force."
        )
    for name, value in asked_settings(options).items():
        SPECS[name].clean(value, name)  # a mistyped flag is no student's fault
    job = mark_folder(
        Path(options.file),
        Path(options.answers),
        out,
        lambda document: adjusted(Source(document), options).document,
    )
    return marks_summary(with_progress(job, "Marking"), out)
