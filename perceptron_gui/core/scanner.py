"""Looking ahead, in floats, for the next point that may be a mistake."""

from collections.abc import Iterator

import numpy as np

from perceptron_gui.core.arrays import Floats, Ints
from perceptron_gui.core.ledger import Ledger


class Scanner:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.rates: Floats = np.array(ledger.rates, dtype=np.float64)
        self._eta = None if all(rate == 1 for rate in ledger.rates) else self.rates
        self._ahead = 128  # how many points to score at once
        self.reached = 0
        """How many points the last scan got through."""
        self._refresh()

    def _refresh(self) -> None:
        """Round the floats afresh from the exact weights, before they drift too far."""
        self._w: Floats = np.array(self._ledger.checkpoint(), dtype=np.float64)
        self._room = self._ledger.interval
        self.doubt = self.doubt_from(self._w)
        """A float score nearer to 0 than this has an unknown sign."""

    def doubt_from(self, w: Floats) -> float:
        """The error bound on a score until one interval of updates after `w`."""
        points, interval = self._ledger.points, self._ledger.interval
        return points.doubt(np.abs(w) + interval * self.rates * points.reach, interval)

    def begin(self, rows: range | Ints) -> tuple[Floats, Floats, Floats | None]:
        """The z of these rows; the weights, for the rule to update in place; and η, or None for 1."""
        if not self._room:
            self._refresh()
        floats = self._ledger.points.floats
        z = floats[rows.start : rows.stop] if isinstance(rows, range) else floats.take(rows, axis=0)
        return z, self._w, self._eta

    def suspects(self, z: Floats) -> Iterator[tuple[int, bool]]:
        """Each point that the weights of the moment do not get plainly right; is it plainly wrong?"""
        w, above, below = self._w, np.array(self.doubt), -self.doubt
        at, end, ahead, room = 0, len(z), self._ahead, self._room
        while at < end and room:
            margins = z[at : at + ahead].dot(w)  # y·s of the next few points
            passed = (margins <= above).tobytes().find(1)  # the quickest way to the first True
            if passed < 0:
                at, ahead = at + ahead, min(4 * ahead, 16384)
            else:
                yield at + passed, margins.item(passed) < below
                at, ahead, room = at + passed + 1, 48 + 2 * passed, room - 1
        self.reached, self._ahead, self._room = min(at, end), ahead, room
