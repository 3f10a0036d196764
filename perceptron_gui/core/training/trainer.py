"""One stretch of training on unchanging points: the order of visits, the log of updates, the ending."""

import bisect
import functools
from array import array
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.limits import MAX_UPDATES
from perceptron_gui.core.models.catalogue import MODELS
from perceptron_gui.core.models.classifier import Classifier
from perceptron_gui.core.numbers.arrays import Ints, Mask
from perceptron_gui.core.rules.ties import is_right
from perceptron_gui.core.settings.settings import Settings
from perceptron_gui.core.training.orders import DrawnOrder, FixedOrder, order_generator

_VALUES_A_SLICE = 400_000


@dataclass(frozen=True)
class Cycle:
    """A run's loop: from `first` on, every `steps` steps make `updates` updates that add up to nothing."""

    first: int
    steps: int
    updates: int

    @property
    def repeat(self) -> int:
        """The step that first closes the loop."""
        return self.first + self.steps


class Trainer:
    """Tells a learner which points to visit, and when to stop. Steps count from 1; step 0 is the start."""

    def __init__(self, data: Dataset, settings: Settings, carried: Classifier | None = None, stage: int = 0):
        """After an edit, the classifier is `carried` over, and each `stage` has its own random draws."""
        self.data, self.settings, self._stage = data, settings, stage
        self.learner = MODELS[settings.model].begin(data, settings, carried)
        self._count = len(data)
        self.tie = settings.tie_rule
        self.reached = 0
        """The run is known to last at least this long."""
        self.ended = not len(data)
        self.settled = False
        """Whether it ended because no point needs an update."""
        self.cycle: Cycle | None = None
        self._taken, self.last_step = 0, settings.max_epochs * len(data)
        self._update_steps = array("I")
        self._unsettled_at = -1  # a count of updates after which some point was still found to need one
        self._seen: dict[Hashable, int] = {}
        self.can_settle = self.learner.rule.mistake_driven or self.learner.stops_when_right
        """Whether the run can end by itself, before its limit."""
        self._whole_epochs = settings.order in ("cyclic", "shuffle") and not self.learner.stops_when_right
        self._recent: dict[int, Classifier] = {}

    def _seeded(self) -> np.random.RandomState:
        return order_generator(self.settings, self.data.dimension, self._stage)

    @functools.cached_property
    def _order(self) -> FixedOrder | DrawnOrder | None:
        """None if each step depends on the weights."""
        n, order = self._count, self.settings.order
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
        return self._order.period if self._count and self._order else None

    @property
    def share_of_update_limit(self) -> float:
        """How far it has got towards the most updates that a run may make."""
        return len(self._update_steps) / MAX_UPDATES

    def advance(self) -> None:
        """Train for a few milliseconds at most."""
        rows = self._next_rows()
        if rows is None:
            return
        updates, done = self.learner.visit(rows)
        first = self._taken + 1
        self._update_steps.extend([first + place for place in updates])
        self._taken += done
        at_limit = self._taken == self.last_step or len(self._update_steps) >= MAX_UPDATES
        if self.learner.diverged:
            self._end(max(self.reached, self._latest_update))
        elif not self.can_settle:
            if updates or self._taken % self._count == 0:  # a batch that diverges takes its epoch with it
                self.reached = self._taken
        else:
            self._try_to_settle(quiet=not updates or at_limit)
        if at_limit and not self.ended:
            if self._taken == self.last_step and self.period:
                self._closes_loop(self.period)
            self._end(self._taken)

    @property
    def _latest_update(self) -> int:
        return self._update_steps[-1] if self._update_steps else 0

    def _next_rows(self) -> range | Ints | None:
        """The rows to visit next; or None, having ended the run, if there is no need to."""
        if self._order is None:
            if not len(needy := np.flatnonzero(self.learner.needs_update(len(self._update_steps)))):
                self._end(self._taken, settled=True)
                return None
            return np.array([self._random.choice(needy)])
        most = min(self.last_step - self._taken, 1 + _VALUES_A_SLICE // (self.data.dimension + 1))
        most = min(most, MAX_UPDATES - len(self._update_steps))
        if period := self._order.period:
            # Comparing at places counted back from the last step catches a loop that only just fits.
            to_go = (self.last_step - self._taken) % period
            if not to_go and self._closes_loop(period):
                self._end(self.last_step)
                return None
            most = min(most, to_go or period)
        return self._order.rows_from(self._taken)[:most]

    def _try_to_settle(self, quiet: bool) -> None:
        """End the run if no point needs an update. `quiet` says that now is a good time to look."""
        latest, updates = self._latest_update, len(self._update_steps)
        if self._whole_epochs:
            self.reached = self._taken
            if self._taken % self._count == 0 and latest <= self._taken - self._count:
                self._end(self._taken, settled=True)
        elif not quiet:
            self.reached = latest  # only a later update, or a quiet slice, tells whether that was the last
        elif self._unsettled_at != updates and not self.learner.needs_update(updates).any():
            self._end(latest, settled=True)
        else:
            self._unsettled_at, self.reached = updates, self._taken

    def _end(self, step: int, settled: bool = False) -> None:
        self.reached, self.ended, self.settled = step, True, settled
        self._seen.clear()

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
        """The row that a step looks at."""
        return int(self._order.rows_from(step - 1)[0]) if self._order else self.learner.rows[step - 1]

    def margin_signs(self, updates: int) -> Ints:
        """The sign of y·s for every point, after that many updates."""
        return self.learner.margin_signs(self.first_lap(updates))

    def needs_update(self, updates: int) -> Mask:
        """Which points the rule would update on, after that many updates."""
        return self.learner.needs_update(self.first_lap(updates))

    def right_counts(self, updates: Sequence[int] | Ints) -> Ints:
        """How many points are right after each count of updates."""
        counts, back = np.unique(
            [self.first_lap(int(u)) for u in updates] if self.cycle else updates, False, True
        )
        return self.learner.right_counts(counts.tolist())[back]

    @functools.cached_property
    def outcome(self) -> str:
        """How it ended: converged, diverged, stuck, cycling or limit."""
        if self.learner.diverged:
            return "diverged"
        if self.settled and self.learner.corrects_every_mistake:
            return "converged"
        updates = self.updates_by(self.reached)
        if is_right(self.margin_signs(updates), self.data.y, self.tie).all():
            return "converged"
        if self.can_settle and not self.needs_update(updates).any():
            return "stuck"
        return "cycling" if self.cycle else "limit"
