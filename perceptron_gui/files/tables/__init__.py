"""Tables as people really have them, read as labelled points, and points written back as a table.

A `Reading` says how to read a table. What the user leaves open is proposed, and a proposal that could
change the numbers comes with a `Note`. `reader` takes a file through these steps:

    text         bytes or a workbook's sheet to text
    separators   what parts the cells
    layout       the header, and where the data start
    table        all the rows, as columns
    roles        the label and the features
    points       the two classes, and the dataset
"""

from perceptron_gui.files.tables.formats import TABLE_SUFFIXES
lazy from perceptron_gui.files.tables.escaping import spreadsheet_safe
lazy from perceptron_gui.files.tables.points import Points
lazy from perceptron_gui.files.tables.reader import Proposal, TableReader, read_table
lazy from perceptron_gui.files.tables.reading import Reading
lazy from perceptron_gui.files.tables.splitting import SEPARATORS
lazy from perceptron_gui.files.tables.writing import points_as_text

__all__ = [
    "SEPARATORS",
    "TABLE_SUFFIXES",
    "Points",
    "Proposal",
    "Reading",
    "TableReader",
    "points_as_text",
    "read_table",
    "spreadsheet_safe",
]
