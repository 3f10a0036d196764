"""Telling what a file is from its content, and refusing by name what we do not read."""

import re
from typing import NoReturn

from perceptron_gui.core.errors import InputError

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".xlsx", ".xlsm", ".xls", ".ods")

CONVERT_FLAG = "--sheet-to-text"
"""With this flag a frozen app runs `sheet_to_text` in place of itself."""

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"

_BINARY = {
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF89a": "a GIF image",
    b"GIF87a": "a GIF image",
    b"%PDF-": "a PDF document",
    b"BZh91AY": "a bzip2 archive",
    b"MATLAB 5.0 MAT-file": "a MATLAB file",
    b"MATLAB 7.3 MAT-file": "a MATLAB file",
    b"$FL2@": "an SPSS file",
    b"$FL3@": "an SPSS file",
    b"\x1f\x8b": "a gzip archive",
    b"\xfd7zXZ": "an xz archive",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"Rar!\x1a": "a RAR archive",
    b"\x93NUMPY": "a NumPy array file",
    b"\x89HDF": "an HDF5 file",
    b"PAR1\x15": "a Parquet file",
    b"ARROW1\x00": "an Arrow file",
    b"SQLite format 3\x00": "an SQLite database",
    b"\x80\x04\x95": "a Python pickle",
    b"\x80\x05\x95": "a Python pickle",
}
_TEXTUAL = {
    r"\A\{\\rtf": "a rich text (RTF) document",
    r"\Aversion https://git-lfs": "a Git LFS pointer, which stands in for the real file",
    r"(?i)\A\s*<(!doctype|!--|html|head|meta|table|div)": "a web page (HTML)",
    r"\A\s*<(\?xml|\w+[^<>]*>\s*<)": "XML",
    r'\A\s*(\{\s*["}]|\[\s*[\[{])': "JSON",
    r"(?im)^@(relation|attribute)\s": "in Weka's ARFF format",
    r"(?m)^\\begin\{tabular": "a LaTeX table",
    r"(?m)^[+-]?[\d.]+[ \t]+(qid:\d+ +)?\d+:[^\s:]+([ \t]+\d+:[^\s:]+)*[ \t]*\r?$": (
        "in LIBSVM's sparse format"
    ),
}


def refuse(what: str) -> NoReturn:
    """Say what the file is, and what is read."""
    raise InputError(
        f"This is {what}. Tables are read from CSV, TSV and plain text, and from xlsx, xls and ods workbooks."
    )


def check_bytes(content: bytes) -> None:
    """Refuse a known binary format."""
    for start, what in _BINARY.items():
        if content.startswith(start):
            refuse(what)


def check_text(text: str) -> None:
    """Refuse a known format that is text, but no table."""
    start = text[:20_000]
    for pattern, what in _TEXTUAL.items():
        if re.search(pattern, start):
            refuse(what)
