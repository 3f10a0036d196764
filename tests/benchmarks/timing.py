"""What every benchmark shares: a stopwatch, and a row of the printed table."""

import time
from dataclasses import dataclass

FRAME = 1 / 60


@dataclass
class Row:
    """Our figure beside a peer's. `target` is the least peer/ours that meets the goal."""

    what: str
    ours: float
    peer: str
    theirs: float
    target: float | None = None
    unit: str = "s"


def seconds(action, repeats=5, warm=True):
    """The median time of an action, after one call to warm up."""
    if warm:
        action()
    times = []
    for _ in range(repeats):
        begin = time.perf_counter()
        action()
        times.append(time.perf_counter() - begin)
    return sorted(times)[len(times) // 2]
