"""The open document and the frame on screen. Every change comes through here, and `changed` says so."""

from __future__ import annotations

import contextlib
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from PySide6.QtCore import QObject, Signal

from perceptron_gui.core.arrays import Ints
from perceptron_gui.core.dataset import Dataset
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.experiment import Experiment, fitted
from perceptron_gui.core.frame import Frame
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.projection import Slice, project
from perceptron_gui.core.run import Run
from perceptron_gui.core.scene import Document, Scene, View, differ
from perceptron_gui.core.settings import Settings
from perceptron_gui.files.origin import Origin
from perceptron_gui.session.history import History
from perceptron_gui.session.worker import Derived, Task, Worker

T = TypeVar("T")

ALL_PARTS = 4
_PATIENCE = 0.004  # seconds that a repaint may wait for results, in all
NO_ROWS: Ints = np.empty(0, dtype=np.intp)


def _reach(runs: list[Run]) -> int:
    """The furthest that the cursor can go without more training. Pinned runs may outlast the main one."""
    unfinished = [run.reached for run in runs if not run.ended]
    return min(unfinished) if unfinished else max(run.reached for run in runs)


class Session(QObject):
    changed = Signal()
    noticed = Signal(str)
    refused = Signal(str)
    interrupted = Signal()
    """The run was replaced or begun again, so whatever was moving the cursor should stop."""

    def __init__(
        self,
        document: Document | None = None,
        parent: QObject | None = None,
        presenting: bool = False,
        run: Run | None = None,
    ) -> None:
        """A session that is `presenting` keeps the scenes that it was given, one for one.

        What an earlier `run` has worked out is not worked out again.
        """
        super().__init__(parent)
        self.presenting = presenting
        self.worker = Worker(self)
        self.worker.failed.connect(self.refused)
        self.concealed: frozenset[str] = frozenset()
        """Answers that the presenter has yet to reveal."""
        self.document = document or Document()
        self.hovered: int | None = None
        """The row under the pointer, for views that light it up."""
        self._projection: tuple[tuple[object, ...], Slice] | None = None
        self._announced = 0.0
        self.worker.progressed.connect(self._stream)
        self._derived: dict[str, Derived[Any]] = {}
        self._seeking: Task | None = None
        self.run = run or Run(Scene().experiment)
        self.frame: Frame = self.run.frame(0)
        self.shown_frame = self.frame
        """The same; but while the clicker is partway through a step, the frame before it."""
        self.pinned: list[Run] = []
        self._pins: dict[tuple[int, Settings], tuple[Dataset, Run | None]] = {}
        self.open(self.document)

    def open(self, document: Document, origin: Origin | None = None, unsaved: bool = False) -> None:
        self.origin, self.history = origin, History()
        self._saved = None if unsaved else document
        self.selection = NO_ROWS
        self.interrupted.emit()
        self._become(document)

    def mark_saved(self, document: Document, origin: Origin | None) -> None:
        self._saved, self.origin = document, origin
        self.announce()

    @property
    def path(self) -> Path | None:
        return self.origin.path if self.origin else None

    @property
    def modified(self) -> bool:
        """In a file of one's own the step and the view are part of the work; elsewhere only edits are."""
        return self._saved is None or differ(self._saved, self.document, views=self.origin is not None)

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def view(self) -> View:
        return self.scene.view

    @property
    def data(self) -> Dataset:
        """The points on screen."""
        return self.shown_frame.data

    @property
    def runs(self) -> list[Run]:
        return [self.run, *self.pinned]

    @property
    def reached(self) -> int:
        return _reach(self.runs)

    @property
    def at_end(self) -> bool:
        return all(run.ended for run in self.runs) and self.scene.step >= self.reached

    @property
    def small(self) -> bool:
        """Whether work on the points is quick enough to try before the next repaint."""
        return self.data.X.size <= 20_000

    @property
    def projection(self) -> Slice:
        frame, view = self.shown_frame, self.view
        key = id(frame.data), view.axes, view.along_weights and frame.classifier
        if self._projection is None or self._projection[0] != key:
            self._projection = key, project(frame.data, view, frame.classifier)
        return self._projection[1]

    def shows(self, name: str) -> bool:
        return name in self.view.shown and name not in self.concealed

    # Changes

    @contextlib.contextmanager
    def refusing(self) -> Iterator[None]:
        """Bad input inside this block changes nothing, and becomes a message."""
        try:
            yield
        except InputError as error:
            self.refused.emit(str(error))

    def edit(self, label: str, document: Document, gesture: object = None) -> None:
        """An undoable change."""
        before = self.document
        if document != before:
            self.history.record(label, before, document, gesture)
            self._become(document)

    def edit_scene(self, label: str, scene: Scene, gesture: object = None) -> None:
        self.edit(label, self.document.with_scene(scene), gesture)

    def undo(self) -> None:
        self.interrupted.emit()
        self._become(self.history.undo(self.document))

    def redo(self) -> None:
        self.interrupted.emit()
        self._become(self.history.redo(self.document))

    def look(self, view: View) -> None:
        if view != self.view:
            self.document = self.document.with_scene(replace(self.scene, view=view))
            self.announce()

    def select(self, rows: Ints) -> None:
        self.selection = rows
        self.announce()

    def conceal(self, answers: frozenset[str]) -> None:
        self.concealed = answers
        self.announce()

    def hover(self, row: int | None) -> None:
        if row != self.hovered:
            self.hovered = row
            self.announce()

    def go_to_scene(self, index: int, leaving_at: int | None = None) -> None:
        """`leaving_at` is a step to put the scene that is left back to."""
        if 0 <= index < len(self.document.scenes) and index != self.document.current:
            self.selection = NO_ROWS
            self.interrupted.emit()
            left = self.scene if leaving_at is None else replace(self.scene, step=leaving_at)
            self._become(replace(self.document.with_scene(left), current=index))

    def _become(self, document: Document) -> None:
        self.document = document
        if self.run.experiment is not document.scene.experiment:
            self.run = Run(document.scene.experiment, self.run)
        self.parts = ALL_PARTS
        self._show(self.scene.step, announce=False)
        self.seek(self.scene.step)

    # The cursor

    def seek(self, step: float, parts: int = ALL_PARTS) -> None:
        """Move the cursor, once the run has got there. Infinity means the end."""
        self.go(self.grown(step), parts)

    def finish(self) -> None:
        self.go(self.ending())

    def ending(self) -> Job[int]:
        """The last step; or, from before it, the first repeat of a cycle."""
        end, loops = (yield from self.grown(math.inf)), [run.telling_end for run in self.runs]
        return min(end, max(loops)) if self.scene.step < max(loops) else end

    def grown(self, step: float) -> Job[int]:
        """Work the run, and the pins that go with its points there, out to that step."""
        run = self.run
        yield from run.grow(step)
        pinned = self._pins_on(run.leg_at(int(min(max(0, step), run.reached))).split.data)
        for pin in pinned:
            yield from pin.grow(step)
        return int(min(max(0, step), _reach([run, *pinned])))

    def go(self, find: Job[int], parts: int = ALL_PARTS, label: str = "Training") -> None:
        """Move the cursor to the step that a job finds, in place of any move still under way."""
        self.worker.cancel(self._seeking)
        shown = self.frame
        self._seeking = self.worker.start(
            find,
            lambda step: self._show(step, parts),
            label,
            _PATIENCE * bool(self.small or self.run.legs[-1].training.reached),
        )
        if self.frame is shown:
            self.announce()

    @property
    def seeking(self) -> bool:
        return self._seeking in self.worker.tasks

    def cancel(self) -> None:
        """Stop the work whose progress is on show. Training keeps the ground that it has gained."""
        task = self.worker.visible
        self.worker.cancel(task)
        if task and task is self._seeking:
            self.interrupted.emit()
            self._show(self.reached)

    def _show(self, step: int, parts: int = ALL_PARTS, announce: bool = True) -> None:
        if step != self.scene.step:
            self.document = self.document.with_scene(replace(self.scene, step=step))
        old, self.frame = self.data, self.run.frame(step)
        self.parts = parts if self.frame.step == step > 0 else ALL_PARTS
        self.shown_frame = self.run.frame(max(0, step - 1)) if self.parts < ALL_PARTS else self.frame
        if old is not self.data:
            self.hovered = None
        if len(self.selection) and old.ids is not self.data.ids:
            self.selection = np.flatnonzero(np.isin(self.data.ids, old.ids[self.selection]))
        self.pinned = self._pins_on(self.data)
        if announce:
            self.announce()

    def _pins_on(self, data: Dataset) -> list[Run]:
        """Runs are kept for these points and for those on screen. A pin that cannot run says so once."""
        scene = self.scene
        keys = [(id(data), fitted(pin, scene.experiment.stages[0].data, data)) for pin in scene.pins]
        known = {key: self._pins[key] for key in keys if key in self._pins}
        for key in keys:
            if key not in known:
                try:
                    known[key] = data, Run(Experiment.of(data, key[1]))
                except InputError as error:
                    known[key] = data, None
                    self.refused.emit(f"A pinned run is left out. {error}")
        self._pins = {
            key: kept for key, kept in self._pins.items() if kept[0] is self.data is not data
        } | known
        return [run for key in keys if (run := known[key][1])]

    # What views ask for

    def announce(self) -> None:
        for derived in self._derived.values():
            derived.rest()
        self._announced = time.perf_counter()
        self.changed.emit()

    def slot(self, name: str) -> Derived[Any]:
        if name not in self._derived:
            self._derived[name] = Derived(self.worker, self.announce)
        return self._derived[name]

    def derive(self, name: str, key: object, job: Callable[[], Job[T]], cheap: bool = False) -> T | None:
        """A job's result, or None until `changed` says that it is ready. It lasts as long as `key`."""
        spare = max(0.0, self._announced + _PATIENCE - time.perf_counter()) if self.small else 0.0
        result: T | None = self.slot(name).get(key, job, max(spare, 0.001 * cheap))
        return result

    def _stream(self) -> None:
        """Results that fill bit by bit are shown as they come."""
        if time.perf_counter() > self._announced + 0.1 and any(
            slot.streaming for slot in self._derived.values()
        ):
            self.announce()
