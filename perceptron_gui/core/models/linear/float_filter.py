"""Looking ahead, in floats, for the next point that the rule may want to update on."""

import math
from collections.abc import Iterator

import numpy as np

from perceptron_gui.core.models.linear.exact_weights import ExactWeights
from perceptron_gui.core.numbers.arrays import Floats, Ints

_WALK, _LONGEST_LEAP = 64, 16384  # points


class FloatFilter:
    """Keeps a rounded copy of the exact weights, and a bound on how far its scores can be out."""

    def __init__(self, weights: ExactWeights, cutoff: float) -> None:
        """Points with y·s above the `cutoff` are skipped. If that is infinite, none are."""
        self._weights, self._cutoff = weights, cutoff
        self.rates: Floats = np.array(weights.rates, dtype=np.float64)
        self._unit_rates = all(rate == 1 for rate in weights.rates)
        self._ahead = 128  # how far the next leap goes; 0 while candidates are common
        self.reached = 0
        """How many points the last scan got through."""
        self._refresh()

    def _refresh(self) -> None:
        """Round the floats afresh from the exact weights, before they drift too far."""
        self._w: Floats = np.array(self._weights.checkpoint(), dtype=np.float64)
        self._room = self._weights.interval + _WALK - 1
        self.error = self.error_from(self._w) + 2 * math.ulp(self._cutoff)
        """A float y·s nearer to the cutoff than this may be on either side of it."""

    def error_from(self, w: Floats) -> float:
        """The error bound on a score until one interval of updates after `w`."""
        points, interval = self._weights.points, self._weights.interval + _WALK
        return points.error_bound(np.abs(w) + interval * self.rates * points.reach, interval)

    def candidates(self, rows: range | Ints) -> Iterator[tuple[int, float | None]]:
        """The place in `rows` of each point that cannot be skipped, and its y·s if floats can vouch for it.

        It follows the updates that are logged meanwhile, and may stop early: see `reached`.
        """
        if self._room < _WALK:
            self._refresh()
        log, multiples, floats = self._weights.rows, self._weights.multiples, self._weights.points.floats
        z = floats[rows.start : rows.stop] if isinstance(rows, range) else floats.take(rows, axis=0)
        w, rates, logged = self._w, None if self._unit_rates else self.rates, len(log)
        above, below = self._cutoff + self.error, self._cutoff - self.error  # below is NaN with no cutoff
        at, end, ahead, above_all = 0, len(z), self._ahead, np.array(above)
        while at < end and self._room >= _WALK:
            if ahead:  # candidates have been rare, so let numpy leap to the next one
                passed = (z[at : at + ahead].dot(w) <= above_all).tobytes().find(1)
                if passed < 0:
                    at, ahead = at + ahead, min(4 * ahead, _LONGEST_LEAP)
                    continue
                at += passed
            block = z[at : at + (_WALK // 8 if ahead else _WALK)]
            margins, found, rescore = block.dot(w), 0, block.dot
            for place, margin in enumerate(margins.data, at):  # read live from the array
                if margin <= above:
                    yield place, margin if margin < below else None
                    found += 1
                    if len(log) > logged:
                        if multiples and logged in multiples:  # the error bound allows only for gains of ±1
                            self.reached, self._room = place + 1, 0
                            return
                        logged += 1
                        w += z[place] if rates is None else rates * z[place]
                        rescore(w, margins)
            at, ahead = at + len(block), 0 if found > 1 else max(256, ahead // 2)
            self._room -= found
        self.reached, self._ahead = min(at, end), ahead
