"""Whether a line can separate the points, and why not. Start reading at `verdict.py`."""
