"""Tables as people really have them, read as labelled points, and points written back as a table.

A file goes through `formats` (what it is), `splitting` (rows of cells), `layout` (where the table is),
`columns` (numbers and classes), `roles` (label and features) and `selection` (the points).
"""

from perceptron_gui.files.tables.escaping import spreadsheet_safe
from perceptron_gui.files.tables.formats import TABLE_SUFFIXES
from perceptron_gui.files.tables.loading import load_table, parse_table, read_table
from perceptron_gui.files.tables.selection import Choice, Selection
from perceptron_gui.files.tables.table import Table
from perceptron_gui.files.tables.writing import points_as_text

__all__ = [
    "TABLE_SUFFIXES",
    "Choice",
    "Selection",
    "Table",
    "load_table",
    "parse_table",
    "points_as_text",
    "read_table",
    "spreadsheet_safe",
]
