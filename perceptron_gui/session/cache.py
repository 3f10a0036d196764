"""Results that views ask for. Each is worked out only while some view keeps asking."""

import time
from collections.abc import Callable
from typing import Any

from perceptron_gui.core.jobs import Job
from perceptron_gui.session.cursor import PATIENCE, Cursor
from perceptron_gui.session.worker import Task, Worker


class Derived[T]:
    """A result that views ask for whenever they refresh. It is worked out only while they keep asking."""

    def __init__(self, worker: Worker, on_ready: Callable[[], object]) -> None:
        self._worker, self._on_ready = worker, on_ready
        self._key: object = self
        self._task: Task | None = None
        self.latest: T | None = None
        """The last result, which may be for an older key."""
        self.partial: T | None = None
        """What a job that fills its result bit by bit has so far."""
        self.ready = False

    def get(self, key: object, job: Callable[[], Job[T]], at_once: float) -> T | None:
        """The result for this key, or None while it is on its way. A new job gets `at_once` seconds now."""
        fresh, self._key = key != self._key, key
        if fresh:
            self._worker.cancel(self._task)
            self._task, self.ready = None, False
            self._task = self._worker.start(job(), self._keep, at_once=at_once)
        elif self._task and not self.ready:
            self._task.wanted = True
            self._worker.wake()
        return self.latest if self.ready else None

    @property
    def streaming(self) -> bool:
        """Whether a job that is still wanted is filling `partial`."""
        return (
            self.partial is not None
            and self._task in self._worker.tasks
            and bool(self._task and self._task.wanted)
        )

    def stop(self) -> None:
        """Give up on this key, and keep what there is so far."""
        self._worker.cancel(self._task)

    def forget(self) -> None:
        """Have the next `get` begin a new job, whatever its key."""
        self._key = self

    def rest(self) -> None:
        """Pause the job until `get` asks for it again."""
        if self._task:
            self._task.wanted = False

    def _keep(self, result: T) -> None:
        self.latest, self.ready = result, True
        if self._task:  # else the caller of `get` is still waiting, and needs no telling
            self._on_ready()


class Cache:
    """The derived results of one session, by name."""

    def __init__(self, worker: Worker, cursor: Cursor, on_ready: Callable[[], object]) -> None:
        self._worker, self._cursor, self._on_ready = worker, cursor, on_ready
        self._slots: dict[str, Derived[Any]] = {}
        self._refreshed = 0.0
        worker.progressed.connect(self._stream)

    def begin_refresh(self) -> None:
        """The views are about to ask again. Whatever they no longer ask for will rest."""
        for slot in self._slots.values():
            slot.rest()
        self._refreshed = time.perf_counter()

    def slot(self, name: str) -> Derived[Any]:
        """The place where one result is kept."""
        if name not in self._slots:
            self._slots[name] = Derived(self._worker, self._on_ready)
        return self._slots[name]

    def derive[T](self, name: str, key: object, job: Callable[[], Job[T]], cheap: bool = False) -> T | None:
        """A job's result, or None until the session says that it has changed. It lasts as long as `key`."""
        spare = max(0.0, self._refreshed + PATIENCE - time.perf_counter()) if self._cursor.few_points else 0.0
        result: T | None = self.slot(name).get(key, job, max(spare, 0.001 * cheap))
        return result

    def _stream(self) -> None:
        """Results that fill bit by bit are shown as they come."""
        if time.perf_counter() > self._refreshed + 0.1 and any(
            slot.streaming for slot in self._slots.values()
        ):
            self._on_ready()
