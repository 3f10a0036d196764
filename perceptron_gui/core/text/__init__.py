"""Numbers into words. Every mathematical symbol that a user sees comes from `notation.py`."""
