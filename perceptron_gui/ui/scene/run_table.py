"""How the current run and the pinned ones end, as a small table."""

from dataclasses import dataclass

from perceptron_gui.core.analysis import comparison
from perceptron_gui.core.numbers.formatting import EVERY_DIGIT, measurement, show_share
from perceptron_gui.core.text.endings import epochs_taken
from perceptron_gui.core.text.settings_text import run_names
from perceptron_gui.core.text.steps import model_text
from perceptron_gui.session import analyses
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.plotter import Pen, Plotter, Style
from perceptron_gui.ui.scene.overlays import pin_style

HEADINGS = ("Updates", "Epochs", "Right", "Margin")
HEADING_HEIGHT, ROW_HEIGHT = 18, 58
MOST_GROWTH = 1.4
"""Given the room, as on a slide, the rows are up to this many times as large."""


@dataclass(frozen=True)
class RunRow:
    """The texts for one run: its name, a figure for each of `HEADINGS`, and its state and weights."""

    name: str
    figures: tuple[str, ...]
    weights: str
    weights_in_full: str = ""


@dataclass(frozen=True)
class RunTable:
    """A mark that compares runs: the current one first, and then the pinned ones."""

    rows: list[RunRow]

    @property
    def height(self) -> int:
        """The height that it needs in pixels, before the theme's scale."""
        return HEADING_HEIGHT + ROW_HEIGHT * len(self.rows)

    def draw(self, plot: Plotter) -> None:
        """Draw the headings, and for each run a sample of its line, its name, figures and weights."""
        unit, width = plot.scale, plot.view.width
        pitch = (plot.view.height - HEADING_HEIGHT * unit) / len(self.rows)
        larger = min(max(1, pitch / (ROW_HEIGHT * unit)), MOST_GROWTH)
        pitch = min(pitch, larger * ROW_HEIGHT * unit)
        columns, small = [width * k / len(HEADINGS) for k in range(len(HEADINGS))], Style("muted", 12)
        for x, heading in zip(columns, HEADINGS, strict=True):
            plot.text((x, 0), heading, small, (0, 0))
        for number, standing in enumerate(self.rows):
            top = HEADING_HEIGHT * unit + number * pitch
            role, dash = pin_style(number - 1) if number else ("ink", ())
            plot.line([(0, top), (width, top)], Pen("rule"), smooth=False)
            plot.line([(0, top + 0.2 * pitch), (34 * unit, top + 0.2 * pitch)], Pen(role, 2, dash))
            plot.text(
                (42 * unit, top + 0.2 * pitch),
                standing.name,
                Style(role, round(13 * larger), bold=True),
                (0, 0.5),
                width - 66 * unit,
            )
            for x, figure in zip(columns, standing.figures, strict=False):
                style = Style(size=round(14 * larger))
                if plot.measure(figure, style)[0] > columns[1] - 2:
                    style = Style(size=14)
                plot.text((x, top + 0.51 * pitch), figure, style, (0, 0.5), columns[1] - 2)
            plot.text((0, top + 0.81 * pitch), standing.weights, small, (0, 0.5), width)


def run_table(session: Session, so_far: bool = False) -> RunTable:
    """How each run ends; or, for an audience that should not be told yet, where each is now."""
    runs = session.cursor.runs
    frames = [run.frame(session.scene.step) for run in runs] if so_far else analyses.endings(session)
    notation = session.notation
    names = run_names([run.frame(0).settings for run in runs], notation)
    if frames is None:
        return RunTable([RunRow(name, ("…",), "") for name in names])
    rows = []
    for name, run, frame in zip(names, runs, frames, strict=True):
        ended = run.ended and frame.step == run.reached
        epochs = epochs_taken(run, notation) if ended else notation.epoch(frame.epoch)
        margin = (
            "–"
            if (found := comparison.margin(frame)) is None
            else str(measurement(found, 3 if found >= 0.01 else 2))
        )
        figures = f"{frame.updates:,}", f"{epochs:,}", show_share(frame.accuracy), margin
        state = (
            "finished" if frame.outcome in ("converged", "limit") and not frame.can_settle else frame.outcome
        )
        short, full = (
            model_text(frame, each).readout(frame.classifier)
            for each in (notation.up_to(4), notation.at(EVERY_DIGIT))
        )
        rows.append(
            RunRow(
                name,
                figures,
                f"{state or 'now'} at {short}",
                f"{full}, margin {EVERY_DIGIT.number(found)}" if found else str(full),
            )
        )
    return RunTable(rows)
