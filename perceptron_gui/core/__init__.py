"""The mathematics and its values: numpy, no Qt, no files. The learning rule is in `rule.py`."""
