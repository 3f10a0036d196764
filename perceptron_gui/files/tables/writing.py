"""Points as a table that reads back as the same points."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

import numpy as np

from perceptron_gui.core.data.dataset import PLAIN_CLASSES, Dataset
from perceptron_gui.core.jobs import finish
from perceptron_gui.files.tables.escaping import explicit_header
from perceptron_gui.files.tables.reader import TableReader
from perceptron_gui.files.tables.reading import Reading

_PIECE_VALUES = 4_000
_MOST_TO_TRY = 100  # features; trying more would take longer than one slice
_TRIAL_ROWS = 8
_PLAIN_NAME = re.compile(r"[^\W\d_][^,;|\"\x00-\x1f]*")


def points_as_text(
    data: Dataset, separator: str = ",", labels: Sequence[str] = PLAIN_CLASSES
) -> Iterator[str]:
    """A header and a row for each point, with every digit, in pieces that take a few milliseconds each.

    >>> print(*points_as_text(Dataset([[0, 1], [2, 0.5]], [-1, 1])), sep="", end="")
    x1,x2,label
    0,1,-1
    2,0.5,+1
    """
    return _pieces(data, separator, None if _survives_plainly(data, separator) else labels)


def _pieces(data: Dataset, separator: str, labels: Sequence[str] | None) -> Iterator[str]:
    """With `labels` under an explicit header; with None, the classes' own names under a plain one."""
    header = explicit_header(data.features, data.classes, labels) if labels else [*data.features, "label"]
    yield _line(header, separator)
    ends = [separator + _line([name], separator) for name in labels or data.classes]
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
    numbered = data.classes in (PLAIN_CLASSES, ("0", "1"))
    # Digits and separators in a name could tip the reader's guesses on some points and not on the trial's.
    names = [*data.features, *(() if numbered else data.classes)]
    if not all(name.isprintable() and _PLAIN_NAME.fullmatch(name) for name in names):
        return False
    if data.dimension > _MOST_TO_TRY or abs(int(data.y.sum())) == len(data) or " " in "".join(data.classes):
        return False
    # A column that is constant, or counts the rows, does so in its first rows too.
    X = data.X[:_TRIAL_ROWS]
    trial = Dataset(X, np.arange(len(X)) % 2, features=data.features, classes=data.classes)
    proposal = finish(TableReader("".join(_pieces(trial, separator, None))).read(Reading()))
    return proposal.points is not None and not proposal.notes and proposal.points.data == trial
