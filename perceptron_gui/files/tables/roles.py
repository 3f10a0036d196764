"""Guessing which column is the label, and which are features."""

from collections.abc import Collection
from typing import NamedTuple

from perceptron_gui.files.tables.columns import Column
from perceptron_gui.files.tables.grid import Grid
from perceptron_gui.files.tables.headings import label_rank, names_rows

_MANY_CLASSES = 30
_MANY_NUMBERED_CLASSES = 10
_NO_ACCIDENT = 8  # this many rows do not count 1, 2, 3… by chance


class Guess(NamedTuple):
    column: int
    rivals: list[int]  # other columns that could well be the label
    needs_answer: bool = False  # nothing speaks for this column more than for its rivals


def guess_label(grid: Grid, features: Collection[int] = ()) -> Guess:
    """The column named like a label, else the only plausible one, else the last."""
    if grid.explicit:
        return Guess(grid.explicit[0], [])
    columns = grid.columns
    free = [j for j in range(len(columns)) if j not in features and not is_index(grid, j)]
    free = free or [len(columns) - 1]
    ranks = {j: _rank(grid, columns[j]) for j in free}
    if named := [j for j in free if ranks[j]]:
        best = max(named, key=lambda j: (ranks[j], len(columns[j].classes) == 2, j))
        return Guess(best, [j for j in named if j != best and (ranks[j] > 1 or ranks[best] == 1)])
    used = [j for j in free if not is_stray(grid, j) and (columns[j].filled or columns[j].classes)] or free
    plausible = [
        j
        for j in used
        if _is_plausible(columns[j], len(grid.numbers)) and not _is_coordinate(grid, columns[j])
    ]
    if not plausible:
        return Guess(used[-1], [])
    if used[-1] in plausible:
        # Some tables put the label first, but in a truth table every column has two values.
        first = [used[0]] if used[0] in plausible and plausible != used else []
        words = [j for j in plausible if not columns[j].numeric]
        return Guess(used[-1], sorted({*first, *words} - {used[-1]}))
    best = max(plausible, key=lambda j: (not columns[j].numeric, len(columns[j].classes) == 2, -j))
    rivals = [j for j in plausible if j != best]
    # A column of words is no feature, so it is the label sooner than any column of numbers.
    return Guess(best, rivals, any(columns[j].numeric == columns[best].numeric for j in rivals))


def _rank(grid: Grid, column: Column) -> int:
    rank = label_rank(column.heading)
    if rank == 3 or not rank:
        return rank
    if _is_coordinate(grid, column):
        return 0
    return rank if len(column.classes) == 2 or _is_plausible(column, len(grid.numbers)) else 0


def _is_coordinate(grid: Grid, column: Column) -> bool:
    pair = {"x", "y"}
    return column.heading.casefold() in pair and pair <= {other.heading.casefold() for other in grid.columns}


def _is_plausible(column: Column, rows: int) -> bool:
    if column.varied or (column.numeric and not column.whole):
        return False
    count = len(column.classes)
    most = min(_MANY_NUMBERED_CLASSES, rows // 3) if column.numeric else min(_MANY_CLASSES, rows - 1)
    return count == 2 or 2 < count <= most


def guess_features(grid: Grid, label: int) -> tuple[int, ...]:
    numeric = [j for j, column in enumerate(grid.columns) if j != label and column.numeric]
    return tuple([j for j in numeric if not is_index(grid, j) and not is_stray(grid, j)] or numeric)


def is_index(grid: Grid, j: int) -> bool:
    """Whether the header shows that this column only numbers or names the rows."""
    column = grid.columns[j]
    if not grid.layout.header or grid.explicit or not names_rows(column.heading):
        return False
    if not column.heading and any(earlier.filled for earlier in grid.columns[:j]):
        return False
    return column.whole or not column.numeric


def is_stray(grid: Grid, j: int) -> bool:
    """Whether this is no column, but a few notes or sums beside the table."""
    column = grid.columns[j]
    return not column.heading and 2 * column.blank > len(grid.numbers)


def may_be_index(grid: Grid, features: tuple[int, ...]) -> bool:
    """Whether the first feature counts the rows, with no name that says if it is meant as a feature."""
    if len(features) < 2 or grid.explicit or len(grid.numbers) < _NO_ACCIDENT:
        return False
    column = grid.columns[features[0]]
    return column.heading in ("", "X") and column.counts_rows  # R reads a nameless column back as X
