"""The names of a class, and a file name for each that is safe on any system."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.settings.checks import whole
from perceptron_gui.core.teaching.class_set import MOST_STUDENTS
from perceptron_gui.files.homework.cells import text_of
from perceptron_gui.files.tables.splitting import lines, split

_LONGEST_STEM = 100  # bytes, which leaves room for the folder within Windows's 260 characters
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(?=\.|$)")
_HEADING = re.compile(r"(?i)(.*\b)?((first|last|full|student|sur)[ _]?)?names?\b.*|students?|.*\be-?mail\b.*")


@dataclass(frozen=True)
class Student:
    """A name to print, which a numbered student lacks, and the name of the student's files."""

    name: str
    stem: str


def file_stem(name: str) -> str:
    """A name with all that a path, a shell's flag or a formula would make of it taken out.

    >>> file_stem("../x"), file_stem("=cmd"), file_stem("CON"), file_stem("Zoë O'Neil")
    ('x', 'cmd', 'CON_', "Zoë O'Neil")
    """
    text = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", name))
    text = " ".join(re.sub(r'[\\/:*?"<>|]', "_", text).split()).lstrip("._=+-@~ ")
    text = text.encode()[:_LONGEST_STEM].decode(errors="ignore").rstrip(". ") or "student"
    device = _DEVICE.match(text)
    return f"{device[1]}_{text[device.end() :]}" if device else text


def match_key(stem: str) -> str:
    """Equal for names that differ only in case, in how accents are stored, or in _ for a space."""
    return re.sub(r"[\s_]+", " ", unicodedata.normalize("NFKC", stem).casefold()).strip()


def numbered_students(count: int | str) -> list[Student]:
    """student-001, student-002 and so on."""
    count = whole(1, MOST_STUDENTS)(count, "The number of students")
    return [
        Student("", f"student-{number:0{max(3, len(str(count)))}}") for number in range(1, int(count) + 1)
    ]


def named_students(names: Sequence[str]) -> list[Student]:
    """A student for each name that is not blank. Namesakes' files are told apart by (2), (3) and so on."""
    names = [tidy for name in names if (tidy := " ".join(name.split()))]
    if not 1 <= len(names) <= MOST_STUDENTS:
        raise InputError(f"A class has from 1 to {MOST_STUDENTS:,} students, not {len(names):,}.")
    students, copies = [], dict[str, int]()
    for name in names:
        stem = base = file_stem(name)
        while match_key(stem) in copies:
            copies[match_key(base)] += 1
            stem = f"{base} ({copies[match_key(base)]})"
        copies[match_key(stem)] = 1
        students.append(Student(name, stem))
    return students


def read_students(path: Path) -> Job[list[Student]]:
    """The names in a file, one a line. The cells of a table's row are joined, and its heading is left out."""
    text, separator = yield from text_of(path)
    names = list(lines(text))
    if separator or path.suffix.lower() in (".csv", ".tsv"):
        separator = separator or max(",;\t", key=text.count)
        names = [" ".join(cells) for cells in split(names, separator, count=len(names))]
    return named_students(
        names[bool(names and "@" not in names[0] and _HEADING.fullmatch(names[0].strip())) :]
    )
