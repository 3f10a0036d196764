"""Moving the cursor on a timer."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.session.cursor import ALL_PARTS, Cursor
from perceptron_gui.session.editor import Editor
from perceptron_gui.session.worker import Worker

SCREEN_RATE = 60
_MOST_LOOKED_AHEAD = 100_000


class Playback(QObject):
    """Run, pause and step. A session has one, however many windows show it."""

    def __init__(
        self, parent: QObject, editor: Editor, cursor: Cursor, worker: Worker, on_pause: Callable[[], object]
    ) -> None:
        super().__init__(parent)
        self._editor, self._cursor, self._worker, self._on_pause = editor, cursor, worker, on_pause
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._last_tick = 0.0
        self._speed: float | None = None
        self.held = False
        """True during a drag, which edits one moment of the run and not many."""

    @property
    def playing(self) -> bool:
        """Whether the timer is moving the cursor."""
        return self._timer.isActive()

    def check_points(self) -> None:
        """Refuse to go on if there is nothing to train on."""
        if not len(self._cursor.shown_frame.data) and self._cursor.at_end:
            raise InputError(
                "There is nothing to learn yet. Click on the plot, or type points in the Points tab."
            )

    def begin(self, speed: float | None = None) -> None:
        """Start the timer, at the scene's own speed unless another is given."""
        self._speed, self._last_tick = speed, time.perf_counter()
        self._timer.start(0)

    def play(self) -> None:
        """Run on from the cursor, or from the start if it is at the end."""
        self.check_points()
        if self._cursor.at_end:
            self._cursor.seek(0)
        self.begin()
        self._tick()

    def stop(self) -> None:
        """Stop the timer, ahead of some other change that the views will hear of."""
        self._timer.stop()

    def pause(self) -> None:
        """Stop the timer, and let the views know."""
        if self.playing:
            self.stop()
            self._on_pause()

    def toggle(self) -> None:
        """Run, or pause."""
        if self.playing:
            self.pause()
        else:
            self.play()

    def step(self, by: int) -> None:
        """Pause, and move by some steps. A step that is partly revealed is finished first."""
        partway = by > 0 and self._cursor.parts < ALL_PARTS
        self.pause()
        self._cursor.seek(self._cursor.step + (0 if partway else by))

    def cancel_work(self) -> None:
        """Stop the work whose progress is on show. Training keeps the ground that it has gained."""
        if (task := self._worker.visible) and self._cursor.is_waiting_for(task):
            self.stop()
            self._cursor.stop_at_reached()
        else:
            self._worker.cancel(task)

    def _tick(self) -> None:
        now, speed = time.perf_counter(), self._speed or self._editor.scene.view.speed
        self._timer.setInterval(round(1000 / min(speed, SCREEN_RATE)))
        if self.held or self._cursor.seeking:
            return
        elapsed, self._last_tick = min(now - self._last_tick, 0.1), now
        self._cursor.go(
            self._advance(1 if speed <= SCREEN_RATE else max(1, round(speed * elapsed))), label=""
        )

    def _advance(self, steps: int) -> Job[int]:
        cursor, start = self._cursor, self._cursor.step
        step = yield from cursor.grown(start + steps)
        # A loop shows itself up to two rounds of the order after it has closed.
        run = cursor.run
        yield from run.grow(step + 2 * min(run.period or 0, _MOST_LOOKED_AHEAD))
        if run.loop and start < run.loop.repeat <= step:
            self.stop()
            return run.loop.repeat
        if step >= cursor.reached and all(run.ended for run in cursor.runs):
            self.stop()
        return step
