"""The text of a file: its bytes decoded, or one sheet of a workbook."""

from dataclasses import dataclass, field
from pathlib import Path

lazy import chardet

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.files.reading import read_bytes
from perceptron_gui.files.tables.formats import OLD_OFFICE, ZIP, check_bytes, refuse
from perceptron_gui.files.tables.messages import Level, Note, ReadingError, listed, quoted
from perceptron_gui.files.tables.reading import Reading
lazy from perceptron_gui.files.tables.workbooks import read_sheet


@dataclass(frozen=True)
class Text:
    """A table's text and where it is from. If a sheet could not be read, `error` says why."""

    content: str
    encoding: str | None = None
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    error: InputError | None = None


def load_text(path: Path, asked: Reading) -> Job[Text]:
    """Read a file. Its content tells what it is, whatever its name."""
    content = read_bytes(path)
    yield 0.0
    if not content.startswith((ZIP, OLD_OFFICE)):
        if asked.sheet is not None:
            raise InputError(f"--sheet applies only to workbooks, and {path.name} is none.")
        check_bytes(content)
        return (yield from _decode(content, asked.encoding))
    if asked.encoding is not None or asked.separator is not None:
        raise InputError(f"--encoding and --separator apply only to text, and {path.name} is a workbook.")
    sheet = yield from read_sheet(content, asked.sheet)
    note = Note(
        f"Of the sheets {listed(sheet.names)}, only {quoted(sheet.name or '')} is read.", Level.CONFIRM
    )
    notes = [note] if asked.sheet is None and not (sheet.alone or sheet.error) else []
    return Text(sheet.text, None, sheet.name, sheet.names, notes, sheet.error)


def _decode(content: bytes, asked: str | None) -> Job[Text]:
    yield 0.0
    era, size = chardet.EncodingEra.MODERN_WEB, max(len(content), 1)
    encoding = asked or chardet.detect(content, encoding_era=era, max_bytes=size)["encoding"]
    if encoding is None:
        refuse("a binary file, or a damaged one")
    yield 0.0
    try:
        text = content.decode(encoding)
    except (LookupError, ValueError) as error:
        fault = "The file is damaged, or is not in the" if isinstance(error, UnicodeError) else "There is no"
        advice = "Name another with --encoding, such as utf-8 or windows-1252."
        raise ReadingError(f"{fault} text encoding {quoted(encoding)}.", advice) from None
    certain = asked or encoding.lower().startswith(("ascii", "utf"))
    notes = [] if certain else [Note(f"The encoding is guessed to be {encoding}.", Level.CONFIRM)]
    return Text(text, encoding, notes=notes)
