"""The marker of one step: which fields of an answer are right, and what would explain a wrong one.

It explains an answer by working the step again under other settings, until one gives that answer.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from perceptron_gui.core.numbers.exact import ZERO, Vector, as_decimal, exactly
from perceptron_gui.core.settings.settings import SPECS
from perceptron_gui.core.teaching.causes import Diagnosis, Fault, diagnosis
from perceptron_gui.core.teaching.rounding import entries, tolerances
from perceptron_gui.core.teaching.working import Method, Turn, Visit, Working
from perceptron_gui.core.training.frame import Frame

_MOST_POINTS_TRIED = 26  # among more, some point would explain almost any slip
_JUST_UNDER = 1 - Fraction(1, 10**30)
_UNEXPLAINED = {
    "row": Fault.POINT,
    "before": Fault.COPY,
    "score": Fault.SCORE,
    "output": Fault.OUTPUT,
    "gain": Fault.GAIN,
    "change": Fault.WEIGHTS,
    "after": Fault.WEIGHTS,
}


class Judge:
    """An answer to one step, beside what the rule does from the weights `before`."""

    def __init__(
        self,
        turn: Turn,
        answer: Working,
        before: Vector,
        slack: Sequence[float] = (),
        visit: Visit | None = None,
        offset: Vector = (),
    ) -> None:
        """`slack` is for weights that were rounded, and `visit` for a student who is at another point.

        In a batch, `offset` is what earlier wrong changes add to the epoch's sum.
        """
        self.turn, self.answer, self.before, self.visit = turn, answer, before, visit or turn.visit
        self._offset = offset if turn.applies else ()
        self._tolerances = tolerances(turn, self.visit, before, slack or [0.0] * len(before), answer)
        self.expected = self._worked(turn.method)
        self.wrong_field = next((name for name in answer.given if not self._fits(self.expected, name)), None)
        """The first field of the answer that is wrong."""

    @exactly
    def _worked(self, method: Method, visit: Visit | None = None) -> Working:
        visit = visit or self.visit
        working = method.work(self.before, visit, self.turn.applied(visit))
        if self._offset:
            return replace(
                working, after=tuple(a + b for a, b in zip(working.after, self._offset, strict=True))
            )
        return working

    def matches(self, name: str, working: Working | None = None) -> list[bool]:
        """Whether each number of a field of the answer is as in a working; by default, the right one."""
        given, wanted = getattr(self.answer, name), getattr(working or self.expected, name)
        if name not in self._tolerances:
            return [given == wanted]
        numbers = zip(entries(given), entries(wanted), self._tolerances[name], strict=True)
        return [a == b or abs(float(a - b)) <= allowed for a, b, allowed in numbers]

    def _fits(self, working: Working, *names: str) -> bool:
        return all(all(self.matches(name, working)) for name in names)

    def faults(self) -> list[Fault]:
        """All that would explain the first wrong field, the likeliest first. Empty for a right answer."""
        if (name := self.wrong_field) is None:
            return []
        given = self.answer.given
        so_far = given[: given.index(name) + 1]
        found = [Fault.TIE for working in self._other_ties() if self._fits(working, *so_far)][:1]
        found += [fault for fault, working in self._misworked(name) if self._fits(working, name)]
        found += [Fault.POINT for working in self._other_points() if self._fits(working, *given)][:1]
        if name in ("change", "after") and self.matches(name).count(False) > 1:
            found += [fault for fault, working in self._misshapen(name) if self._fits(working, name)]
        return found or [_UNEXPLAINED.get(name, self._misjudgement)]

    def diagnose(self, fault: Fault) -> Diagnosis:
        """A fault in words."""
        segment = self.turn.segment
        return diagnosis(fault, Frame.opening(segment), segment.split.data.name(self.turn.visit.row))

    @property
    def _misjudgement(self) -> Fault:
        return Fault.MISSED if self.expected.updates else Fault.NEEDLESS

    def _other_ties(self) -> Iterator[Working]:
        method = self.turn.method
        if method.rule.margin:
            yield self._worked(replace(method, rule=type(method.rule)(method.rule.margin * _JUST_UNDER)))
        elif method.rule.mistake_driven and (self.turn.batch or not self.expected.score):
            for tie in SPECS["tie"].choices:
                yield self._worked(
                    replace(method, rule=self.turn.settings.changed(tie=tie).make_rule(), tie=tie)
                )

    def _other_points(self) -> Iterator[Working]:
        if self.answer.row is None and self.turn.count <= _MOST_POINTS_TRIED:
            yield from (self._worked(self.turn.method, visit) for visit in self.turn.visits)

    def _misworked(self, name: str) -> Iterator[tuple[Fault, Working]]:
        """The step as each misunderstanding that bears on this field would work it."""
        turn, method, (bias, *others) = self.turn, self.turn.method, self.before
        if name == "score":
            for fault, weights in (
                (Fault.SCORE_SIGN, _times(self.before, -1)),
                (Fault.SCORE_SIGN, (bias.copy_negate(), *others)),
                (Fault.SCORE_BIAS, (ZERO, *others)),
            ):
                yield fault, method.work(weights, self.visit, ())
        elif name == "gain":
            yield Fault.GAIN_SIGN, Working(gain=(self.expected.gain or ZERO).copy_negate())
        elif name == "updates":
            yield self._misjudgement if method.rule.mistake_driven else Fault.SKIPPED, self.answer
        elif name in ("change", "after"):
            yield from ((fault, self._worked(replace(method, rates=rates))) for fault, rates in self._rates())
            misjudged = replace(method, misjudged=self.visit.row)
            if name == "change" or not turn.batch:
                yield self._misjudgement, self._worked(misjudged)
            elif not turn.applies:
                yield Fault.TOO_SOON, method.work(self.before, self.visit, [self.visit])
            elif turn.count <= _MOST_POINTS_TRIED:
                for visit in turn.visits:
                    yield Fault.BATCH_SUM, self._worked(replace(method, misjudged=visit.row))

    def _rates(self) -> Iterator[tuple[Fault, Vector]]:
        """The rate of each weight under each misunderstanding of the update."""
        rates, book = self.turn.method.rates, self.turn.settings.book
        bias, others = rates[:1], rates[1:]
        yield (Fault.BIAS_UNMOVED, (ZERO, *others)) if bias[0] else (Fault.BIAS_MOVED, (others[0], *others))
        yield Fault.SIGN, _times(rates, -1)
        yield Fault.BIAS_SIGN, _times(bias, -1) + others
        factor = Decimal(1 if self.turn.method.rule.formula else book.step_factor)
        unit = tuple(factor if rate else ZERO for rate in rates)
        for without in (unit, unit[:1] + others, bias + unit[1:]):
            yield Fault.NO_RATE, without
        for size in (2, 0.5):
            yield Fault.SIZE, _times(rates, size)

    def _misshapen(self, name: str) -> Iterator[tuple[Fault, Working]]:
        """Explanations that fit so much that they count only if several weights are wrong."""
        right, given = getattr(self.expected, name), getattr(self.answer, name)
        start = self.before if name == "after" else (ZERO,) * len(right)
        change, made = ([float(a - b) for a, b in zip(each, start, strict=True)] for each in (right, given))
        largest = max(range(len(change)), key=lambda j: abs(change[j]))
        if change[largest] and 0 < (size := made[largest] / change[largest]) < 1e15:
            method = self.turn.method
            yield Fault.SIZE, self._worked(replace(method, rates=_times(method.rates, size)))
        first = self.turn.settings.book.bias_place == "first"
        moved = (*right[1:], right[0]) if first else (right[-1], *right[:-1])
        yield Fault.ARRANGEMENT, Working(change=moved, after=moved)


@exactly
def _times(values: Vector, factor: float) -> Vector:
    return tuple(value * as_decimal(factor) for value in values)
