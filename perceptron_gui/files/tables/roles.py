"""The role of each column: the label, a feature, or ignored. Every column that is ignored gets a note."""

import itertools
import re
from collections.abc import Iterable, Sequence

import numpy as np

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.files.tables.columns import Column
from perceptron_gui.files.tables.headings import label_rank, names_coordinate, names_rows
from perceptron_gui.files.tables.messages import Level, Note, ReadingError, listed, naming
from perceptron_gui.files.tables.reading import ColumnName, Reading
from perceptron_gui.files.tables.table import Table

_MANY_CLASSES = 30
_MANY_NUMBERED_CLASSES = 10
_NO_ACCIDENT = 8  # this many rows are not alike, and do not count 1, 2, 3…, by chance

_INDEX, _TEXT, _PARTLY_TEXT, _EMPTY = "an index", "text", "partly text", "mostly empty"
_COUNTER, _ID, _BIAS, _CONSTANT = "a row counter", "an ID", "a constant bias input", "constant"


def find_columns(table: Table, wanted: Iterable[ColumnName] | ColumnName) -> list[Column]:
    """The features that the user names: a list, or text such as “size,mass” or “1,3-9”."""
    names = {column.name for column in table.columns}
    if isinstance(wanted, str) and wanted not in names:
        wanted = wanted.split(",")
    parts: list[ColumnName] = []
    for part in [wanted] if isinstance(wanted, str) or not isinstance(wanted, Iterable) else wanted:
        span = part not in names and re.fullmatch(r" *(\d{1,4})-(\d{1,4}) *", str(part))
        parts += (range(int(span[1]), int(span[2]) + 1) or [part]) if span else [part]
    found = [table.column(part, "--features") for part in parts]
    if len(set(found)) < len(found):
        raise InputError("A column is among the features twice.")
    return found


def features_flag(columns: Iterable[Column]) -> str:
    """The flag that chooses these columns, such as “--features 1,3-9”."""
    numbers = sorted(column.number for column in columns)
    groups = itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = [[str(number) for _, number in group] for _, group in groups]
    return "--features " + ",".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ",".join(run) for run in runs)


def guess_label(table: Table, features: Sequence[Column], asked: Reading, notes: list[Note]) -> Column:
    """The column named like a label, else one with few values, the last by preference."""
    if table.explicit:
        return table.explicit
    free = [c for c in table.columns if c not in features and not _is_index(table, c)] or table.columns[-1:]
    free = [c for c in free if label_rank(c.heading) == 3 or not _is_empty(table, c)] or free
    ranks = {column: _name_rank(table, column) for column in free}
    few = [column for column in free if _has_few_values(table, column)]

    def evidence(c: Column) -> tuple[int, ...]:
        return ranks[c], c in few, c is free[-1], _has_words(c), len(c.classes) == 2

    best = max(free, key=evidence)
    if not ranks[best] and asked.positive is None and _is_measured(table, best):
        raise ReadingError(
            "No column looks like a label: a table needs one that holds each point's class, such as 0 or 1.",
            "Add one, or name it with --label.",
        )
    notes += _label_notes(table, best, ranks, few)
    return best


def _label_notes(table: Table, best: Column, ranks: dict[Column, int], few: list[Column]) -> list[Note]:
    is_last = best is list(ranks)[-1]
    if ranks[best]:
        rivals, ties = _named_rivals(table, best, ranks, few)
    elif is_last:
        rivals, ties = _rivals_of_last(list(ranks), few), []
    else:
        rivals, ties = few, [c for c in few if _has_words(c) == _has_words(best)]
    if rival := next((c for c in rivals if c is not best), None):
        options = [c.name for c in sorted({best, *ties}, key=table.columns.index)]
        question = f"The label could be any of {listed(options)}. Choose one with --label."
        text = f"The label is guessed to be {best}, but could be {rival}."
        return [Note(text, Level.CONFIRM, question if len(options) > 1 else "")]
    return (
        [] if ranks[best] or is_last else [Note(f"The label is guessed to be {best}, which has few values.")]
    )


def _named_rivals(
    table: Table, best: Column, ranks: dict[Column, int], few: list[Column]
) -> tuple[list[Column], list[Column]]:
    """The rivals of a column named like a label, and those of them that are just as likely."""
    # A header that is in doubt may be a title, and then its words say nothing of the columns.
    ties = [c for c in list(ranks)[-1:] if table.layout.doubtful and c in few]
    return ties + [c for c in ranks if ranks[c] >= min(ranks[best], 2)], ties


def _rivals_of_last(free: list[Column], few: list[Column]) -> list[Column]:
    """Some tables put the label first, or write it in words. But in a truth table every column is alike."""
    return [c for c in few if not c.numeric or (few != free and (c is free[0] or c.boolean))]


def _has_words(column: Column) -> bool:
    return column.boolean or not column.numeric


def _is_y_beside_x(table: Table, column: Column) -> bool:
    pair = {"x", "y"}
    return column.heading.casefold() in pair and pair <= {c.heading.casefold() for c in table.columns}


def _name_rank(table: Table, column: Column) -> int:
    """A name such as “outcome” counts only over a column with few values."""
    rank = label_rank(column.heading)
    two = len(column.classes) == 2 and not _is_y_beside_x(table, column)
    return rank if rank == 3 or two or _has_few_values(table, column) else 0


