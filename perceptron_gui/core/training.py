"""One stretch of training on unchanging points: the order of visits, the log of updates, the ending."""

import bisect
import functools
from array import array
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.arrays import Ints, Mask
from perceptron_gui.core.classifier import Classifier
from perceptron_gui.core.dataset import Dataset
from perceptron_gui.core.limits import MAX_UPDATES
from perceptron_gui.core.models.choice import MODELS, weight_count
from perceptron_gui.core.orders import DrawnOrder, FixedOrder
from perceptron_gui.core.settings import Settings
from perceptron_gui.core.ties import calls_for_update, is_right

_VALUES_A_SLICE = 400_000


@dataclass(frozen=True)
class Cycle:
    """From `first` on, every `steps` steps make the same `updates` updates and change nothing."""

    first: int
    steps: int
    updates: int

    @property
    def repeat(self) -> int:
        """The step that first closes the loop."""
        return self.first + self.steps


class Training:
    """Steps count from 1, and "after step 0" is the start."""

    def __init__(self, data: Dataset, settings: Settings, carried: Classifier | None = None, stage: int = 0):
        self.data, self.settings, self._stage = data, settings, stage
        self.learner = MODELS[settings.model].begin(data, settings, carried)
        self.tie = settings.tie if settings.uses("tie") else "mistake"
        self.reached = 0
        """The run is known to last at least this long."""
        self.ended = not len(data)
        self._settled = False
        self.cycle: Cycle | None = None
        self._taken, self.last_step = 0, settings.max_epochs * len(data)
        self._update_steps = array("I")
        self._unsettled_at = -1  # a count of updates after which some point was still found to call for one
        self._seen: dict[Hashable, int] = {}
        self._whole_epochs = settings.order in ("cyclic", "shuffle") and not self.learner.stops_when_right
        self._recent: dict[int, Classifier] = {}
        self._sides: tuple[int, Ints] | None = None

    def _seeded(self) -> np.random.RandomState:
        random = np.random.RandomState(
            [self.settings.seed, self._stage] if self._stage else self.settings.seed
        )
        random.random_sample(weight_count(self.settings, self.data.dimension))  # the start, used or not
        return random

    @functools.cached_property
    def _order(self) -> FixedOrder | DrawnOrder | None:
        """None if each step depends on the weights."""
        n, order = len(self.data), self.settings.order
        if order in ("shuffle", "random"):
            return DrawnOrder(n, self._seeded, shuffled=order == "shuffle")
        if order == "random-mistake":
            return None
        return FixedOrder(range(n) if order == "cyclic" else np.array(order))

    @functools.cached_property
    def _random(self) -> np.random.RandomState:
        return self._seeded()

    @property
    def period(self) -> int | None:
        """After how many steps the order repeats, if it is fixed."""
        return self._order.period if len(self.data) and self._order else None

    def advance(self) -> None:
        """Train for a few milliseconds at most."""
        rows: range | Ints
        if self._order is None:
            if not len(wrong := np.flatnonzero(self._calls())):
                return self._end(self._taken, settled=True)
            rows = np.array([self._random.choice(wrong)])
        else:
            most = min(self.last_step - self._taken, 1 + _VALUES_A_SLICE // (self.data.dimension + 1))
            most = min(most, MAX_UPDATES - len(self._update_steps))
            if period := self._order.period:
                # Comparing at places counted back from the last step catches a loop that only just fits.
                to_go = (self.last_step - self._taken) % period
                if not to_go and self._closes_loop(period):
                    return self._end(self.last_step)
                most = min(most, to_go or period)
            rows = self._order.rows_from(self._taken)[:most]

        updates, done = self.learner.visit(rows)
        first = self._taken + 1
        self._update_steps.extend([first + place for place in updates])
        self._taken += done
        latest = self._update_steps[-1] if self._update_steps else 0
        at_limit = self._taken == self.last_step or len(self._update_steps) >= MAX_UPDATES

        if self._whole_epochs:
            self.reached = self._taken
            if self._taken % len(self.data) == 0 and latest <= self._taken - len(self.data):
                return self._end(self._taken, settled=True)
        elif not updates or at_limit:
            if self._unsettled_at != len(self._update_steps) and not self._calls().any():
                return self._end(latest, settled=True)
            self._unsettled_at, self.reached = len(self._update_steps), self._taken
        else:
            self.reached = latest  # only a later update, or a quiet slice, tells whether that was the last
        if at_limit:
            if self._taken == self.last_step and self.period:
                self._closes_loop(self.period)
            self._end(self._taken)
        return None

    def _end(self, step: int, settled: bool = False) -> None:
        """`settled` says that no point calls for an update."""
        self.reached, self.ended, self._settled = step, True, settled
        self._seen.clear()

    def _calls(self) -> Mask:
        calls: Mask = calls_for_update(self.sides(len(self._update_steps)), self.data.y, self.tie)
        return calls

    def _closes_loop(self, period: int) -> bool:
        mark = self.learner.fingerprint()
        earlier = self._taken if mark is None else self._seen.setdefault(mark, self._taken)
        length = self._taken - earlier

        def repeats(step: int) -> bool:
            return self.after(self.updates_by(step)).exact == self.after(self.updates_by(step + length)).exact

        if not length or not repeats(earlier):
            self._seen[mark] = self._taken  # other weights had the same fingerprint, if any did
            return False
        first = bisect.bisect_left(range(earlier + 1), True, max(0, earlier - period), key=repeats)
        self.cycle = Cycle(first, length, self.updates_by(first + length) - self.updates_by(first))
        return True

    # A run that cycles is worked out once round the loop; later steps are looked up there.

    def updates_by(self, step: int) -> int:
        """How many updates the first `step` steps make."""
        laps = max(0, (step - self.cycle.first) // self.cycle.steps) if self.cycle else 0
        if self.cycle and laps:
            return laps * self.cycle.updates + self.updates_by(step - laps * self.cycle.steps)
        return bisect.bisect(self._update_steps, step)

    def log(self, first: int, last: int) -> tuple[Ints, Ints]:
        """The steps and rows of the updates that take the count from `first` to `last`."""
        if last <= len(self._update_steps):
            return np.array(self._update_steps[first:last], np.int64), np.array(
                self.learner.rows[first:last], np.intp
            )
        assert self.cycle
        counts = np.arange(first, last)
        laps = np.maximum(0, (counts - self.updates_by(self.cycle.first)) // self.cycle.updates)
        counts -= laps * self.cycle.updates
        steps = np.frombuffer(self._update_steps, np.uint32)[counts] + laps * self.cycle.steps
        return steps, np.frombuffer(self.learner.rows, np.uint32)[counts].astype(np.intp)

    def first_lap(self, updates: int) -> int:
        """The smallest count of updates that the loop, if any, shows to give the same weights."""
        if not self.cycle or updates <= (entry := self.updates_by(self.cycle.first)):
            return updates
        return entry + (updates - entry) % self.cycle.updates

    def after(self, updates: int) -> Classifier:
        """Recent answers are kept, so that views can tell by identity that nothing has changed."""
        updates = self.first_lap(updates)
        classifier = self._recent.pop(updates, None) or self.learner.after(updates)
        self._recent[updates] = classifier
        if len(self._recent) > 4:
            del self._recent[next(iter(self._recent))]
        return classifier

    def row_at(self, step: int) -> int:
        return int(self._order.rows_from(step - 1)[0]) if self._order else self.learner.rows[step - 1]

    def sides(self, updates: int) -> Ints:
        updates = self.first_lap(updates)
        if self._sides is None or self._sides[0] != updates:
            self._sides = updates, self.learner.sides_after([updates])[0]
        return self._sides[1]

    def right_counts(self, updates: Sequence[int] | Ints) -> Ints:
        """How many points are right after each count of updates."""
        counts, back = np.unique(
            [self.first_lap(int(u)) for u in updates] if self.cycle else updates, False, True
        )
        right = is_right(self.learner.sides_after(counts.tolist()), self.data.y, self.tie)
        return np.array([np.count_nonzero(row) for row in right])[back]

    @functools.cached_property
    def outcome(self) -> str:
        """Only for a training that has ended."""
        if self._settled and self.tie != "skip":
            return "converged"
        sides = self.sides(self.updates_by(self.reached))
        if is_right(sides, self.data.y, self.tie).all():
            return "converged"
        if not calls_for_update(sides, self.data.y, self.tie).any():
            return "stuck"
        return "cycling" if self.cycle else "limit"
