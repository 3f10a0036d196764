"""States kept along a run, from which any other is worked out."""

import bisect

DECIMAL_BYTES = 112
_MOST_BYTES = 64_000_000


class Checkpoints[T]:
    """Some of a run's states, each under its count of updates or steps.

    When they outgrow their memory, every second one is dropped and they are kept half as often.
    """

    def __init__(self, start: T, bytes_each: int) -> None:
        self._counts, self._states = [0], [start]
        self._most, self._spacing = max(4, _MOST_BYTES // (bytes_each + 200)), 1
        self.latest = 0, start
        """The state last worked out, which is often just before the next one wanted."""

    @property
    def last(self) -> int:
        """The count of the latest state that is kept."""
        return self._counts[-1]

    def add(self, count: int, state: T) -> None:
        """Keep the state at this count, unless it is too soon after the last one kept."""
        if count >= self._counts[-1] + self._spacing:
            self._counts.append(count)
            self._states.append(state)
        if len(self._counts) > self._most:
            del self._counts[1::2], self._states[1::2]
            self._spacing = self._counts[-1] // len(self._counts)

    def nearest(self, count: int) -> tuple[int, T]:
        """The last known state at or before that count."""
        index = bisect.bisect(self._counts, count) - 1
        if self._counts[index] <= self.latest[0] <= count:
            return self.latest
        return self._counts[index], self._states[index]
