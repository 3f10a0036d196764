"""Points as a table that reads back as the same points."""

import csv
import io
from collections.abc import Iterator, Sequence

import numpy as np

from perceptron_gui.core.dataset import PLAIN_CLASSES, Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import finish
from perceptron_gui.files.tables.escaping import explicit_header, spreadsheet_safe
from perceptron_gui.files.tables.loading import parse_table

_PIECE_VALUES = 4_000
_MOST_TO_TRY = 100  # features; trying more would take longer than one slice


def points_as_text(data: Dataset, separator: str = ",") -> Iterator[str]:
    """A header and a row for each point, with every digit, in pieces that take a few milliseconds each.

    >>> print(*points_as_text(Dataset([[0, 1], [2, 0.5]], [-1, 1])), sep="", end="")
    x1,x2,label
    0,1,-1
    2,0.5,+1
    """
    return _pieces(data, separator, explicit=not _survives_plainly(data, separator))


def _pieces(data: Dataset, separator: str, explicit: bool) -> Iterator[str]:
    header = explicit_header(data.features, data.classes) if explicit else [*data.features, "label"]
    yield _line(header, separator)
    ends = [separator + _line([name], separator) for name in (PLAIN_CLASSES if explicit else data.classes)]
    step = _PIECE_VALUES // (data.dimension + 1)
    for start in range(0, len(data), step):
        rows = zip(data.X[start : start + step].tolist(), data.y[start : start + step].tolist(), strict=True)
        yield "".join(
            separator.join([repr(value).removesuffix(".0") for value in point]) + ends[label > 0]
            for point, label in rows
        )


def _line(cells: Sequence[str], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerow(cells)
    return text.getvalue()


def _survives_plainly(data: Dataset, separator: str) -> bool:
    """Whether the names need no explicit header. Asking the reader keeps its rules in one place."""
    names = (*data.features, *data.classes)
    if data.dimension > _MOST_TO_TRY or abs(int(data.y.sum())) == len(data):
        return False
    # Digits and separators in a name could tip the reader's guesses on some points and not on the trial's.
    if not all(name.isprintable() and name == spreadsheet_safe(name) for name in names) or not all(
        name[:1].isalpha() and not set(name) & set(',;|"') for name in data.features
    ):
        return False
    if data.classes not in (PLAIN_CLASSES, ("0", "1")) and not all(
        name[:1].isalpha() and not set(name) & set(',;|" ') for name in data.classes
    ):
        return False
    counting = np.arange(8)  # columns that count up are the likeliest to be taken for something else
    X = np.tile(counting[:, None], data.dimension)
    for points in (X, X % 2):
        trial = Dataset(points, counting % 2, features=data.features, classes=data.classes)
        try:
            table = finish(parse_table("".join(_pieces(trial, separator, explicit=False))))
            if table.question or finish(table.select(table.choose())).data != trial:
                return False
        except InputError:
            return False
    return True
