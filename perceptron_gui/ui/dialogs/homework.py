"""The commands that set a class's homework and mark it. The work itself is imported when it is asked for."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from perceptron_gui.core.jobs import Job
from perceptron_gui.core.settings.settings import SPECS
from perceptron_gui.session.session import Session
from perceptron_gui.ui.dialogs import choosing
from perceptron_gui.ui.dialogs.form import Form
from perceptron_gui.ui.dialogs.making import problem_settings
from perceptron_gui.ui.widgets.actions import Command
lazy from perceptron_gui.core.teaching.exercise import USUAL_POINTS, USUAL_UPDATES, Brief
lazy from perceptron_gui.files.homework.marks import mark_folder, marks_summary
lazy from perceptron_gui.files.homework.names import named_students, numbered_students
lazy from perceptron_gui.ui.homework.class_folder import write_class_set


def _write(session: Session, job: Job[str], label: str) -> None:
    session.worker.start(job, session.messages.tell, label).writes = True


def _class_set(window: QWidget, session: Session) -> None:
    about = (
        "A one-page sheet for each student, with a different problem of equal work, and one key. "
        "Type how many students there are, or paste their names, one a line."
    )
    form = Form(window, "Homework for a class", "Choose a folder…", about)
    students = form.paragraphs("Students", "How many there are, or their names, one a line", "").toPlainText
    updates = form.text("Updates", "How many updates each run takes", USUAL_UPDATES)
    points = form.text("Points", "How many points each problem has", USUAL_POINTS)
    seed = form.text("Seed", "The same seed gives the same problems", 0)
    settings = problem_settings(form, session)

    def write(job: Callable[[Path], Job[str]]) -> None:
        if folder := choosing.folder(window, "A folder for the class set"):
            _write(session, job(folder), "Writing the class set")

    def submit() -> None:
        text, number = students().strip(), SPECS["seed"].clean(seed(), "The seed")
        named = numbered_students(text) if text.isdecimal() else named_students(text.splitlines())
        brief = Brief.checked(updates(), points(), settings().changed(seed=number))
        job = partial(write_class_set, brief=brief, students=named, seed=number)
        QTimer.singleShot(0, window, partial(write, job))  # once the form has closed

    form.ask(submit)


def _mark(window: QWidget, session: Session) -> None:
    def marking(problems: Path, answers: Path, out: Path) -> Job[str]:
        return marks_summary((yield from mark_folder(problems, answers, out)), out)

    if (
        (problems := choosing.folder(window, "Marking, 1 of 3: the folder of the class set"))
        and (answers := choosing.folder(window, "Marking, 2 of 3: the folder of handed-in tables"))
        and (
            out := choosing.file_to_save(window, "Marking, 3 of 3: save the marks", "marks", "CSV", [".csv"])
        )
    ):
        _write(session, marking(problems, answers, out), "Marking")


def homework_commands(window: QWidget, session: Session) -> dict[str, Command]:
    """The commands "homework" and "mark"."""
    return {
        "homework": Command(
            "&Homework for a class…",
            partial(_class_set, window, session),
            tip="A different problem for each student, as PDF sheets with one key",
        ),
        "mark": Command(
            "&Mark a folder…",
            partial(_mark, window, session),
            tip="Mark the tables that a class has handed in, into one CSV file",
        ),
    }
