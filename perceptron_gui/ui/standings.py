"""How the current run and the pinned ones end, as a small table."""

from dataclasses import dataclass

from perceptron_gui.core import comparison
from perceptron_gui.core.classifier import Style
from perceptron_gui.core.notation import show_rounded, show_share
from perceptron_gui.session import findings
from perceptron_gui.session.session import Session
from perceptron_gui.ui.overlays import pin_style
from perceptron_gui.ui.plots.ink import Ink

HEADINGS = ("Updates", "Epochs", "Right", "Margin")
HEADING_HEIGHT, ROW_HEIGHT = 18, 58


@dataclass(frozen=True)
class Standing:
    name: str
    figures: tuple[str, ...]
    weights: str


@dataclass(frozen=True)
class Standings:
    rows: list[Standing]

    @property
    def height(self) -> int:
        return HEADING_HEIGHT + ROW_HEIGHT * len(self.rows)

    def draw(self, ink: Ink) -> None:
        unit = ink.scale
        pitch = min(ROW_HEIGHT * unit, (ink.height - HEADING_HEIGHT * unit) / len(self.rows))
        columns = [ink.width * k / len(HEADINGS) for k in range(len(HEADINGS))]
        for x, heading in zip(columns, HEADINGS, strict=True):
            ink.text((x, 0), heading, "muted", (0, 0), 12)
        for number, standing in enumerate(self.rows):
            top = HEADING_HEIGHT * unit + number * pitch
            role, dash = pin_style(number - 1) if number else ("ink", ())
            ink.stroke((0, top), (ink.width, top), "rule")
            ink.stroke((0, top + 0.2 * pitch), (34 * unit, top + 0.2 * pitch), role, 2, dash)
            ink.text(
                (42 * unit, top + 0.2 * pitch),
                standing.name,
                role,
                (0, 0.5),
                bold=True,
                room=ink.width - 66 * unit,
            )
            for x, figure in zip(columns, standing.figures, strict=False):
                ink.text((x, top + 0.51 * pitch), figure, "ink", (0, 0.5), 14, room=columns[1] - 2)
            ink.text((0, top + 0.81 * pitch), standing.weights, "muted", (0, 0.5), 12, room=ink.width)


def standings(session: Session, so_far: bool = False) -> Standings:
    """How each run ends; or, for an audience that should not be told yet, where each is now."""
    runs = session.runs
    frames = [run.frame(session.scene.step) for run in runs] if so_far else findings.endings(session)
    names = comparison.labels([run.frame(0).settings for run in runs])
    if frames is None:
        return Standings([Standing(name, ("…",), "") for name in names])
    rows = []
    for name, run, frame in zip(names, runs, frames, strict=True):
        epochs = run.epochs if run.ended and frame.step == run.reached else frame.epoch
        margin = "–" if (found := comparison.margin(frame)) is None else show_rounded(found, 3)
        figures = f"{frame.updates:,}", f"{epochs:,}", show_share(frame.accuracy), margin
        weights = Style(most=4).vector(frame.classifier.readout()[1])
        rows.append(Standing(name, figures, f"{frame.outcome or 'now'} at {weights}"))
    return Standings(rows)
