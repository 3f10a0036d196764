"""Marking a whole table: its first wrong step, the cause, and what follows correctly from there."""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.exact import Vector
from perceptron_gui.core.numbers.formatting import counted, listed
from perceptron_gui.core.teaching.causes import Diagnosis, Fault
from perceptron_gui.core.teaching.following import Follower, JudgedStep, Verdict
from perceptron_gui.core.teaching.working import FIELDS, Turn, Working, check_by_hand
from perceptron_gui.core.text.linear_text import LinearText
from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.core.text.step_table import LAST_HEADING
from perceptron_gui.core.training.run import Run

MOST_STEPS, MOST_POINTS = 10_000, 1_000
_MOST_LISTED = 8


@dataclass(frozen=True)
class Answer:
    """One row of a student's table, with its number if it has one."""

    working: Working
    step: int | None = None


@dataclass(frozen=True)
class MarkedRow:
    """One step of a marked table. Its cells hold the student's own numbers."""

    step: int
    cells: tuple[str, ...]
    verdict: Verdict
    weights: tuple[float, ...]
    """The student's weights after the step, bias first."""
    diagnosis: Diagnosis | None = None
    wrong_column: int | None = None


def grown_for_marking(run: Run) -> Job[None]:
    """Train a run to its end, or refuse one that nobody works by hand."""
    check_by_hand(run.experiment.settings)
    if (count := max(len(stage.data) for stage in run.experiment.stages)) > MOST_POINTS:
        raise InputError(f"A problem to mark has at most {MOST_POINTS:,} points, not {count:,}.")
    yield from run.grow(MOST_STEPS)
    if not run.ended or run.last_new_step > MOST_STEPS:
        raise InputError(
            f"A problem to mark has at most {MOST_STEPS:,} steps, and this run has more. "
            "Lower the epoch limit."
        )
    if not run.last_new_step:
        raise InputError("This run takes no step, so there is nothing to mark.")


