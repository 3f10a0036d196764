"""Doing a job in the terminal."""

import contextlib
import signal
import sys
import time

from perceptron_gui.core.jobs import Job
from perceptron_gui.ui.system import ending_signals


def with_progress[T](job: Job[T], label: str) -> T:
    """Work that lasts shows how far it has got, unless the output is going to a file."""
    due, shown = time.monotonic() + 0.5, False
    try:
        with contextlib.closing(job):  # so that Ctrl+C leaves no partial file
            while True:
                share = next(job)
                if time.monotonic() > due and sys.stderr and sys.stderr.isatty():
                    due, shown = time.monotonic() + 0.1, True
                    print(
                        f"\r{label}... {'' if share is None else f'{share:4.0%}'}",
                        end="",
                        file=sys.stderr,
                        flush=True,
                    )
    except StopIteration as done:
        result: T = done.value
        return result
    finally:
        if shown:
            print("\r" + " " * (len(label) + 9), end="\r", file=sys.stderr, flush=True)


def remark(sentence: str) -> None:
    """Say something on standard error while work goes on. It covers any shorter line of progress."""
    if sys.stderr:
        print("\r" * sys.stderr.isatty() + sentence, file=sys.stderr, flush=True)


def stopped_between_slices[T](job: Job[T]) -> Job[T]:
    """The same job, which Ctrl+C and the like stop only between its slices.

    Raised at once, the interruption could fall inside a call from Qt, which would print it and carry on,
    or in the middle of an update, which would leave a run unfit to read.
    """
    received: list[int] = []
    usual = {
        number: signal.signal(number, lambda number, _: received.append(number))
        for number in ending_signals()
    }
    try:
        with contextlib.closing(job):
            while not received:
                yield next(job)
        raise KeyboardInterrupt
    except StopIteration as done:
        result: T = done.value
        return result
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
