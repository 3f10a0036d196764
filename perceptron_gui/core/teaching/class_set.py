"""A different problem for each student, all of equal work: the same numbers of steps and updates.

Floats propose points, a thousand sets at a time, and the trainer decides.
"""

from collections import Counter
from collections.abc import Generator, Iterator

import numpy as np

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.data.lifts import lifted
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.arrays import Floats, Ints
from perceptron_gui.core.rules.rule import Rule
from perceptron_gui.core.teaching.exercise import GRID, Brief
from perceptron_gui.core.teaching.working import Turn
from perceptron_gui.core.training.run import Run

MOST_STUDENTS = 5_000
_SETS_A_BLOCK = 1_000
_BLOCKS_TOGETHER = 12  # where problems are rare, so many are tried at once
_SETS_IN_VAIN = 160_000
_SETS_A_RUN = 10  # what a run of the trainer counts for among those
_SAMPLE = 15  # the commonest length among this many problems becomes that of all


def class_problems(brief: Brief, students: int, seed: int) -> Job[list[Run]]:
    """The runs, each grown to its end. A larger class begins with the problems of a smaller one."""
    by_length: dict[int, list[Run]] = {}
    lengths: list[int] = []
    chosen: list[Run] = []
    for run in _problems(brief, seed):
        if run:
            by_length.setdefault(run.reached, []).append(run)
            if len(lengths) < _SAMPLE:
                lengths.append(run.reached)
                chosen = by_length[Counter(lengths).most_common(1)[0][0]]
        if len(lengths) == _SAMPLE and len(chosen) >= students:
            break
        yield min(1, len(chosen) / students)
    if len(chosen) < students:
        raise InputError(
            f"Too few sets of {brief.wanted} in the same number of steps were found: {len(chosen):,} of "
            f"{students:,}. Try other numbers of updates or points."
        )
    return chosen[:students]


def _problems(brief: Brief, seed: int) -> Iterator[Run | None]:
    """Different problems that meet the brief, with None for a pause, until they have become too rare."""
    random, sample = np.random.RandomState(seed), brief.sample()
    seen: set[frozenset[tuple[float, ...]]] = set()
    blocks = in_vain = 0
    while in_vain < _SETS_IN_VAIN:
        blocks, drawn = min(blocks + 1, _BLOCKS_TOGETHER), []
        for _ in range(blocks):
            drawn.append(_drawn_sets(random, brief.points))
            in_vain += _SETS_A_BLOCK
            yield None
        X, y = map(np.concatenate, zip(*drawn, strict=True))
        for index in (yield from _promising(sample, X, y, brief.updates)).tolist():
            points = frozenset(map(tuple, np.column_stack([X[index], y[index]]).tolist()))
            run = None if points in seen else brief.run_if_met(Dataset(X[index], y[index]))
            in_vain = 0 if run else in_vain + _SETS_A_RUN
            if run:
                seen.add(points)
            yield run


def _drawn_sets(random: np.random.RandomState, points: int) -> tuple[Floats, Ints]:
    """Many sets of grid points, each labelled by a line of its own and with both classes."""
    X = GRID[random.random_sample((_SETS_A_BLOCK, len(GRID))).argsort(axis=1)[:, :points]]
    normals, biases = random.randint(-4, 5, (_SETS_A_BLOCK, 1, 2)), random.randint(-6, 6, (_SETS_A_BLOCK, 1))
    y = np.where((X * normals).sum(axis=2) + biases >= 0, 1, -1)
    mixed = np.abs(y.sum(axis=1)) < points
    return X[mixed].astype(np.float64), y[mixed]


def _gains(rule: Rule, y: Ints, scores: Floats, x: Floats) -> Floats:
    """The rule is asked once for each pair of a label and a score, and there are few."""
    scores = scores.round(9)
    distinct = np.unique(scores)
    gains = np.array([[float(rule.gain(label, s, x)) for label in (-1, 1)] for s in distinct.tolist()])
    return np.asarray(gains.take(2 * distinct.searchsorted(scores) + (y > 0)))


def _promising(sample: Run, X: Floats, y: Ints, updates: int) -> Generator[None, None, Ints]:
    """The sets that seem to make that many updates, when all are trained side by side in floats."""
    turn, live = Turn(sample, 1), np.arange(len(X))
    if not turn.method.rule.mistake_driven or turn.settings.order == "random-mistake":
        return live
    features = lifted(list(X.T), turn.settings.lift)  # each by row, and then by set
    inputs = np.stack([np.ones(y.T.shape), *features], axis=2)
    rule, rates = turn.method.rule.in_floats(), np.array(turn.method.rates, dtype=np.float64)
    weights = np.tile(np.array(turn.before, dtype=np.float64), (len(X), 1))
    saved, asked = np.zeros_like(weights), np.zeros(len(X), dtype=bool)
    counts, latest = np.zeros(len(X), dtype=np.int64), np.zeros(len(X), dtype=np.int64)
    patience, met = 2 * (sample.period or 2 * turn.count), np.zeros(len(X), dtype=bool)
    while len(live):
        x = inputs[turn.visit.row].take(live, axis=0)
        scores = np.einsum("ij,ij->i", weights, x)
        gains = _gains(rule, y[:, turn.visit.row].take(live), scores, turn.visit.features)
        saved += gains[:, None] * rates * x
        asked |= gains != 0
        if turn.applies:
            weights += saved
            counts += asked
            latest[asked], saved[:], asked[:] = turn.number, 0, False
        if turn.number % turn.count == 0:  # those that have ended, or made too many updates, drop out
            met[live] = counts == updates
            going = np.flatnonzero((counts <= updates) & (turn.number - latest < patience))
            live, asked, counts, latest = live[going], asked[going], counts[going], latest[going]
            weights, saved = weights.take(going, axis=0), saved.take(going, axis=0)
        turn = Turn(sample, turn.number + 1)
        yield None
    return np.flatnonzero(met)