class Marked:
    """A table that has been marked. Steps past the end of the run can be wrong, but earn nothing."""

    def __init__(self, follower: Follower, by_updates: bool) -> None:
        self._run, self._judged, self._by_updates = follower.run, follower.steps, by_updates
        self._wrong = [step for step in self._judged if step.faults]
        self.steps = follower.key_steps
        """How many steps the run has. One that cycles counts as far as its first repeat."""
        verdicts = [step.verdict for step in self._judged[: self.steps]]
        self.right = verdicts.count(Verdict.RIGHT)
        ended_by_itself = bool(self._wrong) and (follower.settled or follower.rested)
        self._spared = spared = (self.steps - len(verdicts)) * (ended_by_itself and follower.settled)
        self.right_following_through = self.right + verdicts.count(Verdict.FOLLOWS) + spared
        """It includes the steps that an error has spared the student, by ending their run sooner."""
        self.errors = len(self._wrong)
        self.overruns = len(self._judged) > self.steps
        self.stopped_early = len(verdicts) < self.steps and not ended_by_itself

    @property
    def first_wrong_step(self) -> int | None:
        """Counted from 1. For a table that is right as far as it goes, the first step that is missing."""
        if self._wrong:
            return self._wrong[0].judge.turn.number
        return len(self._judged) + 1 if self.stopped_early else None

    @property
    def cause(self) -> str | None:
        """The likely cause of the first wrong step."""
        if self._wrong:
            return self._fault(self._wrong[0]).cause
        return Fault.STOPPED.cause if self.stopped_early else None

    @functools.cached_property
    def _habits(self) -> set[str]:
        """The causes that would each explain every wrong step."""
        return set.intersection(*({fault.cause for fault in step.faults} for step in self._wrong))

    @property
    def only_ties(self) -> bool:
        """Whether there are errors, and another tie rule would explain them all."""
        return bool(self._wrong) and Fault.TIE.cause in self._habits

    def _fault(self, step: JudgedStep) -> Fault:
        return next((fault for fault in step.faults if fault.cause in self._habits), step.faults[0])

    @property
    def misfit(self) -> int:
        """How badly this reading of the table fits it: errors count once, and unexplained ones twice."""
        slips = sum(step.faults[0].cause == Fault.WEIGHTS.cause for step in self._wrong)
        return self.errors + slips + self.stopped_early

    @functools.cached_property
    def summary(self) -> tuple[str, ...]:
        """The result in sentences."""
        by_updates = self._by_updates and not all(step.written for step in self._judged)
        return (*self._sentences(), *["The table was read as one row for each update."] * by_updates)

    def _sentences(self) -> Iterator[str]:
        if self.first_wrong_step is None:
            yield f"The table is right: {self.steps:,} of {counted(self.steps, 'step')}."
            return
        if self._wrong:
            first, *others = self._wrong
            yield f"The first wrong step is step {self.first_wrong_step:,}."
            yield str(first.judge.diagnose(self._fault(first)))
            if following := [
                step.judge.turn.number for step in self._judged if step.verdict is Verdict.FOLLOWS
            ]:
                said = "Step {} follows" if len(following) == 1 else "Steps {} follow"
                yield f"{said.format(_ranges(following))} correctly from the table's own numbers."
            if others:
                named = [f"step {step.judge.turn.number:,} ({self._fault(step).cause})" for step in others]
                yield f"Also wrong: {_some(named)}."
        if self.stopped_early:
            stop = self._judged[-1].judge.diagnose(Fault.STOPPED)
            yield f"{stop.headline} Step {len(self._judged) + 1:,} is missing. {stop.sentence}"
        if self._spared > 0:
            yield f"The table's own weights end the run {counted(self._spared, 'step')} sooner, at no cost."
        credit = f", or {self.right_following_through:,} with follow-through credit"
        yield f"Right: {self.right:,} of {counted(self.steps, 'step')}{credit * bool(self._wrong)}."

    @functools.cached_property
    def _fields(self) -> list[str]:
        given = {name for step in self._judged if step.written for name in step.judge.answer.given}
        return [name for name in FIELDS if name in given or name == "row"]

    @property
    def headings(self) -> tuple[str, ...]:
        """The heading of each column of `rows`."""
        titles = field_headings(self._run)
        return ("Step", *(titles[name] for name in self._fields))

    @functools.cached_property
    def rows(self) -> tuple[MarkedRow, ...]:
        """The table's rows, and any step that it wrongly leaves out."""
        return tuple(self._row(step) for step in self._judged if step.written or step.faults)

    def _row(self, step: JudgedStep) -> MarkedRow:
        judge, notation = step.judge, notation_of(self._run.experiment.settings)
        writers: dict[str, Callable[..., object]] = {
            "row": judge.turn.segment.split.data.name,
            "output": notation.label,
            "updates": lambda updates: "yes" if updates else "no",
            **dict.fromkeys(("score", "gain"), notation.precision.number),
        }
        values = {name: getattr(judge.answer, name) for name in judge.answer.given}
        values.setdefault("row", judge.visit.row)
        cells = [
            str(writers.get(name, notation.weights)(values[name])) if name in values else ""
            for name in self._fields
        ]
        wrong = judge.wrong_field
        if not step.written:
            cells[1:], wrong = [*[""] * (len(cells) - 2), "left out"], "after"
        return MarkedRow(
            judge.turn.number,
            (str(judge.turn.number), *cells),
            step.verdict,
            tuple(map(float, judge.answer.after)),
            judge.diagnose(self._fault(step)) if step.faults else None,
            1 + self._fields.index(wrong) if wrong else None,
        )


def field_headings(run: Run) -> dict[str, str]:
    """The heading of each field of a `Working`, as a worksheet has it."""
    notation = notation_of(run.experiment.settings)
    gain = LinearText(run.frame(0), notation).gain_formula
    titles = "Point", "Weights before", "Score", notation.book.output, "Update?", gain, "Change", LAST_HEADING
    return dict(zip(FIELDS, titles, strict=True))


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_LISTED
    return listed([*names[:_MOST_LISTED], *[f"{more:,} more"] * (more > 0)])


