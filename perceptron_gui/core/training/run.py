"""A run: a pure function of an experiment, worked out as far as it is asked for."""

import bisect
import functools
import math
import operator
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job, finish
from perceptron_gui.core.numbers.formatting import counted
from perceptron_gui.core.training.experiment import Experiment, fitted
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.segment import Segment
from perceptron_gui.core.training.split import Split
from perceptron_gui.core.training.trainer import Cycle, Trainer


class Run:
    """Every step of an experiment. It is trained on demand, in slices, and can go back to any step."""

    def __init__(self, experiment: Experiment, earlier: Run | None = None) -> None:
        """Stages that an `earlier` run has in common with this one are not worked out again."""
        self.experiment = experiment
        self.segments: list[Segment] = []
        self._analyses: dict[object, Any] = {}
        if earlier and earlier.experiment.settings == experiment.settings:
            for segment, old, new in zip(
                earlier.segments, earlier.experiment.stages, experiment.stages, strict=False
            ):
                if old.step != new.step or old.data is not new.data:
                    break
                self.segments.append(segment)
        if not self.segments:
            split = Split(experiment.stages[0].data, experiment.settings)
            self.segments.append(Segment(split, Trainer(split.trained, split.settings)))
        self._begin_due_stages()

    def __repr__(self) -> str:
        return f"<Run: {self.outcome}, {counted(self.updates, 'update')}, {counted(self.epochs, 'epoch')}>"

    def _begin_due_stages(self) -> None:
        stages = self.experiment.stages
        while len(self.segments) < len(stages):
            segment, stage = self.segments[-1], stages[len(self.segments)]
            step = min(stage.step, segment.step + segment.trainer.reached)
            if step < stage.step and not segment.trainer.ended:
                return
            settings = self.experiment.settings
            for earlier in stages[: len(self.segments)]:
                settings = fitted(settings, earlier.data, stage.data)
            split = Split(stage.data, settings, segment.split)
            updates = segment.updates_by(step)
            trainer = Trainer(split.trained, split.settings, segment.after(updates), len(self.segments))
            self.segments.append(
                Segment(split, trainer, step, updates, segment.epoch_of(step) + (step > segment.step))
            )

    @property
    def period(self) -> int | None:
        """After how many steps the latest stage's order repeats, if it is fixed."""
        return self.segments[-1].trainer.period

    @property
    def reached(self) -> int:
        """How far the run has been worked out."""
        return self.segments[-1].step + self.segments[-1].trainer.reached

    @property
    def ended(self) -> bool:
        """Whether the run has been worked out to its end."""
        return self.segments[-1].trainer.ended

    @property
    def loop(self) -> Cycle | None:
        """The cycle that the run ends in, if one has been found, in the run's own steps."""
        segment, cycle = self.segments[-1], self.segments[-1].trainer.cycle
        return replace(cycle, first=segment.step + cycle.first) if cycle else None

    @property
    def last_new_step(self) -> int:
        """The step after which nothing new happens: a cycle's first repeat, else the last reached."""
        return self.loop.repeat if self.loop else self.reached

    def knows(self, step: float) -> bool:
        """Whether all is known about that step, including whether it is the last."""
        return self.ended or self.reached > step

    def grow(self, step: float = math.inf) -> Job[None]:
        """Train until that step is known; by default, to the end. Progress is towards the nearer limit."""
        while not self.knows(step):
            segment = self.segments[-1]
            segment.trainer.advance()
            self._begin_due_stages()
            by_steps = self.reached / max(1, min(step, segment.step + segment.trainer.last_step))
            yield max(by_steps, segment.trainer.share_of_update_limit)

    def grow_briefly(self, steps: int, updates: int) -> Job[None]:
        """Train to the end, or until the run has passed either of these limits."""
        while not self.knows(steps) and self.updates_by(self.reached) <= updates:
            yield from self.grow(self.reached)

    def segment_at(self, step: int) -> Segment:
        """The segment in force after that step. At an edit, that is the one with the new points."""
        return self.segments[max(0, bisect.bisect(self.segments, step, key=lambda segment: segment.step) - 1)]

    def spans(self, until: int) -> list[tuple[Segment, int]]:
        """Each segment that has begun by that step, and the step that it lasts until."""
        segments = [segment for segment in self.segments if segment.step <= until]
        return list(zip(segments, [*(segment.step for segment in segments[1:]), until], strict=True))

    def updates_by(self, step: int) -> int:
        """How many updates the first `step` steps make."""
        return self.segment_at(step).updates_by(step)

    def step_of(self, update: int) -> int:
        """The step that makes that update, counting updates from 1."""
        segment = self.segments[
            bisect.bisect_left(self.segments, update, key=lambda segment: segment.updates) - 1
        ]
        return segment.step + int(
            segment.trainer.log(update - segment.updates - 1, update - segment.updates)[0][0]
        )

    def at(self, step: int) -> Frame:
        """The state after that many steps; `at(0)` is the start."""
        try:
            step = operator.index(step)
        except TypeError:
            raise InputError(f"A step is a whole number, not {step!r}.") from None
        finish(self.grow(step))
        if not 0 <= step <= self.reached:
            raise InputError(f"There is no step {step:,}: this run has steps 0 to {self.steps:,}.")
        return self.frame(step)

    def frame(self, step: int) -> Frame:
        """The state after that step, or the nearest that has been worked out. It does no training."""
        step = min(step, self.reached)
        return Frame(step, self.segment_at(step), self.segment_at(step - 1))

    @functools.cached_property
    def last(self) -> Frame:
        """The final frame. Asking for it trains the run to its end."""
        finish(self.grow())
        return self.at(self.reached)

    @property
    def outcome(self) -> str | None:
        """converged, diverged, stuck, cycling or limit."""
        return self.last.outcome

    @property
    def steps(self) -> int:
        """How many steps the whole run takes."""
        return self.last.step

    @property
    def updates(self) -> int:
        """How many updates the whole run makes."""
        return self.last.updates

    @property
    def epochs(self) -> int:
        """How many epochs the whole run takes."""
        return self.epochs_by(self.steps)

    def epochs_by(self, step: int) -> int:
        """The epochs that are finished by that step, less a final one without updates."""
        segment = self.segment_at(step)
        finished, more = divmod(step - segment.step, n := max(1, len(segment.trainer.data)))
        quiet = finished > 0 and not more and segment.updates_by(step - n) == segment.updates_by(step)
        return segment.epochs + finished - (quiet and segment.trainer.can_settle)

    def analysis[T](self, make: Callable[[Run], T]) -> T:
        """The result of `make(run)`, made once and kept with the run."""
        if make not in self._analyses:
            self._analyses[make] = make(self)
        result: T = self._analyses[make]
        return result
