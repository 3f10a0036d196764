"""Turning the chosen columns and classes into points, and saying what was done."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.arrays import Mask
from perceptron_gui.core.dataset import PLAIN_CLASSES, Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.limits import check_size
from perceptron_gui.core.notation import MINUS, counted
from perceptron_gui.files.tables.cells import is_spreadsheet_error, read_number
from perceptron_gui.files.tables.classes import opposite
from perceptron_gui.files.tables.grid import Grid
from perceptron_gui.files.tables.phrases import naming, quoted

_GAP, _UNWANTED = 0, 2
_SLICE_VALUES = 200_000


@dataclass(frozen=True)
class Choice:
    """Columns count from 0. With no `negative`, every class but `positive` is −1."""

    label: int
    features: tuple[int, ...]
    positive: str
    negative: str | None


@dataclass(frozen=True)
class Selection:
    """`skipped` holds the numbers of the rows that were left out for a missing value."""

    data: Dataset
    skipped: Sequence[int]
    summary: str


def column_name(grid: Grid, j: int) -> str:
    return grid.columns[j].heading or f"column {j + 1}"


def mention(grid: Grid, j: int) -> str:
    heading = grid.columns[j].heading
    return f"column {quoted(heading) if heading else j + 1}"


def left_out(skipped: Sequence[int]) -> str:
    return f"{naming('row', skipped)} left out for a missing value"


def select(grid: Grid, choice: Choice, notes: Sequence[str]) -> Job[Selection]:
    """The points for a choice whose columns and classes exist."""
    _check_label(grid, choice.label)
    meanings: dict[str | None, int] = {choice.negative: -1, choice.positive: 1}
    signs = grid.columns[choice.label].signs(meanings | {None: _GAP}, _UNWANTED if choice.negative else -1)
    # A row that is short of a number may have lost it anywhere, which shifts the cells after it.
    last_number = max((j for j, column in enumerate(grid.columns) if column.numeric), default=0)
    complete = (signs != _GAP) & (np.frombuffer(grid.lengths, np.intc) > last_number)
    for j in choice.features:
        complete &= ~np.isnan(grid.columns[j].values)
        yield 0.0
    _check_cells(grid, choice.features, complete)
    wanted = signs != _UNWANTED
    kept = np.flatnonzero(complete & wanted)
    if not len(kept):
        emptiest = min((*choice.features, choice.label), key=lambda j: grid.columns[j].filled)
        raise InputError(f"Every row has a missing value, most often in {mention(grid, emptiest)}.")
    check_size(len(kept), len(choice.features))
    X = np.empty((len(kept), len(choice.features)))
    step = _SLICE_VALUES // len(choice.features)
    for start in range(0, len(kept), step):
        for k, j in enumerate(choice.features):
            X[start : start + step, k] = grid.columns[j].values[kept[start : start + step]]
        yield start / len(kept)
    skipped = np.frombuffer(grid.numbers, np.intc)[wanted & ~complete].tolist()
    names = [
        grid.columns[j].heading or ("" if grid.explicit else f"x{k}")
        for k, j in enumerate(choice.features, 1)
    ]
    yield 1.0
    data = Dataset(X, signs[kept], features=names, classes=_class_names(grid, choice))
    unwanted = len(wanted) - int(np.count_nonzero(wanted))
    remarks = [
        *([left_out(skipped)] if skipped else []),
        *([f"{counted(unwanted, 'row')} of other classes left out"] if unwanted else []),
        *(f"{ignored} ignored" for ignored in [ignored_columns(grid, choice)] if ignored),
        *notes,
    ]
    return Selection(data, skipped, _summary(grid, choice, data, remarks))


def _check_label(grid: Grid, label: int) -> None:
    column = grid.columns[label]
    if error := next(filter(is_spreadsheet_error, column.classes), None):
        row = grid.numbers[int(column.signs({error: 1}, 0).argmax())]
        raise InputError(f"Row {row}, {mention(grid, label)}: {quoted(error)} is an error, not a class.")


def _check_cells(grid: Grid, features: Sequence[int], complete: Mask) -> None:
    # Below the last complete row come totals and sources, which are left out like any row with a gap.
    end = len(complete) - int(complete[::-1].argmax())
    faults = [(cell, j) for j in features if (cell := grid.columns[j].first_bad) and cell.place < end]
    if faults:
        cell, j = min(faults, key=lambda fault: fault[0].place)
        fault = "is past the limit of 1e12" if math.isfinite(read_number(cell.text)) else "is not a number"
        raise InputError(f"Row {grid.numbers[cell.place]}, {mention(grid, j)}: {quoted(cell.text)} {fault}.")
    numeric = [column.marks for column in grid.columns if column.numeric]
    decimal = {mark for marks in numeric for mark in marks.decimal}
    commas = grid.separator == ";" and any("," in marks.doubtful for marks in numeric)
    for j in features:
        if doubtful := grid.columns[j].marks.unsettled(decimal, "," if commas else "."):
            text = doubtful.text.replace(",", ".")
            raise InputError(
                f"Row {grid.numbers[doubtful.place]}, {mention(grid, j)}: {quoted(doubtful.text)} could mean "
                f"{text} or {text.replace('.', '')}. Save the table with plain decimal points."
            )


def _class_names(grid: Grid, choice: Choice) -> tuple[str, str]:
    negative = choice.negative
    if negative is None:
        rest = [name for name in grid.columns[choice.label].classes if name != choice.positive]
        negative = (
            f"not {choice.positive}" if len(rest) > 1 else rest[0] if rest else opposite(choice.positive)
        )
    stated = stated_classes(grid, choice.label)
    return stated.get(negative, negative), stated.get(choice.positive, choice.positive)


def stated_classes(grid: Grid, label: int) -> dict[str, str]:
    """The names that an explicit header gives to −1 and +1."""
    if grid.explicit and grid.explicit[0] == label:
        return dict(zip(("-1", "+1"), grid.explicit[1], strict=True))
    return {}


def ignored_columns(grid: Grid, choice: Choice) -> str:
    used = {choice.label, *choice.features}
    ignored = [
        j for j, column in enumerate(grid.columns) if j not in used and (column.heading or column.filled)
    ]
    if not ignored:
        return ""
    headings = [grid.columns[j].heading for j in ignored]
    return naming("column", headings if all(headings) else [j + 1 for j in ignored])


def _summary(grid: Grid, choice: Choice, data: Dataset, remarks: list[str]) -> str:
    negative, positive = map(quoted, data.classes)
    first = f"The label is {mention(grid, choice.label)}: {positive} is +1 and {negative} is {MINUS}1."
    if data.classes == PLAIN_CLASSES:
        first = f"The label is {mention(grid, choice.label)}, with +1 and {MINUS}1 as they stand."
    second = "; ".join(remarks)
    return f"{first} {second[0].upper()}{second[1:]}." if remarks else first
