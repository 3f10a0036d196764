"""Taking a table through every step, for the window, the command line and Python alike."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job, finish
from perceptron_gui.files.tables import roles
from perceptron_gui.files.tables.formats import refuse
from perceptron_gui.files.tables.layout import find_layout, first_rows
from perceptron_gui.files.tables.messages import Level, Note, ReadingError, naming
from perceptron_gui.files.tables.points import Points, choose_classes, make_points
from perceptron_gui.files.tables.reading import ClassName, ColumnName, Reading
from perceptron_gui.files.tables.separators import find_separator, named_separator
from perceptron_gui.files.tables.splitting import Row
from perceptron_gui.files.tables.table import Table, count_lines, read_columns
from perceptron_gui.files.tables.text import Text, load_text


@dataclass
class Proposal:
    """A reading with its open parts filled in, and what comes of it: `points`, or else an `error`.

    After an error, it holds what was found up to there, so that the user can see what to change.
    """

    reading: Reading
    sheets: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    """The first rows as written, with titles and header."""
    table: Table | None = None
    features: list[int] = field(default_factory=list)
    """The numbers of the feature columns, from 1."""
    notes: list[Note] = field(default_factory=list)
    points: Points | None = None
    error: InputError | None = None

    @property
    def needs_preview(self) -> bool:
        """Whether the user should see the reading before the table opens."""
        return self.points is None or any(note.level == Level.CONFIRM for note in self.notes)

    @property
    def fault(self) -> str:
        """The error's text, without advice on flags."""
        return self.error.cause if isinstance(self.error, ReadingError) else str(self.error or "")

    def unconfirmed_points(self) -> Points:
        """The points, where there is nobody to ask: a weak guess is an error that names the flag."""
        if question := next((note.question for note in self.notes if note.question), None):
            raise InputError(question)
        if self.points is None:
            raise self.error or InputError("The table has not been read.")
        return self.points


class TableReader:
    """Reads one file, or pasted text, in as many ways as it is asked to. Unchanged steps are not redone."""

    def __init__(self, source: Path | str) -> None:
        self._source = source
        self._text: tuple[Reading, Text] | None = None
        self._table: tuple[Reading, Table] | None = None

    def read(self, asked: Reading) -> Job[Proposal]:
        """Follow a reading, and propose the parts that it leaves open. Bad input raises nothing."""
        proposal = Proposal(asked)
        try:
            text = yield from self._read_text(proposal)
            table = yield from self._read_table(proposal, text)
            yield from _read_points(proposal, table)
        except InputError as error:
            proposal.error = error
        except MemoryError:
            proposal.error = InputError("There is not enough memory to read the table.")
        return proposal

    def _read_text(self, proposal: Proposal) -> Job[str]:
        key = proposal.reading.revised("header", None)
        if self._text is None or self._text[0] != key:
            source = self._source
            self._text = key, Text(source) if isinstance(source, str) else (yield from load_text(source, key))
        text = self._text[1]
        separator = "\t" if text.sheets else key.separator
        proposal.reading = replace(
            proposal.reading, encoding=text.encoding, sheet=text.sheet, separator=separator
        )
        proposal.sheets = text.sheets
        proposal.notes += text.notes
        if text.error:
            raise text.error
        return text.content.removeprefix("\ufeff")

    def _read_table(self, proposal: Proposal, text: str) -> Job[Table]:
        asked = proposal.reading
        given = asked.separator
        separator = (yield from find_separator(text)) if given is None else named_separator(given)
        proposal.reading = replace(asked, separator=separator)
        if "\0" in text:
            refuse("a binary file, a damaged one, or text in another encoding")
        line_count = yield from count_lines(text)
        proposal.rows = yield from first_rows(text, separator)
        layout = yield from find_layout(proposal.rows, separator, asked.header)
        proposal.reading = replace(proposal.reading, header=layout.header.number if layout.header else 0)
        if layout.doubtful:
            proposal.notes.append(
                Note(f"The header is guessed to be row {proposal.reading.header}.", Level.CONFIRM)
            )
        key = asked.revised("label", None)
        if self._table is None or self._table[0] != key:
            self._table = key, (yield from read_columns(text, line_count, layout, separator))
        proposal.table = table = self._table[1]
        if table.passed_over:
            proposal.notes.append(Note(f"{naming('Row', table.passed_over)} not read as data."))
        return table


def _read_points(proposal: Proposal, table: Table) -> Job[None]:
    asked, notes = proposal.reading, proposal.notes
    features = None if asked.features is None else roles.find_columns(table, asked.features)
    if asked.label is None:
        label = roles.guess_label(table, features or (), asked, notes)
    else:
        label = table.column(asked.label, "--label")
    proposal.reading = replace(asked, label=label.number)
    plus, minus = choose_classes(table, label, asked, notes)
    if features is None:
        features = yield from roles.guess_features(table, label, notes)
    else:
        notes += roles.unchosen_notes(table, [label, *features])
    notes += roles.boolean_notes(features)
    proposal.features = [column.number for column in features]
    proposal.reading = replace(proposal.reading, features=proposal.features, positive=plus, negative=minus)
    proposal.points = yield from make_points(table, label, features, plus, minus, notes)


def read_table(
    path: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    sheet: str | int | None = None,
    separator: str | None = None,
    header: int | None = None,
    label: ColumnName | None = None,
    features: Iterable[ColumnName] | ColumnName | None = None,
    positive: ClassName | None = None,
    negative: ClassName | None = None,
) -> Dataset:
    """The labelled points in a CSV, TSV or text file, or in a workbook.

    Sheets and columns go by name or by number from 1, and `header` is a row's number, or 0 for none.
    Of more than two classes, `positive` alone sets one against the rest. Rows and columns that are left
    out unasked, and guesses that could be wrong, are given in one warning.
    """
    asked = Reading(encoding, sheet, separator, header, label, features, positive, negative)
    proposal = finish(TableReader(Path(path)).read(asked))
    points = proposal.unconfirmed_points()
    if texts := [note.text for note in proposal.notes if note.level >= Level.WARNING]:
        warnings.warn(f"{Path(path).name}: {' '.join(texts)}", stacklevel=2)
    return points.data
