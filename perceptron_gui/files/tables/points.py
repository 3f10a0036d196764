"""From a label and features to the points: the two classes, the rows that are kept, and the faults."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.data.dataset import PLAIN_CLASSES, Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.limits import check_size
from perceptron_gui.core.numbers.arrays import Ints, Mask
from perceptron_gui.core.numbers.formatting import counted
from perceptron_gui.files.tables.cells import is_spreadsheet_error, read_number
from perceptron_gui.files.tables.classes import find_class, opposite, sign
from perceptron_gui.files.tables.columns import MAX_CLASSES, Column
from perceptron_gui.files.tables.messages import Level, Note, ReadingError, listed, naming, quoted
from perceptron_gui.files.tables.reading import ClassName, Reading
from perceptron_gui.files.tables.roles import features_flag
from perceptron_gui.files.tables.table import Table

_GAP, _UNWANTED = 0, 2
_SLICE_VALUES = 200_000


@dataclass(frozen=True)
class Points:
    """A table's points, and how they came about."""

    data: Dataset
    skipped: Sequence[int]
    """The numbers of the rows that were left out for a missing value."""
    label: str
    """Which column is the label, in words."""
    notes: Sequence[str]
    """Sentences on everything that was left out, ignored or guessed."""

    @property
    def summary(self) -> str:
        """How the table was read, as a paragraph."""
        negative, positive = map(quoted, self.data.classes)
        classes = f": {positive} is positive and {negative} is negative" * (
            self.data.classes != PLAIN_CLASSES
        )
        return " ".join([f"The label is {self.label}{classes}.", *self.notes])

    @property
    def caption(self) -> str:
        """The same without the classes, which the plot names, and which a user may rename."""
        return " ".join([f"The label is {self.label}.", *self.notes])


def choose_classes(table: Table, label: Column, asked: Reading, notes: list[Note]) -> tuple[str, str | None]:
    """The class that is +1 and the one that is −1, or None for all the others."""
    classes = label.classes
    if not classes:
        has = f"more than {MAX_CLASSES} different values" if label.varied else "no values"
        raise ReadingError(f"The label cannot be {label}, which has {has}.", "Choose another with --label.")
    plus = _find_class(table, label, asked.positive, "--positive")
    minus = _find_class(table, label, asked.negative, "--negative")
    if plus is None:
        if asked.negative is None or len(classes) > 2:
            notes += _class_notes(table, label)
        options = _options(label)
        plus = next(name for name in (options if len(options) > 2 else options[::-1]) if name != minus)
    if plus == minus:
        raise InputError(f"The class {quoted(plus)} cannot be both positive and negative.")
    rest = [name for name in _options(label) if name != plus]
    return plus, rest[0] if len(rest) == 1 else minus


def _options(label: Column) -> list[str]:
    """The classes. A single one gets its opposite, on the side where that belongs."""
    if len(label.classes) > 1:
        return label.classes
    only = label.classes[0]
    return [only, opposite(only)] if sign(only) < 0 else [opposite(only), only]


def _class_notes(table: Table, label: Column) -> list[Note]:
    classes = label.classes
    if len(classes) > 2:
        text = f"There are {len(classes)} classes in {label}: {listed(classes)}."
        advice = (
            "Choose two with --positive and --negative, or one against the rest with --positive alone. "
            "--label takes another column."
        )
        return [Note(text, Level.CONFIRM, f"{text} {advice}")]
    if len(classes) == 1 and label is not table.explicit:
        text = f"Every row has the class {listed(classes)} in {label}."
        advice = "Give it as --positive or --negative, or choose another column with --label."
        return [Note(text, Level.CONFIRM, "" if sign(classes[0]) else f"{text} {advice}")]
    return []


def _find_class(table: Table, label: Column, wanted: ClassName | None, flag: str) -> str | None:
    if wanted is None:
        return None
    stated = {name: cell for cell, name in table.stated_classes(label).items()}
    if (found := find_class(str(wanted), _options(label))) is not None:
        return found
    if (found := find_class(str(wanted), list(stated))) is not None:
        return stated[found]
    raise InputError(
        f"There is no class {quoted(str(wanted))} in {label}. "
        f"{flag} takes one of {listed(list(stated) or label.classes)}."
    )