def _ranges(numbers: Sequence[int]) -> str:
    """Rising numbers, such as "2, 4 to 7 and 9"."""
    runs = [[n for _, n in run] for _, run in itertools.groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    return _some([f"{run[0]:,}" + f" to {run[-1]:,}" * (len(run) > 1) for run in runs])


def _follow(run: Run, answers: Sequence[Answer], by_updates: bool) -> Job[Marked]:
    """Mark the table as one row for each step, or for each update. Its own step numbers come first."""
    follower, numbers = Follower(run), [answer.step or 0 for answer in answers]
    rising = all(a < b <= 2 * MOST_STEPS for a, b in itertools.pairwise([0, *numbers]))
    numbered = rising and numbers[-1] > len(numbers)  # 1, 2, 3… may only count the updates
    for done, answer in enumerate(answers, 1):
        if numbered:
            left_out = numbers[done - 1] - 1 - len(follower.steps)
        else:
            left_out = follower.steps_before(answer.working) if by_updates else 0
        for _ in range(left_out):
            follower.take(None)
            yield None
        follower.take(answer.working)
        yield done / len(answers)
    while by_updates and follower.take_quiet_step():
        yield None
    return Marked(follower, by_updates)


def _readings(answers: Sequence[Answer], first: Turn) -> Iterator[tuple[Sequence[Answer], bool]]:
    """The ways to read a table: by steps or by updates, with or without a first row that holds the start."""
    start, opening = first.before, answers[0].working
    opens_with_start = len(answers) > 1 and opening.given == ["after"] and _alike(opening.after, start)
    # An update can leave the weights as they were: in a batch, or at the origin with the bias held.
    may_repeat = first.batch or not (first.method.rates[0] or all(any(v.inputs[1:]) for v in first.visits))
    for rows in (answers, answers[1:]) if opens_with_start else (answers,):
        yield rows, False
        weights = [start, *(row.working.after for row in rows)]
        if may_repeat or (all(weights) and all(a != b for a, b in itertools.pairwise(weights))):
            yield rows, True


def _shifted(answers: Sequence[Answer], start: Vector) -> list[Answer]:
    """The rows, if each could hold the weights that its step begins with, made to hold those after it."""
    opening = answers[0].working
    if len(answers) < 2 or opening.before or not (opening.after and _alike(opening.after, start)):
        return []
    following = [*(row.working.after for row in answers[1:]), ()]
    pairs = zip(answers, following, strict=True)
    return [replace(row, working=replace(row.working, after=after)) for row, after in pairs]


def _alike(one: Vector, other: Vector) -> bool:
    return all(abs(a - b) <= Decimal("0.005") for a, b in zip(one, other, strict=True))


def _are_epochs(run: Run, answers: Sequence[Answer]) -> bool:
    """Whether a table has just the run's final weights, or those at the end of each epoch."""
    count, last = Turn(run, 1).count, run.last_new_step
    ends = [Turn(run, step + 1).before for step in (*range(count, last, count), last)]
    given = [answer.working.after for answer in answers]
    return given in (ends, ends[:-1], ends[-1:])


def mark_answers(run: Run, answers: Sequence[Answer]) -> Job[Marked]:
    """Mark the rows of a table, in whichever reading fits them best."""
    yield from grown_for_marking(run)
    if not (answers := [answer for answer in answers if answer.step != 0]):
        raise InputError("No row of the table is filled in.")
    if len(answers) > MOST_STEPS + 1:
        raise InputError(f"A table to mark has at most {MOST_STEPS:,} rows, not {len(answers):,}.")
    tried: list[Marked] = []
    for rows, by_updates in _readings(answers, Turn(run, 1)):
        marked = yield from _follow(run, rows, by_updates)
        if tried and len(answers) == marked.steps and (marked.errors or marked.overruns):
            continue  # as many rows as steps are likelier to be those steps
        tried.append(marked)
        if not marked.misfit:
            break
    if marked.misfit and not tried[0].only_ties and (shifted := _shifted(answers, Turn(run, 1).before)):
        marked = yield from _follow(run, shifted, False)
        scored = answers[0].working.score is not None  # the scores show which weights a row was worked with
        tried += [marked] * (scored or not marked.misfit)
    best = min(tried, key=lambda marked: (marked.misfit, -marked.right))
    if best.cause in ("arithmetic", "decision") and _are_epochs(run, answers):
        raise InputError("These weights are right, but marking needs a row for each step or for each update.")
    return best
