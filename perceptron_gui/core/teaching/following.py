"""Following a student's table down its rows, each step from the weights that they had reached."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

from perceptron_gui.core.numbers.exact import ZERO, Vector, exactly
from perceptron_gui.core.teaching.causes import Fault
from perceptron_gui.core.teaching.judge import Judge
from perceptron_gui.core.teaching.rounding import half_unit
from perceptron_gui.core.teaching.working import Turn, Visit, Working
from perceptron_gui.core.training.run import Run

_UPDATE_CAUSES = ("bias", "sign", "rate")


class Verdict(Enum):
    """What a step of a table is worth. The value is fit to show."""

    RIGHT = "right"
    FOLLOWS = "follows from an earlier error"
    WRONG = "wrong"


@dataclass(frozen=True)
class JudgedStep:
    """One step of a table. One that is not `written` is implied by a table of the updates only."""

    judge: Judge
    verdict: Verdict
    faults: Sequence[Fault]
    written: bool


class Follower:
    """Judges answers one step after another, and keeps the student's own weights."""

    def __init__(self, run: Run) -> None:
        """The run must have been grown to its end."""
        self.run, self.key_steps = run, run.last_new_step
        self.steps: list[JudgedStep] = []
        self._turns: dict[int, Turn] = {}
        self.weights = self._turn().before
        self._slack: Sequence[float] = ()
        self._offset: Vector = ()
        self._erred = False
        self._strayed_to: int | None = None  # the row last looked at, if it was not the order's

    def _turn(self, ahead: int = 0) -> Turn:
        if (number := len(self.steps) + 1 + ahead) not in self._turns:
            self._turns[number] = Turn(self.run, number)
        return self._turns[number]

    def _own_visit(self, turn: Turn, answer: Working) -> Visit:
        """The point that the student says they looked at; or, if they were free to choose, one that fits."""
        if answer.row is None and self._may_choose(turn):
            for visit in turn.visits:
                named = replace(answer, row=visit.row)
                if not Judge(turn, named, self.weights, self._slack, visit).wrong_field:
                    return visit
        if answer.row in (None, turn.visit.row):
            return turn.visit
        return next((visit for visit in turn.visits if visit.row == answer.row), turn.visit)

    def _may_choose(self, turn: Turn) -> bool:
        """Where any mistake may be taken, a student's own error has given them other mistakes."""
        return self._erred and turn.settings.order == "random-mistake"

    def _may_take(self, turn: Turn, visit: Visit) -> bool:
        """Whether an earlier error leads here: to one of their own mistakes, or on from a lost place."""
        if self._may_choose(turn):
            return bool(turn.method.work(self.weights, visit, ()).updates)
        if self._strayed_to is None or turn.settings.order != "cyclic":
            return False
        rows = [each.row for each in turn.visits]
        return rows[rows.index(visit.row) - 1] == self._strayed_to

    def take(self, answer: Working | None) -> None:
        """Judge the next step. With no answer, or none for the weights, they are taken to stay."""
        turn, written = self._turn(), answer is not None
        answer = answer or Working(updates=False if self._moves_at(turn) and not turn.batch else None)
        answer = replace(answer, after=answer.after or self.weights)
        visit = self._own_visit(turn, answer)
        allowed = visit if self._may_take(turn, visit) else None
        judge = Judge(turn, answer, self.weights, self._slack, allowed, self._offset)
        verdict = Verdict.WRONG if judge.wrong_field else Verdict.FOLLOWS if self._erred else Verdict.RIGHT
        if verdict is not Verdict.RIGHT and turn.number <= self.run.reached:
            by_key = Judge(turn, answer, turn.before)
            if not by_key.wrong_field:
                judge, verdict = by_key, Verdict.RIGHT
        faults = judge.faults()
        self.steps.append(JudgedStep(judge, verdict, faults, written))
        self._erred |= bool(faults)
        self._strayed_to = None if visit is turn.visit else visit.row
        self._carry(judge)

    @exactly
    def _carry(self, judge: Judge) -> None:
        """Go on from the student's weights. Those of an exact rule shed a spreadsheet's noise."""
        turn, answer, expected = judge.turn, judge.answer, judge.expected
        if turn.method.rule.exact:
            pairs = zip(judge.matches("after"), expected.after, answer.after, strict=True)
            self.weights = tuple(right if same else own for same, right, own in pairs)
        else:
            key = turn.method.work(turn.before, turn.visit, turn.applied(turn.visit)).after
            self.weights = answer.after
            self._slack = [
                min(half_unit(own, turn.eta), abs(float(own - right)))
                for own, right in zip(answer.after, key, strict=True)
            ]
        if turn.applies:
            self._offset = ()
        if turn.batch and not turn.applies and answer.change and expected.change and judge.wrong_field:
            columns = zip(
                self._offset or [ZERO] * len(self.weights), answer.change, expected.change, strict=True
            )
            self._offset = tuple(so_far + own - right for so_far, own, right in columns)

    def _moves_at(self, turn: Turn) -> bool:
        return turn.method.work(self.weights, turn.visit, turn.applied(turn.visit)).after != self.weights

    @property
    def settled(self) -> bool:
        """Whether the student's weights leave the rule nothing to do."""
        turn = self._turn()
        return not any(turn.method.work(self.weights, visit, ()).updates for visit in turn.visits)

    @property
    def rested(self) -> bool:
        """Whether the table ends with a whole epoch in which the student's weights did not change."""
        count = self._turn().count
        last = self.steps[-count:]
        whole = len(last) == count and not len(self.steps) % count
        return whole and all(step.judge.answer.after == step.judge.before for step in last)

    def take_quiet_step(self) -> bool:
        """Pass a step that a table of updates leaves out, unless the run ends or an update is due."""
        if quiet := len(self.steps) < self.key_steps and not self._moves_at(self._turn()):
            self.take(None)
        return quiet

    def steps_before(self, answer: Working) -> int:
        """How many steps a table of updates has left out before this row, at the best guess."""
        if not answer.after or answer.after == self.weights:
            return self._turn().count - 1 if self._turn().batch else 0
        count = self._turn().count
        reach = 0 if self.settled else max(0, self.key_steps - len(self.steps)) + 2 * count
        due = next((ahead for ahead in range(reach) if self._moves_at(self._turn(ahead))), None)
        if due is not None and answer.row in (None, self._turn(due).visit.row):
            judge = Judge(self._turn(due), answer, self.weights, self._slack)
            if not judge.wrong_field or answer.row is not None or judge.faults()[0].cause in _UPDATE_CAUSES:
                return due
        for ahead in range((due or 0) + count):
            if self._explains(self._turn(ahead), answer):
                return ahead
        return due or 0

    def _explains(self, turn: Turn, answer: Working) -> bool:
        """Whether a row is this step's, by the point that it names or else by the update that it makes."""
        if turn.batch or answer.row is not None:
            return not turn.batch and answer.row == turn.visit.row
        judge = Judge(turn, answer, self.weights, self._slack)
        forced = replace(turn.method, misjudged=None if judge.expected.updates else turn.visit.row)
        return all(judge.matches("after", forced.work(self.weights, turn.visit, [turn.visit])))