def _has_few_values(table: Table, column: Column) -> bool:
    if (column.numeric and not column.whole) or _is_y_beside_x(table, column):
        return False
    rows, count = len(table), len(column.classes)
    most = min(_MANY_NUMBERED_CLASSES, rows // 3) if column.numeric else min(_MANY_CLASSES, rows - 1)
    return count == 2 or 2 < count <= most


def _is_measured(table: Table, column: Column) -> bool:
    """Whether the values are too many, or too fine, for classes."""
    count = len(column.classes)
    return column.varied or (column.numeric and count > 2 and (not column.whole or count == len(table)))


def guess_features(table: Table, label: Column, notes: list[Note]) -> Job[list[Column]]:
    """Every other column of numbers or booleans that does not only number the rows or repeat one value."""
    others = [column for column in table.columns if column is not label]
    ignored = {column: reason for column in others if (reason := _why_unusable(table, column))}
    usable = [column for column in others if column not in ignored]
    suspects = {}
    for column in usable if len(usable) > 1 and not table.explicit else []:
        if reason := _why_suspect(table, column):
            suspects[column] = reason
        yield 1.0
    notes += [
        Note(f"{_naming(columns)} ignored as {reason}.", Level.WARNING if reason == _INDEX else Level.CONFIRM)
        for reason, columns in _by_reason(ignored).items()
    ]
    kept = [column for column in usable if column not in suspects]
    notes += _suspect_notes(table, suspects, kept, usable)
    return usable if _keeps_suspects(table, kept, usable) else kept


def _keeps_suspects(table: Table, kept: list[Column], usable: list[Column]) -> bool:
    """A few points in the plane may well lie on a line, or stand at 1, 2, 3, 4."""
    return not kept or (len(usable) == 2 and len(table) < _NO_ACCIDENT)


def _suspect_notes(
    table: Table, suspects: dict[Column, str], kept: list[Column], usable: list[Column]
) -> Iterable[Note]:
    for reason, columns in _by_reason(suspects).items():
        if _keeps_suspects(table, kept, usable):
            yield Note(f"{_naming(columns)} kept, though possibly {reason}.", Level.CONFIRM)
            continue
        question = (
            f"{_naming(columns)} may be {reason}, and no feature. Go without with {features_flag(kept)}, "
            f"or keep all with {features_flag(usable)}."
        )
        sure = reason == _CONSTANT and len(table) >= _NO_ACCIDENT
        yield Note(f"{_naming(columns)} ignored as {reason}.", Level.CONFIRM, "" if sure else question)


def unchosen_notes(table: Table, used: Sequence[Column]) -> list[Note]:
    """The note on the columns that the user has left out."""
    rest = [column for column in table.columns if column not in used and (column.heading or column.filled)]
    return [Note(f"{_naming(rest)} ignored.")] if rest else []


def boolean_notes(features: Sequence[Column]) -> list[Note]:
    """The note on the features that are written as words."""
    found = [column for column in features if column.boolean]
    return [Note(f"{_naming(found)} read as 1 for true and 0 for false.")] if found else []


def _naming(columns: Sequence[Column]) -> str:
    return naming("Column", [column.heading or column.number for column in columns])


def _by_reason(reasons: dict[Column, str]) -> dict[str, list[Column]]:
    groups: dict[str, list[Column]] = {}
    for column, reason in reasons.items():
        if column.heading or column.filled:
            groups.setdefault(reason, []).append(column)
    return groups


def _why_unusable(table: Table, column: Column) -> str | None:
    if _is_empty(table, column):
        return _EMPTY
    if _is_index(table, column):
        return _INDEX
    if not column.numeric:
        return _PARTLY_TEXT if column.numbers and not column.boolean else _TEXT
    return None


def _is_empty(table: Table, column: Column) -> bool:
    """Whether the column has nothing in it, or is only a few notes or sums beside the table."""
    return not (column.filled or column.classes) or (not column.heading and 2 * column.blank > len(table))


def _is_index(table: Table, column: Column) -> bool:
    """Whether the header shows that this column only numbers or names the rows."""
    if not table.layout.header or table.explicit or column.boolean or not names_rows(column.heading):
        return False
    leading = not any(earlier.filled for earlier in table.columns[: column.number - 1])
    return bool(column.heading or leading) and (column.whole or not column.numeric)


def _why_suspect(table: Table, column: Column) -> str | None:
    """What a column of numbers may be, other than a feature, going by its values."""
    values = column.values[np.isfinite(column.values)]
    if len(values) > 2 and values.min() == values.max():
        return _BIAS if abs(values[0]) == 1 and not column.boolean else _CONSTANT
    if len(values) < 4 or not column.whole:
        return None
    if np.all(np.diff(values) == 1):
        return None if names_coordinate(column.heading, [c.heading for c in table.columns]) else _COUNTER
    return _ID if column.number == 1 and not column.heading and _look_like_ids(values) else None


def _look_like_ids(values: Floats) -> bool:
    """Whether whole numbers are nearly all different, and either long or a loose count of the rows."""
    distinct = len(set(values[:1000].tolist())) >= 0.9 * len(values[:1000])
    dense = len(values) >= _NO_ACCIDENT and values.min() >= 0 and np.ptp(values) < 1.5 * len(values)
    return distinct and bool(dense or np.median(values[:1000]) >= 10_000)
