"""Tables that students hand in, lists of names, and a class's marks.

cells      text to rows of cells, where a bracket of numbers stays one cell
columns    which column holds which part of a step
answers    a pasted or saved table, read and marked
names      a class's names, and the file name for each
marks      a folder of tables, marked into one CSV file
"""
