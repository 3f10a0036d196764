"""The one value that says how a table is read."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, Self

type ColumnName = str | int
type ClassName = str | float


@dataclass(frozen=True)
class Reading:
    """How a table is read. A part that is None is left to the reader to propose.

    Sheets and columns go by name or by number from 1. `header` is the number of a row, or 0 for no header.
    With `positive` alone, all the other classes are −1.
    """

    encoding: str | None = None
    sheet: str | int | None = None
    separator: str | None = None
    header: int | None = None
    label: ColumnName | None = None
    features: Iterable[ColumnName] | ColumnName | None = None
    positive: ClassName | None = None
    negative: ClassName | None = None

    def revised(self, part: str, value: Any) -> Self:
        """A copy with one part set, and the later parts, which depend on it, left open again."""
        names = [field.name for field in fields(self)]
        return replace(self, **dict.fromkeys(names[names.index(part) :]) | {part: value})
