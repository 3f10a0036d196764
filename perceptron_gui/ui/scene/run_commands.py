"""The commands that the window and the presenter share: moving through a run, undo, and the camera."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence

from perceptron_gui.core.jobs import Job
from perceptron_gui.session import edits
from perceptron_gui.session.clicker import Clicker
from perceptron_gui.session.cursor import Cursor
from perceptron_gui.session.moves import next_epoch, next_update, previous_epoch, previous_update
from perceptron_gui.session.session import Session
from perceptron_gui.ui.scene.main_plot import MainPlot
from perceptron_gui.ui.widgets.actions import Command

Standard = QKeySequence.StandardKey


def run_commands(session: Session, clicker: Clicker, plot: MainPlot) -> dict[str, Command]:
    """The commands that the window and the presenter both have, by name."""
    player = session.playback

    def forward(move: Callable[[], object]) -> Callable[[], None]:
        def run() -> None:
            player.check_points()
            player.pause()
            move()

        return run

    def go(find: Callable[[Cursor], Job[int]]) -> None:
        player.pause()
        session.cursor.go(find(session.cursor))

    def selected() -> bool:
        return len(session.selection.rows) > 0

    return {
        "run": Command("&Run or pause", player.toggle, ["Space"]),
        "step": Command("&Step", forward(partial(player.step, 1)), ["Right"], "Look at the next point"),
        "back": Command("Step &back", partial(player.step, -1), ["Left"], "Take back one step"),
        "next-update": Command(
            "Next &update",
            forward(partial(go, next_update)),
            ["Shift+Right"],
            "Go on to the next step that changes the weights",
        ),
        "previous-update": Command("Previous update", partial(go, previous_update), ["Shift+Left"]),
        "next-epoch": Command(
            "Next &epoch",
            forward(partial(go, next_epoch)),
            ["Ctrl+Right"],
            "Finish this pass over the points",
        ),
        "previous-epoch": Command("Previous epoch", partial(go, previous_epoch), ["Ctrl+Left"]),
        "finish": Command("&Finish", forward(session.cursor.finish), ["End"], "Go to the end of the run"),
        "start": Command("Back to the start", partial(go, lambda cursor: cursor.grown(0)), ["Home"]),
        "clicker-next": Command(
            "Clicker: next", clicker.next, ["PgDown"], "Reveal the next thing, or go on to the next scene"
        ),
        "clicker-back": Command("Clicker: back", clicker.back, ["PgUp"], "Take back one press of Next"),
        "undo": Command(
            "&Undo", session.editor.undo, [Standard.Undo], enabled=lambda: bool(session.editor.history.past)
        ),
        "redo": Command(
            "&Redo",
            session.editor.redo,
            [Standard.Redo, "Ctrl+Shift+Z", "Ctrl+Y"],
            enabled=lambda: bool(session.editor.history.future),
        ),
        "flip": Command(
            "&Flip labels",
            lambda: edits.flip_points(session, session.selection.rows),
            ["F"],
            enabled=selected,
        ),
        "delete": Command(
            "&Delete",
            lambda: edits.delete_points(session, session.selection.rows),
            ["Del", "Backspace"],
            enabled=selected,
        ),
        "fit": Command("&Fit the points", plot.fit, ["Ctrl+0"], "Bring all the points into view"),
    }
