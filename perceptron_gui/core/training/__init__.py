"""From an experiment to a run, and from a run to its frames. Start reading at `run.py`."""