def make_points(
    table: Table, label: Column, features: Sequence[Column], plus: str, minus: str | None, notes: list[Note]
) -> Job[Points]:
    """The rows of the chosen classes that have every value."""
    _check_roles(table, label, features)
    signs = label.signs({minus: -1, plus: 1} | {None: _GAP}, -1 if minus is None else _UNWANTED)
    # A row that is short of a number may have lost it anywhere, which shifts the cells after it.
    last_number = max((column.number for column in table.columns if column.numeric), default=0)
    complete = (signs != _GAP) & (np.frombuffer(table.lengths, np.intc) >= last_number)
    for column in features:
        complete &= ~np.isnan(column.values)
        yield 1.0
    _check_cells(table, features, complete)
    _check_marks(table, features)
    wanted = signs != _UNWANTED
    kept = np.flatnonzero(complete & wanted)
    data = yield from _dataset(table, label, features, kept, signs, _class_names(table, label, plus, minus))
    skipped = np.frombuffer(table.row_numbers, np.intc)[wanted & ~complete].tolist()
    if skipped:
        notes.append(Note(f"{naming('Row', skipped)} left out for a missing value.", Level.WARNING))
    if unwanted := len(wanted) - int(np.count_nonzero(wanted)):
        notes.append(Note(f"{counted(unwanted, 'row')} of other classes left out."))
    return Points(data, skipped, str(label), [note.text for note in notes])


def _dataset(
    table: Table, label: Column, features: Sequence[Column], kept: Ints, signs: Ints, classes: Sequence[str]
) -> Job[Dataset]:
    if not len(kept):
        emptiest = min([*features, label], key=lambda column: column.filled)
        raise InputError(f"Every row has a missing value, most often in {emptiest}.")
    check_size(len(kept), len(features))
    X = np.empty((len(kept), len(features)))
    step = _SLICE_VALUES // len(features)
    for start in range(0, len(kept), step):
        for j, column in enumerate(features):
            X[start : start + step, j] = column.values[kept[start : start + step]]
        yield 1.0
    names = [column.heading or ("" if table.explicit else f"x{j}") for j, column in enumerate(features, 1)]
    return Dataset(X, signs[kept], features=names, classes=classes)


def _class_names(table: Table, label: Column, plus: str, minus: str | None) -> tuple[str, str]:
    stated, minus = table.stated_classes(label), f"not {plus}" if minus is None else minus
    return stated.get(minus, minus), stated.get(plus, plus)


def _check_roles(table: Table, label: Column, features: Sequence[Column]) -> None:
    if not features:
        cause = f"A column of numbers is needed as a feature, beside {label}."
        raise ReadingError(cause, "Name one with --features, or check the --separator.")
    if label in features:
        raise InputError(f"The label, {label}, cannot be a feature too.")
    if error := next(filter(is_spreadsheet_error, label.classes), None):
        row = table.row_numbers[int(label.signs({error: 1}, 0).argmax())]
        raise InputError(f"Row {row}, {label}: {quoted(error)} is an error, not a class.")


def _check_cells(table: Table, features: Sequence[Column], complete: Mask) -> None:
    # Below the last complete row come totals and sources, which are left out like any row with a gap.
    end = len(complete) - int(complete[::-1].argmax())
    faults = {column: cell for column in features if (cell := column.first_bad) and cell.place < end}
    if faults:
        column, cell = min(faults.items(), key=lambda fault: fault[1].place)
        fault = "is past the limit of 1e12" if math.isfinite(read_number(cell.text)) else "is not a number"
        sound = [other for other in features if other not in faults]
        cause = f"Row {table.row_numbers[cell.place]}, {column}: {quoted(cell.text)} {fault}."
        if sound:
            cause += " Correct it, or leave the column out."
        raise ReadingError(cause, f"{features_flag(sound)} does that." if sound else "")


def _check_marks(table: Table, features: Sequence[Column]) -> None:
    numeric = [column.marks for column in table.columns if column.numeric]
    decimal = {mark for marks in numeric for mark in marks.decimal}
    commas = table.separator == ";" and any("," in marks.doubtful for marks in numeric)
    for column in features:
        if cell := column.marks.unsettled(decimal, "," if commas else "."):
            text = cell.text.replace(",", ".")
            raise InputError(
                f"Row {table.row_numbers[cell.place]}, {column}: {quoted(cell.text)} could mean "
                f"{text} or {text.replace('.', '')}. Save the table with plain decimal points."
            )
