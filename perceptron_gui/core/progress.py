"""Showing how far a job made of several others has got."""

import contextlib

from perceptron_gui.core.jobs import Job


def as_part[T](job: Job[T], done: float, total: float, size: float = 0) -> Job[T]:
    """A job that follows `done` of `total` units of work, and whose own progress counts for `size` more."""
    with contextlib.closing(job):
        share = None
        while True:
            yield (done + size * (share or 0)) / total
            try:
                share = next(job)
            except StopIteration as end:
                result: T = end.value
                return result
