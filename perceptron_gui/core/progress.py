"""Showing how far a job made of several others has got."""

import contextlib
from typing import TypeVar

from perceptron_gui.core.jobs import Job

T = TypeVar("T")


def as_part(job: Job[T], done: float, total: float, size: float = 0) -> Job[T]:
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
