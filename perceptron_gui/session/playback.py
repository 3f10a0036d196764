"""Moving the cursor: by step, update or epoch, or on a timer."""

import time

from PySide6.QtCore import QObject, Qt, QTimer

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.session.session import ALL_PARTS, Session

SCREEN_RATE = 60
_MOST_LOOKED_AHEAD = 100_000


def next_update(session: Session) -> Job[int]:
    run, updates = session.run, session.frame.updates
    while run.updates_by(run.reached) <= updates and not run.ended:
        yield from run.grow(run.reached)
    found = run.updates_by(run.reached) > updates
    return (
        yield from session.grown(
            run.step_of(updates + 1) if found else max(run.reached, session.scene.step + 1)
        )
    )


def previous_update(session: Session) -> Job[int]:
    updates = session.run.updates_by(max(0, min(session.scene.step - 1, session.frame.step)))
    return session.grown(session.run.step_of(updates) if updates else 0)


def next_epoch(session: Session) -> Job[int]:
    """To the last step of the epoch, which an edit may have cut short."""
    step, leg = session.scene.step, session.frame.leg
    n = max(1, session.frame.trained_count)
    edits = [stage.step for stage in session.scene.experiment.stages if stage.step > step]
    return session.grown(min([step + n - (step - leg.step) % n, *edits]))


def previous_epoch(session: Session) -> Job[int]:
    step = max(0, session.scene.step - 1)
    leg = session.run.leg_at(step)
    return session.grown(step - (step - leg.step) % max(1, len(leg.training.data)))


class Playback(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._last_tick = 0.0
        self._speed: float | None = None
        self.held = False
        """True during a drag, which edits one moment of the run and not many."""
        session.interrupted.connect(self._timer.stop)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def check_points(self) -> None:
        if not len(self._session.data) and self._session.at_end:
            raise InputError("There is nothing to learn yet. Click on the canvas to place some points.")

    def begin(self, speed: float | None = None) -> None:
        """Start the timer, at the scene's own speed unless another is given."""
        self._speed, self._last_tick = speed, time.perf_counter()
        self._timer.start(0)

    def play(self) -> None:
        self.check_points()
        if self._session.at_end:
            self._session.seek(0)
        self.begin()
        self._tick()

    def pause(self) -> None:
        if self.playing:
            self._timer.stop()
            self._session.announce()

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def step(self, by: int) -> None:
        session = self._session
        partway = by > 0 and session.parts < ALL_PARTS
        self.pause()
        session.seek(session.scene.step + (0 if partway else by))

    def _tick(self) -> None:
        session, now = self._session, time.perf_counter()
        speed = self._speed or session.view.speed
        self._timer.setInterval(round(1000 / min(speed, SCREEN_RATE)))
        if self.held or session.seeking:
            return
        elapsed, self._last_tick = min(now - self._last_tick, 0.1), now
        session.go(self._advance(1 if speed <= SCREEN_RATE else max(1, round(speed * elapsed))), label="")

    def _advance(self, steps: int) -> Job[int]:
        session, start = self._session, self._session.scene.step
        step = yield from session.grown(start + steps)
        # A loop shows itself up to two rounds of the order after it has closed.
        run = session.run
        yield from run.grow(step + 2 * min(run.legs[-1].training.period or 0, _MOST_LOOKED_AHEAD))
        if run.loop and start < run.loop.repeat <= step:
            self._timer.stop()
            return run.loop.repeat
        if step >= session.reached and all(run.ended for run in session.runs):
            self._timer.stop()
        return step
