"""Looking ahead, in floats, for the next point that may be a mistake."""

from collections.abc import Iterator

import numpy as np

from perceptron_gui.core.arrays import Floats, Ints
from perceptron_gui.core.ledger import Ledger

_WALK, _LONGEST_LEAP = 64, 16384  # points


class Scanner:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.rates: Floats = np.array(ledger.rates, dtype=np.float64)
        self._eta = None if all(rate == 1 for rate in ledger.rates) else self.rates
        self._ahead = 128  # how far the next leap goes; 0 while suspects are common
        self.reached = 0
        """How many points the last scan got through."""
        self._refresh()

    def _refresh(self) -> None:
        """Round the floats afresh from the exact weights, before they drift too far."""
        self._w: Floats = np.array(self._ledger.checkpoint(), dtype=np.float64)
        self._room = self._ledger.interval + _WALK - 1
        self.doubt = self.doubt_from(self._w)
        """A float score nearer to 0 than this has an unknown sign."""

    def doubt_from(self, w: Floats) -> float:
        """The error bound on a score until one interval of updates after `w`."""
        points, interval = self._ledger.points, self._ledger.interval + _WALK
        return points.doubt(np.abs(w) + interval * self.rates * points.reach, interval)

    def begin(self, rows: range | Ints) -> tuple[Floats, Floats, Floats | None]:
        """The z of these rows; the weights, for the rule to update in place; and η, or None for 1."""
        if self._room < _WALK:
            self._refresh()
        floats = self._ledger.points.floats
        z = floats[rows.start : rows.stop] if isinstance(rows, range) else floats.take(rows, axis=0)
        return z, self._w, self._eta

    def suspects(self, z: Floats) -> Iterator[tuple[int, bool]]:
        """Each point that the weights of the moment do not get plainly right; is it plainly wrong?"""
        w, doubt, above, below = self._w, self.doubt, np.array(self.doubt), -self.doubt
        at, end, ahead = 0, len(z), self._ahead
        while at < end and self._room >= _WALK:
            if ahead:  # suspects have been rare, so let numpy leap to the next one
                passed = (z[at : at + ahead].dot(w) <= above).tobytes().find(1)
                if passed < 0:
                    at, ahead = at + ahead, min(4 * ahead, _LONGEST_LEAP)
                    continue
                at += passed
            block = z[at : at + (_WALK // 8 if ahead else _WALK)]
            margins, found, rescore = block.dot(w), 0, block.dot
            for i, margin in enumerate(margins.data, at):  # y·s, read live from the array
                if margin <= doubt:
                    yield i, margin < below
                    rescore(w, margins)
                    found += 1
            at, ahead = at + len(block), 0 if found > 1 else max(256, ahead // 2)
            self._room -= found
        self.reached, self._ahead = min(at, end), ahead
