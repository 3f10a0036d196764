"""A student's sheet and its key, as words and cells. Nothing on the sheet tells when the run ends."""

import itertools
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from perceptron_gui.core.numbers.formatting import AS_DATA, Precision, counted, equals
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.core.teaching.causes import stopping_rule
from perceptron_gui.core.teaching.problem import (
    GIVEN_COLUMNS,
    Section,
    epoch_limit,
    stated_order,
    stated_points,
    stated_rate,
    stated_rule,
)
from perceptron_gui.core.teaching.rounding import fewest_places
from perceptron_gui.core.teaching.working import Turn
from perceptron_gui.core.text.endings import ending
from perceptron_gui.core.text.model_text import ModelText
from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.core.text.step_table import step_cells, step_headings
from perceptron_gui.core.text.steps import model_text
from perceptron_gui.core.training.run import Run
from perceptron_gui.core.training.seeding import random_state

USUAL_ROWS, MOST_ROWS = 28, 32
_SEARCH_HEADING = "Look from"
_LISTED_STEPS = 60  # a drawn order is listed in multiples of this, past the end of the run
_ROUNDED = Precision(whole=4, entries=None)


@dataclass(frozen=True)
class Sheet:
    """One problem on one page. A run too long for a row a step gets a row for each update."""

    run: Run

    @property
    def _picks_mistakes(self) -> bool:
        return self.run.experiment.settings.order == "random-mistake"

    @property
    def _by_updates(self) -> bool:
        return self.run.steps >= USUAL_ROWS if self.run.last.can_settle else self.run.steps > MOST_ROWS

    @property
    def _row_count(self) -> int:
        if not self.run.last.can_settle:
            return self.run.updates if self._by_updates else self.run.steps
        return MOST_ROWS if self._by_updates else min(USUAL_ROWS, self.run.segments[0].trainer.last_step)

    def _order(self) -> Iterator[str]:
        start, segment = self.run.frame(0), self.run.segments[0]
        order, count, name = start.settings.order, start.trained_count, start.training_data.name
        names = ", ".join(map(name, range(count)))
        if order == "cyclic":
            yield f"The points are visited in turn, over and over: {names}."
        elif self._picks_mistakes:
            yield (
                f"At each step, go round {names} from the point under “{_SEARCH_HEADING}”, "
                "which was drawn at random, and take the first that calls for an update."
            )
        elif not isinstance(order, str):
            yield from stated_order(segment, 0, 10 * MOST_ROWS)
        elif not self._by_updates:
            yield "The points are visited in the order that the table below gives."
        else:
            listed = (self.run.steps // _LISTED_STEPS + 1) * _LISTED_STEPS
            epochs = [
                "".join(name(segment.trainer.row_at(first + k)) for k in range(1, count + 1))
                for first in range(0, min(listed, segment.trainer.last_step), count)
            ]
            epoch = notation_of(start.settings).epoch
            groups = "; ".join(
                f"{epoch(number)}\N{NO-BREAK SPACE}{rows}" for number, rows in enumerate(epochs)
            )
            yield f"Steps count from 1. Each epoch, by its number, visits the points in this order: {groups}."

    def _search_starts(self) -> Iterator[str]:
        """For each row, a point from which the first that calls for an update is the one that the run takes.

        Listing the run's own points would show where it ends. These look alike before the end and after it.
        """
        trainer = self.run.segments[0].trainer
        count, random = len(trainer.data), random_state(zlib.crc32(trainer.data.X.tobytes()))
        for step in range(1, self._row_count + 1):
            rows = list(range(count))
            if step <= self.run.steps:
                taken, needy = trainer.row_at(step), trainer.needs_update(trainer.updates_by(step - 1))
                earlier = ((taken - back) % count for back in range(1, count))
                rows = [taken, *itertools.takewhile((~needy).item, earlier)]
            yield self.run.frame(0).training_data.name(rows[random.randint(len(rows))])

    def _columns(self, cells: Sequence[str]) -> Sequence[str]:
        """A row for a batch's whole epoch has no one point, and so only its number and weights."""
        whole_epoch = self._by_updates and self.run.experiment.settings.active("batch")
        return (cells[1], cells[GIVEN_COLUMNS], cells[-1]) if whole_epoch else cells

    def _headings(self, text: ModelText) -> Sequence[str]:
        headings = self._columns(step_headings(text))
        return (headings[0], _SEARCH_HEADING, *headings[2:]) if self._picks_mistakes else headings

    def problem(self) -> Section:
        """The rule with its conventions, the task, and the points."""
        start = self.run.frame(0)
        notation, settings = notation_of(start.settings).at(AS_DATA), start.settings
        text = [*stated_rule(start, notation), *self._order()]
        if not start.can_settle:
            places = fewest_places(start.eta) + 1
            text.append(f"Work {counted(settings.max_epochs, 'epoch')}, to {places} decimal places.")
        else:
            text.append(stopping_rule(start))
            text += [epoch_limit(start, notation)] * (settings.max_epochs != DEFAULTS.max_epochs)
        spare = " You may not need every row." * start.can_settle
        task = f"Fill in one row for each {'update' if self._by_updates else 'step'}.{spare}"
        return stated_points(
            "", [*text, f"{task} Then draw the final boundary on the grid."], start, notation, 26
        )

    def blanks(self) -> Section:
        """The table to fill in."""
        start = self.run.frame(0)
        notation, data = notation_of(start.settings), start.data
        text = model_text(start, notation)
        headings = self._headings(text)
        if self._picks_mistakes:
            empty = [""] * (len(headings) - 2)
            starts = [(str(step), name, *empty) for step, name in enumerate(self._search_starts(), 1)]
            return Section("", (), headings, starts)
        if self._by_updates:
            return Section("", (), headings, [[""] * len(headings)] * self._row_count)
        label = text.target if text.has_own_targets else notation.label
        points = [
            (data.name(row), str(notation.point(data.X[row])), label(data.y.item(row)))
            for row in range(len(data))
        ]
        segment, empty = self.run.segments[0], [""] * (len(headings) - GIVEN_COLUMNS)
        rows = [
            (
                str(step),
                str(notation.epoch(segment.epoch_of(step))),
                *points[Turn(self.run, step).visit.row],
                *empty,
            )
            for step in range(1, self._row_count + 1)
        ]
        return Section("", (), headings, rows)

    def key(self) -> Section:
        """How the run ends, and the table filled in."""
        run, last = self.run, self.run.last
        text = model_text(last, notation_of(last.settings).at(AS_DATA if last.rule.exact else _ROUNDED))
        numbers = (
            map(run.step_of, range(1, last.updates + 1)) if self._by_updates else range(1, last.step + 1)
        )
        rows = [
            self._columns(step_cells(step, text))
            for number in numbers
            if (step := run.frame(number).last_step)
        ]
        if self._picks_mistakes:
            rows = [(row[0], name, *row[2:]) for row, name in zip(rows, self._search_starts(), strict=False)]
        weights = f"{' '.join(text.readout_heading.split())} {equals(text.readout(last.classifier))}."
        rate = [stated_rate(last, text.notation)] * (last.settings.eta is None)
        return Section("", [*rate, ending(last, text.notation) or "", weights], self._headings(text), rows)
