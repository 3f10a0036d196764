"""Long work is a generator: the window advances it in slices, everyone else exhausts it."""

from collections.abc import Generator

type Job[T] = Generator[float | None, None, T]
"""Yields every few milliseconds, with the share done if it is known, and returns the result."""


def finish[T](job: Job[T]) -> T:
    """Do all of a job now."""
    while True:
        try:
            next(job)
        except StopIteration as done:
            result: T = done.value
            return result
