"""Hundreds of seeds: a histogram of their update counts, and their final lines as a fan."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec
import numpy as np
from PySide6.QtWidgets import QWidget

from perceptron_gui.core.analysis.many_runs import Result, RunSet
from perceptron_gui.core.document.scene import END
from perceptron_gui.core.document.view import MAX_RUNS
from perceptron_gui.core.numbers.formatting import counted, show
from perceptron_gui.core.settings.checks import whole
from perceptron_gui.session import analyses, edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.axes import Axes, Axis
from perceptron_gui.ui.plots.boundary import Fan
from perceptron_gui.ui.plots.canvas import Canvas
from perceptron_gui.ui.plots.grid import grid_step
from perceptron_gui.ui.plots.picture import Drawn, Mark, Picture
from perceptron_gui.ui.plots.plotter import Plotter, Same
from perceptron_gui.ui.plots.pointer import Pointer
from perceptron_gui.ui.side_views.side_view import Exhibit, SideView, noted
from perceptron_gui.ui.widgets.controls import Button, ErrorLabel, Field
from perceptron_gui.ui.widgets.layout import label


@dataclass(frozen=True)
class Histogram:
    """Runs grouped by their number of updates, in bars that each take in `width` counts."""

    width: int
    bars: dict[int, list[Result]]
    """By the first count that each takes in."""

    @classmethod
    def of(cls, run_set: RunSet) -> Histogram:
        """The histogram of the runs so far, with a round width that gives about 24 bars at most."""
        counts = [result.updates for result in run_set.results] or [0]
        histogram = cls(round(grid_step(max(1, (max(counts) - min(counts) + 1) / 24))), {})
        for result in run_set.results:
            histogram.bars.setdefault(result.updates - result.updates % histogram.width, []).append(result)
        return histogram

    def at(self, pointer: Pointer | None) -> list[Result]:
        """The runs of the bar that the pointer is in or above, if any."""
        return self.bars.get(int((pointer.place[0] + 0.5) // self.width) * self.width, []) if pointer else []

    def draw(self, plot: Plotter) -> None:
        """Draw the bars, with the runs that did not converge in grey on top."""
        firsts = np.array(list(self.bars)) - 0.5
        feet = plot.view.pixels(np.column_stack([firsts, 0 * firsts])) + (0.5, 0)
        converged = [sum(result.converged for result in results) for results in self.bars.values()]
        for heights, role in ((list(map(len, self.bars.values())), "muted"), (converged, "weight")):
            plot.bars(
                feet, plot.view.pixels(np.column_stack([firsts + self.width, heights])) - (0.5, 0), role
            )


class ManyRuns(SideView):
    """The side view that trains with many seeds, to show how much the result varies."""

    title = "Many runs"

    def show(self, session: Session) -> Exhibit:
        """The histogram of the runs so far, and a note with their range and median."""
        run_set = analyses.many_runs(session)
        histogram, results = Histogram.of(run_set), run_set.results
        varied = "shuffled orders" if run_set.variants[0].order != session.frame.settings.order else "seeds"
        note = f"{len(results):,} of {len(run_set.variants):,} {varied}"
        if not results:
            return noted(Picture(), note)
        counts = [result.updates for result in results]
        median = show(float(np.median(counts)))
        note += f": {min(counts):,} to {counted(max(counts), 'update')}, median {median}. "
        if failed := sum(not result.converged for result in results):
            note += f"{failed:,} did not converge (grey). "
        if results[0].classifier.line is None:
            note += "Curved boundaries get no fan. "
        tallest, pad = max(map(len, histogram.bars.values())), 1.5 * histogram.width
        camera = min(histogram.bars) - pad, 0, max(histogram.bars) + histogram.width + pad, 1.2 * tallest
        axes = Axes(Axis("updates in a run", whole=True), Axis("runs", whole=True), chart=True)
        return noted(
            Picture(camera, [histogram], axes, stretch=True), note, "Click a bar to open one of its runs."
        )

    def on_canvas(self, session: Session) -> Iterator[Mark]:
        """The final line of every run, as a fan."""
        run_set, projection = analyses.many_runs(session), session.projection

        def fan() -> Fan:
            lines = [projection.boundary(result.classifier) for result in run_set.results]
            faintness = min(0.5, 3 / len(run_set.variants) ** 0.55)
            return Fan([line for line in lines if line is not None], "weight", faintness)

        key = Same(run_set), len(run_set.results), Same(projection)
        yield Drawn(lambda plot: plot.remember("lines", key, fan).draw(plot))

    def click(self, session: Session, canvas: Canvas, pointer: Pointer) -> None:
        """Open a run of the clicked bar, at its end. Another click opens the bar's next run."""
        if results := Histogram.of(analyses.many_runs(session)).at(pointer):
            variants = [result.settings for result in results]
            now = session.frame.settings
            chosen = variants[(variants.index(now) + 1) % len(variants) if now in variants else 0]
            edits.change_settings(session, "Open a run", step=END, **msgspec.structs.asdict(chosen))

    def hover(self, session: Session, canvas: Canvas, pointer: Pointer | None) -> str:
        """How many runs the bar under the pointer holds, and their range of updates."""
        results = Histogram.of(analyses.many_runs(session)).at(pointer)
        counts = sorted(result.updates for result in results)
        span = " to ".join(dict.fromkeys(map(str, counts[:1] + counts[-1:])))
        return f"{counted(len(results), 'run')} with {span} updates" if results else ""

    def controls(self, session: Session, error: ErrorLabel) -> list[QWidget]:
        """A field for the number of runs, and buttons to stop and to start again."""

        def put(text: str) -> None:
            session.editor.look(session.view.but(runs=whole(2, MAX_RUNS)(text, "The number of runs")))

        def stop() -> None:
            session.cache.slot("many").stop()
            session.notify()

        def again() -> None:
            session.cache.slot("many").forget()
            session.notify()

        return [
            label("Runs"),
            Field("Number of runs", "How many seeds to try", lambda: str(session.view.runs), put, error),
            Button("Stop", "Keep the runs made so far, and make no more", stop),
            Button("Start again", "Make all the runs afresh", again),
        ]
