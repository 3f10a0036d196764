"""A table that has been read, and the choices that turn it into points."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import TypeAlias

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.files.tables import roles
from perceptron_gui.files.tables.classes import find_class, opposite, sign
from perceptron_gui.files.tables.columns import MAX_CLASSES
from perceptron_gui.files.tables.grid import Grid
from perceptron_gui.files.tables.phrases import listed, naming, quoted
from perceptron_gui.files.tables.selection import (
    Choice,
    Selection,
    column_name,
    ignored_columns,
    mention,
    select,
    stated_classes,
)

ColumnName: TypeAlias = str | int
ClassName: TypeAlias = str | float


class Table:
    """`names` and `numeric` have one entry a column; `preview` has the first rows of data as written.

    `sheet` is given when a workbook has other sheets that could have been meant.
    """

    def __init__(self, grid: Grid, sheet: str | None = None) -> None:
        self._grid = grid
        self._sheet = sheet
        self.names = [column_name(grid, j) for j in range(len(grid.columns))]
        self.rows = len(grid.numbers)
        self.preview = grid.preview
        self.numeric = [column.numeric for column in grid.columns]

    def classes(self, column: int) -> list[str]:
        """The classes in order, so that of two the second is +1. Empty if there are too many."""
        return list(self._grid.columns[column].classes)

    def suggest(self, label: int | None = None) -> Choice:
        """The best guess, which `select` may yet refuse."""
        label = roles.guess_label(self._grid).column if label is None else label
        classes = self.classes(label)
        positive, negative = _obvious(classes) or (classes[0] if classes else "", None)
        return Choice(label, roles.guess_features(self._grid, label), positive, negative)

    @property
    def question(self) -> str | None:
        """What the user should confirm, or None if the table can open at once."""
        grid, guess = self._grid, roles.guess_label(self._grid)
        choice = self.suggest(guess.column)
        label, count = mention(grid, choice.label), len(self.classes(choice.label))
        if not count or not choice.features:
            return "Which column is the label, and which are the features?"
        if count > 2:
            return f"There are {count} classes in {label}: choose two, or one against the rest."
        if count == 1 and not grid.explicit:
            return f"Is {label} the label, though it has only one class?"
        if guess.rivals:
            return f"Is the label {label}, or {mention(grid, guess.rivals[0])}?"
        if roles.may_be_index(grid, choice.features):
            return f"Is {mention(grid, choice.features[0])} a feature, or does it only count the rows?"
        indexes = [j for j in range(len(self.names)) if roles.is_index(grid, j)]
        if ignored := ignored_columns(grid, Choice(choice.label, (*choice.features, *indexes), "", None)):
            return f"Is it right to ignore {ignored}?"
        if self._sheet is not None:
            return f"Is {quoted(self._sheet)} the right one of the workbook's sheets?"
        return grid.layout.doubt

    def choose(
        self,
        label: ColumnName | None = None,
        features: Iterable[ColumnName] | ColumnName | None = None,
        positive: ClassName | None = None,
        negative: ClassName | None = None,
    ) -> Choice:
        """The choice that these answers make. Columns go by name, or by number from 1."""
        grid = self._grid
        chosen = None if features is None else self._find_columns(features)
        if label is not None:
            column = self._find_column(label, "--label")
        else:
            column, rivals, needs_answer = roles.guess_label(grid, chosen or ())
            if needs_answer:
                options = listed([self.names[j] for j in sorted([column, *rivals])])
                raise InputError(f"The label could be any of {options}. Choose one with --label.")
        if chosen is None:
            chosen = roles.guess_features(grid, column)
            if roles.may_be_index(grid, chosen):
                others = ",".join(str(j + 1) for j in chosen[1:])
                raise InputError(
                    f"The numbers in {mention(grid, chosen[0])} may only count the rows. Leave them out "
                    f"with --features {others} or keep them with --features {chosen[0] + 1},{others}."
                )
        self._check_columns(column, chosen)
        return Choice(column, chosen, *self._choose_classes(column, positive, negative))

    def select(self, choice: Choice) -> Job[Selection]:
        self._check_columns(choice.label, choice.features)
        classes = self._choose_classes(choice.label, choice.positive, choice.negative)
        grid = self._grid
        notes = [f"{naming('row', grid.aside)} not read as data"] if grid.aside else []
        if grid.layout.doubt and grid.layout.header:
            notes.append(f"row {grid.layout.header.number} read as the header")
        if self._sheet is not None:
            notes.append(f"only the sheet {quoted(self._sheet)} read")
        return (yield from select(grid, Choice(choice.label, choice.features, *classes), notes))

    def _find_columns(self, wanted: Iterable[ColumnName] | ColumnName) -> tuple[int, ...]:
        if isinstance(wanted, str) and wanted not in self.names:
            wanted = wanted.split(",")
        if isinstance(wanted, str) or not isinstance(wanted, Iterable):
            wanted = [wanted]
        return tuple(self._find_column(name, "--features") for name in wanted)

    def _find_column(self, wanted: ColumnName, flag: str) -> int:
        text = str(wanted).strip()
        if not isinstance(wanted, Integral):
            found = [j for j, name in enumerate(self.names) if name == wanted] or [
                j for j, name in enumerate(self.names) if name.casefold() == text.casefold()
            ]
            if len(found) > 1:
                numbers = listed([j + 1 for j in found])
                raise InputError(f"Columns {numbers} are all named {quoted(text)}. Give {flag} a number.")
            if found:
                return found[0]
        if text.isdecimal() and len(text) < 9 and 1 <= int(text) <= len(self.names):
            return int(text) - 1
        names = f"{listed(self.names)}, or " if self._grid.layout.header else ""
        raise InputError(
            f"There is no column {quoted(text)}. {flag} takes {names}numbers from 1 to {len(self.names)}."
        )

    def _check_columns(self, label: int, features: Sequence[int]) -> None:
        grid = self._grid
        if not all(0 <= j < len(self.names) for j in (label, *features)):
            raise InputError(f"The table has only {len(self.names)} columns.")
        if not self.classes(label):
            has = f"more than {MAX_CLASSES} different values" if grid.columns[label].varied else "no values"
            raise InputError(
                f"The label cannot be {mention(grid, label)}, which has {has}. Choose another with --label."
            )
        if not features:
            raise InputError(f"A column of numbers is needed as a feature, beside {mention(grid, label)}.")
        if label in features:
            raise InputError(f"The label, {mention(grid, label)}, cannot be a feature too.")
        if len(set(features)) < len(features):
            raise InputError("A column is among the features twice.")

    def _choose_classes(
        self, label: int, positive: ClassName | None, negative: ClassName | None
    ) -> tuple[str, str | None]:
        classes = self.classes(label)
        plus = None if positive is None else self._find_class(label, positive, "--positive")
        minus = None if negative is None else self._find_class(label, negative, "--negative")
        if plus is None and minus is None and (obvious := _obvious(classes)):
            return obvious
        if plus is None and minus is not None and len(classes) <= 2:
            plus = next((name for name in classes if name != minus), opposite(minus))
        if plus is None:
            where = mention(self._grid, label)
            if len(classes) == 1:
                raise InputError(
                    f"Every row has the class {listed(classes)} in {where}. Give it as --positive or "
                    "--negative, or choose another column with --label."
                )
            raise InputError(
                f"There are {len(classes)} classes in {where}: {listed(classes)}. Choose two with --positive "
                "and --negative, or one against the rest with --positive alone. --label takes another column."
            )
        if plus == minus:
            raise InputError(f"The class {quoted(plus)} cannot be both positive and negative.")
        rest = [name for name in classes if name != plus]
        return plus, rest[0] if minus is None and len(rest) == 1 else minus

    def _find_class(self, label: int, wanted: ClassName, flag: str) -> str:
        classes = self.classes(label)
        options = [*classes, opposite(classes[0])] if len(classes) == 1 else classes
        stated = {name: cell for cell, name in stated_classes(self._grid, label).items()}
        if (found := find_class(str(wanted), options)) is not None:
            return found
        if (found := find_class(str(wanted), list(stated))) is not None:
            return stated[found]
        raise InputError(
            f"There is no class {quoted(str(wanted))} in {mention(self._grid, label)}. "
            f"{flag} takes one of {listed(list(stated) or classes)}."
        )


def _obvious(classes: Sequence[str]) -> tuple[str, str | None] | None:
    """The positive and the negative class, if they need no asking."""
    if len(classes) == 2:
        return classes[1], classes[0]
    if len(classes) == 1 and sign(classes[0]):
        return (classes[0], None) if sign(classes[0]) > 0 else (opposite(classes[0]), classes[0])
    return None
