"""Looking ahead, in floats, for the next point that the rule may want to update on."""

import math
from collections.abc import Iterator

import numpy as np

from perceptron_gui.core.models.linear.exact_weights import ExactWeights
from perceptron_gui.core.numbers.arrays import Floats, Ints

_WALK, _LONGEST_LEAP = 64, 16384  # points
_VALUES_A_WALK = 2400  # a walk is scored again after each update, so on many features it is shorter


class FloatFilter:
    """Keeps a rounded copy of the exact weights, and a bound on how far its scores can be out."""

    def __init__(self, weights: ExactWeights, cutoff: float) -> None:
        """Points with y·s above the `cutoff` are skipped. If that is infinite, none are."""
        self._weights, self._cutoff = weights, cutoff
        self.rates: Floats = np.array(weights.rates, dtype=np.float64)
        self.unit_rates = all(rate == 1 for rate in weights.rates)
        self._walk = min(_WALK, max(_WALK // 2, _VALUES_A_WALK // len(self.rates)))
        self._ahead = 128  # how far the next leap goes; 0 while candidates are common
        self.reached = 0
        """How many points the last scan got through."""
        self._refresh()

    def _refresh(self) -> None:
        """Round the floats afresh from the exact weights, before they drift too far."""
        self.w: Floats = np.array(self._weights.checkpoint(), dtype=np.float64)
        self._room = self._weights.interval + _WALK - 1
        self.error = self.error_from(self.w) + 2 * math.ulp(self._cutoff)
        """A float y·s nearer to the cutoff than this may be on either side of it."""

    def error_from(self, w: Floats) -> float:
        """The error bound on a score until one interval of updates after `w`."""
        points, interval = self._weights.points, self._weights.interval + _WALK
        return points.error_bound(np.abs(w) + interval * self.rates * points.reach, interval)

    def begin(self, rows: range | Ints) -> Floats:
        """The z of the rows that are about to be scanned. It may round `w` afresh."""
        if self._room < _WALK:
            self._refresh()
        floats = self._weights.points.floats
        return floats[rows.start : rows.stop] if isinstance(rows, range) else floats.take(rows, axis=0)

    def blocks(self, z: Floats) -> Iterator[tuple[int, Floats]]:
        """Short stretches of `z`, each with its place, that hold every point that cannot be skipped.

        The caller keeps `w` up to date meanwhile. The scan may stop early: see `reached`.
        """
        w, log, above = self.w, self._weights.rows, np.array(self._cutoff + self.error)
        at, end, ahead = 0, len(z), self._ahead
        while at < end and self._room >= _WALK:
            if ahead:  # candidates have been rare, so let numpy leap to the next one
                passed = (z[at : at + ahead].dot(w) <= above).tobytes().find(1)
                if passed < 0:
                    at, ahead = at + ahead, min(4 * ahead, _LONGEST_LEAP)
                    continue
                at += passed
            size, logged = _WALK // 8 if ahead else self._walk, len(log)
            yield at, z[at : at + size]
            found = len(log) - logged
            at, ahead = at + size, 0 if found > 1 else max(256, ahead // 2)
            self._room -= found
        self.reached, self._ahead = min(at, end), ahead

    def expire(self) -> None:
        """Round `w` afresh before the next scan. The error bound allows only for gains of ±1."""
        self._room = 0
