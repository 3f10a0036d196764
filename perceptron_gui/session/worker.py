"""Long work in short slices on the window's own thread, which keeps the window fluid where a second
Python thread would not."""

import itertools
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job

SLICE_SECONDS = 0.008


@dataclass(eq=False)
class Task:
    """A job under way, and the function, `then`, that is given its result."""

    job: Job[Any]
    then: Callable[[Any], object]
    label: str = ""
    """A task with a label was asked for by the user, who sees its progress and can cancel it."""
    share: float | None = None
    wanted: bool = True
    number: int = field(default_factory=itertools.count().__next__)
    """Later tasks have higher numbers."""
    writes: bool = False
    """Whether it makes a file, which the user would miss if the window closed first."""


class Worker(QObject):
    """Advances each wanted task in turn, a slice at a time, between the window's events."""

    progressed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tasks: list[Task] = []
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._tick)

    def start[T](
        self, job: Job[T], then: Callable[[T], object], label: str = "", at_once: float = SLICE_SECONDS
    ) -> Task:
        """Work for `at_once` seconds right now, which finishes most jobs, and do the rest later."""
        task = Task(job, then, label)
        self.tasks.append(task)
        if at_once:
            self._work(task, at_once)
        self.wake()
        return task

    def wake(self) -> None:
        """Start the timer, if any task is wanted."""
        if any(task.wanted for task in self.tasks) and not self._timer.isActive():
            self._timer.start()

    def cancel(self, task: Task | None) -> None:
        """Drop a task, if it is still under way. Its `then` is never called."""
        if task in self.tasks:
            self.tasks.remove(task)
            task.job.close()
            if task.label:
                self.progressed.emit()

    def complete(self, task: Task | None) -> None:
        """Do the rest of it now."""
        if task in self.tasks:
            self._work(task, math.inf)

    def cancel_all(self) -> None:
        """Drop every task."""
        for task in list(self.tasks):
            self.cancel(task)

    @property
    def visible(self) -> Task | None:
        """The task whose progress is on show: the last in the queue that has a label."""
        return max((task for task in self.tasks if task.label), key=lambda task: task.number, default=None)

    def settle(self) -> Job[None]:
        """Finish all that is wanted, with no need for an event loop."""
        while any(task.wanted for task in self.tasks):
            self._tick()
            yield None

    def _work(self, task: Task, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        try:
            while True:
                task.share = next(task.job)
                if time.perf_counter() > deadline:
                    return
        except StopIteration as done:
            result = done.value
        except Exception as error:
            self.tasks.remove(task)
            if not isinstance(error, InputError):
                raise
            self.failed.emit(str(error))
            return
        self.tasks.remove(task)
        try:
            task.then(result)
        except InputError as error:
            self.failed.emit(str(error))

    def _tick(self) -> None:
        task = next((task for task in self.tasks if task.wanted), None)
        if task is None:
            self._timer.stop()
            return
        self.tasks.remove(task)
        self.tasks.append(task)  # each in turn
        self._work(task, SLICE_SECONDS)
        self.progressed.emit()
