"""A student's sheet and its key, as words and cells. Nothing on the sheet tells when the run ends."""

from dataclasses import dataclass

from perceptron_gui.core.errors import InputError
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
from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.core.text.step_table import step_cells, step_headings
from perceptron_gui.core.text.steps import model_text
from perceptron_gui.core.training.run import Run

USUAL_ROWS, MOST_ROWS = 28, 32
_ROUNDED = Precision(whole=4, entries=None)


@dataclass(frozen=True)
class Sheet:
    """One problem on one page. A run too long for a row a step gets a row for each update."""

    run: Run

    def __post_init__(self) -> None:
        start, order = self.run.frame(0), self.run.experiment.settings.order
        if self._by_updates and not (start.can_settle and (order == "cyclic" or not isinstance(order, str))):
            raise InputError(
                f"A sheet has no room for {self.run.steps} steps under these settings. Ask for fewer updates."
            )

    @property
    def _by_updates(self) -> bool:
        return self.run.steps >= USUAL_ROWS if self.run.last.can_settle else self.run.steps > MOST_ROWS

    @property
    def _row_count(self) -> int:
        if self._by_updates:
            return MOST_ROWS
        limit = self.run.segments[0].trainer.last_step
        return min(USUAL_ROWS, limit) if self.run.last.can_settle else limit

    def problem(self) -> Section:
        """The rule with its conventions, the task, and the points."""
        start = self.run.frame(0)
        notation, settings = notation_of(start.settings).at(AS_DATA), start.settings
        text = list(stated_rule(start, notation))
        if settings.order in ("shuffle", "random"):
            text.append("The points are visited in the order that the table below gives.")
        elif settings.order == "cyclic":
            names = map(start.training_data.name, range(start.trained_count))
            text.append(f"The points are visited in turn, over and over: {', '.join(names)}.")
        else:
            text += stated_order(self.run.segments[0], 0, 10 * MOST_ROWS)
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
        headings = step_headings(text)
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
        rows = [step_cells(step, text) for number in numbers if (step := run.frame(number).last_step)]
        weights = f"{' '.join(text.readout_heading.split())} {equals(text.readout(last.classifier))}."
        rate = [stated_rate(last, text.notation)] * (last.settings.eta is None)
        return Section("", [*rate, ending(last, text.notation) or "", weights], step_headings(text), rows)
