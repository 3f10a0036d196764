"""The pocket: the best weights that a run has had so far."""

import bisect
from collections import Counter

from perceptron_gui.core.jobs import Job
from perceptron_gui.core.training.run import Run
from perceptron_gui.core.training.segment import Segment


class Pocket:
    """The first best step so far. An edit changes what "best" means, so each stage has its own."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._records: dict[Segment, list[tuple[int, int]]] = {}  # (updates, points right), ever better
        self._judged: Counter[Segment] = Counter()

    def records(self, segment: Segment) -> list[tuple[int, int]]:
        """Each improvement found so far in a segment, as (its count of updates, points right)."""
        return self._records.setdefault(segment, [])

    def best_step(self, step: int, sliced: bool = True) -> Job[int]:
        """The first step with the best accuracy, from the start of this step's stage up to this step.

        Unless it is `sliced`, it works in long pieces, which is much quicker on many points.
        """
        segment = self._run.segment_at(step)
        trainer, records = segment.trainer, self.records(segment)
        updates = trainer.updates_by(
            min(step - segment.step, trainer.cycle.repeat if trainer.cycle else step)
        )
        size = trainer.learner.sets_per_slice if sliced else trainer.learner.sets_at_once
        while (first := self._judged[segment]) <= updates:
            counts = range(first, min(updates + 1, first + size))
            for count, right in zip(counts, trainer.right_counts(counts).tolist(), strict=True):
                if not records or right > records[-1][1]:
                    records.append((count, right))
            self._judged[segment] = counts.stop
            if counts.stop <= updates:
                yield counts.stop / updates
        best = records[bisect.bisect(records, updates, key=lambda record: record[0]) - 1][0]
        return self._run.step_of(segment.updates + best) if best else segment.step
