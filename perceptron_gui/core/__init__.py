"""The mathematics and its values: numpy, no Qt, no files. The learning rules are in `rules/`."""
